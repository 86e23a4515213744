import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { asLiteral, conjuncts, type Literal } from "../../pddl/formulas.js";
import { isNumeric } from "../../pddl/numeric.js";
import { atom, type Formula } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import type { Situation } from "../cases/case-library.js";
import { skillsFrom } from "./regression.js";
import { Rollout } from "./rollout.js";
import { simplified } from "./simplify.js";
import { formulaOf, literalKey, type Skill } from "./skill.js";
import type { SkillLibrary } from "./skill-library.js";

/** How many times practice on one problem may search or start again. */
const MAX_LESSONS = 12;
/** A longer plan for one goal is too particular to recur. */
const MAX_LESSON_STEPS = 200;

/** Finds a plan for one goal by search. */
export type Teacher = (state: State, goal: Formula) => Promise<readonly Step[] | undefined>;

/** A plan that skills have made, with those skills. */
interface SkilledPlan {
  readonly steps: readonly Step[];
  readonly used: ReadonlySet<Skill>;
}

/** The goals as literals, if skills can be had for this task and something is left to do. */
export function literalGoalsOf({ dynamics: { domain }, state, goals }: Situation): Literal[] | undefined {
  const literals = goals.flatMap(conjuncts).map(asLiteral);
  const isPlain = (literal: Literal | undefined): literal is Literal => !!literal && literal.atom.predicate !== "=";
  if (domain.axioms.length > 0 || isNumeric(domain, {}) || !literals.every(isPlain)) return undefined;
  const isMet = ({ atom, positive }: Literal): boolean => state.has(atom) === positive;
  return literals.every(isMet) ? undefined : uniqueBy(literals, literalKey);
}

/** The plan that the skills give, if they get all the way. */
export function planBySkills(
  library: SkillLibrary,
  { dynamics, state }: Situation,
  goals: readonly Literal[],
): SkilledPlan | undefined {
  const rollout = new Rollout(dynamics, state, goals, library.order);
  if (rollout.follow(library.skills).kind !== "done") return undefined;
  // The model's types may have changed since a skill was learned.
  const isTyped = ({ operator, args }: Step): boolean =>
    dynamics.universe.isWellTyped(dynamics.operator(operator)?.parameters ?? [], args);
  return rollout.steps.every(isTyped) ? rollout : undefined;
}

/** Follows the skills, and learns more from a search for one goal wherever they are stuck. */
export async function practise(
  library: SkillLibrary,
  { dynamics, state }: Situation,
  goals: readonly Literal[],
  teach: Teacher,
): Promise<void> {
  let rollout = new Rollout(dynamics, state, goals, library.order);
  for (let lessons = 0; lessons < MAX_LESSONS; lessons++) {
    const ending = rollout.follow(library.skills);
    if (ending.kind === "loop") {
      library.drop(ending.culprit);
      rollout = new Rollout(dynamics, state, goals, library.order);
      continue;
    }
    if (ending.kind !== "stuck") return;
    const [[kind, among]] = [...ending.wanted].filter(([, { size }]) => size > 0);
    const goal = { atom: atom(kind.slice(1), ...among.tuples()[0]), positive: kind.startsWith("+") };
    const from = rollout.steps.reduce((before, step) => dynamics.force(before, step), state);
    const found = await teach(from, formulaOf(goal));
    if (!found?.length || found.length > MAX_LESSON_STEPS) return;
    const steps = simplified(found, from, formulaOf(goal), dynamics);
    if (library.add(skillsFrom(goal, steps, from, dynamics)).length === 0) rollout.take(steps);
  }
}
