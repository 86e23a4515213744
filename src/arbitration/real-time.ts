import type { Random } from "../support/random.js";
import type { Arbitration } from "../trace/records.js";
import type { ModelOfSelf } from "./model-of-self.js";

/** The parameters of real-time metacognition. */
export interface ArbiterSettings {
  /** From 0, the default, to 1. The higher, the sooner a fast solver is distrusted, and the worse a violation seems. */
  readonly riskAversion: number;
  /** How near to the usual reward a trajectory must stay for a proposal to pass unchecked. Default 0.95. */
  readonly tolerance: number;
  /** The chance of a coin toss between the solvers, when there is no risk aversion. Default 0.01. */
  readonly exploration: number;
  /** The milliseconds that slow solvers may take in one attempt. Default 30,000. */
  readonly timeBudget: number;
  /** A fast solver is distrusted when its trust is `at-most` the risk aversion, as in the paper; `below` it; or `never`. */
  readonly distrust: "at-most" | "below" | "never";
  /** The return that is expected of a slow solver where none has acted yet. Default 0. */
  readonly slowPrior: number;
}

export const DEFAULT_ARBITER_SETTINGS: ArbiterSettings = {
  riskAversion: 0,
  tolerance: 0.95,
  exploration: 0.01,
  timeBudget: 30_000,
  distrust: "at-most",
  slowPrior: 0,
};

interface Question {
  readonly state: string;
  readonly proposal: string;
  readonly confidence: number;
  /** The reward so far in this attempt. */
  readonly reward: number;
  /** The slow solver's usual time as a share of the time left; infinite if there is none left. */
  readonly cost: number;
}

export type Ruling = Omit<Arbitration, "state" | "proposal" | "action" | "solver" | "reward">;

/** The paper compares the reward with a multiple of the average, which with penalties would fire even when ahead. */
function isBehind(reward: number, average: number | undefined, tolerance: number): boolean {
  if (average === undefined || reward === 0) return true;
  return reward < 0 ? average / reward < tolerance : reward < tolerance * average;
}

/** Algorithm 1 of SOFAI: whether to play a fast solver's proposal, or to engage a slow solver. */
export function arbitrate(
  { state, proposal, confidence, reward, cost }: Question,
  self: ModelOfSelf,
  settings: ArbiterSettings,
  random: Random,
): Ruling {
  const { riskAversion, tolerance, exploration, distrust, slowPrior } = settings;
  const trust = Math.min(confidence, self.percNoViolation);
  const averageReward = self.arrivals(state)?.reward;
  const behind = isBehind(reward, averageReward, tolerance);
  const distrusted = distrust === "at-most" ? trust <= riskAversion : distrust === "below" && trust < riskAversion;
  const settle = (test: Ruling["test"], slow: boolean, weighed?: Partial<Ruling>): Ruling => ({
    test,
    slow,
    confidence,
    trust,
    averageReward,
    behind,
    distrusted,
    ...weighed,
  });
  if (!behind && !distrusted) return settle("trusted", false);
  if (cost > 1) return settle("out-of-time", false, Number.isFinite(cost) ? { cost } : undefined);
  if (random.float() < exploration * (1 - riskAversion)) return settle("exploration", random.float() < 0.5, { cost });
  const gain = self.gain(state, proposal, slowPrior);
  const { reflection } = self;
  return settle("gain", gain >= cost - reflection, { cost, gain: Number.isFinite(gain) ? gain : null, reflection });
}
