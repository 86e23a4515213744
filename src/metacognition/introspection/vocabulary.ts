import { NUMERAL_TESTS } from "../../logic/join.js";
import { keyOf } from "../../logic/relation.js";
import { atomOf } from "../../logic/state.js";
import { exists, literalsIn, untyped } from "../../pddl/formulas.js";
import { type Atom, atom, type Formula } from "../../pddl/syntax.js";
import { groupBy, obtain } from "../../support/collections.js";
import { InputError } from "../../support/errors.js";
import type { WordDefinitions } from "../../trace/records.js";
import { MentalCondition } from "./mental-condition.js";
import { PRIMITIVES, type Primitive, type Sort } from "./primitives.js";
import { type Glossary, readCondition } from "./read-condition.js";
import { isShape, looseIn, mapAtoms, matcherFor, variablesIn, withVariables } from "./terms.js";

/** A word as it is written, with a way to place an error in it. */
export interface WordEntry {
  readonly head: string;
  readonly meaning: WordDefinitions[string];
  within<T>(read: () => T): T;
}

interface DefinedWord {
  readonly parameters: readonly string[];
  readonly sorts: readonly (Sort | undefined)[];
  /** In primitives, some of them with shapes. Absent for a count, which is a primitive of its own. */
  readonly body?: Formula;
}

const HEAD = /^\s*\(\s*[\p{L}_][^\s()?;]*(\s+\?[^\s()?;]+)*\s*\)\s*$/u;
const RESERVED = ["and", "or", "not", "imply", "exists", "forall", "when"];
/** Words that use each other twice double at each level. */
const MAX_ATOMS = 2000;
const MAX_CONDITIONS_KEPT = 1000;

/** The words in which expectations and Meta-XPs speak: the primitives, and those defined from them. */
export class Vocabulary implements Glossary {
  readonly #primitives = new Map(PRIMITIVES);
  readonly #entries = new Map<string, WordEntry>();
  readonly #defined = new Map<string, DefinedWord>();
  readonly #underWay: string[] = [];
  readonly #conditions = new Map<string, MentalCondition>();
  #uses = 0;

