import { NEED_FOR, testedPart, untestedAmong } from "../../confidence/untested-steps.js";
import { parseStep, textsOf } from "../../logic/step.js";
import { isAction } from "../../pddl/snaps.js";
import { atom } from "../../pddl/syntax.js";
import { groupBy, obtain } from "../../support/collections.js";
import { rounded } from "../../support/odds.js";
import type { Random } from "../../support/random.js";
import { type Goal, goalsWith, isTaskGoal } from "../../trace/mental-state.js";
import type { Attempt, Effort } from "../attempt.js";
import { canAfford, costOfSteps, keepToBudget, objectionToProbe, tellOverspending } from "../goals/budget.js";
import { planToFindOut } from "../goals/find-out.js";
import { practiceStep } from "../goals/practice.js";
import { gamblesFor } from "../goals/risk.js";
import type { BuiltInAction, Mind } from "../mind.js";
import { avoidedName, withAvoidance } from "../model-views.js";
import { protectedGoals } from "../protection.js";
import { rejectionOf } from "../rejection.js";
import { adoptTasks } from "../tasks/follow-tasks.js";
import { doomedStep } from "../time/next-request.js";
import { adoptPlan } from "../time/timed-plan.js";

/** A plan that rests on nothing untested may cost so many times as much. */
const COST_OF_CAUTION = 2;

/** Why a goal is set aside, and if that is for lack of a plan, what the planner was asked and said. */
interface Setback {
  readonly marks: Pick<Goal, "status" | "reason" | "obstacle">;
  readonly asked?: readonly string[];
  readonly attempt?: Attempt;
}

/** Reports what the planner said. Whether something deeper is behind it is for the meta level to find out. */
function unplanned(attempt: Attempt, asked: readonly string[], together: boolean): Setback {
  const marks: Omit<Setback["marks"], "status"> =
    attempt.outcome !== "gave-up"
      ? { obstacle: "model", reason: `the model has no plan for it${together ? " together with the other goals" : ""}` }
      : attempt.invalid === undefined
        ? { obstacle: "search", reason: `the planner gave up: ${attempt.reason}` }
        : { obstacle: "invalid-plans", reason: attempt.reason };
  return { marks: { status: "unplanned", ...marks }, asked, attempt };
}

/** Failing a plan for all goals, finds one for as many as will go together, and a setback for each of the others. */
async function planForSome(mind: Mind, failure: Attempt, setbacks: Map<string, Setback>): Promise<Attempt> {
  const { state } = mind;
  const ask = (goals: readonly string[], effort: Effort = "quick"): Promise<Attempt> => mind.attempt(goals, effort);
  const protect = protectedGoals(mind);
  const held = new Set(goalsWith(state, "achieved"));
  const extra = new Set(state.agenda.filter(({ standing }) => !standing).map(({ formula }) => formula));
  const wanted = state.goals.filter((goal) => !held.has(goal));
  const kept: string[] = [];
  const setbackOf = async (goal: string, result: Attempt, together: boolean): Promise<Setback> => {
    const harmful =
      protect.length > 0 &&
      result.outcome === "unsolvable" &&
      (!together || (await ask([...protect, goal])).outcome === "unsolvable");
    const reckless = harmful ? await ask([goal]) : undefined;
    const reason =
      reckless?.outcome === "plan" ? rejectionOf(mind, goal, reckless.steps.map(parseStep), protect) : undefined;
    if (reason) return { marks: { status: "rejected", reason } };
    const setback = unplanned(result, [...kept, goal], together);
    // A problem's goals are meant to go together, so if they do not, the model is in doubt. A later request may just clash.
    const clashes =
      setback.marks.obstacle === "model" &&
      extra.has(goal) &&
      held.size + kept.length > protect.length &&
      (await ask([...protect, goal])).outcome === "plan";
    return clashes
      ? {
          ...setback,
          marks: { status: "unplanned", obstacle: "conflict", reason: "it does not go with the other goals" },
        }
      : setback;
  };

  const conditions = state.goals.filter((goal) => !isTaskGoal(goal));
  const unreachable = new Set(failure.outcome === "unsolvable" ? failure.unreachable?.map((i) => conditions[i]) : []);
  for (const goal of wanted) if (unreachable.has(goal)) setbacks.set(goal, await setbackOf(goal, failure, false));
  const rest = wanted.filter((goal) => !setbacks.has(goal));
  if (rest.length === 0) return failure;
  let best = setbacks.size > 0 ? await ask([...held, ...rest], "full") : failure;
  if (best.outcome === "plan") return best;

  const whole = best;
  // A problem's tasks and its goals stand or fall together.
  const block = rest.some((goal) => isTaskGoal(goal) && !extra.has(goal))
    ? rest.filter((goal) => !extra.has(goal))
    : [];
  const alone = rest.filter((goal) => block.length === 0 || extra.has(goal)).map((goal) => [goal]);
  for (const unit of block.length > 0 ? [block, ...alone] : alone) {
    const result =
      kept.length + unit.length === rest.length
        ? whole
        : await ask([...held, ...kept, ...unit], unit === block ? "full" : "quick");
    if (result.outcome === "plan") {
      kept.push(...unit);
      best = result;
      continue;
    }
    const setback =
      unit === block
        ? unplanned(result, block, false)
        : await setbackOf(unit[0], result, held.size + kept.length > protect.length);
    for (const goal of unit) setbacks.set(goal, setback);
  }
  return best;
}

