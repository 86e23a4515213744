// Asks whether other methods of HDDL would score better. The answer goes into the trace, where Meta-XPs can read it.

import type { Mind } from "../cognition/mind.js";
import { ITEMS_PER_EXPANSION, questionFor } from "../cognition/tasks/plan-tasks.js";
import type { Explanations } from "../learning/proposers/all.js";
import { methodRepairsOf } from "../method-repair/differences.js";
import { exampleOf, type TaskExample } from "../method-repair/examples.js";
import type { ScoredMethods } from "../method-repair/search.js";
import { withMethods } from "../pddl/networks.js";
import { printMethod, printProblem } from "../pddl/print.js";
import { isSameList } from "../support/collections.js";
import { rounded } from "../support/odds.js";
import type { TraceEvent } from "../trace/events.js";
import { goalsWith, isTaskGoal } from "../trace/mental-state.js";
import { METHOD_FAULTS } from "../trace/records.js";

interface MethodOccasion {
  readonly cause: number | undefined;
  /** What Plan was asked when it failed. */
  readonly failed?: TaskExample;
  readonly operators?: readonly string[];
}

async function weigh(
  mind: Mind,
  { priors }: Explanations,
  { cause, failed, operators }: MethodOccasion,
): Promise<void> {
  const { knowledge, store, settings, own } = mind;
  const { methodEvidence: evidence, prior, model } = knowledge;
  const faults = new Set(METHOD_FAULTS.filter((each) => priors.has(each)));
  const known = evidence.entries.map(({ example }) => example);
  const texts = known.map(printProblem);
  const isNew = failed !== undefined && !texts.includes(printProblem(failed));
  const grounds = [model, ...texts, ...(isNew ? [printProblem(failed)] : [])];
  if (faults.size === 0 || isSameList(evidence.searched, grounds)) return;
  evidence.searched = grounds;
  const { MethodSearch, isSolved } = await import("../method-repair/search.js");
  const current = model.hierarchy?.methods ?? [];
  const draft = withMethods(own, prior.domain.hierarchy?.methods ?? []);
  const examples = isNew ? [...known, failed] : known;
  const limit = ITEMS_PER_EXPANSION * settings.expansions;
  const { written, best } = await new MethodSearch({ draft, examples, faults, limit }).run(current);
  const [before, after] = [current, best.methods].map((all) => all.map((each) => printMethod(each)));
  const differs = !isSameList(before, after);
  evidence.proposal = differs ? best.methods : undefined;
  if (differs && failed) evidence.add(failed, true);
  const summaryOf = ({ bits, results }: ScoredMethods): { bits: number; solved: number } => ({
    bits: rounded(bits),
    solved: results.filter(isSolved).length,
  });
  store.record(
    {
      type: "method-weighing",
      operators,
      problems: examples.length,
      written: summaryOf(written),
      best: summaryOf(best),
      repairs: differs ? methodRepairsOf(draft, best.methods) : undefined,
    },
    [cause],
  );
}

/**
 * After Plan has failed on some tasks. The methods are not blamed for what the agent has not seen, or for where its own experiments have led.
 * @param isRehearsal Whether the episode is only for learning. It is then the problems as they were given that count.
 */
export async function weighMethods(
  reports: readonly TraceEvent<"no-plan">[],
  mind: Mind,
  explanations: Explanations,
  isRehearsal: boolean,
): Promise<void> {
  const { state, problem, working, senses } = mind;
  const report = reports.find(({ goals }) => goals.some(isTaskGoal));
  if (!report || !mind.model.hierarchy || senses.hasUnknowns || working[isRehearsal ? "actions" : "probes"] > 0) return;
  const { formulas: goals, tasks } = mind.sorted([...goalsWith(state, "achieved"), ...report.asked]);
  const { network, goal } = questionFor({
    state: state.world,
    problem,
    progress: working.tasks,
    tasks,
    goals,
    kept: [],
  });
  await weigh(mind, explanations, { cause: report.id, failed: exampleOf({ ...problem, network, goal }, state.world) });
}

/** After operators that methods use have been repaired, as soon as there is a task to do. */
export function checkMethods(mind: Mind, explanations: Explanations): Promise<void> | undefined {
  const { knowledge, state, model } = mind;
  const { repaired } = knowledge.methodEvidence;
  if (!repaired?.size || !goalsWith(state, "pending").some(isTaskGoal)) return undefined;
  const used = new Set(model.hierarchy?.methods.flatMap(({ subtasks }) => subtasks.map(({ predicate }) => predicate)));
  const operators = [...repaired].filter((each) => used.has(each));
  repaired.clear();
  return operators.length > 0
    ? weigh(mind, explanations, { cause: knowledge.versions.at(-1)?.event, operators })
    : undefined;
}
