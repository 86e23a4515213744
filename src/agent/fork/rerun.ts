import { haveSameWords } from "../../cognition/knowledge.js";
import { METHOD_NAMES } from "../../cognition/methods.js";
import type { Prompter } from "../../cognition/planner-log.js";
import type { AgentSettings } from "../../cognition/settings.js";
import { namesOf } from "../../pddl/formulas.js";
import { parseOpenGoal } from "../../pddl/read-open-problem.js";
import type { Domain } from "../../pddl/syntax.js";
import type { Planner } from "../../planning/planner.js";
import { InputError } from "../../support/errors.js";
import { RandomStreams } from "../../support/random.js";
import { turnTaker } from "../../support/turns.js";
import type { TraceEvent } from "../../trace/events.js";
import type { UserInstruction } from "../../trace/inputs.js";
import { PHASES } from "../../trace/phases.js";
import type { EpisodeResult } from "../../trace/records.js";
import type { World } from "../../worlds/world.js";
import { type AgentDomain, kindOf } from "../domain.js";
import { DualCycle } from "../dual-cycle.js";
import type { AgentOptions } from "../options.js";
import { changesOf } from "./changes.js";
import type { ForkOptions, ForkResult } from "./options.js";
import { Shadow } from "./shadow.js";
import { cannotFork, type Tape, type TapedEpisode, tapedProblem } from "./tape.js";
import { TapedWorld } from "./taped-world.js";

const NOT_THE_SAME = "the domain, its code or this release is not the one that made it, and the run goes differently";

/** The planner of that name; or, for one that was an object, a stand-in that serves while the trace has its answers. */
function plannerNamed(domain: AgentDomain, name: string): string | Planner {
  if ([...METHOD_NAMES, ...namesOf(domain.planners ?? [])].includes(name)) return name;
  const ask = (): never => {
    throw new InputError(
      "the trace has no answer from this planner for the new request; pass the planner in the fork's options",
    );
  };
  return { name, prepare: () => ask };
}

/** Executes a recorded run again, with some changes on the way. */
export class Rerun {
  readonly #cycles: DualCycle;
  readonly #shadow: Shadow;
  readonly #taped: TapedWorld | undefined;
  readonly #ownWorld: World | undefined;
  readonly #firstModel: Domain;
  /** The id of the first event after the repeated part, once that is reached. */
  #forkedAt: number | undefined;

