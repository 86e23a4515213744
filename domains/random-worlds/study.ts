import { generatedWorld, InputError, parseDomain, parseDraft, printDomain, repair, type Study } from "midca-ts";

/** Small budgets leave many models wrong, so that every level of confidence occurs. The last is the default. */
const BUDGETS = [5, 10, 15, 20, 25, 30, 40, 60, 80, 130, 2000];
const BINS = 5;
/** How many worlds the trials are drawn from. */
const WORLDS = 2 ** 31;

/** Each trial repairs a new world's draft, and sets the stated confidence beside the truth. */
export default {
  demo: {
    description: "Repairs of small random worlds, each judged in every reachable state",
    agents: ["metacognitive"],
    parameters: { actions: "mixed" },
    trials: 9,
  },
  knownParameters: { actions: 'The budget of each repair, or "mixed" for one of several, from 5 to 2,000.' },
  start: ({ agent, listeners }) => {
    if (agent !== "metacognitive") throw new InputError(`random-worlds has no agent "${agent}"; it has: metacognitive`);
    return {
      async trial({ trial, actions: asked = "mixed" }, random) {
        if (asked !== "mixed" && typeof asked !== "number")
          throw new InputError(`actions must be a number or "mixed", not ${asked}`);
        const family = Number(trial) % 3 === 0 ? "outside" : "inside";
        const world = random.int(WORLDS);
        const budget = asked === "mixed" ? random.pick(BUDGETS) : asked;
        const generated = generatedWorld(family, world);
        const { model, confidence, actions, stopped } = await repair({
          draft: parseDraft(printDomain(generated.draft)),
          world: generated.createWorld(),
          problems: generated.problems.map((problem) => ({ problem })),
          actions: budget,
          listeners,
        });
        const exact = Number(generated.compare(parseDomain(model).domain).isExact);
        const bin = (Math.min(BINS - 1, Math.floor(BINS * confidence)) + 0.5) / BINS;
        return {
          family,
          world,
          budget,
          taken: actions,
          stopped,
          confidence,
          bin,
          exact,
          brier: (confidence - exact) ** 2,
        };
      },
    };
  },
} satisfies Study;
