import { withoutChance } from "../../pddl/chance.js";
import { clausesOf, costUpdatesOf, effectWith, plainUpdate, updatesOf } from "../../pddl/clauses.js";
import { STEP_COUNT, TOTAL_COST } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import { metricOf } from "../../pddl/numeric.js";
import { printDomain } from "../../pddl/print.js";
import type { Domain, Problem } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import { portable } from "../outside/portable.js";
import { plainEffect, plainExpression, plainFormula } from "./plain-forms.js";

const ROOT_TYPE = "midca-object";

interface PosedTask {
  readonly domain: Domain;
  readonly problem: Problem;
}

/** The same task as ENHSP reads it: with flat effects, with every function declared, and with steps counted in one. */
export function legible(domain: Domain, problem: Problem, isOptimal: boolean): PosedTask {
  const objective = metricOf(domain, problem);
  const measured = objective?.expression ?? STEP_COUNT;
  const counters = namesOf([STEP_COUNT, TOTAL_COST]).map((name) => ({ name, parameters: [] }));
  const hasCosts = objective !== undefined || problem.values?.[`(${TOTAL_COST.name})`] !== undefined;
  const operators = domain.operators.map(withoutChance).map((operator) => ({
    ...operator,
    effect: effectWith(clausesOf(operator), [
      ...updatesOf(operator),
      ...(hasCosts ? costUpdatesOf(operator) : []),
      plainUpdate("increase", STEP_COUNT, 1),
    ]),
    costs: [],
  }));
  const task = {
    domain: {
      ...domain,
      requirements: [":adl", ":fluents"],
      functions: uniqueBy([...domain.functions, ...counters], ({ name }) => name),
      operators,
    },
    problem: {
      ...problem,
      values: { ...Object.fromEntries(counters.map(({ name }) => [`(${name})`, 0])), ...problem.values },
      metric: { direction: "minimize", expression: isOptimal ? plainExpression(measured) : STEP_COUNT },
    } satisfies Problem,
  };
  return rooted(inPlainForms(hasPlainTypes(domain) ? task : portable(task.domain, task.problem)));
}

function inPlainForms({ domain, problem }: PosedTask): PosedTask {
  const operators = domain.operators.map((each) => ({
    ...each,
    precondition: plainFormula(each.precondition),
    effect: plainEffect(each.effect),
  }));
  return { domain: { ...domain, operators }, problem: { ...problem, goal: plainFormula(problem.goal) } };
}

/** With a named type in place of `object`, since ENHSP cannot read a quantified variable that has no type. */
function rooted(task: PosedTask): PosedTask {
  // Every list of types, however deep in the syntax tree, is under this one key.
  const rename = (key: string, value: unknown): unknown =>
    key === "types" && Array.isArray(value) ? value.map((each) => (each === "object" ? ROOT_TYPE : each)) : value;
  const { domain, problem }: PosedTask = JSON.parse(JSON.stringify(task, rename));
  return { domain: { ...domain, types: [...domain.types, { name: ROOT_TYPE, types: ["object"] }] }, problem };
}

/** Whether the types make a tree, and nothing is of `either` type. */
function hasPlainTypes(domain: Domain): boolean {
  const { types } = domain;
  const isTree = types.every((each) => each.types[0] !== each.name) && new Set(namesOf(types)).size === types.length;
  return isTree && !printDomain(domain).includes("(either ");
}
