import { learnFromLogs } from "../../learning/logs/learn-logs.js";
import { textLog } from "../../logic/logs/log-reader.js";
import { parseDomain } from "../../pddl/read-domain.js";
import { validateLogReport } from "../reports/logs.js";
import { reporting } from "../reports/report.js";
import type { LearnLogAnswer } from "./answers.js";
import type { InputOf } from "./inputs.js";
import type { ToolContext, ToolReply } from "./job.js";

export async function learnLog(
  { logs, domain }: InputOf<"learn_log">,
  { format, signal }: ToolContext,
): Promise<ToolReply> {
  const answer = await reporting<LearnLogAnswer>(format, async (found): Promise<"done"> => {
    const model = domain === undefined ? undefined : parseDomain(domain, "domain");
    Object.assign(
      found,
      await learnFromLogs(
        logs.map((text, i) => textLog(text, `logs[${i}]`)),
        { model, signal },
      ),
    );
    return "done";
  });
  return { answer };
}

export async function validateLog({ domain, log, fromStart }: InputOf<"validate_log">): Promise<ToolReply> {
  return {
    answer: await validateLogReport({ domain: () => ({ file: "domain", text: domain }), fromStart }, [textLog(log)]),
  };
}
