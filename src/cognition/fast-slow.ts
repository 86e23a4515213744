import { Arbiter } from "../arbitration/arbiter.js";
import { parseStep } from "../logic/step.js";
import type { Match, Situation } from "../planning/cases/case-library.js";
import { VirtualClock } from "../support/clock.js";
import type { Random } from "../support/random.js";
import type { PlanResult } from "../trace/inputs.js";
import type { Recorder } from "../trace/recorder.js";
import type { Attempt } from "./attempt.js";
import type { Knowledge } from "./knowledge.js";

const MAX_STRAYS = 100;

/** One call of the Plan phase, as the arbiter sees it. */
interface Task {
  /** A problem is known by the case that fits it, or that it will become. */
  readonly name: string;
  readonly recalled?: PlanResult;
  readonly search: () => Promise<Attempt>;
}

/** Plans of one case differ only in names, so they are told apart by their cost. */
function planName(result: PlanResult): string {
  return result.outcome === "plan" ? `a plan of cost ${result.cost}` : "no plan";
}

/** A Plan phase that arbitrates between stored plans and a slow planner. */
export class FastSlow {
  readonly #arbiter: Arbiter<Task, Attempt>;

  constructor(
    private readonly knowledge: Knowledge,
    slowName: string,
    recorder: Recorder,
    random: Random,
  ) {
    // Each search counts as one millisecond, so that the same seed gives the same decisions on any machine.
    const clock = new VirtualClock();
    const solve = ({ search }: Task): Promise<Attempt> => {
      clock.advance(1);
      return search();
    };
    this.#arbiter = new Arbiter({
      // A stored plan has been validated against the model by the time that it is proposed.
      fast: [{ name: "case-based", propose: ({ recalled }) => recalled && { action: recalled, confidence: 1 } }],
      slow: [{ name: slowName, solve }],
      stateName: ({ name }) => name,
      actionName: planName,
      self: knowledge.self,
      clock,
      recorder,
      random,
    });
  }

  /** The model of self need know nothing of problems that left no case, or whose case has been forgotten. */
  #forgetStrays(): void {
    const { self, cases } = this.knowledge;
    if (self.states.size <= 2 * cases.size + MAX_STRAYS) return;
    const kept = new Set(cases.cases.map(({ id }) => `case ${id}`));
    for (const name of self.states.keys()) if (!kept.has(name)) self.states.delete(name);
  }

  async plan(
    situation: Situation,
    asPlan: (match: Match) => PlanResult,
    search: () => Promise<Attempt>,
  ): Promise<Attempt> {
    const { cases } = this.knowledge;
    const match = cases.retrieve(situation);
    const recalled = match && asPlan(match);
    const id = match?.case.id ?? cases.nextId++;
    const task = { name: `case ${id}`, recalled, search };
    const costOf = (result: PlanResult | undefined): number | undefined =>
      result?.outcome === "plan" ? result.cost : undefined;
    const { moves } = await this.#arbiter.solve(task, (next, result) => ({
      next,
      reward: -(costOf(result) ?? (costOf(recalled) ?? 0) + 1),
      done: true,
    }));
    const [{ action: found, slow }] = moves;
    const isBetter = found.outcome === "plan" && found.cost < (costOf(recalled) ?? Number.POSITIVE_INFINITY);
    if (slow && isBetter) cases.retain(situation, found.steps.map(parseStep), id);
    this.#forgetStrays();
    // A search that finds nothing better takes nothing away.
    return { ...(isBetter ? found : (recalled ?? found)), decision: this.#arbiter.lastDecision };
  }
}
