import { ModelOfSelf } from "../arbitration/model-of-self.js";
import { arbitrate, DEFAULT_ARBITER_SETTINGS } from "../arbitration/real-time.js";
import { Random } from "../support/random.js";
import type { Recorder } from "../trace/recorder.js";
import type { Entry, Journal } from "./journal.js";

type Lesson = Extract<Entry, { type: "lesson" }>;

// One snap judgement is as bad as ten waits.
const SNAP = -10;
const WAIT = -1;
const SETTINGS = { ...DEFAULT_ARBITER_SETTINGS, exploration: 0 };

/**
 * Decides by SOFAI's Algorithm 1 whether the Talker should wait. The Reasoners run either way, so afterwards it is known
 * how both choices would have gone, and there is no need to explore.
 */
export class WaitArbiter {
  readonly #self = new ModelOfSelf();
  readonly #random = new Random("wait");

  constructor(
    private readonly recorder: Recorder,
    private readonly seconds: number,
    private readonly journal?: Journal,
  ) {
    for (const entry of journal?.entries ?? []) if (entry.type === "lesson") this.#learn(entry);
  }

  /** Returns the decision's event if it is to wait. */
  decide(state: string, cause: number): number | undefined {
    const self = this.#self;
    const cost = self.expectedTime("reasoner") / (1000 * this.seconds);
    const ruling = arbitrate(
      { state, proposal: "speak", confidence: self.confidence(state, "speak"), reward: 0, cost },
      self,
      SETTINGS,
      this.#random,
    );
    const [action, solver] = ruling.slow ? ["wait", "reasoner"] : ["speak", "talker"];
    const event = this.recorder.record(
      { type: "arbitration", state, proposal: "speak", action, solver, reward: 0, ...ruling },
      [cause],
    );
    return ruling.slow ? event : undefined;
  }

  learn(lesson: Lesson): void {
    this.journal?.add(lesson);
    this.#learn(lesson);
  }

  #learn({ situation: state, snap, milliseconds }: Lesson): void {
    const move = { state, next: state, milliseconds };
    this.#self.learn([{ ...move, action: "speak", slow: false, reward: snap ? SNAP : 0, violations: Number(snap) }]);
    this.#self.learn([{ ...move, action: "wait", slow: true, reward: WAIT }]);
    this.#self.time("reasoner", milliseconds);
  }
}
