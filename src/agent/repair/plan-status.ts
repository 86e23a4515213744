import { type Change, withChanges } from "../../learning/plans/changes.js";
import { failureOf, isMisjudged, type PlanToJudge } from "../../learning/plans/labelled-plan.js";
import type { Domain, Operator } from "../../pddl/syntax.js";
import type { Judge } from "./literal-status.js";
import type { Proof } from "./report.js";

/** With plans alone, a literal is borne out if some plan would come out wrong were it otherwise. */
export function judgeByPlans({ name }: Operator, model: Domain, plans: readonly PlanToJudge[]): Judge {
  const own = plans.filter((each) => each.steps.some(({ operator }) => operator === name) && !isMisjudged(each, model));
  const proofAgainst = (change: Change): Proof | undefined => {
    const other = withChanges(model, [change]);
    const plan = own.find((each) => isMisjudged(each, other));
    if (!plan) return undefined;
    const at = failureOf(plan, plan.isBad ? model : other) as number;
    const step = plan.steps[at]?.text ?? "its goal";
    return {
      step,
      outcome: plan.isBad ? "bad-plan" : "good-plan",
      source: `${plan.name}${at < plan.steps.length ? `, step ${at + 1}` : ""}`,
    };
  };
  return {
    taken: new Set(
      own.flatMap(({ steps, isBad }) =>
        isBad ? [] : steps.filter(({ operator }) => operator === name).map(({ text }) => text),
      ),
    ).size,
    refused: 0,
    precondition: (part, stays) => proofAgainst({ operator: name, kind: "precondition", adds: !stays, part }),
    effect: (clause, stays) => proofAgainst({ operator: name, kind: "effect", adds: !stays, clause }),
    // Plans alone never edit an update.
    update: () => undefined,
  };
}
