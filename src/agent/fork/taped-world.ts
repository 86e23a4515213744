import { State } from "../../logic/state.js";
import type { Problem } from "../../pddl/syntax.js";
import { InputError } from "../../support/errors.js";
import type { RecordedReply } from "../../trace/inputs.js";
import { BLANK } from "../../trace/mental-state.js";
import { observedAfter } from "../../trace/replay.js";
import type { Observation, World } from "../../worlds/world.js";
import type { TapedEpisode } from "./tape.js";

/** Stands in for an outside world, which cannot be rewound. It gives the recorded replies for as long as it gets the recorded steps. */
export class TapedWorld implements World {
  readonly isOurs = true;
  /** Why it has no reply, once that is so. */
  silence: string | undefined;
  /** The last step that it was asked to take. */
  asked: string | null = null;
  #episode = -1;
  #next = 0;
  #state = BLANK.world;

  constructor(private readonly episodes: readonly TapedEpisode[]) {}

  reset(problem: Problem): Observation {
    const { start } = this.episodes[++this.#episode];
    this.#next = 0;
    this.#state = State.of(problem.init);
    return { ...this.#observation(start), actions: start.actions };
  }

  act(step: string | null): Observation {
    this.asked = step;
    const reply = this.episodes[this.#episode].replies[this.#next++];
    if (reply && (reply.waited ? null : reply.step) === step)
      return { ...this.#observation(reply), ok: reply.ok, charge: reply.charge, events: reply.others };
    this.silence = `the outside world cannot be rewound, and the trace does not say what it would make of ${step ?? "a wait"} here`;
    throw new InputError(this.silence);
  }

  wait(): Observation {
    return this.act(null);
  }

  cancel(): Observation {
    return this.act(null);
  }

  /** What came of the changes in the trace is in its replies already. */
  intervene(): void {}

  assign(): void {}

  #observation(reply: RecordedReply): Observation {
    this.#state = observedAfter(this.#state, reply);
    const { goals, messages, reward, done, applicable, visible, complete, met: objects, withdrawn } = reply;
    const { time, running, failed, view } = reply;
    const heard = { goals, messages, reward, done, applicable, visible, complete, objects, withdrawn };
    return { state: this.#state, ...heard, time, running, failed, view };
  }
}
