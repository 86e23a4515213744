import { fullAssessment } from "../../cognition/assess.js";
import type { Knowledge } from "../../cognition/knowledge.js";
import { type Assessment, SURE } from "../../confidence/assessment.js";
import { replaysIn } from "../../learning/hidden-state/replays.js";
import type { PlanFit } from "../../learning/plans/fit-plans.js";
import { BUILT_IN_EXPLANATIONS } from "../../learning/proposers/all.js";
import { Universe } from "../../logic/universe.js";
import { hasChance } from "../../pddl/chance.js";
import { conjuncts, namesOf } from "../../pddl/formulas.js";
import { isAction, snapsOf } from "../../pddl/snaps.js";
import type { Planner } from "../../planning/planner.js";
import { isSameList } from "../../support/collections.js";
import { listOf, plural } from "../../support/prose.js";
import type { Deadline } from "./deadline.js";
import { type Ending, type ProblemOutcome, tellUndone } from "./ending.js";
import type { ProblemSource } from "./options.js";
import type { RepairReport } from "./report.js";
import type { Schedule } from "./schedule.js";

/** For a problem that there were no actions left to try. */
const LAST_SEARCH = { expansions: 5000, seconds: 1 };
const NAMES_SHOWN = 3;

export type Findings = Assessment & Ending & Pick<RepairReport, "alternatives">;

/** Says how far a repair's model can be trusted, and why the work ended. */
export class Assessor {
  #latest: { readonly key: readonly unknown[]; readonly assessment: ReturnType<typeof fullAssessment> } | undefined;

  /** @param events The operators that are others' to use. */
  constructor(
    private readonly knowledge: Knowledge,
    private readonly schedule: Schedule,
    private readonly deadline: Deadline,
    private readonly events: readonly string[],
    private readonly planner: Planner,
  ) {}

  /** The confidence, as far as experiments can raise it. */
  get testable(): number {
    return this.#assess().testable;
  }

  get suspectsHiddenState(): boolean {
    return replaysIn(this.knowledge.groundsWith(BUILT_IN_EXPLANATIONS)).size > 0;
  }

  async ofExperiments(problems: readonly ProblemSource[]): Promise<Findings> {
    await this.#planUntried();
    const { model, evidence } = this.knowledge;
    const outcomes = problems.map((each) => this.schedule.outcomes.get(each));
    const unsolved = problems.filter((_, i) => outcomes[i]?.solved === false && !outcomes[i].limit);
    const names = listOf(
      unsolved.map(({ problem, file }) => file ?? problem.name),
      NAMES_SHOWN,
    );
    const { testable: _, ...assessment } = this.#assess(names ? [`it has no working plan for ${names}`] : []);
    const { stopped, reason } = this.deadline.ending ?? this.#whyStopped(assessment.confidence, outcomes);
    const unworked = namesOf(model.operators.filter(isAction)).filter(
      (name) => !evidence.hasWorked(snapsOf(model, name)?.[2].name ?? name) && !this.events.includes(name),
    );
    return { ...assessment, stopped, reason: reason + tellUndone(outcomes, unworked), alternatives: [] };
  }

  /** @param wrong The plans that still come out wrong. */
  ofPlans(wrong: readonly string[], { isFewest = true, alternatives = [] }: Partial<PlanFit>): Findings {
    const failures = wrong.length > 0 ? [`it misjudges ${listOf(wrong, NAMES_SHOWN)}`] : [];
    const { testable: _, ...assessment } = this.#assess(failures, alternatives.length);
    const ending: Ending =
      wrong.length > 0
        ? {
            stopped: "unmet",
            reason: `no edits were found that get all the plans right; still wrong: ${wrong.join(", ")}`,
          }
        : isFewest
          ? { stopped: "settled", reason: "every plan comes out right" }
          : {
              stopped: "budget",
              reason: "every plan comes out right, though fewer edits may do: the search for them ran out of budget",
            };
    return { ...assessment, ...(this.deadline.ending ?? ending), alternatives };
  }

  #assess(failures: readonly string[] = [], rivals: number = 0): ReturnType<typeof fullAssessment> {
    const { knowledge, events } = this;
    const { model, evidence } = knowledge;
    const key = [model, evidence.version, failures.join(), rivals];
    if (this.#latest && isSameList(this.#latest.key, key)) return this.#latest.assessment;
    const starts = [...this.schedule.openings.values()].map(({ problem, state }) => ({
      state,
      universe: new Universe(model, problem.objects),
    }));
    this.#latest = { key, assessment: fullAssessment(knowledge, { events, starts, failures, rivals }) };
    return this.#latest.assessment;
  }

  /** A problem that was not tried is unsolved if the model plainly has no plan for it. */
  async #planUntried(): Promise<void> {
    const { outcomes, openings } = this.schedule;
    const { model } = this.knowledge;
    for (const [source, { problem, state, isWhole }] of hasChance(model) || this.deadline.ending ? [] : openings) {
      if (outcomes.has(source) || !isWhole) continue;
      const { outcome } = await this.planner.prepare(
        model,
        problem,
      )({ state, goals: conjuncts(problem.goal), ...LAST_SEARCH });
      if (outcome === "unsolvable") outcomes.set(source, { solved: false, reason: "the model has no plan for it" });
    }
  }

  #whyStopped(confidence: number, outcomes: readonly (ProblemOutcome | undefined)[]): Ending {
    const { schedule } = this;
    if (outcomes.some((each) => each?.limit === "memory")) return { stopped: "memory", reason: "out of memory" };
    if (schedule.isCutShort)
      return { stopped: "budget", reason: `the budget of ${plural(schedule.actions, "action")} is spent` };
    if (confidence >= SURE) return { stopped: "settled", reason: "sure enough" };
    return schedule.isWeary("audit")
      ? { stopped: "budget", reason: "the budget for finding experiments is spent, which more actions would raise" }
      : { stopped: "no-experiment", reason: "found no further experiment" };
  }
}
