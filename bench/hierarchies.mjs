// The planner for HDDL: node bench/hierarchies.mjs [FOLDER [SECONDS]]
// With no folder, it solves ever larger Towers of Hanoi, beside the cost of only carrying out each plan.
// FOLDER has a folder for each domain, holding domain.hddl and its problems.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MIDCA, median, timed, usage } from "./common.mjs";

const [folder, limit = "10"] = process.argv.slice(2);

const HANOI = `(define (domain hanoi) (:requirements :hierarchy :typing) (:types disc peg)
  (:predicates (at ?d - disc ?p - peg) (above ?small ?large - disc) (smallest ?d - disc))
  (:task shift :parameters (?d - disc ?from ?to ?spare - peg))
  (:method one :parameters (?d - disc ?from ?to ?spare - peg) :task (shift ?d ?from ?to ?spare)
    :precondition (smallest ?d) :subtasks (move ?d ?from ?to))
  (:method many :parameters (?d ?e - disc ?from ?to ?spare - peg) :task (shift ?d ?from ?to ?spare)
    :precondition (above ?e ?d)
    :ordered-subtasks (and (shift ?e ?from ?spare ?to) (move ?d ?from ?to) (shift ?e ?spare ?to ?from)))
  (:action move :parameters (?d - disc ?from ?to - peg) :precondition (at ?d ?from) :effect (and (not (at ?d ?from)) (at ?d ?to))))`;

function towers(count) {
  const cwd = mkdtempSync(join(tmpdir(), "midca-bench-"));
  const discs = Array.from({ length: count }, (_, i) => `d${i}`);
  const facts = discs.map((disc, i) => `(at ${disc} a) ${i > 0 ? `(above d${i - 1} ${disc})` : `(smallest ${disc})`}`);
  const problem = `(define (problem p) (:domain hanoi) (:objects a b c - peg ${discs.join(" ")} - disc)
    (:htn :subtasks (shift ${discs.at(-1)} a c b)) (:init ${facts.join(" ")}))`;
  writeFileSync(join(cwd, "task.hddl"), `${HANOI}\n${problem}`);
  writeFileSync(join(cwd, "plan"), timed(process.execPath, [MIDCA, "plan", "task.hddl"], { cwd }).stdout);
  const [[seconds, megabytes], [checking]] = [
    ["plan", "task.hddl"],
    ["validate", "task.hddl", "plan"],
  ].map((args) => usage(cwd, process.execPath, MIDCA, ...args));
  rmSync(cwd, { recursive: true });
  const figures = { steps: 2 ** count - 1, "CPU seconds": seconds, megabytes, "CPU seconds to validate": checking };
  return Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, Number(value.toFixed(1))]));
}

function solve(name, file) {
  const args = [MIDCA, "plan", "--json", "--time-limit", limit, join(folder, name, "domain.hddl"), file];
  const { stdout, seconds } = timed(process.execPath, args);
  const { outcome, steps } = JSON.parse(stdout);
  return { file, outcome, steps: steps?.length, seconds: Number(seconds.toFixed(2)) };
}

if (folder) {
  const rows = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) =>
      readdirSync(join(folder, name))
        .filter((file) => file.endsWith(".hddl") && file !== "domain.hddl")
        .map((file) => solve(name, join(folder, name, file))),
    );
  console.table(rows);
  const solved = rows.filter(({ outcome }) => outcome === "plan").length;
  console.log(`solved ${solved} of ${rows.length}, in a median of ${median(rows.map(({ seconds }) => seconds))} s`);
} else console.table([10, 12, 14, 16].map(towers));
