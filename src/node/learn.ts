import { observedIn } from "../cognition/hindsight.js";
import { Knowledge } from "../cognition/knowledge.js";
import { Evidence, type Observed } from "../learning/repair/evidence.js";
import { misfitFinder } from "../learning/repair/misfit.js";
import { Dynamics } from "../logic/dynamics.js";
import { State } from "../logic/state.js";
import { parseStep, stepOf } from "../logic/step.js";
import { Universe } from "../logic/universe.js";
import type { DomainFile } from "../pddl/read-domain.js";
import { parseTrajectory } from "../pddl/read-trajectory.js";
import type { Domain } from "../pddl/syntax.js";
import { InputError } from "../support/errors.js";
import { readSource } from "./files.js";
import { loadProblemFile } from "./load-pddl.js";
import { readTrace } from "./trace-reader.js";

/** The files of one recorded run: a trajectory in AMLGym's format with its problem, or a trace. */
export type RecordedRun = { readonly problem: string; readonly trajectory: string } | { readonly trace: string };

function* fromTrajectory(domain: Domain, problem: string, trajectory: string): Generator<Observed> {
  const { objects } = loadProblemFile(problem, domain).problem;
  const universe = new Universe(domain, objects);
  const { states, steps } = parseTrajectory(readSource(trajectory), domain, objects);
  let before = State.of(states[0]);
  for (const [i, { predicate, args }] of steps.entries()) {
    const after = before.replaced(states[i + 1]);
    yield { step: stepOf(predicate, args), universe, before, after, surprising: false };
    before = after;
  }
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

/**
 * Repairs a model from recorded runs, with no world to act in. An operator with an empty body is learned cautiously.
 * @example
 * learn(parseDomain(text), [{ problem: "p01.pddl", trajectory: "p01.traj" }]).modelText();
 */
export function learn(given: DomainFile, runs: readonly RecordedRun[]): Knowledge {
  const { domain } = given;
  const knowledge = new Knowledge(given);
  knowledge.evidence = new Evidence("offline");
  for (const run of runs) {
    for (const observed of "trace" in run
      ? fromTrace(domain, run.trace)
      : fromTrajectory(domain, run.problem, run.trajectory))
      knowledge.evidence.add(observed);
  }
  knowledge.reviseAll();
  return knowledge;
}
