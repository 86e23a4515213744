import type { MetaAction } from "../meta-action.js";
import {
  boldly,
  coverage,
  disagreement,
  firstUse,
  hiddenNeed,
  hiddenState,
  journeys,
  LAST_HOPE,
  ownGuesses,
  type ProbeLimits,
  prober,
  randomWalk,
  WORTH,
} from "./explorers.js";
import { probesLeft } from "./probes.js";

/**
 * Acts in order to learn, until the model changes or there is nothing left to try. An agent that obeys a needless
 * precondition never refutes it, and one that lacks an effect finds no plan and so sees nothing.
 */
export const explore: MetaAction = {
  name: "explore",
  async *run(context) {
    const { learner, foresight } = context;
    const { version } = learner;
    const atFirst = probesLeft(context);
    const limits = (): ProbeLimits => ({ steps: probesLeft(context), protect: foresight.protectedGoals() });
    const next = prober(context, [
      firstUse,
      disagreement(WORTH.pressing),
      boldly(disagreement(WORTH.pressing)),
      journeys,
      hiddenNeed("first-success"),
      hiddenState,
      disagreement(WORTH.worthwhile),
      disagreement(WORTH.desperate),
      coverage,
      randomWalk,
      disagreement(LAST_HOPE),
      hiddenNeed("last-hope"),
    ]);
    while (learner.version === version) {
      const { phase, state } = context;
      if (phase === "plan" && !state.agenda.some(({ status }) => status === "unplanned"))
        return { status: "moot", reason: "the goal no longer lacks a plan" };
      if (state.plan || (phase !== "evaluate" && phase !== "plan")) {
        // A plan for the other goals goes first, unless it might use up what is needed to test the agent's own guesses.
        const urgent =
          phase === "plan" && state.plan?.done === 0 && !state.plan.probe && version > 0 && probesLeft(context) > 0
            ? await ownGuesses.next(context, limits())
            : undefined;
        yield urgent ? [urgent] : [];
        continue;
      }
      const probe = await next(limits());
      if (probe) yield [probe];
      else
        return probesLeft(context) < atFirst
          ? { status: "done" }
          : { status: "failed", reason: "there is nothing safe left to try" };
    }
    return { status: "done" };
  },
};
