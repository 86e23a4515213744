import { createInterface } from "node:readline";
import type { Agent } from "../agent/agent.js";
import type { EpisodeSeries } from "../agent/episode-series.js";
import { valueFact } from "../logic/valuation.js";
import { didYouMean, InputError, printable } from "../support/errors.js";
import { turnTaker } from "../support/turns.js";
import { isDiscrepancy, levelOf } from "../trace/classify.js";
import type { TraceEvent } from "../trace/events.js";
import { mentions } from "../trace/filter.js";
import { changingValues } from "../trace/value-changes.js";
import type { Narrator } from "./narrator.js";
import { columns } from "./terminal.js";

interface ConsoleCommand {
  readonly usage: string;
  readonly does: string;
  run(rest: string): void | Promise<void>;
}

const STOPS: ReadonlyMap<string, (event: TraceEvent) => boolean> = new Map([
  ["discrepancy", isDiscrepancy],
  ["meta", (event: TraceEvent) => levelOf(event) === "metacognition"],
]);

function countIn(text: string): number {
  if (!/^([1-9]\d*)?$/.test(text)) throw new InputError(`expected a number above 0, found "${text}"`);
  return Number(text || 1);
}

/** Steps an agent by commands from standard input. */
export class StepConsole {
  #stopAt: ((event: TraceEvent) => boolean) | undefined;
  #reached = false;

  constructor(private readonly narrator: Narrator) {}

  readonly listen = (event: TraceEvent): void => {
    this.#reached ||= this.#stopAt?.(event) ?? false;
  };

  #commands(agent: Agent, series: EpisodeSeries): Map<string, ConsoleCommand> {
    const takeTurns = turnTaker();
    const advance = async (enough: () => boolean, verbose: boolean = false): Promise<void> => {
      this.narrator.detail = verbose ? "everything" : "actions";
      do {
        await series.step();
        await takeTurns();
      } while (!series.isOver && !enough());
    };
    const change =
      (truth: boolean) =>
      (fact: string): void => {
        agent.intervene(fact, truth);
        console.log("The agent will wait for one cycle, and then see the change.");
      };
    const list = (lines: readonly string[]): void => console.log(lines.map(printable).join("\n") || "(none)");
    const commands: ConsoleCommand[] = [
      {
        usage: "phase [N]",
        does: "run N phases (default 1), each with its meta cycle; an empty line runs one",
        run: (rest) => {
          let left = countIn(rest);
          return advance(() => --left === 0, true);
        },
      },
      {
        usage: "cycle [N]",
        does: "run to the end of the cycle, or of N cycles",
        run: (rest) => {
          let left = countIn(rest);
          return advance(() => agent.phase === "perceive" && --left === 0);
        },
      },
      {
        usage: "until discrepancy|meta",
        does: "run to the next discrepancy or meta event",
        run: (rest) => {
          this.#stopAt = STOPS.get(rest.toLowerCase());
          this.#reached = false;
          if (!this.#stopAt) throw new InputError('say "until discrepancy" or "until meta"');
          return advance(() => this.#reached);
        },
      },
      { usage: "run", does: "run to the end", run: () => advance(() => false) },
      {
        usage: "state [WORDS]",
        does: "draw the world as the agent sees it, or list the facts and values with these words",
        run: (rest) => {
          const { world } = agent.state;
          if (rest || !this.narrator.drawState())
            list([...world.facts(), ...world.valueFacts()].filter((fact) => !rest || mentions(fact, rest)));
          else for (const each of changingValues(agent.knowledge.model, world)) console.log(printable(valueFact(each)));
        },
      },
      {
        usage: "goals",
        does: "list the agent's goals",
        run: () =>
          list(
            agent.state.agenda.map(
              ({ formula, status, reason }) => `${status.padEnd(10)}${formula}${reason ? `: ${reason}` : ""}`,
            ),
          ),
      },
      {
        usage: "plan",
        does: "list the plan",
        run: () =>
          list(agent.state.plan?.steps.map((step, i) => `${i === agent.state.plan?.done ? ">" : " "} ${step}`) ?? []),
      },
      {
        usage: "model",
        does: "print the agent's current model, as PDDL",
        run: () => console.log(agent.knowledge.modelText()),
      },
      { usage: "goal FORMULA", does: "add a goal", run: (rest) => agent.addGoal(rest) },
      ...(["suspend", "resume", "drop"] as const).map((operation) => ({
        usage: `${operation} FORMULA`,
        does: `${operation} a goal`,
        run: (goal: string) => agent.operate({ operation, goal, reason: "the user said so" }),
      })),
      {
        usage: "set ATOM",
        does: "make a fact true in the world, or set a value: (= FLUENT NUMBER)",
        run: change(true),
      },
      { usage: "unset ATOM", does: "make a fact false in the world", run: change(false) },
      {
        usage: "help",
        does: "list these commands",
        run: () => console.log(columns([["command", "does"], ...commands.map(({ usage, does }) => [usage, does])])),
      },
      { usage: "quit", does: "end the run here, and save its files", run: () => series.stop() },
    ];
    return new Map(commands.map((command) => [command.usage.split(" ")[0], command]));
  }

  async run(agent: Agent, series: EpisodeSeries): Promise<void> {
    const commands = this.#commands(agent, series);
    const interactive = Boolean(process.stdin.isTTY);
    await series.begin();
    const input = createInterface({ input: process.stdin, output: interactive ? process.stderr : undefined });
    input.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
    const prompt = (): void => {
      input.setPrompt(`next: ${agent.phase}> `);
      if (interactive) input.prompt();
    };
    if (interactive) console.error('Type "help" for the commands.');
    prompt();
    try {
      for await (const line of input) {
        const [, word, rest] = line.trim().match(/^(\S*)\s*(.*)$/s) ?? [];
        const command = commands.get(word.toLowerCase() || "phase");
        if (!interactive) console.log(`> ${printable(line.trim())}`);
        let stepping: unknown;
        try {
          if (!command)
            throw new InputError(
              `there is no command "${printable(word)}"${didYouMean(word, commands.keys()) || '; try "help"'}`,
            );
          stepping = command.run(rest);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          console.error(error.message);
        }
        // A mistyped command is only reported, but a fault while the agent runs ends the run.
        await stepping;
        if (series.isOver) break;
        prompt();
      }
    } finally {
      input.close();
    }
    series.stop();
  }
}
