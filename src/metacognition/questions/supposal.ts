import { ownModel } from "../../cognition/model-views.js";
import { planCost } from "../../logic/cost.js";
import { Dynamics } from "../../logic/dynamics.js";
import { isBeyond } from "../../logic/irreversible.js";
import type { State } from "../../logic/state.js";
import { parseStep } from "../../logic/step.js";
import { hasChance } from "../../pddl/chance.js";
import { printNumber } from "../../pddl/expressions.js";
import type { Domain, Formula } from "../../pddl/syntax.js";
import { atWorst } from "../../planning/chance/determinise.js";
import { Budget } from "../../planning/embedded/budget.js";
import { embeddedWithin } from "../../planning/embedded/embedded-planner.js";
import type { PlanLimits } from "../../planning/planner.js";
import { LimitError } from "../../support/errors.js";
import { listOf, plural } from "../../support/prose.js";
import type { PlanResult } from "../../trace/inputs.js";
import { goalsWith, type MentalState } from "../../trace/mental-state.js";
import type { Blockage, Grounds, PricedPlan, WhyNotOptions } from "./answer.js";
import { blockageOf } from "./blockage.js";
import { Reach } from "./reach.js";
import type { Standpoint } from "./standpoint.js";

const EXPANSIONS = 100_000;
const SECONDS = 10;
const STEPS_SHOWN = 12;

/** Changes the steps that a search may take. */
export type Twist = (domain: Domain) => Domain;

export function tellPlan({ steps, cost }: PricedPlan): string {
  const length = cost === steps.length ? "" : ` in ${plural(steps.length, "step")}`;
  return `costs ${printNumber(cost)}${length}${steps.length > 0 ? `: ${listOf(steps, STEPS_SHOWN)}` : ""}`;
}

/** Reasons from one mental state of a trace, with the model that the agent had then, and within one limit of time. */
export class Supposal {
  readonly dynamics: Dynamics;
  /** The model with only the agent's own steps. */
  readonly own: Domain;
  /** The goals that hold, and that no step can restore. */
  readonly protectedGoals: readonly string[];
  /** Why the first search that gave up did so. */
  gaveUp: string | undefined;
  readonly #planner = embeddedWithin();
  readonly #deadline: number;
  readonly #wary: Domain;

  constructor(
    readonly moment: Standpoint,
    readonly state: MentalState,
    private readonly options: WhyNotOptions,
  ) {
    const { repertoire, configuration } = moment.header;
    const self = String(configuration.name ?? "");
    const events = (repertoire?.events ?? []).map((operator) => ({ operator, seen: false }));
    this.#deadline = performance.now() + 1000 * (options.seconds ?? SECONDS);
    this.dynamics = moment.beliefs.dynamics;
    this.own = ownModel(
      this.dynamics.domain,
      { events, team: self ? [self, ...(repertoire?.colleagues ?? [])] : [] },
      self,
    );
    this.protectedGoals = goalsWith(state, "achieved").filter((goal) =>
      isBeyond(this.own, this.formula(goal), () => this.dynamics.scene(state.world)),
    );
    this.#wary = atWorst(
      this.own,
      this.protectedGoals.map((goal) => this.formula(goal)),
    );
  }

  formula(text: string): Formula {
    return this.moment.beliefs.lexicon.formula(text);
  }

  priced(steps: readonly string[]): PricedPlan {
    const cost = planCost(steps.map(parseStep), this.dynamics, this.moment.beliefs.setting, this.state.world);
    return { steps, cost };
  }

  /** The state after a step that goes as usual, but for doing all that it could to the protected goals. */
  after(state: State, step: string): State {
    return new Dynamics(this.#wary, this.dynamics.universe).force(state, parseStep(step));
  }

  /** The first of some steps that would undo protected goals. */
  harmIn(steps: readonly string[]): { step: string; harms: string[] } | undefined {
    let state = this.state.world;
    for (const step of steps) {
      state = this.after(state, step);
      const harms = this.protectedGoals.filter((goal) => !this.dynamics.holds(this.formula(goal), state));
      if (harms.length > 0) return { step, harms };
    }
    return undefined;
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

  /** Looks for any plan. */
  async plan(goals: readonly Formula[], twist?: Twist, state?: State, optimal?: boolean): Promise<PlanResult> {
    const ask = this.#planner.prepare(twist?.(this.#wary) ?? this.#wary, this.moment.beliefs.setting);
    const result = await ask({ ...this.#limits, state: state ?? this.state.world, goals, optimal });
    if (result.outcome === "gave-up") this.#giveUp(result.reason);
    return result;
  }

  /** Looks for a cheapest plan, having made sure of any plan first. */
  async best(goals: readonly Formula[], twist?: Twist, state?: State): Promise<PlanResult & { isCheapest?: boolean }> {
    const any = await this.plan(goals, twist, state);
    const cheapest = any.outcome === "plan" ? await this.plan(goals, twist, state, true) : any;
    return cheapest.outcome === "plan" ? { ...cheapest, isCheapest: true } : any;
  }

  /** An answer, with what limits it. */
  qualified(grounds: Grounds): Grounds {
    const { gaveUp } = this;
    const caveats = [
      ...(grounds.alternative && hasChance(this.own) ? ["These costs take each step to go as it usually does."] : []),
      ...(gaveUp ? [`The search for this answer gave up: ${gaveUp}.`] : []),
    ];
    return { ...grounds, sentences: [...grounds.sentences, ...caveats], ...(gaveUp && { gaveUp }) };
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
