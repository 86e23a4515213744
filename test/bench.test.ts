import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FAMILIES } from "../src/experiments/random-worlds/families.js";
import { ROOT, read } from "./helpers.js";

const scripts = readdirSync(join(ROOT, "bench")).filter((name) => name.endsWith(".mjs"));

// Nothing else would notice, since they load those by name.
test.each(scripts)("what bench/%s takes from the source is there", async (script) => {
  for (const [, names, path] of read(ROOT, "bench", script).matchAll(/const \{([^}]*)\} = await internal\(\s*"(.*?)"/g))
    expect(Object.keys(await import(join(ROOT, "src", `${path}.ts`)))).toEqual(
      expect.arrayContaining(names.match(/\w+/g)),
    );
});

test("the manual names every family of random worlds", () => {
  expect(Object.keys(FAMILIES).filter((name) => !read(ROOT, "docs/benchmarks.md").includes(`\`${name}\``))).toEqual([]);
});
