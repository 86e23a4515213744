// A search for any plan may make detours, and they would become part of the skills. A search for the cheapest takes too long.

import type { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import { type Step, stepOf } from "../../logic/step.js";
import type { Formula } from "../../pddl/syntax.js";
import { product } from "../../support/collections.js";

/** Two steps that differ in more arguments than this are not tried as one. */
const MOST_DIFFERENCES = 4;

/** The ways to do two steps of one operator as one: from where the first began, say, to where the second ends. */
function shortcutsOf(first: Step, second: Step): Step[] {
  const choices = second.args.map((object, i) => [...new Set([object, first.args[i]])]);
  if (choices.filter(({ length }) => length > 1).length > MOST_DIFFERENCES) return [];
  return [...product(choices)].map((args) => stepOf(second.operator, args));
}

/** The plan with shortcuts taken, and with a step that needs only some of another's objects in the place of that other. */
export function simplified(found: readonly Step[], start: State, goal: Formula, dynamics: Dynamics): Step[] {
  const steps: Step[] = [];
  let [state, rest] = [start, found];
  while (rest.length > 0) {
    const [step, ...later] = rest;
    const next = later.findIndex(({ operator }) => operator === step.operator);
    const smaller = dynamics.domain.operators.filter(({ parameters }) => parameters.length < step.args.length);
    const simpler = [
      ...(next < 0 ? [] : shortcutsOf(step, later[next]).map((both) => later.with(next, both))),
      ...dynamics
        .applicable(state, smaller)
        .filter(({ args }) => args.every((object) => step.args.includes(object)))
        .map((other) => [other, ...later]),
    ].find((plan) => !dynamics.faultOf(plan, state, goal));
    if (!simpler) {
      steps.push(step);
      state = dynamics.force(state, step);
    }
    rest = simpler ?? later;
  }
  return steps;
}
