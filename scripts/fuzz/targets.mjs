// Each reader, with samples to damage and what a user would go on to do with what it accepts.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { Agent } from "../../src/agent/agent.ts";
import { fork } from "../../src/agent/fork/fork.ts";
import { Repairer } from "../../src/agent/repair/repairer.ts";
import { planReport, validateReport } from "../../src/cli/reports/pddl.ts";
import { modelAt } from "../../src/dialogue/endpoint.ts";
import { importDialogue, openChat, superviseAgent } from "../../src/dialogue/open-chat.ts";
import { loadExperiment } from "../../src/experiments/config.ts";
import { experimentIn, ResultFolder } from "../../src/experiments/folder.ts";
import { runsOf } from "../../src/experiments/runs.ts";
import { validatePlan } from "../../src/logic/validate.ts";
import { whyNot } from "../../src/metacognition/questions/why-not.ts";
import { embeddedPlanner } from "../../src/node/embedded-planner.ts";
import { NODE_HOST } from "../../src/node/host.ts";
import { learn } from "../../src/node/learn.ts";
import { loadDomain } from "../../src/node/load-domain.ts";
import { loadOpenProblem } from "../../src/node/load-pddl.ts";
import { loadKnowledge } from "../../src/node/memory-file.ts";
import { ProcessWorld } from "../../src/node/process-world.ts";
import { review } from "../../src/node/review.ts";
import { loadModelOfSelf } from "../../src/node/self-file.ts";
import { snapshotAt, why } from "../../src/node/trace-queries.ts";
import { readTrace } from "../../src/node/trace-reader.ts";
import { parseDraft } from "../../src/pddl/draft/read-draft.ts";
import { printDomain, printProblem } from "../../src/pddl/print.ts";
import { parseDomain } from "../../src/pddl/read-domain.ts";
import { parsePlan } from "../../src/pddl/read-plan.ts";
import { parseProblem } from "../../src/pddl/read-problem.ts";
import { requestFor } from "../../src/planning/planner.ts";
import { InputError, MidcaError } from "../../src/support/errors.ts";
import { Random } from "../../src/support/random.ts";
import { asCsv } from "../../src/trace/export.ts";
import { matchesFilter } from "../../src/trace/filter.ts";
import { Simulator } from "../../src/worlds/simulator.ts";
import { serve } from "../scripted-server.mjs";
import { mutate, mutateTree } from "./mutate.mjs";

const read = (...path) => readFileSync(join(...path), "utf8");
const inYaml = (text, random) => stringify(mutateTree(parse(text, { logLevel: "error" }), random));
const inLines = (text, random) => {
  const lines = text.trim().split("\n");
  const at = random.int(lines.length);
  return `${lines.with(at, JSON.stringify(mutateTree(JSON.parse(lines[at]), random))).join("\n")}\n`;
};

const QUICK = {
  planner: "embedded",
  metaPlanner: "embedded",
  settings: { maxCycles: 12, expansions: 200, probeBudget: 5 },
};

const TANKS = [
  `(define (domain tanks) (:requirements :adl :numeric-fluents) (:types tank) (:predicates (open ?t - tank))
    (:functions (level ?t - tank) (size ?t - tank) (spent) - number)
    (:action fill :parameters (?t - tank) :precondition (< (level ?t) (size ?t))
      :effect (and (assign (level ?t) (size ?t)) (increase (spent) (* 0.5 (- (size ?t) (level ?t))))))
    (:action halve :parameters (?t - tank) :precondition (not (= (level ?t) 0))
      :effect (and (open ?t) (scale-down (level ?t) 2)
        (forall (?u - tank) (when (and (open ?u) (>= (level ?u) 1)) (decrease (level ?u) (/ 2 (size ?u)))))))
    (:action double :parameters (?t - tank) :precondition (open ?t) :effect (scale-up (level ?t) 2)))`,
  `(define (problem two) (:domain tanks) (:objects a b - tank)
    (:init (= (level a) 0) (= (level b) -1.5) (= (size a) 4) (= (size b) 2) (= (spent) 0))
    (:goal (and (= (level a) 2) (> (level b) 0))) (:metric minimize (+ (spent) (total-time))))`,
];

const REPLIES = [
  {
    facts: ["(in hall)", "(door hall study)"],
    actions: ["(walk ?a ?b)", "(open ?a ?b)"],
    applicable: ["(open hall study)"],
    values: { "(heat hall)": 2 },
  },
  {
    facts: ["(in hall)", "(door hall study)"],
    ok: false,
    visible: ["hall", "study"],
    objects: { attic: "object" },
    measures: { reward: -1 },
  },
  {
    facts: ["(in hall)", "(opened hall study)"],
    ok: true,
    complete: ["(in ?)"],
    events: ["(open hall study)"],
    goals: ["(in attic)"],
  },
  { facts: ["(in study)"], withdrawn: ["(in attic)"], messages: [{ from: "bo", act: "request", goal: "(in hall)" }] },
  { facts: ["(in study)"], done: true },
]
  .map((reply) => `${JSON.stringify(reply)}\n`)
  .join("");

