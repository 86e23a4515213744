import { type ARITHMETIC, differenceOf, oppositeOf } from "../pddl/expressions.js";
import {
  type Atom,
  type Comparison,
  type Expression,
  type Fluent,
  type Formula,
  not,
  type Typed,
} from "../pddl/syntax.js";

/** An object's name, or the slot of a variable in an environment. */
export type Term = string | number;

/** The objects that variables stand for, by slot. */
export type Environment = string[];

export interface LiteralNode {
  readonly kind: "literal";
  readonly predicate: string;
  readonly terms: readonly Term[];
  readonly positive: boolean;
}

/** An expression with each variable in a slot. */
export type Quantity =
  | number
  | { readonly kind: "fluent"; readonly name: string; readonly terms: readonly Term[] }
  | { readonly kind: keyof typeof ARITHMETIC; readonly parts: readonly Quantity[] };

export type FluentNode = Extract<Quantity, { kind: "fluent" }>;

/** Compares a difference with 0. One that is not positive holds wherever the positive one does not, also with no value. */
export interface ComparisonNode {
  readonly kind: "comparison";
  readonly comparator: Comparison["comparator"];
  readonly difference: Quantity;
  readonly positive: boolean;
}

export function fluentNodesIn(quantity: Quantity): FluentNode[] {
  if (typeof quantity === "number") return [];
  return quantity.kind === "fluent" ? [quantity] : quantity.parts.flatMap(fluentNodesIn);
}

/** A formula ready to evaluate: negation only on atoms and comparisons, and each variable in a slot of its own. */
export type Condition =
  | LiteralNode
  | ComparisonNode
  | { readonly kind: "and" | "or"; readonly parts: readonly Condition[] }
  | { readonly kind: "forall" | "exists"; readonly slots: readonly number[]; readonly body: Condition };

export const TRUE: Condition = { kind: "and", parts: [] };

/** Gives slots to the variables of one operator, rule or query. */
export class Frame {
  constructor(
    /** The types of each slot, shared with inner frames. */
    readonly types: (readonly string[])[] = [],
    readonly slots: readonly number[] = [],
    private readonly names: ReadonlyMap<string, number> = new Map(),
  ) {}

  /** An inner frame whose `slots` are those of the new variables. */
  declare(variables: readonly Typed[]): Frame {
    const slots = variables.map(({ types }) => this.types.push(types) - 1);
    return new Frame(
      this.types,
      slots,
      new Map([...this.names, ...variables.map(({ name }, i) => [name, slots[i]] as const)]),
    );
  }

  literal({ predicate, args }: Atom, positive: boolean = true): LiteralNode {
    return { kind: "literal", predicate, positive, terms: args.map((term) => this.names.get(term) ?? term) };
  }

  fluent({ name, args }: Fluent): FluentNode {
    return { kind: "fluent", name, terms: args.map((term) => this.names.get(term) ?? term) };
  }

  quantity(expression: Expression): Quantity {
    if (typeof expression === "number") return expression;
    return expression.kind === "fluent"
      ? this.fluent(expression)
      : { kind: expression.kind, parts: expression.parts.map((part) => this.quantity(part)) };
  }

  /** With `positive` false, the condition for `(not formula)`. */
  condition(formula: Formula, positive: boolean = true): Condition {
    switch (formula.kind) {
      case "comparison":
        if (!positive) return this.condition(oppositeOf(formula));
        return {
          kind: "comparison",
          comparator: formula.comparator,
          difference: this.quantity(differenceOf(formula)),
          positive,
        };
      case "atom":
        return this.literal(formula, positive);
      case "not":
        return this.condition(formula.body, !positive);
      case "and":
      case "or":
        return join(
          (formula.kind === "and") === positive ? "and" : "or",
          formula.parts.map((part) => this.condition(part, positive)),
        );
      case "imply":
        return this.condition({ kind: "or", parts: [not(formula.condition), formula.body] }, positive);
      default: {
        const inner = this.declare(formula.variables);
        const kind = (formula.kind === "forall") === positive ? "forall" : "exists";
        return { kind, slots: inner.slots, body: inner.condition(formula.body, positive) };
      }
    }
  }
}

export function join(kind: "and" | "or", parts: readonly Condition[]): Condition {
  const flat = parts.flatMap((part) => (part.kind === kind ? part.parts : part));
  return flat.length === 1 ? flat[0] : { kind, parts: flat };
}

/** What holds exactly where a condition does not. That is more than PDDL's `not`, which fails where a value is missing. */
export function complement(node: Condition): Condition {
  switch (node.kind) {
    case "comparison":
    case "literal":
      return { ...node, positive: !node.positive };
    case "and":
    case "or":
      return { kind: node.kind === "and" ? "or" : "and", parts: node.parts.map(complement) };
    default:
      return { kind: node.kind === "forall" ? "exists" : "forall", slots: node.slots, body: complement(node.body) };
  }
}

export function freeSlots(node: Condition): number[] {
  switch (node.kind) {
    case "literal":
      return node.terms.filter((term) => typeof term === "number");
    case "comparison":
      return fluentNodesIn(node.difference).flatMap(({ terms }) => terms.filter((term) => typeof term === "number"));
    case "and":
    case "or":
      return [...new Set(node.parts.flatMap(freeSlots))];
    default:
      return freeSlots(node.body).filter((slot) => !node.slots.includes(slot));
  }
}

export function valuesOf(terms: readonly Term[], environment: Environment): string[] {
  const values: string[] = new Array(terms.length);
  for (let i = 0; i < terms.length; i++) {
    const term = terms[i];
    values[i] = typeof term === "number" ? environment[term] : term;
  }
  return values;
}
