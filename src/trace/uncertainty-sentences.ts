import { rounded } from "../support/odds.js";
import { plural } from "../support/prose.js";
import type { Cause, Frequency, InventionReport, LearnedEvent, OutcomeOdds, Weighing } from "./records.js";

const CAUSE_NAMES: Readonly<Record<Cause, string>> = {
  "wrong-operator": "a wrong operator",
  chance: "chance",
  "wrong-reading": "a wrong reading",
  unseen: "something unseen",
  outside: "an outside cause",
  change: "a change in the world",
  unexplained: "nothing that it can express",
  variation: "ordinary variation",
  stuck: "a stuck step",
};

/** A user's cause goes by its own name. */
export function nameOfCause(cause: string): string {
  return Object.hasOwn(CAUSE_NAMES, cause) ? CAUSE_NAMES[cause as Cause] : cause;
}

export function tellShare(share: number): string {
  return share < 0.005 ? "under 1%" : share > 0.995 ? "over 99%" : `${Math.round(100 * share)}%`;
}

/** The verdict, and what ruled the other causes out. */
export function tellWeighing({ verdict, caveat, rivals }: Weighing): string {
  const tell = ({ cause, chance, grounds }: Weighing["rivals"][number]): string =>
    `${nameOfCause(cause)} (${tellShare(chance)}: ${grounds})`;
  const chosen = rivals.find(({ cause }) => cause === verdict);
  const others = rivals
    .filter((each) => each !== chosen)
    .map(tell)
    .join(", ");
  if (!chosen) return `it cannot tell yet, since ${caveat}. The rivals are ${others}`;
  return caveat
    ? `${tell(chosen)} for now, since ${caveat}. Its rivals are ${others}`
    : `${tell(chosen)}. Not ${others}`;
}

export function tellFrequency({ times, trials, low, high }: Frequency): string {
  return `${times} of ${trials}; 95% interval ${low.toFixed(2)} to ${high.toFixed(2)}`;
}

export function tellOdds(odds: OutcomeOdds): string {
  return `${odds.effect} with chance ${rounded(odds.chance)} (${tellFrequency(odds)})`;
}

export function tellEvent(event: LearnedEvent): string {
  return `${event.name}, ${event.effect}, in a share of the cycles (${tellFrequency(event)})`;
}

export function tellEvidence({ taken, refused }: InventionReport): string {
  return `${plural(taken, "step")} turned on it${refused > 0 ? `, and it accounts for ${plural(refused, "refusal")}` : ""}`;
}

export function tellInvented(report: InventionReport): string {
  return `${report.predicate}: ${report.meaning} (${tellEvidence(report)})`;
}
