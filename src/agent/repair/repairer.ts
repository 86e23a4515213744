import { Knowledge } from "../../cognition/knowledge.js";
import { eventNamesIn } from "../../cognition/settings.js";
import { COST_TEXT } from "../../learning/evidence/transition.js";
import type { PlanFit } from "../../learning/plans/fit-plans.js";
import { isMisjudged, planToJudge } from "../../learning/plans/labelled-plan.js";
import { avoidanceOf } from "../../learning/safety/signs.js";
import { startOf } from "../../logic/start.js";
import { parseStep } from "../../logic/step.js";
import type { DraftFile } from "../../pddl/draft/read-draft.js";
import { namesOf } from "../../pddl/formulas.js";
import { refuseHierarchy } from "../../pddl/networks.js";
import { printConstraint, printFormula } from "../../pddl/print.js";
import { type DomainFile, parseDomain } from "../../pddl/read-domain.js";
import { refuseTime } from "../../pddl/snaps.js";
import { and, type Domain } from "../../pddl/syntax.js";
import { didYouMean, InputError } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import type { TraceEvent } from "../../trace/events.js";
import type { LabelledPlan } from "../../trace/inputs.js";
import { stillWorld } from "../../worlds/still-world.js";
import { Agent } from "../agent.js";
import { buildDomain } from "../build-domain.js";
import { type AgentDomain, DEFAULT_KIND } from "../domain.js";
import type { Host } from "../host.js";
import { Assessor, type Findings } from "./assessor.js";
import { Deadline } from "./deadline.js";
import { byAction } from "./durative-status.js";
import { judgeBySteps, reportOnOperator } from "./literal-status.js";
import { learnOpenWorld } from "./open-world.js";
import { DEFAULT_ACTIONS, type PlanExample, type ProblemSource, type RepairOptions } from "./options.js";
import { judgeByPlans } from "./plan-status.js";
import type { RepairReport } from "./report.js";
import { Schedule } from "./schedule.js";
import { tidyText } from "./tidy.js";

/** A report, and all that the agent learned on the way. */
export interface RepairResult extends RepairReport {
  readonly knowledge: Knowledge;
}

/** What a repair with no draft starts from. */
export function emptyDraft(name: string): DomainFile {
  return parseDomain(`(define (domain ${name})\n  (:requirements :strips)\n)\n`, "the empty model");
}

/** @throws InputError if a plan that should work has a step that no edit of a literal could allow. */
function labelledPlanOf(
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
export class Repairer {
  readonly knowledge: Knowledge;
  readonly #agent: Agent;
  readonly #problems: readonly ProblemSource[];
  readonly #schedule: Schedule;
  readonly #deadline: Deadline;
  readonly #assessor: Assessor;
  /** The first event of each episode, with its problem. */
  readonly #episodes: { readonly id: number; readonly problem: string }[] = [];

  readonly #breaches: NonNullable<RepairReport["breaches"]>[number][] = [];

  constructor(
    private readonly options: RepairOptions,
    host: Host,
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
    this.#deadline = new Deadline(options);
    this.#problems = [...problems, ...plans];
    this.knowledge = options.knowledge ?? new Knowledge(draft ?? emptyDraft(problems[0].problem.domain));
    const { given } = this.knowledge;
    for (const { problem } of plans) refuseHierarchy("a repair from plans", {}, problem);
    if (plans.length > 0) refuseTime(given.domain, "a repair from plans");
    this.#schedule = new Schedule(() => this.#agent, problems, actions, { ...options, signal: this.#deadline.signal });
    const note = (event: TraceEvent): void => {
      if (event.type === "episode") this.#episodes.push({ id: event.id, problem: event.problem });
      if (event.type === "breach")
        this.#breaches.push({ step: event.step, constraint: event.constraint, event: event.id });
    };
    const domain = options.domain
      ? withDraft(options.domain, given)
      : buildDomain({ model: given, truth: given }, {}, host);
    const events = eventNamesIn(domain.told);
    this.#assessor = new Assessor(this.knowledge, this.#schedule, this.#deadline, events, host.embedded());
    const { planner = "embedded", tries = 1 } = domain.kinds.get(DEFAULT_KIND) ?? {};
    this.#agent = new Agent(domain, {
      world: world ?? stillWorld(),
      seed,
      learner,
      knowledge: this.knowledge,
      planner,
      metaPlanner: "embedded",
      settings: { metacognition: true, fitVocabulary: true, tries, never: options.never },
      listeners: [this.#schedule.listen, note, ...listeners],
    });
  }

  async run(): Promise<RepairResult> {
    const { knowledge } = this;
    const { plans = [] } = this.options;
    await this.#deadline.run(async () => {
      for (const source of this.#problems) if (!this.#deadline.signal.aborted) await this.#schedule.look(source);
    });
    if (knowledge.open.evidence.steps.length > 0)
      return { ...(await learnOpenWorld(this.#agent, this.options, this.#deadline)), knowledge };
    if (knowledge.model.operators.length === 0)
      throw new InputError(
        'there is nothing to start from: no draft names an action, and no reply to a reset has "actions"',
      );
    const ending = await (plans.length > 0 ? this.#fitPlans(plans) : this.#experiment());
    const { actions, refused, outcomes } = this.#schedule;
    const { given, model, fit } = knowledge;
    const { labelledPlans } = knowledge.evidence;
    const withheld = knowledge.withheld.tell(model, knowledge.inquiry);
    const deadEnds = knowledge.signs.all.flatMap((each) =>
      each.of === "loss" ? printConstraint(avoidanceOf(each)) : [],
    );
    const inventions = knowledge.invented;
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
      ...(inventions.length > 0 && { inventions }),
      ...(knowledge.methodRepairs.length > 0 && { methods: knowledge.methodRepairs }),
      ...(withheld.length > 0 && { withheld }),
      ...(deadEnds.length > 0 && { deadEnds }),
      ...(this.#breaches.length > 0 && { breaches: this.#breaches }),
      ...(knowledge.events.length > 0 && { events: knowledge.learnedEvents }),
      ...(actions > 0 && areCostsUntested(knowledge) && { areCostsUntested: true }),
      operators: byAction(
        model.operators
          .slice(0, knowledge.draft.domain.operators.length)
          .map((each) =>
            reportOnOperator(
              each,
              knowledge,
              labelledPlans.length > 0
                ? judgeByPlans(each, model, labelledPlans)
                : judgeBySteps(each, knowledge, sourceOf),
            ),
          ),
        knowledge,
        sourceOf,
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

  async #experiment(): Promise<Findings> {
    await this.#deadline.run(() => this.#schedule.run(this.#assessor));
    return this.#assessor.ofExperiments(this.#problems);
  }

  async #fitPlans(plans: readonly PlanExample[]): Promise<Findings> {
    const [agent, { knowledge }] = [this.#agent, this];
    const labelled = plans.map((each, i) => labelledPlanOf(each, i, knowledge.model));
    await this.#deadline.run(async () => {
      await agent.begin({ ...plans[0].problem, goal: and([]) });
      agent.cycles.instruct({ kind: "plans", plans: labelled });
      while (!(await agent.step()));
    });
    const wrong = namesOf(labelled.filter((each) => isMisjudged(planToJudge(each), knowledge.model)));
    return this.#assessor.ofPlans(wrong, (agent.snapshot.meta.notes["fit-plans"] ?? {}) as Partial<PlanFit>);
  }
}
