import { fullAssessment } from "../../cognition/assess.js";
import { Knowledge } from "../../cognition/knowledge.js";
import { type Assessment, SURE } from "../../confidence/assessment.js";
import { COST_TEXT } from "../../learning/evidence/transition.js";
import type { PlanFit } from "../../learning/plans/fit-plans.js";
import { isMisjudged, planToJudge } from "../../learning/plans/labelled-plan.js";
import { startOf } from "../../logic/start.js";
import { parseStep } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import { hasChance } from "../../pddl/chance.js";
import type { DraftFile } from "../../pddl/draft/read-draft.js";
import { conjuncts, namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type DomainFile, parseDomain } from "../../pddl/read-domain.js";
import { and, type Domain } from "../../pddl/syntax.js";
import { didYouMean, InputError } from "../../support/errors.js";
import { listOf, plural } from "../../support/prose.js";
import type { TraceEvent } from "../../trace/events.js";
import type { LabelledPlan } from "../../trace/inputs.js";
import { stillWorld } from "../../worlds/still-world.js";
import { Agent } from "../agent.js";
import { buildDomain } from "../build-domain.js";
import { type AgentDomain, DEFAULT_KIND } from "../domain.js";
import type { Host } from "../host.js";
import { type Ending, type ProblemOutcome, tellUndone } from "./ending.js";
import { DEFAULT_ACTIONS, type PlanExample, type ProblemSource, type RepairOptions } from "./options.js";
import { judgeByPlans } from "./plan-verdicts.js";
import type { RepairReport } from "./report.js";
import { Schedule } from "./schedule.js";
import { tidyText } from "./tidy.js";
import { judgeBySteps, verdictOn } from "./verdicts.js";

/** How long a step that is under way may take to end, once the work is to stop. */
const GRACE_MILLISECONDS = 500;
const LONGEST_TIMER = 2 ** 31 - 1;
/** For a problem that there was no time to try. */
const LAST_SEARCH = { expansions: 5000, seconds: 1 };

/** A report, and all that the agent learned on the way. */
export interface RepairResult extends RepairReport {
  readonly knowledge: Knowledge;
}

type Findings = Assessment & Ending & Pick<RepairReport, "alternatives">;

/** What a repair with no draft starts from. */
export function emptyDraft(name: string): DomainFile {
  return parseDomain(`(define (domain ${name})\n  (:requirements :strips)\n)\n`, "the empty model");
}

/** @throws InputError if a plan that should work has a step that no edit of a literal could allow. */
function testimonyOf(
  { problem, steps, name, isBad = false }: PlanExample,
  position: number,
  model: Domain,
): LabelledPlan {
  const title = name ?? `plan ${position + 1}`;
  const objects = namesOf([...problem.objects, ...model.constants]);
  for (const [i, { operator, args, text }] of (isBad ? [] : steps).map(parseStep).entries()) {
    const arity = model.operators.find((each) => each.name === operator)?.parameters.length;
    const stranger = args.find((each) => !objects.includes(each));
    const fault =
      arity === undefined
        ? `the model has no action "${operator}"${didYouMean(operator, namesOf(model.operators))}`
        : arity !== args.length
          ? `${operator} has ${plural(arity, "parameter")} in the model; a repair in a world can mend that, and one from plans cannot`
          : stranger && `the problem has no object "${stranger}"${didYouMean(stranger, objects)}`;
    if (fault) throw new InputError(`${title}: step ${i + 1}, ${text}: ${fault}`);
  }
  return {
    name: title,
    objects: problem.objects,
    init: [...problem.init.map(printFormula), ...startOf(problem, model).valueFacts()],
    goal: printFormula(problem.goal),
    steps,
    isBad,
  };
}

/** A domain may have been loaded with its true model, since a rough draft need not fit it. No agent must be given that. */
function withDraft(domain: AgentDomain, draft: DomainFile): AgentDomain {
  return { ...domain, model: draft };
}

function areCostsUntested({ model, evidence }: Knowledge): boolean {
  return (
    model.operators.some(({ costs }) => costs.length > 0) &&
    !evidence.of().some(({ readings }) => readings?.[COST_TEXT])
  );
}

/** One repair: an agent that fits its vocabulary and is curious, and what it is given to go by. */
export class Workshop {
  readonly knowledge: Knowledge;
  readonly #agent: Agent;
  readonly #problems: readonly ProblemSource[];
  readonly #schedule: Schedule;
  readonly #signal: AbortSignal;
  /** A signal that only another holds may be collected before it fires. */
  readonly #clock: AbortSignal | undefined;
  /** The latest assessment, and what it was made from. */
  #assessed: { readonly key: readonly unknown[]; readonly assessment: ReturnType<typeof fullAssessment> } | undefined;
  /** The first event of each episode, with its problem. */
  readonly #episodes: { readonly id: number; readonly problem: string }[] = [];

