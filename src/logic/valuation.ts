import { printNumber } from "../pddl/expressions.js";
import { obtain } from "../support/collections.js";
import { hashText } from "../support/hash.js";
import type { Tuple } from "./relation.js";
import { keyOf } from "./relation.js";

/** The values of one function, by the key of its arguments. */
type ValueTable = ReadonlyMap<string, number>;

/** A ground fluent and a value for it. NaN stands for none. */
export interface Reading {
  readonly name: string;
  readonly key: string;
  readonly value: number;
}

export function fluentText({ name, key }: Omit<Reading, "value">): string {
  return key ? `(${name} ${key})` : `(${name})`;
}

/** A value as a fact, the way `:init` has it: `(= (fuel t1) 3.5)`. Traces and discrepancies have values in this form. */
export function valueFact(reading: Reading): string {
  return `(= ${fluentText(reading)} ${printNumber(reading.value)})`;
}

export function isValueFact(fact: string): boolean {
  return fact.startsWith("(= (");
}

/** From the words of such a fact after its `=`. */
export function readingOf(words: Tuple): Reading {
  return { name: words[0], key: keyOf(words.slice(1, -1)), value: Number(words.at(-1)) };
}

export function argsOf({ key }: Pick<Reading, "key">): Tuple {
  return key ? key.split(" ") : [];
}

function areEqual(a: ValueTable, b: ValueTable | undefined): boolean {
  if (a === b) return true;
  if (a.size !== b?.size) return false;
  for (const [key, value] of a) if (b.get(key) !== value) return false;
  return true;
}

/** The immutable values of a state's fluents. Valuations share the functions that did not change. */
export class Valuation {
  static readonly NONE: Valuation = new Valuation(new Map());
  static readonly #hashes = new WeakMap<ValueTable, number>();

  private constructor(readonly tables: ReadonlyMap<string, ValueTable>) {}

  /** From valuations of different functions, whose tables it shares. */
  static joined(parts: readonly Valuation[]): Valuation {
    return parts.length > 0 ? new Valuation(new Map(parts.flatMap(({ tables }) => [...tables]))) : Valuation.NONE;
  }

  get isEmpty(): boolean {
    return this.tables.size === 0;
  }

  at(name: string, key: string): number {
    return this.tables.get(name)?.get(key) ?? Number.NaN;
  }

  readings(names: Iterable<string> = this.tables.keys()): Reading[] {
    return [...names].flatMap((name) =>
      [...(this.tables.get(name) ?? [])].map(([key, value]) => ({ name, key, value })),
    );
  }

  /** A later reading of a fluent wins over an earlier one. */
  with(readings: readonly Reading[]): Valuation {
    const copies = new Map<string, Map<string, number>>();
    for (const { name, key, value: given } of readings) {
      const value = Number.isFinite(given) ? given + 0 : Number.NaN;
      if (!copies.has(name) && Object.is(this.at(name, key), value)) continue;
      const table = obtain(copies, name, () => new Map(this.tables.get(name)));
      if (Number.isNaN(value)) table.delete(key);
      else table.set(key, value);
    }
    const changed = [...copies].filter(([name, table]) => !areEqual(table, this.tables.get(name)));
    if (changed.length === 0) return this;
    const tables = new Map(this.tables);
    for (const [name, table] of changed) {
      if (table.size > 0) tables.set(name, table);
      else tables.delete(name);
    }
    return tables.size > 0 ? new Valuation(tables) : Valuation.NONE;
  }

  /** With the values of some functions only. */
  only(keeps: (name: string) => boolean): Valuation {
    const kept = [...this.tables].filter(([name]) => keeps(name));
    return kept.length === this.tables.size ? this : kept.length > 0 ? new Valuation(new Map(kept)) : Valuation.NONE;
  }

  /** The readings that `other` does not have. */
  minus(other: Valuation): Reading[] {
    if (other === this) return [];
    const differing = [...this.tables].flatMap(([name, table]) => (table === other.tables.get(name) ? [] : name));
    return this.readings(differing).filter(({ name, key, value }) => other.at(name, key) !== value);
  }

  equals(other: Valuation): boolean {
    if (other === this) return true;
    return (
      this.tables.size === other.tables.size &&
      [...this.tables].every(([name, table]) => areEqual(table, other.tables.get(name)))
    );
  }

  get hash(): number {
    let hash = 0;
    for (const [name, table] of this.tables) {
      const own = (): number =>
        [...table].reduce((all, [key, value]) => (all + hashText(`${name} ${key} ${value}`)) | 0, 0);
      hash = (hash + obtain(Valuation.#hashes, table, own)) | 0;
    }
    return hash;
  }
}
