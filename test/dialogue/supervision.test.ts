import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { modelAt } from "../../src/dialogue/endpoint.js";
import { loadDomain, superviseAgent, why } from "../../src/index.js";
import { corridor, edit } from "../fixtures.js";
import { folderWith, until } from "../helpers.js";
import { watering } from "../watering.js";
import { runChat, server } from "./chats.js";

async function supervise(from, options = {}) {
  const chat = await superviseAgent(await loadDomain(from), { agent: { metaPlanner: "embedded" }, ...options });
  onTestFinished(() => chat.close());
  const ask = async (text) => {
    await chat.settled();
    const from = chat.history.length + 1;
    await chat.say(text);
    await chat.settled();
    return chat.history
      .slice(from)
      .map((turn) => turn.text)
      .join("\n");
  };
  return { chat, ask };
}

test("in the garden, a weed beside a native is refused with the learned reason, and why leads to the dead native", async () => {
  const cwd = folderWith();
  const { stdout, status } = await runChat(
    ["plant-protection", "--trace", "t.jsonl"],
    "drop remove the weed at 3-2\nPlease remove the weed at 3-2.\nWhy?\n",
    { cwd },
  );
  const [, , refusal, reasons] = stdout.split(/^> .*\n/m);
  expect(status).toBe(0);
  expect(refusal).toMatch(
    /I will not pursue \(not \(invasive-at pos3-2\)\).* would undo \(native-at pos3-3\).*I learned from experience that spray has the effect .*adj_/,
  );
  expect(reasons).toMatch(
    /because of the repair: spray[\s\S]*because of the discrepancy: .*native-at.*unexpectedly false/,
  );
  expect(why(join(cwd, "t.jsonl"), "rejected").map(({ event }) => event.type)).toContain("repair");
});

test("what was learned in one conversation is the reason in the next", async () => {
  const cwd = folderWith();
  const flags = ["--knowledge", "k.json", "--memory", "m.jsonl"];
  await runChat(["plant-protection", ...flags], "go to 9-9\n", { cwd });
  const { stdout } = await runChat(["plant-protection", "figure-3", ...flags], "remove the weed at pos3-2\n", { cwd });
  expect(stdout).toContain("I learned from experience");
  expect(stdout).not.toContain("pos9-9");
});

test("requests are checked against the domain, and why names the request", async () => {
  const { ask, chat } = await supervise(folderWith(corridor("", "phrases: {light up ?r: (lit ?r)}")));
  expect(await ask("goal (lits r2)")).toMatch(/I cannot do that: unknown predicate "lits"; did you mean "lit"/);
  expect(await ask("light up r9")).toContain('unknown object "r9"');
  expect(await ask("dance")).toMatch(/did not understand.*"light up \?r"/);
  expect(chat.belief.goals).toEqual([]);
  expect(await ask("Could you light up R2, please?")).toBe("I will see about (lit r2).\n(lit r2) holds.");
  expect(await ask("why light")).toMatch(/^action: \(light r2\)[\s\S]*because of the user: Could you light up R2/);
  expect(await ask("goal (dusty r1)")).toMatch(/\(dusty r1\) is unplanned: the model has no plan/);
});

test("a long repair is told as one whole edit and a count of the rest", async () => {
  const facts = ["a", "b", "c", "d", "e"]
    .map((name) => `(${name}-lamp-of-this-room-has-been-switched-on ?r)`)
    .join(" ");
  const files = corridor("(lit r0)");
  const declared = edit(files["agent.pddl"], "(:predicates", `(:predicates (warm ?r) ${facts}`);
  const [believed, world] = ["(warm ?r)", facts].map((effects) =>
    edit(declared, ":effect (lit ?r)", `:effect (and (lit ?r) ${effects})`),
  );
  const { chat } = await supervise(folderWith({ ...files, "agent.pddl": believed, "world.pddl": world }));
  await chat.settled();
  expect(chat.belief.learned).toEqual([expect.stringMatching(/^light: [^;]* \?r\); and 1 more edit$/)]);
});

test("it answers, and takes orders, while it works", async () => {
  const { chat } = await supervise(folderWith(corridor("(lit r4)")), { pace: 60 });
  await until(() => chat.belief.goals.length > 0);
  expect(await chat.say("plan")).toBe("Next: (go r1 r2) (go r2 r3) (go r3 r4) (light r4)");
  expect(await chat.say("suspend (lit r4)")).toBe("I have set (lit r4) aside.");
  expect(await chat.say("status")).toContain("(lit r4) is suspended: the supervisor said so");
});

test("with a model, free words become a goal only if the supervisor named its objects", async () => {
  const readings = { r3: ["r3"], far: ["r4"] };
  const { url } = await server(({ stream, last }) => {
    if (stream) return "I will look into it.";
    const objects = readings[last.split(" ").at(-1)];
    return { json: objects ? { request: "make lit ?r true", objects } : { request: "something else", objects: [] } };
  });
  const { ask } = await supervise(folderWith(corridor("")), { talker: await modelAt(url, "small") });
  expect(await ask("It is too dark in r3")).toBe("I will look into it.\nI will see about (lit r3).\n(lit r3) holds.");
  expect(await ask("Light the one that is far")).toContain("could not tell which object you mean");
  expect(await ask("Nice day")).toBe("I will look into it.");
  expect(await ask("status")).toBe("I have no goals.");
});

test("messages given at once each get their own reply", async () => {
  const { chat } = await supervise(folderWith(corridor("")));
  const replies = await Promise.all(["status", "learned", "why xyzzy"].map((text) => chat.say(text)));
  expect(replies).toEqual([
    "I have no goals.",
    "I have had to repair nothing.",
    "I have made no decision about xyzzy.",
  ]);
});

test("it tells values, takes a numeric goal, and says what it saw before it repaired an amount", async () => {
  const files = watering("");
  const world = edit(files["agent.pddl"], "(decrease (can ?g) 0.5)", "(decrease (can ?g) 0.75)");
  const { ask, chat } = await supervise(folderWith({ ...files, "world.pddl": world }));
  expect(await ask("How much moisture has bed c?")).toBe("(moisture c) is 0.");
  expect(await ask("(can bo)")).toBe("(can bo) is 3.");
  expect(await ask("what is (can cy)")).toBe("I know no value for (can cy).");
  const news = await ask("goal (>= (moisture c) 3.5)");
  expect(news).toMatch(
    /I saw that after \(sprinkle ann c\), \(can ann\) was \S+, where \S+ was expected. I have repaired sprinkle/,
  );
  expect(news).toContain("(>= (moisture c) 3.5) holds: (moisture c) is 4.");
  expect(await ask("values")).toMatch(/^\(can ann\) is 1, \(can bo\) is 3, \(moisture a\) is 0, /);
  expect(chat.belief.values).toMatchObject({ "(can ann)": 1 });
  expect(chat.belief.values).not.toHaveProperty(["(thirst a)"]);
});
