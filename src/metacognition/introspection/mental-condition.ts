import { NUMERAL_TESTS, type Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import { EMPTY, type Facts, Relation } from "../../logic/relation.js";
import { Universe } from "../../logic/universe.js";
import { freeVariables, untyped } from "../../pddl/formulas.js";
import { and, type Formula } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { Bindings } from "../../trace/records.js";
import type { View } from "./introspection.js";
import type { Primitive, Sort } from "./primitives.js";
import { mapAtoms } from "./terms.js";

const NO_OBJECTS = new Universe({ types: [], constants: [] }, []);
const HOLDS = new Relation([[]]);

/** The primitives that a question read, each with the value that its facts came from. */
export type Readings = Map<Primitive, unknown>;

/** Whether a question would get the same answer of another view. */
export function readsAlike(readings: Readings, view: View): boolean {
  for (const primitive of readings.keys())
    if (!primitive.from || primitive.from(view) !== readings.get(primitive)) return false;
  return true;
}

/** The facts about one view. Each kind is worked out only when a condition asks for it. */
class MentalFacts implements Facts {
  #known: Map<string, Relation> | undefined;

  constructor(
    private readonly view: View,
    private readonly primitives: ReadonlyMap<string, Primitive>,
    private readonly readings?: Readings,
  ) {}

  relation(name: string): Relation {
    const { view } = this;
    const primitive = this.primitives.get(name) as Primitive;
    const from = primitive.from?.(view);
    this.readings?.set(primitive, from);
    if (primitive.from) {
      const kept = view.trace.memo.get(name);
      if (kept && kept.from === from) return kept.relation;
      const relation = relationOf(primitive, view);
      view.trace.memo.set(name, { from, relation });
      return relation;
    }
    const known = this.#known?.get(name);
    if (known) return known;
    const relation = relationOf(primitive, view);
    this.#known ??= new Map();
    this.#known.set(name, relation);
    return relation;
  }
}

function relationOf(primitive: Primitive, view: View): Relation {
  const rows = primitive.rows(view);
  if (rows.length === 0) return EMPTY;
  return rows[0].length === 0 ? HOLDS : new Relation(rows.map((row) => row.map(String)));
}

/** A condition on cognition, ready to be asked. Its free variables are bound by the caller or found by matching. */
export class MentalCondition {
  readonly variables: readonly string[];
  /** The variables that some fact gives values, as against those that are only compared. */
  readonly binds: readonly string[];
  readonly #queries = new Map<string, { query: Query; given: string[]; sought: string[] }>();

  /** @param formula In primitives alone. `written` is the same in the author's words. */
  constructor(
    readonly written: Formula,
    private readonly formula: Formula,
    private readonly primitives: ReadonlyMap<string, Primitive>,
    /** The sort of each variable, where that is known. */
    readonly sorts: ReadonlyMap<string, Sort>,
  ) {
    this.variables = freeVariables(formula);
    this.binds = freeVariables(mapAtoms(formula, (each) => (NUMERAL_TESTS.has(each.predicate) ? and([]) : each)));
  }

  /** Each way to extend the bindings so that the condition holds. */
  matches(view: View, bindings?: Bindings, readings?: Readings): Bindings[] {
    const { query, given, sought } = this.#queryFor(bindings);
    return query
      .solutions(
        this.#sceneOf(view, readings),
        given.map((name) => bindings?.[name] as string),
      )
      .map((values) => {
        const extended = { ...bindings };
        for (const [i, name] of sought.entries()) extended[name] = values[i];
        return extended;
      });
  }

  /** Those of these bindings under which it does not hold. They must all bind the same variables. */
  unmet(view: View, cases: readonly Bindings[], readings?: Readings): Bindings[] {
    const { query, given } = this.#queryFor(cases[0]);
    const scene = this.#sceneOf(view, readings);
    return cases.filter(
      (bindings) =>
        !query.holds(
          scene,
          given.map((name) => bindings[name]),
        ),
    );
  }

  #sceneOf(view: View, readings: Readings | undefined): Scene {
    return { facts: new MentalFacts(view, this.primitives, readings), universe: NO_OBJECTS };
  }

  #queryFor(bindings: Bindings | undefined): { query: Query; given: string[]; sought: string[] } {
    const given = bindings ? this.variables.filter((name) => name in bindings) : [];
    const key = given.length === 0 ? "" : given.join();
    return (
      this.#queries.get(key) ??
      obtain(this.#queries, key, () => {
        const sought = this.variables.filter((name) => !given.includes(name));
        return { query: new Query(this.formula, untyped(given), untyped(sought)), given, sought };
      })
    );
  }
}
