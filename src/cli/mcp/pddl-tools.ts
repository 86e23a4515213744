import { embeddedPlanner } from "../../node/embedded-planner.js";
import { printSignature } from "../../pddl/print.js";
import { parseOpenProblem } from "../../pddl/read-open-problem.js";
import { isAction } from "../../pddl/snaps.js";
import type { Operator } from "../../pddl/syntax.js";
import type { Source } from "../../support/errors.js";
import { checkReport, planReport, validateReport } from "../reports/pddl.js";
import { reporting } from "../reports/report.js";
import type { WorldsAnswer } from "./answers.js";
import type { InputOf } from "./inputs.js";
import type { ToolContext, ToolReply } from "./job.js";
import { LIMITS } from "./limits.js";
import { Stage } from "./stage.js";

function taskOf(
  { domain, problem = "", world }: InputOf<"check">,
  { offer }: ToolContext,
): [domain: () => Source, problem: () => Source] {
  return [() => ({ file: "domain", text: domain }), () => new Stage(offer, world).problem(problem, "problem")];
}

export function planSource(steps: string | readonly string[], file: string): Source {
  return { file, text: [steps].flat().join("\n") };
}

export async function check(input: InputOf<"check">, context: ToolContext): Promise<ToolReply> {
  const [domain, problem] = taskOf(input, context);
  return { answer: await checkReport(domain, input.problem ? problem : undefined) };
}

export async function plan(input: InputOf<"plan">, context: ToolContext): Promise<ToolReply> {
  const options = { optimal: input.optimal, megabytes: LIMITS.megabytes, signal: context.signal };
  return { answer: await planReport(...taskOf(input, context), embeddedPlanner, options) };
}

export async function validate(input: InputOf<"validate">, context: ToolContext): Promise<ToolReply> {
  return { answer: await validateReport(...taskOf(input, context), () => planSource(input.plan, "plan")) };
}

export async function worlds(input: InputOf<"worlds">, { offer, format }: ToolContext): Promise<ToolReply> {
  const answer = await reporting<WorldsAnswer>(format, async (found): Promise<"done"> => {
    const stage = new Stage(offer, input.world);
    const isList = input.world === undefined && input.problem === undefined;
    found.worlds = (isList ? offer.worlds : [stage.world]).map(({ name, description, problems }) => ({
      name,
      description,
      problems: [...problems.keys()],
    }));
    if (isList) {
      found.traces = [...offer.traces.keys()];
      return "done";
    }
    const [first] = await stage.problems(input.problem === undefined ? [] : [input.problem]);
    const domain = await stage.domain();
    found.model = stage.ownModel?.text;
    found.problem = first?.text.slice(0, LIMITS.shownCharacters);
    if (found.problem !== first?.text)
      found.warnings.push({ message: "the problem is too long to show whole; give it to other tools by its name" });
    found.agents = [...domain.kinds.keys()];
    const isOwn = ({ name }: Operator): boolean => !domain.told.events.some(({ operator }) => operator === name);
    if (!domain.isOutside)
      found.actions = domain.model.domain.operators.filter(isAction).filter(isOwn).map(printSignature);
    else if (first) {
      // An outside world names its actions only when it is reset.
      const world = domain.createWorld();
      try {
        found.actions = (await world.reset(parseOpenProblem(first.text, first.file), first.path)).actions;
      } finally {
        await world.close?.();
      }
    }
    return "done";
  });
  return { answer };
}
