import { expect, test } from "vitest";
import { BELIEVED } from "../gardens.js";
import { folderWith, midca, read } from "../helpers.js";

/** What the console printed after each command. */
function session(commands, cwd = folderWith()) {
  const args = [
    "run",
    "plant-protection",
    "figure-3",
    "--step",
    "--meta-planner",
    "embedded",
    "--save-model",
    "out.pddl",
  ];
  const { status, stdout, stderr } = midca(args, { cwd, input: commands.join("\r\n") });
  expect(status, stderr).toBe(0);
  const places = [];
  for (const command of commands) places.push(stdout.indexOf(`\n> ${command}\n`, (places.at(-1) ?? 0) + 1));
  return { stderr, after: places.map((place, i) => stdout.slice(place, places[i + 1])) };
}

test("it advances by phase, by cycle and to the next event, and shows the mind", () => {
  const { after } = session([
    "",
    "cycle 2",
    "plan",
    "until discrepancy",
    "goals",
    "state native-at",
    "state",
    "model",
    "run",
  ]);
  expect(after[0]).toMatch(/^\n> \n +1 +perception[^\n]*$/);
  expect(after[1].match(/was executed/g)).toHaveLength(2);
  expect(after[2]).toMatch(/\n {2}\(move.*\n {2}\(move.*\n> \(/);
  expect(after[3]).toMatch(/discrepancy.*repair/s);
  expect(after[4]).toContain("pending   (not (invasive-at pos2-5))");
  expect(after[5]).toContain("(none)");
  expect(after[6]).toContain("@ gardener");
  expect(after[7]).toContain("(when (adj_north ?to ?pos)");
  expect(after[8]).toContain("1 problem: 2 of 3 goals achieved");
});

test("the agent reacts to a changed fact and a new goal, and blames no action of its own", () => {
  const cwd = folderWith();
  const { after } = session(
    ["cycle", "unset (native-at pos3-3)", "goal (agent-at pos9-9)", "until meta", "cycle 2", "state agent-at", "run"],
    cwd,
  );
  expect(after[3]).toMatch(/after waiting, \(native-at pos3-3\) is unexpectedly false.*an outside cause/s);
  expect(after.join()).toMatch(/steps for .*\(agent-at pos9-9\)/s);
  expect(read(cwd, "out.pddl")).toBe(BELIEVED);
});

test("mistakes are reported and the console goes on; the end of input stops it", () => {
  const { stderr, after } = session([
    "cylce",
    "cycle x",
    "goal (agent-at moon)",
    "set (not (agent-at pos0-0))",
    "help",
  ]);
  expect(stderr).toMatch(/did you mean "cycle".*number above 0.*unknown object "moon".*not an atom/s);
  expect(after[4]).toMatch(/until discrepancy\|meta.*stopped from outside/s);
});
