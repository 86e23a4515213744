import PQueue from "p-queue";
import { type Clock, REAL_CLOCK } from "../support/clock.js";
import { sum } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { guard } from "../support/plug-in.js";
import { Random } from "../support/random.js";
import type { Picture } from "../trace/picture.js";
import { Recorder, type TraceListener } from "../trace/recorder.js";
import { ModelOfSelf } from "./model-of-self.js";
import type { Move, TakeAction } from "./move.js";
import { type ArbiterSettings, arbitrate, DEFAULT_ARBITER_SETTINGS, type Ruling } from "./real-time.js";
import { Reflection, type ReflectionOptions } from "./reflection.js";
import type { FastSolver, Proposal, SlowSolver } from "./solvers.js";

const DEFAULT_MAX_MOVES = 10_000;

/** How to make an arbiter for states `S` and actions `A`. */
export interface ArbiterOptions<S, A> extends Partial<ArbiterSettings> {
  readonly fast: readonly FastSolver<S, A>[];
  /** The best first. The first for which there is time is engaged. */
  readonly slow: readonly SlowSolver<S, A>[];
  /** The names under which the model of self knows them. By default a string is its own, and anything else has its JSON. */
  readonly stateName?: (state: S) => string;
  readonly actionName?: (action: A) => string;
  /** An attempt of this many moves is thrown away and begun again, but the last of the `attempts` is kept. Defaults 10,000 and 1. */
  readonly maxMoves?: number;
  readonly attempts?: number;
  /** Without this, it never reflects. */
  readonly reflection?: ReflectionOptions<S, A>;
  /** What an earlier arbiter learned. */
  readonly self?: ModelOfSelf;
  readonly clock?: Clock;
  readonly seed?: number;
  /** Each is called with every event of the trace. `domain` and `agent` name it in the header, and `picture` draws a trajectory. */
  readonly listeners?: readonly TraceListener[];
  readonly domain?: string;
  readonly agent?: string;
  readonly picture?: (moves: readonly Move<S, A>[]) => Picture;
  /** @internal The trace of the agent that it is part of. */
  readonly recorder?: Recorder;
  /** @internal In place of the seed. */
  readonly random?: Random;
}

/** One problem, solved. */
export interface Trajectory<S, A> {
  readonly moves: readonly Move<S, A>[];
  readonly reward: number;
  /** False if even the last attempt overran. */
  readonly done: boolean;
  /** Every call to a slow solver, also in attempts that were thrown away and in the reflection that followed. */
  readonly slowCalls: number;
}

/** The state of one attempt. */
interface AttemptState {
  moves: number;
  reward: number;
  timeLeft: number;
}

function nameOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function settingsOf(options: Partial<ArbiterSettings> & { readonly self?: ModelOfSelf }): ArbiterSettings {
  const usual = { ...DEFAULT_ARBITER_SETTINGS, riskAversion: options.self?.riskAversion ?? 0 };
  const settings = Object.fromEntries(
    Object.entries(usual).map(([key, value]) => [key, options[key as keyof ArbiterSettings] ?? value]),
  ) as typeof usual;
  for (const key of ["riskAversion", "exploration"] as const)
    if (!(settings[key] >= 0 && settings[key] <= 1))
      throw new InputError(`${key} must be from 0 to 1, not ${settings[key]}`);
  for (const key of ["tolerance", "timeBudget"] as const)
    if (!(settings[key] >= 0)) throw new InputError(`${key} must be 0 or more, not ${settings[key]}`);
  if (!["at-most", "below", "never"].includes(settings.distrust))
    throw new InputError(`distrust must be at-most, below or never, not ${settings.distrust}`);
  if (options.self && options.self.riskAversion !== settings.riskAversion)
    throw new InputError(
      `this model of self was learned with a riskAversion of ${options.self.riskAversion}, not ${settings.riskAversion}`,
    );
  return settings;
}

