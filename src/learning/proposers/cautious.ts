import { changeableIn } from "../../logic/grounding/ground.js";
import type { Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import { clausesOf, isEmpty, updatesOf } from "../../pddl/clauses.js";
import {
  asLiteral,
  conjuncts,
  exists,
  freeVariables,
  isVariable,
  type Literal,
  namesOf,
  negate,
} from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula, type Operator } from "../../pddl/syntax.js";
import { groupBy, sample, sum, uniqueBy } from "../../support/collections.js";
import { isWord } from "../../support/names.js";
import type { Work } from "../../support/work.js";
import { type Experience, testOf } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { priorIn } from "../model/precondition-prior.js";
import type { LearningTask } from "../model/task.js";
import { consumptionBy } from "../numbers/bounds.js";
import { cautiousBounds } from "../numbers/comparisons.js";
import { constantLiterals, firmSuccesses } from "./preconditions.js";

const STATES_CONSULTED = 300;
const STATES_PER_PROBLEM = 15;
const BINDINGS_CONSULTED = 50;
/** A literal follows from the others if it never failed where they held, though chance would have had it fail this often. */
const FAILURES_EXPECTED = 4;

const isEquality = (literal: Formula): boolean => asLiteral(literal)?.atom.predicate === "=";

/** Recordings cannot be questioned. So a step is kept from states in which it might be refused, or might delete something. */
function forbiddenIn(
  task: LearningTask,
  literals: readonly Formula[],
  needed: readonly Formula[],
  history: readonly Experience[],
): Formula[] {
  const distinct = literals.filter((literal) => literal.kind === "not" && isEquality(literal));
  const scenes = sample(history, STATES_CONSULTED).map(({ scene }) => scene);
  const occurs = (parts: readonly Formula[]): boolean => {
    const query = new Query(exists(task.operator.parameters, and([...parts, ...distinct])));
    return scenes.some((scene) => query.holds(scene));
  };
  const changes = (predicate: string): boolean =>
    history.some(({ before, after }) => after && !before.relation(predicate).equals(after.relation(predicate)));
  // Recorded steps avoid destroying what a later step needs, so such a property may never be seen to change.
  const others = [
    ...groupBy(
      history.filter(({ step, after }) => after && step.operator !== task.operator.name),
      ({ step }) => step.operator,
    ).values(),
  ];
  const isNeededElsewhere = (predicate: string): boolean =>
    others.some((own) =>
      own[0].step.args.some((_, i) => own.every(({ step, before }) => before.relation(predicate).has([step.args[i]]))),
    );
  const mayBeDeleted = ({ atom: { predicate } }: Literal): boolean =>
    changes(predicate) || isNeededElsewhere(predicate);
  return literals.filter(
    (literal) =>
      literal.kind === "not" &&
      !isEquality(literal) &&
      mayBeDeleted(asLiteral(literal) as Literal) &&
      occurs([negate(literal)]) &&
      needed.every((part) => occurs([part, negate(literal)])),
  );
}

function followsFrom(
  literal: Formula,
  others: readonly Formula[],
  { parameters }: Operator,
  scenes: readonly Scene[],
): boolean {
  const counterexample = new Query(exists(parameters, and([...others, negate(literal)])));
  const own = parameters.filter(({ name }) => freeVariables(literal).includes(name));
  const bound = others.flatMap(freeVariables);
  if (!own.every(({ name }) => bound.includes(name)) || scenes.some((scene) => counterexample.holds(scene)))
    return false;
  const [instances, holders] = [new Query(and(others), [], parameters), new Query(literal, [], own)];
  const chances = new Map<string, number>();
  for (const scene of scenes) {
    const all = own.reduce((count, { types }) => count * scene.universe.members(types).size, 1);
    const falsity = 1 - holders.solutions(scene).length / all;
    if (falsity === 0) continue;
    for (const args of instances.solutions(scene, [], BINDINGS_CONSULTED))
      chances.set(`${all} ${falsity} ${args}`, falsity);
    if (sum(chances.values()) >= FAILURES_EXPECTED) return true;
  }
  return false;
}

/**
 * Whether an atom that held in every success most likely says something about the problems, and nothing about the
 * operator. No experiment in those problems may be able to show that.
 */
