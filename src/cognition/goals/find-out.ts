import type { State } from "../../logic/state.js";
import { parseStep } from "../../logic/step.js";
import {
  bind,
  exists,
  freeVariables,
  isVariable,
  literalsIn,
  matchesLiteral,
  substitute,
  untyped,
} from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, and, atom, type Formula, type Operator } from "../../pddl/syntax.js";
import { product, uniqueBy } from "../../support/collections.js";
import type { Plan } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { protectedGoals } from "../protection.js";
import { SELF } from "../settings.js";
import { lookAround } from "./look-around.js";
import { conditionsOf, MOST_SUPPOSED, optimisticPlan, predicatesWanted } from "./optimistic-plan.js";

const GOALS_TRIED = 8;

/** An unknown fact, and what must hold for it to be seen. */
interface Unknown {
  readonly fact: Atom;
  readonly viewpoint: Formula;
}

/** The unknown facts that a plan could have a use for, and that the agent knows how to bring into sight. */
function unknownsIn(mind: Mind): Unknown[] {
  const { told, senses, own, universe, self, state } = mind;
  const wanted = predicatesWanted(conditionsOf(mind));
  const unknowns: Unknown[] = [];
  for (const { fact: form, when } of told.sight.filter(({ fact }) => wanted.has(fact.predicate))) {
    const { parameters = [] } = own.predicates.find(({ name }) => name === form.predicate) ?? {};
    const choices = form.args.map((term, i) =>
      term === SELF ? [self] : isVariable(term) ? [...universe.members(parameters[i].types)] : [term],
    );
    for (const args of product(choices)) {
      const fact = atom(form.predicate, ...args);
      if (!senses.isUnknown(fact) || state.world.has(fact)) continue;
      const seen = substitute(when, new Map([[SELF, self], ...form.args.map((term, i) => [term, args[i]] as const)]));
      if (unknowns.push({ fact, viewpoint: exists(untyped(freeVariables(seen)), seen) }) === MOST_SUPPOSED)
        return unknowns;
    }
  }
  return unknowns;
}

/** Those that a plan would rest on, if every one were true. */
async function neededOf(unknowns: readonly Unknown[], mind: Mind): Promise<Unknown[]> {
  const { state, dynamics } = mind;
  const hopeful = state.world.with(unknowns.map(({ fact }) => fact));
  const unmet = state.goals.filter((goal) => !mind.holds(goal));
  for (const goals of [state.goals, ...unmet.slice(0, unmet.length > 1 ? GOALS_TRIED : 0).map((goal) => [goal])]) {
    const result = await mind.attempt(goals, "quick", mind.own, hopeful);
    if (result.outcome !== "plan") continue;
    const conditions = result.steps.map(parseStep).map(({ operator, args }) => {
      const { precondition, parameters } = dynamics.operator(operator) as Operator;
      return substitute(precondition, bind(parameters, args));
    });
    const used = literalsIn(and([...conditions, ...goals.map((goal) => mind.lexicon.formula(goal))]));
    const needed = unknowns.filter(({ fact }) =>
      used.some((each) => matchesLiteral({ ...each, positive: true }, fact)),
    );
    if (needed.length > 0) return needed;
  }
  return [];
}

/** The way to where one of them can be seen. If that would strand the agent, it first restores what it started with. */
async function journeyTo(unknowns: readonly Unknown[], mind: Mind): Promise<Plan | undefined> {
  const { dynamics, senses, state, own } = mind;
  const protect = protectedGoals(mind);
  const viewpoints = uniqueBy(
    unknowns.map(({ viewpoint }) => viewpoint),
    printFormula,
  ).filter((each) => !dynamics.holds(each, state.world));
  const go = async (
    goals: readonly Formula[],
    from: State,
  ): Promise<{ steps: readonly string[]; end: State } | undefined> => {
    const result = await mind.attempt([...protect, ...goals], "quick", own, from);
    if (result.outcome !== "plan") return undefined;
    return {
      steps: result.steps,
      end: result.steps.reduce((world, step) => dynamics.force(world, mind.stepOf(step)), from),
    };
  };
  const anywhere: Formula = { kind: "or", parts: viewpoints };
  const direct = viewpoints.length > 0 ? await go([anywhere], state.world) : undefined;
  if (!direct) return undefined;
  const spent = new Set(
    state.world.differences(direct.end).flatMap((fact) => (state.world.has(fact) ? fact.predicate : [])),
  );
  const home = senses.first.atoms().filter(({ predicate }) => spent.has(predicate));
  const back = (await go(home, direct.end)) ? undefined : await go(home, state.world);
  const later = back && (await go([anywhere], back.end));
  const { steps, end } = back && later ? { steps: [...back.steps, ...later.steps], end: later.end } : direct;
  const seeks = unknowns
    .filter(({ viewpoint }) => dynamics.holds(viewpoint, end))
    .map(({ fact }) => printFormula(fact));
  return { steps, done: 0, seeks };
}

/** For goals that have no plan: a plan to look where something that they need may be, if there is such a place. */
export async function planToFindOut(mind: Mind): Promise<Plan | undefined> {
  if (!mind.senses.hasUnknowns || !mind.settings.goalReasoning) return undefined;
  if (mind.told.sight.length === 0) return (await optimisticPlan(mind)) ?? lookAround(mind);
  const unknowns = unknownsIn(mind);
  const needed = unknowns.length > 0 ? await neededOf(unknowns, mind) : [];
  if (needed.length === 0) return undefined;
  // The way there may itself be unknown.
  return (await journeyTo(needed, mind)) ?? journeyTo(unknowns, mind);
}
