import type { Mind } from "../cognition/mind.js";
import { isDone, taskGoalsOf } from "../cognition/tasks/task-goals.js";
import type { State } from "../logic/state.js";
import { conjuncts, isVariable, literalsIn } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { atom, type Formula, type Problem } from "../pddl/syntax.js";
import { product } from "../support/collections.js";
import { listOf } from "../support/prose.js";
import type { WorkingMemory } from "../trace/agent-state.js";
import type { Goal } from "../trace/mental-state.js";
import type { Phase } from "../trace/phases.js";
import type { EpisodeResult } from "../trace/records.js";
import type { Store } from "../trace/store.js";

export type Stop = Pick<EpisodeResult, "stopped" | "reason">;

/** The problem's goals, less those that the world has withdrawn. */
function goalsOf(problem: Problem, { withdrawn }: WorkingMemory): Formula[] {
  return [...taskGoalsOf(problem), ...conjuncts(problem.goal)].filter(
    (each) => !withdrawn?.includes(printFormula(each)),
  );
}

/** Why the episode should end after this phase, if it should. The last step is always interpreted first. */
export function whyStop({ state, working, settings, store, problem, dynamics }: Mind, phase: Phase): Stop | undefined {
  const metaBusy = store.state.meta.goals.length > 0;
  const first = (status: Goal["status"]): Goal | undefined => state.agenda.find((goal) => goal.status === status);
  if (phase === "evaluate") {
    if (working.stuck) return { stopped: "stuck", reason: working.stuck };
    if (working.done) return { stopped: "world-done", reason: "the world ended the episode" };
    const idle =
      !working.persistent &&
      !state.plan &&
      !working.clock?.running.length &&
      !first("pending") &&
      !first("delegated") &&
      !metaBusy;
    if (store.state.cycle > settings.maxCycles && !idle)
      return { stopped: "max-cycles", reason: `the limit of ${settings.maxCycles} cycles was reached` };
  }
  if (
    phase !== "plan" ||
    working.persistent ||
    working.holdsStill ||
    state.plan ||
    working.clock?.running.length ||
    first("pending") ||
    first("delegated") ||
    working.outbox.length > 0 ||
    working.inbox.length > 0 ||
    metaBusy
  )
    return undefined;
  const [unplanned, rejected, lost] = [first("unplanned"), first("rejected"), first("lost")];
  if (unplanned) return { stopped: "no-plan", reason: `${unplanned.formula} is unmet: ${unplanned.reason}` };
  const suspended = first("suspended");
  if (suspended) return { stopped: "suspended", reason: `${suspended.formula} is suspended: ${suspended.reason}` };
  if (rejected) return { stopped: "rejected", reason: "the goals that remain were rejected as harmful" };
  if (lost) return { stopped: "lost", reason: `${lost.formula} no longer holds, and nothing can restore it` };
  return goalsOf(problem, working).every(
    (goal) => isDone(printFormula(goal), working.tasks) || dynamics.holds(goal, state.world),
  )
    ? { stopped: "achieved", reason: "every goal holds" }
    : { stopped: "changed", reason: "every goal holds, but for those that were changed or dropped" };
}

/** The event that brought an episode to its end. */
export function causeOfStop({ stopped }: Stop, store: Store): number | undefined {
  if (stopped === "interrupted") return store.stopEvent;
  if (stopped === "world-done" || stopped === "stuck" || stopped === "max-cycles") return store.worldEvent;
  const status = stopped === "no-plan" ? "unplanned" : stopped;
  const unmet = store.state.mental.agenda.find((goal) => goal.status === status && status !== "achieved");
  return unmet ? store.goals.of(unmet.formula)?.latest : store.authorOf("agenda");
}

/** Whether a goal would be met or not, as the facts that the agent has not seen are one way or the other. */
function turnsOnUnseen(goal: Formula, { senses, dynamics, state, model, universe }: Mind): boolean {
  const unseen = literalsIn(goal).flatMap(({ atom: { predicate, args }, positive }) => {
    const declared = model.predicates.find(({ name }) => name === predicate)?.parameters;
    const options = args.map((term, i) =>
      isVariable(term) ? [...universe.members(declared?.[i].types ?? [])] : [term],
    );
    const facts = declared ? Array.from(product(options), (each) => atom(predicate, ...each)) : [];
    return facts.filter((fact) => senses.isUnseen(fact)).map((fact) => ({ fact, positive }));
  });
  const [wanted, unwanted] = [true, false].map((side) =>
    unseen.flatMap(({ fact, positive }) => (positive === side ? fact : [])),
  );
  return (
    dynamics.holds(goal, state.world.with(wanted, unwanted)) !==
    dynamics.holds(goal, state.world.with(unwanted, wanted))
  );
}

/** @param truth The true state, if the world can tell it. */
export function resultOf(mind: Mind, stop: Stop, truth: State | undefined): EpisodeResult {
  const { state, working, store, problem, dynamics, senses } = mind;
  const goals = goalsOf(problem, working);
  const unknown = truth || !senses.hasUnseen ? [] : goals.filter((goal) => turnsOnUnseen(goal, mind));
  const reason = `every goal should hold, but ${listOf(unknown.map(printFormula), 3)} could not be seen`;
  return {
    name: problem.name,
    goals: goals.length,
    achieved: goals.filter(
      (goal) =>
        !unknown.includes(goal) &&
        (isDone(printFormula(goal), working.tasks) || dynamics.holds(goal, truth ?? state.world)),
    ).length,
    ...(unknown.length > 0 && { unknown: unknown.length }),
    rejected: state.agenda
      .filter(({ status }) => status === "rejected")
      .map(({ formula, reason }) => ({ goal: formula, reason: reason ?? "" })),
    changed: working.changed,
    alsoMet: working.alsoMet,
    actions: working.actions,
    failedActions: working.failedActions,
    probes: working.probes,
    cycles: store.state.cycle - 1,
    ...(working.clock && { time: working.clock.now }),
    ...(unknown.length > 0 && stop.stopped === "achieved" ? { stopped: "unknown", reason } : stop),
  };
}
