import { textOf } from "../logic/state.js";
import { isVariable, literalsIn, namesOf } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { type Atom, atom, type Domain, type Formula, not, type Typed } from "../pddl/syntax.js";
import { obtain, product, uniqueBy } from "../support/collections.js";
import type { MetaExplanation } from "../trace/records.js";
import type { CausalRoute } from "./causal-graph.js";
import type { View } from "./introspection/introspection.js";
import type { Vocabulary } from "./introspection/vocabulary.js";
import type { MetaLibrary } from "./library.js";
import { predicatesOf, typeOf } from "./meta-domain.js";
import type { RemedialMetaXp, Remedy } from "./remedy.js";

/** A problem in the meta-level domain. Its objects are named after the Meta-XP's variables, so that like situations give the same problem. */
export interface MetaProblem {
  readonly objects: readonly Typed[];
  readonly init: readonly Atom[];
  readonly goals: readonly Formula[];
  /** What each object stands for. */
  readonly meanings: ReadonlyMap<string, string>;
}

/** The predicates that the goals depend on, by way of any operator or rule. */
function bearingOn(goals: readonly Atom[], { operators, axioms }: Domain): Set<string> {
  const relevant = new Set(goals.map(({ predicate }) => predicate));
  const rules = [
    ...operators.map(predicatesOf),
    ...axioms.map(({ name, body }) => ({ writes: [name], reads: literalsIn(body).map((each) => each.atom.predicate) })),
  ];
  for (const predicate of relevant)
    for (const { reads, writes } of rules) if (writes.includes(predicate)) for (const each of reads) relevant.add(each);
  return relevant;
}

/** What holds now of a word. Where the explanation names things of an argument's sort, only those are asked about. */
function presentFacts(
  word: string,
  { bindings }: MetaExplanation,
  { sorts }: Remedy,
  vocabulary: Vocabulary,
  view: View,
): string[][] {
  const choices = (vocabulary.sortsOf(word) ?? []).map((sort) => {
    const named = Object.keys(bindings).filter((name) => typeOf(sort) !== "object" && sorts.get(name) === sort);
    return named.length > 0 ? [...new Set(named.map((name) => bindings[name]))] : [undefined];
  });
  const variables = choices.map((_, i) => `?x${i}`);
  const condition = vocabulary.condition(textOf(word, variables));
  return [...product<string | undefined>(choices)]
    .flatMap((values) =>
      condition.matches(
        view,
        Object.fromEntries(values.flatMap((each, i) => (each === undefined ? [] : [[variables[i], each]]))),
      ),
    )
    .map((found) => variables.map((name) => found[name]));
}

/** The initial state is what the accepted nodes say and the present facts. The goal is to undo the blamed node, and what the Meta-XP adds. */
export function metaProblemFor(
  explanation: MetaExplanation,
  { routes, remedy }: RemedialMetaXp,
  { domain, words, vocabulary }: MetaLibrary,
  view: View,
): MetaProblem {
  const { bindings, path } = explanation;
  const objects = new Map<string, { name: string; types: Set<string> }>();
  const objectFor = (meaning: string, types: readonly string[]): string => {
    const variable = Object.keys(bindings).find((name) => bindings[name] === meaning);
    if (namesOf(domain.constants).includes(meaning)) return meaning;
    const object = obtain(objects, meaning, () => ({
      name: variable ? `the-${variable.slice(1)}` : `other-${objects.size}`,
      types: new Set<string>(),
    }));
    for (const type of types) if (type !== "object") object.types.add(type);
    return object.name;
  };
  const ground = ({ predicate, args }: Atom): Atom => {
    const { parameters = [] } = domain.predicates.find(({ name }) => name === predicate) ?? {};
    return atom(
      predicate,
      ...args.map((term, i) => objectFor(isVariable(term) ? bindings[term] : term, parameters[i]?.types ?? [])),
    );
  };
  const { needs } = routes.find((route) => route.path.join() === path.join()) as CausalRoute;
  const stated = needs.flatMap((node) => remedy.facts.get(node) ?? []);
  const relevant = bearingOn([...remedy.achieve, ...(remedy.undoings ?? []).map((each) => each.atom)], domain);
  const present = [...words]
    .filter(([predicate]) => relevant.has(predicate))
    .flatMap(([predicate, word]) =>
      presentFacts(word, explanation, remedy, vocabulary, view).map((args) => atom(predicate, ...args)),
    );
  const init = uniqueBy([...stated, ...present].map(ground), printFormula);
  const undoings = remedy.undoings?.map((each) => (each.positive ? ground(each.atom) : not(ground(each.atom))));
  const goals: Formula[] = remedy.achieve.map(ground);
  if (undoings) goals.push(undoings.length === 1 ? undoings[0] : { kind: "or", parts: undoings });
  return {
    objects: [...objects.values()].map(({ name, types }) => ({
      name,
      types: types.size > 0 ? [...types] : ["object"],
    })),
    init,
    goals,
    meanings: new Map([...objects].map(([meaning, { name }]) => [name, meaning])),
  };
}
