import { Relation } from "../../logic/relation.js";
import type { Literal } from "../../pddl/formulas.js";
import { obtain } from "../../support/collections.js";
import type { ScratchState } from "./scratch-state.js";
import { kindOf, literalKey } from "./skill.js";

/** Some literals that are to be made true: the arguments of each kind. */
export type Wanted = ReadonlyMap<string, Relation>;

export function wanting(literals: Iterable<Literal>): Wanted {
  const wanted = new Map<string, Relation>();
  for (const literal of literals) obtain(wanted, kindOf(literal), () => new Relation()).add(literal.atom.args);
  return wanted;
}

/** Follows which goals are to be worked on: those that are unmet, and whose predecessors are all settled. */
export class GoalQueue {
  readonly ready = new Map<string, Relation>();
  readonly #positions: Map<string, number>;
  /** For each goal, how many of its predecessors are not settled. A goal is settled if it is met and has none. */
  readonly #waiting: number[];
  readonly #isSettled: boolean[];

  constructor(
    private readonly goals: readonly Literal[],
    private readonly successors: readonly (readonly number[])[],
    private readonly state: ScratchState,
  ) {
    this.#positions = new Map(goals.map((goal, i) => [literalKey(goal), i]));
    this.#waiting = goals.map(() => 0);
    this.#isSettled = goals.map(() => false);
    for (const later of successors.flat()) this.#waiting[later]++;
    this.#review([...goals.keys()]);
  }

  /** The ready goals, or all the unmet ones where the order goes round in a circle. It is empty once all are met. */
  get wanted(): Wanted {
    if ([...this.ready.values()].some(({ size }) => size > 0)) return this.ready;
    return wanting(this.goals.filter((goal) => !this.state.holds(goal)));
  }

  /** Takes in the literals that a step has made true. */
  note(made: readonly Literal[]): void {
    this.#review(
      made.flatMap(({ atom }) =>
        [true, false].flatMap((positive) => this.#positions.get(literalKey({ atom, positive })) ?? []),
      ),
    );
  }

  #review(positions: number[]): void {
    for (const i of positions) {
      const goal = this.goals[i];
      const [isMet, isFree] = [this.state.holds(goal), this.#waiting[i] === 0];
      const ready = obtain(this.ready, kindOf(goal), () => new Relation());
      if (isFree && !isMet) ready.add(goal.atom.args);
      else ready.delete(goal.atom.args);
      if (this.#isSettled[i] === (isFree && isMet)) continue;
      this.#isSettled[i] = isFree && isMet;
      for (const later of this.successors[i]) {
        this.#waiting[later] += this.#isSettled[i] ? -1 : 1;
        positions.push(later);
      }
    }
  }
}
