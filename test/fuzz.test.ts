import { expect, test } from "vitest";
import { targetsIn, tryOne } from "../scripts/fuzz/targets.mjs";
import { folderWith, ROOT } from "./helpers.js";

test("damaged input is refused or read, and never crashes a reader", async () => {
  for (const [name, target] of Object.entries(targetsIn(ROOT, folderWith()))) {
    const outcomes = new Set();
    for (let seed = 0; seed < 10; seed++) outcomes.add(await tryOne(target, seed));
    expect([...outcomes], name).toContain("refused");
  }
});
