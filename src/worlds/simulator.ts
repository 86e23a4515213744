import { costOf } from "../logic/cost.js";
import { Dynamics } from "../logic/dynamics.js";
import { startOf } from "../logic/start.js";
import { State } from "../logic/state.js";
import { parseStep, type Step, textsOf } from "../logic/step.js";
import { isBetween } from "../logic/time/durations.js";
import { Universe } from "../logic/universe.js";
import { printSignature } from "../pddl/print.js";
import { isAction, isTemporal, snapsOf } from "../pddl/snaps.js";
import type { Atom, Domain, Operator, Problem } from "../pddl/syntax.js";
import { InputError } from "../support/errors.js";
import { Random } from "../support/random.js";
import type { Observation, Turn, World } from "./world.js";
import { type TimingOptions, WorldClock } from "./world-clock.js";

/** An operator that belongs to another agent or to nature. */
export interface ExogenousOperator {
  readonly operator: string;
  /** Whether the agent sees it happen. If not, it can only infer it. */
  readonly seen: boolean;
  /** The chance that one applicable instance fires in a cycle, from cycle `from` on. */
  readonly probability: number;
  readonly from: number;
}

/** A step that happens in a given problem, if it applies then: in a given cycle, or in a task with time at a given time. */
export interface ScriptedEvent {
  readonly problem: string;
  readonly cycle?: number;
  readonly time?: number;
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
  /** For a domain with durative actions. */
  readonly timing?: TimingOptions;
  readonly seed?: number;
  /** @internal In place of the seed. */
  readonly random?: Random;
}

/** A world that follows a PDDL domain. In each cycle the agent acts first, and then the others. */
export class Simulator implements World {
  /** @internal */
  readonly isOurs = true;
  readonly #stage: { state: State; dynamics: Dynamics; readonly random: Random };
  /** Present in a task with time. */
  #clock: WorldClock | undefined;
  #problem = "";
  #values: Problem["values"];
  #cycle = 0;
  #hasMoved = false;
  #actions: readonly string[] | undefined;
  #firstAgent: string | undefined;

  constructor(
    domain: Domain,
    private readonly options: SimulatorOptions = {},
  ) {
    const slow = options.events?.find(({ operator }) => snapsOf(domain, operator));
    if (slow) throw new InputError(`the event "${slow.operator}" is a durative action, and an event must take no time`);
    const random = options.random ?? new Random(options.seed ?? 1, "world");
    this.#stage = { state: State.of([]), dynamics: new Dynamics(domain, new Universe(domain, [])), random };
  }

  get state(): State {
    return this.#stage.state;
  }

  /** The rules that it follows. */
  get domain(): Domain {
    return this.#stage.dynamics.domain;
  }

  /** @internal Whether it is in use for a problem, and a state is what it would show, perhaps with some facts held back. */
  isBehind(problem: string, shown: State): boolean {
    return (
      this.#hasMoved &&
      problem === this.#problem &&
      this.#stage.state.differences(shown).every((fact) => !shown.has(fact))
    );
  }

  /** Changes the rules from now on. */
  switchTo(domain: Domain): void {
    this.#stage.dynamics = new Dynamics(domain, this.#stage.dynamics.universe);
    this.#actions = undefined;
  }

