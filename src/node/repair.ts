import type { RepairOptions } from "../agent/repair/options.js";
import { Repairer, type RepairResult } from "../agent/repair/repairer.js";
import { NODE_HOST } from "./host.js";

/**
 * Turns a draft into a working model, by experiment in a world or from plans alone, and says what was wrong.
 * @example
 * const problems = [{ problem: parseOpenProblem(problemText) }];
 * const { model, operators } = await repair({ draft: parseDraft(draftText), world, problems });
 */
export async function repair(options: RepairOptions): Promise<RepairResult> {
  return new Repairer(options, NODE_HOST).run();
}