  constructor(
    private readonly options: RepairOptions,
    private readonly host: Host,
  ) {
    const {
      draft,
      world,
      problems = [],
      plans = [],
      actions = DEFAULT_ACTIONS,
      seed,
      learner,
      listeners = [],
    } = options;
    if (
      plans.length > 0 ? world || problems.length > 0 || !(draft ?? options.knowledge) : !world || problems.length === 0
    )
      throw new InputError("a repair needs either a world and some problems, or a draft and some plans");
    if (!Number.isInteger(actions) || actions < 0)
      throw new InputError(`"actions" must be a whole number, not ${actions}`);
    const { timeLimit, signal } = options;
    if (timeLimit !== undefined && !(timeLimit > 0))
      throw new InputError(`"timeLimit" must be above 0, not ${timeLimit}`);
    const clock =
      timeLimit === undefined ? [] : [AbortSignal.timeout(Math.min(LONGEST_TIMER, Math.ceil(1000 * timeLimit)))];
    this.#signal = AbortSignal.any([...clock, ...(signal ? [signal] : [])]);
    this.#clock = clock[0];
    this.#problems = [...problems, ...plans];
    this.knowledge = options.knowledge ?? new Knowledge(draft ?? emptyDraft(problems[0].problem.domain));
    const { given } = this.knowledge;
    this.#schedule = new Schedule(() => this.#agent, problems, actions, { ...options, signal: this.#signal });
    const noteEpisode = (event: TraceEvent): void => {
      if (event.type === "episode") this.#episodes.push({ id: event.id, problem: event.problem });
    };
    const domain = options.domain
      ? withDraft(options.domain, given)
      : buildDomain({ model: given, truth: given }, {}, host);
    const { planner = "embedded", tries = 1 } = domain.kinds.get(DEFAULT_KIND) ?? {};
    this.#agent = new Agent(domain, {
      world: world ?? stillWorld(),
      seed,
      learner,
      knowledge: this.knowledge,
      planner,
      metaPlanner: "embedded",
      settings: { metacognition: true, fitVocabulary: true, tries },
      listeners: [this.#schedule.listen, noteEpisode, ...listeners],
    });
  }

  async run(): Promise<RepairResult> {
    const { knowledge } = this;
    const { plans = [] } = this.options;
    await this.#unlessAborted(async () => {
      for (const source of this.#problems) if (!this.#signal.aborted) await this.#schedule.look(source);
    });
    if (knowledge.model.operators.length === 0)
      throw new InputError(
        'there is nothing to start from: no draft names an action, and no reply to a reset has "actions"',
      );
    const ending = await (plans.length > 0 ? this.#fitPlans(plans) : this.#experiment());
    const { actions, refused, outcomes } = this.#schedule;
    const { given, model, fit } = knowledge;
    const { labelledPlans } = knowledge.evidence;
    const sourceOf = (event: number): string | undefined => this.#episodes.findLast(({ id }) => id <= event)?.problem;
    return {
      format: "midca-repair",
      version: 1,
      ...ending,
      model: tidyText(knowledge),
      actions,
      refused,
      corrections: ((given as Partial<DraftFile>).corrections ?? []).map(({ file, line, column, message }) => ({
        file,
        line,
        column,
        message,
      })),
      misfits: (given.domain.operators.length > 0 && fit?.misfits) || [],
      ...(knowledge.events.length > 0 && { events: knowledge.learnedEvents }),
      ...(actions > 0 && areCostsUntested(knowledge) && { areCostsUntested: true }),
      operators: model.operators.map((each) =>
        verdictOn(
          each,
          knowledge,
          labelledPlans.length > 0 ? judgeByPlans(each, model, labelledPlans) : judgeBySteps(each, knowledge, sourceOf),
        ),
      ),
      problems: (this.options.problems ?? []).map((each) => ({
        name: each.problem.name,
        file: each.file,
        solved: outcomes.get(each)?.solved,
        reason: outcomes.get(each)?.reason,
      })),
      knowledge,
    };
  }

  /** Does some work, but does not wait long for it once it is to stop: a planner or a world may take its time. */
  async #unlessAborted(work: () => Promise<void>): Promise<void> {
    const signal = this.#signal;
    let [timer, giveUp]: [ReturnType<typeof setTimeout> | undefined, () => void] = [undefined, () => {}];
    const grace = new Promise<void>((resolve) => {
      giveUp = () => {
        timer = setTimeout(resolve, GRACE_MILLISECONDS);
      };
    });
    if (signal.aborted) return;
    signal.addEventListener("abort", giveUp);
    try {
      await Promise.race([work(), grace]);
    } finally {
      signal.removeEventListener("abort", giveUp);
      clearTimeout(timer);
    }
  }

  #assess(failures: readonly string[] = [], rivals: number = 0): ReturnType<typeof fullAssessment> {
    const { knowledge } = this;
    const { model, evidence } = knowledge;
    const key = [model, evidence.version, failures.join(), rivals];
    if (this.#assessed?.key.every((each, i) => each === key[i])) return this.#assessed.assessment;
    const starts = [...this.#schedule.openings.values()].map(({ problem, state }) => ({
      state,
      universe: new Universe(model, problem.objects),
    }));
    const events = this.options.domain?.told.events.map(({ operator }) => operator);
    this.#assessed = { key, assessment: fullAssessment(knowledge, { events, starts, failures, rivals }) };
    return this.#assessed.assessment;
  }

  /** A problem that was not tried is unsolved if the model plainly has no plan for it. */
  async #planUntried(): Promise<void> {
    const { outcomes, openings } = this.#schedule;
    const { model } = this.knowledge;
    for (const [source, { problem, state, isWhole }] of hasChance(model) || this.#signal.aborted ? [] : openings) {
      if (outcomes.has(source) || !isWhole) continue;
      const { outcome } = await this.host.embedded().prepare(model, problem)({
        state,
        goals: conjuncts(problem.goal),
        ...LAST_SEARCH,
      });
      if (outcome === "unsolvable") outcomes.set(source, { solved: false, reason: "the model has no plan for it" });
    }
  }

  async #experiment(): Promise<Findings> {
    const schedule = this.#schedule;
    await this.#unlessAborted(() => schedule.run(() => this.#assess().testable));
    await this.#planUntried();
    const { model, evidence } = this.knowledge;
    const outcomes = this.#problems.map((each) => schedule.outcomes.get(each));
    const unsolved = this.#problems.filter((_, i) => outcomes[i]?.solved === false && !outcomes[i].limit);
    const names = listOf(
      unsolved.map(({ problem, file }) => file ?? problem.name),
      3,
    );
    const { testable: _, ...assessment } = this.#assess(
      unsolved.length > 0 ? [`it has no working plan for ${names}`] : [],
    );
    const { stopped, reason } = this.#whyStopped(assessment.confidence, outcomes);
    const events = this.options.domain?.told.events.map(({ operator }) => operator) ?? [];
    const unworked = namesOf(model.operators).filter((name) => !evidence.hasWorked(name) && !events.includes(name));
    return { ...assessment, stopped, reason: reason + tellUndone(outcomes, unworked), alternatives: [] };
  }

  get #abortion(): Ending | undefined {
    if (!this.#signal.aborted) return undefined;
    return this.#clock?.aborted
      ? { stopped: "time", reason: `the time limit of ${this.options.timeLimit} s was reached` }
      : { stopped: "interrupted", reason: "it was interrupted" };
  }

  #whyStopped(confidence: number, outcomes: readonly (ProblemOutcome | undefined)[]): Ending {
    const schedule = this.#schedule;
    if (this.#abortion) return this.#abortion;
    if (outcomes.some((each) => each?.limit === "memory")) return { stopped: "memory", reason: "out of memory" };
    if (schedule.isCutShort)
      return { stopped: "budget", reason: `the budget of ${plural(schedule.actions, "action")} is spent` };
    if (confidence >= SURE) return { stopped: "settled", reason: "sure enough" };
    return schedule.isWeary("audit")
      ? { stopped: "budget", reason: "the budget for finding experiments is spent, which more actions would raise" }
      : { stopped: "no-experiment", reason: "found no further experiment" };
  }

  async #fitPlans(plans: readonly PlanExample[]): Promise<Findings> {
    const [agent, { knowledge }] = [this.#agent, this];
    const testimonies = plans.map((each, i) => testimonyOf(each, i, knowledge.model));
    await this.#unlessAborted(async () => {
      await agent.begin({ ...plans[0].problem, goal: and([]) });
      agent.cycles.instruct({ kind: "plans", plans: testimonies });
      while (!(await agent.step()));
    });
    const wrong = namesOf(testimonies.filter((each) => isMisjudged(planToJudge(each), knowledge.model)));
    const { isFewest = true, alternatives = [] } = (agent.snapshot.meta.notes["fit-plans"] ?? {}) as Partial<PlanFit>;
    const { testable: _, ...assessment } = this.#assess(
      wrong.length > 0 ? [`it misjudges ${listOf(wrong, 3)}`] : [],
      alternatives.length,
    );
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
    return { ...assessment, ...(this.#abortion ?? ending), alternatives };
  }
}
