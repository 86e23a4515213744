import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import type { Universe } from "../../logic/universe.js";
import { obtain } from "../../support/collections.js";
import { hashText } from "../../support/hash.js";

/** One step as the agent saw it. */
export interface Observed {
  readonly step: Step;
  readonly universe: Universe;
  readonly before: State;
  /** Absent if the step was refused. */
  readonly after?: State;
  /** Atoms that others may have changed meanwhile, and which so say nothing about the step. */
  readonly ignored?: readonly string[];
  /** Whether the model of the time got it wrong. */
  readonly surprising: boolean;
  /** The trace event that saw it, in the run that did. */
  readonly event?: number;
}

/** What is known about one step in one state. */
export interface Experience extends Observed {
  /** When it was last seen, counted in steps. */
  readonly time: number;
  /** How many times in a row it had this outcome. */
  readonly streak: number;
  /** The different outcome that this one displaced. */
  readonly displaced?: { readonly after?: State };
}

export type Success = Experience & { readonly after: State };

/** How many experiences of an operator are kept, of the routine ones and again of the surprising ones. */
const CAPACITY = 1000;
/** A refusal or a step with no effect may be chance. It takes this many in a row, and one more in a noisy world. */
const TRIES_TO_CONFIRM = 3;

/** A number for a step in a state. Two that collide only cost the older its place. */
export function situationOf(step: Step, before: State): number {
  return hashText(step.text, before.hash) * 2 ** 20 + (before.hash >>> 12);
}

function sameOutcome(a: State | undefined, b: State | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

/** Every step that the agent has seen, by operator: without duplicates, bounded, and with the latest outcome winning. */
export class Evidence {
  readonly #stores = new Map<string, { routine: Map<number, Experience>; surprising: Map<number, Experience> }>();
  #time = 0;
  /** How often a step had different outcomes in the same state. */
  contradictions = 0;
  /** It moves on when the experiences are replaced by copies, so that what was derived from them is not reused. */
  epoch = 0;

  /** Recorded runs are all kept, and their refusals cannot be tried again. */
  constructor(readonly source: "online" | "offline" = "online") {}

  add(observed: Observed): Experience {
    const { step, universe, before, after, ignored, event } = observed;
    const earlier = this.find(step, before);
    const repeated = earlier !== undefined && sameOutcome(earlier.after, after);
    const contradicts = earlier !== undefined && !repeated && !earlier.ignored && !ignored;
    if (contradicts) this.contradictions++;
    const restored = earlier?.displaced !== undefined && sameOutcome(earlier.displaced.after, after);
    const displaced = repeated ? earlier.displaced : contradicts && !restored ? { after: earlier.after } : undefined;
    const surprising = observed.surprising || (repeated && earlier.surprising);
    const [time, streak] = [this.#time + 1, repeated ? earlier.streak + 1 : 1];
    return this.put({
      step,
      universe,
      before,
      after,
      ignored,
      event,
      surprising,
      time,
      streak,
      displaced,
    });
  }

  /** Stores an experience as it is. They must come in the order of their times. */
  put(experience: Experience): Experience {
    const store = obtain(this.#stores, experience.step.operator, () => ({
      routine: new Map(),
      surprising: new Map(),
    }));
    const key = situationOf(experience.step, experience.before);
    store.routine.delete(key);
    store.surprising.delete(key);
    const shelf = experience.surprising ? store.surprising : store.routine;
    shelf.set(key, experience);
    // Finding a map's oldest key slows as deletions pile up, so the old go in batches.
    if (this.source === "online" && shelf.size > CAPACITY)
      for (const old of [...shelf.keys()].slice(0, CAPACITY / 10)) shelf.delete(old);
    this.#time = experience.time;
    return experience;
  }

  forgetEvents(): void {
    for (const { routine, surprising } of this.#stores.values())
      for (const shelf of [routine, surprising])
        for (const [key, each] of shelf) shelf.set(key, { ...each, event: undefined });
    this.epoch++;
  }

  find(step: Step, before: State): Experience | undefined {
    const store = this.#stores.get(step.operator);
    const key = situationOf(step, before);
    const found = store?.routine.get(key) ?? store?.surprising.get(key);
    return found?.step.text === step.text && found.before.equals(before) ? found : undefined;
  }

  /** The experiences of one operator, or of all; oldest first. */
  of(operator?: string): Experience[] {
    const stores = operator === undefined ? [...this.#stores.values()] : [this.#stores.get(operator)];
    return stores
      .flatMap((store) => (store ? [...store.routine.values(), ...store.surprising.values()] : []))
      .sort((a, b) => a.time - b.time);
  }

  /** Whether an experience is firm enough to change the model by. */
  isConfirmed(experience: Experience): boolean {
    const { after, streak, displaced } = experience;
    if (!after || (experience.surprising && hadNoEffect(experience))) {
      const trusted = this.source === "offline" && this.contradictions === 0;
      return trusted || streak >= TRIES_TO_CONFIRM + Math.sign(this.contradictions);
    }
    return streak > 1 || !displaced?.after;
  }
}

export function isSuccess(experience: Experience): experience is Success {
  return experience.after !== undefined;
}

export function hadNoEffect({ before, after }: Observed): boolean {
  return after?.equals(before) ?? false;
}
