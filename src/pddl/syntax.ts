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

/** A function applied to objects or `?variables`, such as `(fuel ?truck)`. In a state it has a number as its value, or none. */
export interface Fluent {
  readonly kind: "fluent";
  readonly name: string;
  readonly args: readonly string[];
}

/** Arithmetic on numbers and fluents. `-` with one part negates it. */
export type Expression =
  number | Fluent | { readonly kind: "+" | "-" | "*" | "/"; readonly parts: readonly Expression[] };

/** A numeric condition. If a side has no value, neither it nor its negation holds. Sides within 1e-6 are equal. */
export interface Comparison {
  readonly kind: "comparison";
  readonly comparator: "<" | "<=" | "=" | ">=" | ">";
  readonly left: Expression;
  readonly right: Expression;
}

/** A numeric effect. Its amount is worked out in the state before the step. */
export interface Update {
  readonly kind: "update";
  readonly operation: "assign" | "increase" | "decrease" | "scale-up" | "scale-down";
  readonly fluent: Fluent;
  readonly amount: Expression;
}

/** A problem's `:metric`. It may read `(total-time)`, which is the makespan or else the number of steps, unless an action updates it. */
export interface Objective {
  readonly direction: "minimize" | "maximize";
  readonly expression: Expression;
  /** Present if it is the total cost and some cost is negative, so that a longer plan may be cheaper. */
  readonly mayFall?: true;
}

/** A precondition, goal or other condition. */
export type Formula =
  | Atom
  | Comparison
  | { readonly kind: "not"; readonly body: Formula }
  | { readonly kind: "and" | "or"; readonly parts: readonly Formula[] }
  | { readonly kind: "imply"; readonly condition: Formula; readonly body: Formula }
  | { readonly kind: "forall" | "exists"; readonly variables: readonly Typed[]; readonly body: Formula };

/** What an operator changes. An atom by itself is added, and under `not` it is deleted. */
export type Effect =
  | Atom
  | Update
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

/** The declaration of a predicate or a function. */
export interface Signature {
  readonly name: string;
  readonly parameters: readonly Typed[];
}

/** One constraint on how long a durative action takes. Its expression is worked out in the state at the start. */
export interface DurationBound {
  readonly comparator: "<=" | "=" | ">=";
  readonly expression: Expression;
}

/** What a problem's `:init` has happen at a later time. */
export interface TimedLiteral {
  readonly time: number;
  readonly effect: Effect;
}

/**
 * An action schema. A durative action `move` is three of them with the same parameters, its snap actions: `move` is what
 * it needs and does at the start, `move:during` has its `over all` condition, and `move:end` is the rest.
 */
export interface Operator extends Signature {
  /** Present if it is the start of a durative action. */
  readonly duration?: readonly DurationBound[];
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

/** Tasks that are to be done, for some values of the parameters that meet the precondition. */
export interface TaskNetwork {
  readonly parameters: readonly Typed[];
  /** It includes HDDL's `:constraints`. */
  readonly precondition: Formula;
  /** Each names a task or an action. They are in an order that `ordering` allows. */
  readonly subtasks: readonly Atom[];
  /** Pairs of positions in `subtasks`, of which the first is done before the second. */
  readonly ordering: readonly (readonly [number, number])[];
}

/** One way to do a task. */
export interface TaskMethod extends TaskNetwork {
  readonly name: string;
  readonly task: Atom;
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
  /** Present in an HDDL domain. */
  readonly hierarchy?: { readonly tasks: readonly Signature[]; readonly methods: readonly TaskMethod[] };
  /** What must hold in every state of a plan: each is the condition of an `always`. */
  readonly constraints?: readonly Formula[];
}

/** A checked PDDL problem, as plain data. */
export interface Problem {
  readonly name: string;
  readonly domain: string;
  readonly objects: readonly Typed[];
  readonly init: readonly Atom[];
  /** In order of time. */
  readonly timed?: readonly TimedLiteral[];
  readonly goal: Formula;
  /** HDDL's `:htn`. A plan must then be a way to do these tasks, and also meet the goal. */
  readonly network?: TaskNetwork;
  /** The first values of the fluents, by their text. */
  readonly values?: Readonly<Record<string, number>>;
  /** Without one, each step costs 1. */
  readonly metric?: Objective;
  /** What must hold in every state of a plan, besides the domain's constraints. */
  readonly constraints?: readonly Formula[];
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
