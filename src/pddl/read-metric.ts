import type { Checker } from "./checker.js";
import { fluentsIn, functionOf, mapFluents, printExpression, REWARD, TOTAL_COST, TOTAL_TIME } from "./expressions.js";
import { keepsTime } from "./numeric.js";
import type { Definition } from "./read-definition.js";
import { asCall, readExpression } from "./read-expression.js";
import { covers, hasRewards } from "./requirements.js";
import { headOf, type List, wordOf } from "./sexpr.js";
import type { Domain, Expression, Fluent, Objective } from "./syntax.js";

/** PPDDL's names for the chance of meeting the goal, which planning under chance puts first in any case. */
export const GOAL_MEASURES: readonly string[] = ["goal-achieved", "goal-probability"];

function onlySection({ report }: Checker, definition: Definition, keyword: string, what: string): List | undefined {
  const [section, second] = definition.sections(keyword);
  if (second) report.error(second, `a problem may have only one ${what}`);
  return section;
}

function readObjective(checker: Checker, section: List): Objective | undefined {
  const [, way, measure, more] = section.items;
  const direction = wordOf(way);
  if ((direction !== "minimize" && direction !== "maximize") || !measure || more)
    return checker.report.error(section, 'expected "(:metric minimize EXPRESSION)" or "(:metric maximize EXPRESSION)"');
  const name = headOf(asCall(measure)) ?? "";
  if (direction === "maximize" && GOAL_MEASURES.includes(name) && !checker.functions.has(name)) return undefined;
  return { direction, expression: readExpression(checker, measure, new Map()) };
}

function readGoalReward(checker: Checker, definition: Definition): Expression | undefined {
  const section = onlySection(checker, definition, ":goal-reward", "goal reward");
  if (!section) return undefined;
  if (section.items.length === 2) return readExpression(checker, section.items[1], new Map());
  return checker.report.error(section, '":goal-reward" takes one number');
}

/** The searches for classical tasks take it that no step gains. */
function hasNegativeCost({ operators }: Domain, values: Readonly<Record<string, number>>): boolean {
  const priced = operators.flatMap(({ costs }) =>
    costs.flatMap((cost) => (typeof cost === "number" ? [] : cost.predicate)),
  );
  return Object.entries(values).some(([fluent, value]) => value < 0 && priced.includes(functionOf(fluent)));
}

/** How a problem measures plans. Every plan ends at the goal, so the goal's reward becomes a term of the metric. */
export function readMetric(
  checker: Checker,
  definition: Definition,
  domain: Domain,
  values: Readonly<Record<string, number>>,
): Objective | undefined {
  const bonus = readGoalReward(checker, definition);
  const earnsNothing =
    !checker.functions.has(REWARD.name) && (bonus !== undefined || covers(domain.requirements, ":rewards"));
  for (const { name } of earnsNothing ? [TOTAL_TIME, REWARD] : [TOTAL_TIME])
    checker.functions.set(name, { name, parameters: [] });
  const section = onlySection(checker, definition, ":metric", "metric");
  const written: Objective | undefined = section
    ? readObjective(checker, section)
    : hasRewards(domain)
      ? { direction: "maximize", expression: REWARD }
      : undefined;
  if (!written) return undefined;
  const earned = (reward: Fluent): Expression =>
    earnsNothing ? (bonus ?? 0) : bonus === undefined ? reward : { kind: "+", parts: [reward, bonus] };
  const expression = mapFluents(written.expression, (each) => (each.name === REWARD.name ? earned(each) : each));
  const minimizes = (what: Fluent): boolean =>
    written.direction === "minimize" && printExpression(expression) === printExpression(what);
  // A problem may be read with no domain at hand, and then only a first value shows that the domain keeps the time.
  const countsSteps = minimizes(TOTAL_TIME) && !keepsTime(domain) && !(printExpression(TOTAL_TIME) in values);
  if (countsSteps || (earnsNothing && fluentsIn(expression).length === 0)) return undefined;
  return { ...written, expression, ...(minimizes(TOTAL_COST) && hasNegativeCost(domain, values) && { mayFall: true }) };
}
