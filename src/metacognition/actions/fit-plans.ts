import type { MetaAction } from "../meta-action.js";

/** Makes the fewest edits after which each plan that the agent was told of works or fails as it should. */
export const fitPlans: MetaAction = {
  name: "fit-plans",
  async run({ learner, note }) {
    const fit = await learner.fitPlans();
    if (!fit) return { status: "failed", reason: "no edits were found that make every plan come out right" };
    const { operators, ...rest } = fit;
    note("fit-plans", rest);
    return { status: "done", edits: operators.map((operator) => ({ kind: "operator", operator })) };
  },
};
