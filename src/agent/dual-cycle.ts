import { perceivedAfresh } from "../cognition/actions/perceive.js";
import { Senses } from "../cognition/belief/senses.js";
import { CognitiveCycle } from "../cognition/cycle.js";
import { reconsider } from "../cognition/edits.js";
import { requestOf } from "../cognition/goals/formulation.js";
import { checkOperation, operate } from "../cognition/goals/operations.js";
import { haveSameWords, Knowledge } from "../cognition/knowledge.js";
import { Mind } from "../cognition/mind.js";
import { PlannerLog, type Prompter } from "../cognition/planner-log.js";
import { planToJudge } from "../learning/plans/labelled-plan.js";
import type { State } from "../logic/state.js";
import { Universe } from "../logic/universe.js";
import { MetaCycle } from "../metacognition/cycle.js";
import { Introspection } from "../metacognition/introspection/introspection.js";
import { targetFor } from "../open-world/user-goals.js";
import { type DomainFile, parseDomain } from "../pddl/read-domain.js";
import type { Problem } from "../pddl/syntax.js";
import { InputError } from "../support/errors.js";
import { Random, RandomStreams } from "../support/random.js";
import type { TraceEvent } from "../trace/events.js";
import type { UserInstruction } from "../trace/inputs.js";
import { goalsWith } from "../trace/mental-state.js";
import { PHASES, type Phase } from "../trace/phases.js";
import { Recorder } from "../trace/recorder.js";
import type { EpisodeResult } from "../trace/records.js";
import { Store } from "../trace/store.js";
import { SEEDS } from "../worlds/world.js";
import { type Makeup, makeupOf, type Services, type Surroundings, surroundingsOf } from "./assemble.js";
import { type AgentDomain, DEFAULT_KIND, kindOf } from "./domain.js";
import { intervene } from "./intervention.js";
import { MisfitWatch } from "./misfit-watch.js";
import type { AgentOptions, EpisodeOptions } from "./options.js";
import { causeOfStop, resultOf, type Stop, whyStop } from "./outcome.js";
import { checkTasks, recordKnowledge, startEpisode, withGoalsAsked } from "./start-episode.js";
import { continueLife, startLife } from "./start-life.js";

/** What an agent is given besides its options, when it is a colleague or a run is executed again. */
interface AgentWiring {
  readonly streams?: RandomStreams;
  readonly prompter?: Prompter;
}

/** Steps the cognitive cycle and the meta cycle of one agent, over one state. */
export class DualCycle {
  readonly store: Store;
  knowledge: Knowledge;
  /** Milliseconds spent in the meta cycle, counted only while this is a number. */
  metaTime: number | undefined;
  readonly #services: Services;
  readonly #surroundings: Surroundings;
  readonly #cognition: CognitiveCycle;
  readonly #trace = new Introspection();
  readonly #seeds: Random;
  readonly #watch: MisfitWatch;
  readonly #keepsTrace: boolean;
  #makeup: Makeup;
  #isFrozen = false;
  #mind: Mind | undefined;
  #meta: MetaCycle | undefined;
  #result: EpisodeResult | undefined;

