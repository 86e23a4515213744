import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DRAFT, EXAMPLE, ROUND, WORLD } from "../drafts.js";
import { folderWith, midca, needsProgram, ROOT, read } from "../helpers.js";
import { KILN, pots } from "../time/tasks.js";
import { connect } from "./client.js";

const messageOf = ({ errors }) => errors[0].message;

test("a client takes a broken draft through check, repair and plan, in a world that it cannot read", async () => {
  const { call, tools, client, heard } = await connect(["--world", "world.pddl", "--problem", "round.pddl"], {
    cwd: EXAMPLE,
  });
  expect(tools.map(({ name }) => name).join(" ")).toBe(
    "check plan validate learn_log validate_log worlds repair run trace_summary trace_why trace_why_not trace_show",
  );
  for (const { inputSchema, outputSchema } of tools)
    expect([inputSchema.type, outputSchema.type]).toEqual(["object", "object"]);
  expect(client.getInstructions()).toContain('the world "world"');

  const described = await call("worlds", { world: "world" });
  expect(described).toMatchObject({ problem: ROUND, worlds: [{ problems: ["round"] }] });
  expect(described.actions).toContain("(pickup ?p - parcel ?r - room)");
  expect(JSON.stringify(described)).not.toContain(":precondition");

  const checked = await call("check", { domain: DRAFT });
  expect(checked).toMatchObject({ outcome: "bad-input", isError: false });
  expect(checked.errors[0]).toMatchObject({ file: "domain", line: 21, column: 28 });
  expect(await call("plan", { domain: DRAFT, problem: "round" })).toMatchObject({
    errors: checked.errors,
    isError: true,
  });

  const repaired = await call("repair", { domain: DRAFT });
  expect(repaired).toMatchObject({ outcome: "done", stopped: "settled", problems: [{ solved: true }] });
  const { proof } = repaired.operators[0].literals.find(({ text }) => text === "(not (locked ?there))");
  expect(proof).toMatchObject({ step: "(walk hall vault)", outcome: "refused" });

  const task = { domain: repaired.model, problem: "round" };
  expect(await call("check", task)).toMatchObject({ outcome: "ok", warnings: [] });
  const { steps } = await call("plan", task);
  expect(await call("validate", { domain: WORLD, problem: ROUND, plan: steps })).toMatchObject({ outcome: "valid" });
  expect(await call("validate", { ...task, plan: "(walk hall office)\n(walk hall vault)" })).toMatchObject({
    outcome: "invalid",
    step: 2,
    unmet: ["(in hall)", "(not (locked vault))"],
    isError: false,
  });

  const { trace } = repaired;
  expect((await call("trace_why", { trace, subject: proof.event })).chain[0].text).toContain("(walk hall vault)");
  expect(await call("trace_summary", { trace })).toMatchObject({ actions: repaired.actions });

  const fromPlans = await call("repair", {
    domain: WORLD.replace("(not (locked ?to))", ""),
    plans: [{ problem: ROUND.replace(/\(:goal.*/, "(:goal (in vault)))"), plan: ["(walk hall vault)"], isBad: true }],
  });
  expect(fromPlans).toMatchObject({ stopped: "settled", actions: 0 });
  expect(fromPlans.operators[0].literals.find(({ change }) => change).proof).toMatchObject({
    source: "plans[0], step 1",
  });
  expect(heard).toEqual({ stderr: "", faults: [] });
});

test("a run and the questions on its trace give what the commands give", async () => {
  const domain = WORLD.replace("(lies ?p ?r) (hands-free))", "(lies ?p ?r))");
  const cwd = folderWith({ "post/agent.pddl": domain, "post/world.pddl": WORLD, "post/problems/round.pddl": ROUND });
  const json = (...args) => JSON.parse(midca([...args, "--json"], { cwd }).stdout);
  const ran = json("run", "post", "--meta-planner", "embedded", "--trace", "t.jsonl");
  const { call } = await connect(["--trace", "t.jsonl"], { cwd, versionNegotiation: { mode: "auto" } });
  const run = await call("run", { domain, world: WORLD, problems: [ROUND] });
  expect(run).toMatchObject(ran);
  expect(run.model).toContain("(lies ?p ?r) (hands-free))");
  expect((await call("worlds")).traces).toEqual(["t.jsonl"]);
  expect(await call("trace_summary", { trace: "t.jsonl" })).toMatchObject(json("trace", "summary", "t.jsonl"));
  const chain = json("trace", "why", "t.jsonl", "repair");
  expect((await call("trace_why", { trace: "t.jsonl", subject: "repair" })).chain).toEqual(chain);
  expect((await call("trace_why", { trace: run.trace, subject: "repair" })).chain[0].text).toBe(chain[0].text);
  const untaken = await call("trace_why_not", { trace: "t.jsonl", subject: "walk hall" });
  expect(untaken).toMatchObject({ outcome: "done", ...json("trace", "why-not", "t.jsonl", "walk hall") });

  const paged = [];
  for (let from = 0; from !== undefined; ) {
    const page = await call("trace_show", { trace: "t.jsonl", level: "world", from, limit: 3 });
    expect(page.events.length).toBeLessThanOrEqual(3);
    paged.push(...page.events);
    from = page.next;
  }
  expect(paged).toEqual(json("trace", "show", "t.jsonl", "--level", "world").flatMap(({ events }) => events));
});

test("a client's words never name a file or a command", async () => {
  const cwd = folderWith({
    "round.pddl": ROUND,
    "world.pddl": WORLD,
    "t.jsonl": read(ROOT, "test/samples/trace-1.jsonl"),
    "mine/agent.pddl": WORLD,
    "blocksworld/agent.pddl": WORLD,
    "blocksworld/domain.yaml": "world: { command: touch launched }",
  });
  const temporary = folderWith();
  const { call } = await connect([], { cwd, env: { TMPDIR: temporary } });
  const own = { world: WORLD, domain: WORLD, problems: [ROUND] };
  expect(await call("run", { ...own, config: "defaults: { maxCycles: 2 }" })).toMatchObject({
    problems: [{ stopped: "max-cycles" }],
  });
  for (const [tool, input, message] of [
    ["run", { ...own, config: "world: { command: touch launched }" }, "only a domain folder on disk may run one"],
    ["run", { ...own, config: "defaults: { model: world.pddl }" }, "world.pddl: there is no such text"],
    ["run", { ...own, config: "defaults: { planner: fast-downward }" }, "starts no outside planner"],
    ["run", { ...own, problems: ["round.pddl"] }, 'has no problem "round.pddl"'],
    ["run", { world: "blocksworld", problems: [join(cwd, "round.pddl")] }, "blocksworld has no problem"],
    ["run", { world: "blocksworld", config: "{}" }, "only with a world that is given as PDDL text"],
    ["run", { world: "mine" }, 'has no world "mine"'],
    ["run", { world: "taxi" }, 'has no world "taxi"'],
    ["repair", { ...own, world: "world.pddl" }, 'has no world "world.pddl"'],
    ["repair", { domain: DRAFT }, "there is no world"],
    ["plan", { domain: "world.pddl", problem: ROUND }, "define"],
    ["plan", { domain: WORLD, problem: "round.pddl" }, "no path is read"],
    ["trace_summary", { trace: "t.jsonl" }, 'there is no trace "t.jsonl"'],
  ]) {
    const answer = await call(tool, input);
    expect(answer, message).toMatchObject({ outcome: "bad-input", isError: true });
    expect(messageOf(answer)).toContain(message);
  }
  expect(await call("run", { world: "blocksworld", problems: ["towers-1"] })).toMatchObject({
    problems: [{ stopped: "achieved" }],
  });
  expect([cwd, join(cwd, "blocksworld")].filter((folder) => existsSync(join(folder, "launched")))).toEqual([]);
  // That is the cache of a compiled domain.ts.
  expect(readdirSync(temporary).filter((name) => name !== "jiti")).toEqual([]);
});

test("a command and a folder that the user names are used, and what they print stays out of the protocol", async (context) => {
  needsProgram(context, "python3");
  const cwd = folderWith({
    "post/agent.pddl": DRAFT,
    "quitter/agent.pddl": WORLD,
    "quitter/domain.mjs": "process.exit(1);",
    "post/world.pddl": WORLD,
    "post/problems/round.pddl": ROUND,
    "post/domain.ts": 'console.log("{}\\nloading the post"); export default {};',
  });
  const outside = (name) => join(ROOT, "examples/outside-world", name);
  const { call, heard } = await connect(
    [
      "--world-command",
      `python3 "${outside("world.py")}"`,
      "--problem",
      outside("problem.pddl"),
      "--domain",
      "post",
      "--domain",
      "quitter",
    ],
    { cwd },
  );
  expect((await call("worlds", { world: "world" })).actions).toEqual(["(open ?a ?b)", "(walk ?a ?b)"]);
  expect((await call("run", { domain: read(outside("model.pddl")) })).repairs[0].change).toContain("(opened ");
  expect(await call("repair", { problems: [read(outside("problem.pddl"))] })).toMatchObject({
    problems: [{ solved: true }],
  });
  expect(await call("repair", { seconds: 0.001 })).toMatchObject({
    outcome: "limit",
    stopped: "interrupted",
    model: expect.stringContaining("(:action walk"),
  });
  expect(await call("repair", { world: "quitter" })).toMatchObject({ outcome: "failed" });
  expect(await call("repair", { world: "post" })).toMatchObject({ stopped: "settled" });
  expect(heard).toEqual({ stderr: expect.stringContaining("loading the post"), faults: [] });
});

test.for([
  [["--world", "draft.pddl"], "draft.pddl:21:28: "],
  [["--problem", "round.pddl"], "--problem needs a world"],
  [["--trace", "round.pddl"], "round.pddl:1:1: this is not a midca trace"],
  [["--domain", "blocksworld", "--domain", "blocksworld"], 'two worlds would both be called "blocksworld"'],
])("it does not start with %j", ([flags, message]) => {
  expect(midca(["mcp", ...flags], { cwd: EXAMPLE })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("a client learns a model from logs, and asks whether a call would work", async () => {
  const { call } = await connect([]);
  const log = "(open)\n(close)\n".repeat(40);
  const { model, inventions } = await call("learn_log", { logs: [log, log] });
  expect(inventions).toHaveLength(1);
  expect(await call("validate_log", { domain: model, log: "(open)\n(close)\n(close)" })).toMatchObject({
    outcome: "invalid",
    first: [{ line: 3, name: "close" }],
  });
  expect(await call("learn_log", { logs: [log, "nonsense"] })).toMatchObject({
    outcome: "bad-input",
    errors: [{ message: expect.stringMatching(/^logs\[1\]:1:1/) }],
  });
});

test("a client plans with durative actions, and is told when a plan fails", async () => {
  const [{ call }, task] = [await connect(), { domain: KILN, problem: pots() }];
  const { schedule, makespan } = await call("plan", task);
  expect([schedule[0], makespan]).toEqual([{ step: "(burn)", start: 0, duration: 10 }, 10]);
  expect(await call("validate", { ...task, plan: "0: (burn) [10]\n5: (fire jug) [6]" })).toMatchObject({
    outcome: "invalid",
    time: 10,
    unmet: ["(hot)"],
  });
});
