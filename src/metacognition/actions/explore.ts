import type { Episode } from "../../cognition/episode.js";
import { obtain } from "../../support/collections.js";
import type { MetaAction } from "../meta-action.js";
import { Prober } from "./probes.js";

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
    while (knowledge.versions.length === version) {
      // A plan for the other goals goes first.
      if (context.state.plan || (context.phase !== "evaluate" && context.phase !== "plan")) {
        yield [];
        continue;
      }
      if (context.phase === "plan" && !context.state.agenda.some(({ status }) => status === "unplanned"))
        return { status: "moot", reason: "the goal no longer lacks a plan" };
      const probe =
        episode.counts.probes < settings.probeBudget
          ? await obtain(probers, episode, () => new Prober()).next(context)
          : undefined;
      if (probe) yield [probe];
      else
        return episode.counts.probes > spent
          ? { status: "done" }
          : { status: "failed", reason: "there is nothing safe left to try" };
    }
    return { status: "done" };
  },
};
