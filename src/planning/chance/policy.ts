import type { Dynamics } from "../../logic/dynamics.js";
import type { Successor } from "../../logic/prospect.js";
import { successorsOf } from "../../logic/prospect.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import type { Formula } from "../../pddl/syntax.js";
import { maxBy, obtain, sum } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import { Heap } from "../embedded/queues.js";
import { keepOptimalMoves } from "./optimal-moves.js";
import type { Choice, Junction } from "./state-graph.js";

/** What a dead end costs. It dwarfs any plan, so the chance of meeting the goals comes first and their cost second. */
const DEAD_END = 1e7;
const PRECISION = 1e-4;
/** Costs are scaled so that the greatest lies in this range, well between those two. */
const GREATEST_COST = { least: 1, most: 1000 };
/** What each step costs at least, or beyond its gain, so that going round in circles is never free. */
const FRICTION = 10 * PRECISION;
/** So small that cost only breaks ties between chances. */
const COST_WEIGHT = 1e-12;
const MOST_OUTCOMES = 256;
/** The limits for each state allowed: on transitions, and on updates of them. */
const EDGES_PER_STATE = 30;
const MOST_UPDATES = 3e7;

/** A step whose cost has no value cannot be taken. */
type StepCost = (step: Step, from: State) => number | undefined;

/** Goals to meet under chance. */
export interface Undertaking {
  readonly dynamics: Dynamics;
  readonly state: State;
  readonly goals: readonly Formula[];
  /** Those of the goals that no step may have any chance of undoing. */
  readonly protect: readonly Formula[];
}

export function successorsFor(
  dynamics: Dynamics,
  state: State,
  step: Step,
  limit: number = MOST_OUTCOMES,
): Successor[] | undefined {
  const prospect = dynamics.prospect(state, step);
  return prospect ? successorsOf(prospect, state, limit) : [{ chance: 1, state: dynamics.force(state, step) }];
}

/** The same for a step that is taken again whenever it slips. */
export function settledOutcomes(dynamics: Dynamics, state: State, step: Step, limit?: number): Successor[] | undefined {
  const all = successorsFor(dynamics, state, step, limit);
  const moved = all?.filter((each) => !each.state.equals(state)) ?? [];
  const total = sum(moved.map(({ chance }) => chance));
  return moved.length > 0 ? moved.map((each) => ({ ...each, chance: each.chance / total })) : all;
}

/** The best step in every state that can be reached, by value iteration. */
export class Policy {
  readonly #nodes: Junction[] = [];
  readonly #byHash = new Map<number, Junction[]>();

  private constructor(private readonly tallies: readonly string[]) {}

  /**
   * It has no answer if more than `limit` states can be reached, or if some steps can be repeated to gain for ever.
   * @param tallies Functions whose values make no difference to what a step does or costs.
   */
  static *find(
    task: Undertaking,
    costOf: StepCost,
    tallies: readonly string[],
    limit: number,
  ): Work<Policy | undefined> {
    const policy = new Policy(tallies);
    if (!(yield* policy.#expand(task, costOf, limit))) return undefined;
    const hasGains = policy.#scaleCosts();
    const hasSettled = yield* policy.#iterate();
    return hasSettled || !hasGains ? policy : undefined;
  }

  /** Like `find`, for the task's first state only, and exact however small a risk or a cost is beside the others. */
  static *findOptimal(
    task: Undertaking,
    costOf: StepCost,
    tallies: readonly string[],
    limit: number,
  ): Work<Policy | undefined> {
    const policy = new Policy(tallies);
    return (yield* policy.#expand(task, costOf, limit)) && (yield* keepOptimalMoves(policy.#nodes))
      ? policy
      : undefined;
  }

  covers(state: State): boolean {
    return this.#find(this.#withoutTallies(state)) !== undefined;
  }

  /**
   * The policy's steps for as long as each goes well, unless it has no chance. The first `sure` of them are the ones
   * that it takes however they go.
   */
  planFrom(state: State): { steps: Step[]; sure?: number } | undefined {
    const steps: Step[] = [];
    let sure: number | undefined;
    const start = this.#find(this.#withoutTallies(state)) as Junction;
    let node = start;
    while (node.best && steps.length < this.#nodes.length) {
      const from = node;
      const onward = node.best.outcomes.filter((each) => each.node !== from);
      steps.push(node.best.step);
      if (onward.length > 1) sure ??= steps.length;
      node = (maxBy(onward, (each) => -each.node.value) as Choice["outcomes"][number]).node;
    }
    return node.isGoal ? { steps, sure } : this.#longShot(start);
  }

  /** The likeliest way to the goals, by Dijkstra's algorithm, for odds so long that the values take them for a dead end. */
  #longShot(start: Junction): { steps: Step[]; sure?: number } | undefined {
    const ways = [{ node: start, weight: 0, before: -1, move: undefined as Choice | undefined, isSure: true }];
    const [open, closed] = [new Heap(), new Set<Junction>()];
    for (open.push(0, 0); open.size > 0; ) {
      const before = open.pop();
      const { node, weight } = ways[before];
      if (node.isGoal) {
        const path = [];
        for (let way = ways[before]; way.move; way = ways[way.before]) path.push({ ...way, step: way.move.step });
        path.reverse();
        return { steps: path.map(({ step }) => step), sure: path.findIndex(({ isSure }) => !isSure) + 1 || undefined };
      }
      if (closed.size === closed.add(node).size) continue;
      for (const move of node.moves) {
        const onward = move.outcomes.filter((each) => each.node !== node);
        const leaves = sum(onward.map(({ chance }) => chance));
        for (const { chance, node: next } of onward.filter((each) => !closed.has(each.node))) {
          const total = weight - Math.log(chance / leaves) + (COST_WEIGHT * Math.max(move.cost, 0)) / leaves;
          open.push(total, ways.push({ node: next, weight: total, before, move, isSure: onward.length === 1 }) - 1);
        }
      }
    }
    return undefined;
  }

  /** States that differ only in their tallies are one, or else no state would ever come twice. */
  #withoutTallies(state: State): State {
    const { valuation } = state;
    return state.valued(valuation.with(valuation.readings(this.tallies).map((each) => ({ ...each, value: 0 }))));
  }

  #find(state: State): Junction | undefined {
    return this.#byHash.get(state.hash)?.find((each) => each.state.equals(state));
  }

