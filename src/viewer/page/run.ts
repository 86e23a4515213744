import { changesBeliefs } from "../../metacognition/introspection/beliefs.js";
import { chainFrom, isRoot } from "../../trace/causes.js";
import { isDiscrepancy } from "../../trace/classify.js";
import type { TraceEvent } from "../../trace/events.js";
import { BLANK, type MentalState } from "../../trace/mental-state.js";
import type { Picture } from "../../trace/picture.js";
import { replay } from "../../trace/replay.js";
import { describeStep } from "../../trace/sentences.js";
import { headerAfter, type TraceStep } from "../../trace/step.js";
import type { PackedPicture, RunData } from "../data.js";
import { tellBelief } from "./belief-sentences.js";
import { MetaCases } from "./cases.js";
import { Landmarks } from "./landmarks.js";
import { ValueHistory } from "./series.js";
import { type StepPictures, trajectoryPictures } from "./trajectory.js";
import { Verdicts } from "./verdicts.js";

const STATES_PER_IDLE_TURN = 1500;

/** A trace with random access. States share their structure, so all are kept once they have been worked out. */
export class ViewedRun {
  readonly events: TraceEvent[] = [];
  readonly values = new ValueHistory();
  readonly episodes: TraceEvent<"episode">[] = [];
  readonly landmarks = new Landmarks();
  readonly cases = new MetaCases();
  readonly verdicts = new Verdicts();
  /** The turns and beliefs of a conversation. */
  readonly turns: number[] = [];
  readonly beliefs: TraceEvent<"belief">[] = [];
  /** The events that give the agent its model and its objects. */
  readonly teachings: TraceEvent[] = [];
  /** The header as it reads from each of these steps on. */
  readonly #headers: { readonly id: number; readonly header: TraceEvent<"header"> }[] = [];
  readonly #states: MentalState[] = [];
  /** For each event, its position in `episodes`. */
  readonly #episodeOf: number[] = [];
  /** For each event, the latest that changed the world and that found a discrepancy. */
  readonly #seen: number[] = [];
  readonly #surprised: number[] = [];

  constructor(public data: RunData) {
    setTimeout(() => this.#prepareWhenIdle());
  }

  /** Takes in the events that it has not yet seen. */
  grownTo(data: RunData): this {
    this.data = data;
    const added = data.events.slice(this.events.length);
    if (added.length > 0) this.values.add(added);
    for (const event of added) this.#add(event);
    return this;
  }

  #add(event: TraceEvent): void {
    const { id } = event;
    this.events.push(event);
    const last = this.#headers.at(-1)?.header;
    const header = last ? headerAfter(last, event) : (event as TraceEvent<"header">);
    if (header !== last) this.#headers.push({ id, header });
    if (event.type === "episode") this.episodes.push(event);
    this.#episodeOf.push(this.episodes.length - 1);
    this.#seen.push(id in this.data.observed ? id : (this.#seen[id - 1] ?? -1));
    this.#surprised.push(isDiscrepancy(event) ? id : (this.#surprised[id - 1] ?? -1));
    if (event.type === "turn") this.turns.push(id);
    if (event.type === "belief") this.beliefs.push(event);
    this.landmarks.add(event);
    this.cases.add(event);
    this.verdicts.add(event);
    if (changesBeliefs(event)) this.teachings.push(event);
  }

  #prepareWhenIdle(): void {
    if (this.#states.length === this.events.length) return;
    setTimeout(() => {
      this.#stateAt(Math.min(this.#states.length + STATES_PER_IDLE_TURN, this.events.length - 1));
      this.#prepareWhenIdle();
    }, 10);
  }

  #stateAt(id: number): MentalState {
    for (let next = this.#states.length; next <= id; next++)
      this.#states.push(replay(this.#states[next - 1] ?? BLANK, this.events[next]));
    return this.#states[id] ?? BLANK;
  }

  step(id: number): TraceStep {
    return {
      event: this.events[id],
      before: this.#stateAt(id - 1),
      after: this.#stateAt(id),
      header: (this.#headers.findLast((each) => each.id <= id) ?? this.#headers[0]).header,
      problem: this.episodeAt(id)?.problem ?? "",
    };
  }

  describe(id: number): { label: string; text: string } {
    const step = this.step(id);
    const sentence = describeStep(step);
    if (this.landmarks.routine.has(id)) return { ...sentence, label: "explained change" };
    return step.event.type === "belief" ? { ...sentence, text: tellBelief(step.event) } : sentence;
  }

  toneOf(id: number): string {
    return this.landmarks.toneOf(this.events[id]);
  }

  episodeAt(id: number): TraceEvent<"episode"> | undefined {
    return this.episodes[this.#episodeOf[id]];
  }

  /** The events of the episode that an event is in, or those before the first. */
  episodeEvents(id: number): TraceEvent[] {
    return this.events.slice(this.episodeAt(id)?.id ?? 0, this.episodes[this.#episodeOf[id] + 1]?.id);
  }

  /** Its first step after any earlier episodes that an excerpt has. */
  get ownStart(): number {
    const last = this.episodes.findLastIndex(({ earlier }) => earlier);
    return last < 0 ? 1 : (this.episodes[last + 1]?.id ?? 1);
  }

  /** Where to open it. A conversation opens at its first turn. */
  get start(): number {
    return this.turns[0] ?? this.ownStart;
  }

  clamp(id: number): number {
    return Math.max(0, Math.min(this.events.length - 1, Math.trunc(id) || 0));
  }

  chain(id: number): number[] {
    return chainFrom(
      id,
      (each) => this.events[each].causes[0],
      (each) => isRoot(this.events[each]),
    );
  }

  /** The start of the next cycle, or of this or the last one. */
  cycleFrom(id: number, direction: 1 | -1): number {
    let at = id + direction;
    while (
      at > 1 &&
      at < this.events.length &&
      this.events[at].cycle === this.events[at - 1].cycle &&
      this.events[at].type !== "episode"
    )
      at += direction;
    return this.clamp(at);
  }

  anomalyFrom(id: number, direction: 1 | -1): number {
    const { anomalies } = this.landmarks;
    return (direction > 0 ? anomalies.find((each) => each > id) : anomalies.findLast((each) => each < id)) ?? id;
  }

  /** Whether it is the trace of a cognitive cycle, and so has mental states. */
  get hasMind(): boolean {
    return this.#headers[0].header.model !== "";
  }

  /** Whether its model has durative actions. */
  get hasTime(): boolean {
    return this.#headers[0].header.model.includes("(:durative-action");
  }

  pictures(id: number): StepPictures {
    const { frames, marks, observed, expected } = this.data;
    const ofTrajectory = trajectoryPictures(this.events, id);
    if (ofTrajectory) return ofTrajectory;
    const unpack = (packed: PackedPicture | undefined): Picture | undefined =>
      packed && { ...frames[packed[0]], marks: packed.slice(1).map((i) => marks[i]) };
    const current = this.#surprised[id] > this.#seen[id] && this.#stateAt(id).discrepancies.length > 0;
    return {
      observed: unpack(observed[this.#seen[id]]),
      expected: current ? unpack(expected[this.#surprised[id]]) : undefined,
    };
  }
}
