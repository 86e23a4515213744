// Skills are made by regressing a goal through a plan that achieved it, as HTN-Maker makes methods (Hogg, Muñoz-Avila
// and Kuter, 2008). A chain becomes a subgoal, so that one lesson serves for chains of any length.

import type { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { type Literal, namesOf, substituteAtom } from "../../pddl/formulas.js";
import { atom, type Signature } from "../../pddl/syntax.js";
import { maxBy, obtain, uniqueBy } from "../../support/collections.js";
import { causalLinksOf, chainsIn, type LinkedStep } from "./causal-links.js";
import { objectIn, separateRoles } from "./separate-roles.js";
import { literalKey, type Skill } from "./skill.js";

type GroundSkill = Omit<Skill, "parameters">;

/** The steps of the chain that ends at `last`, and those in between that it rests on. */
function chainTo(last: number, plan: readonly LinkedStep[], chains: ReadonlyMap<number, number>): Set<number> {
  let first = last;
  while ((chains.get(first) as number) >= 0) first = chains.get(first) as number;
  const members = new Set([last]);
  for (const member of members)
    for (const supplier of plan[member].suppliers) if (supplier >= first) members.add(supplier);
  return members;
}

/** What must differ so that a step's effects leave some literals true. */
function threatsTo(kept: readonly Literal[], { makes }: LinkedStep): Skill["distinct"] {
  return [...makes.values()].flatMap(({ literal: made }) =>
    kept
      .filter(({ atom, positive }) => atom.predicate === made.atom.predicate && positive !== made.positive)
      .map(({ atom }) =>
        atom.args.map((object, i) => [object, made.atom.args[i]] as const).filter(([a, b]) => a !== b),
      ),
  );
}

/** One skill for each point of the plan up to the step `last`, which makes the goal true. */
function regress(
  goal: Literal,
  last: number,
  plan: readonly LinkedStep[],
  subgoals: Map<string, [Literal, number]>,
): GroundSkill[] {
  const chains = chainsIn(plan);
  const skills: GroundSkill[] = [];
  let [needs, distinct, passed] = [[goal], [] as Skill["distinct"], new Set<number>()];
  for (let position = last; position >= 0; position--) {
    const linked = plan[position];
    const made = needs.flatMap((need) => linked.makes.get(literalKey(need)) ?? []);
    if (made.length === 0) continue;
    const kept = needs.filter((need) => !linked.makes.has(literalKey(need)));
    const subgoal = made.find(({ literal }) =>
      linked.needs.some(({ atom }) => atom.predicate === literal.atom.predicate),
    );
    const distance = skills.length + 1;
    if (passed.has(position)) needs = kept;
    else if (position < last && chains.has(position) && subgoal) {
      const members = chainTo(position, plan, chains);
      const isMade = (need: Literal): boolean => [...members].some((i) => plan[i].makes.has(literalKey(need)));
      needs = kept.filter((need) => !isMade(need));
      [distinct, passed] = [[], new Set([...passed, ...members])];
      skills.push({ goal, needs, distinct, first: { subgoal: subgoal.literal }, distance });
      obtain(subgoals, literalKey(subgoal.literal), (): [Literal, number] => [subgoal.literal, position]);
    } else {
      needs = uniqueBy([...kept, ...linked.needs, ...made.flatMap(({ conditions }) => conditions)], literalKey);
      distinct = [...distinct, ...threatsTo(kept, linked)];
      skills.push({
        goal,
        needs,
        distinct,
        first: { step: atom(linked.step.operator, ...linked.step.args) },
        distance,
      });
    }
  }
  return skills;
}

/** Puts variables for objects, each with the narrowest type that its object has to have in the plan. */
function lift(
  skill: GroundSkill,
  typeOf: (object: string) => readonly string[],
  { domain, universe }: Dynamics,
): Skill {
  const { goal, needs, first, distance } = skill;
  const constants = new Set(namesOf(domain.constants));
  const atoms = [goal.atom, "step" in first ? first.step : first.subgoal.atom, ...needs.map(({ atom }) => atom)];
  const objects = [...new Set(atoms.flatMap(({ args }) => args))].filter((object) => !constants.has(object));
  const terms = new Map(objects.map((object, i) => [object, `?x${i + 1}`]));
  const lifted = ({ atom, positive }: Literal): Literal => ({ atom: substituteAtom(atom, terms), positive });
  const mayBe = (a: string, b: string): boolean => terms.has(a) && universe.members(typeOf(a)).has(objectIn(b));
  const isNamed = (object: string): boolean => terms.has(object) || constants.has(object);
  return {
    goal: lifted(goal),
    parameters: objects.map((object) => ({ name: terms.get(object) as string, types: typeOf(object) })),
    needs: needs.map(lifted),
    distinct: uniqueBy(skill.distinct, (pairs) => pairs.map((pair) => pair.toSorted()).join())
      .filter((pairs) => pairs.every(([a, b]) => isNamed(a) && isNamed(b) && (mayBe(a, b) || mayBe(b, a))))
      .map((pairs) => pairs.map(([a, b]) => [terms.get(a) ?? a, terms.get(b) ?? b] as const)),
    first: "step" in first ? { step: substituteAtom(first.step, terms) } : { subgoal: lifted(first.subgoal) },
    distance,
  };
}

function typesIn(plan: readonly LinkedStep[], { domain, universe }: Dynamics): (object: string) => readonly string[] {
  const slots = new Map<string, (readonly string[])[]>();
  const note = (among: readonly Signature[], name: string, args: readonly string[]): void =>
    among
      .find((each) => each.name === name)
      ?.parameters.forEach(({ types }, i) => void obtain(slots, args[i], () => []).push(types));
  for (const { step, needs, makes } of plan) {
    note(domain.operators, step.operator, step.args);
    const effects = [...makes.values()].flatMap(({ literal, conditions }) => [literal, ...conditions]);
    for (const { atom } of [...needs, ...effects]) note(domain.predicates, atom.predicate, atom.args);
  }
  return (object) => maxBy(slots.get(object) ?? [], (types) => -universe.members(types).size) ?? ["object"];
}

/** The skills that a plan for one goal teaches, for that goal and for its subgoals. */
export function skillsFrom(goal: Literal, steps: readonly Step[], start: State, dynamics: Dynamics): Skill[] {
  const ground = causalLinksOf(steps, start, dynamics);
  const plan = separateRoles(ground, new Set(namesOf(dynamics.domain.constants)));
  const end = ground.findLastIndex(({ makes }) => makes.has(literalKey(goal)));
  const aim = [...plan[end].makes.values()][[...ground[end].makes.keys()].indexOf(literalKey(goal))].literal;
  const subgoals = new Map<string, [Literal, number]>([[literalKey(aim), [aim, end]]]);
  const typeOf = typesIn(plan, dynamics);
  const skills: Skill[] = [];
  for (const [literal, last] of subgoals.values())
    skills.push(...regress(literal, last, plan, subgoals).map((each) => lift(each, typeOf, dynamics)));
  return skills;
}