/**
 * SOFAI's metacognitive agent: for each decision it takes a fast solver's answer, or pays for a slow one.
 * @example
 * const arbiter = new Arbiter({ fast: [recall], slow: [search] });
 * const { moves } = await arbiter.solve(question, (state, answer) => ({ next: state, reward: grade(answer), done: true }));
 */
export class Arbiter<S, A> {
  readonly self: ModelOfSelf;
  /** @internal The event of the latest decision. */
  lastDecision: number | undefined;
  readonly #settings: ArbiterSettings;
  readonly #random: Random;
  readonly #clock: Clock;
  readonly #recorder: Recorder;
  readonly #reflection: Reflection<S, A> | undefined;
  readonly #stateName: (state: S) => string;
  readonly #actionName: (action: A) => string;
  readonly #queue = new PQueue({ concurrency: 1 });
  #lastReflection: number | undefined;
  #slowCalls = 0;

  constructor(private readonly options: ArbiterOptions<S, A>) {
    const { fast, slow, seed = 1, domain = "a problem", agent = "arbiter" } = options;
    if (fast.length + slow.length === 0) throw new InputError("an arbiter needs a fast or a slow solver");
    this.#settings = settingsOf(options);
    this.self = options.self ?? new ModelOfSelf(this.#settings);
    this.#random = options.random ?? new Random(seed, "arbiter");
    this.#clock = options.clock ?? REAL_CLOCK;
    this.#reflection = options.reflection && slow.length > 0 ? new Reflection(options.reflection) : undefined;
    this.#stateName = options.stateName ?? nameOf;
    this.#actionName = options.actionName ?? nameOf;
    this.#recorder = options.recorder ?? new Recorder(options.listeners);
    if (!options.recorder) this.#recorder.begin({ seed, configuration: { domain, agent, ...this.#settings } });
  }

  /** Decides and acts from a state until an outcome is `done`. Then it learns, and reflects if that is due. Calls take turns. */
  solve(start: S, step: TakeAction<S, A>): Promise<Trajectory<S, A>> {
    return this.#queue.add(() => this.#solve(start, step));
  }

  async #solve(start: S, step: TakeAction<S, A>): Promise<Trajectory<S, A>> {
    const { attempts = 1, picture, recorder: shared } = this.options;
    const earlierCalls = this.#slowCalls;
    if (!shared) this.#recorder.cycle++;
    for (let attempt = 1; ; attempt++) {
      const moves = await this.#attempt(start, step);
      const done = moves.at(-1)?.done ?? false;
      const reward = sum(moves.map((move) => move.reward));
      const kept = done || attempt >= attempts;
      const slowMoves = moves.filter(({ slow }) => slow).length;
      const broken = moves.flatMap(({ violations: count, reward }, i) => (count ? { move: i + 1, count, reward } : []));
      const violations = broken.length > 0 ? broken : undefined;
      const drawn = kept && this.#recorder.isHeard ? picture?.(moves) : undefined;
      const event = shared
        ? undefined
        : this.#recorder.record(
            { type: "trajectory", moves: moves.length, slowMoves, reward, done, kept, violations, picture: drawn },
            [this.lastDecision],
          );
      if (!kept) continue;
      this.self.learn(
        moves.map(({ state, action, next, ...rest }) => ({
          state: this.#stateName(state),
          action: this.#actionName(action),
          next: this.#stateName(next),
          ...rest,
        })),
      );
      await this.#reflect(moves, event);
      return { moves, reward, done, slowCalls: this.#slowCalls - earlierCalls };
    }
  }

