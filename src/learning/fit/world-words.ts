import type { Tuple } from "../../logic/relation.js";
import { atomOf, type State } from "../../logic/state.js";
import { fluentText } from "../../logic/valuation.js";
import { isNumericMetric } from "../../pddl/expressions.js";
import { isVariable, literalsIn, namesOf } from "../../pddl/formulas.js";
import { type Atom, and, type Problem, type Signature, type Typed } from "../../pddl/syntax.js";
import { groupBy, obtain } from "../../support/collections.js";

/**
 * The words that a world has been heard to use. An object's kind is the type that its problem gives it. One that no
 * problem declares is a constant, whose type nothing tells, so it is a kind of its own: its name after `=`.
 */
export interface WorldWords {
  /** What the problems call their domain. */
  readonly domain?: string;
  /** Absent if the world does not list them. */
  readonly actions?: readonly Signature[];
  readonly kinds: readonly string[];
  /** Each with the kinds that have stood at each of its positions. */
  readonly predicates: readonly { readonly name: string; readonly slots: readonly (readonly string[])[] }[];
  /** Each with the kinds that have stood at each of its positions, where those are known. */
  readonly functions: readonly {
    readonly name: string;
    readonly arity: number;
    readonly slots?: readonly (readonly string[])[];
  }[];
  /** Each kind that a step has been accepted with, where the model's type for that parameter did not take it. */
  readonly subtypes: readonly { readonly kind: string; readonly type: string }[];
  /** The draft's words that steps have shown to mean one of the world's. */
  readonly synonyms: readonly Synonym[];
  /** The operators that are others' to use, which a world does not list. */
  readonly events: readonly string[];
}

export interface Synonym {
  readonly of: "operator" | "predicate";
  readonly draft: string;
  readonly world: string;
}

export const NO_WORDS: WorldWords = {
  kinds: [],
  predicates: [],
  functions: [],
  subtypes: [],
  synonyms: [],
  events: [],
};

export function constantOf(kind: string): string | undefined {
  return kind[0] === "=" ? kind.slice(1) : undefined;
}

export type KindsOf = (object: string) => readonly string[];

export function kindsAmong(objects: readonly Typed[]): KindsOf {
  const declared = groupBy(objects, ({ name }) => name);
  const known = new Map<string, readonly string[]>();
  return (object) => obtain(known, object, () => declared.get(object)?.flatMap(({ types }) => types) ?? [`=${object}`]);
}

/** The same list, if none of the items is new. */
export function including<T>(list: readonly T[], items: readonly T[]): readonly T[] {
  const known = new Set(list.map((each) => JSON.stringify(each)));
  const fresh = items.filter((each) => known.size < known.add(JSON.stringify(each)).size);
  return fresh.length > 0 ? [...list, ...fresh] : list;
}

/** Each of these returns the very words that it was given if it hears nothing new. */
function hearTuples(words: WorldWords, name: string, tuples: readonly Tuple[], kindsOf: KindsOf): WorldWords {
  if (tuples.length === 0) return words;
  const known = words.predicates.find((each) => each.name === name);
  const slots = (known?.slots ?? tuples[0].map(() => [])).map((kinds, i) =>
    including(kinds, [
      ...new Set(tuples.flatMap((tuple) => (!tuple[i] || isVariable(tuple[i]) ? [] : kindsOf(tuple[i])))),
    ]),
  );
  if (known && slots.every((kinds, i) => kinds === known.slots[i])) return words;
  const heard = { name, slots };
  return {
    ...words,
    kinds: including(words.kinds, slots.flat()),
    predicates: known ? words.predicates.map((each) => (each === known ? heard : each)) : [...words.predicates, heard],
  };
}

function hearFluents(words: WorldWords, fluents: readonly Atom[], kindsOf: KindsOf): WorldWords {
  let { functions } = words;
  for (const [name, own] of groupBy(fluents, ({ predicate }) => predicate)) {
    const known = functions.find((each) => each.name === name);
    const slots = (known?.slots ?? own[0].args.map(() => [])).map((kinds, i) =>
      including(kinds, [...new Set(own.flatMap(({ args }) => (args[i] ? kindsOf(args[i]) : [])))]),
    );
    const heard = { name, arity: slots.length, slots };
    if (!known) functions = [...functions, heard];
    else if (slots.some((kinds, i) => kinds !== known.slots?.[i]))
      functions = functions.with(functions.indexOf(known), heard);
  }
  return functions === words.functions ? words : { ...words, functions };
}

/** Takes in the facts of a state that an earlier one lacks. */
export function withFactWords(
  words: WorldWords,
  state: State,
  earlier: State | undefined,
  kindsOf: KindsOf,
): WorldWords {
  const fresh = [...state.valuation.tables.keys()].filter((name) => !namesOf(words.functions).includes(name));
  let heard = hearFluents(
    words,
    state.valuation.readings(fresh).map((each) => atomOf(fluentText(each))),
    kindsOf,
  );
  for (const [name, relation] of state.relations)
    heard = hearTuples(heard, name, earlier ? relation.minus(earlier.relation(name)) : [...relation.tuples()], kindsOf);
  return heard;
}

export function withProblemWords(
  words: WorldWords,
  { domain, objects, init, goal, values = {}, metric, constraints = [] }: Problem,
): WorldWords {
  const kindsOf = kindsAmong(objects);
  const terms = [...Object.keys(values), ...(metric && !isNumericMetric(metric) ? ["(total-cost)"] : [])].map(atomOf);
  const kinds = including(words.kinds, [...new Set(objects.flatMap(({ types }) => types))]);
  const { functions } = hearFluents(words, terms, kindsOf);
  const isKnown = words.domain !== undefined && kinds === words.kinds && functions === words.functions;
  let heard = isKnown ? words : { ...words, domain: words.domain ?? domain, kinds, functions };
  const atoms = [...init, ...literalsIn(and([goal, ...constraints])).map(({ atom }) => atom)].filter(
    ({ predicate }) => predicate !== "=",
  );
  for (const [name, own] of groupBy(atoms, ({ predicate }) => predicate))
    heard = hearTuples(
      heard,
      name,
      own.map(({ args }) => args),
      kindsOf,
    );
  return heard;
}

/** A world may list only the actions that a problem has a use for, so the earlier ones stay. */
export function withActionWords(
  words: WorldWords,
  actions: readonly Signature[] | undefined,
  events: readonly string[] = [],
): WorldWords {
  const { actions: known = [] } = words;
  const fresh = actions?.filter(({ name }) => !known.some((each) => each.name === name)) ?? [];
  return fresh.length > 0 ? { ...words, actions: [...known, ...fresh], events } : words;
}
