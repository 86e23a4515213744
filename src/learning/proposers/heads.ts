import type { Tuple } from "../../logic/relation.js";
import type { EffectClause, Guard } from "../../pddl/clauses.js";
import { freshName, namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { atom, type Typed } from "../../pddl/syntax.js";
import { product, uniqueBy } from "../../support/collections.js";
import type { Experience } from "../evidence/experience.js";
import type { Extension } from "../foil/clause.js";
import type { Language } from "../foil/language.js";
import { linkingPaths } from "../foil/paths.js";
import { kindOfMiss } from "../model/misses.js";
import type { Instance } from "../model/replay.js";
import { type Hypothesis, printClauses, rulesIn } from "../model/rules.js";
import type { LearningTask } from "../model/task.js";
import { formulaOf, termOf, typedOf } from "../model/vocabulary.js";
import type { ConditionExample } from "./conditions.js";

// The forms that an effect may take if it is to account for one changed atom, the seed.

const MOST_HEADS = 12;
const MOST_UNLINKED_ATOMS = 2500;

/** The ways to write some objects of a step with parameters, constants, and the variables of a `guard` or else new ones. */
export function liftings(
  { operator, vocabulary }: LearningTask,
  { step, universe }: Experience,
  objects: Tuple,
  declared: readonly Typed[],
  guard?: Guard,
): { variables: Typed[]; terms: string[] }[] {
  const options = objects.map((object) => [
    ...namesOf(operator.parameters.filter((_, i) => step.args[i] === object)),
    ...namesOf(vocabulary.domain.constants).filter((name) => name === object),
    ...(guard ? namesOf(guard.variables.filter(({ types }) => universe.members(types).has(object))) : [undefined]),
  ]);
  return Array.from(product(options), (choice) => {
    const variables = [...(guard?.variables ?? [])];
    const terms = choice.map((term, i) => {
      const name = term ?? freshName(declared[i].name, namesOf([...operator.parameters, ...variables]));
      if (!term) variables.push({ ...declared[i], name });
      return name;
    });
    return { variables, terms };
  });
}

/** The effects that could have set the seed. */
export function headsFor(task: LearningTask, { within, fact }: Instance, guard?: Guard): EffectClause[] {
  const [conditions, positive] = [guard?.conditions ?? [], within.after?.has(fact) ?? false];
  return liftings(task, within, fact.args, task.vocabulary.parametersOf(fact.predicate), guard)
    .map(({ variables, terms }) => ({ variables, conditions, positive, atom: atom(fact.predicate, ...terms) }))
    .sort((a, b) => a.variables.length - b.variables.length)
    .slice(0, MOST_HEADS);
}

/** The same under the conditions of the hypothesis's other effects. */
export function borrowedFor(task: LearningTask, hypothesis: Hypothesis, seed: Instance): EffectClause[] {
  const guards = rulesIn(hypothesis, "effect").flatMap(({ clauses: [first] }) =>
    first.conditions.length > 0 ? first : [],
  );
  return uniqueBy(
    guards.flatMap((guard) => headsFor(task, seed, guard)),
    (each) => printClauses([each]),
  );
}

/** The variables of a clause's atom, after the parameters. */
export function scopeOf({ operator }: LearningTask, { variables, atom: { args } }: EffectClause): Typed[] {
  return [...operator.parameters, ...variables.filter(({ name }) => args.includes(name))];
}

/** An atom as values for that scope, unless the clause cannot stand for it. */
export function exampleFor(
  task: LearningTask,
  clause: EffectClause,
  { within, fact }: Pick<Instance, "within" | "fact">,
): ConditionExample | undefined {
  const [names, terms] = [namesOf(scopeOf(task, clause)), clause.atom.args];
  const args = names.map((name, i) => within.step.args[i] ?? fact.args[terms.indexOf(name)]);
  return terms.every((term, i) => (args[names.indexOf(term)] ?? term) === fact.args[i])
    ? { scene: within.scene, args, text: `${printFormula(fact)} after ${within.step.text}` }
    : undefined;
}

/** A clause for each predicate of a family. */
export function forFamily(clause: EffectClause, predicates: readonly string[]): EffectClause[] {
  return predicates.map((predicate) => ({ ...clause, atom: { ...clause.atom, predicate } }));
}

/** A rule that several predicates share would tell them apart if it named one of them. */
export function languageFor({ vocabulary: { language } }: LearningTask, predicates: readonly string[]): Language {
  return {
    ...language,
    relations: language.relations.filter(({ name }) => predicates.length === 1 || !predicates.includes(name)),
  };
}

/** The chains of so many facts that tie a head's variables to the parameters in the seed's step. */
export function pathsFor(
  task: LearningTask,
  head: EffectClause,
  seed: Instance,
  length: number,
  language: Language,
): Extension[] {
  const { scene, args } = exampleFor(task, head, seed) as ConditionExample;
  return linkingPaths(
    scopeOf(task, head).map(termOf),
    task.operator.parameters.length,
    { args, facts: scene.facts },
    length,
    language,
  );
}

export function along(head: EffectClause, { helpers, body }: Extension): EffectClause {
  return { ...head, variables: [...head.variables, ...helpers.map(typedOf)], conditions: body.map(formulaOf) };
}

/** Whether an effect on all the objects that a head can name is worth trying. */
export function maySweep({ context }: LearningTask, { variables, positive }: EffectClause, seed: Instance): boolean {
  const atoms = variables.reduce((count, { types }) => count * seed.within.universe.members(types).size, 1);
  return (!positive || atoms <= MOST_UNLINKED_ATOMS) && !context.findings.outside.includes(kindOfMiss(seed));
}
