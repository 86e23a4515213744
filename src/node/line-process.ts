import type { SpawnOptions } from "node:child_process";
import { ExternalError } from "../support/errors.js";
import { afterSeconds } from "../support/timer.js";
import { type ProcessGroup, spawnGroup } from "./child.js";
import { MEGABYTE } from "./sizes.js";

const MAX_LINE_MEGABYTES = 64;
const MAX_UNREAD_LINES = 1000;
const GRACE_SECONDS = 2;

/** How long a reply may take, unless the user says otherwise. */
export const DEFAULT_REPLY_SECONDS = 30;
/** How much of a bad line an error shows. */
export const QUOTED_LINE_CHARACTERS = 200;

/** How a world broke the protocol: it ended, gave no reply, printed something else, or replied in the wrong shape. */
export type Breach = "end" | "silence" | "noise" | "shape";

export class ProtocolError extends ExternalError {
  constructor(
    readonly breach: Breach,
    message: string,
  ) {
    super(message);
  }
}

/** A shell command that answers each line written to it with one line. Its standard error passes through. */
export class LineProcess {
  readonly #group: ProcessGroup;
  readonly #ended: Promise<void>;
  #lines: string[] = [];
  #partial = "";
  #fault: readonly [Breach, string] | undefined;
  #wake: () => void = () => {};

  constructor(
    command: string,
    private readonly seconds: number,
    options: Pick<SpawnOptions, "cwd" | "env">,
  ) {
    this.#group = spawnGroup(command, [], { ...options, shell: true });
    const { child, end } = this.#group;
    child.stderr.pipe(process.stderr);
    // A broken pipe means that the process has ended, which is reported when it closes.
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => this.#receive(chunk));
    child.once("exit", end);
    this.#ended = new Promise((resolve) => {
      const finish = (fault: string): void => {
        this.#receive("\n");
        this.#fail("end", fault);
        resolve();
      };
      child.once("error", (error) => finish(`could not be started (${error.message})`));
      child.once("close", (code, signal) =>
        finish(code === null ? `was killed by ${signal}` : `exited with status ${code}`),
      );
    });
  }

  #receive(chunk: string): void {
    const parts = chunk.split("\n");
    parts[0] = this.#partial + parts[0];
    this.#partial = parts.pop() ?? "";
    for (const line of parts) if (line.trim()) this.#lines.push(line);
    if (this.#partial.length > MAX_LINE_MEGABYTES * MEGABYTE) {
      this.#partial = "";
      this.#fail("noise", `printed a line longer than the limit of ${MAX_LINE_MEGABYTES} MB`);
    } else if (this.#lines.length > MAX_UNREAD_LINES)
      this.#fail("noise", "printed many more lines than it was asked for");
    this.#wake();
  }

  #fail(breach: Breach, fault: string): void {
    this.#fault ??= [breach, fault];
    this.#group.end();
    this.#wake();
  }

  async ask(request: string): Promise<string> {
    if (this.#lines.length > 0)
      throw new ProtocolError(
        "noise",
        `the world printed a line that answers no request: ${this.#lines[0].slice(0, QUOTED_LINE_CHARACTERS)}`,
      );
    this.#group.child.stdin.write(`${request}\n`);
    const timer = afterSeconds(this.seconds, () =>
      this.#fail("silence", `gave no reply within ${this.seconds} s (does it flush its output?)`),
    );
    while (this.#lines.length === 0 && !this.#fault) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    clearTimeout(timer);
    const line = this.#lines.shift();
    if (line !== undefined) return line;
    const [breach, fault] = this.#fault as [Breach, string];
    throw new ProtocolError(breach, `the world ${fault}; the request was ${request}`);
  }

  /** Closes its input, and ends it if it does not then end by itself. If it does, this is its exit status. */
  async close(seconds: number = GRACE_SECONDS): Promise<number | undefined> {
    const { child, end } = this.#group;
    child.stdin.end();
    const timer = afterSeconds(seconds, end);
    await this.#ended;
    clearTimeout(timer);
    return child.exitCode ?? undefined;
  }
}
