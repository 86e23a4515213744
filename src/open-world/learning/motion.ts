import { groupBy, maxBy } from "../../support/collections.js";
import type { LocalTransition } from "../local-transition.js";
import type { OpenEvidence } from "../open-evidence.js";
import type { OpenModel, Terrain } from "../open-model.js";

const isMost = (some: readonly unknown[], all: readonly unknown[]): boolean => 2 * some.length > all.length;

export function movesIn(evidence: OpenEvidence): OpenModel["moves"] {
  const moves = new Map<string, number>();
  for (const step of evidence.steps) {
    const motions = evidence.triesOf(step).all.flatMap(({ motion }) => motion ?? []);
    const usual = maxBy(groupBy(motions, ({ direction }) => direction).values(), ({ length }) => length);
    if (usual && isMost(usual, motions)) moves.set(step, usual[0].direction);
  }
  return moves;
}

function terrainOf(tries: readonly LocalTransition[]): Terrain {
  const entries = tries.filter(({ motion }) => motion?.hasEntered);
  if (!isMost(entries, tries)) return "blocked";
  const endings = entries.filter(({ hasEnded }) => hasEnded);
  if (!isMost(endings, entries)) return "open";
  const wins = endings.filter(({ reward }) => reward > 0);
  return isMost(wins, endings) ? "winning" : "deadly";
}

export function terrainIn(evidence: OpenEvidence, moves: OpenModel["moves"]): OpenModel["terrain"] {
  const tries = [...moves.keys()].flatMap((step) => evidence.triesOf(step).all.filter(({ motion }) => motion));
  const byKind = groupBy(tries, ({ motion }) => motion?.toward as string);
  return new Map([...byKind.keys()].sort().map((kind) => [kind, terrainOf(byKind.get(kind) ?? [])]));
}
