import type { Planner } from "../planning/planner.js";
import type { PlanResult } from "../trace/inputs.js";
import type { Recorder } from "../trace/recorder.js";

/** An answer that a run gave at this point before, when that run is being executed again. */
export type Prompter = () => PlanResult | undefined;

/** Only the fields of its outcome, since a user's planner may add anything. */
function plain(result: PlanResult): PlanResult {
  if (result.outcome === "plan")
    return {
      outcome: "plan",
      steps: [...result.steps],
      cost: Number.isFinite(result.cost) ? result.cost : result.steps.length,
    };
  if (result.outcome === "gave-up") return { outcome: "gave-up", reason: String(result.reason ?? "it gave no reason") };
  return result.unreachable
    ? { outcome: "unsolvable", unreachable: [...result.unreachable] }
    : { outcome: "unsolvable" };
}

/** Makes planners' answers part of the trace, since they depend on time limits, chance or other programs. */
export class PlannerLog {
  constructor(
    private readonly recorder: Recorder,
    private readonly prompter?: Prompter,
  ) {}

  async answer(planner: string, ask: () => PlanResult | Promise<PlanResult>): Promise<PlanResult> {
    const result = this.prompter?.() ?? plain(await ask());
    this.recorder.record({ type: "planner-answer", planner, result }, [this.recorder.occasion]);
    return result;
  }

  logged(planner: Planner): Planner {
    const { name } = planner;
    return {
      name,
      prepare: (domain, setting) => {
        const ask = planner.prepare(domain, setting);
        return (request) => this.answer(name, () => ask(request));
      },
    };
  }
}
