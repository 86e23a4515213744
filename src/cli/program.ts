import { Command, Option } from "commander";
import { MONITORING_KINDS } from "../cognition/settings.js";
import { DEFAULT_MAX_TOKENS, DEFAULT_TIMEOUT_SECONDS } from "../dialogue/defaults.js";
import { VERSION } from "../node/release.js";
import { amount, assignment, count, positiveNumber, repeated, risk, shard, wholeNumber } from "./arguments.js";
import {
  jsonOutcomeOption,
  memoryOption,
  seedOption,
  setOption,
  traceOption,
  worldCommandOption,
  worldOption,
  worldTimeoutOption,
} from "./options.js";
import { addTraceCommands } from "./trace-program.js";

const PROBLEM_ARGUMENT = "a PDDL problem; leave it out if the domain's file has it";
const PLANNERS = ["embedded", "fast-downward", "enhsp"];
const AUTO_OR_PLANNER = ["auto", ...PLANNERS];
const IN_PLACE_OF_ITS_WORLD = "a shell command that speaks the world protocol, to use in place of the domain's world";
const MCP_CALL_SECONDS = 45;
const MCP_CALL_ACTIONS = 2000;

/** Each command loads its own code when it runs, so that the others start fast. */
export function program(): Command {
  const midca = new Command("midca")
    .description("Agents that think about their own thinking.")
    .version(VERSION)
    .configureHelp({ subcommandTerm: (each) => each.name() })
    .addHelpText("after", "\nTo start, watch an agent repair its model:\n  midca run plant-protection")
    .exitOverride();
  const command = (name: string, description: string, example: string, parent: Command = midca): Command =>
    parent.command(name).description(description).addHelpText("after", `\nExample:\n  midca ${example}`);

  command(
    "run",
    "run an agent on a series of problems, carrying over what it learns",
    "run plant-protection --trace garden.jsonl",
  )
    .usage(
      "DOMAIN [PROBLEM...] [options]\n       midca run --model FILE (--world FILE | --world-command CMD) PROBLEM... [options]",
    )
    .argument(
      "[domain-and-problems...]",
      "a built-in domain (see midca list) or a domain folder, then problems by path or name (default: the domain's own series)",
    )
    .option("--model <file>", "the agent's model, a PDDL domain; use it in place of DOMAIN")
    .addOption(worldOption())
    .addOption(worldCommandOption())
    .addOption(worldTimeoutOption())
    .option(
      "--agent <name>",
      "the kind of agent: metacognitive (default), standard, no-learning, random, or one that the domain defines",
    )
    .option(
      "--planner <name>",
      `the agent's planner: ${AUTO_OR_PLANNER.join(", ")}, fast-slow, case-based, or one that the domain defines (default: auto)`,
    )
    .option(
      "--slow-planner <name>",
      "the planner that fast-slow falls back on when no stored plan or skill will do (default: embedded)",
    )
    .addOption(
      new Option("--expectations <kind>", "which unexpected changes the agent notices (default: state)").choices(
        MONITORING_KINDS,
      ),
    )
    .option(
      "--budget <cost>",
      "the most that the agent's actions may cost in one episode, probes included; it picks the most valuable goals within it",
      amount,
    )
    .option(
      "--curiosity <actions>",
      "spend up to this many actions in each episode on testing the model, even if all goals are met",
      wholeNumber,
    )
    .option(
      "--risk <chance>",
      'the highest acceptable probability of harming a protected goal, or "expected" to weigh gains against losses (default: 0)',
      risk,
    )
    .addOption(setOption())
    .addOption(
      new Option("--meta-planner <name>", "the planner of the metacognitive cycle")
        .choices(AUTO_OR_PLANNER)
        .default("auto"),
    )
    .addOption(seedOption())
    .option("--max-cycles <number>", "stop an episode after this many cycles (default: 10000)", count)
    .addOption(
      traceOption("write the trace to this file, as JSON Lines; in a team, each other agent gets a file beside it"),
    )
    .option("--save-model <file>", "write the agent's final model to this file, as PDDL")
    .addOption(memoryOption())
    .addOption(
      new Option(
        "--step",
        'step through the run with commands from standard input; type "help" there for a list',
      ).conflicts("json"),
    )
    .option("--json", "print the results as one JSON object, instead of narrating the run")
    .action(async (names, options) => (await import("./commands/run.js")).run(names, options));

  command(
    "repair",
    "test a draft PDDL domain against a world or example plans, and print it repaired",
    "repair draft.pddl --world world.pddl p01.pddl > model.pddl",
  )
    .usage(
      "DOMAIN [PROBLEM...] [options]\n       midca repair [MODEL] (--world FILE | --world-command CMD) PROBLEM... [options]\n       midca repair MODEL (--plan PROBLEM PLAN | --bad-plan PROBLEM PLAN)... [options]",
    )
    .argument(
      "[model-and-problems...]",
      "a draft PDDL domain or a domain folder (leave it out to learn from nothing), then PDDL problems",
    )
    .addOption(worldOption().conflicts(["plan", "badPlan"]))
    .addOption(worldCommandOption().conflicts(["plan", "badPlan"]))
    .addOption(worldTimeoutOption())
    .option("--plan <problem-and-plan...>", "a problem, and a plan for it that should work; may be repeated")
    .option("--bad-plan <problem-and-plan...>", "a problem, and a plan for it that should fail; may be repeated")
    .option("--actions <number>", "the most actions to take in the world (default: 2000)", wholeNumber)
    .option("--time-limit <seconds>", "stop after this long, with the best model so far", positiveNumber)
    .addOption(setOption())
    .option("--save-model <file>", "also write the repaired model to this file")
    .option("--report <file>", "write the report to this file, as one HTML page")
    .addOption(traceOption())
    .addOption(memoryOption())
    .addOption(seedOption())
    .option(
      "--never <step>",
      "never try such a step, as in '(erase ?disk)'; may be repeated",
      (step: string, earlier: string[] = []) => [...earlier, step],
    )
    .option("--json", "print the report and the model as one JSON object")
    .action(async (files, options) => (await import("./commands/repair.js")).repair(files, options));

  command(
    "chat",
    "talk to an agent while it works, at a terminal or through a pipe",
    "chat sleep-coach --base-url http://127.0.0.1:8080/v1 --talker-model NAME",
  )
    .argument("<name>", "a dialogue or a PDDL domain: a built-in name or a folder")
    .argument("[problems...]", "PDDL problems; the agent runs them in order, and takes your requests in the last one")
    .option("--base-url <url>", "the URL of an OpenAI-compatible server; put its API key, if any, in MIDCA_API_KEY")
    .option("--talker-model <name>", "the language model of the Talker, which answers you")
    .option(
      "--reasoner-model <name>",
      "the language model of the Reasoner, which thinks in the background (default: the Talker's)",
    )
    .addOption(
      new Option(
        "--wait <when>",
        "when the Talker waits for the Reasoner: by the dialogue's rule (belief), where waiting has paid off (arbiter), always or never",
      )
        .choices(["belief", "arbiter", "always", "never"])
        .default("belief"),
    )
    .option(
      "--timeout <seconds>",
      "how long a reply or a round of reasoning may take",
      positiveNumber,
      DEFAULT_TIMEOUT_SECONDS,
    )
    .option(
      "--max-tokens <number>",
      `the most tokens in one reply of a language model (default: ${DEFAULT_MAX_TOKENS})`,
      count,
    )
    .option("--memory <file>", "save the conversation and the Reasoner's belief in this file, and resume from it")
    .addOption(traceOption())
    .option("--knowledge <file>", "load and save what a PDDL agent learns, as run's --memory does")
    .addOption(worldCommandOption(IN_PLACE_OF_ITS_WORLD))
    .addOption(worldTimeoutOption())
    .option("--agent <name>", "the kind of PDDL agent, as for midca run")
    .option("--seed <number>", "the PDDL agent's random seed", wholeNumber)
    .option(
      "--pace <seconds>",
      "how long the PDDL agent pauses after each action (default: 0.3 at a terminal, else 0)",
      amount,
    )
    .action(async (name, problems, options) => (await import("./commands/chat.js")).chat(name, problems, options));

  command("new", "create a small starter domain, with a flaw for the agent to find", "new my-domain")
    .argument("<folder>", "a folder that is empty or does not exist")
    .option("--outside", "write the world as a Python program, as a template for your own environment")
    .action(async (folder, options) => (await import("./commands/new.js")).scaffold(folder, options));

  command("list", "show the built-in domains, experiments and Meta-XPs", "list").action(async () =>
    (await import("./commands/list.js")).list(),
  );

  command(
    "learn",
    "learn a model from recorded runs or from logs of calls, and print it",
    "learn model.pddl p01.pddl p01.traj > learned.pddl",
  )
    .argument("[model]", "a PDDL domain, whose actions may have empty bodies, or a domain folder; --log needs none")
    .argument(
      "[problem-and-trajectory...]",
      "trajectory files in the format of AMLGym, OffLAM, NOLAM, SAM or FAMA; put each one's PDDL problem, if any, before it",
    )
    .option("--trace <file>", "a trace to learn from; may be repeated", repeated)
    .option("--log <file...>", "logs with no states, each one episode: a plan, or JSON Lines of tool calls")
    .option("--report <file>", "with --log, write the report as one HTML page, with each type's life cycle")
    .option("--json", "print the report and the model as one JSON object")
    .action(async (model, files, options) =>
      options.log
        ? (await import("./commands/learn-logs.js")).learnLogs(model, files, options)
        : (await import("./commands/learn.js")).learn(model, files, options),
    );

  command(
    "experiment",
    "run or resume an experiment, and write its tables, figures and report",
    "experiment plant-protection --out results",
  )
    .argument("<name-or-file>", "a built-in experiment, a YAML file, or a folder of results")
    .requiredOption("--out <folder>", "the folder for the results; runs that it already holds are not repeated")
    .option("--trials <number>", "the number of trials at each point of the experiment's series", count)
    .option("--seeds <number>", "run with the seeds from 1 to this number", count)
    .option(
      "--set <name=value>",
      "set a parameter to a value, or to a comma-separated list of values; may be repeated",
      assignment,
    )
    .option("--domain <name-or-folder>", "use this domain in place of the experiment's own")
    .addOption(worldCommandOption(IN_PLACE_OF_ITS_WORLD))
    .addOption(worldTimeoutOption())
    .option("--training <number>", "the number of training episodes before the trials", wholeNumber)
    .option("--jobs <number>", "the number of worker threads (default: one for each core)", count)
    .addOption(
      new Option("--shard <K/N>", "split the runs into N shards, and run only shard K")
        .argParser(shard)
        .conflicts(["merge", "slurm"]),
    )
    .addOption(
      new Option(
        "--merge [folders...]",
        "run nothing, and combine the finished shards in --out and in these folders",
      ).conflicts("slurm"),
    )
    .option("--slurm [shards]", "run this many shards as a Slurm job array, then merge them (default: up to 16)", count)
    .action(async (name, options) => (await import("./commands/experiment.js")).experiment(name, options));

  addTraceCommands(command);

  command("check", "report the errors and warnings in PDDL files", "check domain.pddl problem.pddl")
    .argument("<domain>", "a PDDL domain")
    .argument("[problem]", PROBLEM_ARGUMENT)
    .addOption(jsonOutcomeOption())
    .action(async (domain, problem, options) => (await import("./commands/check.js")).check(domain, problem, options));

  command("plan", "find a plan", "plan domain.pddl problem.pddl --optimal")
    .argument("<domain>", "a PDDL domain")
    .argument("[problem]", PROBLEM_ARGUMENT)
    .option("--optimal", "find a plan of minimum cost")
    .addOption(new Option("--planner <name>", "the planner to use").choices(PLANNERS).default("embedded"))
    .option("--time-limit <seconds>", "give up after this long", positiveNumber)
    .option(
      "--memory-limit <megabytes>",
      "give up if the search needs more memory than this (default: 2048)",
      positiveNumber,
    )
    .option(
      "--memory <file>",
      "plan with what an agent has learned, and mark the steps that rest on something untested",
    )
    .addOption(jsonOutcomeOption())
    .action(async (domain, problem, options) => (await import("./commands/plan.js")).plan(domain, problem, options));

  command("validate", "check a plan, or a log of calls, step by step", "validate domain.pddl problem.pddl plan.txt")
    .usage("[options] <domain> [problem] <plan>, or <domain> [problem] --log <file...>")
    .argument("<domain>", "a PDDL domain")
    .argument("[problem]", PROBLEM_ARGUMENT)
    .argument("[plan]", "a plan file, with one (action arg...) on each line, or a planner's output")
    .option(
      "--log <file...>",
      "name each call of these logs that cannot work; with -, answer each line of standard input",
    )
    .option("--from-start", "with --log, take every fact to be false at first; otherwise the start is unknown")
    .option("--memory <file>", "go by what an agent has learned, and name the steps that rest on something untested")
    .addOption(jsonOutcomeOption())
    .action(async (domain, problem, plan, options) =>
      options.log
        ? (await import("./commands/validate-logs.js")).validateLogs([domain, problem, plan], options)
        : (await import("./commands/validate.js")).validate(domain, problem, plan, options),
    );

  command(
    "mcp",
    "serve midca's tools to a language model, as an MCP server on stdio",
    "mcp --world world.pddl --problem p01.pddl",
  )
    .addOption(worldOption("a PDDL domain to simulate as the world; the client may act in it but not read it"))
    .addOption(worldCommandOption())
    .addOption(worldTimeoutOption())
    .option("--problem <file>", "a PDDL problem for the world of --world or --world-command; may be repeated", repeated)
    .option(
      "--domain <name-or-folder>",
      "a domain that the client may act in, which runs the domain's code and world command; may be repeated",
      repeated,
    )
    .option("--trace <file>", "a trace that the client may ask about; may be repeated", repeated)
    .option("--time-limit <seconds>", "the longest that one call may take", positiveNumber, MCP_CALL_SECONDS)
    .option("--actions <number>", "the most actions that one call may take in a world", wholeNumber, MCP_CALL_ACTIONS)
    .action(async (options) => (await import("./commands/mcp.js")).mcp(options));

  command("setup", "install optional planners and environments into your cache folder", "setup fast-downward taxi")
    .argument("<names...>", "fast-downward, enhsp, or a domain whose world needs Python packages")
    .action(async (names) => (await import("./commands/setup.js")).setup(names));

  command(
    "doctor",
    "check the installation, or test that a world's command follows the protocol",
    'doctor --world-command "python3 world.py" problem.pddl',
  )
    .usage(
      "\n       midca doctor DOMAIN [PROBLEM...] [options]\n       midca doctor --world-command CMD PROBLEM... [options]",
    )
    .argument(
      "[domain-and-problems...]",
      "a domain whose domain.yaml has a world command, then problems by path or name",
    )
    .addOption(worldCommandOption())
    .addOption(worldTimeoutOption())
    .option("--model <file>", "a PDDL domain or a draft to take constants and actions from")
    .addOption(setOption())
    .action(async (names, options) =>
      names.length > 0 || Object.keys(options).length > 0
        ? (await import("./commands/doctor-world.js")).doctorWorld(names, options)
        : (await import("./commands/doctor.js")).doctor(),
    );

  return midca;
}
