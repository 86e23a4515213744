import { readSource } from "../node/read-file.js";
import { definesProblem } from "../pddl/read-problem.js";
import { InputError, type Source } from "../support/errors.js";
import type { LazySource } from "./reports/pddl.js";

/** The texts of a domain and its problem. With no file for the problem, it is in the domain's. */
export function taskFiles(
  domainFile: string,
  problemFile: string | undefined,
  needed: string = "a problem too",
): { domain: LazySource; problem: LazySource } {
  // A pipe can be read only once.
  let source: Source | undefined;
  const domain = (): Source => {
    source ??= readSource(domainFile);
    return source;
  };
  const problem = (): Source => {
    if (problemFile !== undefined) return readSource(problemFile);
    if (definesProblem(domain())) return domain();
    throw new InputError(`missing an argument: ${domainFile} has no problem in it, so give ${needed}`);
  };
  return { domain, problem };
}
