import { clausesOf } from "../pddl/clauses.js";
import { literalsIn, namesOf, substituteAtom } from "../pddl/formulas.js";
import type { DomainFile } from "../pddl/read-domain.js";
import { readDomain } from "../pddl/read-domain.js";
import type { Domain } from "../pddl/syntax.js";
import { and, not, type Operator, type Signature } from "../pddl/syntax.js";
import { didYouMean, InputError, type Source } from "../support/errors.js";
import { plural } from "../support/prose.js";
import { META_ACTIONS } from "./actions/all.js";
import type { Sort } from "./introspection/primitives.js";
import type { Vocabulary } from "./introspection/vocabulary.js";
import type { MetaAction } from "./meta-action.js";

function byName<T extends { readonly name: string }>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [item.name.toLowerCase(), item]));
}

/** The meta level's planning domain, with the meta action that carries out each of its operators. */
export interface MetaDomain {
  readonly domain: Domain;
  readonly actions: ReadonlyMap<string, MetaAction>;
  /** The predicates whose truth is read off the trace, each with its word. */
  readonly words: ReadonlyMap<string, string>;
}

/** The sorts that are types of the meta-level domain. */
const TYPED: readonly (Sort | undefined)[] = ["operator", "state", "goal", "method", "step", "fact", "agent"];
/** Keeps a word apart from a predicate of the same name that a domain declares for itself. */
const NOW = "now-";

export function typeOf(sort: Sort | undefined): string {
  return TYPED.includes(sort) ? (sort as string) : "object";
}

/** Each file may use the words, and all that the earlier files declare. */
function readAll(sources: readonly Source[], asPredicates: ReadonlyMap<string, Signature>): DomainFile[] {
  const files: DomainFile[] = [];
  for (const source of sources) {
    const earlier = files.map(({ domain }) => domain);
    files.push(
      readDomain(source, {
        types: earlier.flatMap(({ types }) => types),
        constants: earlier.flatMap(({ constants }) => constants),
        predicates: new Map([...asPredicates, ...byName(earlier.flatMap(({ predicates }) => predicates))]),
      }),
    );
  }
  return files;
}

/** An operator that replaces a built-in one still has its meta action, and so still removes the same causes. */
function withRemovals(operator: Operator, builtIn: Operator | undefined): Operator {
  if (!builtIn || operator === builtIn) return operator;
  const twins = new Map(
    builtIn.parameters.map(({ name, types }, i) => [
      name,
      (operator.parameters.find((each) => each.types.includes(types[0])) ?? operator.parameters[i])?.name,
    ]),
  );
  const removals = clausesOf(builtIn)
    .filter(({ positive, atom: { args } }) => !positive && args.every((term) => twins.get(term)))
    .map((clause) => not(substituteAtom(clause.atom, twins)));
  return { ...operator, effect: and([operator.effect, ...removals]) };
}

/** The predicates that an operator's truth or effect depends on, and those that it changes. */
export function predicatesOf(operator: Operator): { reads: string[]; writes: string[] } {
  const clauses = clausesOf(operator);
  const reads = literalsIn(and([operator.precondition, ...clauses.flatMap(({ conditions }) => conditions)]));
  return { reads: reads.map((each) => each.atom.predicate), writes: clauses.map((each) => each.atom.predicate) };
}

/** Joins meta-level domains into one. The first is the built-in one. */
export function metaDomainOf(
  sources: readonly Source[],
  vocabulary: Vocabulary,
  own: readonly MetaAction[] = [],
): MetaDomain {
  const asPredicates = new Map(
    vocabulary.words.map((word): [string, Signature] => {
      const parameters = (vocabulary.sortsOf(word) ?? []).map((sort, i) => ({ name: `?x${i}`, types: [typeOf(sort)] }));
      return [word, { name: NOW + word, parameters }];
    }),
  );
  const files = readAll(sources, asPredicates);
  const builtIn = files[0].domain;
  const joined = <T extends { readonly name: string }>(part: (domain: Domain) => readonly T[]): T[] => [
    ...byName(files.flatMap(({ domain }) => part(domain))).values(),
  ];
  const domain = {
    ...builtIn,
    requirements: [...new Set(files.flatMap((file) => file.domain.requirements))],
    types: joined(({ types }) => types),
    constants: joined(({ constants }) => constants),
    predicates: joined(({ predicates }) => predicates),
    axioms: files.flatMap((file) => file.domain.axioms),
    operators: joined(({ operators }) => operators).map((each) =>
      withRemovals(each, byName(builtIn.operators).get(each.name)),
    ),
  };
  const actions = byName([...META_ACTIONS, ...own]);
  for (const { domain: part, source } of files) {
    const idle = part.operators.find(({ name }) => !actions.has(name));
    if (idle)
      throw new InputError(
        `${source.file}: the operator "${idle.name}" has no meta action to carry it out${didYouMean(idle.name, actions.keys())}`,
      );
    const changed = part.predicates.find(
      ({ name, parameters }) => byName(domain.predicates).get(name)?.parameters.length !== parameters.length,
    );
    if (changed)
      throw new InputError(
        `${files.at(-1)?.source.file}: "${changed.name}" takes ${plural(changed.parameters.length, "argument")} in ${source.file}, and must keep them`,
      );
  }
  const stray = [...actions.keys()].find((name) => !namesOf(domain.operators).includes(name));
  if (stray)
    throw new InputError(
      `the meta action "${stray}" has no operator: declare one in meta-xps/meta-domain.pddl, or in metaDomain`,
    );
  const used = new Set([
    ...domain.operators.map(predicatesOf).flatMap(({ reads, writes }) => [...reads, ...writes]),
    ...domain.axioms.flatMap(({ body }) => literalsIn(body)).map((each) => each.atom.predicate),
  ]);
  const spoken = [...asPredicates].filter(([, { name }]) => used.has(name));
  const shared = namesOf(builtIn.predicates).filter(
    (name) => asPredicates.get(name)?.parameters.length === byName(domain.predicates).get(name)?.parameters.length,
  );
  return {
    domain: { ...domain, predicates: [...domain.predicates, ...spoken.map(([, signature]) => signature)] },
    actions,
    words: new Map([
      ...spoken.map(([word, { name }]) => [name, word] as const),
      ...shared.map((name) => [name, name] as const),
    ]),
  };
}