  constructor(
    private readonly domain: AgentDomain,
    private readonly options: AgentOptions,
    { prompter, ...wiring }: AgentWiring = {},
  ) {
    const { seed = 1, kind = DEFAULT_KIND } = options;
    const { streams = new RandomStreams(seed) } = wiring;
    const recorder = new Recorder(options.listeners);
    this.store = new Store(recorder);
    this.#seeds = streams.open("episodes");
    this.#services = { recorder, streams, log: new PlannerLog(recorder, prompter) };
    this.knowledge = options.knowledge ?? new Knowledge(kindOf(domain, kind).model);
    this.knowledge.forgetEvents();
    if (options.settings?.metacognition ?? kindOf(domain, kind).settings.metacognition)
      this.knowledge.withdrawPreview();
    this.#makeup = makeupOf(domain, options, kind, this.knowledge, this.#services);
    this.#surroundings = surroundingsOf(
      domain,
      options,
      streams,
      (own) => new DualCycle(domain, own, own.seed === options.seed ? { streams } : {}),
    );
    this.#cognition = new CognitiveCycle(this.#surroundings.world, domain.mentalActions);
    // A fork may give an agent a meta level halfway, which then needs the trace so far.
    this.#keepsTrace = Boolean(this.#makeup.metaLevel || prompter);
    this.#watch = new MisfitWatch(() => this.mind, domain.worldFile, options.onWarning);
    if (this.#keepsTrace) recorder.monitor = this.#monitor;
    recorder.begin({ seed, ...this.#makeup.description, recipe: this.#surroundings.recipe });
    recordKnowledge(this.knowledge, recorder);
  }

  readonly #monitor = (event: TraceEvent): void => {
    if (this.#watch.isAlert) this.#watch.listen(event);
    if (this.#keepsTrace) this.#trace.see(event, this.store.state.mental);
  };

  /** An agent that adopts the world's words needs no guard against them. */
  #guard(hear: (watch: MisfitWatch) => void): void {
    if (this.mind.settings.fitVocabulary || this.mind.life) return;
    hear(this.#watch);
    if (this.#watch.isAlert) this.store.recorder.monitor = this.#monitor;
  }

  get phase(): Phase {
    return this.store.state.phase;
  }

  get mind(): Mind {
    if (!this.#mind) throw new InputError("the agent has no problem yet: call begin() first");
    return this.#mind;
  }

  /** The true state, where the world can tell it, and otherwise the believed one. It is for scoring alone. */
  get truth(): State {
    return this.#toldTruth ?? this.mind.state.world;
  }

  get #toldTruth(): State | undefined {
    const { world, simulator } = this.#surroundings;
    const { problem, working } = this.mind;
    const told = world.truth?.();
    // A domain's code may hold facts back without saying so. It may also have no use for the simulator.
    return simulator?.isBehind(problem.name, told ?? working.observed) ? simulator.state : told;
  }

  /** How the latest episode went, once it has ended. */
  get result(): EpisodeResult | undefined {
    return this.#result;
  }

  async begin(given: Problem, options: EpisodeOptions = {}): Promise<void> {
    checkTasks(given, this.knowledge.given);
    this.stop();
    const { file, seed = this.#seeds.int(SEEDS), parameters, frozen = false } = options;
    const reply = await this.#surroundings.world.reset(given, file, parameters ? { seed, parameters } : { seed });
    const [problem, observation, own] = this.#makeup.character.settings.fitVocabulary
      ? withGoalsAsked(given, reply, options)
      : [given, reply, options];
    if (!observation.view && this.knowledge.open.evidence.steps.length > 0)
      throw new InputError('what the agent has learned is of an open world, but this world\'s reply has no "view"');
    this.#isFrozen = frozen;
    const last = this.#mind?.universe;
    this.#attend(problem, new Senses(), last?.isOf(problem.objects) ? last : undefined);
    if (observation.view) startLife(this.mind, observation, own, new Random(seed, "open world"));
    else startEpisode(this.mind, observation, own);
    this.#guard((watch) => watch.open(observation.actions));
    this.#result = undefined;
  }

  async step(): Promise<EpisodeResult | undefined> {
    const { mind, phase } = this;
    if (this.#result) return this.#result;
    const { observed } = mind.working;
    const thinking = this.#cognition.run(phase, mind);
    if (thinking) await thinking;
    if (phase === "act") this.#guard((watch) => watch.hear(observed));
    const started = this.metaTime === undefined ? 0 : performance.now();
    const reflecting = this.#meta ? this.#meta.run() : this.#trace.forgetPhase();
    const reflected = reflecting ? await reflecting : false;
    if (this.metaTime !== undefined) this.metaTime += performance.now() - started;
    this.#moveOn(reflected);
    const stop = whyStop(mind, phase);
    if (stop && this.#surroundings.team) await this.#surroundings.team.finish();
    return stop && this.end(stop);
  }

  /**
   * Records what a user asks for or changes, and does it. `cause` is the event in which they said so.
   * @throws InputError, before anything is recorded, if it cannot be done.
   */
  instruct(instruction: UserInstruction, cause?: number): void {
    const { mind, store, phase } = this;
    const record = (as: UserInstruction = instruction): number =>
      store.record({ type: "instruction", instruction: as, phase }, [cause]);
    switch (instruction.kind) {
      case "goal":
        if (mind.life) targetFor(mind.lexicon.formula(instruction.goal), mind.life.state);
        store.append("inbox", { ...requestOf(mind, instruction.goal, instruction.options), cause: record() });
        break;
      case "operation":
        checkOperation(mind, instruction.operation);
        operate(mind, instruction.operation, record());
        break;
      case "fact":
        intervene(this.#surroundings.world, mind, instruction.fact, instruction.truth);
        store.holdStill();
        record({ ...instruction, fact: mind.lexicon.name(instruction.fact) });
        break;
      case "model":
        this.#become(this.#makeup.kind, parseDomain(instruction.model, "the new model"), record);
        break;
      case "agent": {
        const [own, next] = [this.#makeup.kind, instruction.agent].map((kind) => kindOf(this.domain, kind).model);
        this.#become(instruction.agent, next === own ? undefined : next, record);
        break;
      }
      case "seed":
        this.#services.streams.reseed(instruction.seed);
        record();
        break;
      case "plans":
        this.knowledge.evidence.label(instruction.plans.map(planToJudge));
        record();
        break;
      case "stop":
        store.stopEvent = record();
        this.end({ stopped: "interrupted", reason: "it was stopped from outside" });
    }
  }

  stop(): EpisodeResult | undefined {
    if (this.#mind && !this.#result) this.instruct({ kind: "stop" });
    return this.#result;
  }

  end(stop: Stop): EpisodeResult {
    this.#meta?.end("the episode ended");
    this.#surroundings.team?.end();
    this.#result = resultOf(this.mind, stop, this.#toldTruth);
    this.store.record({ type: "episode-end", result: this.#result }, [causeOfStop(stop, this.store)]);
    return this.#result;
  }

  async close(): Promise<void> {
    this.stop();
    await this.#surroundings.ownWorld?.close?.();
  }

  #attend(
    problem: Problem,
    senses: Senses,
    universe: Universe = new Universe(this.knowledge.model, problem.objects),
  ): void {
    const { character: own, metaLevel } = this.#makeup;
    const character = this.#isFrozen ? { ...own, settings: { ...own.settings, metacognition: false } } : own;
    this.#mind = new Mind(character, this.store, this.knowledge, problem, universe, senses);
    this.#meta = metaLevel && !this.#isFrozen ? new MetaCycle(metaLevel, this.#mind, this.#trace) : undefined;
  }

  /** When the meta level has just cleared the way for a plan, the agent thinks again, once, and loses no turn. */
  #moveOn(reflected: boolean): void {
    const { store } = this;
    const { phase, cycle, mental, working } = store.state;
    if (phase === "act") store.moveTo("perceive", cycle + 1);
    else if (
      reflected &&
      phase === "plan" &&
      !mental.plan &&
      working.rethought !== cycle &&
      goalsWith(mental, "pending").length > 0
    ) {
      store.note("rethought", cycle);
      store.moveTo("intend");
    } else store.moveTo(PHASES[PHASES.indexOf(phase) + 1]);
  }

  /** Goes on from the same state as another kind of agent, or with another model, and plans afresh. */
  #become(kind: string, model: DomainFile | undefined, record: () => number): void {
    const { store, mind: before } = this;
    if (model && before.life) throw new InputError("an agent in an open world cannot be given another model");
    if (model) this.domain.checkModel(model);
    const knowledge = model ? this.knowledge.withModel(model) : this.knowledge;
    const makeup = makeupOf(this.domain, this.options, kind, knowledge, this.#services);
    const cause = record();
    this.#meta?.end("the agent was changed");
    [this.knowledge, this.#makeup] = [knowledge, makeup];
    this.#attend(before.problem, before.senses);
    const { mind } = this;
    if (before.life) continueLife(mind, before.life);
    if (mind.working.persistent === before.settings.persistent) store.note("persistent", mind.settings.persistent);
    if (!haveSameWords(before.model, mind.model)) store.set("world", perceivedAfresh(mind));
    reconsider(mind);
    const { configuration, model: text, metaXps, repertoire } = makeup.description;
    store.commit({ type: "reconfiguration", configuration, model: text, metaXps, repertoire }, [cause]);
    if (this.phase === "plan" || this.phase === "act") store.moveTo("intend");
  }
}
