import { Universe } from "../../logic/universe.js";
import { withoutChance } from "../../pddl/chance.js";
import { clausesOf, effectWith, type Guard, updatesOf } from "../../pddl/clauses.js";
import { isNumericMetric } from "../../pddl/expressions.js";
import { isNumeric } from "../../pddl/numeric.js";
import { and, atom, type Domain, type Formula, type Problem, type Typed } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";

/**
 * The same task in the subset that outside planners read, which has no `either`, one parent for each type, one
 * declaration for each object and no effects nested under `when`. Types become static predicates.
 */
export function portable(domain: Domain, problem: Problem): { domain: Domain; problem: Problem } {
  const used = new Map<string, readonly string[]>();
  const untyped = (items: readonly Typed[]): Typed[] => items.map(({ name }) => ({ name, types: ["object"] }));
  const guards = (variables: readonly Typed[]): Formula[] =>
    variables
      .filter(({ types }) => !types.includes("object"))
      .map(({ name, types }) => {
        const predicate = `midca-is-${types.join("-or-")}`;
        used.set(predicate, types);
        return atom(predicate, name);
      });
  const rewrite = (formula: Formula): Formula => {
    switch (formula.kind) {
      case "atom":
      case "comparison":
        return formula;
      case "not":
        return { kind: "not", body: rewrite(formula.body) };
      case "and":
      case "or":
        return { kind: formula.kind, parts: formula.parts.map(rewrite) };
      case "imply":
        return { kind: "imply", condition: rewrite(formula.condition), body: rewrite(formula.body) };
      default: {
        const [condition, body] = [and(guards(formula.variables)), rewrite(formula.body)];
        return {
          kind: formula.kind,
          variables: untyped(formula.variables),
          body: formula.kind === "exists" ? and([condition, body]) : { kind: "imply", condition, body },
        };
      }
    }
  };
  const unguarded = <T extends Guard>(clause: T): T => ({
    ...clause,
    variables: untyped(clause.variables),
    conditions: [...guards(clause.variables), ...clause.conditions.map(rewrite)],
  });
  const operators = domain.operators.map((operator) => ({
    ...withoutChance(operator),
    parameters: untyped(operator.parameters),
    precondition: and([...guards(operator.parameters), rewrite(operator.precondition)]),
    effect: effectWith(clausesOf(operator).map(unguarded), updatesOf(operator).map(unguarded)),
    costs: problem.metric && !isNumericMetric(problem.metric) ? operator.costs : [],
  }));
  const axioms = domain.axioms.map(({ name, parameters, body }) => ({
    name,
    parameters: untyped(parameters),
    body: and([...guards(parameters), rewrite(body)]),
  }));
  const goal = rewrite(problem.goal);
  const universe = new Universe(domain, problem.objects);
  const constants = uniqueBy(untyped(domain.constants), ({ name }) => name);
  return {
    domain: {
      name: domain.name,
      requirements: [":adl", ":derived-predicates", ":action-costs"],
      types: [],
      constants,
      predicates: [
        ...domain.predicates.map(({ name, parameters }) => ({ name, parameters: untyped(parameters) })),
        ...[...used.keys()].map((name) => ({ name, parameters: [{ name: "?x", types: ["object"] }] })),
      ],
      functions: domain.functions.map(({ name, parameters }) => ({ name, parameters: untyped(parameters) })),
      axioms,
      operators,
    },
    problem: {
      ...problem,
      objects: uniqueBy([...constants, ...untyped(problem.objects)], ({ name }) => name).slice(constants.length),
      init: [
        ...problem.init,
        ...[...used].flatMap(([predicate, types]) => [...universe.members(types)].map((name) => atom(predicate, name))),
      ],
      values: problem.metric || isNumeric(domain, problem) ? problem.values : {},
      goal,
    },
  };
}
