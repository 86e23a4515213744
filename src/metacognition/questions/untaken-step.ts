import { parseStep } from "../../logic/step.js";
import { ARITHMETIC, printNumber } from "../../pddl/expressions.js";
import { bind, conjuncts, substitute } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula, type Operator } from "../../pddl/syntax.js";
import { onlySlips } from "../../planning/chance/determinise.js";
import { listOf } from "../../support/prose.js";
import { goalsWith } from "../../trace/mental-state.js";
import type { Grounds, PricedPlan, WhyNotOptions } from "./answer.js";
import { tellBlockage } from "./blockage.js";
import { Counterfactual, tellPlan } from "./counterfactual.js";
import { type StepPattern, TAKEN } from "./step-pattern.js";
import type { StepWithBeliefs } from "./step-with-beliefs.js";

/** A step, and its conditions that were false. */
interface AskedStep {
  readonly step: string;
  readonly unmet: readonly Formula[];
}

function candidateOf(step: string, operator: Operator, { dynamics, state }: Counterfactual): AskedStep {
  const precondition = substitute(operator.precondition, bind(operator.parameters, parseStep(step).args));
  return { step, unmet: conjuncts(precondition).filter((part) => !dynamics.holds(part, state.world)) };
}

function tellStanding({ step, unmet }: AskedStep, { dynamics, state }: Counterfactual): string {
  const faults = unmet.flatMap((part) => dynamics.falsehood(part, state.world) ?? []);
  return faults.length > 0 ? `${step} was not possible then: ${faults.join("; ")}.` : `${step} was possible then.`;
}

/** What the agent was doing instead. Only a plan for its goals can be compared with another. */
function courseOf(counterfactual: Counterfactual): { followed?: PricedPlan; isRival: boolean; text: string } {
  const { plan, goals, agenda } = counterfactual.state;
  const left = plan?.steps.slice(plan.done) ?? [];
  if (!plan || left.length === 0) {
    const aside = agenda
      .filter(({ status }) => status !== "achieved")
      .map(({ formula, status }) => `${formula} was ${status}`);
    return {
      isRival: false,
      text: `The agent had no plan under way${aside.length > 0 ? `: ${listOf(aside, 3)}` : ", and no goal left"}.`,
    };
  }
  const followed = counterfactual.priced(left);
  const aim = plan.probe ?? (plan.seeks && `to find out about ${listOf(plan.seeks)}`);
  if (aim) return { followed, isRival: false, text: `The agent was taking ${listOf(left)}, ${aim}.` };
  const wanted = and(goals.map((goal) => counterfactual.formula(goal)));
  const isRival = !counterfactual.faultOf(left, wanted);
  const which = isRival ? "The plan that it followed" : "The plan that it followed goes only part of the way, and";
  return { followed, isRival, text: `${which} ${tellPlan(followed)}.` };
}

function tellMargin(margin: number, isCheapest: boolean): string {
  if (margin > 0) return `So the step ${isCheapest ? "would" : "might"} have cost ${printNumber(margin)} more.`;
  return margin === 0
    ? "So the step would have done as well, and the planner chose another."
    : `So the step would have saved ${printNumber(-margin)}: the agent's plan was not a cheapest one.`;
}

