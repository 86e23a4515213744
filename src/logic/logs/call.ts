import { namesOf } from "../../pddl/formulas.js";
import type { Signature } from "../../pddl/syntax.js";
import { hashText } from "../../support/hash.js";
import { type Step, stepOf } from "../step.js";

/** Stands for an argument that a call leaves out. */
export const OMITTED = "none";
const LONGEST_NAME = 40;
/** A longer list is one value. */
const MOST_ITEMS = 16;

/** A step of a plan, or a call of a tool. */
export interface Call {
  readonly name: string;
  /** By name, or in order. */
  readonly arguments?: Readonly<Record<string, unknown>> | readonly unknown[];
  /** Present if it failed. It is then taken to have changed nothing. */
  readonly error?: string;
}

/** A call at its place in a log. */
export interface LoggedCall extends Call {
  readonly line: number;
  /** It moves on where one log has several conversations. */
  readonly episode: number;
  /** Whether the log says how it went. */
  readonly isAnswered: boolean;
}

/** A PDDL name for any text. One that loses more than its case and its outer spaces gets a hash, so that two values stay two. */
export function pddlName(given: string): string {
  const text = given.trim().normalize();
  const lower = text.toLowerCase();
  if (/^[a-z][\w-]*$/.test(lower)) return lower;
  if (/^-?\d+(\.\d+)?$/.test(lower)) return `n${lower.replace(".", "_")}`;
  const words = lower.slice(0, LONGEST_NAME).match(/[a-z\d]+/g) ?? [];
  return [...(/^[a-z]/.test(words[0] ?? "") ? [] : ["v"]), ...words, (hashText(text) >>> 0).toString(36)].join("-");
}

function objectFor(value: unknown): string {
  if (value === undefined || value === null) return OMITTED;
  const inOrder = (_: string, part: unknown): unknown =>
    part && typeof part === "object" && !Array.isArray(part) ? Object.fromEntries(Object.entries(part).sort()) : part;
  return pddlName(typeof value === "object" ? JSON.stringify(value, inOrder) : String(value));
}

/** The parameters that a call names, as variables. */
export function parametersOf(call: Call): string[] | undefined {
  return Array.isArray(call.arguments)
    ? undefined
    : Object.keys(call.arguments ?? {}).map((key) => `?${pddlName(key)}`);
}

/** A call's arguments in the order of an action's parameters. If their names have nothing in common, they keep their own. */
function valuesFor(call: Call, { parameters }: Signature): unknown[] {
  const [keys, values, names] = [parametersOf(call), Object.values(call.arguments ?? {}), namesOf(parameters)];
  if (!keys || (keys.length === names.length && !keys.some((key) => names.includes(key)))) return values;
  return names.map((name) => values[keys.indexOf(name)]);
}

/** The steps that a call stands for: one, or one for each item of its first short list. */
export function stepsOfCall(call: Call, action: Signature): Step[] {
  const values = valuesFor(call, action);
  const place = values.findIndex((each) => Array.isArray(each) && each.length > 0 && each.length <= MOST_ITEMS);
  const rows = place < 0 ? [values] : (values[place] as unknown[]).map((item) => values.with(place, item));
  return rows.map((row) => stepOf(action.name, row.map(objectFor)));
}
