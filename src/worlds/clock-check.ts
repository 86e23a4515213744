import { ExternalError } from "../support/errors.js";
import type { Observation } from "./world.js";

/** What a reply says of time, with the step that its request started. */
type Said = Pick<Observation, "time" | "running" | "failed" | "ok">;

/** Something that a reply says of time and that cannot be so, with what would mend it. */
interface ClockFault {
  readonly kind: "clock" | "running" | "failed";
  readonly text: string;
  readonly mend: string;
}

/** @param started The step that the request asked for, if it was an act. */
export function clockFaultIn(before: Said, reply: Said, started?: string): ClockFault | undefined {
  const { time, running = [], failed = [] } = reply;
  if (time !== undefined && before.time !== undefined && time < before.time)
    return {
      kind: "clock",
      text: `its clock went back from ${before.time} to ${time}`,
      mend: 'Within an episode, "time" must never fall.',
    };
  if (time === undefined && before.time !== undefined)
    return {
      kind: "clock",
      text: 'a reply has no "time", though the last had',
      mend: 'Give "time" in every reply, or in none.',
    };
  const known = [...(before.running ?? []), ...(started && reply.ok !== false ? [started] : [])];
  const stranger = running.find((step) => !known.includes(step));
  if (stranger)
    return {
      kind: "running",
      text: `it lists ${stranger} as running, though that has ended or was never started`,
      mend: 'List under "running" just the steps that were accepted and have not ended, as they were asked for.',
    };
  const twice = failed.find((step) => running.includes(step) || (step !== started && !known.includes(step)));
  if (!twice) return undefined;
  const fault = running.includes(twice)
    ? "and also that it is running"
    : "though that has ended already or was never started";
  return {
    kind: "failed",
    text: `it says that ${twice} has failed, ${fault}`,
    mend: 'List a step under "failed" only in the first reply that does not have it under "running".',
  };
}

/** @throws ExternalError if the reply cannot follow the one before. */
export function checkClock(before: Said, reply: Said, started?: string): void {
  const fault = clockFaultIn(before, reply, started);
  if (fault) throw new ExternalError(`the world broke the protocol: ${fault.text}. ${fault.mend}`);
}
