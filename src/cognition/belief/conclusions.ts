import type { Stray } from "../../learning/causes/backdrop.js";
import { kindOfChange, straysIn } from "../../learning/causes/backdrop.js";
import { eventsIn } from "../../learning/causes/events.js";
import { slipBeforeLatest } from "../../learning/repair/history.js";
import { unforeseenBy } from "../../learning/repair/observed.js";
import type { State } from "../../logic/state.js";
import { atomOf } from "../../logic/state.js";
import { InputError } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import type { Cause } from "../../trace/records.js";
import { CAUSES } from "../../trace/records.js";
import type { Knowledge } from "../knowledge.js";
import type { Mind } from "../mind.js";
import { CHECKS } from "./senses.js";

/** What a first slip is taken to say of the rate, until they have been counted. */
const FIRST_SLIP_RATE = 0.3;
/** An outside cause is allowed for once it has struck so often. */
const OUTSIDE_CHANGES = 2;
/** In a world that has never misreported, so many second looks are taken in vain. */
const SECOND_LOOKS = 3;

/** Wrong readings soon give themselves away, so only the latest steps can have been misread unnoticed. */
const UNCHECKED_STEPS = 100;

/** Which of the latest surprises were real can no longer be told, and nor can the states that they led to. */
function setAsideUnchecked({ evidence, prior }: Knowledge): number {
  const recent = evidence.history.of().slice(-UNCHECKED_STEPS);
  const isSuspect = recent.map((each) => each.after !== undefined && unforeseenBy(prior.domain, each).length > 0);
  const suspects = recent.filter((_, i) => isSuspect[i] || isSuspect[i - 1]);
  for (const entry of suspects) evidence.amend(entry);
  return suspects.length;
}

/** Learns afresh which outside changes recur, and records that if they are other ones than before. */
export function relearnEvents({ knowledge, store }: Mind, cause: number): void {
  const definitions = (): string => knowledge.learnedEvents.map(({ definition }) => definition).join();
  const before = definitions();
  knowledge.events = eventsIn(knowledge.model, knowledge.evidence);
  if (definitions() !== before) store.record({ type: "learned-events", events: knowledge.learnedEvents }, [cause]);
}

function allowFor(mind: Mind, cause: Exclude<Cause, "wrong-operator">, facts: readonly string[]): string {
  const { knowledge, state, store } = mind;
  const { evidence } = knowledge;
  const { reliability, history } = evidence;
  switch (cause) {
    case "chance": {
      const slips = (reliability.slipRate === 0 && slipBeforeLatest(history)) || state.world.equals(mind.previous);
      if (slips) reliability.slipRate ||= FIRST_SLIP_RATE;
      else reliability.establish(cause);
      return slips ? "steps may do nothing, and are then taken again" : "steps may have more than one outcome";
    }
    case "wrong-reading": {
      const wasTrusting = !reliability.distrustsReadings;
      // The first wrong readings may have been put down to something else.
      if (!reliability.has(cause)) [reliability.causes, reliability.outside, reliability.countedAt] = [[], [], -1];
      reliability.establish(cause);
      store.holdStill();
      mind.senses.unchecked = CHECKS;
      const count = plural(wasTrusting ? setAsideUnchecked(knowledge) : 0, "step");
      return `readings may be wrong, so a surprising one gets more looks; ${count} that had none no longer count`;
    }
    case "outside": {
      const kinds = facts.map((fact) => kindOfChange(atomOf(fact).predicate, state.world.has(fact)));
      const isAlike = ({ within, facts: own }: Stray): boolean =>
        own.some((fact) => kinds.includes(kindOfChange(fact.predicate, !within.before.has(fact))));
      if (straysIn(knowledge.prior.domain, history).filter(isAlike).length < OUTSIDE_CHANGES)
        return "no operator is to blame";
      reliability.establish(cause);
      // What was learned before may have been such a change.
      if (!kinds.every((kind) => reliability.outside.includes(kind))) reliability.countedAt = -1;
      reliability.outside = [...new Set([...reliability.outside, ...kinds])];
      return "such changes come whatever the agent does, so no operator is to blame";
    }
    case "unseen": {
      const last = history.recent.at(-1);
      const hidden = facts.filter((fact) => mind.senses.sight?.covers(atomOf(fact)) === false);
      if (hidden.length === 0) return "the belief was out of date, and no operator is to blame";
      const flipped = (world: State): State =>
        hidden.reduce((each, fact) => each.setting(fact, !world.has(fact)), world);
      // A refusal says that they are false now. A step that was taken says so of the state before it.
      if (last?.after) evidence.amend(last, { before: flipped(last.before) });
      else {
        for (const entry of history.recent.filter((each) => !each.after && each.step.text === last?.step.text))
          evidence.amend(entry);
        store.set("world", flipped(state.world));
        store.set("plan", null);
      }
      mind.senses.infer(hidden.map(atomOf));
      return `it was wrong about ${hidden.join(", ")}, which it cannot see, and no operator is to blame`;
    }
  }
}

export function acceptCause(
  mind: Mind,
  cause: Exclude<Cause, "wrong-operator">,
  facts: readonly string[],
  event: number,
): void {
  if (!CAUSES.includes(cause) || cause === (CAUSES[0] as Cause))
    throw new InputError(`there is no cause "${cause}" to allow for`);
  const id = mind.store.commit({ type: "conclusion", cause, text: allowFor(mind, cause, facts) }, [event]);
  if (cause === "outside") relearnEvents(mind, id);
}

export function leaveOpen({ knowledge, store, self }: Mind, facts: readonly string[], event: number): void {
  const { reliability } = knowledge.evidence;
  const looks = !self && !reliability.has("wrong-reading") && reliability.confirmed < SECOND_LOOKS;
  if (looks) {
    reliability.confirmed++;
    store.holdStill();
  }
  const text = looks ? `it looks again at ${facts.join(", ")}` : "it waits for more evidence";
  store.commit({ type: "conclusion", text: `the model stays as it is, and ${text}` }, [event]);
}
