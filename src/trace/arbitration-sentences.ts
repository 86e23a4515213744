import { sum } from "../support/collections.js";
import { listOf, plural } from "../support/prose.js";
import type { TraceEvent } from "./events.js";
import type { Arbitration } from "./records.js";

export function short(value: number): string {
  return String(Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 6)));
}

/** Why Algorithm 1 decided as it did. */
export function reasonFor({ test, slow, trust = 0, cost, gain, reflection = 0 }: Arbitration): string {
  switch (test) {
    case "no-proposal":
      return "no fast solver had an answer";
    case "no-slow-solver":
      return "there is no slow solver";
    case "trusted":
      return `the reward so far is not behind its yardstick, and the trust of ${short(trust)} is enough`;
    case "out-of-time":
      return "too little time is left for a slow solver";
    case "exploration":
      return "a coin was tossed, to explore";
    default:
      return typeof gain === "number"
        ? `the expected gain of ${short(gain)} is ${slow ? "at least" : "below"} the cost of ${short(cost ?? 0)}${reflection > 0 ? ` less the reflection of ${short(reflection)}` : ""}`
        : "the proposal has never been tried here";
  }
}

/** A clause to follow a trajectory's reward, if it broke any constraint. */
export function tellViolations({ violations = [] }: TraceEvent<"trajectory">): string {
  if (violations.length === 0) return "";
  const moves = listOf(violations.map(({ move }) => String(move)));
  return `, with ${plural(sum(violations.map(({ count }) => count)), "violation")} (${violations.length === 1 ? "move" : "moves"} ${moves})`;
}
