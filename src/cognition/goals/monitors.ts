import type { Goal } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { operate } from "./operations.js";
import { say } from "./speech.js";

function monitor(
  { formula: goal, status, reason, requester, helper, deadline, while: condition }: Goal,
  mind: Mind,
): void {
  const seen = mind.store.authorOf("world");
  const refuse = (why: string, cause: number | undefined): void => {
    if (requester) say(mind, { to: requester, act: "refuse", goal, reason: why }, cause);
    operate(mind, { operation: "drop", goal, reason: why }, cause);
  };
  if (mind.holds(goal)) {
    if (requester) say(mind, { to: requester, act: "report", goal }, seen);
  } else if (condition && !mind.holds(condition)) refuse(`its reason has gone: ${condition} no longer holds`, seen);
  else if (requester && status !== "pending") refuse(reason ?? `it is ${status}`, mind.store.authorOf("agenda"));
  else if (helper && deadline !== undefined && mind.store.state.cycle > deadline) {
    const why = `${helper} did not deliver by cycle ${deadline}`;
    say(mind, { to: helper, act: "withdraw", goal, reason: why }, mind.store.authorOf("agenda"));
    operate(mind, { operation: "resume", goal, reason: why, declinedBy: helper });
  }
}

/** Drops the goals whose reason has gone, takes back those that are overdue, and answers for those done for others. */
export function monitorGoals(mind: Mind): void {
  for (const goal of mind.state.agenda) if (goal.while ?? goal.requester ?? goal.helper) monitor(goal, mind);
}
