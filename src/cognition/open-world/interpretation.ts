// Perceive and Interpret in an open world, but for forming goals.

import { cellChangeIn, type LocalTransition } from "../../open-world/local-transition.js";
import { tellCause } from "../../open-world/print-model.js";
import { type LocalSurprise, surpriseIn } from "../../open-world/surprises.js";
import { printNumber } from "../../pddl/expressions.js";
import { obtain } from "../../support/collections.js";
import type { Discrepancy, Explanation } from "../../trace/mental-state.js";
import type { Life } from "./life.js";
import type { OpenAction } from "./open-action.js";

const valueFact = (name: string, value: number): string => `(= ${name} ${printNumber(value)})`;

function discrepanciesOf({ mismatch, values, added, deleted }: LocalSurprise, { state }: Life): Discrepancy[] {
  const change: Discrepancy = {
    kind: "change",
    added: [...added, ...values.map(({ name }) => valueFact(name, state.values[name]))],
    deleted: [...deleted, ...values.map(({ name, expected }) => valueFact(name, expected))],
  };
  return [
    ...(mismatch ? [{ kind: mismatch, added: [], deleted: [] }] : []),
    ...(change.added.length + change.deleted.length > 0 ? [change] : []),
  ];
}

export const perceive: OpenAction = {
  name: "perceive",
  phase: "perceive",
  run({ store, state, working }, life) {
    life.perceive();
    const world = life.believed(working.observed);
    store.keepWorld();
    store.cite(store.worldEvent);
    if (store.difference(state.world, world)) store.set("world", world);
  },
};

export const detectDiscrepancies: OpenAction = {
  name: "detect-discrepancies",
  phase: "interpret",
  run({ store, state }, life) {
    life.surprises = life.latest.map((each) => surpriseIn(life.outlook.model, each));
    const found = life.surprises.flatMap((each) => discrepanciesOf(each, life));
    store.cite(store.worldEvent);
    if (found.length + state.discrepancies.length > 0) store.set("discrepancies", found);
    if (state.explanations.length > 0) store.set("explanations", []);
  },
};

/** Keeps count of what has worn each vital value down, so that a death can be put down to its causes. */
function noteLosses({ values }: LocalSurprise, { during, motion }: LocalTransition, life: Life): void {
  const { tops, terrain } = life.outlook.model;
  for (const { name, expected, process } of values) {
    const lost = expected - life.state.values[name];
    const isFatal = motion?.hasEntered && life.state.values[name] <= 0 && terrain.get(motion.toward) !== "open";
    const cause = isFatal ? `on entering ${motion.toward}` : process ? tellCause(process) : "for no known reason";
    const told = during && process?.cause?.kind !== "during" ? `${cause} during ${during}` : cause;
    const losses = obtain(life.losses, name, () => new Map());
    if (lost > 0) losses.set(told, (losses.get(told) ?? 0) + lost);
    else if (life.state.values[name] === tops.get(name)) losses.clear();
  }
}

export const explain: OpenAction = {
  name: "explain",
  phase: "interpret",
  reads: ["discrepancies"],
  run({ store }, life) {
    const [surprise] = life.surprises;
    if (!surprise) return;
    noteLosses(surprise, life.latest[0], life);
    const found = surprise.values.flatMap(({ name, expected, process }): Explanation[] =>
      process
        ? [
            {
              event: `what happens ${tellCause(process)}`,
              seen: false,
              learned: "event",
              accountsFor: [valueFact(name, life.state.values[name]), valueFact(name, expected)],
            },
          ]
        : [],
    );
    if (found.length > 0) store.set("explanations", found);
  },
};

export const recordExperience: OpenAction = {
  name: "record-experience",
  phase: "interpret",
  run({ knowledge }, life) {
    for (const transition of life.isLearning ? life.latest : []) knowledge.open.evidence.add(transition);
  },
};

/** Whether the last step moved the agent, or changed the cell ahead. */
export function hasGotOn({ latest: [last] }: Life): boolean {
  return Boolean(last && (last.motion?.hasEntered || cellChangeIn(last)));
}
