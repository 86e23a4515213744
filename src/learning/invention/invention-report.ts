import { printSignature } from "../../pddl/print.js";
import type { Domain } from "../../pddl/syntax.js";
import type { InventionReport } from "../../trace/records.js";
import type { Invention } from "./invention.js";
import { tellInvention } from "./invention-words.js";
import { type Latch, priceOf } from "./latch.js";
import type { Roles } from "./roles.js";
import { OUTCOME, type StepExample } from "./tally.js";

export function reportOfInvention(
  invention: Invention,
  latch: Latch,
  domain: Domain,
  examples: ReadonlyMap<string, readonly StepExample[]>,
  roles: Roles,
): InventionReport {
  const needing = [...latch.needs.keys()].flatMap(({ operator, slot }) =>
    (examples.get(operator) ?? []).filter(({ outcome, histories }) => outcome === OUTCOME.taken && histories[slot]),
  );
  return {
    predicate: printSignature(invention),
    meaning: tellInvention(invention, domain),
    taken: new Set(needing).size,
    refused: (priceOf(latch, examples, roles)?.forbidden ?? []).filter(({ outcome }) => outcome === OUTCOME.refused)
      .length,
  };
}
