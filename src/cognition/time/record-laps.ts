import { tariffFor, withTariff } from "../../learning/evidence/transition.js";
import type { State } from "../../logic/state.js";
import { type Step, stepOf, textsOf } from "../../logic/step.js";
import { readsDuration, TIME_TOLERANCE, withDuration, withoutDuration } from "../../logic/time/durations.js";
import { snapOf, timedOperators, timeOf } from "../../logic/time/happenings.js";
import type { Operator } from "../../pddl/syntax.js";
import type { Mind } from "../mind.js";
import { noteSurprise } from "../patience.js";
import type { Lap, LapNews } from "./stopwatch.js";

/** Adds what a reply has shown of a condition that no step's outcome does, and says whether the model has it wrong. */
function recordCondition(mind: Mind, step: Step, state: State, holds: boolean, duration: number): boolean {
  const { dynamics, universe, store } = mind;
  const tariff = readsDuration(dynamics.operator(step.operator) as Operator) ? tariffFor(duration) : undefined;
  const surprising = dynamics.admits(withTariff(state, tariff), step) !== holds;
  const observed = {
    step,
    universe,
    before: state,
    after: holds ? state : undefined,
    tariff,
    surprising,
    event: store.worldEvent,
  };
  mind.knowledge.evidence.add(observed);
  return surprising;
}

/** The snap actions that the model is wrong about. A world may notice a broken condition only at the end, so only a good end shows that none was. */
function recordOutcome(mind: Mind, { lap, outcome, elapsed }: LapNews): Step[] {
  const { dynamics, previous, state, senses } = mind;
  const [during, end] = [snapOf(lap.step, "over all"), snapOf(lap.step, "at end")];
  const isUnseen = lap === senses.stopwatch.unseenStart;
  const states = isUnseen
    ? [dynamics.force(withDuration(lap.before, elapsed), lap.step)].map(withoutDuration)
    : lap.states;
  if (outcome === "ended")
    return states.filter((each) => recordCondition(mind, during, each, true, elapsed)).length > 0 ? [during] : [];
  if (outcome !== "broke" && outcome !== "failed") return [];
  const { lastAction } = state;
  // The failure may have undone some facts, so they are taken from before it.
  const last = isUnseen
    ? states[0]
    : lastAction?.step
      ? (lastAction.aside ?? []).reduce((now, fact) => now.setting(fact, previous.has(fact)), state.world)
      : undefined;
  const timed = timedOperators(mind.problem).filter(
    ({ name }) => Math.abs((timeOf(name) as number) - lap.start - elapsed) <= TIME_TOLERANCE,
  );
  const seen = last ?? timed.reduce((now, { name }) => mind.timed.force(now, stepOf(name, [])), previous);
  const broken = [...states, seen].find((each) => !dynamics.admits(withDuration(each, elapsed), during));
  const [step, at] = broken ? [during, broken] : outcome === "broke" ? [during, seen] : [end, seen];
  return recordCondition(mind, step, at, false, elapsed) ? [step] : [];
}

/** The start of a step that was over by the first reply. It is known to have been possible, and no more. */
function recordUnseenStart(mind: Mind, lap: Lap): Step[] {
  const { step, before } = lap;
  const surprising = !mind.dynamics.admits(before, step);
  lap.entry = mind.knowledge.evidence.add({
    step,
    universe: mind.universe,
    before,
    listed: true,
    surprising,
    event: mind.store.worldEvent,
  });
  return surprising ? [step] : [];
}

/** Adds to the evidence how long steps have taken, and what held while they ran. It goes before the last step does. */
export function recordLaps(mind: Mind): void {
  const { store, state, knowledge } = mind;
  const { news, unseenStart, isMeasuring } = mind.senses.stopwatch;
  const wrong = [
    ...(unseenStart ? recordUnseenStart(mind, unseenStart) : []),
    ...news.flatMap((each) => recordOutcome(mind, each)),
  ];
  for (const { lap, outcome, elapsed } of isMeasuring ? news : [])
    if (lap.entry && (outcome === "ended" || outcome === "overdue"))
      knowledge.evidence.time(lap.entry, { elapsed, isCut: outcome === "overdue" });
  if (wrong.length === 0 || !state.lastAction) return;
  store.cite(store.worldEvent);
  store.set("lastAction", { ...state.lastAction, misjudged: textsOf(wrong) });
  for (const step of wrong) noteSurprise(mind, step, mind.previous, false);
}

/** Ties the step that has just started to its place in the evidence. */
export function recordStart({ senses, state, knowledge }: Mind): void {
  const lap = senses.stopwatch.laps.get(state.lastAction?.step ?? "");
  if (lap && !lap.entry) Object.assign(lap, { after: state.world, entry: knowledge.evidence.episode.at(-1) });
}
