import type { StateChange } from "../logic/state.js";
import { parseStep } from "../logic/step.js";
import { isStart, snapOf } from "../logic/time/happenings.js";
import { tellSnap } from "../pddl/snaps.js";
import { listOf, plural } from "../support/prose.js";
import type { TraceEvent } from "./events.js";
import type { Discrepancy, MentalState } from "./mental-state.js";
import { valueChangesIn, withoutValues } from "./value-changes.js";
import { namesOfFacts, tellValueChange, tellValueSurprise } from "./value-sentences.js";

const MAX_VALUES_TOLD = 3;
const MAX_GOALS_TOLD = 4;

export function tellTime(time: number): string {
  return String(Number(time.toFixed(3)));
}

/** A step, or a part of a durative one, such as "the end of (move a b)". */
function tellHappening(text: string): string {
  const step = parseStep(text);
  return tellSnap(step.operator, snapOf(step, "at start").text);
}

export function describeDiscrepancy(discrepancy: Discrepancy, last: string | null | undefined): string {
  const step = last && tellHappening(last);
  const { kind } = discrepancy;
  if (kind !== "change")
    return kind === "refusal"
      ? `the world refused ${step}, which the model allows`
      : `the world took ${step}, which the model forbids`;
  const clause = (facts: readonly string[], value: string): string[] =>
    facts.length === 0 ? [] : [`${listOf(facts)} ${facts.length === 1 ? "is" : "are"} unexpectedly ${value}`];
  const { added, deleted } = withoutValues(discrepancy);
  const values = valueChangesIn(discrepancy);
  const others = values.slice(MAX_VALUES_TOLD).map(({ fluent }) => fluent);
  const clauses = [
    ...clause(deleted, "false"),
    ...clause(added, "true"),
    ...values.slice(0, MAX_VALUES_TOLD).map(tellValueSurprise),
    ...clause(others, "different"),
  ];
  return `after ${step ?? "waiting"}, ${clauses.join(", and ")}`;
}

function describeChange(change: StateChange): string {
  const { added, deleted } = withoutValues(change);
  const atoms = [...added.map((fact) => `+${fact}`), ...deleted.map((fact) => `-${fact}`)];
  return [listOf(atoms), listOf(valueChangesIn(change).map(tellValueChange))].filter(Boolean).join("; ");
}

/** An event in words: a short label, and a sentence without its full stop. */
export interface Sentence {
  readonly label: string;
  readonly text: string;
}

export function describeMental(
  { action, world }: TraceEvent<"mental">,
  before: MentalState,
  after: MentalState,
): Sentence {
  const { discrepancies, explanations, lastAction, agenda, goals, plan } = after;
  const say = (label: string, text: string): Sentence => ({ label, text });
  const earlier = new Map(before.agenda.map(({ formula, status }) => [formula, status]));
  const moved = agenda.filter(({ formula, status }) => earlier.get(formula) !== status);
  const kept = new Set(agenda.map(({ formula }) => formula));
  const gone = before.agenda.filter(({ formula }) => !kept.has(formula));
  const statuses = [
    ...moved.map(({ formula, status }) => `${formula} is ${status}`),
    ...gone.map(({ formula }) => `${formula} is achieved`),
  ];
  switch (action) {
    case "perceive":
      return say(
        "perception",
        [
          world ? describeChange(world) : "nothing changed",
          ...(lastAction?.discovered ? [`first seen: ${listOf(namesOfFacts(lastAction.discovered))}`] : []),
          ...(lastAction?.misread ? [`misread at one look: ${listOf(namesOfFacts(lastAction.misread))}`] : []),
        ].join("; "),
      );
    case "detect-discrepancies":
      return discrepancies.length === 0
        ? say("detect", "all is as expected")
        : say("discrepancy", discrepancies.map((each) => describeDiscrepancy(each, lastAction?.step)).join("; "));
    case "explain":
      if (explanations.length === 0)
        return discrepancies.length > 0
          ? say("missing explanation", "no other agent's action and no known event accounts for the discrepancy")
          : say("explain", "nothing to explain");
      return say(
        "explanation",
        explanations
          .map(
            ({ event, seen, accountsFor, learned }) =>
              `${learned === "chance" ? `a chance outcome of ${event}` : `${event}, ${seen ? "seen" : "inferred"},`} accounts for ${listOf(namesOfFacts(accountsFor))}`,
          )
          .join("; "),
      );
    case "insert-goals":
      return say(
        "new goals",
        listOf(moved.map(({ formula, reason }) => (reason ? `${formula}, since ${reason}` : formula))) || "none",
      );
    case "evaluate":
      return say(
        "evaluation",
        listOf([...statuses, ...(before.plan && !plan ? ["the plan is over"] : [])]) || "no goal changed",
      );
    case "intend":
      return say("intention", goals === before.goals ? "no new commitment" : `commits to ${listOf(goals)}`);
    case "plan":
      return say(
        "plan",
        [
          ...(plan && plan !== before.plan
            ? [
                `${plural(plan.steps.filter((each) => isStart(parseStep(each))).length, "step")} ${plan.seeks ? "to find out about" : "for"} ${listOf(plan.seeks ?? goals.filter((goal) => earlier.get(goal) === "pending"), MAX_GOALS_TOLD)}`,
              ]
            : []),
          ...(plan !== before.plan && plan?.leg ? [`next: ${plan.leg}`] : []),
          ...(plan !== before.plan && plan?.tasks?.redone ? [`planned again from ${plan.tasks.redone}`] : []),
          ...(statuses.length > 0 ? [listOf(statuses)] : []),
        ].join("; ") || "no new plan",
      );
    case "record-experience":
      return say("experience", lastAction?.step ? `${lastAction.step} and what followed join the evidence` : "none");
    case "act":
      return say("act", lastAction?.step ?? "waits");
    default:
      return say(action, listOf(statuses) || (after === before ? "no change" : "changed the mental state"));
  }
}
