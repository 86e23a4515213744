// A durative action as its three snap actions, so that whatever works on an operator works on each part of one.

import { InputError } from "../support/errors.js";
import type { Domain, Operator, Problem } from "./syntax.js";

export const MOMENTS = ["at start", "over all", "at end"] as const;

export type SnapMoment = (typeof MOMENTS)[number];

/** No name in a file may have a colon, so these cannot clash with one. */
const SUFFIXES: Readonly<Record<SnapMoment, string>> = { "at start": "", "over all": ":during", "at end": ":end" };

/** In the order of `MOMENTS`. */
export type Snaps = readonly [start: Operator, during: Operator, end: Operator];

export function snapName(action: string, moment: SnapMoment): string {
  return action + SUFFIXES[moment];
}

/** A plain action counts as a start. */
export function momentOf(name: string): SnapMoment {
  return name.endsWith(SUFFIXES["at end"]) ? "at end" : name.endsWith(SUFFIXES["over all"]) ? "over all" : "at start";
}

/** The action that an operator is a part of. */
export function actionNameOf(name: string): string {
  return name.slice(0, name.length - SUFFIXES[momentOf(name)].length);
}

/** Whether an agent can choose to take it: it is a plain action, or the start of a durative one. */
export function isAction({ name }: { readonly name: string }): boolean {
  return momentOf(name) === "at start";
}

export function isSnap(operator: Operator): boolean {
  return operator.duration !== undefined || !isAction(operator);
}

/** The parts of a durative action, from the name of any of them. */
export function snapsOf({ operators }: Pick<Domain, "operators">, name: string): Snaps | undefined {
  const action = actionNameOf(name);
  const [start, during, end] = MOMENTS.map((moment) =>
    operators.find((each) => each.name === snapName(action, moment)),
  );
  return start && during && end ? [start, during, end] : undefined;
}

/** Whether steps take time, or facts change at given times. */
export function isTemporal({ operators }: Pick<Domain, "operators">, { timed }: Pick<Problem, "timed"> = {}): boolean {
  return timed !== undefined || operators.some(({ duration }) => duration !== undefined);
}

/** An operator in words, such as "the end of move". */
export function tellSnap(name: string, action: string = actionNameOf(name)): string {
  const moment = momentOf(name);
  return moment === "at start" ? action : `the ${moment === "at end" ? "end" : "course"} of ${action}`;
}

/** @throws InputError if the domain has durative actions, which this job cannot take. */
export function refuseTime(domain: Domain, job: string): void {
  if (isTemporal(domain))
    throw new InputError(
      `${job} cannot take the durative actions of ${domain.name}, since it knows no times; midca repair tests them in a world`,
    );
}
