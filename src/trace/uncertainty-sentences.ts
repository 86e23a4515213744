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

/** A rival with a smaller share is left out of a verdict in brief. */
const WORTH_NAMING = 0.05;

/** The verdict, and the rivals that come close. */
export function tellWeighing({ verdict, caveat, rivals }: Weighing): string {
  const tell = ({ cause, chance }: Weighing["rivals"][number]): string =>
    `${nameOfCause(cause)} (${tellShare(chance)})`;
  const chosen = rivals.find(({ cause }) => cause === verdict);
  const others = rivals
    .filter((each) => each !== chosen && each.chance >= WORTH_NAMING)
    .map(tell)
    .join(" or ");
  if (!chosen) return `it cannot tell yet, since ${caveat}; it may be ${others}`;
  return `${caveat ? "probably " : ""}${tell(chosen)}${others && `, else ${others}`}`;
}

/** What speaks for or against each cause. */
export function tellGrounds({ verdict, caveat, rivals }: Weighing): string {
  const each = rivals.map(
    ({ cause, chance, grounds }) => `For ${nameOfCause(cause)} (${tellShare(chance)}): ${grounds}`,
  );
  return [...each, ...(verdict && caveat ? [`It acts on that now, since ${caveat}`] : [])].join(". ");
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
