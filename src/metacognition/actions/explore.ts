import type { Episode } from "../../cognition/episode.js";
import { obtain } from "../../support/collections.js";
import type { MetaAction } from "../meta-action.js";
import { type Probe, Prober } from "./probes.js";

const probers = new WeakMap<Episode, Prober>();

/**
 * Acts in order to learn, until the model changes or there is nothing left to try. An agent that obeys a needless
 * precondition never refutes it, and one that lacks an effect finds no plan and so sees nothing.
 */
export const explore: MetaAction = {
  name: "explore",
  async *run(context) {
    const { episode } = context;
    const { knowledge, settings } = episode.faculties;
    const version = knowledge.versions.length;
    const spent = episode.counts.probes;
    const next = async (guessesOnly: boolean): Promise<Probe | undefined> =>
      episode.counts.probes < settings.probeBudget
        ? obtain(probers, episode, () => new Prober()).next(context, guessesOnly)
        : undefined;
    while (knowledge.versions.length === version) {
      const { phase, state } = context;
      if (phase === "plan" && !state.agenda.some(({ status }) => status === "unplanned"))
        return { status: "moot", reason: "the goal no longer lacks a plan" };
      if (state.plan || (phase !== "evaluate" && phase !== "plan")) {
        // A plan for the other goals goes first, unless it might use up what is needed to test the agent's own guesses.
        const urgent =
          phase === "plan" && state.plan?.done === 0 && !state.plan.probe && version > 0 ? await next(true) : undefined;
        yield urgent ? [urgent] : [];
        continue;
      }
      const probe = await next(false);
      if (probe) yield [probe];
      else
        return episode.counts.probes > spent
          ? { status: "done" }
          : { status: "failed", reason: "there is nothing safe left to try" };
    }
    return { status: "done" };
  },
};
