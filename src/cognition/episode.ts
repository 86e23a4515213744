import type { Experience } from "../learning/repair/evidence.js";
import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import type { Universe } from "../logic/universe.js";
import { printFormula } from "../pddl/print.js";
import { parseCondition } from "../pddl/read-problem.js";
import type { Domain, Formula, Problem } from "../pddl/syntax.js";
import type { Planner, PlanResult, PreparedPlanner } from "../planning/planner.js";
import { obtain } from "../support/collections.js";
import { ExternalError, InputError } from "../support/errors.js";
import type { Recorder } from "../trace/recorder.js";
import type { Observation, World } from "../worlds/world.js";
import type { Knowledge } from "./knowledge.js";
import type { AgentSettings, DomainKnowledge } from "./settings.js";

/** A side question gets this share of the expansions. */
const QUICK_SHARE = 0.1;

/** The parts of an agent that stay the same from one episode to the next. */
export interface Faculties extends DomainKnowledge {
  readonly settings: AgentSettings;
  readonly knowledge: Knowledge;
  readonly planner: Planner;
  readonly world: World;
  readonly recorder: Recorder;
}

export interface Request {
  readonly formula: string;
  readonly priority: number;
  readonly standing: boolean;
}

// The same object each time, so that a planner recognises the domain and keeps its grounding.
const ownDomains = new WeakMap<Domain, WeakMap<object, Domain>>();

/** One problem being worked on: its objects, what the world last said, and the counts so far. */
export class Episode {
  /** Goals that Interpret has yet to insert. */
  readonly inbox: Request[] = [];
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
  readonly counts = { actions: 0, failedActions: 0, probes: 0 };
  readonly #formulas = new Map<string, Formula>();
  #current: { dynamics: Dynamics; own: Domain; planner?: PreparedPlanner } | undefined;

  constructor(
    readonly faculties: Faculties,
    readonly problem: Problem,
    readonly universe: Universe,
    public observation: Observation,
  ) {
    this.previous = observation.state;
  }

  #now(): { dynamics: Dynamics; own: Domain; planner?: PreparedPlanner } {
    const { knowledge, events } = this.faculties;
    const { model } = knowledge;
    if (this.#current?.dynamics.domain !== model) {
      const own = obtain(
        obtain(ownDomains, model, () => new WeakMap()),
        events,
        () => ({
          ...model,
          operators: model.operators.filter(({ name }) => !events.some(({ operator }) => operator === name)),
        }),
      );
      this.#current = { dynamics: new Dynamics(model, this.universe), own };
    }
    return this.#current;
  }

  /** What the agent believes that steps do, those of others included. */
  get dynamics(): Dynamics {
    return this.#now().dynamics;
  }

  /** The model with only the agent's own operators. */
  get own(): Domain {
    return this.#now().own;
  }

  async plan(state: State, goals: readonly Formula[], effort: "full" | "quick"): Promise<PlanResult> {
    const now = this.#now();
    const { planner, settings } = this.faculties;
    const quick = effort === "quick";
    now.planner ??= planner.prepare(now.own, this.problem);
    return now.planner({ state, goals, quick, expansions: Math.ceil(settings.expansions * (quick ? QUICK_SHARE : 1)) });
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
  request(goal: string, priority: number = 0): void {
    this.inbox.push({ formula: this.name(this.formula(goal)), priority, standing: false });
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
