import { sum } from "../support/collections.js";
import { plural } from "../support/prose.js";
import type { EventData } from "./events.js";
import type { OpenModelChange, OpenModelPart } from "./records.js";

const PARTS: Readonly<Record<OpenModelPart, string>> = {
  "step-rules": "what steps do",
  processes: "what changes by itself",
  stakes: "what kills or pays",
};

export function tellRuleWeighing({ steps, parts }: EventData["rule-weighing"]): string {
  const verdict =
    parts.length > 0
      ? `differs in ${parts.map((part) => PARTS[part] ?? part).join(", and ")}`
      : "makes the same claims";
  return `the best model of ${plural(steps, "step")} ${verdict}`;
}

export function tellRuleChanges(changes: readonly OpenModelChange[]): string {
  return (
    changes.map(({ text, isWithdrawn }) => (isWithdrawn ? `withdrawn: ${text}` : text)).join("; ") ||
    "only the counts are new"
  );
}

export function tellDeath({ value, losses }: EventData["death"]): string {
  const whole = plural(sum(losses.map(({ points }) => points)), "point");
  return `${value} ran out. Since it was last full it has lost ${whole}: ${losses.map(({ cause, points }) => `${points} ${cause}`).join(", ")}`;
}