  constructor(
    private readonly domain: AgentDomain,
    private readonly tape: Tape,
    private readonly options: ForkOptions,
  ) {
    const {
      header: { seed, configuration },
      recipe,
    } = tape;
    const named = (name: string | undefined): string | Planner | undefined => name && plannerNamed(domain, name);
    const knowledge = tape.firstKnowledge();
    const streams = new RandomStreams(seed);
    const worldStreams = recipe.world?.seed === seed ? streams : undefined;
    this.#ownWorld =
      recipe.world && !options.world ? domain.createWorld({ ...recipe.world, streams: worldStreams }) : undefined;
    this.#taped = options.world || recipe.world ? undefined : new TapedWorld(tape.episodes);
    if (this.#taped && Object.keys(options.facts ?? {}).length > 0)
      throw new InputError("a fact cannot be changed: the run was in an outside world, which cannot be rewound");
    this.#firstModel = knowledge.model;
    this.#shadow = new Shadow(tape);
    const agent: AgentOptions = {
      seed,
      knowledge,
      kind: String(configuration.agent),
      settings: recipe.settings as Partial<AgentSettings>,
      name: (recipe.alone || this.#taped) && configuration.name ? String(configuration.name) : undefined,
      world: options.world ?? this.#ownWorld ?? this.#taped,
      planner: options.planner ?? named(recipe.planner),
      slowPlanner: options.slowPlanner ?? named(recipe.slowPlanner),
      fallbacks: options.fallbacks ?? recipe.fallbacks?.map((name) => plannerNamed(domain, name)),
      metaPlanner: options.metaPlanner ?? (configuration.metaPlanner === "embedded" ? "embedded" : "auto"),
      learner: options.learner,
      listeners: [this.#shadow.listen, ...(options.listeners ?? [])],
    };
    const prompter: Prompter = () => (this.#shadow.departure ? undefined : tape.answers.get(this.#nextId));
    this.#cycles = new DualCycle(domain, agent, { streams, prompter });
  }

  get #changes(): UserInstruction[] {
    return changesOf(this.options, this.options.model?.source.text);
  }

  get #nextId(): number {
    return this.#cycles.store.recorder.nextId;
  }

  async run(): Promise<ForkResult> {
    const { episodes } = this.tape;
    const forked: EpisodeResult[] = [];
    try {
      for (const episode of episodes) {
        forked.push(await this.#runEpisode(episode));
        if (this.#taped && (this.#taped.silence || this.#shadow.parting)) break;
      }
    } finally {
      await this.#ownWorld?.close?.();
    }
    if (this.#forkedAt === undefined && this.#changes.length > 0)
      throw new InputError(`the run is over by event ${this.options.at}, so there is nothing left to change`);
    const isCut = this.#taped && forked.length < episodes.length;
    return {
      at: this.#forkedAt ?? this.#nextId,
      parting: this.#shadow.parting,
      original: episodes.flatMap(({ result }) => result ?? []),
      forked,
      cutShort:
        this.#taped?.silence ??
        (isCut ? "the outside world cannot be rewound, and its later problems came after other steps" : undefined),
      knowledge: this.#cycles.knowledge,
    };
  }

  async #runEpisode({ start, instructions }: TapedEpisode): Promise<EpisodeResult> {
    const cycles = this.#cycles;
    const isUsual = start.persistent === this.tape.header.configuration.persistent;
    await cycles.begin(tapedProblem(start, this.#firstModel), {
      persistent: isUsual ? undefined : start.persistent,
      seed: start.seed,
      parameters: start.parameters,
      frozen: start.frozen,
      passedOver: start.passedOver === undefined ? undefined : parseOpenGoal(start.passedOver, start.problem),
      ...((start.rehearsal !== undefined ||
        start.curiosity !== (this.tape.header.configuration.curiosity || undefined)) && {
        curiosity: start.curiosity,
        rehearsal: start.rehearsal,
      }),
    });
    let given = 0;
    for (const takeTurns = turnTaker(); ; await takeTurns()) {
      this.#checkFaithful();
      if (this.#isTimeToFork()) this.#fork();
      if (given < instructions.length && this.#isDue(instructions[given])) this.#repeat(instructions[given++]);
      else if (cycles.result) return cycles.result;
      else await this.#step();
    }
  }

  async #step(): Promise<void> {
    try {
      await this.#cycles.step();
    } catch (error) {
      this.#checkFaithful();
      const reason = this.#taped?.silence;
      if (!reason) throw error;
      if (this.#forkedAt === undefined) throw cannotFork(`${NOT_THE_SAME} at event ${this.#nextId}`);
      this.#shadow.compare(this.#cycles.store.state.cycle, {
        event: this.#nextId,
        step: this.#taped?.asked ?? null,
      });
      this.#cycles.end({ stopped: "interrupted", reason });
    }
  }

  #checkFaithful(): void {
    const { departure } = this.#shadow;
    if (!departure || this.#forkedAt !== undefined || departure.id >= this.tape.fingerprints.length) return;
    const isReply = departure.type === "world" || departure.type === "episode";
    const reason =
      isReply && !this.tape.recipe.world
        ? "the outside world cannot be rewound: started afresh, it replies differently"
        : NOT_THE_SAME;
    throw cannotFork(`${reason} at event ${departure.id} (${departure.type})`);
  }

  #isTimeToFork(): boolean {
    const { result, phase, store, knowledge } = this.#cycles;
    if (this.#forkedAt !== undefined || result || this.#nextId < this.options.at) return false;
    // A step is judged against the state before it, which a model in other words has not seen.
    const { model = this.options.kind ? kindOf(this.domain, this.options.kind).model : undefined } = this.options;
    const isMidStep = (phase === "perceive" || phase === "interpret") && store.state.mental.lastAction !== null;
    return !isMidStep || !model || haveSameWords(model.domain, knowledge.model);
  }

  #fork(): void {
    this.#forkedAt = this.#nextId;
    for (const change of this.#changes) this.#cycles.instruct(change);
  }

  /** Once the runs differ, an instruction comes in the same cycle and phase as it did. */
  #isDue({ id, cycle, phase }: TraceEvent<"instruction">): boolean {
    if (!this.#shadow.departure) return id <= this.#nextId;
    const now = this.#cycles.store.state;
    return !this.#cycles.result && (now.cycle - cycle || PHASES.indexOf(now.phase) - PHASES.indexOf(phase)) >= 0;
  }

  #repeat({ instruction, causes }: TraceEvent<"instruction">): void {
    try {
      this.#cycles.instruct(instruction, causes[0]);
    } catch (error) {
      // It may be about a goal that this run does not have.
      if (!(error instanceof InputError) || !this.#shadow.departure) throw error;
    }
  }
}
