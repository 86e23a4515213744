import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isPartial } from "../logic/coverage.js";
import { atomOf, readingsIn, State } from "../logic/state.js";
import { Valuation } from "../logic/valuation.js";
import { printProblem } from "../pddl/print.js";
import type { Atom, Problem } from "../pddl/syntax.js";
import { obtain } from "../support/collections.js";
import { printable } from "../support/errors.js";
import { STRAY_BYTE } from "../support/stray-bytes.js";
import { REPLY, tellWrongFields } from "../worlds/reply.js";
import type { Observation, ResetOptions, Turn, World } from "../worlds/world.js";
import { noteRead } from "./files-read.js";
import {
  type Breach,
  DEFAULT_REPLY_SECONDS,
  LineProcess,
  ProtocolError,
  QUOTED_LINE_CHARACTERS,
} from "./line-process.js";
import { temporaryFolder, writeScratch } from "./scratch.js";
import { filesNamedIn } from "./shell.js";

/** Where `import midca_world` finds it. */
const PYTHON_MODULES = fileURLToPath(new URL("../../python", import.meta.url));

/** How to run a world's command. */
export interface ProcessOptions {
  /** The seconds that a reply may take; 30 by default. */
  readonly timeout?: number;
  /** The folder to run it in; by default, the present one. */
  readonly cwd?: string;
  /** @internal A folder of programs that go before those on the PATH. It is asked for when the command starts. */
  readonly programs?: () => string;
}

function environmentFor({ programs }: ProcessOptions): NodeJS.ProcessEnv {
  const { PATH, PYTHONPATH } = process.env;
  const joined = (...folders: (string | undefined)[]): string => folders.filter(Boolean).join(delimiter);
  // Python would otherwise order its sets anew in each process, and a seed would not repeat a run.
  return {
    PYTHONHASHSEED: "0",
    ...process.env,
    PYTHONPATH: joined(PYTHONPATH, PYTHON_MODULES),
    ...(programs && { PATH: joined(programs(), PATH) }),
  };
}

/** A world in another process, which speaks the world protocol on its standard input and output. */
export class ProcessWorld implements World {
  /** @internal */
  readonly isOurs = true;
  /** @internal The last reply as it was sent, with the fields that are passed over. */
  sent: Readonly<Record<string, unknown>> = {};
  #process: LineProcess | undefined;
  #isSpent = false;
  #state = State.of([]);
  readonly #atoms = new Map<string, Atom>();
  #measures: Readonly<Record<string, number>> = {};

  /**
   * @param command A shell command line, started at the first request. If it fails, the next reset starts it again.
   */
  constructor(
    private readonly command: string,
    private readonly options: ProcessOptions = {},
  ) {
    for (const file of filesNamedIn(command, options.cwd ?? ".")) noteRead(file);
  }

  async reset(problem: Problem, file?: string, options?: ResetOptions): Promise<Observation> {
    if (this.#isSpent) {
      await this.close();
      [this.#process, this.#isSpent] = [undefined, false];
    }
    this.#measures = {};
    this.#atoms.clear();
    this.#state = this.#state.valued(Valuation.NONE);
    if (file) return this.#ask({ type: "reset", problem: resolve(file), ...options });
    const [folder, remove] = temporaryFolder("midca-problem-");
    writeScratch(join(folder, "problem.pddl"), printProblem(problem));
    return this.#ask({ type: "reset", problem: join(folder, "problem.pddl"), ...options }).finally(remove);
  }

  act(step: string, turn?: Turn): Promise<Observation> {
    return this.#ask({ type: "act", action: step, ...turn });
  }

  wait(turn?: Turn, until?: number): Promise<Observation> {
    return this.#ask({ type: "wait", until, ...turn });
  }

  cancel(step: string): Promise<Observation> {
    return this.#ask({ type: "cancel", action: step });
  }

  /** The latest value of each measure that a reply of this episode has had. */
  measures(): Readonly<Record<string, number>> {
    return this.#measures;
  }

  async close(): Promise<void> {
    await this.dismiss();
  }

  /** @internal Closes it, and returns its exit status if it ended by itself within so many seconds. */
  async dismiss(seconds?: number): Promise<number | undefined> {
    this.#isSpent = true;
    return this.#process?.close(seconds);
  }

  #ask(request: object): Promise<Observation> {
    return this.#exchange(request).catch((error: unknown) => {
      this.#isSpent = true;
      throw error;
    });
  }

  async #exchange(request: object): Promise<Observation> {
    const { timeout = DEFAULT_REPLY_SECONDS, cwd } = this.options;
    this.#process ??= new LineProcess(this.command, timeout, { cwd, env: environmentFor(this.options) });
    const line = await this.#process.ask(JSON.stringify(request));
    const refuse = (fault: string, breach: Breach = "shape"): never => {
      throw new ProtocolError(
        breach,
        `the world's reply to ${JSON.stringify(request)} ${fault}: ${printable(line.slice(0, QUOTED_LINE_CHARACTERS))}`,
      );
    };
    let json: unknown;
    try {
      json = JSON.parse(line.trim());
    } catch {
      refuse("is not JSON (a world's own messages belong on standard error)", "noise");
    }
    const reply = REPLY.safeParse(json);
    if (!reply.success) return refuse(printable(tellWrongFields(reply.error)));
    this.sent = json as Record<string, unknown>;
    const garbled =
      line.includes(STRAY_BYTE) &&
      Object.entries(reply.data).find((field) => JSON.stringify(field).includes(STRAY_BYTE));
    if (garbled) refuse(`is wrong at "${garbled[0]}" (a character is not valid UTF-8; write replies as UTF-8)`);
    const { facts, values, measures, ...rest } = reply.data;
    if (measures) this.#measures = { ...this.#measures, ...measures };
    // A whole reply shares the tables of the last, but a partial one must show just what it reports.
    const kept = isPartial(rest) ? Valuation.NONE : this.#state.valuation;
    const atoms = facts.map((text) => obtain(this.#atoms, text, () => atomOf(text)));
    this.#state = this.#state.replaced(atoms).valued(kept.with(readingsIn(values)));
    return { state: this.#state, ...rest };
  }
}