  reset(problem: Problem): Observation {
    const { domain, universe } = this.#stage.dynamics;
    if (!universe.isOf(problem.objects))
      this.#stage.dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
    this.#stage.state = startOf(problem, domain, this.#stage.state.replaced(problem.init));
    this.#problem = problem.name;
    this.#values = problem.values;
    this.#cycle = 0;
    this.#hasMoved = false;
    this.#firstAgent = undefined;
    for (const { step } of this.options.script?.filter((each) => each.problem === problem.name) ?? []) {
      const stranger = parseStep(step).args.find(
        (name) => !this.#stage.dynamics.universe.members(["object"]).has(name),
      );
      if (stranger)
        throw new InputError(
          `the script's step ${step} names "${stranger}", which is not an object of the problem ${problem.name}`,
        );
    }
    this.#actions ??= domain.operators
      .filter(isAction)
      .filter(({ name }) => !this.options.events?.some(({ operator }) => operator === name))
      .map(printSignature);
    this.#clock = isTemporal(domain, problem)
      ? new WorldClock(this.#stage, problem, this.options.timing ?? {})
      : undefined;
    return { state: this.#stage.state, actions: this.#actions, ...this.#clock?.report() };
  }

  act(step: string, turn?: Turn): Observation {
    if (this.#clock) return this.#begin(parseStep(step), this.#clock);
    const before = this.#stage.state;
    const ok = this.take(step);
    const charge = ok ? this.#chargeFor(step, before) : undefined;
    const { state, events, goals, withdrawn } = this.#letOthersAct(turn);
    const reply = (goals ?? withdrawn) ? { state, events, ok, goals, withdrawn } : { state, events, ok };
    return charge === undefined ? reply : { ...reply, charge };
  }

  wait(turn?: Turn, until?: number): Observation {
    const clock = this.#clock;
    if (!clock) return this.#letOthersAct(turn);
    const from = clock.time;
    const scripted = this.options.script?.flatMap(({ problem, time = 0 }) =>
      problem === this.#problem && time > from ? time : [],
    );
    clock.advance(Math.min(until ?? from + 1, ...(scripted ?? [])));
    return { ...this.#letOthersAct(turn, (time) => isBetween(time, from, clock.time)), ...clock.report() };
  }

  cancel(step: string): Observation {
    this.#clock?.cancel(step);
    return { state: this.#stage.state, ...this.#clock?.report() };
  }

  /** In a task with time, only a wait lets time pass, and others act. */
  #begin(step: Step, clock: WorldClock): Observation {
    const operator = this.#stage.dynamics.operator(step.operator);
    const ok = operator?.duration
      ? clock.start(step, operator)
      : isAction({ name: step.operator }) && this.take(step.text);
    this.#hasMoved ||= ok;
    return { state: this.#stage.state, ok, ...clock.report() };
  }

  #letOthersAct(turn: Turn | undefined, isDue?: (time: number) => boolean): Observation {
    // However many agents take turns, nature has one in each cycle.
    this.#firstAgent ??= turn?.agent;
    if (turn?.agent !== this.#firstAgent) return { state: this.#stage.state };
    const { events = [], script = [] } = this.options;
    const cycle = ++this.#cycle;
    if (events.length + script.length === 0) return this.#supervised({ state: this.#stage.state, events: [] });
    const happened = script
      .filter(
        (each) =>
          each.problem === this.#problem &&
          (each.time === undefined ? each.cycle === cycle : isDue?.(each.time)) &&
          this.take(each.step),
      )
      .map(({ step }) => step);
    for (const { operator, probability, from } of events) {
      if (probability === 0 || cycle < from || this.#stage.random.float() >= probability) continue;
      const steps = this.#stage.dynamics.applicable(
        this.#stage.state,
        this.#stage.dynamics.domain.operators.filter(({ name }) => name === operator),
      );
      const step = steps.length > 0 ? this.#stage.random.pick(textsOf(steps).sort()) : undefined;
      if (step && this.take(step)) happened.push(step);
    }
    const seen = happened.filter((step) => events.find(({ operator }) => operator === parseStep(step).operator)?.seen);
    return this.#supervised({ state: this.#stage.state, events: seen });
  }

  #chargeFor(text: string, before: State): number | undefined {
    if (!this.domain.operators.some(({ costs }) => costs.length > 0)) return undefined;
    const { operator, args } = parseStep(text);
    return costOf(this.#stage.dynamics.operator(operator) as Operator, args, this.#values, before);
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
    this.#stage.state = this.#stage.state.setting(fact, truth);
  }

  assign(fluent: string, value: number): void {
    this.#stage.state = this.#stage.state.withValues({ [fluent]: value });
  }

  /** Makes a step happen at once, if it applies, and says whether it did. No time passes. */
  take(step: string): boolean {
    const [before, taken] = [this.#stage.state, parseStep(step)];
    const next = this.#stage.dynamics.draw(before, taken, this.#stage.random);
    if (!next) return false;
    this.#hasMoved = true;
    this.#stage.state = next;
    return true;
  }
}
