import type { Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import type { Tuple } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";
import type { EffectClause } from "../../pddl/clauses.js";
import { freeVariables, freshName, literalsIn, namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, Domain, Operator, Typed } from "../../pddl/syntax.js";
import { and, atom } from "../../pddl/syntax.js";
import { obtain, product, uniqueBy } from "../../support/collections.js";
import type { EffectRule } from "../repair/effect-rule.js";
import { clausesFor } from "../repair/effect-rule.js";
import type { Occurrence } from "../repair/history.js";
import { tellsOf } from "../repair/observed.js";
import type { ModelVocabulary } from "../repair/vocabulary.js";

const MAX_HEADS = 8;
const MAX_LINKS = 24;

/** A claim that a step changes certain atoms, as simple as a person would first guess. */
export interface Conjecture extends Pick<EffectRule, "variables" | "conditions" | "args"> {
  readonly predicates: readonly string[];
  readonly positive: boolean;
  /** The given effect that it is, if it is one. */
  readonly origin?: EffectClause;
}

/** A step with its first state ready for queries. */
export type Taken = Occurrence & { readonly after: State; readonly scene: Scene };

/** One atom that a rule could have changed in one step, and whether it did change. */
export interface Opening {
  readonly within: Taken;
  readonly fact: Atom;
  /** The step's arguments, and then the values of the rule's variables. */
  readonly values: Tuple;
  readonly isHit: boolean;
}

export function clausesOfRule(rule: Conjecture): EffectClause[] {
  return clausesFor({ ...rule, cost: 0 }, rule.predicates, rule.positive);
}

export function ruleFrom({ variables, conditions, atom: head, positive }: EffectClause): Conjecture {
  return { variables, conditions, positive, args: head.args, predicates: [head.predicate] };
}

/** Whether it is about the step's own objects, or ones that a condition ties to them. */
export function isAnchored({ variables, conditions }: Conjecture, { parameters }: Operator): boolean {
  return variables.length === 0 || conditions.flatMap(freeVariables).some((name) => namesOf(parameters).includes(name));
}

/** What it takes to write a rule down, in bits. */
export function bitsOf({ variables, conditions, origin }: Conjecture, { predicates }: Domain): number {
  return origin ? 0 : 3 + variables.length + literalsIn(and(conditions)).length * (Math.log2(predicates.length) + 2);
}

/** @param isRestored Whether the step adds an atom, so that it cannot be seen to delete it. */
export function openingsOf(
  rule: Conjecture,
  parameters: readonly Typed[],
  steps: readonly Taken[],
  isRestored: (within: Taken, fact: Atom) => boolean,
): Opening[] {
  const { variables, conditions, args, predicates, positive } = rule;
  const query = new Query(and(conditions), parameters, variables);
  const slots = args.map((term) => namesOf([...parameters, ...variables]).indexOf(term));
  return steps.flatMap((within) => {
    const openings = query.solutions(within.scene, within.step.args).flatMap((more) => {
      const values = [...within.step.args, ...more];
      const objects = args.map((term, i) => values[slots[i]] ?? term);
      return predicates.flatMap((predicate) => {
        const fact = atom(predicate, ...objects);
        if (within.before.has(fact) === positive || !tellsOf(within, fact)) return [];
        const isHit = within.after.has(fact) === positive;
        return isHit || positive || !isRestored(within, fact) ? { within, fact, values, isHit } : [];
      });
    });
    return openings.length > 1 ? uniqueBy(openings, ({ fact }) => printFormula(fact)) : openings;
  });
}

/** The rules that would account for one change: on the step's own objects, or on one that a single fact ties to them. */
export function rulesFor(
  fact: Atom,
  within: Taken,
  family: readonly string[],
  { parameters }: Operator,
  vocabulary: ModelVocabulary,
): Conjecture[] {
  const positive = within.after.has(fact);
  const termsFor = (object: string): string[] => [
    ...namesOf(parameters.filter((_, i) => within.step.args[i] === object)),
    ...namesOf(vocabulary.domain.constants).filter((name) => name === object),
  ];
  const strangers = new Map<string, Typed>();
  vocabulary.parametersOf(family[0]).forEach(({ name, types }, i) => {
    const taken = namesOf([...parameters, ...strangers.values()]);
    if (termsFor(fact.args[i]).length === 0)
      obtain(strangers, fact.args[i], () => ({ name: freshName(name, taken), types }));
  });
  const lifted = (objects: Tuple): string[][] =>
    [...product(objects.map((object) => termsFor(object).concat(strangers.get(object)?.name ?? [])))].slice(
      0,
      MAX_HEADS,
    );
  const heads = lifted(fact.args);
  if (strangers.size === 0)
    return heads.map((args) => ({ variables: [], conditions: [], args, predicates: [fact.predicate], positive }));
  const isOwn = ({ args }: Atom): boolean => namesOf(parameters).includes(args[0]);
  const links = vocabulary.domain.predicates
    .filter(({ name }) => !family.includes(name))
    .flatMap(({ name, parameters: slots }) =>
      slots
        .flatMap((_, i) => within.scene.facts.relation(name).matching(i, [...strangers.keys()][0]))
        .filter((objects) => [...strangers.keys()].every((object) => objects.includes(object)))
        .flatMap((objects) => lifted(objects).map((terms) => [atom(name, ...terms)])),
    )

    // Of two links that say the same, the one that starts at a parameter reads better.
    .sort(([a], [b]) => Number(isOwn(b)) - Number(isOwn(a)))
    .slice(0, MAX_LINKS);
  const variables = [...strangers.values()];
  return heads.flatMap((args) => [
    ...links.map((conditions) => ({ variables, conditions, args, predicates: family, positive })),
    // Unlinked, a delete is about the atoms that are true.
    {
      variables,
      conditions: positive ? [] : [atom(fact.predicate, ...args)],
      args,
      predicates: [fact.predicate],
      positive,
    },
  ]);
}
