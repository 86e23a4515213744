import type { Formula, Typed } from "../pddl/syntax.js";
import { Frame } from "./condition.js";
import { compileJoin, type Join, type Scene } from "./join.js";
import { keyOf, type Tuple } from "./relation.js";

/** A formula compiled once and asked many times: given values for some variables, which values fit the others? */
export class Query {
  readonly #join: Join;
  readonly #given: number;
  readonly #all: number;
  /** Only a disjunction or a quantifier can lead to one solution twice. */
  readonly #mayRepeat: boolean;

  constructor(formula: Formula, given: readonly Typed[] = [], sought: readonly Typed[] = []) {
    const frame = new Frame().declare(given).declare(sought);
    const condition = frame.condition(formula);
    this.#join = compileJoin(frame.slots, condition, frame);
    this.#mayRepeat = (condition.kind === "and" ? condition.parts : [condition]).some(
      ({ kind }) => kind === "or" || kind === "exists",
    );
    this.#given = given.length;
    this.#all = given.length + sought.length;
  }

  holds(scene: Scene, given: Tuple = []): boolean {
    return this.#join(scene, [...given], () => true);
  }

  /** The distinct values of the sought variables, at most `limit` of them. */
  solutions(scene: Scene, given: Tuple = [], limit: number = Number.POSITIVE_INFINITY): Tuple[] {
    const environment = [...given];
    const found: Tuple[] = [];
    const seen = this.#mayRepeat ? new Set<string>() : undefined;
    this.#join(scene, environment, () => {
      const values = environment.slice(this.#given, this.#all);
      return (!seen || seen.size < seen.add(keyOf(values)).size) && found.push(values) >= limit;
    });
    return found;
  }
}
