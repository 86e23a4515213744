import { namesOf } from "../../pddl/formulas.js";
import { type Goal, goalsWith } from "../../trace/mental-state.js";
import type { Attempt, Effort } from "../deliberation.js";
import type { BuiltInAction, Mind } from "../mind.js";
import { withPlenty } from "../model-views.js";
import { protectedGoals } from "../protection.js";
import { rejectionOf } from "../rejection.js";

type Setback = Pick<Goal, "status" | "reason" | "obstacle">;

/** Says why some goals got no plan. A resource is short if they would get one without the need for it. */
async function whyNot(mind: Mind, result: Attempt, goals: readonly string[], together: boolean): Promise<Setback> {
  const { episode, state } = mind;
  const status = "unplanned";
  mind.cite(result.invalid);
  if (result.invalid !== undefined && result.outcome === "gave-up")
    return { status, obstacle: "invalid-plans", reason: result.reason };
  const { resources } = episode.faculties;
  const others = together ? " together with the other goals" : "";
  for (const short of [...resources.map((each) => [each]), ...(resources.length > 1 ? [resources] : [])]) {
    if ((await episode.plan(state.world, goals, "quick", withPlenty(episode.own, short))).outcome !== "plan") continue;
    // A search that gave up proves nothing, but the hint is worth following first.
    const sure = result.outcome === "unsolvable" ? "is" : "may be";
    return {
      status,
      obstacle: "resource",
      reason: `there ${sure} too little ${namesOf(short).join(" and ")} for it${others}`,
    };
  }
  return result.outcome === "gave-up"
    ? { status, obstacle: "search", reason: `the planner gave up: ${result.reason}` }
    : { status, obstacle: "model", reason: `the model has no plan for it${others}` };
}

/** Failing a plan for all goals, finds one for as many as will go together, and a verdict on each of the others. */
async function planForSome(mind: Mind, failure: Attempt, verdicts: Map<string, Setback>): Promise<Attempt> {
  const { episode, state } = mind;
  const ask = (goals: readonly string[], effort: Effort = "quick"): Promise<Attempt> =>
    episode.plan(state.world, goals, effort);
  const protect = protectedGoals(episode, state);
  const held = goalsWith(state, "achieved");
  const kept = [...held];
  const wanted = state.goals.filter((goal) => !held.includes(goal));
  const judge = async (goal: string, result: Attempt, together: boolean): Promise<void> => {
    const harmful =
      protect.length > 0 &&
      result.outcome === "unsolvable" &&
      (!together || (await ask([...protect, goal])).outcome === "unsolvable");
    const reckless = harmful ? await ask([goal]) : undefined;
    const reason = reckless?.outcome === "plan" ? rejectionOf(mind, goal, reckless.steps, protect) : undefined;
    const verdict: Setback = reason
      ? { status: "rejected", reason }
      : await whyNot(mind, result, [...kept, goal], together);
    // A problem's goals are meant to go together, so if they do not, the model is in doubt. A later request may just clash.
    const isExtra = state.agenda.some(({ formula, standing }) => formula === goal && !standing);
    const clashes =
      verdict.obstacle === "model" &&
      isExtra &&
      kept.length > protect.length &&
      (await ask([...protect, goal])).outcome === "plan";
    verdicts.set(
      goal,
      clashes ? { ...verdict, obstacle: "conflict", reason: "it does not go with the other goals" } : verdict,
    );
  };

  const unreachable = failure.outcome === "unsolvable" ? (failure.unreachable ?? []).map((i) => state.goals[i]) : [];
  for (const goal of wanted) if (unreachable.includes(goal)) await judge(goal, failure, false);
  const rest = wanted.filter((goal) => !verdicts.has(goal));
  if (rest.length === 0) return failure;
  let best = verdicts.size > 0 ? await ask([...held, ...rest], "full") : failure;
  if (best.outcome === "plan") return best;

  const whole = best;
  for (const goal of rest) {
    const result = kept.length + 1 === held.length + rest.length ? whole : await ask([...kept, goal]);
    if (result.outcome === "plan") {
      kept.push(goal);
      best = result;
    } else await judge(goal, result, kept.length > protect.length);
  }
  return best;
}

/** Plans for all the current goals at once, if there is no plan already. */
export const plan: BuiltInAction = {
  name: "plan",
  phase: "plan",
  reads: ["goals", "world"],
  run(mind) {
    if (mind.state.plan === null && mind.state.goals.length > 0) return makePlan(mind);
  },
};

async function makePlan(mind: Mind): Promise<void> {
  const { episode, state } = mind;
  const { settings, knowledge } = episode.faculties;
  const verdicts = new Map<string, Setback>();
  const whole = await episode.plan(state.world, state.goals, "full");
  const result = whole.outcome !== "plan" && settings.goalReasoning ? await planForSome(mind, whole, verdicts) : whole;
  const steps = result.outcome === "plan" && (verdicts.size === 0 || settings.partialPlans) ? result.steps : [];
  const harmful = [...verdicts.values()].some(({ status }) => status === "rejected");
  const leftOut: Setback | undefined =
    steps.length > 0
      ? undefined
      : harmful
        ? { status: "rejected", reason: "this agent meets all its goals or none, and another is harmful" }
        : await whyNot(mind, whole, state.goals, verdicts.size > 0);
  if (whole.outcome === "plan") episode.deliberation.failed.clear();
  const current = new Set(state.goals);
  mind.cite(whole.decision);
  mind.cite(knowledge.versions.at(-1)?.event);
  mind.reviseAgenda((goal) => {
    const verdict =
      verdicts.get(goal.formula) ?? (goal.status === "pending" && current.has(goal.formula) ? leftOut : undefined);
    return verdict ? { ...goal, ...verdict } : goal;
  });
  if (steps.length > 0) mind.set("plan", { steps: [...steps], done: 0 });
  if (steps.length === 0 || verdicts.size > 0)
    mind.set("goals", steps.length === 0 ? [] : state.goals.filter((goal) => !verdicts.has(goal)));
}
