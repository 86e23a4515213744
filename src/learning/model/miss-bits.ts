import { Dynamics } from "../../logic/dynamics.js";
import { Query } from "../../logic/query.js";
import { type Atom, and } from "../../pddl/syntax.js";
import { groupBy, maxBy, obtain, sum } from "../../support/collections.js";
import { digitsOf } from "../../support/digits.js";
import { drawBits } from "../../support/odds.js";
import type { Cause } from "../../trace/records.js";
import type { Experience } from "../evidence/experience.js";
import { isBlip, isLate, sightingOf, suspectReadingsBefore } from "../evidence/neighbours.js";
import { missedShifts, noiseOf, shiftedBy } from "../evidence/shifts.js";
import { isPossible, WAIT } from "../evidence/transition.js";
import { MISS_BITS, RATE_COUNTS } from "../priors.js";
import { hiddenBits } from "./hidden.js";
import { isHard, kindOfMiss, type Miss, type Outcomes } from "./misses.js";
import { OutsideRates } from "./outside.js";
import type { Instance } from "./replay.js";
import { type Hypothesis, type ModelRule, rulesIn } from "./rules.js";
import type { LearningTask } from "./task.js";

/** Misses that stand or fall together, and what each cause would need to account for them. */
export interface MissGroup {
  readonly misses: readonly Miss[];
  readonly bits: Readonly<Partial<Record<Cause, number>>>;
  /** The cheapest cause. */
  readonly cause: Cause;
  readonly least: number;
  /** What they seem to depend on, if they are unexplained. */
  readonly dependsOn?: string;
  /** Whether each undid itself at the next look. */
  readonly isBlip?: boolean;
}

type Accounts = Pick<MissGroup, "bits" | "dependsOn" | "isBlip">;

/** Which of some trials were missed. A rate above one half would be the rule and not the exception, so it earns nothing. */
function timingBits(missed: number, trials: number, priorMissed: number, priorOthers: number): number {
  const bits =
    drawBits(missed, trials - missed, priorMissed, priorOthers) - drawBits(0, trials, priorMissed, priorOthers);
  return 2 * missed > trials ? Math.max(bits, trials) : bits;
}

export function outsideRatesOf(task: LearningTask): OutsideRates {
  return task.memo("outside", () => new OutsideRates(task.context, task.operator.name));
}

function isMisreading({ context }: LearningTask): boolean {
  return context.findings.causes.includes("wrong-reading");
}

/** Codes every miss by its cheapest cause. */
export function groupsOf(
  task: LearningTask,
  hypothesis: Hypothesis,
  { misses, usual, promises }: Outcomes,
): MissGroup[] {
  const isSuspect = (miss: Miss): boolean =>
    "fact" in miss
      ? task.occurrencesOf(miss.within).every((each) => isBlip(miss.fact, each))
      : "isAllowed" in miss && restsOnSuspectReading(task, hypothesis, miss.within);
  const kinds = groupBy(misses.filter(isHard), (miss) => `${Number(isSuspect(miss))}${kindOfMiss(miss)}`);
  // Changes that always come in the same steps have one cause.
  const groups = groupBy(kinds, ([key, own]) =>
    "fact" in own[0] ? key[0] + [...new Set(own.map(({ within }) => within.id))].sort() : key,
  );
  return [...groups.values()].map((entries) => {
    const [own, suspect] = [entries.flatMap(([, each]) => each), entries[0][0][0] === "1"];
    const accounts =
      "isAllowed" in own[0] ? ofAdmission(task, own, usual, suspect) : ofChanges(task, own, usual, suspect);
    const inexcusable =
      MISS_BITS["isAllowed" in own[0] && !own[0].isAllowed ? "forbidden" : "inexcusable"] *
      sum(own.map(({ within }) => task.weightOf(within)));
    const isWritten = (miss: Miss): boolean =>
      "isAllowed" in miss ? !miss.isAllowed : task.draft.includes(promises.get(miss) as ModelRule);
    const isLone =
      isMisreading(task) && task.weigh(new Set(own.map(({ within }) => within))) === 1 && own.every(isWritten);
    const { "wrong-reading": misread } = accounts.bits;
    const lone = isLone && misread !== undefined && { "wrong-reading": Math.min(misread, MISS_BITS.lone) };
    const bits = {
      ...accounts.bits,
      ...lone,
      unexplained: Math.min(accounts.bits.unexplained ?? inexcusable, inexcusable),
    };
    const [cause, least] = maxBy(Object.entries(bits), ([, each]) => -each) as [Cause, number];
    return { ...accounts, misses: own, bits, cause, least };
  });
}

