import { hear } from "../cognition/actions/act.js";
import { perceived } from "../cognition/actions/perceive.js";
import type { Knowledge } from "../cognition/knowledge.js";
import type { Mind } from "../cognition/mind.js";
import { packKnowledge } from "../cognition/stored-knowledge.js";
import { conjuncts } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import type { Recorder } from "../trace/recorder.js";
import type { Observation } from "../worlds/world.js";

/** A line of a trace has a limit, which a memory may be over. */
const MAX_STORED_CHARACTERS = 2 ** 26;

/** What an agent starts with is an input like any other. */
export function recordKnowledge(knowledge: Knowledge, recorder: Recorder): void {
  if (knowledge.isBlank) return;
  const text = recorder.isHeard ? JSON.stringify(packKnowledge(knowledge)) : "null";
  const stored: unknown = text.length > MAX_STORED_CHARACTERS ? undefined : JSON.parse(text);
  recorder.record({ type: "knowledge", given: knowledge.given.source.text, stored }, [0]);
}

/** Puts a problem and the world's first reply into the state, and records them. */
export function openEpisode(mind: Mind, observation: Observation, persistent: boolean): void {
  const { store, problem, lexicon } = mind;
  const { name, objects, goal, init, values, metric } = problem;
  const { state } = observation;
  store.reset(perceived(state, mind.state.world, mind.model, mind.universe), state);
  store.note("persistent", persistent);
  store.note(
    "inbox",
    conjuncts(goal).map((each) => ({ formula: lexicon.name(each), standing: true })),
  );
  const { isHeard } = store.recorder;
  store.commit({
    type: "episode",
    problem: name,
    objects,
    goal: printFormula(goal),
    init: isHeard ? init.map(printFormula) : undefined,
    observed: isHeard ? store.difference(state.replaced(init), state) : undefined,
    values,
    metric,
    persistent,
    ...hear(mind, observation),
  });
}
