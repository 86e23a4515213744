import type { Mind } from "../cognition/mind.js";
import { INVENTION } from "../learning/hidden-state/inventor.js";
import type { Explanations } from "../learning/proposers/all.js";
import { namesOf } from "../pddl/formulas.js";
import { paced } from "../support/work.js";

/** Reports that the evidence is worth going over again. That goes into the trace, where Meta-XPs can read it. */
export function noteGrowth({ knowledge, store }: Mind): undefined {
  if (knowledge.takeRecount())
    store.record({ type: "evidence-grown", steps: knowledge.evidence.size }, [store.worldEvent]);
}

async function lookForHiddenState({ knowledge, store, settings }: Mind, explanations: Explanations): Promise<void> {
  const found = await paced(knowledge.inventor.look(knowledge.groundsWith(explanations)), settings.hypotheses);
  if (found) store.record({ type: "hidden-state", words: namesOf(found) }, [store.worldEvent]);
}

/** Recordings have no refusals, and need not start where their episodes did. A user's learner answers for the whole model. Inventions go by the order of whole steps. */
export function mayInvent({ knowledge, learner, working }: Mind, { priors }: Explanations): boolean {
  return priors.has(INVENTION) && knowledge.evidence.source === "online" && !learner && !working.clock;
}

/** Likewise reports that other state than the model's is worth inventing. */
export function noteHiddenState(mind: Mind, explanations: Explanations): Promise<void> | undefined {
  const { knowledge, state } = mind;
  const isDue = knowledge.inventor.isDue(
    knowledge.evidence.size,
    state.discrepancies.length > 0,
    knowledge.mayHideState,
  );
  return isDue && mayInvent(mind, explanations) ? lookForHiddenState(mind, explanations) : undefined;
}
