// Finds what ends a life, what earns a reward, and when harm is near.

import { OPEN_WORLD_BITS } from "../../learning/priors.js";
import { groupBy, maxBy, sum } from "../../support/collections.js";
import { isMet, type Need } from "../local-state.js";
import { type LocalTransition, shiftKey } from "../local-transition.js";
import type { OpenEvidence } from "../open-evidence.js";
import { harmfulOf, isStock, type OpenModel, type Peril } from "../open-model.js";
import { bitsSaved } from "./background.js";

/** The values that have run out as a life ended, and never while one went on. */
export function vitalsIn({ transitions, tops }: OpenEvidence): string[] {
  const endings = transitions.filter(({ hasEnded }) => hasEnded);
  return [...tops.keys()].filter(
    (name) =>
      endings.some(({ before, shifts }) => before.values[name] + shifts[name] <= 0) &&
      transitions.every(({ before }) => !(before.values[name] <= 0)),
  );
}

/** The facts that have mostly come with a reward. */
export function prizesIn({ transitions }: OpenEvidence): string[] {
  const gains = transitions.flatMap(({ added, reward, lasted }) =>
    lasted ? [] : added.map((fact) => ({ fact, reward })),
  );
  return [...groupBy(gains, ({ fact }) => fact)]
    .filter(([, own]) => 2 * own.filter(({ reward }) => reward > 0).length > own.length)
    .map(([fact]) => fact)
    .sort();
}

/** The stocks whose rise has mostly come with a reward that no new fact accounts for. */
export function earnersIn({ transitions, tops }: OpenEvidence, model: OpenModel): string[] {
  const gains = transitions.filter(
    ({ added, lasted, shifts }) => !lasted && added.length === 0 && Object.keys(shifts).length > 0,
  );
  return [...tops.keys()].filter((name) => {
    const rises = isStock(model, name) ? gains.filter(({ shifts }) => shifts[name] > 0) : [];
    return rises.length > 1 && 2 * rises.filter(({ reward }) => reward > 0).length > rises.length;
  });
}

function median(values: readonly number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function timed(need: Need, transitions: readonly LocalTransition[]): Peril {
  const [firsts, lengths, gaps]: number[][] = [[], [], []];
  let [onset, held]: [number | undefined, boolean] = [undefined, false];
  for (const { age, before } of transitions.filter(({ lasted }) => !lasted)) {
    if (age === 0) [onset, held] = [undefined, false];
    if (isMet(need, before) === held) continue;
    held = !held;
    if (!held) lengths.push(age - (onset as number));
    else if (onset === undefined) firsts.push(age);
    else gaps.push(age - onset);
    if (held) onset = age;
  }
  return { need, first: median(firsts) ?? 0, lasts: median(lengths) ?? 0, period: median(gaps) };
}

/** A bound on a value that comes and goes by itself, within which harmful things are in sight more often. */
export function perilIn({ transitions, tops }: OpenEvidence, model: OpenModel): Peril | undefined {
  const harmful = harmfulOf(model, "beside");
  const ambient = [...tops.keys()].filter(
    (name) =>
      [-1, 1].every((sign) => model.background.has(shiftKey(name, sign))) &&
      !model.vitals.includes(name) &&
      !model.rules.some(({ shifts }) => name in shifts),
  );
  const options = ambient.flatMap((name) => {
    const levels = [...groupBy(transitions, ({ before }) => before.values[name])]
      .sort(([a], [b]) => a - b)
      .map(([level, own]) => ({
        level,
        steps: own.length,
        hits: own.filter(({ inSight }) => inSight.some((kind) => harmful.includes(kind))).length,
      }));
    const allHits = sum(levels.map(({ hits }) => hits));
    let [hits, steps] = [0, 0];
    return levels.slice(0, -1).flatMap((each, i): { need: Need; saved: number }[] => {
      [hits, steps] = [hits + each.hits, steps + each.steps];
      const [low, high] = [[hits, steps] as const, [allHits - hits, transitions.length - steps] as const];
      return [
        { need: { kind: "most", name, bound: each.level }, saved: bitsSaved(...low, ...high) },
        { need: { kind: "least", name, bound: levels[i + 1].level }, saved: bitsSaved(...high, ...low) },
      ];
    });
  });
  const best = maxBy(options, ({ saved }) => saved);
  return best && best.saved > OPEN_WORLD_BITS.peril ? timed(best.need, transitions) : undefined;
}
