import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CHROMIUM, launch } from "../scripts/browser.mjs";
import { Agent, domainFromTexts } from "../src/index.js";
import { GARDEN, needs, ROOT, read, runAgent } from "./helpers.js";

const TEXTS = Object.fromEntries(
  readdirSync(GARDEN, { recursive: true })
    .filter((path) => /\.(pddl|yaml)$/.test(path))
    .map((path) => [path.replaceAll("\\", "/"), read(GARDEN, path)]),
);

test("the garden's season runs in Chromium, with the same trace as in Node", async (context) => {
  needs(context, CHROMIUM, "Chromium");
  const browser = await launch();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const { exports } = JSON.parse(read(ROOT, "package.json"));
  await page.addScriptTag({
    content: "window.load = (code) => import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })))",
  });
  const lines = await page.evaluate(
    async ([code, texts]) => {
      const midca = await window.load(code);
      const domain = midca.domainFromTexts(texts);
      const lines = [];
      const listeners = [(event) => lines.push(JSON.stringify(event))];
      const agent = new midca.Agent(domain, { planner: "embedded", listeners });
      for (const { problem } of domain.problems()) await agent.run(problem);
      return lines;
    },
    [read(join(ROOT, exports["./browser"].default)), TEXTS],
  );
  const { events, of } = await runAgent("plant-protection");
  expect(of("repair")).toHaveLength(4);
  expect(lines).toEqual(events.map((event) => JSON.stringify(event)));
});

test("texts as people save them make a domain, and a mistake in one is placed", async () => {
  const saved = Object.fromEntries(
    Object.entries(TEXTS).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]),
  );
  const domain = domainFromTexts(saved);
  const agent = new Agent(domain, { kind: "informed", metaPlanner: "embedded" });
  expect(await agent.run(domain.problems(["figure-3"])[0].problem)).toMatchObject({ stopped: "rejected" });
  expect(() => domainFromTexts({ ...TEXTS, "domain.yaml": "evnts: {}" })).toThrow(/^domain\.yaml:1:1: unknown setting/);
  expect(() => domainFromTexts({ "agents.pddl": "" })).toThrow(
    'agent.pddl: there is no such text; did you mean "agents.pddl"',
  );
});
