import { turnTaker } from "../support/turns.js";
import type { EpisodeResult } from "../trace/records.js";
import type { Agent } from "./agent.js";
import type { EpisodeOptions } from "./options.js";
import type { ProblemSource } from "./repair/options.js";

/** Runs one life in an open world, or as much of it as `goesOn` allows. That is asked before each request. */
export async function live(
  agent: Agent,
  { problem, file }: ProblemSource,
  options: EpisodeOptions,
  goesOn: () => boolean,
): Promise<EpisodeResult> {
  await agent.begin(problem, { file, ...options });
  for (const takeTurns = turnTaker(); ; await takeTurns()) {
    const result = agent.phase === "act" && !goesOn() ? agent.stop() : await agent.step();
    if (result) return result;
  }
}
