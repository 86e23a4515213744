import type { ObservationCoverage } from "../logic/coverage.js";
import type { State } from "../logic/state.js";
import type { Problem } from "../pddl/syntax.js";
import type { Message } from "../trace/records.js";
import type { Observation, ResetOptions, Turn, World } from "./world.js";

interface Backlog {
  events: string[];
  goals: string[];
  messages: Message[];
  withdrawn?: string[];
  reward?: number;
  objects?: Observation["objects"];
  ok?: boolean;
}

/** One world in which several agents take turns. It carries their messages, and keeps for each what happened since its turn. */
export class SharedWorld {
  readonly #news = new Map<string, Backlog>();
  #state: State | undefined;
  #done: boolean | undefined;
  #coverage: ObservationCoverage = {};

  constructor(
    private readonly world: World,
    private readonly agents: readonly string[],
  ) {}

  async reset(problem: Problem, file?: string, options?: ResetOptions): Promise<void> {
    for (const agent of this.agents) this.#news.set(agent, { events: [], goals: [], messages: [] });
    this.#spread(this.agents[0], await this.world.reset(problem, file, options));
  }

  /** Takes an agent's step, or lets it wait. Messages for agents that are not among ours go to the world. */
  async take(step: string | null, { agent, messages = [] }: Turn): Promise<void> {
    const before = this.#state;
    const outward = messages.filter(({ to }) => !this.#news.has(to));
    const turn = outward.length > 0 ? { agent, messages: outward } : { agent };
    const reply = await (step ? this.world.act(step, turn) : this.world.wait(turn));
    const taken = step !== null && (reply.ok ?? !before?.equals(reply.state));
    for (const [name, news] of this.#news) if (taken && name !== agent) news.events.push(step);
    for (const message of messages) this.#news.get(message.to)?.messages.push(message);
    this.#spread(agent, reply);
  }

  /** The present state, with all that an agent has not yet been told. */
  observe(agent: string): Observation {
    const news = this.#news.get(agent);
    this.#news.set(agent, { events: [], goals: [], messages: [] });
    return { ...news, ...this.#coverage, state: this.#state as State, done: this.#done };
  }

  finish(): void {
    this.#done = true;
  }

  /** Stops keeping news for an agent whose episode has ended. */
  forget(agent: string): void {
    this.observe(agent);
  }

  #spread(agent: string, reply: Observation): void {
    const { state, ok, events = [], goals = [], messages = [], done, visible, complete, objects, withdrawn } = reply;
    const own = this.#news.get(agent) as Backlog;
    this.#state = state;
    this.#done = done;
    own.ok = ok;
    own.reward = reply.reward;
    this.#coverage = { visible, complete };
    if (withdrawn) own.withdrawn = [...(own.withdrawn ?? []), ...withdrawn];
    for (const news of objects ? this.#news.values() : []) news.objects = { ...news.objects, ...objects };
    own.goals.push(...goals);
    for (const news of this.#news.values()) news.events.push(...events);
    for (const message of messages) (this.#news.get(message.to) ?? own).messages.push(message);
  }
}
