import { Retries } from "../learning/explorers/retries.js";
import type { Learner } from "../learning/learner.js";
import { narrowestOf, type Sign, timesOf } from "../learning/safety/signs.js";
import { withGuards } from "../logic/constraints.js";
import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import { withTimedLiterals } from "../logic/time/happenings.js";
import { WholeSteps } from "../logic/time/whole-steps.js";
import { Universe } from "../logic/universe.js";
import { withoutMethods } from "../pddl/networks.js";
import type { Domain, Formula, Problem, Typed } from "../pddl/syntax.js";
import { viewOf } from "../pddl/views.js";
import { atWorst } from "../planning/chance/determinise.js";
import { obtain } from "../support/collections.js";
import { unknownName } from "../support/errors.js";
import type { Random } from "../support/random.js";
import type { WorkingMemory } from "../trace/agent-state.js";
import type { PlanResult } from "../trace/inputs.js";
import { isTaskGoal, type MentalState } from "../trace/mental-state.js";
import type { Store } from "../trace/store.js";
import type { Attempt, Effort } from "./attempt.js";
import type { Senses } from "./belief/senses.js";
import { Deliberation } from "./deliberation.js";
import type { Hindsight } from "./hindsight.js";
import type { Knowledge } from "./knowledge.js";
import { Lexicon } from "./lexicon.js";
import { AgentLimits, HARMS_TO_CONFIRM } from "./limits.js";
import type { MentalAction, MentalContext, MentalDraft, PlanQuestion } from "./mental-action.js";
import type { Method } from "./methods.js";
import { ownModel, withStepCosts } from "./model-views.js";
import type { Life } from "./open-world/life.js";
import type { DomainKnowledge, FullSettings } from "./settings.js";
import { planTasks } from "./tasks/plan-tasks.js";
import { isDone } from "./tasks/task-goals.js";

/** A mental action as the cycle runs it. */
export interface BuiltInAction extends Omit<MentalAction, "run"> {
  run(mind: Mind): void | Promise<void>;
}

/** What an agent is like. It stays the same from one episode to the next. */
export interface Character {
  /** Its name in a team; otherwise empty. */
  readonly self: string;
  readonly settings: FullSettings;
  readonly told: DomainKnowledge;
  readonly methods: readonly Method[];
  /** Only an agent that acts at random has any use for it. */
  readonly random?: Random;
  /** A user's, in place of the built-in one. */
  readonly learner?: Learner;
}

/** An agent's view of one problem. It has no state of its own: that is in the store and the knowledge, and the rest is caches. */
export class Mind implements MentalContext, Hindsight {
  readonly self: string;
  readonly settings: FullSettings;
  readonly told: DomainKnowledge;
  readonly learner: Learner | undefined;
  readonly random: Random | undefined;
  lexicon: Lexicon;
  deliberation: Deliberation;
  readonly limits: AgentLimits;
  /** Present in an open world. */
  life: Life | undefined;
  #dynamics = new WeakMap<Domain, Dynamics>();
  #own: { model: Domain; own: Domain } | undefined;

  constructor(
    { self, settings, told, methods, learner, random }: Character,
    readonly store: Store,
    readonly knowledge: Knowledge,
    public problem: Problem,
    public universe: Universe,
    readonly senses: Senses,
  ) {
    this.self = self;
    this.settings = settings;
    this.told = told;
    this.learner = learner;
    this.random = random;
    this.limits = new AgentLimits(this);
    this.lexicon = new Lexicon(knowledge.model, problem.objects);
    this.deliberation = new Deliberation(methods, settings, knowledge, store.recorder, problem);
  }

  get state(): MentalState {
    return this.store.state.mental;
  }

  get working(): WorkingMemory {
    return this.store.state.working;
  }

  get previous(): State {
    return this.working.previous;
  }

  get model(): Domain {
    return this.knowledge.model;
  }

  /** What the agent believes that steps do, those of others included. */
  get dynamics(): Dynamics {
    return this.#dynamicsOf(this.knowledge.model);
  }

  /** The same with the problem's timed literals. */
  get timed(): Dynamics {
    return this.#dynamicsOf(withTimedLiterals(this.model, this.problem));
  }

