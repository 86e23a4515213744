import type { Knowledge } from "../../cognition/knowledge.js";
import { Dynamics } from "../../logic/dynamics.js";
import { isBeyond } from "../../logic/irreversible.js";
import { startOf } from "../../logic/start.js";
import type { State } from "../../logic/state.js";
import { Universe } from "../../logic/universe.js";
import { AUDIT, LAST_HOPE, WORTH } from "../../metacognition/actions/explorers.js";
import { isEmpty } from "../../pddl/clauses.js";
import { conjuncts } from "../../pddl/formulas.js";
import { and, type Formula, type Problem } from "../../pddl/syntax.js";
import { turnTaker } from "../../support/turns.js";
import type { TraceEvent } from "../../trace/events.js";
import { goalsWith } from "../../trace/mental-state.js";
import type { Agent } from "../agent.js";
import { outcomeOfUnmet, type ProblemOutcome } from "./ending.js";
import { DEFAULT_ACTIONS, type ProblemSource, type RepairOptions } from "./options.js";

/** Meeting the goals may bring a repair, and that new doubts. It goes round this often at most. */
const MAX_PASSES = 4;
/** A learner may have doubts that no experiment settles. */
const MAX_ROUNDS = 12;
const MAX_RETURNS = 6;
/** The audit aims a little above what counts as sure, since the risks that it cannot lessen count too. */
const AIM = 0.93;
/** It has found all that it can once no more than this share of a round's steps are new, and the confidence gains less than this. */
const [LEAST_NEWS, LEAST_GAIN] = [0.1, 0.005];
/** Hidden state shows only in the order of steps. Where it is suspected, the audit goes on for so many actions after the last lesson. */
const WATCH_ACTIONS = 300;
/**
 * Looking for experiments has a budget too, in conditions looked up for each action allowed, so that an operator which
 * cannot be made to work does not take minutes. Meeting the goals and the audit may go a little beyond it.
 */
const EFFORT_PER_ACTION = { tests: 60_000, goals: 75_000, audit: 100_000 };
/** Beyond the default it grows more slowly than the actions do, so that a large budget still ends in minutes. */
const EFFORT_GROWTH = 0.4;

/**
 * The goals that hold from the start and that no effect could restore. Experiments must not risk them. A condition that
 * is only presumed does not count, or it would forbid the very step that could refute it.
 */
function toProtect(problem: Problem, { model: learned, prior }: Knowledge): Formula[] {
  const operators = learned.operators.map((each, i) =>
    isEmpty(prior.domain.operators[i]) ? { ...each, precondition: and([]) } : each,
  );
  const model = { ...learned, operators };
  const { objects, goal } = problem;
  const [start, dynamics] = [startOf(problem, model), new Dynamics(model, new Universe(model, objects))];
  return conjuncts(goal).filter(
    (part) => dynamics.holds(part, start) && isBeyond(model, part, () => dynamics.scene(start)),
  );
}

/** What says whether more experiments are worth their actions. */
interface Outlook {
  /** The confidence, as far as they can raise it. */
  readonly testable: number;
  /** Whether the model has misses that nothing has shown to be chance. */
  readonly suspectsHiddenState: boolean;
}

/** Decides which problem the agent is given next. What it does there is up to its two cycles. */
export class Schedule {
  actions = 0;
  refused = 0;
  readonly outcomes = new Map<ProblemSource, ProblemOutcome>();
  /** What each problem was like when the agent first saw it: its goals may have come from the world. */
  readonly openings = new Map<ProblemSource, { problem: Problem; state: State; isWhole: boolean }>();
  /** How many surprises have led to a repair. Each may have opened the way to new experiments. */
  #lessons = 0;
  #taughtAt = 0;
  /** For each problem and level of experiment, or for its goals: the lessons as of which there was nothing more to do. */
  readonly #doneAt = new Map<string, number>();
  /** One for all episodes, since each may be too short to earn a turn. */
  readonly #takeTurns = turnTaker();
  #current: ProblemSource | undefined;
  /** The meta level's events that go back to an opportunity. A repair among them comes of no surprise. */
  readonly #unprompted = new Set<number>();
  /** Whether Evaluate has found no goal pending in this episode, which is when the meta level takes up its experiments. */
  #wasIdle = false;
  #isGuarded = true;

  constructor(
    private readonly agent: () => Agent,
    private readonly problems: readonly ProblemSource[],
    private readonly budget: number,
    private readonly options: Pick<RepairOptions, "signal" | "onProgress" | "parameters">,
  ) {}