/** A world that answers each request with the next line of a file. */
const reciting = (file) =>
  new ProcessWorld(`while read -r _ && read -r line <&3; do printf '%s\\n' "$line"; done 3<"${file}"`, { timeout: 5 });

async function runAgent(from, options = {}) {
  const domain = await loadDomain(from);
  for (const { problem } of domain.problems().slice(0, 1))
    await new Agent(domain, { ...QUICK, listeners: [JSON.stringify], ...options }).run(problem);
}

async function solve(domainText, problemText) {
  const domain = parseDomain(domainText).domain;
  const { problem } = parseProblem(problemText, domain);
  const result = await embeddedPlanner().prepare(
    domain,
    problem,
  )({ ...requestFor(problem), optimal: problem.metric !== undefined, expansions: 200, seconds: 2 });
  if (result.outcome === "plan" && !validatePlan(domain, problem, result.steps).valid)
    throw new Error("the plan is invalid");
  return [printDomain(domain), printProblem(problem)];
}

const lazily = (text) => () => ({ file: "f", text });

function unlessRefused({ outcome, errors }) {
  if (outcome === "failed") throw new Error(errors[0].message);
  if (outcome === "bad-input") throw new InputError(errors[0].message);
}

async function solveRicher(...texts) {
  unlessRefused(await planReport(...texts.map(lazily), embeddedPlanner, { expansions: 200, seconds: 2 }));
}

