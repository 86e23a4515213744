import { comparisonsIn, conjuncts } from "../../pddl/formulas.js";
import { and, type Domain } from "../../pddl/syntax.js";
import { listOf, plural } from "../../support/prose.js";
import type { GoalFate } from "../../trace/goal-fate.js";
import { goalsWith, isTaskGoal } from "../../trace/mental-state.js";
import type { Grounds, WhyNotOptions } from "./answer.js";
import { tellBlockage } from "./blockage.js";
import { Counterfactual, tellPlan } from "./counterfactual.js";
import type { StepWithBeliefs } from "./step-with-beliefs.js";

type Prospects = Omit<Grounds, "verdict">;

function withoutBounds(domain: Domain): Domain {
  const operators = domain.operators.map((operator) => ({
    ...operator,
    precondition: and(conjuncts(operator.precondition).filter((part) => comparisonsIn(part).length === 0)),
  }));
  return { ...domain, operators };
}

/** For a goal that is proved to have no plan, though nothing that it needs is plainly out of reach. */
async function tellDeadlock(goal: string, counterfactual: Counterfactual): Promise<string> {
  const { dynamics, state, own } = counterfactual;
  const formula = counterfactual.formula(goal);
  const hasBounds = own.operators.some(({ precondition }) => comparisonsIn(precondition).length > 0);
  const loose = hasBounds ? await counterfactual.plan([formula], withoutBounds) : undefined;
  const fault = loose?.outcome === "plan" && counterfactual.faultOf(loose.steps, formula);
  if (fault) return `It would have a plan but for the numbers. In one such plan, ${fault}.`;
  return comparisonsIn(formula).length > 0
    ? `No order of steps makes it true, and ${dynamics.falsehood(formula, state.world)}.`
    : "Each thing that it needs can be brought about, but no order of steps brings about all of them.";
}

/** What the agent could have done for a goal by itself: the best plan, or what rules one out. */
async function prospectsOf(goal: string, counterfactual: Counterfactual): Promise<Prospects> {
  const formula = counterfactual.formula(goal);
  const blocked = await counterfactual.blockage(formula);
  if (blocked) return { blocked, sentences: [tellBlockage(blocked)] };
  const goals = [formula, ...counterfactual.protectedGoals.map((each) => counterfactual.formula(each))];
  const safe = await counterfactual.best(goals);
  if (safe.outcome === "plan") {
    const alternative = { ...counterfactual.priced(safe.steps), isCheapest: safe.isCheapest ?? false };
    const which = alternative.isCheapest ? "cheapest plan" : "best plan found";
    return {
      alternative,
      sentences: [`The ${which} for it alone ${tellPlan(alternative)}.`, ...counterfactual.tellLuck(safe, goals)],
    };
  }
  const reckless =
    safe.outcome === "unsolvable" && counterfactual.protectedGoals.length > 0
      ? await counterfactual.plan([formula])
      : safe;
  if (reckless.outcome === "unsolvable") return { sentences: [await tellDeadlock(goal, counterfactual)] };
  const harm = reckless.outcome === "plan" ? reckless.harm : undefined;
  return harm
    ? { harms: harm.harms, sentences: [`Every plan for it does harm: ${harm.step} would undo ${listOf(harm.harms)}.`] }
    : { sentences: [] };
}

/** The first of the other goals with which alone a goal has no plan. */
async function tellClash(goal: string, counterfactual: Counterfactual): Promise<string[]> {
  const others = goalsWith(counterfactual.state, "achieved", "pending").filter(
    (each) => each !== goal && !isTaskGoal(each),
  );
  for (const other of others) {
    const { outcome } = await counterfactual.plan([goal, other].map((each) => counterfactual.formula(each)));
    if (outcome === "unsolvable") return [`No plan meets both it and ${other}.`];
    if (outcome === "gave-up") break;
  }
  return [];
}

