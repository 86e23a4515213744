import type { Sight } from "../../logic/coverage.js";
import type { Dynamics } from "../../logic/dynamics.js";
import type { Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import type { Universe } from "../../logic/universe.js";
import type { Formula, Operator } from "../../pddl/syntax.js";
import { type Observed, type Transition, withTariff } from "./transition.js";

/** One time that a transition was met. */
export interface Occurrence extends Observed {
  /** Counted in steps. A wait has the time of the step before it. */
  readonly time: number;
  /** The steps and waits of its episode, and its place among them. */
  readonly episode: readonly Occurrence[];
  readonly position: number;
  readonly experience: Experience;
}

/** A transition, with every time that it was met. */
export class Experience implements Transition {
  readonly step: Step;
  readonly universe: Universe;
  readonly before: State;
  readonly after?: State;
  readonly listed?: boolean;
  readonly ignored?: readonly string[];
  readonly sight?: Sight;
  readonly readings?: Transition["readings"];
  readonly tariff?: State;
  readonly reward?: number;
  readonly isLost?: true;
  readonly occurrences: Occurrence[] = [];
  #scene: Scene | undefined;

  /** @param id Its place among its operator's experiences. */
  constructor(
    transition: Transition,
    readonly id: number,
    readonly situation: TriedSituation,
    private readonly dynamics: Dynamics,
  ) {
    this.step = transition.step;
    this.universe = transition.universe;
    this.before = situation.before;
    this.after = transition.after;
    this.listed = transition.listed;
    this.ignored = transition.ignored;
    this.sight = transition.sight;
    this.readings = transition.readings;
    this.tariff = transition.tariff;
    this.reward = transition.reward;
    this.isLost = transition.isLost;
  }

  /** Its first state, ready for queries. */
  get scene(): Scene {
    this.#scene ??= this.dynamics.scene(withTariff(this.before, this.tariff));
    return this.#scene;
  }

  get latest(): Occurrence {
    return this.occurrences[this.occurrences.length - 1];
  }

  /** Whether a transition in the same situation is the same in all else too. */
  equals(other: Transition): boolean {
    const alike = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);
    return (
      haveSameOutcome(this, other) &&
      this.reward === other.reward &&
      this.isLost === other.isLost &&
      this.universe.isOf(other.universe.objects) &&
      alike(this.ignored, other.ignored) &&
      alike(this.sight?.parts, other.sight?.parts) &&
      alike(this.readings, other.readings) &&
      alike(this.tariff, other.tariff)
    );
  }
}

/** All that is known of one step in one state. */
export interface TriedSituation {
  readonly before: State;
  readonly experiences: Experience[];
  /** What came of it last, a try going before a list, and how many times in a row. */
  last?: Experience;
  streak: number;
}

export function haveSameOutcome(a: Transition, b: Transition): boolean {
  return a.listed === b.listed && (a.after && b.after ? a.after.equals(b.after) : a.after === b.after);
}

/** The other experiences of the same step in the same state. */
export function siblingsOf(experience: Experience): Experience[] {
  return experience.situation.experiences.filter((each) => each !== experience && each.occurrences.length > 0);
}

/** The test of a condition on an operator's parameters. */
export function testOf(
  formula: Formula,
  { parameters }: Pick<Operator, "parameters">,
): (within: Experience) => boolean {
  const query = new Query(formula, parameters);
  return ({ scene, step }) => query.holds(scene, step.args);
}

/** The steps of one operator, by what came of them. */
export interface Attempts {
  readonly successes: readonly Experience[];
  readonly refusals: readonly Experience[];
}
