import type { Costs } from "../../logic/cost.js";
import { planCost } from "../../logic/cost.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { parseStep, textsOf } from "../../logic/step.js";
import { partsOf, slipOf } from "../../pddl/chance.js";
import { printFormula } from "../../pddl/print.js";
import type { Domain, Operator } from "../../pddl/syntax.js";
import { and } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { LimitError } from "../../support/errors.js";
import { paced } from "../../support/work.js";
import type { PlanResult } from "../../trace/inputs.js";
import type { Budget } from "../embedded/budget.js";
import { atWorst, banOf, onlySlips, realStep, withBans, withEveryOutcome } from "./determinise.js";
import { expectedCost, talliesIn } from "./expected-cost.js";
import type { Undertaking } from "./policy.js";
import { Policy, settledOutcomes } from "./policy.js";

/** How many states a policy is sought for: at a first look, and where a dead end is near or the best plan is asked for. */
const STATES = { few: 300, most: 20_000 };
/** Replanning looks at so many outcomes for dead ends, and avoids so many steps that may lead to one. */
const OUTCOMES_CHECKED = 24;
const MOST_BANS = 20;

/** A plan for the case that all goes well. Only the first `sure` steps hold however they go, if that is given. */
type ChanceResult = PlanResult & { readonly sure?: number };

interface ChanceTask extends Undertaking {
  /** A side question gets no policy, and no thought for dead ends. */
  readonly isQuick: boolean;
  readonly isOptimal: boolean;
  /** Ends the search for a policy, by throwing a LimitError. */
  readonly budget?: Budget;
  /** The most states that it may look at for a policy, if that is fewer than it would. */
  readonly expansions?: number;
}

/** Asks an ordinary planner for the task's goals, in a domain without chance. */
type Ask = (domain: Domain, from: State, isQuick: boolean) => Promise<PlanResult>;

function seldomFails(operator: Operator): boolean {
  return partsOf(operator).uncertain.length === 0 && (slipOf(operator)?.outcomes[0].chance ?? 1) >= 0.5;
}

/** Plans for one problem under chance: by an optimal policy where the states are few, and otherwise by replanning. */
export class ChancePlanner {
  /** For a model and goals, its policy; and the most states that have proved too few. */
  readonly #policies = new WeakMap<Domain, Map<string, Policy>>();
  #tooFew = 0;

  constructor(private readonly costs: Costs) {}

  async plan(task: ChanceTask, ask: Ask): Promise<ChanceResult> {
    const hopeful = (): Promise<ChanceResult> => this.#determinised(task, ask, task.state, []);
    // A slip leads to no dead end, and one that is rare hardly changes what a plan costs.
    if (task.isQuick || (!task.isOptimal && task.dynamics.domain.operators.every(seldomFails))) return hopeful();
    const known = await this.#byPolicy(task, task.isOptimal ? STATES.most : STATES.few);
    if (known) return known;
    const first = await hopeful();
    const best = { result: first, risk: 0 };
    try {
      let trap = await this.#trapIn(first, task, ask);
      const careful = trap && (await this.#byPolicy(task, STATES.most));
      if (careful) return careful;
      best.risk = trap?.risk ?? 0;
      for (const bans: Step[] = []; trap && bans.length < MOST_BANS; ) {
        bans.push(trap.step);
        const result = await this.#determinised(task, ask, task.state, bans);
        if (result.outcome !== "plan") break;
        trap = await this.#trapIn(result, task, ask);
        if ((trap?.risk ?? 0) < best.risk) Object.assign(best, { result, risk: trap?.risk ?? 0 });
      }
    } catch (error) {
      // At the limit, the safest plan so far is better than none.
      if (!task.budget || !(error instanceof LimitError)) throw error;
    }
    return best.result;
  }

  /** The plan of the best policy, if that can be found. */
  async best(task: ChanceTask): Promise<ChanceResult> {
    const limit = Math.min(STATES.most, task.expansions ?? STATES.most);
    const policy = await this.#search(Policy.findOptimal, task, limit);
    if (policy) return this.#planBy(policy, task);
    const reason = `under chance, the best plan can be found only if at most ${limit.toLocaleString("en")} states can be reached, no steps gain without end, and no loop takes millions of rounds`;
    return { outcome: "gave-up", reason };
  }

  /** Whether it has seen every state that the task can reach. */
  hasPolicyFor({ dynamics, state, goals }: Undertaking): boolean {
    return (
      this.#policies
        .get(dynamics.domain)
        ?.get(printFormula(and(goals)))
        ?.covers(state) ?? false
    );
  }

  #planOf(steps: readonly Step[], { dynamics, state }: Undertaking, sure: number | undefined): ChanceResult {
    return { outcome: "plan", steps: textsOf(steps), cost: planCost(steps, dynamics, this.costs, state), sure };
  }

