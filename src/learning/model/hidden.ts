import { namesOf } from "../../pddl/formulas.js";
import { countWhile, maxBy, obtain } from "../../support/collections.js";
import type { Experience, Occurrence } from "../evidence/experience.js";
import { MISS_BITS } from "../priors.js";
import type { LearningTask } from "./task.js";

// The code for outcomes that no rule in the model's words predicts. They may still be no matter of chance: the same
// object, or the same earlier steps, may always give the same outcome.

/** Something about a step that no fact shows, as a number. */
interface HiddenContext {
  /** The words after "it seems to depend on". */
  readonly text: string;
  /** What it costs to pick this one. */
  readonly bits: number;
  keyIn(occurrence: Occurrence): number | string | object;
}

/** A step, and one of the outcomes that are to be coded. */
interface CodedOutcome {
  readonly within: Experience;
  readonly outcome: string | boolean;
}

/** Uses are counted up to this many. */
const MOST_USES = 6;

/** For each episode, the positions at which each operator was taken, in all and with each object in each place. */
const indexes = new WeakMap<readonly Occurrence[], { done: number; readonly positions: Map<string, number[]> }>();

function timesBefore({ episode, position }: Occurrence, key: string): number {
  const index = obtain(indexes, episode, () => ({ done: 0, positions: new Map() }));
  for (; index.done < position; index.done++) {
    const { step, after } = episode[index.done];
    const keys = after ? [step.operator, ...step.args.map((object, i) => `${step.operator} ${i} ${object}`)] : [];
    for (const each of keys) obtain(index.positions, each, () => []).push(index.done);
  }
  return countWhile(index.positions.get(key) ?? [], (each) => each < position);
}

function contextsOf({ operator: { name, parameters }, context }: LearningTask): HiddenContext[] {
  const others = namesOf(context.given.operators).filter((each) => each !== name && context.evidence.hasWorked(each));
  const uses = (each: Occurrence, key: string): number => Math.min(MOST_USES, timesBefore(each, key));
  const kinds: Omit<HiddenContext, "bits">[][] = [
    [{ text: "the state, in a way that no rule of mine can state", keyIn: ({ experience }) => experience.situation }],
    parameters.map((each, i) => ({
      text: `which ${each.types[0]} ${each.name} is`,
      // Another problem may use the same name for another object.
      keyIn: ({ episode, step }) => `${episode[0].before.hash} ${step.args[i]}`,
    })),
    others.flatMap((other) => [
      { text: `whether ${other} has been taken`, keyIn: (each) => Math.sign(timesBefore(each, other)) },
      {
        text: `whether ${other} has been taken an odd number of times`,
        keyIn: (each) => timesBefore(each, other) % 2,
      },
    ]),
    [
      { text: `how often ${name} has been taken`, keyIn: (each) => uses(each, name) },
      ...parameters.map((parameter, i) => ({
        text: `how often ${name} has been taken with the same ${parameter.name}`,
        keyIn: (each: Occurrence) => uses(each, `${name} ${i} ${each.step.args[i]}`),
      })),
    ],
  ];
  return kinds.flatMap((kind) => kind.map((each) => ({ ...each, bits: Math.log2(kinds.length * kind.length) })));
}

/**
 * The fewest bits for some outcomes, if each value of one hidden context has its own outcome.
 * @param codeFirsts The bits for the first outcome under each value, given how often each outcome is one.
 */
export function hiddenBits(
  task: LearningTask,
  outcomes: readonly CodedOutcome[],
  codeFirsts: (counts: ReadonlyMap<CodedOutcome["outcome"], number>) => number,
): { bits: number; dependsOn?: string } {
  const contexts = task.memo("contexts", () =>
    contextsOf(task).map((each) => ({ ...each, values: [] as unknown[][] })),
  );
  const scored = contexts.map(({ text, bits, keyIn, values }) => {
    const [firsts, counts] = [new Map<unknown, CodedOutcome["outcome"]>(), new Map<CodedOutcome["outcome"], number>()];
    let deviations = 0;
    for (const { within, outcome } of outcomes) {
      values[within.id] ??= task.occurrencesOf(within).map(keyIn);
      for (const value of values[within.id]) {
        const first = firsts.get(value);
        if (first === undefined) {
          firsts.set(value, outcome);
          counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
        } else if (first !== outcome) deviations++;
      }
    }
    // A context under which all went the same way, or not as it says, is worth no mention.
    const dependsOn = counts.size > 1 && deviations === 0 ? text : undefined;
    return { bits: bits + codeFirsts(counts) + MISS_BITS.deviation * deviations, dependsOn };
  });
  return maxBy(scored, ({ bits }) => -bits) as (typeof scored)[number];
}
