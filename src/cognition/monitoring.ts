import { type State, type StateChange, textOf } from "../logic/state.js";
import { and } from "../pddl/syntax.js";
import { isTaskGoal, type Plan } from "../trace/mental-state.js";
import type { Mind } from "./mind.js";
import type { MonitoringKind } from "./settings.js";
import { tasksStillWork } from "./tasks/follow-tasks.js";
import { worksInTime } from "./time/timed-plan.js";

/** Whether the rest of the plan would meet the current goals from a state. */
export function stillWorks(plan: Plan, mind: Mind, from: State = mind.state.world): boolean {
  if (plan.times) return worksInTime(plan, mind, from);
  if (plan.tasks) return tasksStillWork(plan, mind, from);
  const [{ steps, done }, { dynamics, lexicon, state }] = [plan, mind];
  const rest = steps.slice(done).map((step) => lexicon.step(step));
  return !dynamics.faultOf(
    rest,
    from,
    and(state.goals.flatMap((goal) => (isTaskGoal(goal) ? [] : lexicon.formula(goal)))),
  );
}

/** Of the unforeseen changes, those that one kind of expectation (Dannenhauer and Muñoz-Avila, 2015) is about. */
type Watch = (facts: readonly string[], mind: Mind, expected: State) => readonly string[];

/** The facts whose change breaks a test: each that does so alone, or else all. */
function breaking(
  facts: readonly string[],
  expected: State,
  seen: State,
  test: (state: State) => boolean,
): readonly string[] {
  if (test(seen) || !test(expected)) return [];
  const alone = facts.filter((fact) => !test(seen.has(fact) ? expected.with([fact]) : expected.with([], [fact])));
  return alone.length > 0 ? alone : facts;
}

/** The atoms that the model says the last step set. */
function effectsOfLastStep(mind: Mind): string[] {
  const { state } = mind;
  const step = state.lastAction?.step;
  const { adds = [], deletes = [] } = (step && mind.dynamics.changesOf(mind.previous, mind.stepOf(step))) || {};
  return [...adds, ...deletes].map(({ predicate, args }) => textOf(predicate, args));
}

const WATCHES: Readonly<Record<Exclude<MonitoringKind, "state">, Watch>> = {
  immediate(facts, mind, expected) {
    const { plan, world } = mind.state;
    const next = plan?.steps[plan.done];
    const needed = next
      ? breaking(facts, expected, world, (state) => mind.dynamics.next(state, mind.stepOf(next)) !== undefined)
      : [];
    const effects = effectsOfLastStep(mind);
    return facts.filter((fact) => effects.includes(fact) || needed.includes(fact));
  },
  informed(facts, mind) {
    for (const fact of effectsOfLastStep(mind))
      if (!mind.working.effects.includes(fact)) mind.store.append("effects", fact);
    return facts.filter((fact) => mind.working.effects.includes(fact));
  },
  // Running the rest of the plan tests the same condition as regressing the goals through it, and suits any PDDL.
  regression(facts, mind, expected) {
    const { plan, world } = mind.state;
    return plan && facts.length > 0 ? breaking(facts, expected, world, (state) => stillWorks(plan, mind, state)) : [];
  },
};

/** The part of the difference between the expected and the seen state that the agent notices. */
export function noticed(mind: Mind, expected: State): StateChange {
  const { state } = mind;
  const { discovered, aside } = state.lastAction ?? {};
  const corrected = (aside ? [...aside, ...(discovered ?? [])] : discovered)?.reduce(
    (world, fact) => world.setting(fact, state.world.has(fact)),
    expected,
  );
  // What is only believed cannot be a surprise.
  const change = mind.knowledge.tracker.believing(corrected ?? expected, state.world).changeTo(state.world);
  const { expectations } = mind.settings;
  if (expectations === "state") return change;
  const facts = [...change.added, ...change.deleted];
  // A probe is there to see all that a step does.
  const watched = new Set(state.lastAction?.probe ? facts : WATCHES[expectations](facts, mind, expected));
  const overlooked = facts.filter((fact) => !watched.has(fact));
  if (overlooked.length > 0 && state.lastAction) mind.store.set("lastAction", { ...state.lastAction, overlooked });
  return {
    added: change.added.filter((fact) => watched.has(fact)),
    deleted: change.deleted.filter((fact) => watched.has(fact)),
  };
}
