import { namesOf } from "../../pddl/formulas.js";
import type { MetaAction } from "../meta-action.js";
import { nextExperiment, nextFirstUse, prober, type Remit, WORTH } from "./next-probe.js";
import { type Probe, probesLeft } from "./probes.js";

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
    const remit = (): Omit<Remit, "least"> => ({ steps: probesLeft(context), protect: foresight.protectedGoals() });
    const next = prober(context, Object.values(WORTH), true);
    const testOfGuess = async (): Promise<Probe | undefined> => {
      const without = namesOf(foresight.operators).filter((name) => !learner.hasGuessed(name));
      return probesLeft(context) > 0
        ? nextExperiment(context, { ...remit(), least: WORTH.pressing, without })
        : undefined;
    };
    let hasUnused = true;
    while (learner.version === version) {
      const { phase, state } = context;
      if (phase === "plan" && !state.agenda.some(({ status }) => status === "unplanned"))
        return { status: "moot", reason: "the goal no longer lacks a plan" };
      if (state.plan || (phase !== "evaluate" && phase !== "plan")) {
        // A plan for the other goals goes first, unless it might use up what is needed to test the agent's own guesses.
        const urgent =
          phase === "plan" && state.plan?.done === 0 && !state.plan.probe && version > 0
            ? await testOfGuess()
            : undefined;
        yield urgent ? [urgent] : [];
        continue;
      }
      const first: Probe | undefined =
        hasUnused && probesLeft(context) > 0 ? await nextFirstUse(context, remit()) : undefined;
      hasUnused = first !== undefined;
      const probe = first ?? (await next(remit()));
      if (probe) yield [probe];
      else
        return probesLeft(context) < atFirst
          ? { status: "done" }
          : { status: "failed", reason: "there is nothing safe left to try" };
    }
    return { status: "done" };
  },
};
