// The kinds of rule that a learner can express. Each is put into an operator that is plain STRIPS so far.

import { causing, withEffect } from "../../pddl/chance.js";
import { clausesOf } from "../../pddl/clauses.js";
import { comparison, fluent, printExpression } from "../../pddl/expressions.js";
import { conjuncts, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import {
  type Atom,
  and,
  atom,
  type ChanceEffect,
  type Effect,
  type Expression,
  type Formula,
  not,
  type Operator,
  type Signature,
  type Typed,
} from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import type { Random } from "../../support/random.js";
import { actionsOf, type Truth } from "./truth.js";
import { atomsOver, isStatic, randomVariable, tuplesFor } from "./vocabulary.js";

/** Makes a random change to one operator, or nothing where that has no place for it. */
export type GeneratedRule = (operator: Operator, truth: Truth, random: Random) => Truth | undefined;

const CHANCES = [0.3, 0.5, 0.7];
const CAPACITY = 6;

export function withOperators(truth: Truth, ...changed: readonly Operator[]): Truth {
  const operators = truth.domain.operators.map((each) => changed.find(({ name }) => name === each.name) ?? each);
  return { ...truth, domain: { ...truth.domain, operators } };
}

export function needing(operator: Operator, condition: Formula): Operator {
  return { ...operator, precondition: and([...conjuncts(operator.precondition), condition]) };
}

/** The atoms over its parameters that its precondition leaves open. */
function openAtoms(operator: Operator, truth: Truth): Atom[] {
  const fixed = conjuncts(operator.precondition).flatMap((each) => [each, negate(each)].map(printFormula));
  return atomsOver(operator.parameters, truth).filter((each) => !fixed.includes(printFormula(each)));
}

function signed(fact: Atom, random: Random): Formula & Effect {
  return random.float() < 0.6 ? fact : not(fact);
}

/** An add or a delete, of an atom that the operator leaves alone. */
export function newEffect(operator: Operator, truth: Truth, random: Random): Effect | undefined {
  const touched = clausesOf(operator).map((clause) => printFormula(clause.atom));
  const free = atomsOver(operator.parameters, truth).filter(
    (each) => !isStatic(each) && !touched.includes(printFormula(each)),
  );
  return free.length > 0 ? signed(random.pick(free), random) : undefined;
}

/** A STRIPS operator. Its precondition names each parameter, and it mostly uses up something that it needs. */
export function randomOperator(name: string, truth: Truth, random: Random): Operator | undefined {
  const parameters = ["?a", "?b"].slice(0, 1 + random.int(2)).map((each) => randomVariable(each, truth.domain, random));
  const atoms = atomsOver(parameters, truth);
  const naming = parameters.map((each) => atoms.filter(({ args }) => args.includes(each.name)));
  if (naming.some(({ length }) => length === 0)) return undefined;
  const needs = uniqueBy(
    [...naming, ...(random.float() < 0.5 ? [atoms] : [])].map((among) => random.pick(among)),
    printFormula,
  );
  const deletes = needs.filter((each) => !isStatic(each) && random.float() < 0.7);
  const adds = random
    .shuffle(atoms.filter((each) => !isStatic(each) && !needs.includes(each)))
    .slice(0, 1 + random.int(2));
  return { name, parameters, precondition: and(needs), effect: and([...deletes.map(not), ...adds]), costs: [] };
}

/** A rule that needs some atom that the precondition leaves open. */
function onOpenAtom(
  change: (operator: Operator, open: Atom, truth: Truth, random: Random) => Operator | undefined,
): GeneratedRule {
  return (operator, truth, random) => {
    const open = openAtoms(operator, truth);
    const changed = open.length > 0 ? change(operator, random.pick(open), truth, random) : undefined;
    return changed && withOperators(truth, changed);
  };
}

const negation = onOpenAtom((operator, open, _, random) => {
  const [a, b] = operator.parameters;
  const canBeSame = b !== undefined && a.types[0] === b.types[0];
  return needing(operator, not(canBeSame && random.float() < 0.3 ? atom("=", a.name, b.name) : open));
});

const disjunction = onOpenAtom((operator, open, _, random) => {
  const parts = conjuncts(operator.precondition);
  const i = random.int(parts.length);
  return { ...operator, precondition: and(parts.with(i, { kind: "or", parts: [parts[i], open] })) };
});

const conditionalEffect = onOpenAtom((operator, open, truth, random) => {
  const body = newEffect(operator, truth, random);
  return body && causing(operator, { kind: "when", condition: signed(open, random), body });
});

const quantifier: GeneratedRule = (operator, truth, random) => {
  const variables = [randomVariable("?z", truth.domain, random)];
  const about = atomsOver([...operator.parameters, ...variables], truth).filter(({ args }) => args.includes("?z"));
  const links = about.filter(({ args }) => args.length > 1);
  if (about.length < 2) return undefined;
  const link = random.pick(links.length > 0 ? links : about);
  const other = random.pick(about.filter((each) => each !== link));
  const none = not<Formula>({ kind: "exists", variables, body: link });
  const body = newEffect(operator, truth, random);
  const changed = random.pick([
    needing(operator, { kind: "exists", variables, body: and([link, other]) }),
    needing(operator, none),
    needing(operator, { kind: "forall", variables, body: { kind: "imply", condition: link, body: other } }),
    body && causing(operator, { kind: "when", condition: none, body }),
    isStatic(other)
      ? undefined
      : causing(operator, {
          kind: "forall",
          variables,
          body: { kind: "when", condition: link, body: signed(other, random) },
        }),
  ]);
  return changed && withOperators(truth, changed);
};

/** The world with one more function, whose first values are among these. */
export function withFunction(truth: Truth, signature: Signature, values: readonly number[], random: Random): Truth {
  const problems = truth.problems.map((problem) => {
    const fluents = tuplesFor(signature.parameters, truth.domain, problem).map((args) => fluent(signature.name, args));
    const own = Object.fromEntries(fluents.map((each) => [printExpression(each), random.pick(values)]));
    return { ...problem, values: { ...problem.values, ...own } };
  });
  return { ...truth, domain: { ...truth.domain, functions: [...truth.domain.functions, signature] }, problems };
}

/** A resource that this operator uses up and another refills. `amounts` may read a fixed function of the first parameter. */
export function resource(store: string, size: string, amounts: (size: Expression) => Expression[]): GeneratedRule {
  return (operator, truth, random) => {
    const [parameter]: readonly Typed[] = operator.parameters;
    const level = fluent(store);
    const amount = random.pick(amounts(fluent(size, [parameter.name])));
    const refiller = random.pick(actionsOf(truth).filter(({ name }) => name !== operator.name));
    const stocked = withFunction(truth, { name: store, parameters: [] }, [CAPACITY - 2, CAPACITY], random);
    return withOperators(
      withFunction(stocked, { name: size, parameters: [parameter] }, [1, 2, 3], random),
      causing(needing(operator, comparison(">=", level, amount)), {
        kind: "update",
        operation: "decrease",
        fluent: level,
        amount,
      }),
      causing(refiller, { kind: "update", operation: "assign", fluent: level, amount: CAPACITY }),
    );
  };
}

const chance: GeneratedRule = (operator, truth, random) => {
  const lottery = (effect: Effect): ChanceEffect => ({
    kind: "probabilistic",
    outcomes: [{ chance: random.pick(CHANCES), effect }],
  });
  const extra = newEffect(operator, truth, random);
  const isSlip = !extra || random.float() < 0.5;
  return withOperators(
    truth,
    isSlip ? withEffect(operator, lottery(operator.effect)) : causing(operator, lottery(extra)),
  );
};

/** Chance comes last, since a slip takes in the whole effect. */
export const RULES = {
  negation,
  disjunction,
  quantifiers: quantifier,
  "conditional-effects": conditionalEffect,
  numbers: resource("f", "g", (size) => [2, 3, size, { kind: "*", parts: [2, size] }, { kind: "+", parts: [size, 1] }]),
  chance,
} satisfies Record<string, GeneratedRule>;
