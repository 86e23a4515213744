import { Agent } from "../../agent/agent.js";
import type { AgentDomain } from "../../agent/domain.js";
import { EpisodeSeries } from "../../agent/episode-series.js";
import { changesOf } from "../../agent/fork/changes.js";
import type { Domain } from "../../pddl/syntax.js";
import type { TraceEvent } from "../../trace/events.js";
import type { TraceListener } from "../../trace/recorder.js";
import type { Alterations, Headway, RunChoices } from "../messages.js";
import { untestedDifferences } from "./untested.js";

/** A run that goes on only when the page says so. It rests just before Act, where the last step has been learned from. */
export class LiveRun {
  readonly #agent: Agent;
  readonly #series: EpisodeSeries;
  readonly #events: TraceEvent[] = [];
  /** How often the agent has acted or waited. */
  #turns = 0;

  constructor(
    domain: AgentDomain,
    private readonly truth: Domain,
    { kind, problem, seed }: RunChoices,
    listener: TraceListener,
    onWarning?: (message: string) => void,
  ) {
    const record = (event: TraceEvent): void => {
      this.#events.push(event);
      if (event.type === "world" && !event.look) this.#turns++;
    };
    this.#agent = new Agent(domain, { kind, seed, listeners: [listener, record], onWarning });
    this.#series = new EpisodeSeries(this.#agent, domain.problems(problem ? [problem] : []));
  }

  begin(): Promise<void> {
    return this.#series.begin();
  }

  async advance(milliseconds: number): Promise<Headway> {
    const [end, turns] = [performance.now() + milliseconds, this.#turns];
    const mayRest = (): boolean => this.#agent.phase === "act" && this.#turns > turns && performance.now() >= end;
    do await this.#series.step();
    while (!this.#series.isOver && !mayRest());
    const { isOver } = this.#series;
    const { knowledge } = this.#agent;
    const untested = isOver ? untestedDifferences(knowledge.model, this.truth, this.#events) : [];
    return { isOver, model: knowledge.modelText(), untested, advice: isOver ? this.#agent.assess().advice : undefined };
  }

  alter({ model, ...rest }: Alterations): void {
    for (const change of changesOf(rest, model, "the user said so")) this.#agent.cycles.instruct(change);
  }
}
