// The search drops what is irrelevant to the goal, and skips a state if an earlier one is the same with at least as much
// of each resource. Three greedy searches take turns. The first is guided by a relaxed plan with extra steps that
// replenish what it uses up. The second does without those, and looks ahead by means-ends analysis. The third goes by
// the goals' distances from being true, and by the novelty of facts and values.

import type { GroundAction, GroundLiteral } from "../../../logic/grounding/task.js";
import { LimitError } from "../../../support/errors.js";
import { aStarSearch } from "../astar.js";
import type { Budget } from "../budget.js";
import { greedySearch, type Heuristic } from "../greedy.js";
import { LandmarkCut } from "../landmark-cut.js";
import { type Search, type SearchTask, searchTaskOf } from "../search-task.js";
import { shorten } from "../shorten.js";
import { AdditiveCosts } from "./additive.js";
import { BalancedPlan } from "./balance.js";
import { exhaustiveSearch } from "./exhaustive.js";
import { leastCosts } from "./least-costs.js";
import { manhattanSearch } from "./manhattan-search.js";
import { MeansEnds } from "./means-ends.js";
import { MultiRepetition } from "./mrp.js";
import { portfolio } from "./portfolio.js";
import type { NumericQuestion } from "./question.js";
import { type ReducedQuestion, reduce } from "./reduce.js";
import { Subgoaling } from "./subgoaling.js";

/** The search that makes the shortest plans runs alone for so many states, or less in a large task. */
const HEAD_START = { states: 1000, work: 5e6 };
const SHORTENING_WORK = 3e7;

/** The searches for one numeric question. One with a price gets a best plan. */
export class NumericSearch implements Search {
  readonly #question: ReducedQuestion;
  readonly #workPerState: number;
  readonly #relaxed: Subgoaling;
  readonly #task: SearchTask;
  readonly #costs: AdditiveCosts;
  readonly #heuristic: MultiRepetition;
  readonly first: number;

  constructor(
    question: NumericQuestion,
    private readonly budget: Budget,
  ) {
    this.#question = reduce(question);
    this.#relaxed = new Subgoaling(this.#question, budget.tick);
    const { space, graph } = this.#relaxed;
    this.#task = searchTaskOf(space, graph, space.initial, question.goal);
    this.#costs = new AdditiveCosts(this.#relaxed, budget);
    this.#heuristic = new MultiRepetition(this.#costs);
    space.load(space.initial);
    this.first = this.#heuristic.evaluate(this.#task);
    this.#workPerState = budget.work;
  }

  reached(literal: GroundLiteral): boolean {
    return this.#task.space.truth[literal] === 1 || Number.isFinite(this.#costs.cost[literal]);
  }

  *run(report: (plan: readonly GroundAction[]) => void): Generator<void> {
    const { task, question, loadWork } = this.#relaxed.space;
    const reportPlan = (plan: readonly number[]): void => report(plan.map((action) => task.actions[action]));
    const plan = yield* question.price ? this.#best() : this.#any();
    if (!plan) return;
    reportPlan(plan);
    if (!question.price) yield* shorten(this.#task, plan, reportPlan, SHORTENING_WORK / loadWork);
  }

  /** Each search is complete, so the first to end has the answer. */
  #any(): Generator<void, number[] | undefined> {
    const { budget } = this;
    const meansEnds = new MeansEnds(this.#task, this.#costs, budget);
    const late = Math.min(HEAD_START.work, HEAD_START.states * this.#workPerState);
    const contenders = [
      { search: this.#greedy(new BalancedPlan(this.#costs)), work: 0 },
      { search: this.#greedy(this.#heuristic, (state) => meansEnds.lookAhead(state)), work: late },
      { search: manhattanSearch(this.#question, this.#task, budget), work: late },
    ];
    return portfolio(contenders, budget);
  }

  *#greedy(heuristic: Heuristic, lookAhead?: (state: Int32Array) => number[]): Generator<void, number[] | undefined> {
    const task = this.#task;
    task.space.load(task.initial);
    return yield* greedySearch(task, heuristic, heuristic.evaluate(task), this.budget, lookAhead);
  }

  *#best(): Generator<void, number[] | undefined> {
    const [relaxed, task, { budget }] = [this.#relaxed, this.#task, this];
    const costs = leastCosts(relaxed.space.question);
    if (costs) {
      const heuristic = new LandmarkCut(task, budget.tick, costs, (into) => relaxed.leastRepetitions(into));
      return yield* aStarSearch(task, heuristic, budget);
    }
    try {
      return yield* exhaustiveSearch(task, relaxed.space, this.#heuristic, budget);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      throw new LimitError(`a step may improve the metric, so every state has to be tried, but ${error.message}`);
    }
  }
}
