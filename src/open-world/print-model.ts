// An open world's model as PPDDL over the agent's own surroundings. What PDDL has no form for goes into comments.

import { atomOf } from "../logic/state.js";
import { listOf } from "../support/prose.js";
import { printNeed } from "./local-state.js";
import { chanceOf, type OpenModel, type Process, type StepRule } from "./open-model.js";

const WAYS = ["right", "down", "left", "up"];

const all = (parts: readonly string[], word: string = "and"): string =>
  parts.length === 1 ? parts[0] : `(${[word, ...parts].join(" ")})`;

export function printFacing({ facing }: StepRule): string[] {
  return facing
    ? [
        all(
          facing.map((kind) => `(facing ${kind})`),
          "or",
        ),
      ]
    : [];
}

export function printPrecondition(rule: StepRule): string {
  return all([...printFacing(rule), ...rule.needs.map(printNeed)]);
}

export function effectParts({ shifts, cell, facing = [], adds, deletes }: StepRule): string[] {
  return [
    ...Object.entries(shifts).map(
      ([name, amount]) => `(${amount > 0 ? "increase" : "decrease"} ${name} ${Math.abs(amount)})`,
    ),
    ...(cell ? facing.map((kind) => `(not (facing ${kind}))`) : []),
    ...(cell && cell.kind !== "gone" ? [`(facing ${cell.name})`, `(near ${cell.name})`] : []),
    ...adds,
    ...deletes.map((fact) => `(not ${fact})`),
  ];
}

export function printEffect(rule: StepRule): string {
  return all(effectParts(rule));
}

function printRule(rule: StepRule): string {
  const { name, step, times, tries, confidence, doubts, duration, needs, coincidence } = rule;
  const unsure = doubts.slice(0, 3).map(({ need, chance }) => {
    const isIn = needs.some((each) => printNeed(each) === printNeed(need));
    return `${isIn ? "may not need" : "may also need"} ${printNeed(need)} (${Math.round(100 * chance)}%)`;
  });
  if (coincidence) unsure.unshift(`may be a coincidence (${Math.round(100 * coincidence)}%)`);
  const effect = printEffect(rule);
  return [
    `  ; ${step} worked in ${times} of ${tries} ${tries === 1 ? "try" : "tries"}${duration ? `, and took about ${duration} steps` : ""}. Confidence ${confidence}${unsure.length > 0 ? `: it ${unsure.join(", ")}` : ""}.`,
    `  (:action ${name}`,
    `    :precondition ${printPrecondition(rule)}`,
    `    :effect ${times < tries ? `(probabilistic ${Math.max(0.001, Number(chanceOf(rule).toFixed(3)))} ${effect})` : effect})`,
  ].join("\n");
}

export function tellCause({ cause }: Process): string {
  if (!cause) return "with time";
  const { kind, name } = cause;
  return kind === "empty" ? `while ${name} is 0` : `${kind} ${name}`;
}

export function tellProcess(process: Process): string {
  const { value, amount, rate } = process;
  return `${value} ${amount < 0 ? "falls" : "rises"} by ${Math.abs(amount)} ${tellCause(process)}, once in ${Number((1 / rate).toFixed(1))} steps`;
}

export function tellMotion({ moves, terrain }: OpenModel): string[] {
  const kinds = (how: string): string[] => [...terrain].flatMap(([kind, own]) => (own === how ? kind : []));
  return [
    ...[...moves].map(
      ([step, direction]) => `${step} turns the agent ${WAYS[direction]}, and moves it if the way is open`,
    ),
    ...["open", "blocked", "deadly", "winning"].flatMap((how) =>
      kinds(how).length > 0 ? `the way is ${how} at ${listOf(kinds(how), Number.POSITIVE_INFINITY)}` : [],
    ),
  ];
}

export function tellStakes({ vitals, earners, peril }: OpenModel): string[] {
  return [
    ...earners.map((name) => `each rise of ${name} earns a reward`),
    ...vitals.map((name) => `a life ends when ${name} is 0`),
    ...(peril ? [`harmful things are in sight more often while ${printNeed(peril.need)}`] : []),
  ];
}

function tellGrowth({ census: { became }, rules }: OpenModel): string[] {
  return rules.flatMap(({ cell }) =>
    cell?.kind === "thing" && Object.hasOwn(became, cell.name)
      ? Object.entries(became[cell.name]).map(
          ([kind, age]) => `${cell.name} has become ${kind} after as few as ${age} steps`,
        )
      : [],
  );
}

export function printOpenModel(name: string, model: OpenModel): string {
  const { rules, tops, census, terrain, prizes, processes } = model;
  const atoms = [
    ...prizes,
    ...rules.flatMap(({ adds, deletes, needs }) => [
      ...adds,
      ...deletes,
      ...needs.flatMap((need) => (need.kind === "fact" ? need.name : [])),
    ]),
  ].map(atomOf);
  const fluents = [...tops.keys()].map(atomOf);
  const kinds = [
    ...Object.keys(census.cells),
    ...Object.values(census.foundOn).flatMap(Object.keys),
    ...terrain.keys(),
    ...rules.flatMap(({ facing = [], cell, needs }) => [
      ...facing,
      ...(cell ? [cell.name] : []),
      ...needs.flatMap((need) => (need.kind === "near" ? need.name : [])),
    ]),
  ];
  const constants = [...new Set([...kinds, ...[...atoms, ...fluents].flatMap(({ args }) => args)])].sort();
  const declared = (some: typeof atoms, own: readonly string[] = []): string =>
    [
      ...new Set([
        ...own,
        ...some.map(({ predicate, args }) => `(${[predicate, ...args.map((_, i) => `?x${i + 1}`)].join(" ")})`),
      ]),
    ].join(" ");
  const notes = [
    ...tellMotion(model),
    ...processes.map(tellProcess),
    ...new Set(tellGrowth(model)),
    ...tellStakes(model),
  ];
  return `${[
    `(define (domain ${name})`,
    "  (:requirements :strips :negative-preconditions :disjunctive-preconditions :numeric-fluents :probabilistic-effects)",
    ...(constants.length > 0 ? [`  (:constants ${constants.join(" ")})`] : []),
    `  (:predicates ${declared(atoms, ["(facing ?x1)", "(near ?x1)", "(sheltered)"])})`,
    ...(fluents.length > 0 ? [`  (:functions ${declared(fluents)})`] : []),
    ...notes.map((note) => `  ; ${note}`),
    ...rules.map((rule) => `\n${printRule(rule)}`),
  ].join("\n")}\n)\n`;
}
