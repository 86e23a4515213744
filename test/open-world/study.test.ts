import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scoreOfRates } from "../../src/experiments/studies/lives.js";
import { folderWith, midca, ROOT, read, start, until } from "../helpers.js";
import { rulesFor } from "./generated.js";
import { FILES } from "./helpers.js";

const PRIZES = rulesFor(1).rules.map(({ prize }) => prize);
const SOURCE = read(ROOT, "test/open-world/generated.ts").replace(
  /import \{ (\w+) \} from ".*";/g,
  'import { $1 } from "midca-ts";',
);

function studyWith(lines = "") {
  return folderWith({
    ...FILES,
    "world.pddl": FILES["agent.pddl"],
    "domain.ts": `${SOURCE}\nexport default { world: () => new GeneratedWorld(1, { length: 200 }) };`,
    "lives.yaml": `study: lives\ndomain: .\nagents: [metacognitive]\ntrials: 1\nworlds: 3\nmeasures: [score]\n${lines || `series: { steps: [200, 600, 1500] }\nscored: [${PRIZES}]`}`,
  });
}

test("the score is the geometric mean of the rates", () => {
  expect([scoreOfRates([100, 100]), scoreOfRates([0, 0]), scoreOfRates([0, 99])]).toEqual(
    [100, 0, 9].map((each) => expect.closeTo(each)),
  );
});

test("training that is killed goes on from its last stage, to the same results", async () => {
  const cwd = studyWith();
  const command = (out) => ["experiment", "lives.yaml", "--out", out];
  expect(midca(command("whole"), { cwd }).status).toBe(0);
  const { child, ended } = start(command("broken"), { cwd });
  await until(() => existsSync(join(cwd, "broken/runs/0.partial.json")));
  child.kill("SIGKILL");
  await ended;
  expect(existsSync(join(cwd, "broken/runs/0.json"))).toBe(false);
  const marked = read(cwd, "broken/runs/0.partial.json").replace(/"rules":\d+/, '"rules":777');
  writeFileSync(join(cwd, "broken/runs/0.partial.json"), marked);
  expect(midca(command("broken"), { cwd }).status).toBe(0);
  const [whole, broken] = ["whole", "broken"].map((out) => read(cwd, out, "trials.csv").trim().split(/\r?\n/));
  expect([broken[1].includes(",777,"), broken.slice(2)]).toEqual([true, whole.slice(2)]);
  expect(existsSync(join(cwd, "broken/runs/0.partial.json"))).toBe(false);
  expect(JSON.parse(read(cwd, "whole/summary.json")).means[0].measures.score.mean).toBeGreaterThan(20);
  expect(read(cwd, "whole/tables/achievements.md").toLowerCase()).toContain(PRIZES[0]);
});

test.each([
  [`series: { steps: [50, 20] }\nscored: [${PRIZES}]`, /lives\.yaml:7:.*rising whole numbers/],
  ["series: { steps: [50] }", /lives\.yaml:1:.*needs "scored"/],
])("a study of lives with %j is refused", (lines, message) => {
  expect(midca(["experiment", "lives.yaml", "--out", "out"], { cwd: studyWith(lines) })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
