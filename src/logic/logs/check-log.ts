import type { Domain } from "../../pddl/syntax.js";
import type { LoggedCall } from "./call.js";
import { LogChecker, type LogStart } from "./log-checker.js";
import { callsIn, type Log } from "./log-reader.js";

interface CheckedCall {
  readonly call: LoggedCall;
  /** Why it cannot work, if the model says so. */
  readonly objection?: string;
}

/** Each call of a log with the model's word on it. A call with no error is taken to have worked, whatever that is. */
export function* checkLog(domain: Domain, log: Log, start?: LogStart): Generator<CheckedCall> {
  let [checker, episode] = [new LogChecker(domain, start), 0];
  for (const call of callsIn(log)) {
    if (call.episode !== episode) [checker, episode] = [new LogChecker(domain, start), call.episode];
    yield { call, objection: checker.objectionTo(call) };
    checker.take(call);
  }
}
