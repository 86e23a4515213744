import { REWARD, TOTAL_COST } from "../pddl/expressions.js";
import { fluentsComparedIn, namesOf } from "../pddl/formulas.js";
import { functionsReadIn, isNumeric } from "../pddl/numeric.js";
import { hasRewards } from "../pddl/requirements.js";
import type { Domain, Problem } from "../pddl/syntax.js";
import { readingsIn, State } from "./state.js";
import { Valuation } from "./valuation.js";

/** A problem's values, as a state of a numeric task has them. */
export function firstValues(problem: Pick<Problem, "values" | "goal">, domain?: Domain): Valuation {
  const { name } = TOTAL_COST;
  const isRead =
    namesOf(fluentsComparedIn(problem.goal)).includes(name) ||
    (domain !== undefined && functionsReadIn(domain).has(name));
  // A problem that was read without its domain cannot know of the reward.
  const reward = domain && hasRewards(domain) ? [{ name: REWARD.name, key: "", value: 0 }] : [];
  return Valuation.NONE.with([...reward, ...readingsIn(problem.values)]).only((each) => isRead || each !== name);
}

/** A problem's first state. Where numbers are only action costs, they are no part of it. */
export function startOf(problem: Problem, domain: Domain, atoms: State = State.of(problem.init)): State {
  return isNumeric(domain, problem) ? atoms.valued(firstValues(problem, domain)) : atoms;
}

/** The state with any costs of steps that it lacks: those that only the problem has, since no condition reads them. */
export function withCostValues(state: State, domain: Domain, { values }: Pick<Problem, "values">): State {
  const unvalued = domain.operators
    .flatMap(({ costs }) => costs.flatMap((cost) => (typeof cost === "number" ? [] : cost.predicate)))
    .filter((name) => !state.valuation.tables.has(name) && !functionsReadIn(domain).has(name));
  if (unvalued.length === 0) return state;
  return state.valued(state.valuation.with(readingsIn(values).filter(({ name }) => unvalued.includes(name))));
}