function report({ store }: Mind, setbacks: ReadonlyMap<string, Setback>): void {
  for (const [{ asked, attempt }, entries] of groupBy(setbacks, ([, setback]) => setback)) {
    if (!asked || !attempt) continue;
    const outcome = attempt.outcome === "gave-up" ? "gave-up" : "unsolvable";
    store.cite(attempt.invalid);
    const goals = entries.map(([goal]) => goal);
    const event = store.record({ type: "no-plan", goals, asked, outcome }, [attempt.invalid, store.authorOf("goals")]);
    store.cite(event);
    for (const goal of goals) store.goals.claim(goal, event);
  }
}

/** Once all that is safe is done, goes for the harmful goal that pays best, if the agent accepts its risk. */
async function takeRisk(mind: Mind, setbacks: ReadonlyMap<string, Setback>): Promise<boolean> {
  const { store } = mind;
  const harmful = [...setbacks].filter(([, { marks }]) => marks.status === "rejected").map(([goal]) => goal);
  const best = (await gamblesFor(harmful, mind)).find(({ steps }) => canAfford(steps, mind));
  if (!best) return false;
  const { goal, steps, harm, gain } = best;
  store.cite(
    store.record({ type: "risk", goal, harm: rounded(harm), gain: rounded(gain) }, [
      ...mind.knowledge.oddsEventsFor(steps),
      store.authorOf("goals"),
    ]),
  );
  store.reviseAgenda((each) =>
    each.formula !== goal && setbacks.has(each.formula) ? { ...each, ...setbacks.get(each.formula)?.marks } : each,
  );
  adoptPlan(mind, { steps: [...steps], done: 0 });
  store.set("goals", [goal]);
  return true;
}

/** A plan for all the goals that does without some steps, if there is one. */
async function planAround(mind: Mind, avoided: readonly string[]): Promise<Attempt | undefined> {
  const steps = avoided.map(parseStep);
  const model = withAvoidance(mind.own, [...new Set(steps.map(({ operator }) => operator))]);
  const marked = mind.state.world.with(steps.map(({ operator, args }) => atom(avoidedName(operator), ...args)));
  const result = await mind.attempt(mind.state.goals, "full", model, marked);
  return result.outcome === "plan" ? result : undefined;
}

/** A plan that rests on nothing untested, in the place of one that does, if it does not cost much more. */
async function preferTested(mind: Mind, found: Attempt): Promise<Attempt> {
  const { knowledge, settings, state, dynamics, own, model } = mind;
  const { evidence, versions } = knowledge;
  if (found.outcome !== "plan" || !settings.metacognition || found.happenings || found.tasks) return found;
  const hasWorked = (text: string): boolean => evidence.hasWorked(mind.stepOf(text).operator);
  const isRisky = (steps: readonly string[]): boolean =>
    // Until the model has needed a repair, an operator that has worked is taken as written.
    versions.length === 0
      ? !steps.every(hasWorked)
      : untestedAmong(
          steps.map((text) => mind.stepOf(text)),
          state.world,
          dynamics,
          knowledge,
          NEED_FOR.detour,
        ).length > 0;
  if (!own.operators.some(({ name }) => evidence.hasWorked(name)) || !isRisky(found.steps)) return found;
  const other = await mind.attempt(state.goals, "quick", testedPart(own, knowledge, model));
  const most = settings.optimal || settings.budget !== undefined ? 1 : COST_OF_CAUTION;
  return other.outcome === "plan" && other.cost <= most * found.cost && !isRisky(other.steps) ? other : found;
}

