import { Agent } from "../../agent/agent.js";
import { DEFAULT_KIND, kindOf } from "../../agent/domain.js";
import { EpisodeSeries } from "../../agent/episode-series.js";
import type { ProblemSource, RepairOptions } from "../../agent/repair/options.js";
import { Repairer } from "../../agent/repair/repairer.js";
import { summaryOf } from "../../agent/repair/sentences.js";
import { Knowledge } from "../../cognition/knowledge.js";
import { lineOf } from "../../node/line-file.js";
import { parseDraft } from "../../pddl/draft/read-draft.js";
import { parseDomain } from "../../pddl/read-domain.js";
import { parseOpenProblem } from "../../pddl/read-open-problem.js";
import { parsePlan } from "../../pddl/read-plan.js";
import { InputError, LimitError, type Source } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import { turnTaker } from "../../support/turns.js";
import type { TraceListener } from "../../trace/recorder.js";
import type { BaseReport, Complaint } from "../reports/formats.js";
import { complaintOf, type ReportSoFar, reporting } from "../reports/report.js";
import { runReport } from "../reports/run.js";
import type { RepairAnswer, RunAnswer } from "./answers.js";
import type { InputOf } from "./inputs.js";
import type { ToolContext, ToolReply } from "./job.js";
import { LIMITS } from "./limits.js";
import { planSource } from "./pddl-tools.js";
import { EMBEDDED_HOST, Stage, type StagedProblem } from "./stage.js";

/** Does work that makes a trace, and keeps as much of the trace's beginning as the limit allows. */
async function recorded<Answer extends BaseReport<"done">>(
  format: string,
  work: (found: ReportSoFar<Answer>, listener: TraceListener) => Promise<void>,
): Promise<ToolReply> {
  let recording = "";
  let isFull = false;
  const answer = await reporting<Answer>(format, async (found): Promise<"done"> => {
    await work(found, (event) => {
      if (isFull) return;
      recording += lineOf(event);
      isFull = recording.length > LIMITS.traceCharacters;
      if (isFull) found.warnings.push({ message: `the trace is too long, and is kept up to event ${event.id} only` });
    });
    return "done";
  });
  return { answer, recording };
}

function modelText(domain: string | undefined, stage: Stage): Source | undefined {
  return domain === undefined ? stage.ownModel : { file: "domain", text: domain };
}

async function problemsFor(stage: Stage, asked: readonly string[] | undefined): Promise<StagedProblem[]> {
  const problems = await stage.problems(asked);
  if (problems.length === 0) throw new InputError('this world has no problem of its own: give "problems"');
  return problems;
}

function opened({ text, file, path }: StagedProblem): ProblemSource {
  return { problem: parseOpenProblem(text, file), file: path };
}

async function groundsOf(input: InputOf<"repair">, stage: Stage, warnings: Complaint[]): Promise<RepairOptions> {
  if (input.plans?.length) {
    if (input.problems?.length)
      throw new InputError('with "plans", each problem goes beside its plan, not in "problems"');
    const plans = input.plans.map(({ problem, plan, isBad }, i) => ({
      ...opened(stage.problem(problem, `plans[${i}].problem`)),
      name: `plans[${i}]`,
      steps: parsePlan(planSource(plan, `plans[${i}].plan`), (warning) => warnings.push(complaintOf(warning))),
      isBad,
    }));
    return { plans };
  }
  const problems = await problemsFor(stage, input.problems);
  const domain = await stage.domain({ problems });
  // A simulator must understand the problems, whatever the draft makes of them.
  if (!domain.isOutside) domain.problems(problems.map(({ file }) => file));
  return { domain, problems: problems.map(opened), world: domain.createWorld({ seed: input.seed }) };
}

export function repair(input: InputOf<"repair">, { offer, format, signal }: ToolContext): Promise<ToolReply> {
  return recorded<RepairAnswer>(format, async (found, listener) => {
    const stage = new Stage(offer, input.world);
    const source = modelText(input.domain, stage);
    const draft = source && parseDraft(source.text, source.file);
    const grounds = await groundsOf(input, stage, found.warnings);
    const actions = Math.min(input.actions ?? offer.actions, offer.actions);
    const options = { ...grounds, draft, actions, signal, seed: input.seed, listeners: [listener] };
    const { knowledge: _, ...report } = await new Repairer(options, EMBEDDED_HOST)
      .run()
      .finally(() => grounds.world?.close?.());
    Object.assign(found, { summary: `${report.advice} ${summaryOf(report)}` }, report);
    // What was right all along is most of a report, and no news.
    found.operators = report.operators.map((operator) => ({
      ...operator,
      literals: operator.literals.filter(({ change, status }) => change || status !== "confirmed"),
    }));
    if (report.stopped === "interrupted") signal.throwIfAborted();
  });
}

export function run(input: InputOf<"run">, { offer, format, signal }: ToolContext): Promise<ToolReply> {
  return recorded<RunAnswer>(format, async (found, listener) => {
    const stage = new Stage(offer, input.world);
    const source = modelText(input.domain, stage);
    if (!source) throw new InputError('this world gives its agent no model: give "domain"');
    const given = parseDomain(source.text, source.file);
    const staged = await problemsFor(stage, input.problems);
    const domain = await stage.domain({ model: given, problems: staged, config: input.config });
    const problems = domain
      .problems(staged.map(({ file }) => file))
      .map(({ problem }, i) => ({ problem, file: staged[i].path }));
    const kind = input.agent ?? DEFAULT_KIND;
    const { model: own } = kindOf(domain, kind);
    const model = input.domain === undefined ? own : given;
    if (!domain.isOutside) domain.checkModel(model);

    const most = Math.min(input.actions ?? offer.actions, offer.actions);
    let actions = 0;
    const count: TraceListener = (event) => void (event.type === "world" && event.step && actions++);
    const agent = new Agent(domain, {
      kind,
      seed: input.seed,
      knowledge: new Knowledge(model),
      listeners: [listener, count],
      onWarning: (message) => found.warnings.push({ message }),
    });
    const series = new EpisodeSeries(agent, problems);
    const isSpent = (): boolean => actions >= most && agent.phase === "act";
    try {
      const takeTurns = turnTaker();
      for (await series.begin(); !series.isOver && !signal.aborted && !isSpent(); await takeTurns())
        await series.step();
      const isCutShort = !series.isOver;
      series.stop();
      const { knowledge } = agent;
      Object.assign(found, runReport(series.results, knowledge.repairs, agent));
      if (knowledge.repairs.length + knowledge.inventions.length > 0) found.model = knowledge.modelText();
      if (isCutShort) throw signal.reason ?? new LimitError(`the limit of ${plural(most, "action")} was reached`);
    } finally {
      await agent.close();
    }
  });
}
