import type { Planner } from "./planner.js";

const HANDOFF_SECONDS = 30;

export const PLANNER_NAMES = ["auto", "embedded", "fast-downward"] as const;

/** The built-in planners. `auto` is the embedded one, with Fast Downward behind it where that is installed. */
export type PlannerName = (typeof PLANNER_NAMES)[number];

export function isPlannerName(choice: unknown): choice is PlannerName {
  return PLANNER_NAMES.includes(choice as PlannerName);
}

/** The planners that Node or a browser has to offer. */
export interface HostPlanners {
  embedded(): Planner;
  hasFastDownward(): boolean;
  fastDownward(search: "lama-first" | "stone-soup"): Planner;
}

/** Starts embedded, and hands a task on which that gives up to Fast Downward, if it is installed. */
function autoPlanner(host: HostPlanners): Planner {
  const embedded = host.embedded();
  return {
    name: "auto",
    prepare(domain, setting) {
      const first = embedded.prepare(domain, setting);
      return async (request) => {
        const result = await first(request);
        if (result.outcome !== "gave-up" || request.quick || !host.hasFastDownward()) return result;
        return host.fastDownward("lama-first").prepare(domain, setting)({ seconds: HANDOFF_SECONDS, ...request });
      };
    },
  };
}

export function choosePlanner(name: PlannerName, host: HostPlanners): Planner {
  return name === "auto" ? autoPlanner(host) : name === "embedded" ? host.embedded() : host.fastDownward("lama-first");
}

/** The meta level plans as in the paper, with stone soup, wherever Fast Downward is installed. */
export function chooseMetaPlanner(choice: PlannerName | Planner, host: HostPlanners): Planner {
  if (typeof choice !== "string") return choice;
  const outside = choice === "fast-downward" || (choice === "auto" && host.hasFastDownward());
  return outside ? host.fastDownward("stone-soup") : host.embedded();
}