  /** The model with only the steps that are the agent's own, and that it may take. */
  get own(): Domain {
    const { model } = this;
    if (this.#own?.model !== model)
      this.#own = { model, own: this.limits.allowedIn(ownModel(model, this.told, this.self)) };
    return this.#own.own;
  }

  get retries(): Retries {
    return new Retries(this.knowledge.evidence, this.knowledge.findings, this.settings.tries);
  }

  /** Reads the problem again, once the model has other words. */
  reread(): void {
    this.universe = new Universe(this.model, this.problem.objects);
    this.lexicon = new Lexicon(this.model, this.problem.objects);
  }

  enter(life: Life): void {
    this.life = life;
    this.lexicon = new Lexicon(this.model, this.problem.objects, true);
  }

  /** Takes in objects that the world has newly named. */
  meet(objects: readonly Typed[]): void {
    const { deliberation, settings, knowledge, store } = this;
    this.problem = { ...this.problem, objects };
    this.reread();
    this.#dynamics = new WeakMap();
    this.deliberation = new Deliberation(deliberation.methods, settings, knowledge, store.recorder, this.problem);
  }

  /** The dynamics in which every outcome comes about that could undo one of these goals, and every likely effect that could break a limit. In a task with time, its steps are whole. */
  wary(goals: readonly Formula[]): Dynamics {
    const model = atWorst(this.limits.withHazards(this.model), goals);
    if (!this.working.clock) return this.#dynamicsOf(model);
    const whole = viewOf(model, "whole steps", () => ({ ...model }));
    return obtain(this.#dynamics, whole, () => new WholeSteps(whole, this.universe));
  }

  stepOf(text: string): Step {
    return this.lexicon.step(text);
  }

  holds(condition: string, world: State = this.state.world): boolean {
    return isDone(condition, this.working.tasks) || this.dynamics.holds(this.lexicon.formula(condition), world);
  }

  plan(goals: readonly (Formula | string)[], { quick, as: actor, from }: PlanQuestion = {}): Promise<PlanResult> {
    if (actor !== undefined && !this.told.team.includes(actor))
      throw unknownName("the team", "member", actor, this.told.team);
    const model = actor ? ownModel(this.model, this.told, actor) : this.own;
    return this.attempt(goals, quick ? "quick" : "full", model, from, true);
  }

  /** Some goals as the conditions among them, and the tasks that are not done yet. */
  sorted(goals: readonly (Formula | string)[]): { formulas: Formula[]; tasks: string[] } {
    const formulas = goals.map((goal) => (typeof goal === "string" ? this.lexicon.formula(goal) : goal));
    if (!this.model.hierarchy && !this.problem.network) return { formulas, tasks: [] };
    const names = formulas.map((each) => this.lexicon.name(each));
    return {
      formulas: formulas.filter((_, i) => !isTaskGoal(names[i])),
      tasks: names.filter((each) => isTaskGoal(each) && !this.holds(each)),
    };
  }

  /** Plans from the present state, with the agent's own steps unless another view of the model is given. */
  async attempt(
    goals: readonly (Formula | string)[],
    effort: Effort,
    model: Domain = this.own,
    state: State = this.state.world,
    isSerial: boolean = false,
  ): Promise<Attempt> {
    const { formulas, tasks } = this.sorted(goals);
    const { harms } = this.limits;
    const within = (avoided: readonly Sign[], own: Effort): Promise<Attempt> => {
      const kept = this.limits.keptIn(state, avoided, effort === "full" ? formulas : []);
      const view = withGuards(withStepCosts(model, this.knowledge.signs.costs), kept, this.problem.objects);
      const isPriced = this.knowledge.signs.costs.size > 0;
      const { clock } = this.working;
      if (clock)
        return this.deliberation.planInTime(
          view,
          { state, goals: [...formulas, ...kept] },
          isSerial ? { ...clock, isSerial } : clock,
          own,
        );
      const [dynamics, { problem, working }] = [this.#dynamicsOf(withoutMethods(view)), this];
      const planGoals = (from: State): Promise<Attempt> =>
        this.deliberation.plan({ dynamics, state: from, goals: [...formulas, ...kept], isPriced }, own);
      if (tasks.length === 0) return planGoals(state);
      return planTasks(
        { dynamics: this.#dynamicsOf(view), state, problem, progress: working.tasks, tasks, goals: formulas, kept },
        this.deliberation.expansionsFor(own),
        planGoals,
      );
    };
    const careful = await within(harms, effort);
    const isForAll = effort === "full" && this.state.goals.every((goal) => goals.includes(goal));
    if (careful.outcome === "plan" || !isForAll) return careful;
    // A dead end is only a guess, so meeting all its goals may be worth putting one to the test.
    const confirmed = harms.filter((each) => timesOf(each) >= HARMS_TO_CONFIRM);
    const retreats = harms.slice(confirmed.length).map((_, i) => harms.slice(0, -1 - i));
    if (confirmed.length > 0) retreats.push(confirmed.map((each) => narrowestOf(each, this.model)));
    for (const avoided of retreats) {
      const bold = await within(avoided, "quick");
      if (bold.outcome === "plan") return bold;
    }
    return careful;
  }

  update(recipe: (draft: MentalDraft) => void): void {
    this.store.update((draft) => recipe(draft as MentalDraft));
  }

  #dynamicsOf(model: Domain): Dynamics {
    return this.#dynamics.get(model) ?? obtain(this.#dynamics, model, () => new Dynamics(model, this.universe));
  }
}
