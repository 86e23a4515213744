/** A variable, object or type with its types. More than one type is an `either`. Names are lower case. */
export interface Typed {
  readonly name: string;
  readonly types: readonly string[];
}

/** A predicate applied to objects or `?variables`. Equality is the predicate `=`. */
export interface Atom {
  readonly kind: "atom";
  readonly predicate: string;
  readonly args: readonly string[];
}

/** A precondition, goal or other condition. */
export type Formula =
  | Atom
  | { readonly kind: "not"; readonly body: Formula }
  | { readonly kind: "and" | "or"; readonly parts: readonly Formula[] }
  | { readonly kind: "imply"; readonly condition: Formula; readonly body: Formula }
  | { readonly kind: "forall" | "exists"; readonly variables: readonly Typed[]; readonly body: Formula };

/** What an operator changes. An atom by itself is added, and under `not` it is deleted. */
export type Effect =
  | Atom
  | { readonly kind: "not"; readonly body: Atom }
  | { readonly kind: "and"; readonly parts: readonly Effect[] }
  | { readonly kind: "forall"; readonly variables: readonly Typed[]; readonly body: Effect }
  | { readonly kind: "when"; readonly condition: Formula; readonly body: Effect };

/**
 * A draw of at most one outcome: PPDDL's `probabilistic`, whose chances may leave some over for nothing to happen, or
 * `oneof`, whose outcomes count as equally likely.
 */
export interface Lottery {
  readonly kind: "probabilistic" | "oneof";
  readonly outcomes: readonly { readonly chance: number; readonly effect: ChanceEffect }[];
}

/** An effect that may have lotteries in it. They are drawn independently, and once for each value of a `forall`. */
export type ChanceEffect =
  | Effect
  | Lottery
  | { readonly kind: "and"; readonly parts: readonly ChanceEffect[] }
  | { readonly kind: "forall"; readonly variables: readonly Typed[]; readonly body: ChanceEffect }
  | { readonly kind: "when"; readonly condition: Formula; readonly body: ChanceEffect };

/** The declaration of a predicate or a cost function. */
export interface Signature {
  readonly name: string;
  readonly parameters: readonly Typed[];
}

/** An action schema. */
export interface Operator extends Signature {
  readonly precondition: Formula;
  /** With `chance`, this is only what it usually does. */
  readonly effect: Effect;
  /** Its whole effect, where that is uncertain. Planners and learners are given operators without it. */
  readonly chance?: ChanceEffect;
  /** What it adds to `total-cost`: numbers, and functions of its parameters. */
  readonly costs: readonly (number | Atom)[];
}

/** One rule of a derived predicate. */
export interface Axiom extends Signature {
  readonly body: Formula;
}

/** A checked PDDL domain, as plain data. */
export interface Domain {
  readonly name: string;
  readonly requirements: readonly string[];
  /** Each type with its parents. */
  readonly types: readonly Typed[];
  readonly constants: readonly Typed[];
  readonly predicates: readonly Signature[];
  readonly functions: readonly Signature[];
  readonly axioms: readonly Axiom[];
  readonly operators: readonly Operator[];
}

/** A checked PDDL problem, as plain data. */
export interface Problem {
  readonly name: string;
  readonly domain: string;
  readonly objects: readonly Typed[];
  readonly init: readonly Atom[];
  readonly goal: Formula;
  /** The values of cost functions, by the text of the term. */
  readonly values?: Readonly<Record<string, number>>;
  /** Whether plans are measured by `total-cost`; otherwise each step costs 1. */
  readonly metric?: boolean;
}

/** Builds an atom: `atom("on", "a", "b")` is `(on a b)`. */
export function atom(predicate: string, ...args: readonly string[]): Atom {
  return { kind: "atom", predicate, args };
}

/** Negates a formula. */
export function not<T extends Formula>(body: T): { readonly kind: "not"; readonly body: T } {
  return { kind: "not", body };
}

/** Joins formulas with `and`. */
export function and<T extends Formula | ChanceEffect>(
  parts: readonly T[],
): { readonly kind: "and"; readonly parts: readonly T[] } {
  return { kind: "and", parts };
}
