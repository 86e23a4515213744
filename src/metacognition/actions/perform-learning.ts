import type { MetaAction } from "../meta-action.js";

/** The paper's learning step: derive the operator again from all the evidence, with FOIL where it needs conditions. */
export const performLearning: MetaAction = {
  name: "perform-learning",
  async run({ learner }, [name]) {
    const revision = await learner.revise(name);
    if (!revision) return { status: "failed", reason: `the model has no operator "${name}"` };
    const edits = [{ kind: "operator" as const, operator: revision.operator, revision }];
    if (revision.repair) return { status: "done", edits };
    return {
      status: "failed",
      edits,
      reason: `no change to ${name} fits the evidence better; the cause may be chance, or something that the model has no words for`,
    };
  },
};
