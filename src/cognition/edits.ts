import type { Revised } from "../learning/repair/repair.js";
import type { MentalDraft, Mind } from "./mind.js";

/** What the meta level can do to cognition. */
export type Edit =
  | { readonly kind: "operator"; readonly revised: Revised }
  | { readonly kind: "probe"; readonly steps: readonly string[]; readonly purpose: string }
  | { readonly kind: "reconsider" };

function reconsider(draft: MentalDraft): void {
  draft.plan = null;
  draft.goals = [];
  for (const goal of draft.agenda) {
    if (goal.status !== "rejected" && goal.status !== "unplanned") continue;
    goal.status = "pending";
    delete goal.reason;
  }
}

/** Applies an edit between two phases, and records it. */
export function applyEdit(edit: Edit, mind: Mind, cause: number): void {
  const { knowledge, recorder } = mind.episode.faculties;
  switch (edit.kind) {
    case "operator": {
      const { repair } = edit.revised;
      if (repair) mind.update(reconsider);
      knowledge.revise(
        edit.revised,
        repair && mind.commit((change) => recorder.record({ type: "repair", repair, ...change }, [cause])),
      );
      return;
    }
    case "probe": {
      const { steps, purpose } = edit;
      mind.update((draft) => {
        draft.plan = { steps: [...steps], done: 0, probe: purpose };
      });
      mind.commit((change) => recorder.record({ type: "probe", steps, purpose, ...change }, [cause]));
      return;
    }
    case "reconsider":
      mind.update(reconsider);
      mind.commit((change) => recorder.record({ type: "reconsider", ...change }, [cause]));
  }
}
