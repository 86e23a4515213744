import { maxBy } from "../../support/collections.js";
import type { MetaAction } from "../meta-action.js";

/** A helper gets twice the steps that its work should take, and these to spare. */
const SPARE_CYCLES = 10;

/** Gives a goal to the colleague who could meet it in the fewest steps, on top of what it is believed to be busy with. */
export const delegate: MetaAction = {
  name: "delegate",
  async run(context, [goal]) {
    const { agenda } = context.state;
    const offers: { helper: string; length: number }[] = [];
    for (const { "?helper": helper } of context.ask("(could-ask ?goal ?helper)", { "?goal": goal })) {
      const asked = agenda.filter((each) => each.helper === helper).map(({ formula }) => formula);
      const result = await context.plan([...context.foresight.goalsOf(helper), ...asked, goal], {
        quick: true,
        as: helper,
      });
      if (result.outcome === "plan") offers.push({ helper, length: result.steps.length });
    }
    const best = maxBy(offers, ({ length }) => -length);
    if (!best) return { status: "failed", reason: "no colleague seems able to take on more" };
    const reason = agenda.find(({ formula }) => formula === goal)?.reason ?? context.reason;
    return {
      status: "done",
      edits: [
        { kind: "goal", operation: "delegate", goal, to: best.helper, reason, cycles: 2 * best.length + SPARE_CYCLES },
      ],
    };
  },
};
