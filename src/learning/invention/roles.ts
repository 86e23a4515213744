import { groupBy, product } from "../../support/collections.js";
import { INVENTION_BITS } from "../priors.js";

// An invented predicate is given by the steps that change it and need it, as in SIFT (Goesgens, Jansen and Geffner, 2024).

const MOST_ARITY = 3;
/** An action gets no facts of an arity that would give it more roles than this. */
const MOST_ROLES = 130;
const COUNTS = [2, 3, 4, 5];

/** An action, with the sort of object in each of its places. Only objects of one sort can be in the same place of a fact. */
export interface SortedAction {
  readonly name: string;
  readonly sorts: readonly string[];
}

/** One way in which the steps of an action may bear on a fact. */
export interface Role {
  readonly id: number;
  readonly operator: string;
  /** Its place among its action's roles. */
  readonly slot: number;
  /** The fact's arguments: each a place of the step, or a constant. */
  readonly terms: readonly (number | string)[];
  /** The sorts of those, as one key. */
  readonly signature: string;
  /** Present if it is only for the steps with this value in one place. */
  readonly only?: { readonly place: number; readonly value: string };
  /** Present if it is only for the step that is the second, or a later one, of its kind with these objects. */
  readonly nth?: number;
  /** What it costs to name it. */
  readonly bits: number;
}

type RoleDraft = Pick<Role, "operator" | "terms" | "signature" | "only" | "nth">;

export interface RoleOptions {
  /** The sorts that have so few objects that a rule may name one, with those. */
  readonly values?: ReadonlyMap<string, readonly string[]>;
  /** Whether such a value may also choose what a step does, as the options of a tool call do. */
  readonly hasOptions?: boolean;
  /** Whether steps are counted. Only refusals tell a count from the mere passing of time. */
  readonly hasCounts?: boolean;
}

/** A role with a constant can only need a fact, since no step names that constant. */
export function isPassive({ terms }: Pick<Role, "terms">): boolean {
  return terms.some((term) => typeof term === "string");
}

/** The tuples of different places, with their sorts in order, so that each fact has one spelling. */
function tuplesOf({ sorts }: SortedAction): number[][] {
  const all: number[][] = [[]];
  for (let last = all.slice(); last.length > 0 && last[0].length < MOST_ARITY; all.push(...last)) {
    last = last.flatMap((tuple) =>
      sorts.flatMap((sort, i) =>
        tuple.includes(i) || tuple.some((other) => sorts[other] > sort) ? [] : [[...tuple, i]],
      ),
    );
    if (all.length + last.length > MOST_ROLES) break;
  }
  return all;
}

function withConstants(action: SortedAction, signatures: readonly string[], { values }: RoleOptions): RoleDraft[] {
  return signatures.flatMap((signature) => {
    const sorts = signature.split(" ");
    const choices = (i: number): (number | string)[] => [
      ...action.sorts.flatMap((sort, place) => (sort === sorts[i] ? place : [])),
      ...((!action.sorts.includes(sorts[i]) && values?.get(sorts[i])) || []),
    ];
    const tuples = sorts.length > 2 ? [] : [...product(sorts.map((_, i) => choices(i)))];
    return tuples
      .filter((terms) => terms.filter((term) => typeof term === "string").length === 1)
      .map((terms) => ({ operator: action.name, terms, signature }));
  });
}

/** Every role of some actions. */
export class Roles {
  readonly all: readonly Role[];
  readonly #byOperator: ReadonlyMap<string, readonly Role[]>;
  readonly #bySignature: ReadonlyMap<string, readonly Role[]>;

  constructor(actions: readonly SortedAction[], options: RoleOptions = {}) {
    const plainOf = (action: SortedAction): RoleDraft[] =>
      tuplesOf(action).map((terms) => ({
        operator: action.name,
        terms,
        signature: terms.map((i) => action.sorts[i]).join(" "),
      }));
    const plain = groupBy(actions.flatMap(plainOf), ({ signature }) => signature);
    const optionsOf = (action: SortedAction, role: RoleDraft): RoleDraft[] =>
      action.sorts.flatMap((sort, place) =>
        options.hasOptions && role.terms.length <= 1 && !role.terms.includes(place)
          ? (options.values?.get(sort) ?? []).map((value) => ({ ...role, only: { place, value } }))
          : [],
      );
    let id = 0;
    this.all = actions.flatMap((action) => {
      const own = plainOf(action);
      const special = [
        ...own.flatMap((role) => optionsOf(action, role)),
        ...own.flatMap((role) =>
          options.hasCounts && role.terms.length <= 1 ? COUNTS.map((nth) => ({ ...role, nth })) : [],
        ),
        ...withConstants(action, [...plain.keys()].filter(Boolean), options),
      ];
      return [...own, ...special].map((role, slot) => ({
        ...role,
        id: id++,
        slot,
        bits:
          INVENTION_BITS.role +
          (slot < own.length
            ? Math.log2(plain.get(role.signature)?.length ?? 1)
            : INVENTION_BITS.constant + role.terms.length + Math.log2(special.length)),
      }));
    });
    this.#byOperator = groupBy(this.all, ({ operator }) => operator);
    this.#bySignature = groupBy(this.all, ({ signature }) => signature);
  }

  get signatures(): number {
    return this.#bySignature.size;
  }

  of(operator: string): readonly Role[] {
    return this.#byOperator.get(operator) ?? [];
  }

  /** Those that can bear on the same facts. */
  alike({ signature }: Pick<Role, "signature">): readonly Role[] {
    return this.#bySignature.get(signature) ?? [];
  }
}

/** The objects of the fact that a step bears on in a role, if it has that role. */
export function objectsIn(
  { terms, only }: Pick<Role, "terms" | "only">,
  args: readonly string[],
): string[] | undefined {
  if (only && args[only.place] !== only.value) return undefined;
  return terms.map((term) => (typeof term === "string" ? term : args[term]));
}
