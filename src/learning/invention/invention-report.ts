import { printSignature } from "../../pddl/print.js";
import type { Domain } from "../../pddl/syntax.js";
import { plural } from "../../support/prose.js";
import type { Invention } from "./invention.js";
import { tellInvention } from "./invention-words.js";
import { type Latch, priceOf } from "./latch.js";
import type { Roles } from "./roles.js";
import { OUTCOME, type StepExample } from "./tally.js";

/** An invented predicate, and the evidence for it. */
export interface InventionReport {
  readonly predicate: string;
  /** What sets, clears and needs it. */
  readonly meaning: string;
  /** How many of the steps that were learned from needed it, and how many refusals it accounts for. */
  readonly taken: number;
  readonly refused: number;
}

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

export function tellEvidence({ taken, refused }: InventionReport): string {
  return `${plural(taken, "step")} needed it, and it accounts for ${plural(refused, "refusal")}`;
}