  *#expand({ dynamics, state: start, goals, protect }: Undertaking, costOf: StepCost, limit: number): Work<boolean> {
    const nodeFor = (reached: State): Junction => {
      const state = this.#withoutTallies(reached);
      const known = this.#find(state);
      if (known) return known;
      const isGoal = goals.every((goal) => dynamics.holds(goal, state));
      const node = { state, isGoal, moves: [], value: isGoal ? 0 : DEAD_END };
      obtain(this.#byHash, state.hash, () => []).push(node);
      this.#nodes.push(node);
      return node;
    };
    nodeFor(start);
    let edges = 0;
    for (const { state, isGoal, moves } of this.#nodes) {
      for (const step of isGoal ? [] : dynamics.admitted(state)) {
        yield;
        if (!dynamics.operator(step.operator)?.chance && !dynamics.next(state, step)) continue;
        const successors = successorsFor(dynamics, state, step);
        edges += successors?.length ?? 0;
        if (!successors || this.#nodes.length > limit || edges > EDGES_PER_STATE * limit) return false;
        if (!successors.every((each) => protect.every((goal) => dynamics.holds(goal, each.state)))) continue;
        const outcomes = successors.map(({ chance, state: next }) => ({ chance, node: nodeFor(next) }));
        const cost = costOf(step, state);
        if (cost !== undefined) moves.push({ step, cost, outcomes });
      }
    }
    return true;
  }

  /** Tells whether some step gains. */
  #scaleCosts(): boolean {
    const moves = this.#nodes.flatMap((node) => node.moves);
    const greatest = moves.reduce((most, { cost }) => Math.max(most, Math.abs(cost)), 0) || 1;
    const scale = Math.min(Math.max(greatest, GREATEST_COST.least), GREATEST_COST.most) / greatest;
    for (const move of moves)
      move.cost = move.cost < 0 ? scale * move.cost + FRICTION : Math.max(scale * move.cost, FRICTION);
    return moves.some(({ cost }) => cost < 0);
  }

  /**
   * Values only fall, from that of a dead end, so the policy never settles on going round in circles.
   * Tells whether they have stopped falling.
   */
  *#iterate(): Work<boolean> {
    const nodes = this.#nodes.toReversed();
    let fall = DEAD_END;
    for (let updates = 0; fall > PRECISION && updates < MOST_UPDATES; yield) {
      fall = 0;
      for (const node of nodes) {
        for (const move of node.moves) {
          let [total, leaves] = [move.cost, 0];
          for (const { chance, node: next } of move.outcomes) {
            if (next === node) continue;
            total += chance * next.value;
            leaves += chance;
          }
          updates += move.outcomes.length;
          if (leaves === 0 || !(total / leaves < node.value)) continue;
          fall = Math.max(fall, node.value - total / leaves);
          node.value = total / leaves;
          node.best = move;
        }
      }
    }
    return fall <= PRECISION;
  }
}
