import { TIME_TOLERANCE } from "../../logic/time/durations.js";
import type { Visit } from "./visit.js";

/** The first wait is this long, and each further one twice as long as the last. */
const FIRST_WAIT = 0.01;
const WAITS = 30;
/** A world in real time cannot reply on the dot. */
const LATENESS = 0.5;

async function checkWaiting(visit: Visit, step: string): Promise<void> {
  const { world, findings } = visit.patient;
  for (let waits = 0; visit.last.running?.includes(step) && !visit.last.done; waits++) {
    const from = visit.last;
    if (waits === WAITS)
      return findings.fault(
        "endless",
        `${step} was still running after ${WAITS} ever longer waits`,
        'Answer a wait at the time "until" or when a step ends, and then take that step out of "running".',
      );
    const until = from.time === undefined ? undefined : from.time + FIRST_WAIT * 2 ** waits;
    const { time = 0 } = await visit.make(null, () => world.wait(undefined, until));
    if (until !== undefined && time > until + LATENESS + TIME_TOLERANCE)
      findings.advise(
        "until",
        `a wait until ${until} was answered at ${time}`,
        'Reply at the time "until" at the latest, or no step can start when its plan says.',
      );
    // Without a clock, nobody knows how many waits a step should take.
    if (until === undefined && waits === WAITS - 1) return;
  }
  // An end that is told twice shows only in the next reply.
  if (!visit.last.done) await visit.make(null);
}

async function checkCancelling(visit: Visit, step: string): Promise<void> {
  const { world, findings } = visit.patient;
  if ((await visit.make(null, () => world.cancel(step))).running?.includes(step))
    findings.advise(
      "cancel",
      `${step} was still running after it was cancelled`,
      'Stop the step that a "cancel" request names, or an agent cannot get past one that is stuck.',
    );
}

/** In a world whose steps take time, sees one to its end, and cancels one. */
export async function checkTime(visits: readonly Visit[]): Promise<void> {
  const [started] = visits.flatMap((visit) =>
    visit.moves.flatMap((step, i) => (step && visit.replies[i + 1].running?.includes(step) ? { visit, step, i } : [])),
  );
  if (!started) return;
  for (const check of [checkWaiting, checkCancelling]) {
    const { visit } = await started.visit.again(started.i + 1);
    if (visit.last.running?.includes(started.step)) await check(visit, started.step);
  }
}
