import { discrepanciesIn, isAnomaly, isPrize, isRecount, levelOf } from "../../trace/classify.js";
import type { TraceEvent } from "../../trace/events.js";
import { BLANK, unexplained } from "../../trace/mental-state.js";
import { patched } from "../../trace/patch.js";

const NOTABLE: readonly TraceEvent["type"][] = [
  "episode",
  "instruction",
  "weighing",
  "method-weighing",
  "repair",
  "refit",
  "odds",
  "learned-events",
  "risk",
  "goal-operation",
  "message",
  "method-change",
  "trajectory",
  "turn",
  "wait",
  "reflection",
];

/** The events worth finding. A discrepancy that is wholly explained is routine, and is kept apart from the surprises. */
export class Landmarks {
  /** Problems, surprises, verdicts, repairs and refusals. */
  readonly listed: number[] = [];
  readonly anomalies: number[] = [];
  readonly routine = new Set<number>();
  #discrepancy: TraceEvent | undefined;
  #isOpenWorld = false;

  add(event: TraceEvent): void {
    const { id, type } = event;
    if (event.type === "episode") this.#isOpenWorld = event.view !== undefined;
    // There, goals come and go all the time, and the rewards are what stands out.
    if (this.#isOpenWorld && (isRecount(event) || type === "goal-operation")) return;
    if (isPrize(event)) this.listed.push(id);
    if (isAnomaly(event)) this.anomalies.push(id);
    if (NOTABLE.includes(type) || (isAnomaly(event) && type !== "expectation-failure")) this.listed.push(id);
    if (event.type !== "mental") return;
    if (event.action === "detect-discrepancies") this.#discrepancy = event;
    else if (event.action === "explain" && this.#discrepancy) this.#excuse(this.#discrepancy, event);
  }

  #excuse(found: TraceEvent, { changes = [] }: TraceEvent<"mental">): void {
    const given = changes.filter(({ path }) => path[0] === "explanations" && path.length === 1);
    const discrepancies = discrepanciesIn(found);
    if (given.length === 0 || discrepancies.length === 0 || this.routine.has(found.id)) return;
    const { explanations } = patched(BLANK, given);
    if (discrepancies.some((each) => each.kind !== "change" || unexplained(each, explanations).length > 0)) return;
    this.routine.add(found.id);
    for (const ids of [this.listed, this.anomalies]) ids.splice(ids.lastIndexOf(found.id), 1);
  }

  /** The class that gives an event its colour. */
  toneOf(event: TraceEvent): string {
    if (event.type === "arbitration") return event.slow ? "slow" : "fast";
    if (isAnomaly(event) && !this.routine.has(event.id)) return "anomaly";
    return event.type === "repair" ? "repair" : levelOf(event);
  }
}
