import { enablePatches, freeze, produceWithPatches } from "immer";
import type { State, StateChange } from "../logic/state.js";
import { type AgentState, afterReply, BLANK_AGENT, freshState, type WorkingMemory } from "./agent-state.js";
import type { EventData, EventDraft, MentalPatch } from "./events.js";
import { GoalLedger } from "./goal-ledger.js";
import { BLANK, type Goal, type MentalState } from "./mental-state.js";
import { patched } from "./patch.js";
import type { Phase } from "./phases.js";
import type { Recorder } from "./recorder.js";

enablePatches();

type Field = keyof MentalState;

/** The kinds of event that can carry a change of the mental state. */
type Changing = { [K in keyof EventData]: "changes" extends keyof EventData[K] ? K : never }[keyof EventData];

/** The fields of working memory that are lists. */
type ListField = {
  [K in keyof WorkingMemory]-?: WorkingMemory[K] extends readonly unknown[] ? K : never;
}[keyof WorkingMemory];

type Causes = readonly (number | undefined)[];

/**
 * Holds an agent's state. Every change is a patch that goes into the next event, but for the sets of facts, whose
 * differences the events have instead. It also knows which event last changed each field, in order to name causes.
 */
export class Store {
  #state = BLANK_AGENT;
  #changes: MentalPatch[] = [];
  #memory: MentalPatch[] = [];
  #cited: (number | undefined)[] = [];
  #ascribed: Causes | undefined;
  #recordedWorld = BLANK.world;
  /** Act and Perceive mostly ask for the same difference. */
  #lastDifference: { from: State; to: State; change: StateChange } | undefined;
  readonly #authors = new Map<Field, number>();
  /** The event of the world's latest reply, and the one that made the current plan. */
  worldEvent: number | undefined;
  planEvent: number | undefined;
  /** The event that last had the agent hold still, and the user's instruction to stop this episode. */
  pauseEvent: number | undefined;
  stopEvent: number | undefined;
  goals = new GoalLedger();

  constructor(readonly recorder: Recorder) {}

  get state(): AgentState {
    return this.#state;
  }

  /** Starts an episode's state. The `episode` event is the caller's to commit. */
  reset(world: State, observed: State): void {
    this.#state = freshState(world, observed);
    this.recorder.cycle = this.#state.cycle;
    this.#changes = [];
    this.#memory = [];
    this.#cited = [];
    this.#ascribed = undefined;
    this.#authors.clear();
    this.planEvent = undefined;
    this.stopEvent = undefined;
    this.goals = new GoalLedger();
  }

  moveTo(phase: Phase, cycle: number = this.#state.cycle): void {
    const { mental, working, meta } = this.#state;
    this.#state = { mental, working, meta, cycle, phase };
    this.recorder.cycle = cycle;
    this.recorder.occasion = undefined;
  }

  /** Changes the mental state. */
  change(patches: readonly MentalPatch[]): void {
    if (patches.length === 0) return;
    const { mental, working, meta, cycle, phase } = this.#state;
    this.#state = { mental: patched(mental, patches), working, meta, cycle, phase };
    for (const patch of patches) {
      freeze(patch.value, true);
      if (patch.path[0] !== "world") this.#changes.push(patch);
    }
  }

  set<F extends Field>(field: F, value: MentalState[F]): void {
    this.change([{ op: "replace", path: [field], value }]);
  }

