import { VALUE_TOLERANCE } from "../../pddl/expressions.js";
import { asLiteral } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Formula } from "../../pddl/syntax.js";
import { groupBy, isSameList, uniqueBy } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import { eachOf, type Work } from "../../support/work.js";
import { type InventedRule, inventionsOf } from "../invention/invention.js";
import { type Latch, type PricedCondition, priceOf } from "../invention/latch.js";
import { LatchSearch } from "../invention/latch-search.js";
import type { Role, Roles } from "../invention/roles.js";
import { OUTCOME } from "../invention/tally.js";
import { editBits } from "../model/edit-bits.js";
import { featuresOver, testable } from "../model/features.js";
import { conditionRule } from "../model/rules.js";
import { LearningTask } from "../model/task.js";
import { vocabularyOf } from "../model/vocabulary.js";
import { CAUSE_BITS } from "../priors.js";
import { countersFor, type PricedCounter } from "./counters.js";
import { type ActedExample, examplesFor, rolesFor } from "./examples.js";
import type { InventionGrounds } from "./grounds.js";
import { type InventedMemory, ofKind } from "./invented.js";
import { type OutcomeQuestion, questionsIn } from "./questions.js";

/** An invention for an effect may leave so many of its absences open, as a share of its rarer outcome. */
const MOST_LEFT_OVER = 0.25;

/** A condition on reported facts. An elaborate one may be standing in for hidden state. */
interface ReportedRival extends PricedCondition {
  readonly isElaborate: boolean;
}

type LatchRival = ReportedRival | PricedCounter;

/** A literal, or "some object is linked so". */
function isPlain(formula: Formula): boolean {
  const body = formula.kind === "not" ? formula.body : formula;
  return (
    asLiteral(formula) !== undefined ||
    body.kind === "comparison" ||
    (body.kind === "exists" && body.body.kind === "atom")
  );
}

/** What reported facts can say of a question. An invention has to do better. */
function reportedRivals(
  { operator, answers, guesses }: OutcomeQuestion,
  examples: readonly ActedExample[],
  grounds: InventionGrounds,
): ReportedRival[] {
  const { parameters } = operator;
  const vocabulary = vocabularyOf(grounds.draft);
  const task = new LearningTask(grounds, operator, "precondition", []);
  const [good, bad] = [true, false].map((own) =>
    [...answers].flatMap(([within, answer]) => (answer === own ? within : [])),
  );
  const features = (["literal", "quantified"] as const).flatMap((kind) => featuresOver(vocabulary, parameters, kind));
  const guessed = guesses.map((each) => testable(each, parameters));
  return uniqueBy([...guessed, ...features.filter(({ formula }) => isPlain(formula))], ({ formula }) =>
    printFormula(formula),
  ).flatMap((each) => {
    const isRefuted = good.some(({ scene, step }) => !each.holds(scene, step.args));
    if (isRefuted && !guessed.includes(each)) return [];
    const unmet = new Set(bad.filter(({ scene, step }) => !each.holds(scene, step.args)));
    if (unmet.size === 0) return [];
    // The model keeps a guess that some step went against only if the world has changed since.
    const change = isRefuted ? CAUSE_BITS.change + Math.log2(grounds.evidence.size) : 0;
    return {
      bits: editBits(task, [conditionRule(each.formula)]) + change,
      forbidden: examples.filter(({ within }) => unmet.has(within)),
      isElaborate: !isPlain(each.formula),
    };
  });
}

/** That some objects differ from the start. No model can state that, but a memory that only mimics it must not win. */
function objectRivals(
  { operator }: OutcomeQuestion,
  examples: readonly ActedExample[],
  { priors }: InventionGrounds,
): ReportedRival[] {
  return operator.parameters.flatMap((_, place) => {
    // Another problem may use the same name for another object.
    const objects = [...groupBy(examples, ({ start, within }) => `${start} ${within.step.args[place]}`).values()];
    const odd = objects.filter((own) => own.every(({ outcome }) => outcome === OUTCOME.refused));
    const bits =
      (priors.get("unexplained") ?? Number.POSITIVE_INFINITY) +
      Math.log2(operator.parameters.length) +
      drawBits(odd.length, objects.length - odd.length);
    return odd.length > 0 ? { bits, forbidden: odd.flat(), isElaborate: true } : [];
  });
}

/** An earlier invention in the present roles. A count is no latch. */
function asLatch({ effects, needs, counted }: InventedMemory, roles: Roles): Latch[] {
  const entriesOf = (rules: readonly InventedRule[]): [Role, boolean][] =>
    rules.flatMap(({ operator, terms, value }) =>
      roles.of(operator).flatMap((role): [Role, boolean][] => (isSameList(role.terms, terms) ? [[role, value]] : [])),
    );
  const signature = entriesOf(effects).at(0)?.[0].signature;
  const own = (rules: readonly InventedRule[]): Map<Role, boolean> =>
    new Map(entriesOf(rules).filter(([role]) => role.signature === signature));
  return counted || signature === undefined
    ? []
    : [{ signature, effects: own(effects), needs: own(needs), start: false }];
}

