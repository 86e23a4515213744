import { discrepanciesIn, isDiscrepancy } from "../../trace/classify.js";
import type { TraceEvent } from "../../trace/events.js";

/** Which weighing each surprise led to. */
export class Verdicts {
  readonly #bySurprise = new Map<number, number>();
  /** The episode's last two surprises. */
  #latest: TraceEvent[] = [];

  add(event: TraceEvent): void {
    if (event.type === "episode") this.#latest = [];
    if (isDiscrepancy(event)) this.#latest = [...this.#latest.slice(-1), event];
    if (event.type !== "weighing") return;
    for (const surprise of this.#latest) {
      const facts = discrepanciesIn(surprise).flatMap(({ added, deleted }) => [...added, ...deleted]);
      // A step that did nothing is weighed a cycle later, once it has been tried again.
      const isRetried = surprise.cycle === event.cycle - 1 && event.facts.some((fact) => facts.includes(fact));
      if (event.causes.includes(surprise.id) || (isRetried && !this.#bySurprise.has(surprise.id)))
        this.#bySurprise.set(surprise.id, event.id);
    }
  }

  on(surprise: number): number | undefined {
    return this.#bySurprise.get(surprise);
  }
}