  get #maxMoves(): number {
    return this.options.maxMoves ?? DEFAULT_MAX_MOVES;
  }

  async #attempt(start: S, step: TakeAction<S, A>): Promise<Move<S, A>[]> {
    const moves: Move<S, A>[] = [];
    const progress = { moves: 0, reward: 0, timeLeft: this.#settings.timeBudget };
    for (let state = start; moves.length < this.#maxMoves && !moves.at(-1)?.done; progress.moves++) {
      const { action, slow, milliseconds } = await this.#decide(state, progress);
      const { next, reward, violations, done } = await step(state, action);
      if (!Number.isFinite(reward)) throw new InputError(`the reward of a step must be a finite number, not ${reward}`);
      moves.push({ state, action, slow, milliseconds, next, reward, violations, done });
      progress.reward += reward;
      state = next;
    }
    return moves;
  }

  async #propose(
    state: S,
    moves: number,
  ): Promise<(Proposal<A> & { solver: string; milliseconds: number }) | undefined> {
    let best: (Proposal<A> & { solver: string; milliseconds: number }) | undefined;
    for (const solver of this.options.fast) {
      const started = this.#clock.now();
      const answer = await guard(`the solver "${solver.name}"`, () =>
        solver.propose(state, { self: this.self, moves }),
      );
      if (!answer) continue;
      const { action, confidence } = answer;
      if (!(confidence >= 0 && confidence <= 1))
        throw new InputError(`the solver "${solver.name}" gave the confidence ${confidence}; it must be from 0 to 1`);
      if (!best || confidence > best.confidence)
        best = { action, confidence, solver: solver.name, milliseconds: this.#clock.now() - started };
    }
    return best;
  }

  async #engage(solver: SlowSolver<S, A>, state: S, moves: number): Promise<A> {
    this.#slowCalls++;
    return await guard(`the solver "${solver.name}"`, () => solver.solve(state, { self: this.self, moves }));
  }

  async #decide(state: S, progress: AttemptState): Promise<Pick<Move<S, A>, "action" | "slow" | "milliseconds">> {
    const { self } = this;
    const { moves, reward, timeLeft } = progress;
    const fast = await this.#propose(state, moves);
    const solver =
      this.options.slow.find(({ name }) => self.expectedTime(name) <= timeLeft) ?? this.options.slow.at(-1);
    const [at, proposal] = [this.#stateName(state), fast && this.#actionName(fast.action)];
    let ruling: Ruling = fast
      ? { test: "no-slow-solver", slow: false, confidence: fast.confidence }
      : { test: "no-proposal", slow: true };
    if (fast && solver) {
      const cost = timeLeft > 0 ? self.expectedTime(solver.name) / timeLeft : Number.POSITIVE_INFINITY;
      ruling = arbitrate(
        { state: at, proposal: proposal as string, confidence: fast.confidence, reward, cost },
        self,
        this.#settings,
        this.#random,
      );
    }
    let played = fast;
    if (ruling.slow && solver) {
      const started = this.#clock.now();
      const action = await this.#engage(solver, state, moves);
      played = { action, confidence: 1, solver: solver.name, milliseconds: this.#clock.now() - started };
      self.time(solver.name, played.milliseconds);
      progress.timeLeft -= played.milliseconds;
    }
    if (!played) throw new InputError(`no fast solver has an answer at ${at}, and there is no slow one`);
    const { action, milliseconds } = played;
    const decision = {
      type: "arbitration" as const,
      state: at,
      proposal,
      action: this.#actionName(action),
      solver: played.solver,
      reward,
      ...ruling,
    };
    this.lastDecision = this.#recorder.record(decision, [
      this.#recorder.occasion,
      ruling.reflection ? this.#lastReflection : undefined,
    ]);
    return { action, slow: ruling.slow, milliseconds };
  }

  async #reflect(moves: readonly Move<S, A>[], cause: number | undefined): Promise<void> {
    const { slow, attempts = 1 } = this.options;
    const earlierCalls = this.#slowCalls;
    const result = await this.#reflection?.after(moves, this.self.trajectories, {
      solve: (state, made) => this.#engage(slow[0], state, made),
      maxMoves: this.#maxMoves,
      tries: Math.max(1, attempts - 1),
    });
    if (!result) return;
    this.self.reflection = result.value;
    this.#lastReflection = this.#recorder.record(
      { type: "reflection", ...result, slowCalls: this.#slowCalls - earlierCalls },
      [cause],
    );
  }
}