  readonly listen = (event: TraceEvent): void => {
    const isUnprompted = event.type === "opportunity" || this.#unprompted.has(event.causes[0]);
    if (isUnprompted && (event.type === "opportunity" || event.type.startsWith("meta-")))
      this.#unprompted.add(event.id);
    if (event.type === "refit" || (event.type === "repair" && !isUnprompted))
      [this.#lessons, this.#taughtAt] = [this.#lessons + 1, this.actions];
    if (event.type !== "world" || !event.step || event.view) return;
    this.actions++;
    this.refused += Number(event.ok === false);
    this.options.onProgress?.({
      problem: this.#current?.problem.name ?? "",
      actions: this.actions,
      budget: this.budget,
      repairs: this.agent().knowledge.versions.length,
    });
  };

  get isCutShort(): boolean {
    return this.actions >= this.budget || Boolean(this.options.signal?.aborted);
  }

  isWeary(of: keyof typeof EFFORT_PER_ACTION = "tests"): boolean {
    return (
      this.agent().knowledge.inquiry.effort >
      EFFORT_PER_ACTION[of] * DEFAULT_ACTIONS * Math.max(1, this.budget / DEFAULT_ACTIONS) ** EFFORT_GROWTH
    );
  }

  /** An episode with no action in it. The agent hears the problem's words, and thinks over what it knows. */
  async look(source: ProblemSource): Promise<void> {
    await this.#episode(source, source.problem.goal, 0, WORTH.worthwhile, () => this.agent().phase === "interpret");
    const { problem, working, senses } = this.agent().cycles.mind;
    this.openings.set(source, {
      problem,
      state: working.observed.valued(this.agent().state.world.valuation),
      isWhole: !senses.hasUnknowns,
    });
  }

  async run(assessor: Outlook): Promise<void> {
    await this.#learn();
    const isWatching = (): boolean => this.actions - this.#taughtAt < WATCH_ACTIONS && assessor.suspectsHiddenState;
    while (!this.isCutShort && !this.isWeary("audit") && (assessor.testable < AIM || isWatching())) {
      const [lessons, worked, known, actions, before] = [
        this.#lessons,
        this.#worked,
        this.#situations,
        this.actions,
        assessor.testable,
      ];
      for (const source of this.problems) if (worked === this.#worked) await this.#audit(source);
      const isStale = (): boolean =>
        this.#situations - known <= LEAST_NEWS * (this.actions - actions) && assessor.testable < before + LEAST_GAIN;
      if (lessons !== this.#lessons || worked !== this.#worked) await this.#learn();
      else if (actions === this.actions || (isStale() && !isWatching())) break;
    }
    // The budget may have ended an episode before the agent had thought over its last steps.
    this.agent().knowledge.inventor.askForLook();
    await this.#episode(this.problems[0], and([]), 0, WORTH.worthwhile, () => false);
    for (const source of this.problems)
      if (source.problem.network && !this.outcomes.has(source)) await this.#plan(source);
  }

  /** Methods can be repaired with no action left, since it is the planner that shows their flaws. */
  async #plan(source: ProblemSource): Promise<void> {
    const agent = this.agent();
    await this.#episode(source, source.problem.goal, 0, WORTH.worthwhile, () => agent.phase === "act");
    if (!this.options.signal?.aborted && goalsWith(agent.state, "unplanned").length > 0)
      this.outcomes.set(source, outcomeOfUnmet(agent.state, agent.cycles.result));
  }

  /** How many different steps have been seen. */
  get #situations(): number {
    return this.agent().knowledge.evidence.of().length;
  }

  async #audit(source: ProblemSource): Promise<void> {
    const worked = this.#worked;
    if (!this.isCutShort && worked < this.agent().knowledge.model.operators.length)
      await this.#experiment(source, LAST_HOPE, "audit");
    if (!this.isCutShort && worked === this.#worked) await this.#experiment(source, AUDIT, "audit");
  }

  /** Experiments come first, since a plan in a poor model wastes its steps. */
  async #learn(): Promise<void> {
    const { problems } = this;
    for (let pass = 0; pass < MAX_PASSES && !this.isCutShort; pass++) {
      await this.#testAll();
      const lessons = this.#lessons;
      for (const [i, source] of problems.entries()) await this.#work(source, `${i}`);
      if (lessons === this.#lessons && !this.#dropGuard()) break;
    }
  }

  /**
   * With no goal met and an operator that has never worked, the model may be wrong about what cannot be undone. Guarding
   * that would keep it from ever finding out, so the experiments start again without. Says whether they do.
   */
  #dropGuard(): boolean {
    const { model } = this.agent().knowledge;
    const isLost = ![...this.outcomes.values()].some(({ solved }) => solved) && this.#worked < model.operators.length;
    if (
      !this.#isGuarded ||
      !isLost ||
      this.problems.every(({ problem }) => toProtect(problem, this.agent().knowledge).length === 0)
    )
      return false;
    this.#isGuarded = false;
    this.#doneAt.clear();
    return true;
  }

