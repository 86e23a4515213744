import { join } from "node:path";
import { expect, test } from "vitest";
import { methodFlawsOf } from "../../src/experiments/studies/method-flaws.js";
import { parseDomain, printDomain, Random, validatePlan } from "../../src/index.js";
import { examineDecomposition } from "../../src/logic/hierarchy/validate-decomposition.js";
import { planHierarchy } from "../../src/planning/embedded/hierarchy/plan-hierarchy.js";
import { edit } from "../fixtures.js";
import { folderWith, midca, task } from "../helpers.js";
import { repairTexts } from "../repair/helpers.js";
import { POST, round } from "./tasks.js";

const SEEN = round(undefined, "(:goal (lies box c))");
const UNSEEN = round(
  ":ordered-subtasks (and (deliver tin b) (deliver box c) (deliver tin a))",
  "(:goal (and (lies box c) (lies tin a)))",
);
const FETCH = POST.slice(POST.indexOf("(:method fetch"), POST.indexOf("(:method stay"));

/** Whether a model gives a plan whose steps meet the goal in the true domain. */
async function solves(model, text) {
  const { domain, problem } = task(model, text);
  const plan = await planHierarchy(domain, problem, { expansions: 1e5 });
  if (!plan) return false;
  const { steps } = examineDecomposition(domain, problem, plan);
  return validatePlan(task(POST, text).domain, { ...problem, network: undefined }, steps).valid;
}

test("a sound file comes back unchanged", async () => {
  expect(await repairTexts(POST, POST, [SEEN])).toMatchObject({ model: POST, failures: [] });
});

test.each([
  [
    "wrong-method-precondition",
    "(not (lies ?p ?to))",
    "(and (not (lies ?p ?to)) (has ?p))",
    "removed the condition (has ?p)",
  ],
  ["missing-subtask", "(and (reach ?a) (walk ?a ?b))", "(and (walk ?a ?b))", "added the subtask (reach ?a)"],
  ["missing-method", FETCH, "", "a new way to do (deliver ?p ?to)"],
])("%s: the saved file solves a problem that the agent has not seen", async (fault, from, to, change) => {
  const { model, methods, of } = await repairTexts(edit(POST, from, to), POST, [SEEN], { actions: 100 });
  expect(methods).toMatchObject([{ fault, change: expect.stringContaining(change) }]);
  expect(of("meta-explanation").map(({ metaXp }) => metaXp)).toContain(fault);
  expect(await solves(model, UNSEEN)).toBe(true);
});

test("every seeded flaw that leaves a problem with no plan is repaired", async () => {
  const flaws = methodFlawsOf(parseDomain(POST).domain, new Random(5));
  let shown = 0;
  for (const { domain, text } of flaws) {
    if (await solves(printDomain(domain), UNSEEN)) continue;
    shown++;
    const { model } = await repairTexts(printDomain(domain), POST, [UNSEEN], { actions: 40 });
    expect(await solves(model, SEEN), text).toBe(true);
  }
  expect(shown).toBeGreaterThan(8);
});

test("with no goal, a task that has no method is taken to be for the one fact that fits its types", async () => {
  const { model } = await repairTexts(edit(POST, FETCH, ""), POST, [round()], { actions: 100 });
  expect(await solves(model, UNSEEN)).toBe(true);
});

test("where nothing shows what a task is for, it writes no method and says that it has failed", async () => {
  const draft = edit(POST, "(:task reach", "(:task tidy :parameters ()) (:task reach");
  const { model, failures } = await repairTexts(draft, draft, [round(":tasks (tidy)")], { actions: 40 });
  expect([model, failures]).toEqual([draft, ["it has no working plan for round"]]);
});

test("no method is blamed for a problem that the operators cannot solve", async () => {
  const { model } = await repairTexts(POST, POST, [round(":tasks (deliver box far)", "(:goal (lies box far))")], {
    actions: 40,
  });
  expect(model).toBe(POST);
});

test.each([
  ["a missing precondition", "(and (at ?a) (road ?a ?b))", "(at ?a)"],
  ["a missing effect", "(and (has ?p) (not (lies ?p ?h)))", "(not (lies ?p ?h))"],
  ["a needless precondition", "(and (at ?h) (has ?p))", "(and (at ?h) (has ?p) (lies ?p ?h))"],
  ["another name for a predicate", /\(lies /g, "(lying "],
  ["another name for an action", /\bwalk\b/g, "walk-to"],
])("%s is mended in the operators, and no method is blamed", async (_, from, to) => {
  const { model, methods = [] } = await repairTexts(POST.replace(from, to), POST, [SEEN], { actions: 200 });
  expect([methods, await solves(model, UNSEEN)]).toEqual([[], true]);
});

test("the command takes HDDL, and rewrites only the method at fault", () => {
  const commented = (text) => edit(text, "(:method stay", "; Already there.\r\n  (:method stay");
  const draft = commented(edit(POST, "(and (reach ?a) (walk ?a ?b))", "(and (walk ?a ?b))"));
  const cwd = folderWith({ "draft.hddl": draft, "world.hddl": POST, "round.hddl": SEEN });
  const { status, stdout } = midca(["repair", "draft.hddl", "--world", join(cwd, "world.hddl"), "round.hddl"], { cwd });
  const plain = (text) => text.replace(/\s+/g, " ").trim();
  expect([status, plain(stdout)]).toEqual([0, plain(commented(POST))]);
});
