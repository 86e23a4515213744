import type { Mind } from "../cognition/mind.js";

/** Reports that the evidence is worth going over again. That goes into the trace, where Meta-XPs can read it. */
export function noteGrowth({ knowledge, store }: Mind): undefined {
  if (knowledge.takeRecount())
    store.record({ type: "evidence-grown", steps: knowledge.evidence.size }, [store.worldEvent]);
}
