import type { Assessment } from "../../confidence/assessment.js";
import { idleStepsOf, missesOf, tellWorstDoubt } from "../../open-world/assess-model.js";
import { sum } from "../../support/collections.js";
import { rounded } from "../../support/odds.js";
import { listOf, plural } from "../../support/prose.js";
import type { OpenKnowledge } from "./open-knowledge.js";

/** The confidence is that every rule found is exact. It cannot count the rules that have not been found. */
export function assessRules({ model, evidence }: OpenKnowledge): Assessment {
  const { rules } = model;
  const unexplained = missesOf(model, evidence);
  const idle = idleStepsOf(model, evidence);
  const confidence = rules.length > 0 ? rounded(rules.reduce((all, rule) => all * rule.confidence, 1)) : 0;
  const sentences = [
    rules.length > 0
      ? `The agent has ${plural(rules.length, "rule")}, and is ${Math.floor(100 * confidence)}% sure that all are exact; ${tellWorstDoubt(model)}.`
      : "Do not rely on this model: it has no rule yet.",
    idle.length > 0
      ? `${listOf(idle)} ${idle.length > 1 ? "have" : "has"} never done anything, so more steps may show more rules.`
      : "More steps may show more rules.",
  ];
  return {
    advice: sentences.join(" "),
    confidence,
    failures: rules.length > 0 ? [] : ["it has no rule yet"],
    fit: { steps: evidence.requests, wrong: sum(unexplained.map(({ steps }) => steps)) },
    unexplained,
    excused: [],
  };
}
