import { sum } from "../support/collections.js";
import type { Move, TakeAction } from "./move.js";

/** How an arbiter looks back on its trajectories. */
export interface ReflectionOptions<S, A> {
  /** The world as it is believed to be. Nothing is learned from it. */
  readonly simulate: TakeAction<S, A>;
  /** After how many trajectories it reflects each time. Default 50. */
  readonly every?: number;
  /** The share of all trajectories, the latest ones, that it replays. Default 0.2. */
  readonly share?: number;
}

/** What must be kept of a trajectory in order to replay it from its first fast move. */
interface Replayable<S> {
  readonly score: number;
  readonly branch?: { readonly state: S; readonly reward: number; readonly moves: number };
}

interface Replaying<S, A> {
  readonly solve: (state: S, moves: number) => Promise<A>;
  readonly maxMoves: number;
  readonly tries: number;
}

/** Reflective metacognition, Algorithm 2 of SOFAI: would a slow solver alone have done better? */
export class Reflection<S, A> {
  #latest: Replayable<S>[] = [];

  constructor(private readonly options: ReflectionOptions<S, A>) {}

  /** Notes the `count`th trajectory. When it is time, replays the latest, and returns how far to lean to the slow solver. */
  async after(
    moves: readonly Move<S, A>[],
    count: number,
    replaying: Replaying<S, A>,
  ): Promise<{ replayed: number; value: number } | undefined> {
    const { every = 50, share = 0.2 } = this.options;
    const rewardOf = (some: readonly Move<S, A>[]): number => sum(some.map(({ reward }) => reward));
    const first = moves.findIndex(({ slow }) => !slow);
    const branch =
      first < 0 ? undefined : { state: moves[first].state, reward: rewardOf(moves.slice(0, first)), moves: first };
    this.#latest.push({ score: rewardOf(moves) * moves.length, branch });
    if (count % every !== 0) return undefined;
    this.#latest = this.#latest.slice(-Math.max(1, Math.round(share * count)));
    const differences: number[] = [];
    for (const { score, branch: from } of this.#latest)
      differences.push(((from && (await this.#allSlow(from, replaying))) ?? score) - score);
    const most = sum(differences.map(Math.abs));
    // The paper's pseudo-code subtracts the other way round, against its own text.
    return { replayed: differences.length, value: most > 0 ? Math.max(0, sum(differences) / most) : 0 };
  }

  async #allSlow(
    branch: NonNullable<Replayable<S>["branch"]>,
    { solve, maxMoves, tries }: Replaying<S, A>,
  ): Promise<number | undefined> {
    for (let attempt = 0; attempt < tries; attempt++) {
      for (let { state, reward, moves } = branch; moves < maxMoves; ) {
        const outcome = await this.options.simulate(state, await solve(state, moves++));
        reward += outcome.reward;
        if (outcome.done) return reward * moves;
        state = outcome.next;
      }
    }
    return undefined;
  }
}