function lowest(searches: readonly LatchSearch<LatchRival>[]): LatchSearch<LatchRival> {
  return searches.reduce((best, each) => (each.bits < best.bits - VALUE_TOLERANCE ? each : best));
}

/** Those that differ only in what needs them are one. */
function countersOf({ rivals }: LatchSearch<LatchRival>): Latch[] {
  const counters = rivals.flatMap((each) => ("counter" in each ? each.counter : []));
  const keyOf = ({ effects, counted }: Latch): string =>
    `${counted?.role.id} ${counted?.times} ${[...effects.keys()].map(({ id }) => id)}`;
  return [...groupBy(counters, keyOf).values()].map((own) => ({
    ...own[0],
    needs: new Map(own.flatMap(({ needs }) => [...needs])),
  }));
}

/** The latches, toggles and counts that give the evidence the lowest score, if they pay for the `prior` of hidden state. */
export function* proposeMemories(
  grounds: InventionGrounds,
  timed: readonly string[],
  prior: number,
): Work<InventedMemory[]> {
  const questions = questionsIn(grounds, timed);
  if (questions.length === 0) return [];
  const roles = rolesFor(questions, grounds);
  const examples = yield* examplesFor(questions, roles, grounds);
  const byQuestion = groupBy(examples, ({ operator }) => operator);
  const reported = questions.flatMap((each) =>
    [reportedRivals, objectRivals].flatMap((rivalsOf) => rivalsOf(each, byQuestion.get(each.name) ?? [], grounds)),
  );
  const plain = reported.filter(({ isElaborate }) => !isElaborate);
  const searchWith = (rivals: readonly LatchRival[]): LatchSearch<LatchRival> =>
    new LatchSearch({ roles, examples, rivals, isWhole: true });
  const none = searchWith(reported);
  const counters = [...byQuestion.values()].flatMap((own) => countersFor(own, roles));

  // Reported facts have the first say, so only what they leave open gives rise to a latch.
  const fresh = searchWith(plain);
  yield* fresh.run();
  function* searchFrom(latches: readonly Latch[]): Work<LatchSearch<LatchRival>> {
    const search = searchWith([...reported, ...counters]);
    search.resume(latches);
    yield* search.run();
    return search;
  }
  const earlier = ofKind(grounds.inventions, "memory").flatMap((each) => asLatch(each, roles));
  // A latch that is there from the start would keep out a counter that does its work more cheaply.
  const starts = [...[earlier, fresh.latches].filter(({ length }) => length > 0), []];
  const first = lowest(yield* eachOf(starts, searchFrom));
  // A toggle that has never been flipped back is only a latch.
  const untoggled = countersOf(first).flatMap(({ counted, effects, ...rest }) =>
    counted?.times === "odd" ? { ...rest, effects: new Map([...effects, [counted.role, true]]) } : [],
  );
  const best = untoggled.length > 0 ? lowest([first, yield* searchFrom([...first.latches, ...untoggled])]) : first;
  if (best.bits + prior >= none.bits) return [];

  const isOperator = ({ operator }: Role): boolean => grounds.draft.operators.some(({ name }) => name === operator);
  // Where an effect still often stays away though all that was chosen allows it, it is a matter of chance.
  const isDecided = (role: Role): boolean => {
    const own = byQuestion.get(role.operator) ?? [];
    const fewest = Math.min(
      ...[OUTCOME.taken, OUTCOME.refused].map((each) => own.filter(({ outcome }) => outcome === each).length),
    );
    return (
      isOperator(role) ||
      own.filter((each) => each.outcome === OUTCOME.refused && best.allows(each)).length <= MOST_LEFT_OVER * fewest
    );
  };
  const fits = (latch: Latch): boolean =>
    !priceOf(latch, byQuestion, roles)?.forbidden.some(({ outcome }) => outcome === OUTCOME.taken);
  const orderOf = ({ effects, counted }: Latch): number =>
    Math.min(counted?.role.id ?? roles.all.length, ...[...effects.keys()].map(({ id }) => id));
  const chosen = [...best.latches.filter(fits), ...countersOf(best)]
    .filter(({ needs, effects, counted }) => (counted || effects.size > 0) && [...needs.keys()].some(isDecided))
    // What an effect needs is left to the learner of effects.
    .map((latch) => ({ ...latch, needs: new Map([...latch.needs].filter(([role]) => isOperator(role))) }))
    .sort((a, b) => orderOf(a) - orderOf(b));
  return inventionsOf(chosen, grounds.draft).map((each) => ({ kind: "memory", ...each }));
}
