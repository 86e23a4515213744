import type { Dynamics } from "../../logic/dynamics.js";
import type { Scene } from "../../logic/join.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import type { Literal } from "../../pddl/formulas.js";
import { maxBy } from "../../support/collections.js";
import { LimitError } from "../../support/errors.js";
import { hashText } from "../../support/hash.js";
import type { GoalOrder } from "./goal-order.js";
import { GoalQueue, type Wanted, wanting } from "./goal-queue.js";
import { Matcher, type SkillInstance } from "./matcher.js";
import { ScratchState } from "./scratch-state.js";
import { literalKey, type Skill } from "./skill.js";

/** For each goal and object: the steps that a plan may have, and the facts that may be looked up to find it. */
const LIMITS = { steps: 20, lookups: 20_000 };
/** So many instances of a skill are tried as an errand before a step. */
const ERRANDS_TRIED = 3;

/** Why following skills came to an end. */
type RolloutEnd =
  | { readonly kind: "done" | "limit" }
  /** No skill applies to any of these goals. */
  | { readonly kind: "stuck"; readonly wanted: Wanted }
  | { readonly kind: "loop"; readonly culprit: Skill };

/** Makes a plan by following skills, with no search and no grounding. */
export class Rollout {
  /** The plan so far, without the steps that the next one only undid. */
  readonly steps: Step[] = [];
  /** Those that chose a step or a subgoal, or showed that an errand did no harm. */
  readonly used = new Set<Skill>();
  /** What each of those steps made true. */
  readonly #effects: (readonly Literal[])[] = [];
  /** The skill behind each step that was taken. */
  readonly #choosers: (Skill | undefined)[] = [];
  readonly #state: ScratchState;
  readonly #scene: Scene;
  readonly #queue: GoalQueue;
  readonly #size: number;

  constructor(
    private readonly dynamics: Dynamics,
    start: State,
    goals: readonly Literal[],
    order: GoalOrder,
  ) {
    const { universe } = dynamics;
    this.#size = goals.length + universe.members(["object"]).size;
    let left = LIMITS.lookups * this.#size;
    const tick = (): void => {
      if (--left < 0) throw new LimitError("skills take too long to match");
    };
    this.#state = new ScratchState(start);
    this.#scene = { facts: this.#state, universe, tick };
    this.#queue = new GoalQueue(goals, order.successorsOf(goals), this.#state);
  }

  /** Goes on for as long as these skills say what to do. */
  follow(skills: readonly Skill[]): RolloutEnd {
    try {
      return this.#follow(new Matcher(skills, this.dynamics.domain, this.#scene));
    } catch (error) {
      if (error instanceof LimitError) return { kind: "limit" };
      throw error;
    }
  }

  /** Takes steps that were found in another way. */
  take(steps: readonly Step[]): void {
    for (const step of steps) this.#record(step, undefined, this.#apply(step));
  }

  #follow(matcher: Matcher): RolloutEnd {
    /** The goal that is being pursued, and then its subgoals, the nearest last. */
    let path: Literal[] = [];
    /** By the hash of a state and what was pursued in it, how many steps had been taken. */
    const seen = new Map<number, number>();
    while (this.#choosers.length < LIMITS.steps * this.#size) {
      while (path.length > 0 && this.#state.holds(path.at(-1) as Literal)) path.pop();
      const wanted = path.length > 0 ? wanting(path.slice(-1)) : this.#queue.wanted;
      if (wanted.size === 0) return { kind: "done" };
      const way = this.#nearestStep(wanted, path, matcher);
      if (!way) return { kind: "stuck", wanted };
      path = [...path.slice(0, -1), ...way.path];
      const key = hashText(literalKey(path[0]) + literalKey(way.chosen.goal), this.#state.hash);
      const culprit = maxBy(
        this.#choosers.slice(seen.get(key) ?? this.#choosers.length),
        (skill) => skill?.distance ?? 0,
      );
      if (culprit) return { kind: "loop", culprit };
      seen.set(key, this.#choosers.length);
      if (!this.#advance(way.chosen, matcher)) return { kind: "stuck", wanted: wanting([way.chosen.goal]) };
    }
    return { kind: "limit" };
  }

  /** Breadth first, the shortest path from one of the goals through subgoals to a skill that has a step. */
  #nearestStep(
    goals: Wanted,
    above: readonly Literal[],
    matcher: Matcher,
  ): { path: Literal[]; chosen: SkillInstance } | undefined {
    const raisedBy = new Map<string, SkillInstance | undefined>();
    for (let wanted = goals, depth = 0; wanted.size > 0; depth++) {
      const chosen = matcher.step(wanted);
      if (chosen) {
        const path = [chosen.goal];
        while (path.length <= depth) {
          const { goal, skill } = raisedBy.get(literalKey(path.at(-1) as Literal)) as SkillInstance;
          path.push(goal);
          this.used.add(skill);
        }
        return { path: path.reverse(), chosen };
      }
      if (depth === 0) for (const each of above) raisedBy.set(literalKey(each), undefined);
      const level: Literal[] = [];
      for (const instance of matcher.subgoals(wanted)) {
        const subgoal = "subgoal" in instance.first && instance.first.subgoal;
        if (!subgoal || raisedBy.has(literalKey(subgoal))) continue;
        raisedBy.set(literalKey(subgoal), instance);
        level.push(subgoal);
      }
      wanted = wanting(level);
    }
    return undefined;
  }

  /**
   * Takes a skill's step, unless there is an errand to run first: a step for another goal that this one would rule out.
   * @returns False if the step would change nothing.
   */
  #advance(chosen: SkillInstance, matcher: Matcher): boolean {
    const step = "step" in chosen.first && chosen.first.step;
    const made = step ? this.#apply(step) : [];
    if (!step || made.length === 0) return false;
    this.#state.undo(made);
    for (const { atom, positive } of made)
      for (const errand of matcher.needing({ atom, positive: !positive }, this.#queue.ready, ERRANDS_TRIED))
        if (this.#runs(errand, chosen, matcher)) return true;
    this.#record(step, chosen.skill, this.#apply(step));
    return true;
  }

  /** An errand must be the best that there is for its own goal, and must not set the chosen one back. */
  #runs({ skill, goal, first }: SkillInstance, chosen: SkillInstance, matcher: Matcher): boolean {
    if (!("step" in first) || literalKey(goal) === literalKey(chosen.goal)) return false;
    if (matcher.step(wanting([goal]), skill.distance - 1)) return false;
    const made = this.#apply(first.step);
    const still = matcher.step(wanting([chosen.goal]), chosen.skill.distance);
    if (still) {
      this.used.add(still.skill);
      this.#record(first.step, skill, made);
    } else this.#state.undo(made);
    return still !== undefined;
  }

  #apply(step: Step): Literal[] {
    return this.#state.apply(this.dynamics.effectsIn(this.#scene, step));
  }

  #record(step: Step, chooser: Skill | undefined, made: readonly Literal[]): void {
    const last = this.#effects.at(-1);
    if (last?.length === made.length && !last.some((literal) => this.#state.holds(literal))) {
      this.steps.pop();
      this.#effects.pop();
    } else {
      this.steps.push(step);
      this.#effects.push(made);
    }
    this.#choosers.push(chooser);
    if (chooser) this.used.add(chooser);
    this.#queue.note(made);
  }
}
