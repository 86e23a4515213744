import { listOf, plural } from "../support/prose.js";
import type { TraceEvent } from "./events.js";
import type { MethodRepair } from "./records.js";

export function tellMethodRepair({ method, change }: MethodRepair): string {
  return `${method}: ${change}`;
}

export function tellMethodWeighing({
  operators,
  problems,
  written,
  best,
  repairs,
}: TraceEvent<"method-weighing">): string {
  const occasion = operators ? `with ${listOf(operators)} repaired, ` : "";
  const asWritten = `the methods as written solve ${written.solved} of ${plural(problems, "problem")}`;
  if (!repairs?.length) {
    const finding = repairs
      ? "so their repairs are not needed"
      : best.solved < problems
        ? "and no further edit helps"
        : "and nothing needs to change";
    return `${occasion}${asWritten}, ${finding}`;
  }
  return `${occasion}${asWritten} (${Math.round(written.bits)} bits); with ${plural(repairs.length, "method")} edited or added, ${best.solved} (${Math.round(best.bits)} bits)`;
}
