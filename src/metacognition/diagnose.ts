import type { Mind } from "../cognition/mind.js";
import { withPlenty } from "../cognition/model-views.js";
import type { Resource } from "../cognition/settings.js";
import { namesOf } from "../pddl/formulas.js";
import type { TraceEvent } from "../trace/events.js";
import { type Goal, goalsWith } from "../trace/mental-state.js";

/** The first of the resources, or else all of them, without the need for which there would be a plan. */
async function shortageBehind({ asked }: TraceEvent<"no-plan">, mind: Mind): Promise<readonly Resource[] | undefined> {
  const { resources } = mind.told;
  const goals = [...goalsWith(mind.state, "achieved"), ...asked];
  for (const short of [...resources.map((each) => [each]), ...(resources.length > 1 ? [resources] : [])])
    if ((await mind.attempt(goals, "quick", withPlenty(mind.own, short))).outcome === "plan") return short;
  return undefined;
}

/** Finds out which of Plan's failures are for lack of a resource. The answer goes into the trace, where Meta-XPs can read it. */
export async function diagnoseShortages(reports: readonly TraceEvent<"no-plan">[], mind: Mind): Promise<void> {
  const { store } = mind;
  for (const report of reports) {
    const named = new Set(report.goals);
    const isOpen = ({ formula, status, obstacle }: Goal): boolean =>
      named.has(formula) && status === "unplanned" && obstacle !== "invalid-plans";
    const short = mind.state.agenda.some(isOpen) && (await shortageBehind(report, mind));
    if (!short) continue;
    const resources = namesOf(short);
    // A search that gave up proves nothing, but the hint is worth following first.
    const sure = report.outcome === "unsolvable" ? "is" : "may be";
    const others = report.asked.length > 1 ? " together with the other goals" : "";
    const reason = `there ${sure} too little ${resources.join(" and ")} for it${others}`;
    store.reviseAgenda((goal) => (isOpen(goal) ? { ...goal, obstacle: "resource", reason } : goal));
    store.commit({ type: "diagnosis", goals: report.goals, resources }, [report.id]);
  }
}
