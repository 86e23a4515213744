import { isDiscrepancy } from "../trace/classify.js";
import type { TraceEvent } from "../trace/events.js";

/** Something that the meta level met or did, as a line of `events.csv`. */
export interface Incident {
  /** The trial's id. */
  readonly id: number;
  /** Which problem of the trial it was in, from 1, or of the training if `training`. */
  readonly problem: number;
  readonly training?: true;
  readonly cycle: number;
  /** How many steps the agent had taken in its life. */
  readonly steps: number;
  readonly kind: "failed-expectation" | "meta-xp" | "repair" | "rejected-goal";
  readonly name: string;
  readonly detail: string;
}

/** How many steps were taken, and how many went as expected, among an agent's 1st and 2nd, 3rd and 4th, 5th to 8th, and so on. */
export type Accuracy = readonly (readonly [steps: number, foreseen: number])[];

/** The trial in which a step was taken, or which followed the training in which it was. */
export interface StepPlace {
  readonly id: number;
  readonly training?: true;
}

/** For each stretch of an `Accuracy`, where its first step was taken, and the first that did not go as expected. */
export type AccuracyExamples = readonly { readonly first: StepPlace; readonly missed?: StepPlace }[];

function printBindings(bindings: Readonly<Record<string, string>>): string {
  return Object.entries(bindings)
    .map((pair) => pair.join(" = "))
    .join("; ");
}

function incidentIn(event: TraceEvent): Pick<Incident, "kind" | "name" | "detail"> | undefined {
  switch (event.type) {
    case "expectation-failure":
      return { kind: "failed-expectation", name: event.expectation, detail: printBindings(event.bindings) };
    case "meta-explanation":
      return { kind: "meta-xp", name: event.metaXp, detail: printBindings(event.bindings) };
    case "repair":
      return { kind: "repair", name: event.repair.operator, detail: event.repair.change };
    case "goal-rejected":
      return { kind: "rejected-goal", name: event.goal, detail: event.reason };
    default:
      return undefined;
  }
}

/** Keeps, of a run's trace, what questions across runs are asked about. */
export class Chronicle {
  readonly incidents: Incident[] = [];
  readonly accuracy: [steps: number, foreseen: number][] = [];
  readonly accuracyExamples: { first: StepPlace; missed?: StepPlace }[] = [];
  #id = 0;
  #problem = 0;
  #steps = 0;
  /** The stretch that counts the last step as foreseen, until a discrepancy says otherwise. */
  #open: number | undefined;
  #isTraining = false;

  /** @param training How many episodes come before the first trial's own. */
  constructor(private readonly training: number) {}

  begin(id: number): void {
    [this.#id, this.#problem] = [id, 0];
  }

  readonly listen = (event: TraceEvent): void => {
    if (event.type === "header") this.#steps = 0;
    else if (event.type === "episode") this.#beginProblem(event);
    else if (event.type === "world" && !event.look) this.#open = event.step ? this.#count() : undefined;
    else if (this.#open !== undefined && isDiscrepancy(event)) {
      this.accuracy[this.#open][1]--;
      this.accuracyExamples[this.#open].missed ??= this.#place;
      this.#open = undefined;
    }
    const incident = incidentIn(event);
    if (!incident) return;
    const place = { id: this.#id, problem: this.#problem, cycle: event.cycle, steps: this.#steps };
    this.incidents.push({ ...place, ...(this.#isTraining && { training: true }), ...incident });
  };

  get #place(): StepPlace {
    return { id: this.#id, ...(this.#isTraining && { training: true }) };
  }

  #beginProblem({ frozen }: TraceEvent<"episode">): void {
    const isTraining = this.training > 0 && !frozen;
    this.#problem = isTraining === this.#isTraining ? this.#problem + 1 : 1;
    [this.#isTraining, this.#open] = [isTraining, undefined];
  }

  #count(): number {
    const stretch = Math.max(0, Math.ceil(Math.log2(++this.#steps)) - 1);
    this.accuracy[stretch] ??= [0, 0];
    this.accuracy[stretch][0]++;
    this.accuracy[stretch][1]++;
    this.accuracyExamples[stretch] ??= { first: this.#place };
    return stretch;
  }
}
