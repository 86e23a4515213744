import { existsSync } from "node:fs";
import { Agent } from "../../agent/agent.js";
import { type AgentDomain, kindOf, type Measures, type TrialParameters } from "../../agent/domain.js";
import { live } from "../../agent/live.js";
import { packKnowledge } from "../../cognition/pack-knowledge.js";
import { STORED_KNOWLEDGE } from "../../cognition/stored-knowledge.js";
import { unpackKnowledge } from "../../cognition/unpack-knowledge.js";
import { writeAtomically } from "../../node/write-file.js";
import { InputError } from "../../support/errors.js";
import { Random } from "../../support/random.js";
import { SEEDS } from "../../worlds/world.js";
import type { Experiment } from "../config.js";
import { mean } from "../output/statistics.js";
import { readStored } from "../record.js";
import type { RunSetup, Study, StudyRun } from "../study.js";

const DEFAULT_WORLDS = 50;

/** A life's length in requests, and each of the world's measures at its end. */
interface LifeResult {
  readonly steps: number;
  readonly measures: Readonly<Record<string, number>>;
}

/** How far a run has got. It is saved after each stage, so that an interrupted run loses only the stage under way. */
interface LivesProgress {
  readonly rows: Measures[];
  readonly lives: LifeResult[];
  memory?: unknown;
  model?: string;
}

/** The geometric mean of success rates in percent, each shifted by 1 so that a rate of 0 does not make it 0 (Hafner, 2022). */
export function scoreOfRates(rates: readonly number[]): number {
  return Math.exp(mean(rates.map((rate) => Math.log(1 + rate)))) - 1;
}

class LivesRun implements StudyRun {
  readonly #world: ReturnType<AgentDomain["createWorld"]>;
  readonly #progress: LivesProgress;
  #stage = 0;

  constructor(
    private readonly domain: AgentDomain,
    private readonly experiment: Experiment,
    private readonly setup: RunSetup,
  ) {
    const { seed, parameters, checkpoint } = setup;
    this.#world = domain.createWorld({ seed, parameters });
    const stored =
      checkpoint && existsSync(checkpoint) ? (readStored(checkpoint) as LivesProgress | undefined) : undefined;
    this.#progress = Array.isArray(stored?.rows) && Array.isArray(stored.lives) ? stored : { rows: [], lives: [] };
  }

  async trial(parameters: TrialParameters): Promise<Measures> {
    const { rows, lives } = this.#progress;
    if (this.#stage < rows.length) return rows[this.#stage++];
    const { steps, trial: _, ...others } = parameters;
    const stages = this.experiment.series.steps.map(Number);
    const [last, earlier] = [Math.max(...stages), lives.length];
    const agent = this.#agent();
    const taken = (): number => lives.reduce((all, life) => all + life.steps, 0);
    while (taken() < Number(steps))
      lives.push(await this.#live(agent, others, "training", lives.length, last - taken()));
    const tests: LifeResult[] = [];
    for (let i = 0; Number(steps) === last && i < (this.experiment.worlds ?? DEFAULT_WORLDS); i++)
      tests.push(await this.#live(agent, others, "test", i));
    const { scored = [] } = this.experiment;
    const rateIn = (some: readonly LifeResult[], name: string): number =>
      100 * mean(some.map(({ measures }) => Number(measures[name] > 0)));
    const scoreOf = (some: readonly LifeResult[]): number => scoreOfRates(scored.map((name) => rateIn(some, name)));
    const atEnd = (value: () => number): number | "" => (tests.length > 0 ? value() : "");
    // A long life may span a whole stage.
    const recent = lives.slice(Math.min(earlier, lives.length - 1));
    rows.push({
      score: atEnd(() => scoreOf(tests)),
      training_score: atEnd(() => scoreOf(lives)),
      lifetime: atEnd(() => mean(tests.map((life) => life.steps))),
      lives: atEnd(() => lives.length),
      score_so_far: scoreOf(lives),
      achievements: mean(recent.map(({ measures }) => scored.filter((name) => measures[name] > 0).length)),
      rules: agent.knowledge.open.model.rules.length,
      ...Object.fromEntries(scored.map((name) => [name, atEnd(() => rateIn(tests, name))])),
    });
    this.#progress.memory = JSON.parse(JSON.stringify(packKnowledge(agent.knowledge)));
    this.#progress.model = agent.knowledge.open.isInUse ? agent.knowledge.modelText() : undefined;
    if (this.setup.checkpoint) writeAtomically(this.setup.checkpoint, JSON.stringify(this.#progress));
    return rows[this.#stage++];
  }

  model(): string | undefined {
    return this.#progress.model;
  }

  close(): void | Promise<void> {
    return this.#world.close?.();
  }

  /** Each stage starts from the memory of the last, so that a run comes out the same whether or not it was interrupted. */
  #agent(): Agent {
    const { agent: kind, seed } = this.setup;
    const { memory } = this.#progress;
    const knowledge = memory
      ? unpackKnowledge(STORED_KNOWLEDGE.parse(memory), kindOf(this.domain, kind).model, "the run's memory")
      : undefined;
    return new Agent(this.domain, {
      kind,
      seed,
      knowledge,
      world: this.#world,
      metaPlanner: this.experiment.metaPlanner,
    });
  }

  async #live(
    agent: Agent,
    parameters: TrialParameters,
    purpose: "training" | "test",
    number: number,
    most: number = Number.POSITIVE_INFINITY,
  ): Promise<LifeResult> {
    const problems = this.domain.problems();
    const seed = new Random(this.setup.seed, purpose, number).int(SEEDS);
    const options = { seed, parameters, frozen: purpose === "test", persistent: purpose === "training" };
    let steps = 0;
    await live(agent, problems[number % problems.length], options, () => steps < most && ++steps > 0);
    if (!agent.cycles.mind.life)
      throw new InputError('the study "lives" needs an open world, whose replies have a "view"');
    if (steps === 0 && purpose === "training") throw new InputError("the world ended an episode before its first step");
    const measures = this.#world.measures?.() ?? {};
    const missing = this.experiment.scored?.find((name) => !(name in measures));
    if (missing) throw new InputError(`"scored" has ${missing}, which is none of the world's measures`);
    return { steps, measures };
  }
}

/** An agent lives one life after another in an open world. A trial is a stage of that training, and the last ends with a test. */
export function livesStudy(domain: AgentDomain, experiment: Experiment): Study {
  if (domain.problems().length === 0) throw new InputError(`${domain.name} has no problem`);
  return { start: (setup) => new LivesRun(domain, experiment, setup) };
}
