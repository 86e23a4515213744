import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import { parseStep, type Step, stepOf } from "../logic/step.js";
import {
  durationIn,
  isFeasible,
  TIME_TOLERANCE,
  usualDuration,
  withDuration,
  withoutDuration,
} from "../logic/time/durations.js";
import { snapOf, timedOperators, timeOf } from "../logic/time/happenings.js";
import { rounded } from "../pddl/expressions.js";
import type { SnapMoment } from "../pddl/snaps.js";
import type { Operator, Problem } from "../pddl/syntax.js";
import { maxBy } from "../support/collections.js";
import type { Random } from "../support/random.js";
import type { Observation } from "./world.js";

/** How a simulated world's steps depart from their stated durations. */
export interface TimingOptions {
  /** Each duration is multiplied by a number drawn evenly from within this share of 1. */
  readonly variation?: number;
  /** The steps that never end, until they are cancelled. */
  readonly stuck?: readonly string[];
}

interface StartedStep {
  readonly step: Step;
  readonly start: number;
  readonly end: number;
  /** The states just before and after its start. */
  readonly from: State;
  readonly to: State;
}

/** What a clock needs of its simulator. */
interface SimulatedState {
  state: State;
  readonly dynamics: Dynamics;
  readonly random: Random;
}

/** The clock of a simulated world, with the steps that are running and the timed literals that are still to come. */
export class WorldClock {
  #time = 0;
  #running: StartedStep[] = [];
  #failed: string[] = [];
  readonly #timed: Operator[];

  constructor(
    private readonly stage: SimulatedState,
    problem: Problem,
    private readonly options: TimingOptions,
  ) {
    this.#timed = timedOperators(problem);
    this.#applyTimedLiterals();
  }

  get time(): number {
    return this.#time;
  }

  /** What a reply says of time. Each failure is told once. */
  report(): Required<Pick<Observation, "time" | "running">> & Pick<Observation, "failed"> {
    const failed = this.#failed.splice(0);
    return {
      time: this.#time,
      running: this.#running.map(({ step }) => step.text),
      ...(failed.length > 0 && { failed }),
    };
  }

  /** Starts a durative step, and says whether it could. A reply names a step by its text, so none runs twice at once. */
  start(step: Step, operator: Operator): boolean {
    const { stage, options } = this;
    const { state: from, dynamics, random } = stage;
    if (operator.parameters.length !== step.args.length || this.#find(step.text)) return false;
    const range = durationIn(operator, dynamics.scene(from), step.args);
    const usual = usualDuration(range);
    const next = isFeasible(range) && dynamics.draw(withDuration(from, usual), step, random);
    if (!next) return false;
    const { variation = 0, stuck = [] } = options;
    const factor = variation > 0 ? 1 + variation * (2 * random.float() - 1) : 1;
    const isStuck = stuck.some((each) => parseStep(each).text === step.text);
    stage.state = withoutDuration(next);
    const end = isStuck ? Number.POSITIVE_INFINITY : rounded(this.#time + usual * factor);
    this.#running.push({ step, start: this.#time, end, from, to: stage.state });
    return true;
  }

  cancel(step: string): void {
    const running = this.#find(parseStep(step).text);
    if (running) this.#undo(running);
  }

  /** Goes on to the next thing that happens, but not beyond a time. */
  advance(until: number): void {
    const { stage } = this;
    const first = maxBy(this.#running, ({ end }) => -end);
    const next = Math.min(first?.end ?? until, timeOf(this.#timed[0]?.name ?? "") ?? until, until);
    // An `over all` condition holds on the open interval, so it counts only once time is to pass.
    const broken = next > this.#time + TIME_TOLERANCE && this.#running.find((each) => !this.#allows(each, "over all"));
    if (broken) {
      this.#fail(broken);
      return;
    }
    this.#time = Math.max(this.#time, next);
    if (first && first.end <= this.#time + TIME_TOLERANCE) {
      const ended = stage.dynamics.draw(this.#readBy(first), snapOf(first.step, "at end"), stage.random);
      if (ended)
        [stage.state, this.#running] = [withoutDuration(ended), this.#running.filter((each) => each !== first)];
      else this.#fail(first);
    }
    this.#applyTimedLiterals();
  }

  #find(text: string): StartedStep | undefined {
    return this.#running.find(({ step }) => step.text === text);
  }

  #readBy({ start, end }: StartedStep): State {
    return withDuration(this.stage.state, rounded(end - start));
  }

  #allows(running: StartedStep, moment: SnapMoment): boolean {
    return this.stage.dynamics.admits(this.#readBy(running), snapOf(running.step, moment));
  }

  #fail(running: StartedStep): void {
    this.#failed.push(running.step.text);
    this.#undo(running);
  }

  /** PDDL does not say what a step leaves behind if it does not end. Here, whatever its start changed is changed back. */
  #undo(running: StartedStep): void {
    const [{ stage }, { from, to }] = [this, running];
    const flipped = from.differences(to);
    const values = to.valuation.minus(from.valuation).map(({ name, key, value }) => ({
      name,
      key,
      value: rounded(stage.state.valueAt(name, key) - value + from.valueAt(name, key)),
    }));
    const facts = stage.state.with(
      flipped.filter((fact) => from.has(fact)),
      flipped.filter((fact) => !from.has(fact)),
    );
    stage.state = facts.valued(facts.valuation.with(values));
    this.#running = this.#running.filter((each) => each !== running);
  }

  #applyTimedLiterals(): void {
    const { stage } = this;
    while (this.#timed.length > 0 && (timeOf(this.#timed[0].name) as number) <= this.#time + TIME_TOLERANCE) {
      const operators = this.#timed.splice(0, 1);
      const dynamics = new Dynamics({ ...stage.dynamics.domain, operators }, stage.dynamics.universe);
      stage.state = dynamics.force(stage.state, stepOf(operators[0].name, []));
    }
  }
}
