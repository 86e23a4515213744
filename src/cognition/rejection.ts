import { printClauses } from "../learning/model/rules.js";
import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import { withEffect } from "../pddl/chance.js";
import { clausesOf, effectsOf, groupClauses } from "../pddl/clauses.js";
import { withOperator } from "../pddl/rewrite.js";
import { and, type Domain, type Operator } from "../pddl/syntax.js";
import { atWorst } from "../planning/chance/determinise.js";
import type { Version } from "./knowledge.js";
import type { Mind } from "./mind.js";

/** The part of a repair that alone foresees a harm, or else all of it. */
function lessonOf({ model, repair }: Version, step: Step, foresees: (model: Domain) => boolean): string {
  const operator = model.operators.find(({ name }) => name === step.operator) as Operator;
  const alone = groupClauses(clausesOf(operator)).find((group) =>
    foresees(withOperator(model, withEffect(operator, and(effectsOf(group))))),
  );
  return alone && operator.name === repair.operator
    ? `${operator.name} has the effect ${printClauses(alone)}`
    : `${repair.operator} needed a repair: ${repair.change}`;
}

/** Finds where a plan for a goal harms protected goals, records that with the repair that taught it, and words it. */
export function rejectionOf(
  mind: Mind,
  goal: string,
  steps: readonly Step[],
  protect: readonly string[],
): string | undefined {
  const { knowledge, store } = mind;
  const harmed = (dynamics: Dynamics, after: State): string[] =>
    protect.filter((each) => !dynamics.holds(mind.lexicon.formula(each), after));
  const formulas = protect.map((each) => mind.lexicon.formula(each));
  let before = mind.state.world;
  for (const step of steps) {
    const after = mind.wary(formulas).force(before, step);
    const harms = harmed(mind.dynamics, after);
    const isSure = !mind.dynamics.prospect(before, step);
    if (harms.length > 0) {
      const foresees = (model: Domain): boolean => {
        const dynamics = new Dynamics(atWorst(model, formulas), mind.universe);
        return !dynamics.holds(mind.lexicon.formula(harms[0]), dynamics.force(before, step));
      };
      const lesson = foresees(knowledge.given.domain)
        ? undefined
        : knowledge.versions.find(({ model }) => foresees(model));
      const reason = `every way to achieve it ${isSure ? "harms" : "risks"} a protected goal: ${step.text} ${isSure ? "would" : "could"} undo ${harms.join(" and ")}, which nothing can restore`;
      const event = store.record(
        {
          type: "goal-rejected",
          goal,
          reason,
          step: step.text,
          harms,
          learned: lesson && lessonOf(lesson, step, foresees),
        },
        [
          ...knowledge.oddsEventsFor(isSure ? [] : [step.text]),
          lesson?.event,
          store.authorOf("goals"),
          store.goals.of(goal)?.request,
        ],
      );
      store.cite(event);
      store.goals.claim(goal, event);
      return reason;
    }
    before = after;
  }
  return undefined;
}
