import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { Agent } from "../../agent/agent.js";
import type { AgentDomain } from "../../agent/domain.js";
import { namesOf } from "../../pddl/formulas.js";
import { InputError, MidcaError, messageOf } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import { turnTaker } from "../../support/turns.js";
import { goalsWith } from "../../trace/mental-state.js";
import type { Recorder } from "../../trace/recorder.js";
import type { EpisodeResult } from "../../trace/records.js";
import type { AgentBelief, SupervisionOptions } from "../chat.js";
import type { Background } from "../conversation.js";
import type { Dialogue, Reasoner, ReasonerContext } from "../dialogue.js";
import type { Note } from "../memory.js";
import type { Setting } from "../reasoner-loop.js";
import { SerialQueue } from "../serial-queue.js";
import { gaugesOf, tellHolding, tellValues } from "./gauges.js";
import { describeGoal, News } from "./news.js";
import { Requests, type SupervisorRequest } from "./requests.js";

// The belief goes into every prompt, so it is kept short.
const MAX_GOALS = 20;
const MAX_REPAIRS = 3;
const MAX_REPAIR_CHARACTERS = 200;

/** A world may hand out its next goal only after an idle cycle. */
const IDLE_CYCLES_BEFORE_SLEEP = 3;

const BELIEF = z.object({
  problem: z.string().default(""),
  goals: z.array(z.string()).default([]),
  learned: z.array(z.string()).default([]),
  values: z.record(z.string(), z.number()).optional(),
});

/** A long repair as its first edit, whole, and a count of the rest. */
function abridged(change: string): string {
  const [first, ...rest] = change.split("; ");
  const isLong = change.length > MAX_REPAIR_CHARACTERS && rest.length > 0;
  return isLong ? `${first}; and ${plural(rest.length, "more edit")}` : change;
}

/** The dual-cycle agent as a Reasoner: it takes requests, works between them, and tells what becomes of its goals. */
export class AgentReasoner implements Reasoner<AgentBelief>, Background<AgentBelief> {
  readonly name = "agent";
  readonly owns = ["problem", "goals", "learned", "values"] as const;
  readonly #agent: Agent;
  readonly #problems: ReturnType<AgentDomain["problems"]>;
  readonly #news = new News((goal) => tellHolding(this.#agent.cycles.mind, goal));
  /** The agent is stepped and given orders one at a time. */
  readonly #agentQueue = new SerialQueue();
  #working: Promise<void> | undefined;
  #idleCycles = 0;
  #result: EpisodeResult | undefined;
  #setting: Setting<AgentBelief> | undefined;
  /** How many of this round's messages have been dealt with, in case the round fails and they come again. */
  #handled = 0;

