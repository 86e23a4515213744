// midca repair on each model in some folders of a suite: node bench/drafts.mjs SUITE SET...
// The set "sound" is the true domain itself, and "nothing" is no model at all. See suite.mjs for the layout.
import { basename, join } from "node:path";
import { MIDCA, median, timed } from "./common.mjs";
import { domainsIn, filesIn, judgeFor, textOf } from "./suite.mjs";

const [suite, ...sets] = process.argv.slice(2);
const runs = Object.fromEntries(sets.map((set) => [set, []]));
for (const name of domainsIn(suite)) {
  const [folder, world] = [join(suite, name), join(suite, name, "domain.pddl")];
  const judge = await judgeFor(folder);
  for (const set of sets) {
    for (const model of { sound: [world], nothing: [undefined] }[set] ?? filesIn(folder, set)) {
      const args = ["repair", ...(model ? [model] : []), "--world", world, "--json", ...filesIn(folder, "train")];
      const { status, stdout, stderr, seconds } = timed(process.execPath, [MIDCA, ...args]);
      if (status !== 0) throw new Error(stderr);
      const { model: text, actions, refused } = JSON.parse(stdout);
      const verdict = await judge(text);
      if (!verdict.exact)
        console.log(`${name} ${model ? basename(model) : set}: ${verdict.restored ? "not exact" : "not restored"}`);
      runs[set].push({
        ...verdict,
        actions,
        refused,
        seconds,
        unchanged: model !== undefined && text === textOf(model),
      });
    }
  }
}
const row = (own) => ({
  models: own.length,
  ...Object.fromEntries(["restored", "exact", "unchanged"].map((key) => [key, own.filter((run) => run[key]).length])),
  "median actions": median(own.map(({ actions }) => actions)),
  "median refused": median(own.map(({ refused }) => refused)),
  "most seconds": Number(Math.max(...own.map(({ seconds }) => seconds)).toFixed(1)),
});
console.table(Object.fromEntries(Object.entries(runs).map(([set, own]) => [set, row(own)])));
