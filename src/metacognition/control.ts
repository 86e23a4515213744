import { applyEdit, type Edit } from "../cognition/edits.js";
import { objectionToProbe } from "../cognition/goals/budget.js";
import type { Mind } from "../cognition/mind.js";
import { textOf } from "../logic/state.js";
import { guard } from "../support/plug-in.js";
import type { MetaGoal, MetaStep } from "../trace/agent-state.js";
import type { MetaAgenda } from "./agenda.js";
import type { MetaAction, MetaActionResult, MetaContext } from "./meta-action.js";

/** A step is abandoned if the budget rules out its probe. That says nothing against its Meta-XP. */
type StepEnding = MetaActionResult | { readonly status: "abandoned"; readonly reason: string };

/** Control: carries out meta plans. */
export class Controller {
  /** The steps that are pending, by their goal's id. A generator cannot be saved, which is why a fork executes the run again. */
  readonly #running = new Map<number, AsyncGenerator<readonly Edit[], MetaActionResult>>();

  constructor(
    private readonly agenda: MetaAgenda,
    private readonly mind: Mind,
    private readonly contextFor: (goal: MetaGoal) => MetaContext,
  ) {}

  /** Runs a goal's steps until one is pending, one fails, or none is left. */
  async control(id: number): Promise<void> {
    const { agenda } = this;
    for (let goal = agenda.find(id); goal?.steps?.length; goal = agenda.find(id)) {
      const [step, ...rest] = goal.steps;
      const current = goal;
      if (!this.#running.has(id)) agenda.record(goal, { type: "meta-step", step: textOf(step.action, step.args) });
      const result = await guard(`the meta action "${step.action}"`, () => this.#advance(current, step));
      if (!result) return;
      if (result.status !== "done")
        return agenda.close(goal, result.status, result.reason ?? "a step of its plan did not work");
      agenda.update(goal, "steps", rest);
    }
  }

  /** Starts or resumes a step, and applies its edits. It returns nothing while the step is pending. */
  async #advance(goal: MetaGoal, { action, args }: MetaStep): Promise<StepEnding | undefined> {
    const { actions } = this.agenda.library;
    this.mind.store.recorder.occasion = this.agenda.find(goal.id)?.event;
    const started =
      this.#running.get(goal.id) ?? (await (actions.get(action) as MetaAction).run(this.contextFor(goal), args));
    const running = started && "next" in started ? started : undefined;
    const next = running ? await running.next() : { done: true as const, value: started as MetaActionResult };
    if (next.done && !["done", "failed", "moot"].includes(next.value?.status))
      throw new Error('it must end with the status "done", "failed" or "moot"');
    const { event } = this.agenda.find(goal.id) as MetaGoal;
    for (const edit of next.done ? (next.value.edits ?? []) : next.value) {
      const objection = edit.kind === "probe" && (await objectionToProbe(edit.steps, this.mind));
      if (objection) {
        this.#running.delete(goal.id);
        return { status: "abandoned", reason: objection };
      }
      applyEdit(edit, this.mind, event);
    }
    if (running && !next.done) this.#running.set(goal.id, running);
    else this.#running.delete(goal.id);
    return next.done ? next.value : undefined;
  }
}
