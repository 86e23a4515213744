import type { Mind } from "../cognition/mind.js";

/** The evidence is worth going over again whenever it has grown by this share, and by so many steps. */
const GROWTH = { share: 0.4, steps: 8 };

/** Where something comes at a rate, reports that the evidence has grown. That goes into the trace, where Meta-XPs can read it. */
export function noteGrowth({ knowledge, store }: Mind): undefined {
  const { evidence } = knowledge;
  const { countedAt } = evidence.reliability;
  const hasGrown = countedAt < 0 || evidence.size >= countedAt * (1 + GROWTH.share) + GROWTH.steps;
  if (!hasGrown || !knowledge.countsRates) return;
  evidence.reliability.countedAt = evidence.size;
  store.record({ type: "evidence-grown", steps: evidence.size }, [store.worldEvent]);
}
