import { type Draft, enablePatches, produceWithPatches } from "immer";
import type { State } from "../logic/state.js";
import type { MentalChange, MentalPatch } from "../trace/events.js";
import { BLANK, type MentalState, type Phase } from "../trace/mental-state.js";
import type { Episode } from "./episode.js";

enablePatches();

export type Field = keyof MentalState;

/** A mental state being changed. The world is opaque: it is replaced, never edited. */
export type MentalDraft = Draft<Omit<MentalState, "world">> & { world: State };

/** One of the steps that make up the cognitive cycle. */
export interface MentalAction {
  readonly name: string;
  readonly phase: Phase;
  /** The fields that it depends on. The events that last changed them are recorded as its causes. */
  readonly reads: readonly Field[];
  run(mind: Mind): void | Promise<void>;
}

/** The mental state of one episode, which remembers how it changed and which event last changed each field. */
export class Mind {
  #state: MentalState;
  #patches: MentalPatch[] = [];
  #recordedWorld: State;
  #cited: (number | undefined)[] = [];
  readonly #authors = new Map<Field, number>();
  /** The event of the world's latest reply. */
  worldEvent: number;
  /** The event that made the current plan. */
  planEvent: number | undefined;

  constructor(
    readonly episode: Episode,
    world: State,
    start: number,
  ) {
    this.#state = { ...BLANK, world };
    this.#recordedWorld = world;
    this.#authors.set("world", start);
    this.worldEvent = start;
  }

  get state(): MentalState {
    return this.#state;
  }

  update(recipe: (draft: MentalDraft) => void): void {
    const [next, patches] = produceWithPatches(this.#state, (draft) => {
      recipe(draft as unknown as MentalDraft);
    });
    this.#state = next;
    for (const patch of patches) if (patch.path[0] !== "world") this.#patches.push(patch);
  }

  /** Names an event as a cause of the change being made. */
  cite(event: number | undefined): void {
    this.#cited.push(event);
  }

  authorOf(field: Field): number | undefined {
    return this.#authors.get(field);
  }

  /** Has `record` write an event for the changes since the last one, and returns its id. */
  commit(record: (change: MentalChange, cited: readonly (number | undefined)[]) => number): number {
    const changes = this.#patches;
    const { world } = this.#state;
    const moved = world === this.#recordedWorld ? undefined : this.#recordedWorld.changeTo(world);
    const id = record({ ...(changes.length > 0 && { changes }), ...(moved && { world: moved }) }, this.#cited);
    for (const { path } of changes) this.#authors.set(path[0] as Field, id);
    if (changes.some(({ path }) => path.length === 1 && path[0] === "plan")) this.planEvent = id;
    if (moved) this.#authors.set("world", id);
    this.#patches = [];
    this.#cited = [];
    this.#recordedWorld = world;
    return id;
  }
}
