import { namesOf } from "../../pddl/formulas.js";
import { isTemporal } from "../../pddl/snaps.js";
import { didYouMean, InputError } from "../../support/errors.js";
import type { TraceEvent } from "../../trace/events.js";
import { FateFinder, spells, stepsOn } from "../../trace/goal-fate.js";
import { isTaskGoal } from "../../trace/mental-state.js";
import type { TraceStep } from "../../trace/step.js";
import type { Grounds, WhyNot, WhyNotOptions } from "./answer.js";
import { StepPattern } from "./step-pattern.js";
import { type StepWithBeliefs, stepsWithBeliefs } from "./step-with-beliefs.js";
import { TurnFinder } from "./turn-finder.js";
import { whyUnasked, whyUnmet } from "./unmet-goal.js";
import { whyUntaken } from "./untaken-step.js";

function placed(kind: WhyNot["kind"], subject: string, { problem, event }: StepWithBeliefs, grounds: Grounds): WhyNot {
  return { kind, subject, problem, cycle: event.cycle, event: event.id, ...grounds };
}

/** The text of a condition that is no goal of the trace. */
function conditionIn(subject: string, first: string, { beliefs, problem }: StepWithBeliefs): string {
  const { operators, predicates } = beliefs.dynamics.domain;
  try {
    return beliefs.lexicon.name(subject.startsWith("(") ? subject : `(${subject})`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const isCondition = [...namesOf(predicates), "not", "and", "or"].includes(first) || /^[<=>]/.test(first);
    const hint = isCondition
      ? `, and it is no condition of ${problem}: ${error.diagnostics[0]?.message ?? error.message}`
      : didYouMean(first, namesOf([...operators, ...predicates])) ||
        `; the actions are ${namesOf(operators).join(", ")}`;
    throw new InputError(`"${subject}" matches no goal and no action${hint}`);
  }
}

/**
 * Says why a goal went unmet or a step was not taken. It goes by the model and the state that the agent believed then.
 * @param subject A goal or some words of one, or an action with all or some of its arguments. The default is the last unmet goal.
 * @throws InputError if the subject, the event or the problem is not in the trace.
 * @example
 * const { sentences } = await whyNot(readTrace("run.jsonl"), "(stack a b)", { problem: "tower" });
 */
export async function whyNot(
  trace: Iterable<TraceEvent | TraceStep>,
  subject: string = "",
  options: WhyNotOptions = {},
): Promise<WhyNot> {
  const { at } = options;
  const words = subject.trim();
  const [name = "", ...objects] = words.toLowerCase().match(/[^\s()]+/g) ?? [];
  const pattern = new StepPattern(name, objects);
  const [fates, turns] = [new FateFinder<StepWithBeliefs>(words || undefined, at), new TurnFinder(pattern, at)];
  let last: StepWithBeliefs | undefined;
  for (const moment of stepsOn(stepsWithBeliefs(trace), options)) {
    if (moment.event.type === "episode" && moment.event.view)
      throw new InputError("why-not cannot answer for an open world; why gives the causes of any event");
    fates.see(moment);
    turns.see(moment);
    if (at === undefined || !last || moment.event.id <= at) last = moment;
    if (turns.isDone) break;
  }
  const { fate } = fates;
  const end = last as StepWithBeliefs;
  if (isTemporal(end.beliefs.dynamics.domain))
    throw new InputError("why-not cannot answer for durative actions; why gives the causes of any event");
  // A draft may have gained the action on the way, so the last model is asked first.
  const isStep = end.beliefs.dynamics.operator(name) && !(fate && spells(words, fate.goal.formula));
  if (isStep) {
    const early = turns.turn;
    if (early.before.goals.some(isTaskGoal) || early.after.goals.some(isTaskGoal))
      throw new InputError(
        "why-not cannot weigh a step against a plan for tasks; why gives the methods behind any step",
      );
    const turn = early.beliefs.dynamics.operator(name) ? early : end;
    return placed("step", pattern.text, turn, await whyUntaken(pattern, turn, options));
  }
  if (fate && (words || fate.status !== "achieved")) {
    const [grounds, moment] = await whyUnmet(fate, options);
    return placed("goal", fate.goal.formula, moment, grounds);
  }
  if (!words) throw new InputError("no goal went unmet there; name a goal or a step to ask about");
  const condition = conditionIn(words, name, end);
  return placed("goal", condition, end, await whyUnasked(condition, end, options));
}
