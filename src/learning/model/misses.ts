import { TOTAL_COST } from "../../pddl/expressions.js";
import type { Atom } from "../../pddl/syntax.js";
import type { Experience } from "../evidence/experience.js";
import { type MissedShift, missedShifts, shiftedBy } from "../evidence/shifts.js";
import { isOwnTo, isPossible, kindOfChange } from "../evidence/transition.js";
import type { Instance } from "./replay.js";
import {
  type EffectRule,
  type Hypothesis,
  isSlip,
  type ModelRule,
  type OutcomeRule,
  rulesIn,
  type UpdateRule,
} from "./rules.js";
import type { LearningTask } from "./task.js";

/** Something that a hypothesis gets wrong in one step. */
export type Miss =
  | Instance
  /** A value. With noise its `size` may be under 1, and then it is no more than an error of measurement. */
  | { readonly within: Experience; readonly shift: MissedShift }
  /** A step that was refused though the hypothesis allows it, or the other way round. */
  | { readonly within: Experience; readonly isAllowed: boolean };

/** One occasion on which an uncertain rule could show, and whether it did. */
export interface RuleTrial {
  readonly within: Experience;
  readonly fact?: Atom;
  readonly isHit: boolean;
}

/** How a hypothesis fares on a task's examples. */
export interface Outcomes {
  readonly misses: readonly Miss[];
  /** For a missed atom that a rule promised, that rule. */
  readonly promises: ReadonlyMap<Miss, EffectRule>;
  /** For each rule that is not sure. */
  readonly trials: ReadonlyMap<ModelRule, readonly RuleTrial[]>;
  /** The examples that the precondition allows, or that had the usual outcome. */
  readonly usual: readonly Experience[];
}

const [COVERED, ADDED] = [1, 2];

export function outcomesUnder(task: LearningTask, hypothesis: Hypothesis): Outcomes {
  return task.part === "precondition" ? ofPrecondition(task, hypothesis) : ofEffect(task, hypothesis);
}

function ofPrecondition({ examples, replay }: LearningTask, hypothesis: Hypothesis): Outcomes {
  const tests = rulesIn(hypothesis, "condition").map((rule) => replay.testOf(rule));
  const [misses, usual]: [Miss[], Experience[]] = [[], []];
  for (const within of examples) {
    const isAllowed = tests.every((holds) => holds(within));
    if (isAllowed) usual.push(within);
    if (isAllowed !== isPossible(within)) misses.push({ within, isAllowed });
  }
  return { misses, usual, promises: new Map(), trials: new Map() };
}

function ofEffect(task: LearningTask, hypothesis: Hypothesis): Outcomes {
  const { replay, examples } = task;
  const changes = task.memo("changes", () => examples.flatMap((each) => replay.changesIn(each)));
  const records = rulesIn(hypothesis, "effect").map((rule) => ({ rule, ...replay.recordOf(rule) }));
  const flags = new Uint8Array(replay.size);
  const worked = new Set<Experience>();
  for (const { rule, hits, held } of records) {
    const added = rule.clauses[0].positive ? ADDED : 0;
    for (const { id } of held) flags[id] |= ADDED;
    for (const { id, within } of hits) {
      flags[id] |= added | (rule.mode === "sure" ? COVERED : 0);
      if (rule.mode === "sure") worked.add(within);
    }
  }
  // As in PDDL, an add wins over a delete.
  const counts = ({ id, within }: Instance): boolean => !(flags[id] & ADDED) && task.weightOf(within) > 0;
  const promises = new Map<Miss, EffectRule>();
  for (const { rule, fails } of records)
    for (const each of rule.mode === "sure" ? fails : []) if (counts(each)) promises.set(each, rule);

  const strays = changes.filter((each) => !(flags[each.id] & COVERED) && !promises.has(each));
  const broken = [...promises.keys(), ...missedValues(task, rulesIn(hypothesis, "update"))];
  const { trials, instead } = alternativesIn(task, hypothesis, { broken, strays, worked });
  for (const { rule, hits, fails } of records.filter((each) => each.rule.mode !== "sure")) {
    const open = hits.filter(({ id, within }) => !(flags[id] & COVERED) && task.weightOf(within) > 0);
    const own = [
      ...open.map((each) => ({ ...each, isHit: true })),
      ...fails.filter(counts).map((each) => ({ ...each, isHit: false })),
    ];
    trials.set(
      rule,
      own.filter(({ within }) => !instead.has(within)),
    );
    for (const { id } of open) flags[id] |= COVERED;
  }
  // Something else may change while a step slips.
  const misses = [
    ...strays.filter(({ id, within }) => !(flags[id] & COVERED) && !instead.get(within)?.like),
    ...broken.filter(({ within }) => !instead.has(within)),
  ];
  return {
    misses,
    promises,
    trials,
    usual: instead.size > 0 ? examples.filter((each) => !instead.has(each)) : examples,
  };
}

