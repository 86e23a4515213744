import { planCost } from "../logic/cost.js";
import { Dynamics } from "../logic/dynamics.js";
import { isBeyond } from "../logic/irreversible.js";
import { parseStep, type Step, textsOf } from "../logic/step.js";
import { EPSILON } from "../logic/time/durations.js";
import { hasChance } from "../pddl/chance.js";
import { ACTION_COSTS } from "../pddl/expressions.js";
import { and, type Domain, type Problem } from "../pddl/syntax.js";
import type { Situation } from "../planning/cases/case-library.js";
import { ChancePlanner } from "../planning/chance/chance-planner.js";
import type { PlanRequest, PreparedPlanner } from "../planning/planner.js";
import { obtain } from "../support/collections.js";
import type { EpisodeClock } from "../trace/agent-state.js";
import type { PlanResult } from "../trace/inputs.js";
import type { Recorder } from "../trace/recorder.js";
import type { Attempt, Effort } from "./attempt.js";
import type { Knowledge } from "./knowledge.js";
import { type Method, methodInUse, type Searcher } from "./methods.js";
import { withUsualDurations } from "./model-views.js";
import type { AgentSettings } from "./settings.js";

/** A side question gets this share of the expansions. */
const QUICK_SHARE = 0.1;
/** A planner may be random, so one invalid plan is not held against it. */
const TRIES_FOR_A_VALID_PLAN = 3;

/** What is to be planned. It `isPriced` if its steps cost reward, so that the cheapest plan is worth looking for. */
type PricedSituation = Situation & { readonly isPriced?: boolean };

/** Asks the agent's current planning method about one problem's objects. */
export class Deliberation {
  readonly #prepared = new WeakMap<Domain, Map<Searcher, PreparedPlanner>>();

  private readonly problem: Problem;
  #chance: ChancePlanner | undefined;

  constructor(
    readonly methods: readonly Method[],
    private readonly settings: AgentSettings,
    private readonly knowledge: Knowledge,
    private readonly recorder: Recorder,
    problem: Problem,
  ) {
    // Each question comes with the constraints already in it.
    this.problem = { ...problem, constraints: undefined };
  }

  get method(): Method {
    return methodInUse(this.methods, this.knowledge.methods);
  }

  expansionsFor(effort: Effort): number {
    return Math.ceil(this.settings.expansions * (effort === "quick" ? QUICK_SHARE : 1));
  }

  plan(situation: PricedSituation, effort: Effort): Promise<Attempt> {
    const { dynamics, state, goals } = situation;
    if (!hasChance(dynamics.domain)) return this.#planSurely(situation, effort);
    const protect = goals.filter(
      (goal) => dynamics.holds(goal, state) && isBeyond(dynamics.domain, goal, () => dynamics.scene(state)),
    );
    this.#chance ??= new ChancePlanner(this.problem);
    return this.#chance.plan(
      { dynamics, state, goals, protect, isQuick: effort === "quick", isOptimal: this.settings.optimal },
      (domain, from, isQuick) =>
        this.#planSurely(
          { dynamics: new Dynamics(domain, dynamics.universe), state: from, goals },
          isQuick ? "quick" : "full",
        ),
    );
  }

  /** Stored plans have no times, so it always searches. */
  async planInTime(
    model: Domain,
    question: Pick<PlanRequest, "state" | "goals">,
    { now, running, isSerial }: EpisodeClock,
    effort: Effort,
  ): Promise<Attempt> {
    const { method } = this;
    if (method.kind === "case-based") return { outcome: "gave-up", reason: "no stored plan has times" };
    const quick = effort === "quick";
    const underway = running.map(({ step, start, end }) => ({ step, start, end: Math.max(end, now + EPSILON) }));
    return method.searcher.prepare(
      withUsualDurations(model),
      this.problem,
    )({
      ...question,
      quick,
      expansions: this.expansionsFor(effort),
      clock: { now, running: underway, isSerial },
    });
  }

  async #planSurely(situation: PricedSituation, effort: Effort): Promise<Attempt> {
    const { method, knowledge, methods, settings } = this;
    const { dynamics, state, goals } = situation;
    if (method.kind === "case-based") {
      const steps = dynamics.holds(and(goals), state) ? [] : knowledge.cases.retrieve(situation)?.steps;
      return steps ? this.#planOf(steps, { dynamics, state }) : { outcome: "gave-up", reason: "no stored plan fits" };
    }
    const search = (): Promise<Attempt> => this.#search(method.searcher, situation, effort);
    // Side questions are neither arbitrated nor remembered, and a stored plan is not known to be a cheapest one.
    if (effort === "quick") return search();
    if (method.kind === "fast-slow" && !settings.optimal)
      return method.fastSlow.plan(situation, {
        asPlan: (steps) => this.#planOf(steps, { dynamics, state }),
        search,
        teach: async (from, goal) => {
          const lesson = await this.#search(method.searcher, { dynamics, state: from, goals: [goal] }, "quick");
          return lesson.outcome === "plan" ? lesson.steps.map(parseStep) : undefined;
        },
      });
    const result = await search();
    if (
      result.outcome === "plan" &&
      methods.some(({ kind }) => kind === "case-based") &&
      !knowledge.cases.retrieve(situation)
    )
      knowledge.cases.retain(situation, result.steps.map(parseStep));
    return result;
  }

  #planOf(steps: readonly Step[], { dynamics, state }: Omit<Situation, "goals">): PlanResult {
    return { outcome: "plan", steps: textsOf(steps), cost: planCost(steps, dynamics, this.problem, state) };
  }

  async #search(
    method: Searcher,
    { dynamics, state, goals, isPriced }: PricedSituation,
    effort: Effort,
  ): Promise<Attempt> {
    const { settings, recorder } = this;
    const { domain } = dynamics;
    const ask = obtain(
      obtain(this.#prepared, domain, () => new Map()),
      method,
      () =>
        method.prepare(
          domain,
          isPriced ? { ...this.problem, metric: this.problem.metric ?? ACTION_COSTS } : this.problem,
        ),
    );
    const quick = effort === "quick";
    const expansions = this.expansionsFor(effort);
    for (let tries = 1; ; tries++) {
      const request = { state, goals, quick, expansions, optimal: settings.optimal };
      const cheapest = isPriced && !quick ? await ask({ ...request, quick: true, optimal: true }) : undefined;
      const result = cheapest && cheapest.outcome !== "gave-up" ? cheapest : await ask(request);
      if (method.trusted || result.outcome !== "plan") return result;
      const steps = result.steps.map(parseStep);
      const fault = dynamics.faultOf(steps, state, and(goals));
      if (!fault) return this.#planOf(steps, { dynamics, state });
      const invalid = recorder.record(
        {
          type: "invalid-plan",
          planner: method.name,
          steps: textsOf(steps),
          reason: fault,
        },
        [recorder.occasion],
      );
      if (quick || tries === TRIES_FOR_A_VALID_PLAN)
        return { outcome: "gave-up", reason: `${method.name} keeps making invalid plans`, invalid };
    }
  }
}
