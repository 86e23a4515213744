import { type MessagePort, parentPort } from "node:worker_threads";
import { cleanUpAll } from "../../node/at-exit.js";
import { LimitError } from "../../support/errors.js";
import { abridge } from "./abridge.js";
import { repair, run } from "./acting.js";
import type { ToolName } from "./answers.js";
import type { InputOf } from "./inputs.js";
import { formatOf, outOfTime, type ToolContext, type ToolJob, type ToolReply } from "./job.js";
import { learnLog, validateLog } from "./log-tools.js";
import { check, plan, validate, worlds } from "./pddl-tools.js";
import { show, summary, why, whyNotTool } from "./trace-tools.js";

type ToolWork<Tool extends ToolName> = (input: InputOf<Tool>, context: ToolContext) => Promise<ToolReply>;

const TOOLS: { readonly [Tool in ToolName]: ToolWork<Tool> } = {
  check,
  plan,
  validate,
  learn_log: learnLog,
  validate_log: validateLog,
  worlds,
  repair,
  run,
  trace_summary: summary,
  trace_why: why,
  trace_why_not: whyNotTool,
  trace_show: show,
};

const port = parentPort as MessagePort;
let current = new AbortController();

async function perform({ tool, input, offer, seconds, trace }: ToolJob): Promise<void> {
  current = new AbortController();
  const timer = setTimeout(() => current.abort(outOfTime(seconds)), 1000 * seconds);
  const context = { offer, trace, format: formatOf(tool), signal: current.signal };
  const { answer, recording } = await TOOLS[tool](input as never, context);
  clearTimeout(timer);
  port.postMessage({ answer: abridge(answer), recording } satisfies ToolReply);
}

// Standard output is the protocol's, whatever a domain's code may print.
process.stdout.write = process.stderr.write.bind(process.stderr);

port.on("message", (message: ToolJob | "cancel") => {
  if (message !== "cancel") return perform(message);
  current.abort(new LimitError("the call was cancelled"));
  return cleanUpAll();
});