/** Whether a step would have been judged rightly, had a suspect reading of the state before it been the other way. */
function restsOnSuspectReading(task: LearningTask, hypothesis: Hypothesis, within: Experience): boolean {
  const facts = suspectReadingsIn(task, within);
  if (facts.length === 0) return false;
  const query = new Query(
    and(rulesIn(hypothesis, "condition").map(({ formula }) => formula)),
    task.operator.parameters,
  );
  const dynamics = new Dynamics(task.context.given, within.universe);
  return facts.some((fact) => {
    const scene = dynamics.scene(within.before.setting(fact, !within.before.has(fact)));
    return query.holds(scene, within.step.args) === isPossible(within);
  });
}

export function suspectReadingsIn(task: LearningTask, within: Experience): readonly Atom[] {
  const known = task.memo("doubts", (): Atom[][] => []);
  known[within.id] ??= suspectReadingsBefore(within, task.context.evidence);
  return known[within.id];
}

/** Steps that were refused though the hypothesis allows them, or taken though it does not. */
function ofAdmission(
  task: LearningTask,
  misses: readonly Miss[],
  allowed: readonly Experience[],
  isSuspect: boolean,
): Accounts {
  const { evidence } = task.context;
  const steps = new Set(misses.map(({ within }) => within));
  const count = task.weigh(steps);
  const each = isSuspect ? MISS_BITS[isMisreading(task) ? "lone" : "suspect"] : MISS_BITS.persistent;
  // The surprise that cast the doubt has paid the prior already.
  const mayBeMisread = (isSuspect || isMisreading(task)) && task.context.priors.has("wrong-reading");
  const misread = mayBeMisread ? { "wrong-reading": each * count } : {};
  if (isPossible(misses[0].within)) return { bits: misread };

  const { hits, misses: others } = RATE_COUNTS.miss;
  const share = Math.min(1, RATE_COUNTS.pooledMisses / (evidence.size + 1));
  const [seen, unseen] = [evidence.contradictions, evidence.size - evidence.contradictions].map((n) => n * share);
  const chance =
    task.priorOf("chance", seen > 0) + timingBits(count, task.weigh(allowed), hits + seen, others + unseen);
  const { bits, dependsOn } = hiddenBits(
    task,
    allowed.map((within) => ({ within, outcome: steps.has(within) })),
    (firsts) => timingBits(firsts.get(true) ?? 0, sum(firsts.values()), hits, others),
  );
  // A list is not subject to chance.
  const isListed = misses.some(({ within }) => within.listed !== undefined);
  return {
    bits: { unexplained: task.priorOf("unexplained") + bits, ...(!isListed && { chance }), ...misread },
    dependsOn,
  };
}

/** Atoms or values that did not end as the hypothesis says. */
function ofChanges(
  task: LearningTask,
  misses: readonly Miss[],
  usual: readonly Experience[],
  isBlip: boolean,
): Accounts {
  const { given, findings } = task.context;
  const rates = outsideRatesOf(task);
  const kinds = [...new Set(misses.map(kindOfMiss))];
  const [count, trials] = [task.weigh(new Set(misses.map(({ within }) => within))), task.weigh(usual)];
  const kindBits = Math.log2(2 * given.predicates.length + given.functions.length);
  const further = sum(misses.map(({ within }) => task.weightOf(within))) - count;
  const places =
    MISS_BITS.further * further + sum(misses.map((miss) => task.weightOf(miss.within) * placeBits(task, miss)));
  const amounts = misses.flatMap((miss) =>
    "shift" in miss ? task.occurrencesOf(miss.within).map(() => miss.shift.excess) : [],
  );

  const elsewhere = Math.min(...kinds.map((kind) => rates.countOf(kind)));
  const [hits, others] = [
    RATE_COUNTS.outside.hits + elsewhere,
    RATE_COUNTS.outside.misses + Math.max(0, rates.cycles - elsewhere),
  ];
  const isKnown = elsewhere > 0 || kinds.every((kind) => findings.outside.includes(kind));
  const outside =
    task.priorOf("outside", isKnown) +
    (isKnown ? 0 : kindBits * kinds.length) +
    // Beside what it would cost to say that nothing happened, which for a change that comes in most cycles is more.
    (2 * elsewhere > rates.cycles || task.operator.name === WAIT.operator
      ? drawBits(count, trials - count, hits, others) - drawBits(0, trials, hits, others)
      : timingBits(count, trials, hits, others)) +
    places +
    numbersBits(amounts, rates.amountsOf(kinds[0].slice(1)));

  const rare = RATE_COUNTS.miss.misses + Math.min(rates.cycles, RATE_COUNTS.pooledMisses);
  const plain =
    kindBits * kinds.length + timingBits(count, trials, RATE_COUNTS.miss.hits, rare) + places + numbersBits(amounts);
  const rivals = [
    // What changes while the agent does nothing comes from outside by definition.
    ...(task.operator.name === WAIT.operator
      ? []
      : [{ bits: task.priorOf("unexplained") + MISS_BITS.patternless * count + plain }]),
    ...("shift" in misses[0] ? hiddenAmounts(task, misses[0].shift.name) : lateEffect(task, misses)),
  ];
  const { bits: unexplained, dependsOn } =
    maxBy<{ bits: number; dependsOn?: string }>(rivals, ({ bits }) => -bits) ?? {};
  const reading = "fact" in misses[0] && { "wrong-reading": misreadBits(task, misses as Instance[], kindBits, isBlip) };
  return { bits: { unexplained, outside, ...reading }, dependsOn, isBlip };
}

