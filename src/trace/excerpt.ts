import type { TraceEvent } from "./events.js";
import { BLANK } from "./mental-state.js";
import { replay } from "./replay.js";

/** Makes a trace that stands by itself out of chosen episodes of a longer one. */
export class Excerpt {
  #events: TraceEvent[] = [];
  readonly #ids = new Map<number, number>();
  #state = BLANK;
  #keptWorld = BLANK.world;
  /** The events since the last call of `settle`, each episode with the world that it starts in. */
  #pending: { event: TraceEvent; world: typeof BLANK.world }[] = [];

  /** A new header starts afresh. */
  readonly listen = (event: TraceEvent): void => {
    if (event.type === "header") {
      this.#state = BLANK;
      this.#keptWorld = BLANK.world;
      this.#pending = [];
      this.#events = [{ ...event, recipe: undefined }];
      this.#ids.clear();
      this.#ids.set(0, 0);
      return;
    }
    this.#state = replay(this.#state, event);
    this.#pending.push({ event, world: this.#state.world });
  };

  /** Keeps the latest events if they are wanted, or if they changed the model that later ones reason with. */
  settle(wanted: boolean): void {
    const keep = wanted || this.#pending.some(({ event }) => ["repair", "odds", "method-change"].includes(event.type));
    for (const { event, world } of keep ? this.#pending : []) {
      this.#ids.set(event.id, this.#events.length);
      const moved = {
        ...event,
        id: this.#events.length,
        causes: event.causes.flatMap((id) => this.#ids.get(id) ?? []),
      };
      if (moved.type === "episode") this.#events.push({ ...moved, world: this.#keptWorld.changeTo(world) });
      else if (moved.type === "repair") {
        const edits = moved.repair.edits.map((edit) => ({
          ...edit,
          evidence: edit.evidence.map((each) => ({ ...each, event: this.#ids.get(each.event ?? -1) })),
        }));
        this.#events.push({ ...moved, repair: { ...moved.repair, edits } });
      } else this.#events.push(moved);
      this.#keptWorld = world;
    }
    this.#pending = [];
  }

  get events(): readonly TraceEvent[] {
    return this.#events;
  }
}
