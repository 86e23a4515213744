// Finds what drains and restores each value, as a list of causes that each save more bits than they cost.

import { OPEN_WORLD_BITS } from "../../learning/priors.js";
import { groupBy, maxBy, obtain, sum } from "../../support/collections.js";
import { rounded } from "../../support/odds.js";
import { asTried, ENTER, type LocalTransition, shiftKey } from "../local-transition.js";
import type { OpenEvidence } from "../open-evidence.js";
import { type OpenModel, type Process, type ProcessCause, ruleFor } from "../open-model.js";
import { bitsSaved } from "./background.js";

export function causesIn({ beside, on, during, before }: LocalTransition, draining: readonly string[]): ProcessCause[] {
  return [
    ...beside.map((name): ProcessCause => ({ kind: "beside", name })),
    ...draining.filter((name) => before.values[name] === 0).map((name): ProcessCause => ({ kind: "empty", name })),
    ...(during ? [{ kind: "during", name: during } as const] : []),
    { kind: "on", name: on },
  ];
}

export function causeKey({ kind, name }: ProcessCause): string {
  return `${kind} ${name}`;
}

/** The steps that had the same causes at work, and the changes of one value in one direction among them. */
interface CauseGroup {
  readonly keys: readonly string[];
  readonly steps: number;
  readonly amounts: readonly number[];
}

const stepsIn = (groups: readonly CauseGroup[]): number => sum(groups.map(({ steps }) => steps));
const hitsIn = (groups: readonly CauseGroup[]): number => sum(groups.map(({ amounts }) => amounts.length));

function processOf(value: string, groups: readonly CauseGroup[], cause?: ProcessCause): Process {
  const alike = groupBy(
    groups.flatMap(({ amounts }) => amounts),
    (each) => each,
  );
  const [amount] = maxBy(alike.values(), ({ length }) => length) as number[];
  return { value, amount, rate: rounded(hitsIn(groups) / stepsIn(groups), 4), cause, steps: stepsIn(groups) };
}

/** Takes causes in the order of the rates that they give, so that a vague one is left only what the sharp ones do not explain. */
function processesOf(value: string, all: readonly CauseGroup[], causes: readonly ProcessCause[]): Process[] {
  const found: Process[] = [];
  let rest = all;
  for (;;) {
    const [hits, steps, left] = [hitsIn(rest), stepsIn(rest), rest];
    const options = causes.flatMap((cause) => {
      const own = left.filter(({ keys }) => keys.includes(causeKey(cause)));
      const saved = bitsSaved(hitsIn(own), stepsIn(own), hits - hitsIn(own), steps - stepsIn(own));
      return saved > OPEN_WORLD_BITS.cause ? { cause, own, saved } : [];
    });
    const best = maxBy(options, ({ saved }) => saved);
    if (!best) return hits > 0 ? [...found, processOf(value, rest)] : found;
    found.push(processOf(value, best.own, best.cause));
    rest = rest.filter((group) => !best.own.includes(group));
  }
}

export function processesIn(evidence: OpenEvidence, model: OpenModel): Process[] {
  const names = [...evidence.tops.keys()];
  const draining = names.filter((name) => model.background.has(shiftKey(name, -1)));
  const causes = new Map<string, ProcessCause>();
  const alike = groupBy(
    evidence.transitions.filter(({ lasted }) => !lasted),
    (each) =>
      causesIn(each, draining)
        .map((cause) => causeKey(obtain(causes, causeKey(cause), () => cause)))
        .join(),
  );
  const meanwhile = new Set(
    evidence.transitions.flatMap(({ during, shifts }) =>
      during ? Object.keys(shifts).map((name) => shiftKey(name, shifts[name])) : [],
    ),
  );
  const processes: Process[] = [];
  for (const value of names)
    for (const sign of [-1, 1].filter(
      (each) => model.background.has(shiftKey(value, each)) || meanwhile.has(shiftKey(value, each)),
    )) {
      const end = sign < 0 ? 0 : evidence.tops.get(value);
      const steps = new Set(model.rules.filter(({ shifts }) => value in shifts).map(({ step }) => step));
      const counts = ({ before, step, during }: LocalTransition): boolean =>
        before.values[value] !== end &&
        (during !== undefined ||
          !steps.has(step as string) ||
          !(value in (ruleFor(model, step, before)?.shifts ?? {})));
      const groups = [...alike].map(([key, transitions]) => {
        const own = transitions.filter((each) => counts(steps.has(ENTER) ? asTried(each) : each));
        const amounts = own.map(({ shifts }) => shifts[value]).filter((amount) => amount * sign > 0);
        return { keys: key.split(","), steps: own.length, amounts };
      });
      processes.push(...processesOf(value, groups, [...causes.values()]));
    }
  return processes;
}
