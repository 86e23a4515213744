import type { ToolName } from "./answers.js";
import type { Offer } from "./offer.js";

/** What a language model is told of each tool. */
export const DESCRIPTIONS: Readonly<Record<ToolName, string>> = {
  check:
    "Check a PDDL domain, and a problem if one is given, for errors of syntax, names and types. Each error and warning has the argument that it is in (`file`), its line and column, and an excerpt. The outcome is `ok` or `bad-input`. It reads classical PDDL with action costs, derived predicates, numeric fluents, probabilistic effects, durative actions and timed literals, and HDDL. Passing does not mean that the domain is right: `repair` tests that.",
  plan: "Find a plan for a PDDL problem in a domain. The outcome is `plan`, with `steps` and `cost`, and for durative actions a `schedule` and its `makespan`, or for HDDL a `decomposition`; `unsolvable`, which is a proof, with any goals that are `unreachable`; or `limit` if the search gave up. If a problem should be solvable but is not, give the plan that you expect to `validate`, which says where it fails.",
  validate:
    "Run a plan step by step in a PDDL domain. The outcome is `valid`, with its cost, or `invalid`, with the first `step` that fails, the `reason`, and every condition that is `unmet` there. If all steps apply but the goal is not met, there is no `step`, and `unmet` has the goals. With durative actions each line is like `0.000: (walk a b) [5.000]`, and a failure has its `time`. For HDDL the plan has the lines `==>`, `ID action args` for each step, `root IDS`, `ID task args -> method IDS` for each task, and `<==`. With probabilistic effects, a plan is valid if some outcomes take it to the goal, and `lucky` has the steps that need an unusual one.",
  learn_log:
    "Learn a PDDL domain from logs of calls alone, with or without their errors. It infers the actions and types, and invents predicates that say when each call can work. It returns the `model`, its `inventions`, the calls that it leaves `unexplained`, and `advice` on whether it can be used.",
  validate_log:
    "Check a log of calls against a PDDL domain, such as one from `learn_log`. The outcome is `valid`, or `invalid` with the `first` calls that cannot work, each with its line and reason. To ask whether a call would work, put it at the end of the log so far.",
  worlds:
    "List the worlds that `repair` and `run` can act in, and the user's traces. Given a world, show what you need to draft a domain for it: its actions with their parameters, the text of a problem, and its agent's first model if it has one. The world's true rules stay hidden.",
  repair:
    "Turn a draft PDDL domain into one that works. It reads what it can of the draft, fits its words to the world's, and tests its preconditions and effects by acting there. With `plans` it does not act, but makes the fewest edits by which good plans work and bad ones fail. It returns the repaired `model`; `corrections` of the text; `misfits` of vocabulary; and for each operator the `literals` added or removed, each with a `proof`: the step that shows it. Literals that were kept are listed only if `untested` or `ambiguous`, and those deserve a second look. `advice` says whether the model can be used, `confidence` is the probability that it is exact, and `stopped` says why the work ended.",
  run: "Have an agent solve problems in a world, one after another. It plans with its model, acts, and repairs the model when the world surprises it. It returns how each problem went, the repairs, and the repaired `model` if there were any. `advice` and `confidence` say how far that model can be trusted. The model must pass `check` and use the world's action names; for a rough draft use `repair`.",
  trace_summary:
    "Count what happened in a run or repair: actions, refusals, surprises and failed expectations. It lists each episode's result, and each repair with its event id for `trace_why`.",
  trace_why:
    "Say why something happened in a run or repair: the chain of events from a repair, a goal or an action back to its first cause. An action has its `purpose`: the goals that it served. It also takes the `event` of a repair's proof.",
  trace_why_not:
    "Say why a goal went unmet or a step was not taken in a run or repair, by what the agent believed then. `sentences` has the whole answer: the conditions that were false, the one that nothing can bring about, the harm, or the cost of the best plan that takes the step beside the plan that was followed. If `gaveUp` is present, a search reached its limit.",
  trace_show:
    "List the events of a run or repair in order, each as a sentence. All the filters given must match. If the result has `next`, call again with that as `from`.",
};

export function instructionsFor({ usualWorld, seconds, actions }: Offer): string {
  return [
    "Tools for writing and testing PDDL. They take text, never paths.",
    "To draft a domain: check it, repair it in a world or from example plans, then plan with the repaired model.",
    usualWorld ? `The user has provided the world "${usualWorld}"; call worlds with that name first.` : [],
    `A call may take ${seconds} s and ${actions} actions. The outcomes bad-input, limit and failed have their causes in errors.`,
  ]
    .flat()
    .join(" ");
}
