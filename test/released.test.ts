import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Journal } from "../src/dialogue/journal.js";
import * as midca from "../src/index.js";
import { edit } from "./fixtures.js";
import { midca as command, copyOf, folderWith, ROOT, read } from "./helpers.js";

const SAMPLES = join(ROOT, "test/samples");
const named = (pattern) => readdirSync(SAMPLES).filter((name) => pattern.test(name));
const linesOf = (name) =>
  read(SAMPLES, name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const withType = (type) => (text) => edit(text, "(:types room parcel", `(:types room parcel ${type}`);
const declaring = (predicate) => (text) => edit(text, "(:predicates", `(:predicates ${predicate}`);
const withAction = (parameters) => (text) =>
  text.replace(/\)\s*$/, `(:action tag :parameters (${parameters}) :effect (tagged ?p ?r)))`);

test.each([
  ["a type that no action uses is spelled otherwise", withType("lamps"), withType("lamp"), ["(:objects", "l1 - lamp"]],
  [
    "a predicate that no action uses has another order",
    declaring("(tagged ?p - parcel ?r - room)"),
    declaring("(tagged ?r - room ?p - parcel)"),
    ["(:init", "(tagged hall letter)"],
  ],
])("a run warns, and meets its goals, where %s", (_, believed, real, [section, addition]) => {
  const [agent, world, problem] = ["agent", "world", "problems/1-morning"].map((name) =>
    read(SAMPLES, `domain-1/${name}.pddl`),
  );
  const cwd = folderWith({
    "agent.pddl": believed(agent, world),
    "world.pddl": real(world),
    "problems/morning.pddl": edit(problem, section, `${section} ${addition}`),
  });
  const { status, stdout, stderr } = command(["run", cwd, "--json", "--meta-planner", "embedded"]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("vocabulary differs")]);
  expect(JSON.parse(stdout).problems).toMatchObject([{ achieved: 2 }]);
});

test("a run stops before its first step if an action has its parameters in another order", () => {
  const world = declaring("(tagged ?p ?r)")(read(SAMPLES, "domain-1/world.pddl"));
  const cwd = folderWith({
    "agent.pddl": withAction("?p - parcel ?r - room")(world),
    "world.pddl": withAction("?r - room ?p - parcel")(world),
    "problems/morning.pddl": read(SAMPLES, "domain-1/problems/1-morning.pddl"),
  });
  expect(command(["run", cwd, "--json"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("tag has its parameters in another order"),
  });
});

test("a domain folder of version 1 runs, and so does its experiment", () => {
  const cwd = copyOf(join(SAMPLES, "domain-1"));
  expect(JSON.parse(command(["run", cwd, "--json", "--meta-planner", "embedded"]).stdout).repairs).not.toEqual([]);
  expect(command(["experiment", "experiment.yaml", "--out", "out", "--trials", "1"], { cwd }).status).toBe(0);
});

test.each(named(/^trace-1/))("%s opens with every event", (name) => {
  const events = [...midca.readTrace(join(SAMPLES, name))].map(({ event }) => event);
  expect(events).toEqual(linesOf(name));
});

function savedAgain(name) {
  const [[stored], copy] = [linesOf(name), join(folderWith(), name)];
  midca.saveKnowledge(midca.loadKnowledge(join(SAMPLES, name), midca.parseDomain(stored.given)), copy);
  return [stored, JSON.parse(read(copy))];
}

test.each(named(/^memory-1.*json$/))("%s is saved again with every step and all else that it had", (name) => {
  const [old, now] = savedAgain(name);
  const textOf = ({ relations, universes }, { step, universe, before, after, listed, sight, readings }) => {
    const factsOf = (state) =>
      state?.map((each) => `${relations[each][0]} ${relations[each][1].map(String).sort().join(" ")}`).sort();
    return JSON.stringify([step, universes[universe], factsOf(before), factsOf(after), listed, sight, readings]);
  };
  const steps = now.episodes.flat().map(([each]) => textOf(now, now.transitions[each]));
  const countOf = (text, among) => among.filter((each) => each === text).length;
  const history = (old.chance?.history ?? []).map((each) => textOf(old, each));
  for (const text of history) expect(countOf(text, steps), text).toBe(countOf(text, history));
  for (const each of old.experiences)
    expect(countOf(textOf(old, each), steps), each.step).toBeGreaterThanOrEqual(
      each.listed === undefined ? each.streak : 1,
    );
  for (const key of ["given", "repairs", "methods", "trackRecord", "fitted", "cases", "nextCase", "self"])
    expect(now[key], key).toEqual(old[key]);
  for (const key of ["operators", "odds", "events"]) expect(now.chance?.[key], key).toEqual(old.chance?.[key]);
  const { causes = [], slipRate = 0, outside = [], gauges = {} } = old.reliability ?? {};
  expect(now.findings).toMatchObject({ causes, slipRate, outside, gauges });
});

test.each(named(/^memory-2.*json$/))("%s is saved again as it was", (name) => {
  const [old, now] = savedAgain(name);
  expect(now).toEqual(old);
});

test.each(named(/^self-1/))("%s is saved again with all that it had", (name) => {
  const copy = join(folderWith(), name);
  midca.saveModelOfSelf(midca.loadModelOfSelf(join(SAMPLES, name)), copy);
  expect(JSON.parse(read(copy))).toMatchObject(linesOf(name)[0]);
});

test.each(named(/^conversation-1/))("%s opens with every entry", (name) => {
  const [header, ...entries] = linesOf(name);
  const journal = new Journal(
    join(folderWith({ [name]: read(SAMPLES, name) }), name),
    header.dialogue,
    expect.unreachable,
  );
  journal.close();
  expect(journal.entries).toEqual(entries);
});

test.each([
  ["experiment-1", "out"],
  ["experiment-1-garden", "."],
  ["experiment-dice", "dice-1"],
])("the results in %s/%s give the same trials from their record", async (sample, folder) => {
  const out = join(copyOf(join(SAMPLES, sample)), folder);
  rmSync(join(out, "trials.csv"));
  await midca.runExperiment(out, { out, merge: [] });
  expect(read(out, "trials.csv")).toBe(read(SAMPLES, sample, folder, "trials.csv"));
});

test("the Meta-XP files of version 1 load, each of them", () => {
  const names = readdirSync(join(SAMPLES, "meta-xps-1"));
  const { library } = midca.domainFromTexts({
    "agent.pddl": read(SAMPLES, "domain-1/agent.pddl"),
    ...Object.fromEntries(names.map((name) => [`meta-xps/${name}`, read(SAMPLES, "meta-xps-1", name)])),
  });
  const own = names
    .filter((name) => !/^(expectations|meta-domain)/.test(name))
    .map((name) => name.replace(".yaml", ""));
  expect(own.map((name) => library.metaXps.get(name).data.version ?? 1)).toEqual(own.map(() => 1));
});

test("a record that is damaged says where", async () => {
  const stored = JSON.parse(read(SAMPLES, "experiment-1-garden/experiment.json"));
  const out = folderWith({
    "experiment.json": JSON.stringify({ ...stored, experiment: { ...stored.experiment, domain: 7 } }),
  });
  await expect(midca.runExperiment(out, { out })).rejects.toThrow('the record is damaged at "experiment.domain"');
});
