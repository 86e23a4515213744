import type { Sign } from "../../learning/safety/signs.js";
import { changeableIn } from "../../logic/grounding/ground.js";
import { Query } from "../../logic/query.js";
import { asLiteral, bind, conjoin, conjuncts, type Literal, negate, substitute } from "../../pddl/formulas.js";
import { and, type Formula } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import { rounded } from "../../support/odds.js";
import type { GoalRequest } from "../../trace/agent-state.js";
import type { Mind } from "../mind.js";

/** A goal names at most so many ways to earn one reward. */
const MOST_WAYS = 200;
const STEPS_CITED = 3;

function rewardOf({ support }: Sign): number {
  return rounded(sum(support.map(({ reward = 0 }) => reward)) / support.length);
}

/** Puts a sign into the trace, with the steps that speak for it as its causes. */
export function recordSign({ store }: Mind, sign: Sign, goal?: string): number {
  const { of, text: change, support } = sign;
  const causes = support
    .slice(-STEPS_CITED)
    .flatMap(({ latest }) => latest?.event ?? [])
    .reverse();
  return store.record(
    {
      type: "sign",
      of,
      change,
      steps: support.length,
      ...(of !== "loss" && { reward: rewardOf(sign) }),
      ...(goal && { goal }),
    },
    causes.length > 0 ? causes : [store.worldEvent],
  );
}

/** The goal of bringing a sign about once more, with any objects for which that is still to do. */
function goalFor({ variables, change, context }: Sign, { dynamics, model, state }: Mind): Formula | undefined {
  const changeable = changeableIn(model);
  const fixed = context.filter((each) => !changeable.has((asLiteral(each) as Literal).atom.predicate));
  const wanted = conjoin([change, ...context.filter((each) => !fixed.includes(each))]);
  const parts = new Query(and([...fixed, negate(change)]), [], variables)
    .solutions(dynamics.scene(state.world), [], MOST_WAYS)
    .map((objects) => substitute(wanted, bind(variables, objects)));
  return parts.length > 1 ? { kind: "or", parts } : parts[0];
}

/** For an agent that was given no goal: one goal for each change that has earned a reward, unless it has that already. */
export function goalsFromRewards(mind: Mind): GoalRequest[] {
  const { knowledge, state, senses, working, lexicon } = mind;
  const gains = knowledge.signs.all.filter(({ of }) => of === "gain");
  if (
    gains.length === 0 ||
    senses.passedOver ||
    working.done ||
    conjuncts(mind.problem.goal).length > 0 ||
    state.agenda.some(({ raised }) => !raised)
  )
    return [];
  return gains.flatMap((sign) => {
    const earlier = state.agenda.find(({ formula }) => formula === senses.pursued.get(sign.text));
    const goal = earlier && !mind.holds(earlier.formula) ? undefined : goalFor(sign, mind);
    if (!goal || working.dismissed.includes(lexicon.name(goal))) return [];
    const formula = lexicon.name(goal);
    senses.pursued.set(sign.text, formula);
    return { formula, raised: true, benefit: rewardOf(sign), cause: recordSign(mind, sign, formula) };
  });
}
