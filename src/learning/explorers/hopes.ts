import { changeableIn } from "../../logic/grounding/ground.js";
import { clausesOf, isEmpty } from "../../pddl/clauses.js";
import { conjoin, conjuncts, freeVariables, literalsIn, namesOf, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, and, atom, type Domain, type Formula, type Operator } from "../../pddl/syntax.js";
import { groupBy } from "../../support/collections.js";
import type { Evidence } from "../evidence/evidence.js";
import { testOf } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { guessesIn, isElaborate, rulesIn } from "../model/rules.js";
import { vocabularyOf } from "../model/vocabulary.js";
import type { Doubt } from "./doubts.js";

// Doubts for an agent whose goal has no plan, so that its model is probably wrong. The precondition posterior has none
// of these: it seldom doubts several conditions at once, and no way to an operator of which nothing is known.

const WORTH = { likely: 1, possible: 0.3 };

function plainAtomsOf(operator: Operator, model: Domain, { sorts }: Evidence): Atom[] {
  return vocabularyOf(model)
    .atomsOver(operator.parameters)
    .filter(({ predicate, args }) => sorts.hasSeen(predicate) && args.length > 0 && new Set(args).size === args.length);
}

/** What the agent can make true or false apart from any object. */
function circumstancesIn(model: Domain): Formula[] {
  const changeable = changeableIn(model);
  return model.predicates
    .filter(({ name, parameters }) => changeable.has(name) && parameters.length === 0)
    .flatMap(({ name }) => [atom(name), negate(atom(name))]);
}

/**
 * What the agent has come to ask of an argument may be too much. These do without all of it, for an object with a property
 * that no refused one had, or for one like those that worked in circumstances that no refusal had.
 */
function ofGuesses(operator: Operator, given: Operator, model: Domain, evidence: Evidence): Doubt[] {
  const [parts, steps] = [conjuncts(operator.precondition), evidence.of(operator.name)];
  const consumed = clausesOf(operator).flatMap(({ atom, positive, conditions }) =>
    positive || conditions.length > 0 ? [] : printFormula(atom),
  );
  const guesses = rulesIn(guessesIn(operator, given), "condition").filter(({ text }) => !consumed.includes(text));
  return namesOf(operator.parameters).flatMap((name) => {
    const own = guesses.filter(
      (rule) =>
        freeVariables(rule.formula).includes(name) && (isElaborate(rule) || freeVariables(rule.formula).length === 1),
    );
    if (own.length === 0) return [];
    const asked = conjoin(own.map(({ formula }) => formula));
    const without = [...parts.filter((each) => own.every(({ text }) => text !== printFormula(each))), negate(asked)];
    const refusals = steps.filter((each) => !isPossible(each)).filter(testOf(and(without), operator));
    const successes = steps.filter(isPossible);
    const hope = (where: Formula, worth: number): Doubt => ({
      operator,
      condition: and([...without, where]),
      purpose: `to see whether ${operator.name} can do without ${printFormula(asked)} where ${printFormula(where)}`,
      worth,
    });
    return plainAtomsOf(operator, model, evidence)
      .filter((fact) => fact.args.join() === name && printFormula(fact) !== printFormula(asked))
      .flatMap((fact) => {
        const [alike, isFamiliar] = [refusals.filter(testOf(fact, operator)), successes.some(testOf(fact, operator))];
        if (alike.length === 0) return hope(fact, WORTH[isFamiliar ? "likely" : "possible"]);
        // A circumstance that no step of the operator has had is probably out of reach.
        const isNew = (each: Formula): boolean =>
          !alike.some(testOf(each, operator)) && steps.some(testOf(each, operator));
        return isFamiliar
          ? circumstancesIn(model)
              .filter(isNew)
              .map((each) => hope(and([fact, each]), WORTH.possible))
          : [];
      });
  });
}

/** Guesses about the same objects, such as a link in both directions, may only ever be false together. These do without them all. */
function ofLinks(operator: Operator, given: Operator, evidence: Evidence): Doubt[] {
  const refusals = evidence.of(operator.name).filter((each) => !isPossible(each));
  const guesses = rulesIn(guessesIn(operator, given), "condition").map(({ formula }) => formula);
  return [...groupBy(guesses, (each) => freeVariables(each).sort().join()).values()].flatMap((own) => {
    const texts = own.map(printFormula);
    const others = conjuncts(operator.precondition).filter((each) => !texts.includes(printFormula(each)));
    const condition = and([...others, negate(and(own))]);
    if (own.length < 2 || freeVariables(own[0]).length < 2 || refusals.some(testOf(condition, operator))) return [];
    const purpose = `to see whether ${operator.name} can do without ${texts.join(" and ")}`;
    return { operator, condition, purpose, worth: WORTH.likely };
  });
}

/** An empty operator is tried where all holds that the others with its parameters need, and one more fact that it has not been refused with. */
function ofEmpty(operator: Operator, model: Domain, evidence: Evidence): Doubt[] {
  const own = namesOf(operator.parameters);
  const worked = model.operators.filter(({ name }) => evidence.hasWorked(name));
  const [first = [], ...rest] = worked
    .map(({ precondition }) =>
      conjuncts(precondition).filter(
        (part) => part.kind === "atom" && part.args.length > 0 && part.args.every((term) => own.includes(term)),
      ),
    )
    .filter(({ length }) => length > 1);
  const shared = first.filter((part) =>
    rest.every((others) => others.some((each) => printFormula(each) === printFormula(part))),
  );
  const refusals = evidence.of(operator.name).filter(testOf(and(shared), operator));
  const needed = new Set(
    worked
      .flatMap(({ precondition }) => literalsIn(precondition))
      .flatMap(({ atom, positive }) => (positive ? atom.predicate : [])),
  );
  return plainAtomsOf(operator, model, evidence)
    .filter(
      (fact) =>
        shared.length > 0 &&
        freeVariables(and([...shared, fact])).length === own.length &&
        !refusals.some(testOf(fact, operator)),
    )
    .map((fact) => ({
      operator,
      condition: and([...shared, fact]),
      purpose: `to see what ${operator.name} does where ${printFormula(fact)}`,
      worth: WORTH[needed.has(fact.predicate) ? "possible" : "likely"],
    }));
}

export function hopesFor(operator: Operator, given: Operator, model: Domain, evidence: Evidence): Doubt[] {
  if (isEmpty(operator)) return ofEmpty(operator, model, evidence);
  return [...ofGuesses(operator, given, model, evidence), ...ofLinks(operator, given, evidence)];
}
