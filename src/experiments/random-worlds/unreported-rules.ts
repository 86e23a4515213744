// Rules that rest on something which the world does not report, so that no edit in its words states them.

import { causing } from "../../pddl/chance.js";
import { comparison, fluent } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import {
  type Atom,
  and,
  atom,
  type Effect,
  type Formula,
  not,
  type Operator,
  type Signature,
  type Typed,
} from "../../pddl/syntax.js";
import type { Random } from "../../support/random.js";
import { type GeneratedRule, needing, newEffect, resource, withFunction, withOperators } from "./rules.js";
import { actionsOf, type Truth } from "./truth.js";
import { withRandomFacts } from "./vocabulary.js";

/** How often a thing can be used before it is worn out. */
const LIFE = 2;

function withUnreported(truth: Truth, signature: Signature): Truth {
  const predicates = [...truth.domain.predicates, signature];
  return { ...truth, domain: { ...truth.domain, predicates }, unreported: [...truth.unreported, signature.name] };
}

/** The operator, which now needs a condition or has one more effect under it. */
function dependingOn(condition: Formula, operator: Operator, truth: Truth, random: Random): Operator {
  const body = random.float() < 0.5 ? newEffect(operator, truth, random) : undefined;
  return body ? causing(operator, { kind: "when", condition, body }) : needing(operator, condition);
}

/** Another operator sets a fact on which this one depends. */
function memory(setting: (fact: Atom) => Effect[]): GeneratedRule {
  return (operator, truth, random) => {
    const fact = atom("remembered");
    const setter = random.pick(actionsOf(truth).filter(({ name }) => name !== operator.name));
    return withOperators(
      withUnreported(truth, { name: fact.predicate, parameters: [] }),
      causing(setter, ...setting(fact)),
      dependingOn(random.pick([fact, not(fact)]), operator, truth, random),
    );
  };
}

const wear: GeneratedRule = (operator, truth, random) => {
  const uses = fluent("uses");
  const isFresh = comparison("<", uses, LIFE);
  const counted = withFunction(truth, { name: uses.name, parameters: [] }, [0], random);
  return withOperators(
    { ...counted, unreported: [...truth.unreported, uses.name] },
    causing(dependingOn(isFresh, operator, truth, random), {
      kind: "when",
      condition: isFresh,
      body: { kind: "update", operation: "increase", fluent: uses, amount: 1 },
    }),
  );
};

/** A latch, a toggle and a count. */
export const HIDDEN_STATE: readonly GeneratedRule[] = [
  memory((fact) => [fact]),
  memory((fact) => [
    { kind: "when", condition: fact, body: not(fact) },
    { kind: "when", condition: not(fact), body: fact },
  ]),
  wear,
];

/** Some objects differ from the others, and no fact says how. */
const mark: GeneratedRule = (operator, truth, random) => {
  const parameter = random.pick(operator.parameters);
  const signature = { name: "marked", parameters: [parameter] };
  return withOperators(
    { ...withUnreported(truth, signature), problems: withRandomFacts(truth, signature, random) },
    dependingOn(atom(signature.name, parameter.name), operator, truth, random),
  );
};

/** An odd number of objects have a property. There are never more than three of a type. */
const parity: GeneratedRule = (operator, truth, random) => {
  const candidates = truth.domain.predicates.filter(
    ({ name, parameters }) => parameters.length === 1 && !truth.unreported.includes(name),
  );
  const { name, parameters } = random.pick(candidates);
  const atLeast = (count: number): Formula => {
    const variables = Array.from({ length: count }, (_, i): Typed => ({ ...parameters[0], name: `?n${i}` }));
    const names = namesOf(variables);
    const distinct = names.flatMap((a, i) => names.slice(0, i).map((b) => not(atom("=", a, b))));
    return { kind: "exists", variables, body: and<Formula>([...names.map((each) => atom(name, each)), ...distinct]) };
  };
  const isOdd: Formula = { kind: "or", parts: [and([atLeast(1), not(atLeast(2))]), atLeast(3)] };
  return withOperators(truth, dependingOn(isOdd, operator, truth, random));
};

const unreportedAmount: GeneratedRule = (operator, truth, random) => {
  const made = resource("level", "weight", (size) => [size])(operator, truth, random);
  return made && { ...made, unreported: [...made.unreported, "weight"] };
};

/** Rules with no memory that a learner still cannot state. */
export const INEXPRESSIBLE: readonly GeneratedRule[] = [mark, parity, unreportedAmount];
