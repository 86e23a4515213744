import type { Occurrence } from "../../learning/evidence/experience.js";
import { isPartial, type ObservationCoverage, Sight } from "../../logic/coverage.js";
import type { State } from "../../logic/state.js";
import { argsOf } from "../../logic/valuation.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, atom, type Formula } from "../../pddl/syntax.js";
import { BLANK } from "../../trace/mental-state.js";
import type { Observation } from "../../worlds/world.js";
import { Stopwatch } from "../time/stopwatch.js";
import { Gauges } from "./gauges.js";

export const CHECKS = 3;

/** One reply of the world: the facts that it reported, and those that it speaks for if not all. */
export interface Glance {
  readonly state: State;
  readonly sight?: Sight;
}

/** A fact that changed out of sight, and the earlier step that it is put down to, if it is put down to one. */
export interface LateNews {
  readonly fact: Atom;
  /** How likely it is that one of the agent's steps did it. */
  readonly suspicion: number;
  readonly culprit?: Occurrence;
}

export function glanceOf(state: State, reply: ObservationCoverage): Glance {
  if (!isPartial(reply)) return { state };
  const sight = new Sight([{ visible: reply.visible, complete: reply.complete }]);
  // A fact that is reported is seen, whatever else is.
  sight.add({
    complete: [...state.atoms(), ...state.valuation.readings().map((each) => atom(each.name, ...argsOf(each)))]
      .filter((fact) => !sight.covers(fact))
      .map(printFormula),
  });
  return { state, sight };
}

/** What has been in sight during one episode. It follows from the world's replies alone. */
export class Senses {
  /** The replies since the last step, where there is more to do than to believe the last. */
  glances: Glance[] = [];
  /** What was in sight at the last Perceive, and at the one before. Undefined stands for everything. */
  sight: Sight | undefined;
  earlierSight: Sight | undefined;
  /** What it believed at the start. */
  first: State = BLANK.world;
  late: readonly LateNews[] = [];
  /** How many more replies it takes before the belief rests on more than single readings. */
  unchecked = CHECKS;
  /** The unknown facts that have been given a value, by a goal or because they cannot be brought into sight, and the objects that cannot. */
  readonly supposed = new Set<string>();
  readonly gauges = new Gauges();
  readonly stopwatch = new Stopwatch();
  /** What the last step added to the total cost, or NaN if the world does not say. */
  charge = Number.NaN;
  /** What it earned, in a world that says. */
  reward: number | undefined;
  /** The goals that an episode of experiments leaves aside. They still tell a win from a loss. */
  passedOver: Formula | undefined;
  /** For each sign of a reward, the goal that was last formed from it. */
  readonly pursued = new Map<string, string>();
  /** Undefined once everything has been in sight. */
  #known: Sight | undefined = new Sight();
  /** The facts that were last set by inference, and have not been in sight since. */
  readonly #inferred = new Map<string, Atom>();

  open(believed: State, reply: Observation): void {
    this.first = believed;
    this.see([glanceOf(believed, reply)]);
  }

  get hasUnknowns(): boolean {
    return this.#known !== undefined;
  }

  isUnknown(fact: Atom): boolean {
    return this.#known !== undefined && !this.#known.covers(fact);
  }

  hasSeen(object: string): boolean {
    return this.#known?.shows([object]) ?? true;
  }

  /** Whether what the agent believes of a fact rests on no sight of it. */
  isUnseen(fact: Atom): boolean {
    return this.isUnknown(fact) || this.#inferred.has(printFormula(fact));
  }

  get hasUnseen(): boolean {
    return this.hasUnknowns || this.#inferred.size > 0;
  }

  /** Takes note of what some replies covered. With none, the last reply was whole. */
  see(glances: readonly Glance[]): void {
    this.earlierSight = this.sight;
    this.sight = sightOf(glances);
    if (!this.sight) this.#known = undefined;
    for (const part of this.sight?.parts ?? []) this.#known?.add(part);
    if (this.#inferred.size > 0)
      for (const [text, fact] of this.#inferred) if (this.sight?.covers(fact) ?? true) this.#inferred.delete(text);
  }

  /** Some facts are known without being seen, as the effects of a step are. */
  infer(facts: readonly Atom[]): void {
    this.#known?.add({ complete: facts.map(printFormula) });
    for (const fact of facts) if (this.sight?.covers(fact) === false) this.#inferred.set(printFormula(fact), fact);
  }
}

export function sightOf(glances: readonly Glance[]): Sight | undefined {
  if (glances.length === 0 || glances.some(({ sight }) => !sight)) return undefined;
  return glances.length === 1 ? glances[0].sight : new Sight(glances.flatMap(({ sight }) => sight?.parts ?? []));
}