  async #byPolicy(task: ChanceTask, limit: number): Promise<ChanceResult | undefined> {
    const policy = await this.#policyFor(task, limit);
    return policy && this.#planBy(policy, task);
  }

  #planBy(policy: Policy, task: ChanceTask): ChanceResult {
    const plan = policy.planFrom(task.state);
    return plan ? this.#planOf(plan.steps, task, plan.sure) : { outcome: "unsolvable" };
  }

  async #policyFor(task: ChanceTask, states: number): Promise<Policy | undefined> {
    const { dynamics, goals } = task;
    const own = obtain(this.#policies, dynamics.domain, () => new Map<string, Policy>());
    const key = printFormula(and(goals));
    if (this.hasPolicyFor(task)) return own.get(key);
    const limit = Math.min(states, task.expansions ?? states);
    if (limit <= this.#tooFew) return undefined;
    const policy = await this.#search(Policy.find, task, limit);
    if (policy) own.set(key, policy);
    else this.#tooFew = limit;
    return policy;
  }

  #search(find: typeof Policy.find, task: ChanceTask, limit: number): Promise<Policy | undefined> {
    const { dynamics, goals, budget } = task;
    const tallies = talliesIn(dynamics.domain, this.costs, goals);
    const work = find(task, (step, from) => expectedCost(step, dynamics, this.costs, from), tallies, limit);
    return budget ? budget.run(work) : paced(work);
  }

  /** A plan that counts on the usual outcomes, or failing that on any. */
  async #determinised(task: ChanceTask, ask: Ask, from: State, bans: readonly Step[]): Promise<ChanceResult> {
    const { dynamics, protect, isQuick } = task;
    const within = (view: Domain): Promise<PlanResult> =>
      bans.length > 0 ? ask(withBans(view), from.with(bans.map(banOf)), isQuick) : ask(view, from, isQuick);
    const usual = await within(atWorst(dynamics.domain, protect));
    if (usual.outcome === "plan" || onlySlips(dynamics.domain)) return usual;
    const lucky = await within(withEveryOutcome(dynamics.domain, protect));
    if (lucky.outcome !== "plan") return lucky;
    const steps = lucky.steps.map(realStep);
    return this.#planOf(
      steps.map(({ step }) => step),
      task,
      steps.findIndex(({ isLucky }) => isLucky) + 1 || undefined,
    );
  }

  /** The first step of a plan that may lead to a dead end, and the chance that the plan does. */
  async #trapIn(result: ChanceResult, task: ChanceTask, ask: Ask): Promise<{ step: Step; risk: number } | undefined> {
    const { dynamics, goals } = task;
    const steps = result.outcome === "plan" ? result.steps.slice(0, result.sure).map(parseStep) : [];
    let [state, checked, survival] = [task.state, 0, 1];
    let first: Step | undefined;
    for (const [i, step] of steps.entries()) {
      const usual = dynamics.force(state, step);
      const outcomes = dynamics.prospect(state, step) ? (settledOutcomes(dynamics, state, step) ?? []) : [];
      let lost = 0;
      for (const { chance, state: next } of outcomes) {
        if ((next.equals(usual) && i + 1 !== result.sure) || checked >= OUTCOMES_CHECKED) continue;
        if (!dynamics.faultOf(steps.slice(i + 1), next, and(goals))) continue;
        checked++;
        if ((await this.#determinised({ ...task, isQuick: true }, ask, next, [])).outcome === "unsolvable")
          lost += chance;
      }
      if (lost > 0) first ??= step;
      [state, survival] = [usual, survival * (1 - lost)];
    }
    return first && { step: first, risk: 1 - survival };
  }
}
