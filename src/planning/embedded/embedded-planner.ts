import { planCost } from "../../logic/cost.js";
import { Dynamics } from "../../logic/dynamics.js";
import { isUntracked } from "../../logic/fired-updates.js";
import { type Grounding, ground, inertAtoms } from "../../logic/grounding/ground.js";
import type { GroundAction } from "../../logic/grounding/task.js";
import { withCostValues } from "../../logic/start.js";
import { type State, textOf } from "../../logic/state.js";
import { stepOf } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import { Valuation } from "../../logic/valuation.js";
import { ARITHMETIC, TOTAL_COST } from "../../pddl/expressions.js";
import { measureOf } from "../../pddl/numeric.js";
import { printFormula } from "../../pddl/print.js";
import { isTemporal } from "../../pddl/snaps.js";
import type { Domain } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { LimitError } from "../../support/errors.js";
import type { PlanResult } from "../../trace/inputs.js";
import { forAnyTask, needsNumbers, type Planner, type PlanningSetting, type PlanRequest } from "../planner.js";
import { Budget, type MemoryGauge, MemoryLimitError } from "./budget.js";
import { ClassicalSearch, type Machinery, machineryOf } from "./classical-search.js";
import { NumericSearch } from "./numeric/numeric-search.js";
import { pose } from "./numeric/pose.js";
import type { Search } from "./search-task.js";

/** How a question is grounded. Only some states have the total cost among their values. */
type TaskKind = "classical" | "numeric" | "numeric with total cost";

interface KeptGrounding {
  readonly grounding: Grounding;
  machinery?: Machinery;
}

/** @throws The error, unless it is that a limit was reached. */
function givingUpAt(error: unknown): PlanResult {
  const isOutOfMemory = error instanceof RangeError && /allocation failed/i.test(error.message);
  if (!(error instanceof LimitError || isOutOfMemory)) throw error;
  return { outcome: "gave-up", reason: isOutOfMemory ? "the system's limit on memory was reached" : error.message };
}

/** Plans for one domain and set of objects, and keeps the grounding for as long as it fits the states asked about. */
class Solver {
  readonly #universe: Universe;
  readonly #kept = new Map<TaskKind, KeptGrounding>();

  constructor(
    private readonly domain: Domain,
    private readonly setting: PlanningSetting,
    /** Why tasks over these objects could not be grounded in the memory, by that limit and their preconditions. */
    private readonly oversized: Map<string, LimitError>,
  ) {
    this.#universe = new Universe(domain, setting.objects);
  }

  serves(setting: PlanningSetting): boolean {
    const [ours, theirs] = [this.setting, setting].map(
      (each) => each.metric && JSON.stringify([each.metric, each.values]),
    );
    return ours === theirs && this.setting.timed === setting.timed && this.#universe.isOf(setting.objects);
  }

