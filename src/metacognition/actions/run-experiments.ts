import { parseStep } from "../../logic/step.js";
import type { Formula } from "../../pddl/syntax.js";
import { goalsWith } from "../../trace/mental-state.js";
import type { MetaAction, MetaContext } from "../meta-action.js";
import {
  AUDIT,
  audit,
  boldly,
  coverage,
  disagreement,
  hiddenNeed,
  hiddenState,
  LAST_HOPE,
  newOrder,
  prober,
  WORTH,
} from "./explorers.js";
import { numberOf, type Probe } from "./probes.js";

/** Whether some goals could still be met after a probe, if it went as the model says. */
async function hasWayBack(context: MetaContext, { steps }: Probe, goals: readonly Formula[]): Promise<boolean> {
  const { foresight, state } = context;
  const from = steps.map(parseStep).reduce((world, step) => foresight.after(world, step), state.world);
  return (
    goals.every((goal) => foresight.holds(goal, from)) ||
    (await context.plan(goals, { quick: true, from })).outcome === "plan"
  );
}

/** Tests what the evidence leaves open, though no goal calls for it, until nothing is in reach or the budget is spent. */
export const runExperiments: MetaAction = {
  name: "run-experiments",
  async *run(context) {
    const { foresight } = context;
    const least = numberOf(context, "rehearsal");
    const met = goalsWith(context.state, "achieved").map((goal) => foresight.formula(goal));
    // Coverage is for the states that meeting goals leads to, and for when nothing else is left.
    const covers = least === undefined || least === WORTH.desperate || context.ask("(actions-taken 0)").length === 0;
    const levels = least === undefined ? Object.values(WORTH) : [least];
    const next = prober(
      context,
      least === AUDIT
        ? [hiddenState, newOrder, audit]
        : [
            ...(least === WORTH.pressing
              ? []
              : [hiddenState, hiddenNeed(least === LAST_HOPE ? "last-hope" : "first-success")]),
            ...levels.map(disagreement),
            boldly(disagreement(WORTH.pressing)),
            ...(covers ? [coverage] : []),
            ...(least === WORTH.desperate ? [newOrder] : []),
          ],
    );
    let kept: readonly Formula[] = [];
    for (;;) {
      if (context.state.plan || context.phase !== "evaluate") {
        yield [];
        continue;
      }
      const held = kept.filter((goal) => foresight.holds(goal, context.state.world));
      const probe = await next({
        steps: numberOf(context, "experiments-left") ?? 0,
        protect: [...foresight.protectedGoals(), ...held],
      });
      if (!probe) return { status: "done" };
      // Outside a rehearsal the goals are meant, so curiosity must not cost one.
      if (least !== undefined || (await hasWayBack(context, probe, met))) yield [probe];
      else if (kept === met) return { status: "done" };
      else kept = met;
    }
  },
};