/** For a goal that the agent still meant to meet. */
function pendingGrounds({ goal, end }: GoalFate<StepWithBeliefs>): Grounds {
  const { event, after } = end;
  const { plan, goals, agenda } = after;
  const result = event.type === "episode-end" ? event.result : undefined;
  const ahead = agenda.filter(({ status, priority }) => status === "pending" && priority > goal.priority);
  const left = plan ? plan.steps.length - plan.done : 0;
  const doing = plan?.probe
    ? `The agent was experimenting, ${plan.probe}.`
    : ahead.length > 0
      ? `Goals of higher priority came first: ${listOf(ahead.map(({ formula }) => formula))}.`
      : plan && goals.includes(goal.formula)
        ? `The agent's plan had ${plural(left, "step")} to go.`
        : "The agent had no plan under way for it.";
  return {
    verdict: !result ? "pending" : result.stopped === "max-cycles" ? "out-of-cycles" : "stopped",
    sentences: [`${goal.formula} was still pending${result ? ` when ${result.reason}` : ""}.`, doing],
  };
}

function recordedGrounds(fate: GoalFate<StepWithBeliefs>): Grounds {
  const { goal, status: verdict, grounds, action } = fate;
  const { formula, reason = "no reason was recorded" } = goal;
  const say = (...sentences: string[]): Grounds => ({ verdict, sentences });
  const operation = grounds.type === "goal-operation" ? grounds : undefined;
  switch (verdict) {
    case "achieved":
      return say(`${formula} was met, as far as the agent knew.`);
    case "pending":
      return pendingGrounds(fate);
    case "lost":
      return say(
        `${formula} held until ${action ? `after ${action}` : "the agent had waited"}, and nothing can restore it.`,
      );
    case "changed":
      return say(`${formula} was changed to ${operation?.to}: ${operation?.reason}.`);
    case "dropped":
      return say(`${formula} was dropped: ${operation?.reason}.`);
    case "delegated":
      return say(`${formula} was delegated to ${goal.helper}, who had yet to meet it: ${reason}.`);
    case "unplanned":
      return say(`${formula} was left without a plan: ${reason}.`);
    default: {
      const rejection = grounds.type === "goal-rejected" ? grounds : undefined;
      const lesson = rejection?.learned ? [`The agent had learned that ${rejection.learned}.`] : [];
      return {
        ...say(`${formula} was ${verdict}: ${reason}.`, ...lesson),
        ...(rejection && { harms: rejection.harms }),
      };
    }
  }
}

/** The answer about a goal, and the moment that it is about. */
export async function whyUnmet(
  fate: GoalFate<StepWithBeliefs>,
  options: WhyNotOptions,
): Promise<[Grounds, StepWithBeliefs]> {
  const { goal, status, step, end } = fate;
  const recorded = recordedGrounds(fate);
  // The searches that follow know of no methods.
  if (
    isTaskGoal(goal.formula) ||
    (status !== "pending" && status !== "unplanned" && status !== "changed" && !goal.obstacle)
  )
    return [recorded, { ...step, event: fate.grounds }];
  const moment = status === "pending" ? end : { ...step, event: fate.grounds };
  const counterfactual = new Counterfactual(moment, moment.after, options);
  const prospects = await prospectsOf(goal.formula, counterfactual);
  const clash = status !== "pending" && prospects.alternative ? await tellClash(goal.formula, counterfactual) : [];
  const sentences = [...recorded.sentences, ...prospects.sentences, ...clash];
  return [counterfactual.qualified({ ...recorded, ...prospects, sentences }), moment];
}

/** The answer about a condition that was never a goal. */
export async function whyUnasked(goal: string, moment: StepWithBeliefs, options: WhyNotOptions): Promise<Grounds> {
  const counterfactual = new Counterfactual(moment, moment.after, options);
  const holds = counterfactual.dynamics.holds(counterfactual.formula(goal), moment.after.world);
  const prospects = holds ? { sentences: ["It held all the same."] } : await prospectsOf(goal, counterfactual);
  const sentences = [`${goal} was not on the agenda.`, ...prospects.sentences];
  return counterfactual.qualified({ ...prospects, verdict: "unasked", sentences });
}
