import type { MentalAction } from "../mind.js";

/** Commits to the pending goals of the highest priority, and to keeping those already met. */
export const intend: MentalAction = {
  name: "intend",
  phase: "intend",
  reads: ["agenda"],
  run(mind) {
    const { agenda, goals, plan } = mind.state;
    if (plan && (plan.probe || !mind.episode.faculties.settings.goalReasoning)) return;
    const pending = agenda.filter(({ status }) => status === "pending");
    const top = pending.reduce((highest, { priority }) => Math.max(highest, priority), Number.NEGATIVE_INFINITY);
    const committed = new Set(goals);
    if (
      pending.length === 0 ||
      (plan && pending.every(({ priority, formula }) => priority < top || committed.has(formula)))
    )
      return;
    const chosen = agenda.filter(
      ({ status, priority }) => status === "achieved" || (status === "pending" && priority === top),
    );
    mind.set(
      "goals",
      chosen.map(({ formula }) => formula),
    );
    if (plan) mind.set("plan", null);
  },
};