/** A target's `samples` are pairs of a text and what goes with it. */
export function targetsIn(root, scratch) {
  const put = (name, text) => {
    mkdirSync(join(scratch, name, ".."), { recursive: true });
    writeFileSync(join(scratch, name), text);
    return join(scratch, name);
  };
  const pddlOf = (from, to) => {
    cpSync(join(root, from), join(scratch, to), { recursive: true, filter: (path) => !/\.(ts|yaml)$/.test(path) });
    return join(scratch, to);
  };
  const sample = (name) => read(root, "test/samples", name);
  const cases = readdirSync(join(root, "test/pddl/cases")).map((name) => join(root, "test/pddl/cases", name));
  const tasks = cases.map((folder) => [read(folder, "domain.pddl"), read(folder, "problem.pddl")]);
  const richer = [
    ["domains/warehouse/world.pddl", "domains/warehouse/problems/rounds.pddl"],
    ["examples/hierarchy/domain.hddl", "examples/hierarchy/tower.hddl"],
  ].map((files) => files.map((file) => read(root, file)));
  const rooms = join(root, "test/samples/experiment-1/rooms");
  const courier = pddlOf("starter", "courier");
  const chat = async (options, message) => {
    const opened = await superviseAgent(await loadDomain(courier), { agent: QUICK, onFault() {}, ...options });
    await opened.say(message).finally(() => opened.close());
  };
  put("courier/domain.yaml", "phrases: {bring ?p to ?r: (parcel-in ?p ?r)}");
  // Only the code that made a trace can fork it.
  const freshTrace = () => {
    const flags = ["--meta-planner", "embedded", "--trace", join(scratch, "fresh.jsonl")];
    execFileSync(process.execPath, [join(root, "dist/cli/main.js"), "run", courier, ...flags]);
    return read(scratch, "fresh.jsonl");
  };
  let dialogue;
  const coach = () => {
    dialogue ??= importDialogue(join(root, "domains/sleep-coach/dialogue.ts"));
    return dialogue;
  };
  const model = parseDomain(read(rooms, "agent.pddl"));
  const state = "(in hall) (door hall study)";
  return {
    domain: { samples: tasks, run: solve },
    problem: { samples: tasks.map((task) => task.toReversed()), run: (text, domain) => solve(domain, text) },
    "domain with time or tasks": { samples: richer, run: solveRicher },
    "problem with time or tasks": {
      samples: richer.map((task) => task.toReversed()),
      run: (text, domain) => solveRicher(domain, text),
    },
    "plan with times or methods": {
      samples: [
        ["0: (drive ant dock hall) [6]\n6.001: (drive ant hall north) [4.000]", richer[0]],
        ["==>\n0 unstack a c\nroot 1 2\n1 put-on a b -> already-on\n2 put-on b c -> lift-off 0\n<==", richer[1]],
      ],
      run: async (text, task) => unlessRefused(await validateReport(...[...task, text].map(lazily))),
    },
    draft: {
      samples: [
        [read(root, "examples/draft/draft.pddl")],
        [`Here it is:\n\`\`\`pddl\n${read(root, "examples/draft/world.pddl")}\`\`\``],
      ],
      async run(text) {
        const draft = parseDraft(text);
        parseDomain(draft.source.text);
        const world = new Simulator(parseDomain(read(root, "examples/draft/world.pddl")).domain);
        const problems = [loadOpenProblem(join(root, "examples/draft/round.pddl"))];
        const { model } = await new Repairer({ draft, world, problems, actions: 4 }, NODE_HOST).run();
        // Whatever it was given, what it hands back must be sound.
        try {
          parseDomain(model);
        } catch (error) {
          throw new Error(`the repaired model does not parse: ${error.message}`);
        }
      },
    },
    "problem with no domain": {
      samples: tasks.map(([, problem]) => [problem]).concat([[TANKS[1]]]),
      run: (text) => printProblem(loadOpenProblem(put("open.pddl", text)).problem),
    },
    "world's replies": {
      samples: [
        [REPLIES, false],
        [REPLIES, true],
      ],
      structured: inLines,
      async run(text, fitVocabulary) {
        const world = reciting(put("replies.jsonl", text));
        await runAgent(rooms, { world, settings: { ...QUICK.settings, fitVocabulary } }).finally(() => world.close());
      },
    },
    "model's replies": {
      samples: [
        [
          `${JSON.stringify({ phase: "planning", concern: "noise", habits: [], environment: [], goals: [], barriers: [], steps: [{ step: "Rest", description: "So", reading: "none", reason: "" }] })}\n`,
        ],
      ],
      structured: inLines,
      async run(text) {
        const { url, close } = await serve(() => text);
        const faults = [];
        const opened = await openChat(await coach(), {
          talker: await modelAt(url, "m"),
          wait: "always",
          onFault: (fault) => faults.push(fault),
        });
        await opened.say("A plan, please.").finally(() => opened.close().then(close));
        // A Reasoner's own crash is passed on as bad input.
        if (faults[0]) throw faults[0].exitStatus === 2 ? new Error(faults[0].message) : faults[0];
      },
    },
    "why not": {
      samples: [["(pick-up crate hall)"], ["(and (parcel-in crate hall) (not (lit hall)))"], ["go hall"]],
      run: (text) => whyNot(readTrace(join(root, "test/samples/trace-1-inputs.jsonl")), text, { expansions: 200 }),
    },
    "experiment's record": {
      samples: ["dice-1", "dice-2"].flatMap((name) => {
        const from = join(root, "test/samples/experiment-dice", name);
        return ["experiment.json", `runs/${readdirSync(join(from, "runs"))[0]}`].map((file) => [
          `${JSON.stringify(JSON.parse(read(from, file)))}\n`,
          from,
          file,
        ]);
      }),
      structured: inLines,
      run(text, from, file) {
        const to = join(scratch, "results");
        rmSync(to, { recursive: true, force: true });
        cpSync(from, to, { recursive: true });
        put("dice.mjs", sample("experiment-dice/dice.mjs"));
        put(`results/${file}`, text);
        const folder = ResultFolder.for(experimentIn(to), to);
        return runsOf(folder.experiment).map((run) => folder.load(run));
      },
    },
    "numeric domain": { samples: [TANKS], run: solve },
    "numeric problem": { samples: [TANKS.toReversed()], run: (text, domain) => solve(domain, text) },
    chance: {
      samples: [
        [
          `(define (domain coin) (:predicates (heads ?c) (tails ?c) (worn ?c))
            (:action toss :parameters (?c) :effect (and (oneof (heads ?c) (tails ?c))
              (forall (?d) (when (heads ?d) (probabilistic 1/3 (worn ?d) 0.5 (not (heads ?d))))))))`,
        ],
      ],
      run(text) {
        put(
          "coin/problems/p.pddl",
          "(define (problem p) (:domain coin) (:objects a b) (:goal (and (heads a) (worn b))))",
        );
        return runAgent(join(put("coin/agent.pddl", text), ".."));
      },
    },
    plan: {
      samples: cases
        .filter((folder) => readdirSync(folder).includes("plan.txt"))
        .map((folder) => [read(folder, "plan.txt"), folder]),
      run(text, folder) {
        const { domain } = parseDomain(read(folder, "domain.pddl"));
        validatePlan(
          domain,
          parseProblem(read(folder, "problem.pddl"), domain).problem,
          parsePlan({ file: "plan", text }),
        );
      },
    },
    trajectory: {
      samples: [
        [
          `(:trajectory (:state ${state}) (:action (open hall study)) (:state ${state} (opened hall study)) (:action (walk hall study)) (:state (in study) (door hall study)))`,
        ],
        [
          "(observation (:state (in hall) (not (in study))) (:action (open hall study)) (:action (walk hall study)) (:state (in study) (not (in hall))) (:state (in hall)))",
        ],
        [
          `((:init ${state}) (operator: (walk hall study)) (:transition_status (failure)) (:state ${state} (= (total-cost) 1)))`,
        ],
        [
          `(trajectory (:objects cellar) (:init ${state}) (:action (open hall study)) (:state (in hall) (opened hall study)))`,
        ],
      ],
      run: (text) =>
        learn(model, [
          {
            problem: put("p.pddl", "(define (problem p) (:domain rooms) (:objects hall study) (:goal (and)))"),
            trajectory: put("t.traj", text),
          },
        ]).modelText(),
    },
    "domain.yaml": {
      samples: ["arsonist", "mortar", "herbicide", "blocksworld", "garden-robot"].map((name) => [
        read(root, "domains", name, "domain.yaml"),
        pddlOf(`domains/${name}`, name),
        name,
      ]),
      structured: inYaml,
      run: (text, folder, name) => put(`${name}/domain.yaml`, text) && runAgent(folder),
    },
    "meta-xp": {
      samples: readdirSync(join(root, "meta-xps"))
        .filter((name) => name.endsWith(".yaml"))
        .map((name) => [read(root, "meta-xps", name), name]),
      structured: inYaml,
      run: (text, name) => put(`${name}/meta-xps/${name}`, text) && runAgent(pddlOf("starter", name)),
    },
    experiment: {
      samples: [
        [read(root, "starter/experiment.yaml")],
        [read(root, "domains/constrained-grid/experiments/sofai-risk.yaml")],
        [
          read(root, "domains/plant-protection/experiments/plant-protection.yaml").replace(
            "domain: plant-protection",
            "domain: .",
          ),
        ],
      ],
      structured: inYaml,
      run: async (text) =>
        put("study.ts", "") && runsOf((await loadExperiment(put("courier/e.yaml", text))).experiment),
    },
    trace: {
      samples: [
        [sample("trace-1.jsonl")],
        [sample("trace-1-events.jsonl")],
        [sample("trace-1-arbiter.jsonl")],
        [sample("trace-1-values.jsonl")],
        [sample("trace-1-chance.jsonl")],
      ],
      structured: inLines,
      run(text) {
        const file = put("t.jsonl", text);
        const steps = [...readTrace(file, { onWarning() {} })];
        steps.filter((step) => matchesFilter(step, { goal: "in", atom: "in" }) || matchesFilter(step, { atom: "in" }));
        return [[...asCsv(steps)], text.endsWith("\n") && [why(file), learn(model, [{ trace: file }])]];
      },
    },
    "trace to fork": {
      samples: [[freshTrace()]],
      structured: inLines,
      async run(text) {
        const file = put("f.jsonl", text);
        const steps = [...readTrace(file, { onWarning() {} })];
        const at = steps.length >> 1;
        const read = [[...asCsv(steps)], [...review(steps)], snapshotAt(file, at, { onWarning() {} })];
        return [read, await fork(await loadDomain(courier), steps, { at, metaPlanner: "embedded" })];
      },
    },
    memory: {
      samples: [
        [sample("memory-1.json"), rooms],
        [sample("memory-1-cases.json"), courier],
      ],
      structured: inLines,
      async run(text, folder) {
        const knowledge = loadKnowledge(put("m.json", text), parseDomain(read(folder, "agent.pddl")));
        knowledge.preview();
        await runAgent(folder, { knowledge, planner: "fast-slow" });
      },
    },
    self: {
      samples: [[sample("self-1.json")]],
      structured: inLines,
      run: (text) => loadModelOfSelf(put("s.json", text)).confidence("0", "on"),
    },
    conversation: {
      samples: [[sample("conversation-1.jsonl").replace("sleep-coach", "courier")]],
      structured: inLines,
      run: (text) => chat({ memory: put("c.jsonl", text), wait: "arbiter" }, "status"),
    },
    message: {
      samples: [
        ["please bring the crate to the hall."],
        ["goal (exists (?r - room) (and (lit ?r) (not (robot-in ?r))))"],
        ["why pick-up"],
        ["suspend (parcel-in crate hall)"],
      ],
      run: (text) => chat({}, text),
    },
  };
}

/** Tries one damaged input. A refusal of ours is a good outcome, and anything else that is thrown is a crash. */
export async function tryOne({ samples, structured, run }, seed, onInput = () => {}) {
  const random = new Random(seed);
  const [sample, ...rest] = random.pick(samples);
  const text = mutate(sample, random, structured);
  onInput(text);
  try {
    await run(text, ...rest);
    return "accepted";
  } catch (error) {
    if (error instanceof MidcaError) return "refused";
    throw error;
  }
}
