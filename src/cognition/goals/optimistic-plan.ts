import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { possibleClauses } from "../../pddl/chance.js";
import { literalsIn, namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, Formula } from "../../pddl/syntax.js";
import { and, atom } from "../../pddl/syntax.js";
import { product } from "../../support/collections.js";
import type { Plan } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";

export const MOST_SUPPOSED = 5000;
/** So many hopes in a row may turn out to be about what no step brings nearer. */
const HOPES = 4;

/** The predicates that some condition needs to be true. */
export function predicatesWanted(conditions: readonly Formula[]): Set<string> {
  return new Set(literalsIn(and(conditions)).flatMap(({ atom, positive }) => (positive ? atom.predicate : [])));
}

/** All that a plan for the current goals could be asked to meet. */
export function conditionsOf({ own, state, lexicon }: Mind): Formula[] {
  return [
    ...own.operators.flatMap((each) => [
      each.precondition,
      ...possibleClauses(each).flatMap((clause) => clause.conditions),
    ]),
    ...own.axioms.map(({ body }) => body),
    ...state.goals.map((goal) => lexicon.formula(goal)),
  ];
}

/** The facts of some predicates that may yet turn out true, up to `MOST_SUPPOSED` of them. */
export function unknownsOf(wanted: ReadonlySet<string>, { own, universe, senses, state }: Mind): Atom[] {
  const unknowns: Atom[] = [];
  for (const { name, parameters } of own.predicates) {
    if (!wanted.has(name) || namesOf(own.axioms).includes(name)) continue;
    for (const args of product(parameters.map(({ types }) => [...universe.members(types)]))) {
      const fact = atom(name, ...args);
      if (!senses.isUnknown(fact) || state.world.has(fact) || senses.supposed.has(printFormula(fact))) continue;
      if (unknowns.push(fact) === MOST_SUPPOSED) return unknowns;
    }
  }
  return unknowns;
}

/** Some of the facts that suffice, none of which can be spared. It halves them, as Junker's QuickXplain does. */
function fewestOf(facts: readonly Atom[], suffice: (some: readonly Atom[]) => boolean): Atom[] {
  if (suffice([])) return [];
  if (facts.length <= 1) return [...facts];
  const [first, second] = [facts.slice(0, facts.length >> 1), facts.slice(facts.length >> 1)];
  const later = fewestOf(second, (some) => suffice([...first, ...some]));
  return [...fewestOf(first, (some) => suffice([...some, ...later])), ...later];
}

/** A plan that would work if some unknown facts were true, and those facts. The fewer kinds of fact it supposes, the better. */
async function hopeOf(mind: Mind): Promise<{ steps: Step[]; needed: Atom[] } | undefined> {
  const { state, dynamics, lexicon } = mind;
  const goals = state.goals.map((goal) => lexicon.formula(goal));
  const all = unknownsOf(predicatesWanted(conditionsOf(mind)), mind);
  const asked = predicatesWanted(goals);
  const means = new Set(all.map(({ predicate }) => predicate).filter((name) => !asked.has(name)));
  const withMeans = (name?: string): Atom[] =>
    all.filter(({ predicate }) => asked.has(predicate) || predicate === name);
  for (const facts of [withMeans(), ...[...means].map(withMeans), ...(means.size > 1 ? [all] : [])]) {
    if (facts.length === 0) continue;
    const result = await mind.attempt(goals, "quick", mind.own, state.world.with(facts));
    if (result.outcome !== "plan") continue;
    const steps = result.steps.map((text) => mind.stepOf(text));
    return { steps, needed: fewestOf(facts, (some) => !dynamics.faultOf(steps, state.world.with(some), and(goals))) };
  }
  return undefined;
}

/**
 * For an agent that does not know what can be seen from where. It follows a hopeful plan for as long as that rests on
 * what is known, since a thing is usually in sight by the time that it is within reach.
 */
export async function optimisticPlan(mind: Mind): Promise<Plan | undefined> {
  const { dynamics, senses, state } = mind;
  for (let tries = 0; tries < HOPES; tries++) {
    const hope = await hopeOf(mind);
    if (!hope || hope.needed.length === 0) return undefined;
    const seeks = hope.needed.map(printFormula);
    const sure: string[] = [];
    let world: State | undefined = state.world;
    for (const step of hope.steps) {
      world = dynamics.next(world, step);
      if (!world) break;
      sure.push(step.text);
    }
    if (sure.length > 0) return { steps: sure, done: 0, seeks };
    for (const fact of seeks) senses.supposed.add(fact);
  }
  return undefined;
}