  /** Goes round the problems, starting each afresh. It turns to lesser experiments only when a round has found none. */
  async #testAll(): Promise<void> {
    const levels = Object.values(WORTH);
    for (let level = 0, rounds = 0, returns = 0; level < levels.length && !this.isCutShort; ) {
      const [actions, worked, lessons] = [this.actions, this.#worked, this.#lessons];
      for (const [i, source] of this.problems.entries()) {
        if (worked !== this.#worked && level > 0) break;
        await this.#test(source, levels[level], `${i} ${level}`);
      }
      // A lesson from the least promising experiments raises better questions.
      const isNews = level === levels.length - 1 && lessons !== this.#lessons && ++returns <= MAX_RETURNS;
      if (worked !== this.#worked || isNews) [level, rounds] = [0, 0];
      else if (actions === this.actions || ++rounds === MAX_ROUNDS) [level, rounds] = [level + 1, 0];
    }
  }

  async #test(source: ProblemSource, least: number, key: string): Promise<void> {
    if (this.isCutShort || this.isWeary() || this.#doneAt.get(key) === this.#lessons) return;
    const before = this.actions;
    await this.#experiment(source, least, "tests");
    if (this.actions === before) this.#doneAt.set(key, this.#lessons);
  }

  #experiment(source: ProblemSource, least: number, effort: keyof typeof EFFORT_PER_ACTION): Promise<void> {
    const agent = this.agent();
    const goal = and(this.#isGuarded ? toProtect(source.problem, agent.knowledge) : []);
    const isOver = (): boolean =>
      (this.#isTested && goal.parts.length > 0) || (agent.phase === "evaluate" && this.isWeary(effort));
    return this.#episode(source, goal, this.budget - this.actions, least, isOver);
  }

  /** Whether the meta level has had its chance to experiment, and has nothing more under way. */
  get #isTested(): boolean {
    return this.#wasIdle && this.agent().cycles.store.state.meta.goals.length === 0;
  }

  /** How many operators have worked. */
  get #worked(): number {
    const { model, evidence } = this.agent().knowledge;
    return model.operators.filter(({ name }) => evidence.hasWorked(name)).length;
  }

  /** Has the agent meet a problem's goals, and then test what it can from there. */
  async #work(source: ProblemSource, key: string): Promise<void> {
    if (this.isCutShort || this.#doneAt.get(key) === this.#lessons) return;
    const lessons = this.#lessons;
    let isMet = false;
    const isOver = (): boolean => {
      const { phase, state } = this.agent();
      isMet ||= phase === "intend" && state.agenda.every(({ standing, status }) => !standing || status === "achieved");
      if (isMet) return this.#isTested || this.isWeary();
      return phase === "act" && state.plan?.probe !== undefined && this.isWeary("goals");
    };
    await this.#episode(source, source.problem.goal, this.budget - this.actions, WORTH.worthwhile, isOver);
    // A world may end the episode with the very step that meets the goal.
    const { result } = this.agent().cycles;
    isMet ||= result?.stopped === "world-done" && result.achieved === result.goals;
    if (isMet) this.outcomes.set(source, { solved: true });
    else if (this.isCutShort) this.outcomes.delete(source);
    else this.outcomes.set(source, outcomeOfUnmet(this.agent().state, result));
    // A lesson may have come too late to be used.
    this.#doneAt.set(key, isMet ? this.#lessons : lessons);
  }

  async #episode(
    source: ProblemSource,
    goal: Formula,
    curiosity: number,
    rehearsal: number,
    isOver: () => boolean,
  ): Promise<void> {
    // Work that was given up on at a deadline must not go on behind the report.
    if (this.options.signal?.aborted) return;
    const agent = this.agent();
    [this.#current, this.#wasIdle] = [source, false];
    this.#unprompted.clear();
    const before = this.actions;
    await agent.begin(goal === source.problem.goal ? source.problem : { ...source.problem, goal, network: undefined }, {
      file: source.file,
      parameters: this.options.parameters,
      persistent: false,
      curiosity,
      rehearsal,
      passedOver: goal === source.problem.goal ? undefined : source.problem.goal,
    });
    for (; ; await this.#takeTurns()) {
      if (await agent.step()) return;
      this.#wasIdle ||= agent.phase === "intend" && goalsWith(agent.state, "pending").length === 0;
      // The last step is interpreted first, and learned from.
      if (
        isOver() ||
        (agent.phase === "act" && this.options.signal?.aborted) ||
        (agent.phase === "evaluate" && this.actions > before && this.isCutShort)
      )
        return void agent.stop();
    }
  }
}
