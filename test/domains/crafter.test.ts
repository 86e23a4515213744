import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadDomain, loadKnowledge } from "../../src/index.js";
import { hasPackages, programsFor } from "../../src/node/world-packages.js";
import { wilson } from "../../src/support/odds.js";
import { folderWith, midca, needs, ROOT, read } from "../helpers.js";

async function crafter(context) {
  const domain = await loadDomain("crafter");
  needs(context, hasPackages(domain.packages), "Crafter (midca setup crafter)");
  return domain;
}

/** The game's own table of recipes, which no agent reads. */
function dataOf({ packages }) {
  const script = "import importlib.util as u; print(u.find_spec('crafter').submodule_search_locations[0])";
  const folder = execFileSync(join(programsFor(packages, "crafter"), "python"), ["-c", script], { encoding: "utf8" });
  return parse(read(folder.trim(), "data.yaml").replaceAll("_", "-"));
}

/** Each recipe by its achievement, as the conditions and the changes of counts and ground that a model should print. */
function recipesIn({ collect, place, make }) {
  const each = (counts, form) => Object.entries(counts).map(([item, amount]) => `(${form} (${item}) ${amount})`);
  const facing = (kinds) => kinds.map((kind) => `(facing ${kind})`);
  return [
    ...Object.entries(collect).map(([kind, { require, receive, leaves, probability }]) => ({
      achievement: `collect-${Object.keys(receive)[0]}`,
      needs: [...facing([kind]), ...each(require, ">=")],
      effects: [...each(receive, "increase"), ...(leaves === kind ? [] : [`(near ${leaves})`])],
      probability,
    })),
    ...Object.entries(place).map(([kind, { uses, where }]) => ({
      achievement: `place-${kind}`,
      needs: [...facing(where), ...each(uses, ">=")],
      effects: [...each(uses, "decrease"), `(near ${kind})`],
    })),
    ...Object.entries(make).map(([item, { uses, nearby, gives }]) => ({
      achievement: `make-${item}`,
      needs: [...each(uses, ">="), ...nearby.map((kind) => `(near ${kind})`)],
      effects: [...each(uses, "decrease"), ...each({ [item]: gives }, "increase")],
    })),
  ];
}

/** Returns how many of the game's recipes the model has. */
function expectExact(model, data) {
  const found = recipesIn(data).flatMap(({ achievement, needs: wanted, effects, probability }) => {
    const rules = model
      .split("\n\n")
      .filter((text) => text.includes(":effect") && text.includes(`(achieved ${achievement})`));
    return rules.map((text) => {
      const [, times, tries, precondition, effect] = text.match(
        /worked in (\d+) of (\d+).*:precondition(.*):effect(.*)/s,
      );
      expect(
        precondition
          .replace(/\((and|or) /g, "")
          .match(/\([^()]*(\([^()]*\)[^()]*)*\)/g)
          .sort(),
        achievement,
      ).toEqual(wanted.toSorted());
      expect(effect.match(/\((increase|decrease) \(\S+\) \d+\)|\(near \S+?\)/g).sort(), achievement).toEqual(
        effects.toSorted(),
      );
      const { low, high } = wilson(Number(times), Number(tries), true);
      expect(probability ? low < probability && probability < high : times === tries, achievement).toBe(true);
      return achievement;
    });
  });
  expect(new Set(found).size).toBe(found.length);
  return found.length;
}

test("in one short life it learns to walk and earns its first rewards, and the seed repeats that life", async (context) => {
  await crafter(context);
  const cwd = folderWith();
  const live = (trace) =>
    midca(
      [
        "run",
        "crafter",
        "--max-cycles",
        "200",
        "--meta-planner",
        "embedded",
        "--trace",
        trace,
        "--save-model",
        "model.pddl",
      ],
      { cwd },
    );
  expect(live("one.jsonl")).toMatchObject({ status: 0, stdout: expect.stringMatching(/\(achieved \S+\) came true/) });
  expect(read(cwd, "model.pddl")).toMatch(/\(move-up\) turns the agent up.*the way is open at grass/s);
  live("two.jsonl");
  expect(read(cwd, "two.jsonl")).toBe(read(cwd, "one.jsonl"));
});

test("the model of a stored training has all 17 recipes exactly as the game's data file does", async (context) => {
  const domain = await crafter(context);
  const file = join(folderWith(), "memory.json");
  writeFileSync(file, gunzipSync(readFileSync(join(ROOT, "test/samples/crafter-memory.json.gz"))));
  expect(expectExact(loadKnowledge(file, domain.model).modelText(), dataOf(domain))).toBe(17);
});

// CRAFTER_MODELS names the folder `models` of an experiment's results.
test.runIf(process.env.CRAFTER_MODELS)(
  "every recipe that the experiment's agents have used is exact",
  async (context) => {
    const [folder, data] = [process.env.CRAFTER_MODELS, dataOf(await crafter(context))];
    const names = readdirSync(folder).filter((name) => name.includes("metacognitive"));
    expect(names.map((name) => expectExact(read(folder, name), data))).toEqual([17, 17, 17]);
  },
);

test("the source never names the game", () => {
  const files = readdirSync(join(ROOT, "src"), { recursive: true }).filter(
    (path) => /\.tsx?$/.test(path) && !path.startsWith("generated"),
  );
  expect(files.filter((path) => /crafter|zombie|pickaxe|sapling/i.test(read(ROOT, "src", path)))).toEqual([]);
});
