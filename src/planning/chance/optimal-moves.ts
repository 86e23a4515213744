// Finds the moves with the best chance of meeting the goals, and of those the ones with the least expected cost.
// These are two passes, since any price for a dead end would trade some chance for cost.
import { obtain } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import type { Choice, Junction } from "./state-graph.js";

/** A share of a sum that is only the error of binary arithmetic. */
const NOISE = 8 * Number.EPSILON;
/** Chances that differ by this share are equal, since value iteration only comes near them. */
const SAME_CHANCE = 1e-10;
/** Expected costs start at so many times the greatest cost of a step, and fall. */
const CEILING = 1e18;
const UPDATES = { most: 2e8, perTurn: 1e4 };

/** The states from which these moves may lead to the goals, nearest first, each with a move that leads nearer. */
function waysToGoals(
  nodes: readonly Junction[],
  allows: (move: Choice) => boolean = () => true,
): Map<Junction, Choice | undefined> {
  const sources = new Map<Junction, [Junction, Choice][]>();
  for (const from of nodes)
    for (const move of from.moves.filter(allows))
      for (const { node } of move.outcomes) obtain(sources, node, () => []).push([from, move]);
  const ways = new Map<Junction, Choice | undefined>();
  for (const node of nodes) if (node.isGoal) ways.set(node, undefined);
  for (const node of ways.keys())
    for (const [from, move] of sources.get(node) ?? []) if (!ways.has(from)) ways.set(from, move);
  return ways;
}

function staysIn(nodes: ReadonlySet<Junction>): (move: Choice) => boolean {
  return ({ outcomes }) => outcomes.every(({ node }) => nodes.has(node));
}

/** The states from which some policy is sure to meet the goals in the end. */
function* sureAmong(nodes: readonly Junction[]): Work<Set<Junction>> {
  for (let sure = new Set(nodes); ; yield) {
    const left = new Set(waysToGoals([...sure], staysIn(sure)).keys());
    if (left.size === sure.size) return sure;
    sure = left;
  }
}

/** The expected value of a move that is taken again whenever it changes nothing. One that never does has none, or gains without end. */
function worthOf({ outcomes }: Choice, from: Junction, cost: number): number {
  let total = cost;
  let leaves = 0;
  for (const { chance, node } of outcomes) {
    if (node === from) continue;
    total += chance * node.value;
    leaves += chance;
  }
  return total / leaves;
}

/** Lowers the values by value iteration, and tells whether they have settled. Values below `least` count as that large. */
function* settle(nodes: readonly Junction[], costOf: (move: Choice) => number, least: number): Work<boolean> {
  let [updates, turns, hasFallen] = [0, 0, true];
  while (hasFallen && updates < UPDATES.most) {
    hasFallen = false;
    for (const node of nodes) {
      for (const move of node.moves) {
        const worth = worthOf(move, node, costOf(move));
        updates += move.outcomes.length;
        if (!(worth < node.value - NOISE * Math.max(Math.abs(node.value), least))) continue;
        node.value = worth;
        hasFallen = true;
      }
    }
    if (updates > turns * UPDATES.perTurn) {
      turns++;
      yield;
    }
  }
  return !hasFallen;
}

/** Drops each move that would lower the chance of meeting the goals. Returns those chances, if they have settled. */
function* keepSurest(nodes: readonly Junction[]): Work<Map<Junction, number> | undefined> {
  const hopeful = waysToGoals(nodes);
  const sure = yield* sureAmong([...hopeful.keys()]);
  const unsure = [...hopeful.keys()].filter((node) => !sure.has(node));
  // A value is a chance with its sign turned, so that less is better here too.
  for (const node of nodes) node.value = sure.has(node) ? -1 : 0;
  if (!(yield* settle(unsure, () => 0, 0))) return undefined;
  for (const node of nodes) {
    const isAsSure = (move: Choice): boolean => !(worthOf(move, node, 0) > node.value * (1 - SAME_CHANCE));
    node.moves = hopeful.has(node) ? node.moves.filter(sure.has(node) ? staysIn(sure) : isAsSure) : [];
  }
  return new Map(nodes.map((node) => [node, -node.value]));
}

/** Drops each move that would raise the expected cost, and tells whether the costs have settled. */
function* keepCheapest(nodes: readonly Junction[]): Work<boolean> {
  const sizes = nodes.flatMap(({ moves }) => moves.map(({ cost }) => Math.abs(cost))).filter((size) => size > 0);
  const least = sizes.reduce((a, b) => Math.min(a, b), sizes[0] ?? 1);
  const ceiling = CEILING * sizes.reduce((a, b) => Math.max(a, b), least);
  // Values that only fall never settle on going round in circles for free.
  for (const node of nodes) node.value = node.moves.length > 0 ? ceiling : 0;
  if (!(yield* settle(nodes, ({ cost }) => cost, least))) return false;
  for (const node of nodes) {
    const most = node.value + NOISE * Math.max(Math.abs(node.value), least);
    node.moves = node.moves.filter((move) => worthOf(move, node, move.cost) <= most);
  }
  return nodes.every(({ value }) => Math.abs(value) < ceiling);
}

function reachedFrom(start: Junction): Junction[] {
  const reached = new Set([start]);
  for (const { moves } of reached) for (const { outcomes } of moves) for (const { node } of outcomes) reached.add(node);
  return [...reached];
}

/**
 * Leaves only the optimal moves in the states that those reach from the first, and gives each state its best move, and
 * its rank as a value. Tells whether that could be done: values never settle if steps can gain without end.
 */
export function* keepOptimalMoves(all: readonly Junction[]): Work<boolean> {
  const chances = yield* keepSurest(all);
  const nodes = reachedFrom(all[0]).reverse();
  if (!chances || !(yield* keepCheapest(nodes))) return false;
  const ways = waysToGoals(nodes);
  const chanceOf = (node: Junction): number => chances.get(node) ?? 0;
  const ranked = [...ways.keys()].sort((a, b) => chanceOf(b) - chanceOf(a) || a.value - b.value);
  for (const node of nodes) node.value = ranked.length;
  for (const [rank, node] of ranked.entries()) Object.assign(node, { value: rank, best: ways.get(node) });
  return ways.has(all[0]) || chanceOf(all[0]) === 0;
}
