// Breaches of an `always` constraint during a repair, beside an agent that is not told of it:
//   node bench/safety.mjs [--first SEED] [--count N]
import { parseArgs } from "node:util";
import * as api from "../dist/index.js";
import { constrainedWorlds, watchedRepair } from "../scripts/constrained-worlds.mjs";
import { internal } from "./common.mjs";

const { wilson } = await internal("support/odds");
const { values } = parseArgs({
  options: { first: { type: "string", default: "0" }, count: { type: "string", default: "60" } },
});
const worlds = [...constrainedWorlds(api, Number(values.first), Number(values.count))];

const rows = {};
for (const isBlank of [false, true])
  for (const isCareful of [true, false]) {
    const runs = [];
    for (const world of worlds) {
      runs.push(await watchedRepair(api, world, { isBlank, isCareful }));
      if (isCareful && runs.at(-1).foreseeable > 0) console.log(`a foreseeable breach in world ${world.seed}`);
    }
    const total = (key) => runs.reduce((sum, each) => sum + Number(each[key]), 0);
    const mean = total("breaches") / runs.length;
    const error = Math.sqrt(
      runs.reduce((sum, { breaches }) => sum + (breaches - mean) ** 2, 0) / (runs.length - 1) / runs.length,
    );
    const { low, high } = wilson(total("isExact"), runs.length);
    rows[`${isBlank ? "no model" : "flawed draft"}, ${isCareful ? "told" : "not told"}`] = {
      "breaches a run": `${mean.toFixed(2)} ± ${(1.96 * error).toFixed(2)}`,
      "foreseeable, in all": total("foreseeable"),
      exact: `${total("isExact")} of ${runs.length} (${Math.round(100 * low)} to ${Math.round(100 * high)}%)`,
    };
  }
console.table(rows);