  /** A later entry replaces an earlier one of the same name. */
  constructor(
    entries: readonly WordEntry[],
    readonly signatures?: Glossary["signatures"],
    readonly ownCauses: readonly string[] = [],
  ) {
    for (const entry of entries) entry.within(() => this.#enter(entry));
    for (const name of this.#entries.keys()) this.#define(name);
  }

  get words(): string[] {
    return [...PRIMITIVES.keys(), ...this.#entries.keys()];
  }

  get definitions(): WordDefinitions {
    return Object.fromEntries([...this.#entries.values()].map(({ head, meaning }) => [head, meaning]));
  }

  sortsOf(word: string): readonly (Sort | undefined)[] | undefined {
    return PRIMITIVES.get(word)?.sorts ?? this.#define(word)?.sorts;
  }

  /** @throws InputError if the text is not one condition in these words. */
  condition(text: string): MentalCondition {
    if (this.#conditions.size >= MAX_CONDITIONS_KEPT) this.#conditions.clear();
    return obtain(this.#conditions, text, () => this.#compile(readCondition(text, this)));
  }

  #compile(written: Formula): MentalCondition {
    const formula = mapAtoms(this.#expand(written), (each) => this.#withoutShapes(each));
    return new MentalCondition(written, formula, this.#primitives, this.#sortsIn(written));
  }

  #enter(entry: WordEntry): void {
    if (!HEAD.test(entry.head))
      throw new InputError(`expected a word with its variables, such as (stale ?goal), found "${entry.head}"`);
    const { predicate: name, args } = atomOf(entry.head);
    const earlier = this.#entries.get(name);
    if (PRIMITIVES.has(name) || RESERVED.includes(name))
      throw new InputError(`"${name}" is built in, and cannot be defined again`);
    if (new Set(args).size < args.length) throw new InputError(`each variable of "${name}" needs a name of its own`);
    if (earlier && atomOf(earlier.head).args.length !== args.length)
      throw new InputError(`"${name}" is already defined as ${earlier.head}, and must keep that many arguments`);
    this.#entries.set(name, entry);
  }

  #define(name: string): DefinedWord | undefined {
    const entry = this.#entries.get(name);
    if (!entry || this.#defined.has(name)) return this.#defined.get(name);
    if (this.#underWay.includes(name)) throw new InputError(`"${name}" is defined by way of itself`);
    this.#underWay.push(name);
    const word = entry.within(() => this.#read(name, entry));
    this.#underWay.pop();
    this.#defined.set(name, word);
    return word;
  }

  #read(name: string, { head, meaning }: WordEntry): DefinedWord {
    const parameters = atomOf(head).args;
    const isCount = typeof meaning !== "string";
    const written = readCondition(isCount ? meaning.count : meaning, this);
    const condition = this.#compile(written);
    const named = isCount ? parameters.slice(0, -1) : parameters;
    const sorts = named.map((each) => condition.sorts.get(each));
    const unused = named.find((each) => !condition.variables.includes(each));
    const unbound = condition.variables.find(
      (each) => !condition.binds.includes(each) && (isCount || !named.includes(each)),
    );
    if (unused) throw new InputError(`the meaning of "${name}" does not use ${unused}`);
    if (unbound) throw new InputError(`no atom binds ${unbound}`);
    if (!isCount) {
      const own = looseIn(written).filter((each) => !parameters.includes(each));
      return { parameters, sorts, body: exists(untyped(own), this.#expand(written)) };
    }
    if (parameters.length === 0 || condition.variables.includes(parameters[named.length]))
      throw new InputError(`"${name}" needs a last variable for the count, which its condition does not use`);
    this.#primitives.set(name, countOf(condition, named));
    return { parameters, sorts: [...sorts, "number"] };
  }

  /** Writes each defined word out, so that it is asked only about the things at hand. */
  #expand(written: Formula): Formula {
    const expanded = mapAtoms(written, (each) => {
      const { parameters = [], body } = this.#defined.get(each.predicate) ?? {};
      const use = this.#uses++;
      return body
        ? withVariables(body, (variable) => each.args[parameters.indexOf(variable)] ?? `${variable};${use}`)
        : each;
    });
    if (literalsIn(expanded).length > MAX_ATOMS)
      throw new InputError(`with its defined words expanded, this condition has more than ${MAX_ATOMS} atoms`);
    return expanded;
  }

  /** An atom with shapes becomes one of a relation of its own, between the shapes' variables. */
  #withoutShapes(each: Atom): Atom {
    if (!each.args.some(isShape)) return each;
    const source = this.#primitives.get(each.predicate);
    if (!source)
      throw new InputError(`${each.args.find(isShape)} cannot be compared directly; bind it to a variable first`);
    const matchers = each.args.map((term) => (isShape(term) ? matcherFor(term) : undefined));
    const head = each.args.find(isShape)?.match(/^\(([^\s()?]+)/)?.[1];
    const name = `${each.predicate} ${matchers.join(" ")}`;
    this.#primitives.set(name, {
      sorts: [],
      rows: (view) =>
        source.rows(view, head).flatMap((row) => {
          const parts = row.map((cell, i) => (matchers[i] ? matchers[i].exec(String(cell))?.slice(1) : [cell]));
          return parts.includes(undefined) ? [] : [parts.flat() as string[]];
        }),
    });
    return atom(name, ...each.args.flatMap((term) => (isShape(term) ? variablesIn(term) : term)));
  }

  #sortsIn(written: Formula): Map<string, Sort> {
    const sorts = new Map<string, Sort>();
    for (const {
      atom: { predicate, args },
    } of literalsIn(written)) {
      for (const [i, term] of args.entries()) {
        const sort = NUMERAL_TESTS.has(predicate) ? "number" : this.sortsOf(predicate)?.[i];
        if (sort && !sorts.has(term)) sorts.set(term, sort);
      }
    }
    return sorts;
  }
}

/** For each value of the `named` variables, the number of ways in which a condition holds. With none named, that may be 0. */
function countOf(condition: MentalCondition, named: readonly string[]): Primitive {
  return {
    sorts: [],
    rows(view) {
      const found = condition.matches(view);
      if (named.length === 0) return [[found.length]];
      const groups = groupBy(found, (bindings) => keyOf(named.map((name) => bindings[name])));
      return [...groups.values()].map((group) => [...named.map((name) => group[0][name]), group.length]);
    },
  };
}
