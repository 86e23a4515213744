import type { PlannerLog } from "../cognition/planner-log.js";
import { State, textOf } from "../logic/state.js";
import { parseStep } from "../logic/step.js";
import type { Domain } from "../pddl/syntax.js";
import type { Planner } from "../planning/planner.js";
import type { MetaGoal } from "../trace/agent-state.js";
import type { PlanResult } from "../trace/inputs.js";
import { tellPath } from "../trace/meta-sentences.js";
import type { MetaAgenda } from "./agenda.js";
import type { View } from "./introspection/introspection.js";
import { type MetaProblem, metaProblemFor } from "./meta-problem.js";

const SECONDS = 60;
const MAX_PLANS_KEPT = 1000;

/** Plan: finds the steps for a meta goal in the meta-level PDDL domain. */
export class MetaPlanner {
  // Most problems recur, and an outside planner is slow to start.
  readonly #plans = new Map<string, PlanResult>();

  constructor(
    private readonly planner: Planner,
    private readonly log: PlannerLog,
  ) {}

  async plan(goal: MetaGoal, agenda: MetaAgenda, view: View): Promise<void> {
    const metaXp = agenda.metaXpOf(goal);
    const blamed = tellPath(metaXp.data, { ...goal, path: goal.path.slice(0, 1) });
    if (metaXp.remedy.undoings?.length === 0)
      return agenda.close(goal, "failed", `no meta operator can undo this: ${blamed}`);
    const problem = metaProblemFor(goal, metaXp, agenda.library, view);
    const key = JSON.stringify(problem);
    agenda.store.recorder.occasion = goal.event;
    const known = this.#plans.get(key);
    const result =
      known ?? (await this.log.answer(this.planner.name, () => this.#solve(problem, agenda.library.domain)));
    if (this.#plans.size >= MAX_PLANS_KEPT) this.#plans.clear();
    this.#plans.set(key, result);
    if (result.outcome === "gave-up")
      return agenda.close(goal, "failed", `the meta-level planner gave up: ${result.reason}`);
    if (result.outcome === "unsolvable")
      return agenda.close(goal, "failed", `the meta-level domain has no plan for it that undoes this: ${blamed}`);
    const steps = result.steps.map(parseStep).map(({ operator, args }) => ({
      action: operator,
      args: args.map((name) => problem.meanings.get(name) ?? name),
    }));
    agenda.update(goal, "steps", steps);
    agenda.record(goal, {
      type: "meta-plan",
      steps: steps.map(({ action, args }) => textOf(action, args)),
      planner: this.planner.name,
      reused: known !== undefined,
    });
  }

  async #solve({ objects, init, goals }: MetaProblem, domain: Domain): Promise<PlanResult> {
    const result = await this.planner.prepare(domain, { objects })({ state: State.of(init), goals, seconds: SECONDS });
    // Planners differ in what else they say, and traces should not.
    return result.outcome === "unsolvable" ? { outcome: "unsolvable" } : result;
  }
}