/** The best plan for the agent's goals that takes the step, or what rules one out. */
async function consequences(
  pattern: StepPattern,
  operator: Operator,
  isFirst: boolean,
  counterfactual: Counterfactual,
): Promise<Grounds & { readonly steps?: readonly string[] }> {
  const { state } = counterfactual;
  const wanted = new Set([...state.goals, ...goalsWith(state, "achieved")]);
  const goals = [...wanted].map((goal) => counterfactual.formula(goal));
  const twist = isFirst ? pattern.leading : pattern.marked;
  const result = await counterfactual.best([...goals, TAKEN], twist);
  const { followed, isRival, text } = courseOf(counterfactual);
  if (result.outcome === "plan") {
    const { steps } = result;
    if (state.goals.length === 0 || state.plan?.probe)
      return { verdict: "no-goal", steps, followed, sentences: [text] };
    const alternative = { ...counterfactual.priced(steps), isCheapest: result.isCheapest ?? false };
    const which = `${alternative.isCheapest ? "cheapest plan" : "best plan found"} that ${isFirst ? "starts with" : "takes"} it`;
    // Under chance the agent may pay more for a surer plan, so costs alone do not rank the two.
    const margin =
      followed && isRival && !result.needsLuck && onlySlips(counterfactual.own)
        ? [tellMargin(ARITHMETIC["-"](alternative.cost, followed.cost), alternative.isCheapest)]
        : [];
    const sentences = [
      `The ${which} ${tellPlan(alternative)}.`,
      ...counterfactual.tellLuck(result, goals),
      text,
      ...margin,
    ];
    return { verdict: "cost", steps, alternative, followed, sentences };
  }
  if (result.outcome === "gave-up") return { verdict: "undecided", followed, sentences: [text] };
  const way = await counterfactual.plan([TAKEN], twist);
  if (way.outcome === "unsolvable")
    return {
      verdict: "impossible",
      sentences: [`No order of steps makes all that ${operator.name} needs true at once.`],
    };
  const steps = way.outcome === "plan" ? way.steps : undefined;
  const harm = way.outcome === "plan" ? way.harm : undefined;
  if (!harm)
    return { verdict: "dead-end", steps, sentences: [`No plan that takes it meets the goals ${listOf([...wanted])}.`] };
  const culprit = pattern.matches(harm.step) ? "It" : `On the way to it, ${harm.step}`;
  const verb = counterfactual.dynamics.operator(parseStep(harm.step).operator)?.chance ? "could" : "would";
  const sentence = `${culprit} ${verb} undo ${listOf(harm.harms)}, which is wanted and which nothing can restore.`;
  return { verdict: "harm", steps, harms: harm.harms, sentences: [sentence] };
}

/** The answer about a step at one turn. If the user chose the turn, a step that is possible is tried at once. */
export async function whyUntaken(
  pattern: StepPattern,
  moment: StepWithBeliefs,
  options: WhyNotOptions,
): Promise<Grounds> {
  const { event, before, after, problem } = moment;
  const counterfactual = new Counterfactual(moment, event.type === "world" ? before : after, options);
  const { dynamics, state } = counterfactual;
  pattern.check(dynamics, state.world, problem);
  if (event.type === "world" && event.step && pattern.matches(event.step)) {
    const outcome = event.ok === false ? "tried, and the world refused it" : "taken";
    return { verdict: "taken", sentences: [`${event.step} was ${outcome}.`] };
  }
  const operator = dynamics.operator(pattern.name) as Operator;
  const own = counterfactual.own.operators.find(({ name }) => name === pattern.name);
  const nearest = candidateOf(pattern.nearest(dynamics, own ?? operator, state.world), own ?? operator, counterfactual);
  // In a team, the agent's own operator has one more condition: that it is the actor.
  if (!own || nearest.unmet.length > candidateOf(nearest.step, operator, counterfactual).unmet.length)
    return { verdict: "not-its-own", sentences: [`${pattern.text} is not this agent's to take.`] };
  const told = (candidate: AskedStep, { sentences, ...grounds }: Grounds): Grounds =>
    counterfactual.qualified({
      ...grounds,
      ...(candidate.unmet.length > 0 && { unmet: candidate.unmet.map(printFormula) }),
      sentences: [tellStanding(candidate, counterfactual), ...sentences],
    });
  const left = state.plan?.steps.slice(state.plan.done) ?? [];
  const place = left.findIndex((step) => pattern.matches(step));
  if (place >= 0) {
    const followed = counterfactual.priced(left);
    const sentences = [`It was step ${place + 1} of what was left of the agent's plan, which ${tellPlan(followed)}.`];
    return told(candidateOf(left[place], own, counterfactual), { verdict: "planned", followed, sentences });
  }
  const isWhole = pattern.objects.length === own.parameters.length;
  const needs = isWhole ? and(nearest.unmet) : pattern.possibility(own);
  const blocked = nearest.unmet.length > 0 ? await counterfactual.blockage(needs) : undefined;
  if (blocked) {
    const chain = isWhole || blocked.length === 1 ? blocked : blocked.slice(1);
    return told(nearest, { verdict: "impossible", blocked: chain, sentences: [tellBlockage(chain)] });
  }
  const isFirst = options.at !== undefined && isWhole && nearest.unmet.length === 0;
  const { steps, ...grounds } = await consequences(pattern, own, isFirst, counterfactual);
  const candidate = candidateOf(steps?.find((step) => pattern.matches(step)) ?? nearest.step, own, counterfactual);
  const isBarred = candidate.unmet.length > 0 && ["cost", "no-goal", "undecided"].includes(grounds.verdict);
  return told(candidate, isBarred ? { ...grounds, verdict: "false-condition" } : grounds);
}
