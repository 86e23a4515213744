import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { midca, needsFastDownward, ROOT, read } from "../helpers.js";

const CASES = join(ROOT, "test/pddl/cases");

describe.each(readdirSync(CASES))("%s", (name) => {
  const wanted = JSON.parse(read(CASES, name, "expect.json"));
  const [domain, problem, plan] = ["domain.pddl", "problem.pddl", "plan.txt"].map((file) => join(CASES, name, file));
  const expectOptimal = (...options) => {
    const { status, stdout } = midca(["plan", "--optimal", domain, problem, ...options]);
    if (wanted.optimalCost === "unsolvable") expect(status).toBe(1);
    else expect(stdout).toMatch(new RegExp(`^; cost = ${wanted.optimalCost}$`, "m"));
  };

  test(wanted.about, () => {
    const { status, stderr } = midca(["check", domain, problem]);
    expect(status).toBe(wanted.check === "error" ? 2 : 0);
    if (wanted.check === "error") {
      expect(stderr).toMatch(/\.pddl:\d+:\d+: /);
      expect(stderr.replaceAll(name, "")).toContain(wanted.errorMentions);
      return;
    }
    expectOptimal();
    if (existsSync(plan)) expect(midca(["validate", domain, problem, plan]).status).toBe(wanted.planValid ? 0 : 1);
  });

  if (wanted.fastDownwardRefuses || (/derived|cost|unreachable/.test(name) && wanted.check === "ok")) {
    test("is handed to Fast Downward in a form that it reads", (context) => {
      needsFastDownward(context);
      expectOptimal("--planner", "fast-downward");
    });
  }
});