  constructor(
    private readonly domain: AgentDomain,
    private readonly options: SupervisionOptions,
    private readonly hasModel: boolean,
  ) {
    this.#problems = domain.problems(options.problems);
    if (this.#problems.length === 0)
      throw new InputError(
        "there is no problem to talk about: name a PDDL problem, or put one in the domain's problems folder",
      );
    const listeners = [this.#news.listen, ...(options.listeners ?? [])];
    this.#agent = new Agent(domain, { ...options.agent, listeners });
  }

  /** An outside world names its objects, and may add to the model's words, as the episode goes on. */
  get #requests(): Requests {
    const { model, problem } = this.#agent.cycles.mind;
    return new Requests(this.domain.phrases, model, namesOf([...model.constants, ...problem.objects]));
  }

  get recorder(): Recorder {
    return this.#agent.cycles.store.recorder;
  }

  get dialogue(): Dialogue<AgentBelief> {
    return {
      name: this.domain.name,
      schema: BELIEF,
      reasoners: [this],
      instructions: () =>
        `You are the voice of a planning agent. ${this.domain.description} Answer its supervisor in one or two sentences, from what is known and nothing else. If you are asked to do something, say only that you will look into it: the agent itself will report what comes of it.`,
      waits: (_, message) => this.#requests.plain(message) !== undefined,
    };
  }

  async prepare(): Promise<void> {
    const takeTurns = turnTaker();
    for (const [i, { problem, file }] of this.#problems.entries()) {
      const isLast = i === this.#problems.length - 1;
      await this.#agent.begin(problem, { file, persistent: isLast || undefined });
      while (!isLast && !(await this.#agent.step())) await takeTurns();
    }
  }

  start(setting: Setting<AgentBelief>): void {
    this.#setting = setting;
    // Requests of an earlier conversation were about another episode.
    setting.memory.conclude(this, { belief: this.#belief() }, setting.memory.history.length, this.#news.lastChange);
    this.#wake();
  }

  async settled(): Promise<void> {
    while (this.#working) await this.#working;
  }

  async stop(): Promise<void> {
    await this.settled();
    await this.#agentQueue.idle();
    await this.#agent.close();
  }

  async reason(reasoning: ReasonerContext<AgentBelief>): Promise<{ belief: AgentBelief }> {
    const { memory, onFault } = this.#setting as Setting<AgentBelief>;
    for (const { text: message, event: cause } of memory
      .unheardBy(this)
      .slice(this.#handled, reasoning.messages.length)) {
      this.#handled++;
      try {
        const plain = this.#requests.plain(message);
        const request =
          plain ?? (this.hasModel ? await this.#requests.interpret(message, reasoning) : { kind: "help" as const });
        const answer = request && (await this.#agentQueue.add(() => this.#serve(request, cause)));
        const preface = plain || this.hasModel ? "" : "I did not understand that. ";
        if (answer) memory.tell(preface + answer.text, [...answer.causes, cause], cause);
      } catch (error) {
        if (!(error instanceof MidcaError) || reasoning.signal.aborted) throw error;
        if (!(error instanceof InputError)) onFault(error);
        const fault =
          error instanceof InputError
            ? (error.diagnostics[0]?.message ?? error.message)
            : "I could not work out what you want";
        memory.tell(`I cannot do that: ${fault}`, [cause], cause);
      }
    }
    this.#handled = 0;
    return { belief: this.#belief() };
  }

  #belief(): AgentBelief {
    const { state, knowledge, cycles } = this.#agent;
    return {
      problem: this.#problems.at(-1)?.problem.name ?? "",
      goals: state.agenda.slice(-MAX_GOALS).map(describeGoal),
      learned: knowledge.repairs.slice(-MAX_REPAIRS).map(({ operator, change }) => `${operator}: ${abridged(change)}`),
      ...(!state.world.valuation.isEmpty && { values: gaugesOf(cycles.mind) }),
    };
  }

  #serve(request: SupervisorRequest, cause: number | undefined): Note {
    return "goal" in request
      ? this.#order(request.kind, this.#agent.cycles.mind.lexicon.name(request.goal), cause)
      : { text: this.#answer(request), causes: [] };
  }

  #answer(request: Exclude<SupervisorRequest, { goal: string }>): string {
    const { state, knowledge } = this.#agent;
    switch (request.kind) {
      case "help":
        return this.#requests.help;
      case "status":
        return state.agenda.map(describeGoal).join("\n") || "I have no goals.";
      case "plan":
        return state.plan ? `Next: ${state.plan.steps.slice(state.plan.done).join(" ")}` : "I have no plan under way.";
      case "learned":
        return (
          knowledge.repairs.map(({ operator, change }) => `${operator}: ${change}`).join("\n") ||
          "I have had to repair nothing."
        );
      case "values":
        return tellValues(this.#agent.cycles.mind, request.words);
      case "why":
        return this.#news.why(request.subject, state.agenda);
    }
  }

  #order(kind: "goal" | "drop" | "suspend" | "resume", formula: string, cause: number | undefined): Note {
    if (this.#result) throw new InputError(`my episode is over, since ${this.#result.reason}`);
    const known = this.#agent.state.agenda.find((goal) => goal.formula === formula);
    if (kind === "goal" && known && known.status !== "suspended") return this.#news.report(known);
    const instruction = this.recorder.nextId;
    const operation = {
      operation: kind === "goal" ? "resume" : kind,
      goal: formula,
      reason: "the supervisor said so",
    } as const;
    if (kind === "goal" && !known) this.#agent.addGoal(formula, { cause });
    else this.#agent.cycles.instruct({ kind: "operation", operation }, cause);
    this.#news.ordered(formula, kind === "suspend", instruction);
    this.#wake();
    const text = {
      goal: `I will see about ${formula}.`,
      drop: `I have dropped ${formula}.`,
      suspend: `I have set ${formula} aside.`,
      resume: `I am taking up ${formula} again.`,
    }[kind];
    return { text, causes: [instruction] };
  }

  #wake(): void {
    this.#idleCycles = 0;
    this.#working ??= this.#work().finally(() => {
      this.#working = undefined;
    });
  }

  async #work(): Promise<void> {
    const { closed, onFault } = this.#setting as Setting<AgentBelief>;
    const takeTurns = turnTaker();
    try {
      while (!this.#result && !closed.aborted && this.#idleCycles < IDLE_CYCLES_BEFORE_SLEEP) {
        const acted = await this.#agentQueue.add(() => this.#cycle());
        await (acted && this.options.pace
          ? sleep(1000 * this.options.pace, undefined, { signal: closed }).catch(() => {})
          : takeTurns());
      }
    } catch (error) {
      this.#result = this.#agent.stop();
      onFault(error instanceof MidcaError ? error : new InputError(messageOf(error), { cause: error }));
    }
  }

  /** Runs one whole cycle, tells its news, and says whether the agent acted. */
  async #cycle(): Promise<boolean> {
    const agent = this.#agent;
    const { memory } = this.#setting as Setting<AgentBelief>;
    const seen = new Set<string>();
    do {
      for (const { formula } of agent.state.agenda) seen.add(formula);
      this.#result = await agent.step();
    } while (!this.#result && agent.phase !== "perceive");
    const { agenda, lastAction } = agent.state;
    for (const { text, causes } of this.#news.ofCycle(seen, agenda)) memory.tell(text, causes);
    if (this.#result)
      memory.tell(`My episode is over after ${plural(this.#result.actions, "action")}: ${this.#result.reason}.`, [
        this.#news.ending,
      ]);
    memory.conclude(this, { belief: this.#belief() }, memory.heardBy(this), this.#news.lastChange);
    const busy = Boolean(lastAction?.step) || goalsWith(agent.state, "pending", "delegated").length > 0;
    this.#idleCycles = busy ? 0 : this.#idleCycles + 1;
    return Boolean(lastAction?.step);
  }
}
