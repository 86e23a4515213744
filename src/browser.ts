import { type DomainTexts, domainOfTexts } from "./agent/build-domain.js";
import { BUNDLED_LIBRARY } from "./agent/built-in-library.js";
import type { AgentDomain, DomainModule } from "./agent/domain.js";
import type { Host } from "./agent/host.js";
import type { RepairOptions } from "./agent/repair/options.js";
import { Repairer, type RepairResult } from "./agent/repair/repairer.js";
import type { PatternDefinitions } from "./metacognition/patterns.js";
import { type Finding, reviewWith } from "./metacognition/review.js";
import { embeddedWithin } from "./planning/embedded/embedded-planner.js";
import type { Planner } from "./planning/planner.js";
import { InputError } from "./support/errors.js";
import type { TraceStep } from "./trace/step.js";

export * from "./core.js";

const BROWSER_HOST: Host = {
  data: BUNDLED_LIBRARY,
  embedded: embeddedPlanner,
  hasFastDownward: () => false,
  fastDownward() {
    throw new InputError("Fast Downward cannot run in a browser; use the embedded planner");
  },
  hasEnhsp: () => false,
  enhsp() {
    throw new InputError("ENHSP cannot run in a browser; use the embedded planner");
  },
};

/** The in-process planner. A browser does not tell how much memory is in use, so `megabytes` is not enforced. */
export function embeddedPlanner(): Planner {
  return embeddedWithin();
}

/**
 * Makes a domain from the texts of a domain folder's files, by their paths: `agent.pddl`, `problems/first.pddl` and so on.
 * @throws InputError naming the file, place and cause.
 */
export function domainFromTexts(texts: DomainTexts, additions: DomainModule = {}): AgentDomain {
  return domainOfTexts(texts, additions, BROWSER_HOST);
}

/** Checks a recorded run as its agent did, and with anything added: where expectations fail, and which Meta-XPs fit. */
export function review(steps: Iterable<TraceStep>, added: PatternDefinitions = {}): Generator<Finding> {
  return reviewWith(BUNDLED_LIBRARY, steps, added);
}

/** Turns a draft into a working model, by experiment in a world or from plans alone, and says what was wrong. */
export async function repair(options: RepairOptions): Promise<RepairResult> {
  return new Repairer(options, BROWSER_HOST).run();
}
