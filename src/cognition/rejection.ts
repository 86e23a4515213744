import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import type { Mind } from "./mind.js";

/** Finds where a plan for a goal harms protected goals, records that with the repair that taught it, and words it. */
export function rejectionOf(
  mind: Mind,
  goal: string,
  steps: readonly string[],
  protect: readonly string[],
): string | undefined {
  const { episode } = mind;
  const { knowledge, recorder } = episode.faculties;
  const harmed = (dynamics: Dynamics, after: State): string[] =>
    protect.filter((each) => !dynamics.holds(episode.formula(each), after));
  let before = mind.state.world;
  for (const step of steps) {
    const after = episode.dynamics.force(before, step);
    const harms = harmed(episode.dynamics, after);
    if (harms.length > 0) {
      const foresees = (model: Dynamics["domain"]): boolean => {
        const dynamics = new Dynamics(model, episode.universe);
        return !dynamics.holds(episode.formula(harms[0]), dynamics.force(before, step));
      };
      const lesson = foresees(knowledge.given.domain)
        ? undefined
        : knowledge.versions.find(({ model }) => foresees(model));
      const reason = `every way to achieve it harms a protected goal: ${step} would undo ${harms.join(" and ")}, which nothing can restore`;
      mind.cite(
        recorder.record({ type: "goal-rejected", goal, reason, step, harms }, [lesson?.event, mind.authorOf("goals")]),
      );
      return reason;
    }
    before = after;
  }
  return undefined;
}
