import { planCost } from "../../logic/cost.js";
import { Dynamics } from "../../logic/dynamics.js";
import { isBeyond } from "../../logic/irreversible.js";
import { type Execution, execute, luckIn } from "../../logic/outcome-search.js";
import { parseStep, type Step, textsOf } from "../../logic/step.js";
import { hasChance } from "../../pddl/chance.js";
import { printNumber } from "../../pddl/expressions.js";
import { and, type Domain, type Formula } from "../../pddl/syntax.js";
import {
  atWorst,
  hasJointOutcomes,
  onlySlips,
  realStep,
  realSteps,
  withEveryDraw,
  withEveryOutcome,
} from "../../planning/chance/determinise.js";
import { Budget } from "../../planning/embedded/budget.js";
import { embeddedWithin } from "../../planning/embedded/embedded-planner.js";
import type { PlanLimits } from "../../planning/planner.js";
import { LimitError } from "../../support/errors.js";
import { listOf, plural } from "../../support/prose.js";
import { goalsWith, type MentalState } from "../../trace/mental-state.js";
import { ownModelIn } from "../introspection/own-model.js";
import type { Blockage, Grounds, PricedPlan, WhyNotOptions } from "./answer.js";
import { blockageOf } from "./blockage.js";
import { Reach } from "./reach.js";
import type { StepWithBeliefs } from "./step-with-beliefs.js";

const EXPANSIONS = 100_000;
const SECONDS = 10;
const STEPS_SHOWN = 12;

/** Changes the steps that a search may take. */
type Twist = (domain: Domain) => Domain;

/** A step that would undo protected goals, if it did all that it can to them. */
interface Harm {
  readonly step: string;
  readonly harms: string[];
}

interface FoundPlan {
  readonly outcome: "plan";
  readonly steps: readonly string[];
  /** Whether there is none with the usual outcomes. */
  readonly needsLuck: boolean;
  readonly isCheapest?: boolean;
  readonly harm: Harm | undefined;
}

type SupposedPlan = FoundPlan | { readonly outcome: "unsolvable" } | { readonly outcome: "gave-up" };

export function tellPlan({ steps, cost }: PricedPlan): string {
  const length = cost === steps.length ? "" : ` in ${plural(steps.length, "step")}`;
  return `costs ${printNumber(cost)}${length}${steps.length > 0 ? `: ${listOf(steps, STEPS_SHOWN)}` : ""}`;
}

/** Reasons from one mental state of a trace, with the model that the agent had then, and within one limit of time. */
export class Counterfactual {
  readonly dynamics: Dynamics;
  /** The model with only the agent's own steps. */
  readonly own: Domain;
  /** The goals that hold, and that no step can restore. */
  readonly protectedGoals: readonly string[];
  /** Why the first search that gave up did so. */
  gaveUp: string | undefined;
  readonly #planner = embeddedWithin();
  readonly #deadline: number;

  constructor(
    readonly moment: StepWithBeliefs,
    readonly state: MentalState,
    private readonly options: WhyNotOptions,
  ) {
    this.#deadline = performance.now() + 1000 * (options.seconds ?? SECONDS);
    this.dynamics = moment.beliefs.dynamics;
    this.own = ownModelIn(moment.header, this.dynamics.domain);
    this.protectedGoals = goalsWith(state, "achieved").filter((goal) =>
      isBeyond(this.own, this.formula(goal), () => this.dynamics.scene(state.world)),
    );
  }

  formula(text: string): Formula {
    return this.moment.beliefs.lexicon.formula(text);
  }

  priced(steps: readonly string[]): PricedPlan {
    const cost = planCost(steps.map(parseStep), this.dynamics, this.moment.beliefs.setting, this.state.world);
    return { steps, cost };
  }

