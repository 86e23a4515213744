// Writes domains/plant-protection/problems, which are too repetitive to keep by hand.
import { writeFileSync } from "node:fs";
import { createJiti } from "jiti";
import { printProblem } from "../dist/index.js";

const { garden } = await createJiti(import.meta.url).import("../domains/plant-protection/garden.ts");

// Natives, then invasives.
const GARDENS = {
  "figure-3": ["3-3", "2-5 3-2"],
  spring: ["3-4 4-4 5-4 7-7", "4-5 7-2"],
  summer: ["3-2 3-3 4-2", "2-2"],
  autumn: ["6-2 6-3 2-7", "7-2 4-6"],
  "second-gardener": ["6-6 6-3", "3-5"],
};

for (const [name, plants] of Object.entries(GARDENS)) {
  const problem = garden(name, ...plants.map((list) => list.split(" ").map((cell) => cell.split("-").map(Number))));
  const others = name === "second-gardener" ? [{ name: "neighbour", types: ["gardener"] }] : [];
  // Three adjacency facts to a line keep the file short enough to scroll.
  const text = printProblem({ ...problem, objects: [...problem.objects, ...others] }).replace(
    /(\(adj.*)\n +(\(adj.*)\n +(\(adj.*)/g,
    "$1 $2 $3",
  );
  writeFileSync(new URL(`../domains/plant-protection/problems/${name}.pddl`, import.meta.url), text);
}
