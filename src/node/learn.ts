import { observedIn } from "../cognition/hindsight.js";
import { Knowledge } from "../cognition/knowledge.js";
import { Evidence } from "../learning/evidence/evidence.js";
import { misfitFinder } from "../learning/evidence/misfit.js";
import type { Observed } from "../learning/evidence/transition.js";
import type { Recording } from "../learning/recordings/recording.js";
import { type Damage, restore } from "../learning/recordings/restore.js";
import { Dynamics } from "../logic/dynamics.js";
import { State } from "../logic/state.js";
import { parseStep } from "../logic/step.js";
import { Universe } from "../logic/universe.js";
import { conjuncts } from "../pddl/formulas.js";
import { refuseHierarchy } from "../pddl/networks.js";
import type { DomainFile } from "../pddl/read-domain.js";
import { parseTrajectory } from "../pddl/read-trajectory.js";
import { refuseTime } from "../pddl/snaps.js";
import type { Domain, Problem } from "../pddl/syntax.js";
import { obtain, sum } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { loadProblemFile } from "./load-pddl.js";
import { readSource } from "./read-file.js";
import { readTrace } from "./trace-reader.js";

/** The files of one recorded run: a trajectory with its problem, or a trace. */
export type RecordedRun = { readonly problem: string; readonly trajectory: string } | { readonly trace: string };

/** The same, or a trajectory that has no problem. */
export type RunFiles = RecordedRun | { readonly problem?: undefined; readonly trajectory: string };

function loadRecording(domain: Domain, file: string, problem: Problem | undefined): Recording {
  const trajectory = parseTrajectory(readSource(file), domain, problem?.objects);
  const goals = (problem ? conjuncts(problem.goal) : []).filter((part) => part.kind === "atom");
  const universe = new Universe(domain, trajectory.objects);
  return { ...trajectory, universe, init: problem?.init, values: problem?.values, goals, statics: new Map() };
}

function* fromTrace(domain: Domain, file: string): Generator<Observed> {
  let dynamics = new Dynamics(domain, new Universe(domain, []));
  const misfitOf = misfitFinder(domain);
  let previous = State.of([]);
  let interpreted: number | undefined;
  for (const { event, before } of readTrace(file)) {
    if (event.type === "episode" && !dynamics.universe.isOf(event.objects))
      dynamics = new Dynamics(domain, new Universe(domain, event.objects));
    if (event.type === "episode") interpreted = undefined;
    if (event.type !== "mental") continue;
    if (event.action === "perceive") previous = before.world;
    // As a living agent does, it takes the state with which Interpret ended.
    const observed =
      interpreted !== undefined && event.phase !== "interpret"
        ? observedIn({ dynamics, previous, stepOf: parseStep }, before, interpreted)
        : undefined;
    interpreted = event.phase === "interpret" ? event.id : undefined;
    if (!observed) continue;
    const misfit = misfitOf(observed);
    if (misfit) throw new InputError(`${file}:${event.id + 1}:1: ${misfit}`);
    yield observed;
  }
}

/** The evidence in some recorded runs, with what was estimated about the trajectories. Nothing is derived from it yet. */
export function readRuns(given: DomainFile, runs: readonly RunFiles[]): { knowledge: Knowledge; damage: Damage } {
  const { domain } = given;
  refuseTime(domain, "learning from recorded runs");
  refuseHierarchy("learning from recorded runs", domain);
  const problems = new Map<string, Problem>();
  const problemIn = (file: string | undefined): Problem | undefined =>
    file === undefined ? undefined : obtain(problems, file, () => loadProblemFile(file, domain).problem);
  const recordings = runs.flatMap((run) =>
    "trace" in run ? [] : loadRecording(domain, run.trajectory, problemIn(run.problem)),
  );
  const { steps, damage } = restore(domain, recordings);
  const share = damage.observed * (1 - sum(damage.misreading));
  const knowledge = new Knowledge(given, { evidence: new Evidence(domain, "offline", share) });
  for (const [name, gauge] of damage.gauges) knowledge.calibrate(name, gauge);
  let next = 0;
  for (const run of runs) {
    knowledge.evidence.beginEpisode();
    for (const observed of "trace" in run ? fromTrace(domain, run.trace) : steps[next++])
      knowledge.evidence.add(observed);
  }
  return { knowledge, damage };
}

/**
 * Repairs a model from recorded runs, with no world to act in. An operator with an empty body is learned cautiously.
 * Trajectories may be partial or noisy; the rates are estimated from them.
 * @example
 * learn(parseDomain(text), [{ problem: "p01.pddl", trajectory: "p01.traj" }]).modelText();
 */
export function learn(given: DomainFile, runs: readonly RunFiles[]): Knowledge {
  const { knowledge } = readRuns(given, runs);
  knowledge.preview();
  return knowledge;
}
