import { groupBy } from "../support/collections.js";
import type { Bindings, MetaExplanation } from "../trace/records.js";
import { kindOfFailure, type TrackRecord } from "../trace/track-record.js";
import { type Trigger, TriggerWatch } from "./expectation.js";
import { type Introspection, type MentalTransition, NotRecorded } from "./introspection/introspection.js";
import { instantiate, type MetaXp } from "./meta-xp.js";
import type { Patterns } from "./patterns.js";

/** A broken expectation or an opportunity, with the Meta-XPs that fit it and what is wrong with the others. */
export interface Sighting {
  readonly transition: MentalTransition;
  readonly trigger: Trigger;
  readonly bindings: Bindings;
  readonly rivals: readonly MetaExplanation[];
  readonly objections: readonly string[];
}

const NOTHING: readonly Sighting[] = [];

/** Monitor: checks one episode's trace, a phase at a time. It is the same for a living agent and for a stored trace. */
export class Monitor {
  readonly #byAction: ReadonlyMap<string, readonly TriggerWatch[]>;

  constructor(
    private readonly patterns: Patterns,
    private readonly trace: Introspection,
    private readonly trackRecord: TrackRecord,
  ) {
    this.#byAction = groupBy(
      [...patterns.triggers.values()].map((each) => new TriggerWatch(each)),
      ({ trigger }) => trigger.action,
    );
  }

  check(transitions: readonly MentalTransition[]): readonly Sighting[] {
    let sightings: Sighting[] | undefined;
    for (const transition of transitions) {
      const lookouts = this.#byAction.get(transition.action);
      if (!lookouts) continue;
      for (const lookout of lookouts) {
        for (const bindings of lookout.casesIn(transition, this.trace)) {
          sightings ??= [];
          sightings.push(this.#weigh(transition, lookout.trigger, bindings));
        }
      }
    }
    return sightings ?? NOTHING;
  }

  #weigh(transition: MentalTransition, trigger: Trigger, bindings: Bindings): Sighting {
    const view = { state: transition.after, phase: transition.phase, event: transition.event, trace: this.trace };
    const kind = kindOfFailure({ expectation: trigger.name, bindings });
    const promise = ({ data }: MetaXp): number => this.trackRecord.promise(data.name, kind);
    const fits = [...this.patterns.metaXps.values()]
      .filter(({ data }) => data.expectation === trigger.name)
      .sort((a, b) => b.data.priority - a.data.priority || promise(b) - promise(a))
      .map((metaXp) => {
        try {
          return instantiate(metaXp, view, bindings);
        } catch (error) {
          if (error instanceof NotRecorded) return `${metaXp.data.name} cannot be tried: ${error.message}`;
          throw error;
        }
      });
    const rivals = fits.filter((each) => typeof each !== "string");
    return { transition, trigger, bindings, rivals, objections: fits.filter((each) => typeof each === "string") };
  }
}