function isCoincidence(
  literal: Formula,
  others: readonly Formula[],
  { context: { model, evidence } }: LearningTask,
): boolean {
  const { predicate, args } = (asLiteral(literal) as Literal).atom;
  // A parameter that stands in a constant's place is there to take other values.
  const isWider = (other: Formula): boolean =>
    other.kind === "atom" &&
    other.predicate === predicate &&
    other.args.every((term, i) => term === args[i] || (isVariable(term) && !isVariable(args[i])));
  if (others.some(isWider)) return true;
  if (changeableIn(model).has(predicate) || namesOf(model.axioms).includes(predicate)) return false;
  const variables = args.filter(isVariable);
  // Like names mean like things, if they are more than letters.
  const doesWithout = (other: Operator): boolean =>
    variables.every((name) => isWord(name) && namesOf(other.parameters).includes(name)) &&
    !evidence.of(other.name).filter(isPossible).every(testOf(literal, other));
  return variables.length === 0 ? args.length > 0 : model.operators.some(doesWithout);
}

/**
 * The precondition of an operator, or of `added` parameters, of which nothing was given: every atom that was true in all
 * its successes. An agent that acts leaves out those that follow from the rest, since a step would tell it if it were
 * wrong. It is where the search starts, and costs nothing.
 */
export function* cautiousPrecondition(task: LearningTask, given: Operator, added: readonly string[]): Work<Formula[]> {
  const { operator, vocabulary, context } = task;
  const { sorts, source } = context.evidence;
  const [effects, updates, successes] = [clausesOf(operator), updatesOf(operator), firmSuccesses(task)];
  const history = context.evidence
    .of()
    .filter(({ listed, step }) => listed === undefined || step.operator === given.name);
  history.sort((a, b) => a.occurrences[0].time - b.occurrences[0].time);
  const literals = constantLiterals(task, successes);
  const kept = conjuncts(given.precondition).filter((part) => successes.every(testOf(part, given)));
  const isUncharted = (literal: Formula): boolean =>
    isEmpty(given) ||
    (freeVariables(literal).some((name) => added.includes(name)) &&
      !kept.map(printFormula).includes(printFormula(literal)));
  let value = literals.filter(
    (literal) =>
      literal.kind === "atom" &&
      !isEquality(literal) &&
      !context.believed?.has(literal.predicate) &&
      isUncharted(literal),
  );
  if (source === "offline") value = [...value, ...forbiddenIn(task, literals, value, history)];
  else {
    const prior = priorIn({ domain: vocabulary.domain, given, effects, sorts });
    const chanceOf = (literal: Formula): number => prior(asLiteral(literal) as Literal);
    const refusals = history.filter(({ step, after }) => step.operator === given.name && !after);
    // The earliest states of each problem, since a sample that shifts would have literals come and go.
    const early = [...groupBy(history, ({ universe }) => universe.objects).values()].flatMap((own) =>
      uniqueBy(own, ({ before }) => before.hash).slice(0, STATES_PER_PROBLEM),
    );
    const scenes = uniqueBy([...early, ...refusals], ({ before }) => before.hash)
      .slice(0, STATES_CONSULTED)
      .map(({ scene }) => scene);
    for (const literal of value.toReversed().sort((a, b) => chanceOf(a) - chanceOf(b))) {
      if (yield) break;
      const others = value.filter((each) => each !== literal);
      const isConsumed = effects.some(
        ({ atom, positive }) => !positive && printFormula(atom) === printFormula(literal),
      );
      if (
        !isConsumed &&
        (isCoincidence(literal, others, task) || followsFrom(literal, [...kept, ...others], given, scenes))
      )
        value = others;
    }
  }
  const consumptions = updates.flatMap((each) => consumptionBy(each) ?? []);
  value = [...value, ...consumptions.filter((each) => isUncharted(each) && successes.every(testOf(each, given)))];
  // Refusals show what is needed, and a bound that none of them calls for only describes the values seen.
  if (source === "online" || !isEmpty(given) || !task.examples.every(isPossible)) return value;
  const scenes = sample(history, STATES_CONSULTED).map(({ scene }) => scene);
  return [...value, ...cautiousBounds({ ...operator, precondition: and(value) }, vocabulary, successes, scenes)];
}
