import { isTemporal } from "../pddl/snaps.js";
import { ExternalError, gistOf } from "../support/errors.js";
import { needsNumbers, type Planner } from "./planner.js";

const HANDOFF_SECONDS = 30;

export const PLANNER_NAMES = ["auto", "embedded", "fast-downward", "enhsp"] as const;

/** The built-in planners. `auto` is the embedded one, with Fast Downward or ENHSP behind it where they are installed. */
export type PlannerName = (typeof PLANNER_NAMES)[number];

export function isPlannerName(choice: unknown): choice is PlannerName {
  return PLANNER_NAMES.includes(choice as PlannerName);
}

/** The planners that Node or a browser has to offer. */
export interface HostPlanners {
  embedded(): Planner;
  hasFastDownward(): boolean;
  fastDownward(search: "lama-first" | "stone-soup"): Planner;
  hasEnhsp(): boolean;
  enhsp(): Planner;
  /** Tells the user that an outside planner has failed, and the run goes on. */
  warn?(message: string): void;
}

function sayFailed(error: unknown, host: HostPlanners): void {
  if (!(error instanceof ExternalError)) throw error;
  host.warn?.(`going on with the embedded planner, since ${gistOf(error)}`);
}

/** An outside planner that the user did not ask for by name must not end the run. After one failure it is left alone. */
function withFallback(outside: Planner, host: HostPlanners): Planner {
  let planner = outside;
  return {
    get name(): string {
      return planner.name;
    },
    prepare: (domain, setting) => async (request) => {
      try {
        return await planner.prepare(domain, setting)(request);
      } catch (error) {
        sayFailed(error, host);
        planner = host.embedded();
        return planner.prepare(domain, setting)(request);
      }
    },
  };
}

/** Starts embedded, and hands a task on which that gives up to Fast Downward, or a numeric one to ENHSP, if installed. */
function autoPlanner(host: HostPlanners): Planner {
  const embedded = host.embedded();
  return {
    name: "auto",
    prepare(domain, setting) {
      const first = embedded.prepare(domain, setting);
      return async (request) => {
        const result = await first(request);
        if (result.outcome !== "gave-up" || request.quick || isTemporal(domain, setting)) return result;
        const second = needsNumbers(domain, setting, request)
          ? host.hasEnhsp() && host.enhsp()
          : host.hasFastDownward() && host.fastDownward("lama-first");
        try {
          return second ? await second.prepare(domain, setting)({ seconds: HANDOFF_SECONDS, ...request }) : result;
        } catch (error) {
          sayFailed(error, host);
          return result;
        }
      };
    },
  };
}

export function choosePlanner(name: PlannerName, host: HostPlanners): Planner {
  if (name === "enhsp") return host.enhsp();
  return name === "auto" ? autoPlanner(host) : name === "embedded" ? host.embedded() : host.fastDownward("lama-first");
}

/** The meta level plans as in the paper, with stone soup, wherever Fast Downward is installed. */
export function chooseMetaPlanner(choice: PlannerName | Planner, host: HostPlanners): Planner {
  if (typeof choice !== "string") return choice;
  if (choice === "enhsp") return host.enhsp();
  if (choice === "fast-downward") return host.fastDownward("stone-soup");
  return choice === "auto" && host.hasFastDownward()
    ? withFallback(host.fastDownward("stone-soup"), host)
    : host.embedded();
}