  /** Why a condition is out of reach, if it plainly is. */
  async blockage(formula: Formula): Promise<Blockage[] | undefined> {
    try {
      return blockageOf(formula, await Reach.of(this.own, this.dynamics, this.state.world, new Budget(this.#limits)));
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.#giveUp(error.message);
      return undefined;
    }
  }

  /** Looks for any plan: with the usual outcomes, or failing that with any. */
  async plan(goals: readonly Formula[], twist?: Twist, optimal?: boolean): Promise<SupposedPlan> {
    const domain = twist?.(this.own) ?? this.own;
    const views = [
      atWorst,
      ...(onlySlips(domain) ? [] : [withEveryOutcome]),
      ...(hasJointOutcomes(domain) ? [withEveryDraw] : []),
    ].map(
      (determinise) => () =>
        determinise(
          domain,
          this.protectedGoals.map((goal) => this.formula(goal)),
        ),
    );
    for (const [i, make] of views.entries()) {
      const view = make();
      const ask = this.#planner.prepare(view, this.moment.beliefs.setting);
      const result = await ask({ ...this.#limits, state: this.state.world, goals, optimal });
      if (result.outcome === "unsolvable") continue;
      if (result.outcome === "gave-up") {
        this.#giveUp(result.reason);
        return result;
      }
      const harm = this.#harmIn(result.steps, view);
      return { outcome: "plan", steps: textsOf(realSteps(result.steps)), needsLuck: i > 0, harm };
    }
    return { outcome: "unsolvable" };
  }

  /** Looks for a cheapest plan, having made sure of any plan first. What a plan costs that needs luck is not known. */
  async best(goals: readonly Formula[], twist?: Twist): Promise<SupposedPlan> {
    const any = await this.plan(goals, twist);
    const cheapest = any.outcome === "plan" && !any.needsLuck ? await this.plan(goals, twist, true) : undefined;
    return cheapest?.outcome === "plan" ? { ...cheapest, isCheapest: true } : any;
  }

  /** Why some steps do not lead to a goal with any outcomes, as far as can be told. */
  faultOf(steps: readonly string[], goal: Formula): string | undefined {
    const plan = steps.map(parseStep);
    const { states = [], fault } = this.#execution(plan, goal) ?? {};
    const failed: Step | undefined = plan[states.length - 1];
    return fault && (failed ? `${failed.text} does not apply: ${fault}` : `at the end ${fault}`);
  }

  /** What to say of a plan that has been found, if it needs luck. */
  tellLuck({ steps, needsLuck }: FoundPlan, goals: readonly Formula[]): string[] {
    if (!needsLuck) return [];
    const plan = steps.map(parseStep);
    const execution = this.#execution(plan, and(goals));
    const lucky = execution ? luckIn(execution, plan, this.dynamics).map((number) => steps[number - 1]) : [];
    return [
      `That plan needs luck: ${lucky.length > 0 ? listOf([...new Set(lucky)]) : "some step"} must go otherwise than usual.`,
    ];
  }

  /** An answer, with what limits it. */
  qualified(grounds: Grounds): Grounds {
    const { gaveUp } = this;
    const caveats = [
      ...(grounds.alternative && hasChance(this.own)
        ? ["These costs count each step once, though chance may call for more."]
        : []),
      ...(gaveUp ? [`The search for this answer gave up: ${gaveUp}.`] : []),
    ];
    return { ...grounds, sentences: [...grounds.sentences, ...caveats], ...(gaveUp && { gaveUp }) };
  }

  #execution(plan: readonly Step[], goal: Formula): Execution | undefined {
    try {
      return execute(this.dynamics, plan, this.state.world, goal);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      return undefined;
    }
  }

  /** The first step of a plan in a view that would undo protected goals. */
  #harmIn(steps: readonly string[], view: Domain): Harm | undefined {
    const dynamics = new Dynamics(view, this.dynamics.universe);
    let state = this.state.world;
    for (const step of steps) {
      state = dynamics.force(state, parseStep(step));
      const harms = this.protectedGoals.filter((goal) => !dynamics.holds(this.formula(goal), state));
      if (harms.length > 0) return { step: realStep(step).step.text, harms };
    }
    return undefined;
  }

  get #limits(): PlanLimits {
    const { expansions = EXPANSIONS, signal } = this.options;
    return { expansions, signal, seconds: Math.max(0, this.#deadline - performance.now()) / 1000 };
  }

  /** A search knows only of the time that was left for it. */
  #giveUp(reason: string): void {
    const isLate = performance.now() >= this.#deadline;
    this.gaveUp ??= isLate ? `the time limit of ${this.options.seconds ?? SECONDS} s was reached` : reason;
  }
}
