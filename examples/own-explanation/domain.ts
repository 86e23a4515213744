import type { DomainModule, Formula, Proposer } from "midca-ts";

const fact = (predicate: string, ...args: string[]): Formula => ({ kind: "atom", predicate, args });

/** For each property, the guess that a step needs two things that have it. */
const takesTwo: Proposer = {
  name: "takes-two",
  *propose({ given, operator }) {
    for (const { name, parameters } of given.predicates.filter((each) => each.parameters.length === 1)) {
      const variables = ["?one", "?other"].map((each) => ({ name: each, types: parameters[0].types }));
      const differ: Formula = { kind: "not", body: fact("=", "?one", "?other") };
      const body: Formula = { kind: "and", parts: [fact(name, "?one"), fact(name, "?other"), differ] };
      const parts: Formula[] = [operator.precondition, { kind: "exists", variables, body }];
      yield { ...operator, precondition: { kind: "and", parts } };
    }
  },
};

export default { proposers: [takesTwo] } satisfies DomainModule;
