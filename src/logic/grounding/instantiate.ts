import { obtain } from "../../support/collections.js";
import { type Condition, complement, type Environment, type Frame, valuesOf } from "../condition.js";
import { compileJoin, compileTest, type Scene } from "../join.js";
import { keyOf } from "../relation.js";
import type { Changeable } from "./reachability.js";
import { relax } from "./reachability.js";
import type { GroundAxiom, GroundLiteral } from "./task.js";
import type { Variables } from "./variables.js";

/** Up to this length, scanning a list is quicker than making a Set. */
const SHORT_LIST = 16;

/** The number of each reachable atom, by changing predicate and then by arguments. */
export type FactNumbers = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** Appends the literals that a condition needs under these bindings. Returns false if it can never hold. */
type Conjoiner = (environment: Environment, out: GroundLiteral[]) => boolean;

/** Turns conditions into conjunctions of numbered literals, with a new derived fact for each disjunction. */
export class Instantiator {
  readonly axioms: GroundAxiom[] = [];
  readonly #disjunctions = new Map<string, number>();
  readonly #changing: Changeable;

  constructor(
    private readonly numbers: FactNumbers,
    /** Static facts, and every reachable atom. */
    public scene: Scene,
    public facts: number,
    readonly variables: Variables,
  ) {
    this.#changing = { predicates: new Set(numbers.keys()), functions: variables.changing };
  }

  compile(node: Condition, frame: Frame, layer: number): Conjoiner {
    switch (node.kind) {
      case "literal": {
        const numbers = this.numbers.get(node.predicate);
        if (!numbers) {
          const test = compileTest(node, frame);
          return (environment) => test(this.scene, environment);
        }
        return (environment, out) => {
          const fact = numbers.get(keyOf(valuesOf(node.terms, environment)));
          if (fact === undefined) return !node.positive;
          out.push(2 * fact + (node.positive ? 0 : 1));
          return true;
        };
      }
      case "comparison": {
        if (node.comparator === "=") {
          const halves = (["<=", ">="] as const).map((comparator) => ({ ...node, comparator }));
          return this.compile({ kind: node.positive ? "and" : "or", parts: halves }, frame, layer);
        }
        return (environment, out) => {
          const fact = this.variables.factFor(node, environment, () => this.facts++);
          if (typeof fact === "boolean") return fact === node.positive;
          out.push(2 * fact + (node.positive ? 0 : 1));
          return true;
        };
      }
      case "and": {
        const parts = node.parts.map((part) => this.compile(part, frame, layer));
        return (environment, out) => parts.every((part) => part(environment, out));
      }
      case "forall": {
        const body = this.compile(node.body, frame, layer);
        const uncertain = this.bindings(node.slots, complement(node.body), frame);
        return (environment, out) => !uncertain(environment, () => !body(environment, out));
      }
      default: {
        const alternatives = this.alternatives(node, frame, layer);
        return (environment, out) => {
          const ways: GroundLiteral[][] = [];
          if (alternatives(environment, ways)) return true;
          if (ways.length === 1) for (const literal of ways[0]) out.push(literal);
          if (ways.length > 1) out.push(2 * this.#disjunction(ways, layer));
          return ways.length > 0;
        };
      }
    }
  }

  /** Compiles the listing of each conjunction that satisfies a condition. The result is true if it always holds. */
  alternatives(
    node: Condition,
    frame: Frame,
    layer: number,
  ): (environment: Environment, ways: GroundLiteral[][]) => boolean {
    if (node.kind === "or") {
      const parts = node.parts.map((part) => this.alternatives(part, frame, layer));
      return (environment, ways) => parts.some((part) => part(environment, ways));
    }
    if (node.kind === "exists") {
      const body = this.alternatives(node.body, frame, layer);
      const witnesses = this.bindings(node.slots, node.body, frame);
      return (environment, ways) => witnesses(environment, () => body(environment, ways));
    }
    const conjoin = this.compile(node, frame, layer);
    return (environment, ways) => {
      const way: GroundLiteral[] = [];
      if (!conjoin(environment, way)) return false;
      ways.push(distinct(way));
      return way.length === 0;
    };
  }

  /** Compiles a visit to each value of the slots under which the condition might hold in some reachable state. */
  bindings(
    slots: readonly number[],
    node: Condition,
    frame: Frame,
  ): (environment: Environment, visit: () => boolean) => boolean {
    if (slots.length === 0) return (_, visit) => visit();
    const run = compileJoin(slots, relax(node, this.#changing), frame);
    return (environment, visit) => {
      let seen: Set<string> | undefined;
      return run(this.scene, environment, () => {
        this.scene.tick?.();
        seen ??= new Set();
        return seen.size < seen.add(keyOf(valuesOf(slots, environment))).size && visit();
      });
    };
  }

  #disjunction(ways: GroundLiteral[][], layer: number): number {
    return obtain(this.#disjunctions, `${layer}:${ways.join("|")}`, () => {
      for (const body of ways) this.axioms.push({ head: this.facts, body, layer, recursive: false });
      return this.facts++;
    });
  }
}

export function distinct(literals: GroundLiteral[]): GroundLiteral[] {
  return literals.length > SHORT_LIST
    ? [...new Set(literals)]
    : literals.filter((literal, i) => literals.indexOf(literal) === i);
}
