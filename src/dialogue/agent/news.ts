import { discrepanciesIn, isDiscrepancy } from "../../trace/classify.js";
import type { TraceEvent } from "../../trace/events.js";
import { mentions } from "../../trace/filter.js";
import { describeDiscrepancy } from "../../trace/mental-sentences.js";
import type { Goal } from "../../trace/mental-state.js";
import { valueChangesIn } from "../../trace/value-changes.js";
import type { Note } from "../memory.js";
import { Recollection } from "./recollection.js";

export function describeGoal({ formula, status, reason }: Goal): string {
  return `${formula} is ${status}${reason ? `: ${reason}` : ""}`;
}

/** What an agent has to tell its supervisor, each thing once, and why. */
export class News {
  readonly #recollection = new Recollection();
  /** What was last told of each goal. */
  readonly #told = new Map<string, Goal["status"]>();
  /** The supervisor's latest order about each goal. */
  readonly #orders = new Map<string, number>();
  /** The event behind the last thing told. */
  #topic: number | undefined;
  #untold: TraceEvent<"repair" | "goal-operation">[] = [];

  /** The latest values that were not as expected, in words, until a repair or another discrepancy follows. */
  #surprise: string | undefined;
  #lastStep: string | null = null;

  constructor(private readonly tellHolding: (goal: string) => string) {}

  readonly listen = (event: TraceEvent): void => {
    this.#recollection.listen(event);
    if (event.type === "episode") this.#untold = [];
    if (event.type === "world" && !event.look) this.#lastStep = event.step;
    if (isDiscrepancy(event)) {
      const numeric = discrepanciesIn(event).find((each) => valueChangesIn(each).length > 0);
      this.#surprise = numeric && describeDiscrepancy(numeric, this.#lastStep);
    }
    if (event.type === "repair" || (event.type === "goal-operation" && ["drop", "change"].includes(event.operation)))
      this.#untold.push(event);
  };

  /** The latest event that changed what the agent's belief is made of. */
  get lastChange(): number | undefined {
    return this.#recollection.lastChange;
  }

  get ending(): number | undefined {
    return this.#recollection.latest(({ type }) => type === "episode-end")?.id;
  }

  /** What the supervisor has just had done to a goal is no news, but whatever comes of it is. */
  ordered(formula: string, suspended: boolean, order: number): void {
    this.#orders.set(formula, order);
    this.#untold = this.#untold.filter((event) => event.type !== "goal-operation" || event.goal !== formula);
    if (suspended) this.#told.set(formula, "suspended");
    else this.#told.delete(formula);
  }

  /** The news of one cycle, given every goal that was on the agenda during it, and the agenda at its end. */
  ofCycle(seen: ReadonlySet<string>, agenda: readonly Goal[]): Note[] {
    const notes: Note[] = [];
    const tell = (text: string, cause: number | undefined): void => {
      this.#topic = cause;
      notes.push({ text, causes: [cause] });
    };
    const met = new Set(seen);
    for (const { formula } of agenda) met.delete(formula);
    for (const event of this.#untold.splice(0)) {
      if (event.type === "repair") {
        const grounds = this.#surprise ? `I saw that ${this.#surprise}. ` : "";
        this.#surprise = undefined;
        tell(`${grounds}I have repaired ${event.repair.operator}: ${event.repair.change}.`, event.id);
      } else {
        met.delete(event.goal);
        tell(
          `I have ${event.to ? `changed ${event.goal} to ${event.to}` : `dropped ${event.goal}`}: ${event.reason}.`,
          event.id,
        );
      }
    }
    for (const formula of met) {
      this.#told.delete(formula);
      this.#topic = undefined;
      notes.push({ text: this.tellHolding(formula), causes: this.#causesFor(formula) });
      this.#orders.delete(formula);
    }
    for (const goal of agenda) {
      const last = this.#told.get(goal.formula);
      // A goal that is pending again may well be set aside again, which is then no news.
      if (goal.status === last || (goal.status === "pending" && last && last !== "achieved")) continue;
      this.#told.set(goal.formula, goal.status);
      if (goal.status !== "pending" && (last || goal.status !== "achieved")) notes.push(this.report(goal));
    }
    return notes;
  }

  /** How a goal stands. It becomes what a bare "why" asks about. */
  report(goal: Goal): Note {
    const { formula, status } = goal;
    const grounds = this.#recollection.groundsOf(formula);
    this.#topic = status === "achieved" || status === "pending" ? undefined : grounds?.id;
    return { text: this.#tellStanding(goal, grounds), causes: this.#causesFor(formula) };
  }

  #tellStanding(goal: Goal, grounds: TraceEvent | undefined): string {
    const { formula, status, reason } = goal;
    if (grounds?.type === "goal-rejected")
      return `I will not pursue ${formula}: ${reason}.${grounds.learned ? ` I learned from experience that ${grounds.learned}.` : ""}`;
    if (status === "achieved") return this.tellHolding(formula);
    return status === "pending" ? `I am working on ${formula}.` : `${describeGoal(goal)}.`;
  }

  #causesFor(goal: string): Note["causes"] {
    return [this.#recollection.groundsOf(goal)?.id, this.#orders.get(goal)];
  }

  why(subject: string | undefined, agenda: readonly Goal[]): string {
    const recalled = this.#recollection;
    const goal = subject && agenda.find(({ formula, reason }) => reason && mentions(formula, subject));
    if (goal && goal.status !== "rejected") return describeGoal(goal);
    const id = subject
      ? recalled.about(subject)?.id
      : (this.#topic ?? recalled.latest((event) => event.type === "world" && event.step !== null)?.id);
    return (
      (id !== undefined && recalled.explain(id)) || `I have made no decision${subject ? ` about ${subject}` : " yet"}.`
    );
  }
}
