import { costOf } from "../logic/cost.js";
import { Dynamics } from "../logic/dynamics.js";
import { startOf } from "../logic/start.js";
import { State } from "../logic/state.js";
import { parseStep, textsOf } from "../logic/step.js";
import { Universe } from "../logic/universe.js";
import { printSignature } from "../pddl/print.js";
import type { Atom, Domain, Operator, Problem } from "../pddl/syntax.js";
import { InputError } from "../support/errors.js";
import { Random } from "../support/random.js";
import type { Observation, Turn, World } from "./world.js";

/** An operator that belongs to another agent or to nature. */
export interface ExogenousOperator {
  readonly operator: string;
  /** Whether the agent sees it happen. If not, it can only infer it. */
  readonly seen: boolean;
  /** The chance that one applicable instance fires in a cycle, from cycle `from` on. */
  readonly probability: number;
  readonly from: number;
}

/** A step that happens in a given cycle of a given problem, if it applies then. */
export interface ScriptedEvent {
  readonly problem: string;
  readonly cycle: number;
  readonly step: string;
}

/** A goal that a supervisor gives or withdraws in a given cycle: of one problem, or with none named of each. */
export interface ScriptedGoal {
  readonly problem?: string;
  readonly cycle: number;
  readonly goal: string;
  readonly isWithdrawn?: boolean;
}

/** What happens in a simulated world besides the agent's steps. */
export interface SimulatorOptions {
  readonly events?: readonly ExogenousOperator[];
  readonly script?: readonly ScriptedEvent[];
  readonly goals?: readonly ScriptedGoal[];
  readonly seed?: number;
  /** @internal In place of the seed. */
  readonly random?: Random;
}

/** A world that follows a PDDL domain. In each cycle the agent acts first, and then the others. */
export class Simulator implements World {
  /** @internal */
  readonly isOurs = true;
  #dynamics: Dynamics;
  #state = State.of([]);
  #problem = "";
  #values: Problem["values"];
  #cycle = 0;
  #hasMoved = false;
  #actions: readonly string[] | undefined;
  #firstAgent: string | undefined;
  readonly #random: Random;

  constructor(
    domain: Domain,
    private readonly options: SimulatorOptions = {},
  ) {
    this.#dynamics = new Dynamics(domain, new Universe(domain, []));
    this.#random = options.random ?? new Random(options.seed ?? 1, "world");
  }

  get state(): State {
    return this.#state;
  }

  /** The rules that it follows. */
  get domain(): Domain {
    return this.#dynamics.domain;
  }

  /** @internal Whether it is in use for a problem, and a state is what it would show, perhaps with some facts held back. */
  isBehind(problem: string, shown: State): boolean {
    return (
      this.#hasMoved && problem === this.#problem && this.#state.differences(shown).every((fact) => !shown.has(fact))
    );
  }

  /** Changes the rules from now on. */
  switchTo(domain: Domain): void {
    this.#dynamics = new Dynamics(domain, this.#dynamics.universe);
    this.#actions = undefined;
  }

  reset(problem: Problem): Observation {
    const { domain, universe } = this.#dynamics;
    if (!universe.isOf(problem.objects)) this.#dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
    this.#state = startOf(problem, domain, this.#state.replaced(problem.init));
    this.#problem = problem.name;
    this.#values = problem.values;
    this.#cycle = 0;
    this.#hasMoved = false;
    this.#firstAgent = undefined;
    for (const { step } of this.options.script?.filter((each) => each.problem === problem.name) ?? []) {
      const stranger = parseStep(step).args.find((name) => !this.#dynamics.universe.members(["object"]).has(name));
      if (stranger)
        throw new InputError(
          `the script's step ${step} names "${stranger}", which is not an object of the problem ${problem.name}`,
        );
    }
    this.#actions ??= domain.operators
      .filter(({ name }) => !this.options.events?.some(({ operator }) => operator === name))
      .map(printSignature);
    return { state: this.#state, actions: this.#actions };
  }

  act(step: string, turn?: Turn): Observation {
    const before = this.#state;
    const ok = this.take(step);
    const charge = ok ? this.#chargeFor(step, before) : undefined;
    const { state, events, goals, withdrawn } = this.wait(turn);
    const reply = (goals ?? withdrawn) ? { state, events, ok, goals, withdrawn } : { state, events, ok };
    return charge === undefined ? reply : { ...reply, charge };
  }

  wait(turn?: Turn): Observation {
    // However many agents take turns, nature has one in each cycle.
    this.#firstAgent ??= turn?.agent;
    if (turn?.agent !== this.#firstAgent) return { state: this.#state };
    const { events = [], script = [] } = this.options;
    const cycle = ++this.#cycle;
    if (events.length + script.length === 0) return this.#supervised({ state: this.#state, events: [] });
    const happened = script
      .filter((each) => each.problem === this.#problem && each.cycle === cycle && this.take(each.step))
      .map(({ step }) => step);
    for (const { operator, probability, from } of events) {
      if (probability === 0 || cycle < from || this.#random.float() >= probability) continue;
      const steps = this.#dynamics.applicable(
        this.#state,
        this.#dynamics.domain.operators.filter(({ name }) => name === operator),
      );
      const step = steps.length > 0 ? this.#random.pick(textsOf(steps).sort()) : undefined;
      if (step && this.take(step)) happened.push(step);
    }
    const seen = happened.filter((step) => events.find(({ operator }) => operator === parseStep(step).operator)?.seen);
    return this.#supervised({ state: this.#state, events: seen });
  }

  #chargeFor(text: string, before: State): number | undefined {
    if (!this.domain.operators.some(({ costs }) => costs.length > 0)) return undefined;
    const { operator, args } = parseStep(text);
    return costOf(this.#dynamics.operator(operator) as Operator, args, this.#values, before);
  }

  #supervised(reply: Observation): Observation {
    if (!this.options.goals?.length) return reply;
    const due = this.options.goals.filter(
      ({ problem = this.#problem, cycle }) => problem === this.#problem && cycle === this.#cycle,
    );
    const [goals, withdrawn] = [false, true].map((wanted) =>
      due.filter(({ isWithdrawn = false }) => isWithdrawn === wanted).map(({ goal }) => goal),
    );
    return due.length > 0 ? { ...reply, goals, withdrawn } : reply;
  }

  intervene(fact: Atom, truth: boolean): void {
    this.#state = this.#state.setting(fact, truth);
  }

  assign(fluent: string, value: number): void {
    this.#state = this.#state.withValues({ [fluent]: value });
  }

  /** Makes a step happen at once, if it applies, and says whether it did. No time passes. */
  take(step: string): boolean {
    const [before, taken] = [this.#state, parseStep(step)];
    const next = this.#dynamics.draw(before, taken, this.#random);
    if (!next) return false;
    this.#hasMoved = true;
    this.#state = next;
    return true;
  }
}
