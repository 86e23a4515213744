import { LimitError } from "../../support/errors.js";
import { turnTaker } from "../../support/turns.js";
import type { Work } from "../../support/work.js";
import type { PlanLimits } from "../planner.js";

/** How a host tells a search what memory it has. Without one, only time and expansions are limited. */
export interface MemoryGauge {
  /** What a search may add, unless it is given a limit. */
  readonly megabytes: number;
  bytesInUse(): number;
}

export class MemoryLimitError extends LimitError {}

const TICKS_PER_CHECK = 256;
const MILLISECONDS_PER_TURN = 25;

/** Ends a search at its limits by throwing a LimitError. */
export class Budget {
  /** A rough count of elementary operations, by which searches that run in turns share the time. */
  work = 0;
  readonly #deadline: number;
  #expansions = 0;
  #ticks = 0;
  #nextMemoryCheck = performance.now() + MILLISECONDS_PER_TURN;
  #baseline: number | undefined;

  constructor(
    private readonly limits: PlanLimits,
    private readonly memory?: MemoryGauge,
  ) {
    this.#deadline = performance.now() + 1000 * (limits.seconds ?? Number.POSITIVE_INFINITY);
  }

  /** Cheap enough for inner loops. */
  readonly tick = (): void => {
    if (++this.#ticks % TICKS_PER_CHECK === 0) this.check();
  };

  expand(): void {
    if (++this.#expansions > (this.limits.expansions ?? Number.POSITIVE_INFINITY)) {
      throw new LimitError(`the limit of ${this.limits.expansions} expansions was reached`);
    }
  }

  get expansions(): number {
    return this.#expansions;
  }

  get megabytes(): number {
    return this.limits.megabytes ?? this.memory?.megabytes ?? Number.POSITIVE_INFINITY;
  }

  /** If it has a time limit. */
  secondsLeft(): number | undefined {
    return this.limits.seconds === undefined ? undefined : Math.max(0, this.#deadline - performance.now()) / 1000;
  }

  check(): void {
    const now = performance.now();
    if (now > this.#deadline) throw new LimitError(`the time limit of ${this.limits.seconds} s was reached`);
    if (!this.memory || now < this.#nextMemoryCheck) return;
    // Reading memory is a system call, which short searches never pay for.
    this.#nextMemoryCheck = now + MILLISECONDS_PER_TURN;
    const used = this.memory.bytesInUse();
    this.#baseline ??= used;
    if (used - this.#baseline > this.megabytes * 2 ** 20)
      throw new MemoryLimitError(`the memory limit of ${this.megabytes} MB was reached`);
  }

  /** Runs work that pauses now and then. Long work lets the event loop turn, so that an abort is noticed. */
  async run<T>(work: Work<T>): Promise<T> {
    this.limits.signal?.throwIfAborted();
    for (const takeTurns = turnTaker(MILLISECONDS_PER_TURN); ; ) {
      const step = work.next(false);
      if (step.done) return step.value;
      const turn = takeTurns();
      if (!turn) continue;
      try {
        this.check();
      } catch (error) {
        // The work may want to know why it ends.
        work.throw(error);
      }
      await turn;
      this.limits.signal?.throwIfAborted();
    }
  }
}
