import { InputError } from "../../support/errors.js";
import { delayOf } from "../../support/timer.js";
import type { Ending } from "./ending.js";
import type { RepairOptions } from "./options.js";

/** How long a step that is under way may take to end, once the work is to stop. */
const GRACE_MILLISECONDS = 500;

/** Ends a repair at its time limit, or when its caller says so. */
export class Deadline {
  readonly signal: AbortSignal;
  readonly #seconds: number | undefined;
  readonly #clock: AbortSignal | undefined;

  constructor({ timeLimit, signal }: Pick<RepairOptions, "timeLimit" | "signal">) {
    if (timeLimit !== undefined && !(timeLimit > 0))
      throw new InputError(`"timeLimit" must be above 0, not ${timeLimit}`);
    this.#seconds = timeLimit;
    this.#clock = timeLimit === undefined ? undefined : AbortSignal.timeout(delayOf(timeLimit));
    this.signal = AbortSignal.any([this.#clock ?? [], signal ?? []].flat());
  }

  /** Present once it has passed. */
  get ending(): Ending | undefined {
    if (!this.signal.aborted) return undefined;
    return this.#clock?.aborted
      ? { stopped: "time", reason: `the time limit of ${this.#seconds} s was reached` }
      : { stopped: "interrupted", reason: "it was interrupted" };
  }

  /** Does some work, but does not wait long for it once the time is up: a planner or a world may take its time. */
  async run(work: () => Promise<void>): Promise<void> {
    const { signal } = this;
    if (signal.aborted) return;
    const done = new AbortController();
    const grace = new Promise((resolve) =>
      signal.addEventListener("abort", () => setTimeout(resolve, GRACE_MILLISECONDS), { signal: done.signal }),
    );
    await Promise.race([work(), grace]).finally(() => done.abort());
  }
}
