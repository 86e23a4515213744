import type { ProblemSource } from "../../agent/repair/options.js";
import { Random } from "../../support/random.js";
import { type ResetOptions, SEEDS } from "../../worlds/world.js";
import { type Breach, ProtocolError } from "../line-process.js";
import { checkArguments } from "./arguments.js";
import { checkRefusals } from "./refusals.js";
import { checkTime } from "./time.js";
import { isAccepted, type Patient, Visit } from "./visit.js";
import { walk } from "./walk.js";

const EPISODES = 3;
const MOVES = 100;
const SECONDS_TO_EXIT = 10;

const MENDS: Record<Breach, string> = {
  end: "If the command printed an error, it is above. The command must start, and answer reset, act and wait until its input ends.",
  silence: "Write one line for each request, and flush it. If the world is only slow, raise --world-timeout.",
  noise: "Print nothing but replies to standard output. In Python, python3 -m midca_world SCRIPT does this for you.",
  shape: 'A reply is one JSON object, such as {"ok": true, "facts": ["(at a b)"]}.',
};

/** What an examination is to try. */
export interface Examination {
  readonly problems: readonly ProblemSource[];
  readonly parameters?: ResetOptions["parameters"];
  readonly timeout?: number;
}

async function checkExit({ world, findings }: Patient, seconds: number): Promise<void> {
  const status = await world.dismiss(seconds);
  const mend = "Leave the loop at the end of standard input, and stop any threads.";
  if (status === undefined) findings.fault("exit", `it had not exited ${seconds} s after its input closed`, mend);
  else if (status !== 0) findings.advise("exit", `it exited with status ${status} when its input closed`, mend);
}

function whereIs({ visit, departure }: Awaited<ReturnType<Visit["again"]>>): string {
  const { length } = visit.moves;
  return `in the reply to ${length === 0 ? "the reset" : `request ${length}, ${visit.moves[length - 1] ?? "a wait"}`}, ${departure}`;
}

/** Repeats the first episode in the same process, and then in a new one. Where only the new one agrees, something is carried over. */
async function checkRepeating(first: Visit, seconds: number): Promise<void> {
  const { findings } = first.patient;
  const used = await first.again();
  await checkExit(first.patient, seconds);
  const fresh = await first.again();
  if (fresh.departure)
    findings.fault(
      "seed",
      `the same seed and steps did not repeat an episode: ${whereIs(fresh)}`,
      'Seed every random number generator with the "seed" of the reset.',
    );
  else if (used.departure && used.visit.moves.length === 0)
    findings.fault(
      "afresh",
      `a later reset with the same seed did not start afresh: ${whereIs(used)}`,
      'Build the whole state anew at each reset, from its "seed", and name the objects and goals again.',
    );
  else if (used.departure)
    findings.advise(
      "afresh",
      `an episode repeats in a new process, but not after other episodes: ${whereIs(used)}`,
      'At each reset, clear all hidden state and seed the generator with "seed". Until then, the agents in an experiment do not get the same random outcomes.',
    );
}

function advise(visits: readonly Visit[]): void {
  const { findings } = visits[0].patient;
  const steps = visits.flatMap(({ moves, replies }) =>
    moves.flatMap((move, i) => (move ? [replies.slice(i, i + 2)] : [])),
  );
  if (!visits[0].replies[0].actions)
    findings.advise(
      "actions",
      'the reply to a reset has no "actions"',
      'Add "actions": ["(move ?from - room ?to - room)"], so that repair can fit a draft to them, or start from none.',
    );
  if (!visits.some(({ words }) => words.hasGoal) && !steps.some(([, after]) => after.reward !== undefined))
    findings.advise("goals", "neither the problem nor a reply has a goal", 'Put one in the problem, or under "goals".');
  if (steps.some(([before, after]) => after.ok === undefined && !isAccepted(before, after)))
    findings.advise(
      "ok",
      'a step changed nothing, and its reply has no "ok", so it counts as refused',
      'If the world accepted that step, reply with "ok": true.',
    );
  if (visits.every(({ accepted }) => accepted === 0))
    findings.advise(
      "untried",
      "no step was found that the world accepts, so the effects of steps are untested",
      'List the steps that it would accept under "applicable".',
    );
}

/** Tries a world against the protocol, and notes what is wrong in its findings. Returns the episodes that it walked. */
export async function examine(patient: Patient, { problems, parameters, timeout }: Examination): Promise<Visit[]> {
  const random = new Random("doctor");
  const visits: Visit[] = [];
  try {
    for (let i = 0; i < Math.max(EPISODES, problems.length); i++) {
      visits.push(
        await Visit.begin(patient, { ...problems[i % problems.length], seed: random.int(SEEDS), parameters }),
      );
      await walk(visits[i], MOVES, random);
    }
    advise(visits);
    await checkRefusals(visits);
    await checkArguments(visits, random);
    await checkTime(visits);
    await checkRepeating(visits[0], Math.min(timeout ?? SECONDS_TO_EXIT, SECONDS_TO_EXIT));
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    patient.findings.fault("protocol", error.message, MENDS[error.breach]);
  } finally {
    await patient.world.close();
  }
  return visits;
}
