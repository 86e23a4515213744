import type { LateNews } from "../cognition/belief/senses.js";
import type { Mind } from "../cognition/mind.js";
import type { Occurrence } from "../learning/evidence/experience.js";
import { WAIT } from "../learning/evidence/transition.js";
import { RATE_COUNTS } from "../learning/priors.js";
import { changeableIn } from "../logic/grounding/ground.js";
import type { Step } from "../logic/step.js";
import { asLiteral, bind, conjuncts, namesOf, substitute } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { rounded } from "../support/odds.js";
import { plural } from "../support/prose.js";
import type { Weighing } from "../trace/records.js";

// Surprises that lie in the agent's beliefs. What was out of sight is no evidence about an operator, so no model is scored.

/** A step that has worked so often is trusted over a belief that the agent cannot check. */
const WELL_TRIED = 3;

/** @param share What a wrong operator gets. */
function plainly(facts: readonly string[], step: Step, grounds: string, against: string, share: number): Weighing {
  const rivals = [
    { cause: "unseen", chance: rounded(1 - share), grounds },
    { cause: "wrong-operator", chance: rounded(share), grounds: against },
  ];
  return { facts, step: step === WAIT ? undefined : step.text, verdict: "unseen", rivals };
}

/** A step that went against its precondition may have met a fact that is not as the agent believes, and out of its sight. */
export function ofHiddenCondition(mind: Mind, { step, before, after }: Occurrence): Weighing | undefined {
  const { senses, dynamics, knowledge } = mind;
  const operator = dynamics.operator(step.operator);
  if (!operator || !senses.sight) return undefined;
  const changeable = changeableIn(dynamics.domain);
  const derived = namesOf(dynamics.domain.axioms);
  const worked = knowledge.evidence
    .of(step.operator)
    .flatMap(({ occurrences }) => occurrences)
    .filter((each) => each.after && !each.surprising).length;
  const parts = conjuncts(substitute(operator.precondition, bind(operator.parameters, step.args)));
  const relevant = after ? parts.filter((part) => !dynamics.holds(part, before)) : parts;
  const hidden = relevant.flatMap((part) => {
    const fact = asLiteral(part)?.atom;
    if (!fact || fact.predicate === "=" || derived.includes(fact.predicate)) return [];
    const isUnseen = senses.earlierSight?.covers(fact) === false && !senses.sight?.covers(fact);
    return isUnseen && (senses.isUnknown(fact) || (worked >= WELL_TRIED && changeable.has(fact.predicate))) ? fact : [];
  });
  if (hidden.length === 0 || (after && hidden.length < relevant.length)) return undefined;
  const facts = (after ? hidden : [hidden.find((fact) => senses.isUnknown(fact)) ?? hidden[0]]).map(printFormula);
  const { hits, misses } = RATE_COUNTS.blame;
  const grounds = `${step.text} turns on ${facts.join(", ")}, which is out of sight`;
  return plainly(
    facts,
    step,
    grounds,
    `${step.operator} has gone as foreseen ${plural(worked, "time")}`,
    hits / (worked + hits + misses),
  );
}

export function ofLateNews(late: readonly LateNews[]): Weighing {
  const facts = late.map(({ fact }) => printFormula(fact));
  const against = "no one step since it was last seen stands out";
  return plainly(facts, WAIT, "it changed while it was out of sight", against, Math.min(0.5, late[0].suspicion));
}
