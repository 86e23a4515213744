import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { groupBy } from "../src/support/collections.js";
import { ROOT, read } from "./helpers.js";

test("no two types or classes of the source share a name", () => {
  const declared = readdirSync(join(ROOT, "src"), { recursive: true })
    .filter((path) => /(?<!\.d)\.tsx?$/.test(path))
    .flatMap((path) =>
      [...read(ROOT, "src", path).matchAll(/^(?:export )?(?:interface|type|class) (\w+)/gm)].map(([, name]) => ({
        name,
        path,
      })),
    );
  expect([...groupBy(declared, ({ name }) => name).values()].filter(({ length }) => length > 1)).toEqual([]);
});
