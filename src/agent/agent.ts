import { freeze } from "immer";
import { assessIn } from "../cognition/assess.js";
import type { Knowledge } from "../cognition/knowledge.js";
import { eventNamesIn } from "../cognition/settings.js";
import type { Assessment } from "../confidence/assessment.js";
import { printNumber } from "../pddl/expressions.js";
import type { Problem } from "../pddl/syntax.js";
import { turnTaker } from "../support/turns.js";
import type { AgentState } from "../trace/agent-state.js";
import type { GoalOperation, GoalOptions } from "../trace/inputs.js";
import type { MentalState } from "../trace/mental-state.js";
import type { Phase } from "../trace/phases.js";
import type { EpisodeResult } from "../trace/records.js";
import type { AgentDomain } from "./domain.js";
import { DualCycle } from "./dual-cycle.js";
import type { AgentOptions, EpisodeOptions } from "./options.js";

/**
 * A cognitive cycle that writes a trace, and a meta cycle that reads it. What it learns carries over between problems.
 * @example
 * const domain = await loadDomain("my-domain");
 * const agent = new Agent(domain);
 * for (const { problem } of domain.problems()) await agent.run(problem);
 * console.log(agent.knowledge.modelText());
 */
export class Agent {
  readonly knowledge: Knowledge;
  readonly #cycles: DualCycle;
  readonly #events: readonly string[];

  constructor(domain: AgentDomain, options: AgentOptions = {}) {
    this.#cycles = new DualCycle(domain, options);
    this.knowledge = this.#cycles.knowledge;
    this.#events = eventNamesIn(domain.told);
  }

  /** The mental state after the last step. */
  get state(): MentalState {
    return this.#cycles.store.state.mental;
  }

  /** Its whole state after the last step, as one immutable value: the mental state, working memory and the meta agenda. */
  get snapshot(): AgentState {
    return freeze(this.#cycles.store.state, true);
  }

  /** The phase that the next step will run. */
  get phase(): Phase {
    return this.#cycles.phase;
  }

  /** @internal */
  get cycles(): DualCycle {
    return this.#cycles;
  }

  /** Starts an episode. */
  begin(problem: Problem, options: EpisodeOptions = {}): Promise<void> {
    return this.#cycles.begin(problem, options);
  }

  /** Runs one cognitive phase and then a whole meta cycle. Returns the episode's result once it has ended. */
  step(): Promise<EpisodeResult | undefined> {
    return this.#cycles.step();
  }

  /** Works on a problem until there is nothing more to do. */
  async run(problem: Problem, options?: EpisodeOptions): Promise<EpisodeResult> {
    await this.begin(problem, options);
    for (const takeTurns = turnTaker(); ; ) {
      const result = await this.step();
      if (result) return result;
      const turn = takeTurns();
      if (turn) await turn;
    }
  }

  /**
   * Asks for a goal, written in PDDL. It joins the agenda at the next Interpret phase.
   * @throws InputError if it does not fit the domain and the problem.
   */
  addGoal(goal: string, options?: GoalOptions): void {
    const { priority, benefit, while: monitor, cause } = options ?? {};
    this.#cycles.instruct({ kind: "goal", goal, options: { priority, benefit, while: monitor } }, cause);
  }

  /**
   * Changes, suspends, resumes, drops, reprioritises or delegates a goal, between two steps.
   * @throws InputError if the goal is not on the agenda.
   * @example
   * agent.operate({ operation: "suspend", goal: "(on a b)", reason: "the supervisor said so" });
   */
  operate(operation: GoalOperation): void {
    this.#cycles.instruct({ kind: "operation", operation });
  }

  /**
   * Makes a fact true or false in the world. The agent is not told: it waits out its next Act, and then sees the change.
   * @throws InputError if the fact does not fit the problem, or the world cannot be changed from outside.
   */
  intervene(fact: string, truth: boolean): void {
    this.#cycles.instruct({ kind: "fact", fact, truth });
  }

  /**
   * Gives a fluent a value in the world. As with `intervene`, the agent is not told.
   * @throws InputError if the fluent does not fit the problem, or the world cannot be changed from outside.
   * @example
   * agent.assign("(fuel t1)", 3.5);
   */
  assign(fluent: string, value: number): void {
    this.intervene(`(= ${fluent} ${printNumber(value)})`, true);
  }

  /** Says how far its model can be trusted, by all the steps that it has seen. */
  assess(): Assessment {
    return assessIn(this.#cycles.knowledge, { events: this.#events });
  }

  /** Ends the episode now, if one is under way, and returns its result. */
  stop(): EpisodeResult | undefined {
    return this.#cycles.stop();
  }

  /** Ends any episode, and closes the world if the agent made it. One that it was given is the caller's to close. */
  close(): Promise<void> {
    return this.#cycles.close();
  }
}
