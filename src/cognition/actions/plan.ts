import type { PlanResult } from "../../planning/planner.js";
import type { Goal } from "../../trace/mental-state.js";
import type { MentalAction, Mind } from "../mind.js";
import { protectedGoals } from "../protection.js";
import { rejectionOf } from "../rejection.js";

type Verdict = Pick<Goal, "status" | "reason">;

function whyNot(result: PlanResult, together: boolean): Verdict {
  const reason =
    result.outcome === "gave-up"
      ? `the planner gave up: ${result.reason}`
      : `the model has no plan for it${together ? " together with the other goals" : ""}`;
  return { status: "unplanned", reason };
}

/** Failing a plan for all goals, finds one for as many as will go together, and a verdict on each of the others. */
async function planForSome(mind: Mind, failure: PlanResult, verdicts: Map<string, Verdict>): Promise<PlanResult> {
  const { episode, state } = mind;
  const ask = (goals: readonly string[], effort: "full" | "quick" = "quick"): Promise<PlanResult> =>
    episode.plan(
      state.world,
      goals.map((goal) => episode.formula(goal)),
      effort,
    );
  const protect = protectedGoals(episode, state);
  const held = state.agenda.filter(({ status }) => status === "achieved").map(({ formula }) => formula);
  const wanted = state.goals.filter((goal) => !held.includes(goal));
  const judge = async (goal: string, result: PlanResult, together: boolean): Promise<void> => {
    const harmful =
      protect.length > 0 &&
      result.outcome === "unsolvable" &&
      (!together || (await ask([...protect, goal])).outcome === "unsolvable");
    const reckless = harmful ? await ask([goal]) : undefined;
    const reason = reckless?.outcome === "plan" ? rejectionOf(mind, goal, reckless.steps, protect) : undefined;
    verdicts.set(goal, reason ? { status: "rejected", reason } : whyNot(result, together));
  };

  const unreachable = failure.outcome === "unsolvable" ? (failure.unreachable ?? []).map((i) => state.goals[i]) : [];
  for (const goal of wanted) if (unreachable.includes(goal)) await judge(goal, failure, false);
  const rest = wanted.filter((goal) => !verdicts.has(goal));
  if (rest.length === 0) return failure;
  let best = verdicts.size > 0 ? await ask([...held, ...rest], "full") : failure;
  if (best.outcome === "plan") return best;

  const kept = [...held];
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
export const plan: MentalAction = {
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
  const verdicts = new Map<string, Verdict>();
  const whole = await episode.plan(
    state.world,
    state.goals.map((goal) => episode.formula(goal)),
    "full",
  );
  const result = whole.outcome !== "plan" && settings.goalReasoning ? await planForSome(mind, whole, verdicts) : whole;
  const steps = result.outcome === "plan" && (verdicts.size === 0 || settings.partialPlans) ? result.steps : [];
  const harmful = [...verdicts.values()].some(({ status }) => status === "rejected");
  const leftOut: Verdict = harmful
    ? { status: "rejected", reason: "this agent meets all its goals or none, and another is harmful" }
    : whyNot(whole, verdicts.size > 0);
  const current = new Set(state.goals);
  mind.cite(knowledge.versions.at(-1)?.event);
  mind.reviseAgenda((goal) => {
    const verdict =
      verdicts.get(goal.formula) ??
      (steps.length === 0 && goal.status === "pending" && current.has(goal.formula) ? leftOut : undefined);
    return verdict ? { ...goal, ...verdict } : goal;
  });
  if (steps.length > 0) mind.set("plan", { steps: [...steps], done: 0 });
  if (steps.length === 0 || verdicts.size > 0)
    mind.set("goals", steps.length === 0 ? [] : state.goals.filter((goal) => !verdicts.has(goal)));
}