/** Which atom or fluent of its kind a change struck. */
function placeBits({ vocabulary }: LearningTask, miss: Miss): number {
  const { before, after, universe } = miss.within;
  if ("shift" in miss) return Math.log2(after?.valuation.tables.get(miss.shift.name)?.size ?? 1);
  const { fact } = miss as Instance;
  if (!after?.has(fact)) return Math.log2(before.relation(fact.predicate).size + Number(!before.has(fact)));
  return sum(
    vocabulary.parametersOf(fact.predicate).map(({ types }) => Math.log2(Math.max(1, universe.members(types).size))),
  );
}

/** A number is written out once, and then named among those that have come. */
function numbersBits(numbers: readonly number[], known: Iterable<number> = []): number {
  const seen = new Set(known);
  const bitsOf = (value: number): number =>
    seen.size === seen.add(value).size
      ? Math.log2(seen.size)
      : MISS_BITS.number + MISS_BITS.digit * (Number.isNaN(value) ? 1 : digitsOf(value));
  return sum(numbers.map(bitsOf));
}

/** A function's changes as a table over some hidden context. No edit to its amount makes that any shorter. */
function hiddenAmounts(task: LearningTask, name: string): { bits: number; dependsOn?: string }[] {
  if (task.operator.name === WAIT.operator || noiseOf(task.noise, name) > 0) return [];
  return task.memo(`hidden ${name}`, () => {
    const outcomes = task.examples.map((within) => {
      const shifts = missedShifts(within, [], shiftedBy(within), task.noise).filter((each) => each.name === name);
      return { within, outcome: String(sum(shifts.map(({ excess }) => excess))) };
    });
    const { bits, dependsOn } = hiddenBits(task, outcomes, (firsts) =>
      numbersBits([...firsts].flatMap(([outcome, count]) => Array<number>(count).fill(Number(outcome)))),
    );
    return [{ bits: task.priorOf("unexplained") + bits, dependsOn }];
  });
}

/** One cause accounts for both an effect that did not come and the same change some cycles later. */
function lateEffect(task: LearningTask, misses: readonly Miss[]): { bits: number; dependsOn: string }[] {
  const known = task.memo("late", () => new Map<Miss, (boolean | undefined)[]>());
  const answersFor = (miss: Miss): (boolean | undefined)[] =>
    obtain(known, miss, () =>
      task
        .occurrencesOf(miss.within)
        .map((each) => isLate((miss as Instance).fact, each, task.context.given, task.context.model)),
    );
  const isOpen = misses.every((miss) => !answersFor(miss).includes(false));
  // At the very next look it may as well be a wrong reading.
  const isShown =
    isOpen &&
    misses.some((miss) => answersFor(miss).includes(true) && !isBlip((miss as Instance).fact, miss.within.latest));
  const dependsOn = "time: an effect that a step promises comes some cycles late";
  // The prior is paid where the change comes, with each delay.
  const comings = misses.filter((miss) => task.replay.changesIn(miss.within).includes(miss as Instance));
  const bits =
    (comings.length > 0 ? task.priorOf("unexplained") : MISS_BITS.late) +
    MISS_BITS.delay * task.weigh(comings.map(({ within }) => within));
  return isShown && Number.isFinite(task.priorOf("unexplained")) ? [{ bits, dependsOn }] : [];
}

/** Each atom as a wrong reading. A blip's two surprises share one. */
function misreadBits(task: LearningTask, misses: readonly Instance[], kindBits: number, isBlip: boolean): number {
  const { findings, evidence } = task.context;
  const isKnown = isMisreading(task);
  const each = misses.flatMap((miss) =>
    task.occurrencesOf(miss.within).map((occurrence) => {
      const next = sightingOf(miss.fact, occurrence, 1);
      const hasStayed = next?.after?.has(miss.fact) === occurrence.after?.has(miss.fact);
      const isBorneOut = isKnown ? occurrence.time > findings.uncheckedUntil : hasStayed;
      const time = isKnown ? MISS_BITS.misreadTime : Math.max(MISS_BITS.firstMisreadTime, Math.log2(evidence.size + 1));
      return kindBits + placeBits(task, miss) + time + (isBorneOut && !isBlip ? MISS_BITS.persistent : 0);
    }),
  );
  return (task.priorOf("wrong-reading", isKnown) + sum(each)) / (isBlip ? 2 : 1);
}
