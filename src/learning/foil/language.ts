import { product } from "../../support/collections.js";
import { type Extension, type HornClause, type TypedTerm, variablesOf } from "./clause.js";

/** A relation's name and the type of each argument. */
export interface RelationType {
  readonly name: string;
  readonly types: readonly string[];
}

/** What clauses may be made of. */
export interface Language {
  readonly relations: readonly RelationType[];
  readonly constants: readonly TypedTerm[];
  /** Whether one object can be of both types. */
  readonly compatible: (a: string, b: string) => boolean;
  /** The relation being defined, if clauses may use it: never negated, and only on known variables. */
  readonly recursive?: string;
  /** How many literals chosen for their gain a body may have. */
  readonly maxLiterals: number;
  readonly maxHelpers: number;
  readonly determinate: boolean;
  /** Whether a one-place relation may introduce a variable, as in "whatever is being held". */
  readonly unanchored?: boolean;
}

/** Wide relations over many variables have too many literals to try. */
const MAX_PER_RELATION = 2000;

/** A variable named after its type that is not among `taken`. */
export function freshVariable(type: string, taken: readonly TypedTerm[]): TypedTerm {
  const base = `?${type === "object" ? "x" : type.split(" ")[0]}`;
  let name = base;
  for (let n = 2; taken.some((term) => term.name === name); n++) name = `${base}${n}`;
  return { name, type };
}

/** Every literal that could come next, the plainest first: positive tests, negated ones, then those with new variables. */
export function candidates(clause: HornClause, language: Language): Extension[] {
  const known = variablesOf(clause);
  const terms = [...known, ...language.constants];
  const tests: Extension[] = [];
  const negations: Extension[] = [];
  const openings: Extension[] = [];
  const test = (relation: string, args: readonly string[]): void => {
    tests.push({ helpers: [], body: [{ relation, args, positive: true }] });
    if (relation !== language.recursive) negations.push({ helpers: [], body: [{ relation, args, positive: false }] });
  };
  for (const { name, types } of language.relations) {
    let count = 0;
    const fresh = name === language.recursive ? [] : [undefined];
    for (const choice of product(
      types.map((type) => [...terms.filter((term) => language.compatible(term.type, type)), ...fresh]),
    )) {
      if (++count > MAX_PER_RELATION) break;
      const helpers: TypedTerm[] = [];
      const args = choice.map((term, i) => {
        if (!term) helpers.push(freshVariable(types[i], [...known, ...helpers]));
        return (term ?? helpers[helpers.length - 1]).name;
      });
      if (helpers.length === 0) test(name, args);
      else if (
        clause.helpers.length + helpers.length <= language.maxHelpers &&
        (helpers.length < args.length || (args.length === 1 && language.unanchored))
      ) {
        openings.push({ helpers, body: [{ relation: name, args, positive: true }] });
      }
    }
  }
  known.forEach((a, i) => {
    for (const b of terms.slice(i + 1)) if (language.compatible(a.type, b.type)) test("=", [a.name, b.name]);
  });
  return [...tests, ...negations, ...openings];
}

/** Renames an extension's new variables apart from the clause's, which may have grown since it was made. */
export function apart(extension: Extension, clause: HornClause): Extension {
  const helpers: TypedTerm[] = [];
  const names = new Map<string, string>();
  for (const { name, type } of extension.helpers) {
    helpers.push(freshVariable(type, [...variablesOf(clause), ...helpers]));
    names.set(name, helpers[helpers.length - 1].name);
  }
  return {
    helpers,
    body: extension.body.map((literal) => ({ ...literal, args: literal.args.map((arg) => names.get(arg) ?? arg) })),
  };
}
