import type { Problem } from "../pddl/syntax.js";
import type { EpisodeResult } from "../trace/records.js";
import type { Agent } from "./agent.js";
import type { TrialParameters } from "./domain.js";

export type SeriesProblems = readonly { readonly problem: Problem; readonly file?: string }[];

/** An agent on its way through a series of problems, a phase at a time. */
export class EpisodeSeries {
  readonly results: EpisodeResult[] = [];
  isOver = false;

  constructor(
    private readonly agent: Agent,
    private readonly problems: SeriesProblems,
    private readonly parameters?: TrialParameters,
  ) {}

  begin(): Promise<void> {
    const { problem, file } = this.problems[this.results.length];
    return this.agent.begin(problem, { file, parameters: this.parameters });
  }

  async step(): Promise<void> {
    const result = await this.agent.step();
    if (!result) return;
    this.isOver = this.results.push(result) === this.problems.length;
    if (!this.isOver) await this.begin();
  }

  stop(): void {
    if (!this.isOver) this.results.push(this.agent.stop() as EpisodeResult);
    this.isOver = true;
  }
}
