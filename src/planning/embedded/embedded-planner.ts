import { type Grounding, ground, inertAtoms } from "../../logic/grounding/ground.js";
import type { GroundLiteral, GroundTask } from "../../logic/grounding/task.js";
import { textOf } from "../../logic/state.js";
import { Universe } from "../../logic/universe.js";
import type { Domain } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import { LimitError } from "../../support/errors.js";
import type { PlanResult } from "../../trace/inputs.js";
import type { Planner, PlanningSetting, PlanRequest } from "../planner.js";
import { aStarSearch } from "./astar.js";
import { Budget, type MemoryGauge } from "./budget.js";
import { FF } from "./ff.js";
import { greedySearch } from "./greedy.js";
import { type Relaxation, relaxationOf } from "./relaxation.js";
import { relevantPart } from "./relevance.js";
import { searchTaskOf } from "./search-task.js";
import { shorten } from "./shorten.js";
import { Space } from "./space.js";

/** What a search works with. Searches pause only between states, so several can share it. */
interface Machinery {
  readonly space: Space;
  readonly graph: Relaxation;
  readonly ff: FF;
}

function machineryOf(whole: GroundTask, goal: readonly GroundLiteral[]): Machinery {
  const task = relevantPart(whole, goal);
  const graph = relaxationOf(task, goal);
  return { space: new Space(task), graph, ff: new FF(graph) };
}

/** Plans for one domain and set of objects, and keeps the grounding for as long as it fits the states asked about. */
class Solver {
  readonly #universe: Universe;
  #kept: { grounding: Grounding; machinery?: Machinery } | undefined;

  constructor(
    private readonly domain: Domain,
    private readonly setting: PlanningSetting,
  ) {
    this.#universe = new Universe(domain, setting.objects);
  }

  serves({ objects, metric, values }: PlanningSetting): boolean {
    const sameCosts = metric
      ? this.setting.metric && JSON.stringify(values) === JSON.stringify(this.setting.values)
      : !this.setting.metric;
    return Boolean(sameCosts) && this.#universe.isOf(objects);
  }

  async plan(request: PlanRequest, memory: MemoryGauge | undefined): Promise<PlanResult> {
    const budget = new Budget(request, memory);
    let best: PlanResult | undefined;
    try {
      await budget.run(
        this.#solve(request, budget, (result) => {
          best = result;
        }),
      );
    } catch (error) {
      const isOutOfMemory = error instanceof RangeError && /allocation failed/i.test(error.message);
      if (!(error instanceof LimitError || isOutOfMemory)) throw error;
      best ??= {
        outcome: "gave-up",
        reason: isOutOfMemory ? "the system's limit on memory was reached" : error.message,
      };
    }
    return best ?? { outcome: "unsolvable" };
  }

  *#solve(request: PlanRequest, budget: Budget, report: (result: PlanResult) => void): Generator<void> {
    let kept = this.#kept?.grounding.hasStaticsOf(request.state) ? this.#kept : undefined;
    let facts = kept?.grounding.encode(request.state);
    if (!kept || !facts) {
      // Grounding from both states at once gives a task that serves both, and soon all that follow.
      const origin = kept
        ? request.state.with([...kept.grounding.origin.atoms(), ...inertAtoms(this.domain, this.#universe)])
        : request.state;
      kept = { grounding: yield* ground(this.domain, this.#universe, origin, this.setting, budget.tick) };
      facts = kept.grounding.encode(request.state) as number[];
      this.#kept = kept;
    }
    const { task, literals } = kept.grounding.goals(request.goals, budget.tick);
    const goal = [...new Set(literals.flatMap((each) => each ?? []))];
    const plain = goal.every((literal) => literal >> 1 < task.basic);
    if (plain) kept.machinery ??= machineryOf(kept.grounding.task, []);
    const { space, graph, ff } = (plain && kept.machinery) || machineryOf(task, goal);

    const search = searchTaskOf(space, graph, facts, goal);
    space.load(search.initial);
    const first = ff.evaluate(search);
    if (first < 0 || literals.includes(undefined)) {
      const unreachable = literals.flatMap((each, i) => (each?.every((literal) => ff.reached(literal)) ? [] : i));
      return report({ outcome: "unsolvable", unreachable });
    }
    const reportPlan = (plan: readonly number[]): void => {
      const actions = plan.map((action) => task.actions[action]);
      report({
        outcome: "plan",
        steps: actions.map(({ operator, args }) => textOf(operator, args)),
        cost: sum(actions.map(({ cost }) => cost)),
      });
    };
    const plan = yield* request.optimal ? aStarSearch(search, budget) : greedySearch(search, ff, first, budget);
    if (!plan) return;
    reportPlan(plan);
    yield* shorten(search, plan, reportPlan);
  }
}

/** The embedded planner, within a host's memory. */
export function embeddedWithin(memory?: MemoryGauge): Planner {
  const solvers = new WeakMap<Domain, Solver>();
  return {
    name: "embedded",
    prepare(domain, setting) {
      const last = solvers.get(domain);
      const solver = last?.serves(setting) ? last : new Solver(domain, setting);
      solvers.set(domain, solver);
      return (request) => solver.plan(request, memory);
    },
  };
}