  /** Changes the mental state by a user's recipe. */
  update(recipe: (draft: unknown) => void): void {
    this.change(produceWithPatches(this.#state.mental, (draft) => void recipe(draft))[1]);
  }

  /** Replaces each goal of the agenda by what `revise` makes of it, or drops it for null. */
  reviseAgenda(revise: (goal: Goal) => Goal | null): void {
    const patches: MentalPatch[] = [];
    let position = 0;
    for (const goal of this.#state.mental.agenda) {
      const value = revise(goal);
      if (!value) patches.push({ op: "remove", path: ["agenda", position] });
      else if (value !== goal) patches.push({ op: "replace", path: ["agenda", position], value });
      if (value) position++;
    }
    this.change(patches);
  }

  /** Changes working memory or the meta level's, with which the path begins. */
  remember(patch: MentalPatch): void {
    const { mental, working, meta, cycle, phase } = this.#state;
    const next = patched({ working, meta }, [patch], false);
    this.#state = { mental, working: next.working, meta: next.meta, cycle, phase };
    this.#memory.push(patch);
  }

  /** Keeps the world as it is now, as the one before the last action. */
  keepWorld(): void {
    const { mental, working, meta, cycle, phase } = this.#state;
    this.#state = { mental, working: { ...working, previous: mental.world }, meta, cycle, phase };
  }

  /** Replaces a field of working memory. */
  note<F extends Exclude<keyof WorkingMemory, "observed" | "previous">>(field: F, value: WorkingMemory[F]): void {
    if (value !== this.#state.working[field]) this.remember({ op: "replace", path: ["working", field], value });
  }

  /** Has the next Act only wait. The next event should say why. */
  holdStill(): void {
    this.note("holdsStill", true);
    this.pauseEvent = this.recorder.nextId;
  }

  count(field: "alsoMet" | "failedActions"): void {
    this.note(field, this.#state.working[field] + 1);
  }

  append<F extends ListField>(field: F, value: WorkingMemory[F][number]): void {
    this.remember({ op: "add", path: ["working", field, this.#state.working[field].length], value });
  }

  /** Empties a list of working memory, and returns what it held. */
  take<F extends ListField>(field: F): WorkingMemory[F] {
    const items = this.#state.working[field];
    if (items.length > 0) this.note<ListField>(field, []);
    return items;
  }

  /** How two sets of facts differ, if they do. */
  difference(from: State, to: State): StateChange | undefined {
    if (from === to) return undefined;
    if (this.#lastDifference?.from !== from || this.#lastDifference.to !== to)
      this.#lastDifference = { from, to, change: from.changeTo(to) };
    const { change } = this.#lastDifference;
    return change.added.length + change.deleted.length > 0 ? change : undefined;
  }

  /** Names an event as a cause of the change being made. */
  cite(event: number | undefined): void {
    if (event !== undefined) this.#cited.push(event);
  }

  /** Names what the mental action under way acts on, in place of whatever last changed the fields that it reads. */
  ascribe(causes: Causes): void {
    this.#ascribed = this.#ascribed ? [...this.#ascribed, ...causes] : causes;
  }

  /** The perception of the world's latest reply, if that changed anything. */
  get sighting(): number | undefined {
    const author = this.#authors.get("world");
    return author !== undefined && author >= (this.worldEvent ?? 0) ? author : undefined;
  }

  authorOf(field: Field): number | undefined {
    return this.#authors.get(field);
  }

  /** Records an event that leaves the mental state alone, and returns its id. */
  record(draft: EventDraft, causes?: Causes): number {
    const memory = this.#memory.length > 0 ? this.#memory : undefined;
    if (memory) this.#memory = [];
    return this.recorder.record(draft, causes, memory);
  }

  /** Takes in the world's reply to a step or a wait, and records it. */
  recordReply(draft: EventDraft<"world">, observed: State, cause: number | undefined): void {
    const { mental, working, meta, cycle, phase } = this.#state;
    this.#state = { mental, working: afterReply(working, draft, observed), meta, cycle, phase };
    this.worldEvent = this.record(draft, [cause]);
  }

  /** Records an event with the changes to the mental state since the last such, and returns its id. It fills in the draft. */
  commit(draft: EventDraft<Changing>, causes: Causes = []): number {
    const { world } = this.#state.mental;
    const filled = draft as { changes?: readonly MentalPatch[]; world?: StateChange };
    const isStart = draft.type === "episode";
    if (this.#changes.length > 0) [filled.changes, this.#changes] = [this.#changes, []];
    if (isStart || world !== this.#recordedWorld)
      filled.world = this.difference(this.#recordedWorld, world) ?? { added: [], deleted: [] };
    this.#recordedWorld = world;
    const id = this.record(draft, draft.type === "mental" ? this.#causesOfAction(causes) : causes);
    for (const { path } of filled.changes ?? []) {
      this.#authors.set(path[0] as Field, id);
      if (path.length === 1 && path[0] === "plan") this.planEvent = id;
    }
    if (this.#authors.get("agenda") === id) this.goals.see(this.#state.mental.agenda, id, this.#state.cycle);
    if (filled.world) this.#authors.set("world", id);
    if (isStart) this.worldEvent = id;
    return id;
  }

  #causesOfAction(read: Causes): Causes {
    const [causes, cited] = [this.#ascribed ?? read, this.#cited];
    this.#ascribed = undefined;
    if (cited.length === 0) return causes;
    this.#cited = [];
    return [...causes, ...cited];
  }
}