  async plan(request: PlanRequest, memory: MemoryGauge | undefined): Promise<PlanResult> {
    const { domain, setting } = this;
    const budget = new Budget(request, memory);
    if (isTemporal(domain, setting)) return this.#planInTime(request, budget);
    const isNumeric = needsNumbers(domain, setting, request);
    const state = isNumeric ? withCostValues(request.state, domain, setting) : request.state.valued(Valuation.NONE);
    let result: PlanResult = { outcome: "unsolvable" };
    let best: readonly GroundAction[] | undefined;
    try {
      const work = this.#solve({ ...request, state }, isNumeric, budget, (plan) => {
        best = plan;
      });
      result = (await budget.run(work)) ?? result;
    } catch (error) {
      result = givingUpAt(error);
    }
    if (!best) return result;
    const steps = best.map(({ operator, args }) => textOf(operator, args));
    return {
      outcome: "plan",
      steps,
      cost: isNumeric ? this.#costOf(best, state) : best.map(({ cost }) => cost).reduce(ARITHMETIC["+"], 0),
    };
  }

  async #planInTime(request: PlanRequest, budget: Budget): Promise<PlanResult> {
    const { planInTime } = await import("./temporal/plan-in-time.js");
    let best = (): PlanResult | undefined => undefined;
    const work = planInTime(this.domain, this.setting, this.#universe, request, budget, (found) => {
      best = found;
    });
    const ending = await budget.run(work).catch(givingUpAt);
    return best() ?? ending;
  }

  #costOf(plan: readonly GroundAction[], from: State): number {
    const steps = plan.map(({ operator, args }) => stepOf(operator, args));
    return planCost(steps, new Dynamics(this.domain, this.#universe), this.setting, from);
  }

  /** A grounding that serves a state, and the state's facts in it. */
  *#groundingFor(state: State, isNumeric: boolean, budget: Budget): Generator<void, [KeptGrounding, number[]]> {
    const { domain, setting } = this;
    const numericKind = isUntracked(TOTAL_COST.name, "", state) ? "numeric" : "numeric with total cost";
    const kind = isNumeric ? numericKind : "classical";
    const last = this.#kept.get(kind);
    const fitting = last?.grounding.hasStaticsOf(state) ? last : undefined;
    const facts = fitting?.grounding.encode(state);
    if (fitting && facts) return [fitting, facts];
    // Grounding from both states at once gives a task that serves both, and soon all that follow.
    const origin = fitting
      ? state.with([...fitting.grounding.origin.atoms(), ...inertAtoms(domain, this.#universe)])
      : state;
    const key = (): string =>
      `${budget.megabytes} ${domain.operators.map(({ precondition }) => printFormula(precondition))}`;
    // An agent asks many questions. Each would take the whole limit again, before the last one's memory is freed.
    const earlier = this.oversized.size > 0 && this.oversized.get(key());
    if (earlier) throw earlier;
    try {
      const kept = { grounding: yield* ground(domain, this.#universe, origin, { ...setting, isNumeric }, budget.tick) };
      this.#kept.set(kind, kept);
      return [kept, kept.grounding.encode(state) as number[]];
    } catch (error) {
      if (error instanceof MemoryLimitError) this.oversized.set(key(), error);
      throw error;
    }
  }

  /** Reports each better plan. It returns an answer only if some goal is plainly out of reach. */
  *#solve(
    { state, goals, optimal = false }: PlanRequest,
    isNumeric: boolean,
    budget: Budget,
    report: (plan: readonly GroundAction[]) => void,
  ): Generator<void, PlanResult | undefined> {
    const [kept, facts] = yield* this.#groundingFor(state, isNumeric, budget);
    const measure = isNumeric && optimal ? measureOf(this.domain, this.setting) : undefined;
    const { task, literals, metric } = kept.grounding.goals(goals, budget.tick, measure);
    const goal = [...new Set(literals.flatMap((each) => each ?? []))];
    let search: Search;
    if (isNumeric) {
      const best = optimal ? { metric: measure === undefined ? undefined : metric } : undefined;
      search = new NumericSearch(pose(task, { state, facts, values: this.setting.values }, goal, best), budget);
    } else {
      const plain = goal.every((literal) => literal >> 1 < task.basic);
      if (plain) kept.machinery ??= machineryOf(kept.grounding.task, []);
      search = new ClassicalSearch((plain && kept.machinery) || machineryOf(task, goal), facts, goal, optimal, budget);
    }
    if (search.first < 0 || literals.includes(undefined)) {
      const unreachable = literals.flatMap((each, i) => (each?.every((literal) => search.reached(literal)) ? [] : i));
      return { outcome: "unsolvable", unreachable };
    }
    yield* search.run(report);
    return undefined;
  }
}

/** The embedded planner, within a host's memory. */
export function embeddedWithin(memory?: MemoryGauge): Planner {
  const solvers = new WeakMap<Domain, Solver>();
  const oversized = new WeakMap<PlanningSetting["objects"], Map<string, LimitError>>();
  return forAnyTask({
    name: "embedded",
    prepare(domain, setting) {
      const last = solvers.get(domain);
      const solver = last?.serves(setting)
        ? last
        : new Solver(
            domain,
            setting,
            obtain(oversized, setting.objects, () => new Map()),
          );
      solvers.set(domain, solver);
      return (request) => solver.plan(request, memory);
    },
  });
}
