import { isOwnTo, kindOfChange, WAIT } from "../../learning/evidence/transition.js";
import { slipBeforeLatest } from "../../learning/explorers/retries.js";
import { ALLOWED_CAUSES, type AllowedCause } from "../../learning/model/findings.js";
import { type Stray, straysIn } from "../../learning/model/outside.js";
import { atomOf, readingIn, type State } from "../../logic/state.js";
import { isValueFact } from "../../logic/valuation.js";
import { InputError } from "../../support/errors.js";
import type { Mind } from "../mind.js";
import { CHECKS } from "./senses.js";

/** What a first slip is taken to say of the rate, until they have been counted. */
const FIRST_SLIP_RATE = 0.3;
/** An outside cause is allowed for once it has struck so often. */
const OUTSIDE_CHANGES = 2;
/** In a world that has never misreported, so many second looks are taken in vain. */
const SECOND_LOOKS = 3;

/** Learns afresh which outside changes recur, and records that if they are other ones than before. */
export function relearnEvents({ knowledge, store }: Mind, cause: number): void {
  const definitions = (): string => knowledge.learnedEvents.map(({ definition }) => definition).join();
  const before = definitions();
  knowledge.relearnEvents();
  if (definitions() !== before) store.record({ type: "learned-events", events: knowledge.learnedEvents }, [cause]);
}

function allowFor(mind: Mind, cause: AllowedCause, facts: readonly string[]): string {
  const { knowledge, state, store } = mind;
  const { evidence, findings } = knowledge;
  switch (cause) {
    case "chance": {
      const slips = (findings.slipRate === 0 && slipBeforeLatest(evidence)) || state.world.equals(mind.previous);
      if (slips) knowledge.conclude({ slipRate: findings.slipRate || FIRST_SLIP_RATE });
      else knowledge.establish(cause);
      return slips ? "steps may do nothing, and are then taken again" : "steps may have more than one outcome";
    }
    case "wrong-reading": {
      // The first wrong readings may have been put down to something else.
      if (!findings.causes.includes(cause)) {
        knowledge.conclude({ causes: [], outside: [] });
        knowledge.askForRecount();
      }
      if (!knowledge.looks.distrustsReadings) knowledge.conclude({ uncheckedUntil: evidence.size });
      knowledge.establish(cause);
      knowledge.looks.distrust();
      store.holdStill();
      mind.senses.unchecked = CHECKS;
      return "readings may be wrong, so a surprising one gets more looks, and those that had none are in doubt";
    }
    case "outside": {
      const kinds = facts.map((fact) =>
        isValueFact(fact)
          ? kindOfChange(readingIn(fact).name, "value")
          : kindOfChange(atomOf(fact).predicate, state.world.has(fact)),
      );
      const alike = straysIn(knowledge.prior.domain, evidence, knowledge.noise).filter((each) =>
        each.kinds.some((kind) => kinds.includes(kind)),
      );
      // What strikes only one operator's own objects may yet be that operator's doing.
      const isApart = ({ within, facts: own, shifts }: Stray): boolean =>
        within.step === WAIT ||
        within.step.operator !== alike[0].within.step.operator ||
        (shifts.length === 0 && own.some((fact) => !isOwnTo(within.step, fact)));
      if (alike.length < OUTSIDE_CHANGES || !alike.some(isApart)) return "no operator is to blame";
      knowledge.establish(cause);
      if (!kinds.every((kind) => findings.outside.includes(kind))) {
        knowledge.conclude({ outside: [...new Set([...findings.outside, ...kinds])] });
        // What was learned before may have been such a change.
        knowledge.askForRecount();
      }
      return "such changes come whatever the agent does, so no operator is to blame";
    }
    case "unexplained":
      knowledge.establish(cause);
      return "no rule that it can state accounts for this, so the model stays as it is";
    case "unseen": {
      const last = evidence.episode.at(-1);
      const hidden = facts.filter((fact) => mind.senses.sight?.covers(atomOf(fact)) === false);
      if (hidden.length === 0) return "the belief was out of date, and no operator is to blame";
      const flipped = (world: State): State =>
        hidden.reduce((each, fact) => each.setting(fact, !world.has(fact)), world);
      // A refusal says that they are false now. A step that was taken says so of the state before it.
      if (last?.after) evidence.amend(last, { before: flipped(last.before) });
      else {
        for (const entry of evidence.episode.filter(
          (each) => !each.after && each.experience.situation === last?.experience.situation,
        ))
          evidence.amend(entry, { before: flipped(entry.before) });
        store.set("world", flipped(state.world));
        store.set("plan", null);
      }
      mind.senses.infer(hidden.map(atomOf));
      return `it was wrong about ${hidden.join(", ")}, which it cannot see, and no operator is to blame`;
    }
  }
}

export function acceptCause(mind: Mind, cause: AllowedCause, facts: readonly string[], event: number): void {
  if (!ALLOWED_CAUSES.includes(cause)) throw new InputError(`there is no cause "${cause}" to allow for`);
  const id = mind.store.commit({ type: "conclusion", cause, text: allowFor(mind, cause, facts) }, [event]);
  if (cause === "outside") relearnEvents(mind, id);
}

export function leaveOpen({ knowledge, store, self }: Mind, facts: readonly string[], event: number): void {
  const record = knowledge.looks;
  const looks = !self && !record.isMisreading && record.confirmed < SECOND_LOOKS;
  if (looks) {
    record.confirmed++;
    store.holdStill();
  }
  const text = looks ? `it looks again at ${facts.join(", ")}` : "it waits for more evidence";
  store.commit({ type: "conclusion", text: `the model stays as it is, and ${text}` }, [event]);
}
