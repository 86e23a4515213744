import { didYouMean } from "../../support/errors.js";
import { REPLY } from "../../worlds/reply.js";
import type { WorldFindings } from "./findings.js";

/** Finds the fields of a reply that a run passes over. */
export function checkFields(sent: Readonly<Record<string, unknown>>, findings: WorldFindings): void {
  for (const field of Object.keys(sent).filter((each) => !Object.hasOwn(REPLY.shape, each)))
    findings.advise(
      "unknown field",
      `a reply has the field "${field}", which the protocol lacks${didYouMean(field, Object.keys(REPLY.shape))}`,
      "Rename it or leave it out: no agent reads it.",
    );
}