/** Whether nothing was seen to change about a step's own objects. */
export function isIdle({ replay, noise }: LearningTask, within: Experience): boolean {
  return (
    !replay.changesIn(within).some(({ fact }) => isOwnTo(within.step, fact)) &&
    missedShifts(within, [], shiftedBy(within), noise).every(({ name, size }) => size < 1 || name === TOTAL_COST.name)
  );
}

/** Puts each step that went otherwise than usual down to the first alternative outcome that fits it. */
function alternativesIn(
  task: LearningTask,
  hypothesis: Hypothesis,
  { broken, strays, worked }: { broken: readonly Miss[]; strays: readonly Miss[]; worked: ReadonlySet<Experience> },
): { trials: Map<ModelRule, RuleTrial[]>; instead: Map<Experience, OutcomeRule> } {
  const [trials, instead] = [new Map<ModelRule, RuleTrial[]>(), new Map<Experience, OutcomeRule>()];
  for (const rule of rulesIn(hypothesis, "outcome")) {
    const idle = task.memo("idle", () => new Set(task.examples.filter((each) => isIdle(task, each))));
    const fits = isSlip(rule) ? (each: Experience) => idle.has(each) && !worked.has(each) : task.replay.endedAs(rule);
    const wrong = new Set([...broken, ...(isSlip(rule) ? [] : strays)].map(({ within }) => within));
    // A step that fits the usual outcome too says nothing.
    const telling = task.examples.filter((each) => !instead.has(each) && (wrong.has(each) || !fits(each)));
    trials.set(
      rule,
      telling.map((within) => ({ within, isHit: fits(within) })),
    );
    for (const within of telling.filter(fits)) instead.set(within, rule);
  }
  return { trials, instead };
}

function missedValues(task: LearningTask, rules: readonly UpdateRule[]): readonly Miss[] {
  const { replay, examples, noise } = task;
  return task.memo(`values ${rules.map(({ text }) => text)}`, () => {
    const [firings, exempt] = [rules.map((rule) => replay.firingOf(rule)), replay.drawnFunctions];
    const shifted = task.memo("shifted", () => examples.map(shiftedBy));
    return examples.flatMap((within, i) =>
      firings.length + shifted[i].length === 0
        ? []
        : missedShifts(
            within,
            firings.flatMap((fire) => fire(within)),
            shifted[i],
            noise,
          )
            .filter(({ name }) => !exempt.includes(name))
            .map((shift) => ({ within, shift })),
    );
  });
}

/** Whether it is more than noise. */
export function isHard(miss: Miss): boolean {
  return !("shift" in miss) || miss.shift.size === 1;
}

/** The kind of change that something else would have had to make, or whether the step was `refused` or `accepted`. */
export function kindOfMiss(miss: Miss): string {
  if ("fact" in miss) return kindOfChange(miss.fact.predicate, miss.within.after?.has(miss.fact) ?? false);
  if ("shift" in miss) return kindOfChange(miss.shift.name, "value");
  return miss.isAllowed ? "refused" : "accepted";
}
