// How the cost of a run grows with its goals, on visit-all grids: node bench/goals.mjs
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MIDCA, median, usage } from "./common.mjs";

const DOMAIN = `(define (domain visit-all) (:predicates (beside ?a ?b) (at ?a) (visited ?a))
  (:action move :parameters (?a ?b) :precondition (and (at ?a) (beside ?a ?b))
    :effect (and (not (at ?a)) (at ?b) (visited ?b))))`;

function grid(side) {
  const cells = Array.from({ length: side * side }, (_, i) => i);
  const links = cells.flatMap((i) =>
    [...(i % side > 0 ? [i - 1] : []), ...(i >= side ? [i - side] : [])].map(
      (j) => `(beside c${i} c${j}) (beside c${j} c${i})`,
    ),
  );
  return `(define (problem grid) (:domain visit-all) (:objects ${cells.map((i) => `c${i}`).join(" ")})
    (:init (at c0) (visited c0) ${links.join(" ")}) (:goal (and ${cells.map((i) => `(visited c${i})`).join(" ")})))`;
}

const cwd = mkdtempSync(join(tmpdir(), "midca-bench-"));
writeFileSync(join(cwd, "d.pddl"), DOMAIN);
const seconds = (...args) => median([1, 2, 3].map(() => usage(cwd, process.execPath, MIDCA, ...args)[0])).toFixed(2);
for (const side of [15, 30, 45]) {
  writeFileSync(join(cwd, "p.pddl"), grid(side));
  const run = ["run", "--model", "d.pddl", "--world", "d.pddl", "p.pddl"];
  console.log(
    `${side * side} goals, in CPU seconds: plan ${seconds("plan", "d.pddl", "p.pddl")}, standard agent ${seconds(...run, "--agent", "standard")}, metacognitive agent ${seconds(...run)}`,
  );
}
rmSync(cwd, { recursive: true });
