import type { Experience } from "../learning/repair/evidence.js";
import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import type { Universe } from "../logic/universe.js";
import { printFormula } from "../pddl/print.js";
import { parseCondition } from "../pddl/read-problem.js";
import type { Domain, Formula, Problem } from "../pddl/syntax.js";
import { obtain } from "../support/collections.js";
import { ExternalError, InputError } from "../support/errors.js";
import type { Recorder } from "../trace/recorder.js";
import type { Message } from "../trace/records.js";
import type { Observation, World } from "../worlds/world.js";
import { type Attempt, Deliberation, type Effort } from "./deliberation.js";
import type { Knowledge } from "./knowledge.js";
import type { Method } from "./methods.js";
import { ownModel } from "./model-views.js";
import type { AgentSettings, DomainKnowledge } from "./settings.js";

/** The parts of an agent that stay the same from one episode to the next. */
export interface Faculties extends DomainKnowledge {
  /** Its name in a team; otherwise empty. */
  readonly self: string;
  readonly settings: AgentSettings;
  readonly knowledge: Knowledge;
  readonly methods: readonly Method[];
  readonly world: World;
  readonly recorder: Recorder;
}

/** What may be said about a goal when it is asked for. */
export interface GoalOptions {
  /** Higher goes first. The default is what the domain says of such goals, or 0. */
  readonly priority?: number;
  /** What it is worth, where not all goals can be afforded. The default is the domain's, or 1. */
  readonly benefit?: number;
  /** A condition in PDDL. The goal is dropped when it stops holding. */
  readonly while?: string;
  /** @internal The event that asked for it. */
  readonly cause?: number;
}

export interface GoalRequest extends GoalOptions {
  readonly formula: string;
  readonly standing?: boolean;
  readonly requester?: string;
}

/** One problem being worked on: its objects, what the world last said, and the counts so far. */
export class Episode {
  /** Goals that Interpret has yet to insert. */
  readonly inbox: GoalRequest[] = [];
  /** What it has heard and not yet interpreted, and what it will say at its next Act. */
  readonly heard: Message[] = [];
  readonly outbox: Message[] = [];
  readonly deliberation: Deliberation;
  /** Whether it waits for new goals when there is nothing to do. */
  persistent = false;
  /** What its actions have cost. */
  spent = 0;
  /** The goals that were dropped, which no pattern may raise again until it has once ceased to. */
  dismissed = new Set<string>();
  /** What each changed goal became. */
  readonly changes = new Map<string, string>();
  /** The state before the last action. */
  previous: State;
  /** What was learned from the last action, unless it showed nothing. */
  experience: Experience | undefined;
  /** How often each step has surprised the agent in each state. */
  readonly surprises = new Map<number, number>();
  /** Whether the next Act should only wait, so that a change from outside is not put down to a step. */
  holdsStill = false;
  /** Why the agent cannot go on, once that is so. */
  stuck: string | undefined;
  readonly counts = { alsoMet: 0, actions: 0, failedActions: 0, probes: 0 };
  readonly #formulas = new Map<string, Formula>();
  readonly #dynamics = new WeakMap<Domain, Dynamics>();
  #own: { model: Domain; own: Domain } | undefined;

  constructor(
    readonly faculties: Faculties,
    readonly problem: Problem,
    readonly universe: Universe,
    public observation: Observation,
  ) {
    this.previous = observation.state;
    this.deliberation = new Deliberation(faculties, problem);
  }

  #dynamicsOf(model: Domain): Dynamics {
    return this.#dynamics.get(model) ?? obtain(this.#dynamics, model, () => new Dynamics(model, this.universe));
  }

  /** What the agent believes that steps do, those of others included. */
  get dynamics(): Dynamics {
    return this.#dynamicsOf(this.faculties.knowledge.model);
  }

  /** The model with only the agent's own steps. */
  get own(): Domain {
    const { model } = this.faculties.knowledge;
    if (this.#own?.model !== model) this.#own = { model, own: ownModel(model, this.faculties, this.faculties.self) };
    return this.#own.own;
  }

  /** Plans for goals given as formulas or as their text, with its own steps unless another view of the model is given. */
  plan(state: State, goals: readonly (Formula | string)[], effort: Effort, model: Domain = this.own): Promise<Attempt> {
    const formulas = goals.map((goal) => (typeof goal === "string" ? this.formula(goal) : goal));
    return this.deliberation.plan(this.#dynamicsOf(model), state, formulas, effort);
  }

  holds(condition: string, state: State): boolean {
    return this.dynamics.holds(this.formula(condition), state);
  }

  /** The text under which a goal is known. */
  name(formula: Formula): string {
    const text = printFormula(formula);
    obtain(this.#formulas, text, () => formula);
    return text;
  }

  /** Takes in the world's reply, and any goals that come with it. */
  hear(observation: Observation): void {
    this.observation = observation;
    if (observation.messages) this.heard.push(...observation.messages);
    for (const goal of observation.goals ?? []) {
      try {
        this.request(goal);
      } catch (error) {
        throw error instanceof InputError
          ? new ExternalError(`the world asked for the goal ${goal}: ${error.diagnostics[0].message}`)
          : error;
      }
    }
  }

  /** Asks for a goal, written in PDDL. */
  request(goal: string, options?: GoalOptions): void {
    const { priority = 0, benefit = 1 } = options ?? {};
    if (!Number.isFinite(priority) || !(Number.isFinite(benefit) && benefit > 0))
      throw new InputError("a goal's priority must be a number, and its benefit a number above 0");
    if (options?.while !== undefined) this.formula(options.while);
    this.inbox.push({ ...options, formula: this.name(this.formula(goal)) });
  }

  formula(text: string): Formula {
    let formula = this.#formulas.get(text);
    if (!formula) {
      formula = parseCondition(text, this.faculties.knowledge.model, this.problem.objects);
      this.#formulas.set(text, formula);
    }
    return formula;
  }
}
