// Cognition hears the world's words and reports those that the model does not share. Mending that is the meta level's.

import { hearTypes, withStepWords } from "../learning/fit/step-words.js";
import {
  kindsAmong,
  type WorldWords,
  withActionWords,
  withFactWords,
  withProblemWords,
} from "../learning/fit/world-words.js";
import { parseSignature } from "../pddl/read-signature.js";
import type { Misfit } from "../trace/records.js";
import type { Observation } from "../worlds/world.js";
import type { Mind } from "./mind.js";
import { eventNamesIn } from "./settings.js";

function withListed(words: WorldWords, mind: Mind, applicable: readonly string[] = []): WorldWords {
  const kindsOf = kindsAmong(mind.problem.objects);
  return applicable.reduce((heard, step) => hearTypes(heard, mind.stepOf(step), mind.dynamics, kindsOf), words);
}

/** The operators that a world does not list: those that are others' to use, and an invented wait. */
export function unlistedIn({ told, knowledge: { tracker } }: Mind): string[] {
  return [...eventNamesIn(told), ...(tracker.wait ? [tracker.wait.operator] : [])];
}

/** Each of these takes in the words of a reply, and returns the misfits that are new. */
export function alignWithFirstReply(mind: Mind, { state, actions }: Observation): readonly Misfit[] {
  const { knowledge, problem } = mind;
  const words = withActionWords(
    withProblemWords(knowledge.words, problem),
    actions?.map(parseSignature),
    unlistedIn(mind),
  );
  return knowledge.hear(withFactWords(words, state, undefined, kindsAmong(problem.objects)));
}

export function alignWithReply(mind: Mind): readonly Misfit[] {
  const { knowledge, problem, universe, working, state } = mind;
  const { observed: after, applicable } = working;
  const { lastAction } = state;
  const before = knowledge.tracker.believing(state.world, after);
  const kindsOf = kindsAmong(problem.objects);
  let words = withListed(withFactWords(knowledge.words, after, before, kindsOf), mind, applicable);
  if (
    lastAction?.step &&
    lastAction.step !== knowledge.tracker.wait?.text &&
    (lastAction.ok ?? !after.equals(before))
  ) {
    const step = mind.stepOf(lastAction.step);
    words = hearTypes(words, step, mind.dynamics, kindsOf);
    // A reply that is partial or may be wrong does not show what a step changed.
    if (knowledge.fit && mind.senses.glances.length === 0)
      words = withStepWords(words, { step, universe, before, after }, knowledge.fit);
  }
  return knowledge.hear(words);
}
