import { InputError } from "../../support/errors.js";
import type { TraceEvent } from "../../trace/events.js";
import type { TraceStep } from "../../trace/step.js";
import { type AgentDomain, kindOf } from "../domain.js";
import type { ForkOptions, ForkResult } from "./options.js";
import { Rerun } from "./rerun.js";
import { Tape } from "./tape.js";

/**
 * Executes a recorded run again up to an event, changes something, and goes on to the end of its problems. The listeners
 * get the whole new trace.
 * @throws InputError if the trace is not of this domain, or lacks its run's inputs.
 * @example
 * const { parting } = await fork(domain, readTrace("run.jsonl"), { at: 120, kind: "informed" });
 */
export async function fork(
  domain: AgentDomain,
  trace: Iterable<TraceEvent | TraceStep>,
  options: ForkOptions,
): Promise<ForkResult> {
  const tape = new Tape(trace);
  const { at, model, kind } = options;
  if (!Number.isInteger(at) || at < 0 || at >= tape.fingerprints.length)
    throw new InputError(`the trace has no event ${at}; its last is ${tape.fingerprints.length - 1}`);
  if (model) domain.checkModel(model);
  if (kind !== undefined) kindOf(domain, kind);
  return new Rerun(domain, tape, options).run();
}