async function makePlan(mind: Mind): Promise<void> {
  const { state, store, settings } = mind;
  const setbacks = new Map<string, Setback>();
  store.recorder.occasion = store.authorOf("goals");
  const whole =
    (mind.working.avoided && (await planAround(mind, mind.working.avoided))) ??
    (await preferTested(mind, await mind.attempt(state.goals, "full")));
  const { clock } = mind.working;
  // The goals are not given up before the running steps have ended.
  if (clock?.running.length && whole.outcome !== "plan") return;
  const search = whole.outcome === "plan" ? undefined : await planToFindOut(mind);
  if (search && canAfford(search.steps, mind)) return adoptPlan(mind, search);
  const result = whole.outcome !== "plan" && settings.goalReasoning ? await planForSome(mind, whole, setbacks) : whole;
  const isUsable = result.outcome === "plan" && (setbacks.size === 0 || settings.partialPlans);
  const happenings = isUsable ? result.happenings : undefined;
  const steps =
    happenings?.map(({ step }) => step) ??
    (isUsable ? result.steps.slice(0, settings.goalReasoning ? result.sure : undefined) : []);
  const tasks = isUsable && result.tasks ? adoptTasks(mind, result.tasks) : undefined;
  if (steps.length === 0 && (await takeRisk(mind, setbacks))) return;
  if (steps.length === 0) {
    const current = new Set(state.goals);
    const pending = goalsWith(state, "pending").filter((goal) => current.has(goal) && !(tasks && mind.holds(goal)));
    const leftOut: Setback = [...setbacks.values()].some(({ marks }) => marks.status === "rejected")
      ? { marks: { status: "rejected", reason: "this agent meets all its goals or none, and another is harmful" } }
      : unplanned(whole, pending, setbacks.size > 0);
    for (const goal of pending) obtain(setbacks, goal, () => leftOut);
  }
  // These may lack a plan only for want of a look, so the model is not in doubt.
  for (const [goal, { marks }] of setbacks) {
    if (!search || marks.obstacle !== "model") continue;
    const reason = tellOverspending("looking for what it needs", costOfSteps(search.steps, mind), mind);
    setbacks.set(goal, { marks: { status: "suspended", obstacle: "budget", reason } });
  }
  report(mind, setbacks);
  store.cite(whole.decision);
  store.cite(mind.knowledge.versions.at(-1)?.event);
  for (const event of mind.knowledge.oddsEvents.values()) store.cite(event);
  store.reviseAgenda((goal) => {
    const setback = setbacks.get(goal.formula);
    return setback ? { ...goal, ...setback.marks } : goal;
  });
  if (steps.length > 0)
    store.set("plan", {
      steps: [...steps],
      done: 0,
      ...(tasks && { tasks }),
      ...(happenings && { times: happenings.map(({ time }) => time) }),
    });
  if (steps.length === 0 || setbacks.size > 0)
    store.set("goals", steps.length === 0 ? [] : state.goals.filter((goal) => !setbacks.has(goal)));
}

function takeAnyStep(mind: Mind, random: Random): void {
  const { working, dynamics, state, own, store } = mind;
  const steps = working.applicable ?? textsOf(dynamics.applicable(state.world, own.operators.filter(isAction)));
  if (steps.length > 0) {
    adoptPlan(mind, { steps: [random.pick(steps)], done: 0 });
    return;
  }
  store.reviseAgenda((goal) =>
    goal.status === "pending" ? { ...goal, status: "unplanned", reason: "no step is possible" } : goal,
  );
  store.set("goals", []);
}

async function practiseOrPlan(mind: Mind): Promise<void> {
  const practice = practiceStep(mind);
  if (practice && !(await objectionToProbe(practice.steps, mind))) adoptPlan(mind, practice);
  else await makePlan(mind);
}

/** Plans for all the current goals at once, if there is no plan already. */
export const plan: BuiltInAction = {
  name: "plan",
  phase: "plan",
  reads: ["goals", "world"],
  run(mind) {
    const { clock } = mind.working;
    // What a cancelled step leaves behind has to be seen first.
    if (mind.state.plan === null && mind.state.goals.length > 0 && !(clock && doomedStep(mind, clock))) {
      if (!mind.random) return practiseOrPlan(mind).then(() => keepToBudget(mind));
      takeAnyStep(mind, mind.random);
    }
    return keepToBudget(mind);
  },
};
