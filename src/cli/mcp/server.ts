import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import PQueue from "p-queue";
import type * as z from "zod";
import { SCHEMAS } from "../../generated/answer-schemas.js";
import { VERSION } from "../../node/release.js";
import { MidcaError } from "../../support/errors.js";
import type { BaseReport } from "../reports/formats.js";
import { failedReport, hasFailed } from "../reports/report.js";
import type { ToolName } from "./answers.js";
import { DESCRIPTIONS, instructionsFor } from "./descriptions.js";
import { INPUTS } from "./inputs.js";
import { formatOf, type ToolJob, type ToolReply } from "./job.js";
import { LIMITS } from "./limits.js";
import type { Offer } from "./offer.js";
import { ToolThread } from "./tool-thread.js";
import { TraceShelf } from "./trace-shelf.js";

/** The arguments that the server reads itself. */
interface CommonInput {
  readonly seconds?: number;
  readonly trace?: string;
}

/** Hands each call to a thread, so that this one is always free to hear the client. */
class Dispatcher {
  readonly #queue = new PQueue({ concurrency: LIMITS.calls });
  readonly #traces: TraceShelf;
  #idle: ToolThread[] = [];

  constructor(private readonly offer: Offer) {
    this.#traces = new TraceShelf(offer.traces);
  }

  async answer(tool: ToolName, input: CommonInput, signal: AbortSignal): Promise<BaseReport & CommonInput> {
    const { offer } = this;
    try {
      const seconds = Math.min(input.seconds ?? offer.seconds, offer.seconds);
      const trace = input.trace === undefined ? undefined : this.#traces.find(input.trace);
      const job = { tool, input, offer, seconds, trace };
      const { answer, recording } = await this.#queue.add(() => this.#perform(job, signal));
      return recording ? { ...answer, trace: this.#traces.keep(tool, recording) } : answer;
    } catch (error) {
      if (error instanceof MidcaError) return failedReport(formatOf(tool), error);
      throw error;
    }
  }

  /** The queue is not given the signal, or it would free a place before the work there had stopped. */
  #perform(job: ToolJob, signal: AbortSignal): Promise<ToolReply> {
    signal.throwIfAborted();
    this.#idle = this.#idle.filter(({ isUsable }) => isUsable);
    const thread = this.#idle.pop() ?? new ToolThread(this.offer.worlds.some(({ isOutside }) => isOutside));
    return thread.perform(job, signal).finally(() => this.#idle.push(thread));
  }
}

export function mcpServer(offer: Offer): McpServer {
  const server = new McpServer({ name: "midca", version: VERSION }, { instructions: instructionsFor(offer) });
  const dispatcher = new Dispatcher(offer);
  const hasOutside = offer.worlds.some(({ isOutside }) => isOutside);
  for (const tool of Object.keys(INPUTS) as ToolName[]) {
    // What a step does in an outside world is not ours to vouch for.
    const reachesOut = hasOutside && ["repair", "run", "worlds"].includes(tool);
    server.registerTool(
      tool,
      {
        description: DESCRIPTIONS[tool],
        inputSchema: INPUTS[tool] as z.ZodType<object>,
        outputSchema: SCHEMAS.get(tool),
        annotations: { readOnlyHint: !reachesOut, openWorldHint: reachesOut },
      },
      async (input: CommonInput, { mcpReq }: ServerContext): Promise<CallToolResult> => {
        const answer = await dispatcher.answer(tool, input, mcpReq.signal);
        return {
          content: [{ type: "text", text: JSON.stringify(answer) }],
          structuredContent: { ...answer },
          // Finding errors is what `check` is for.
          isError: hasFailed(answer.outcome) && !(tool === "check" && answer.outcome === "bad-input"),
        };
      },
    );
  }
  return server;
}
