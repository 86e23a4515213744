// How the time of `midca check` grows with a problem's size, beside starting Node alone: node bench/reading.mjs
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MIDCA, timed } from "./common.mjs";

const cwd = mkdtempSync(join(tmpdir(), "midca-bench-"));
writeFileSync(
  join(cwd, "d.pddl"),
  "(define (domain roads) (:requirements :typing) (:types town) (:predicates (road ?a ?b - town)))",
);
console.log(`node alone: ${timed(process.execPath, ["-e", ""]).seconds.toFixed(2)} s`);
for (const megabytes of [2, 20]) {
  const towns = Array.from({ length: 5000 * megabytes }, (_, i) => `t${i}`);
  const facts = [];
  for (let i = 0, size = 0; size < megabytes * 2 ** 20; i++)
    size +=
      facts[facts.push(`(road ${towns[i % towns.length]} ${towns[(i * 7919) % (towns.length - 1)]})\n`) - 1].length;
  writeFileSync(
    join(cwd, "p.pddl"),
    `(define (problem map) (:domain roads) (:objects ${towns.join(" ")} - town) (:init ${facts.join("")}) (:goal (and)))`,
  );
  const { status, seconds, stderr } = timed(process.execPath, [MIDCA, "check", "d.pddl", "p.pddl"], { cwd });
  if (status !== 0) throw new Error(stderr);
  console.log(`${megabytes} MB, ${facts.length} facts: ${seconds.toFixed(2)} s`);
}
rmSync(cwd, { recursive: true });
