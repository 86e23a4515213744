import { OMITTED, parametersOf, pddlName, stepsOfCall } from "../../logic/logs/call.js";
import { callsIn, type Log } from "../../logic/logs/log-reader.js";
import { freshName, namesOf, untyped } from "../../pddl/formulas.js";
import type { Signature, Typed } from "../../pddl/syntax.js";
import { groupBy, maxBy, obtain } from "../../support/collections.js";
import { InputError, LimitError, wrongArity } from "../../support/errors.js";
import { Places } from "../invention/places.js";
import type { RoleOptions, SortedAction } from "../invention/roles.js";

/** A sort with no more objects than this may be a set of options. */
const MOST_VALUES = 8;
const MOST = { actions: 300, parameters: 30 };

/** An action as some logs show it. */
export interface LoggedAction extends Signature, SortedAction {
  readonly steps: number;
  readonly errors: number;
}

interface LogVocabulary extends RoleOptions {
  readonly actions: readonly LoggedAction[];
}

interface ActionSoFar {
  readonly name: string;
  parameters: readonly Typed[];
  steps: number;
  errors: number;
  /** Whether its calls name their arguments. */
  isNamed?: boolean;
}

/** The same number or flag in two arguments of a tool says nothing of what they are. */
function isPlainValue(object: string): boolean {
  return [OMITTED, "true", "false"].includes(object) || /^n-?\d/.test(object);
}

function commonestStem(objects: Iterable<string>): string {
  const stems = groupBy(objects, (object) => /^[a-z]+/.exec(object)?.[0]);
  return maxBy(stems, ([, own]) => own.length)?.[0] ?? "thing";
}

/**
 * The actions of some logs, and their types: places have the same type if they share an object, or a name.
 * @param given Those that a model has already.
 */
export function vocabularyIn(logs: readonly Log[], given: readonly Signature[]): LogVocabulary {
  const actions = new Map<string, ActionSoFar>();
  const places = new Places(MOST_VALUES);
  for (const log of logs)
    for (const call of callsIn(log)) {
      const [name, keys] = [pddlName(call.name), parametersOf(call)];
      const known = given.find((each) => each.name === name);
      const numbered = (): string[] => Object.keys(call.arguments ?? {}).map((_, i) => `?x${i + 1}`);
      const action = obtain(actions, name, () => ({
        name,
        parameters: known?.parameters ?? untyped(keys ? [] : numbered()),
        steps: 0,
        errors: 0,
      }));
      const more = known ? [] : (keys ?? []).filter((key) => !namesOf(action.parameters).includes(key));
      if (more.length > 0) action.parameters = [...action.parameters, ...untyped(more)];
      action.isNamed ||= keys !== undefined && keys.length > 0;
      const place = `${log.name}:${call.line}`;
      if (actions.size > MOST.actions || action.parameters.length > MOST.parameters)
        throw new LimitError(`${place}: the limit is ${MOST.actions} actions, with ${MOST.parameters} arguments each`);
      for (const step of stepsOfCall(call, action)) {
        if (step.args.length !== action.parameters.length)
          throw new InputError(
            `${place}: ${wrongArity(name, action.parameters.length, step.args.length)}${known ? "" : ", going by its first step"}`,
          );
        action.steps++;
        action.errors += Number(call.error !== undefined);
        for (const [i, object] of step.args.entries()) places.add(name, i, object, !keys || !isPlainValue(object));
      }
    }
  if (actions.size === 0) throw new InputError(`${namesOf(logs).join(", ")}: there is no step or call to learn from`);
  const all = [...actions.values()];
  for (const { name, parameters } of all.filter(({ isNamed }) => isNamed))
    for (const [i, parameter] of parameters.entries()) places.link(name, i, parameter.name);

  const types = new Map<unknown, string>();
  const values = new Map<string, readonly string[]>();
  const typeOf = ({ name, parameters, isNamed }: ActionSoFar, i: number): string =>
    obtain(types, places.sortOf(name, i), () => {
      const { objects } = places.sortOf(name, i);
      const stem = isNamed ? parameters[i].name.slice(1) : commonestStem(objects);
      const type = freshName(stem, ["object", "number", "either", ...types.values()]);
      if (objects.size > 1 && objects.size <= MOST_VALUES) values.set(type, [...objects]);
      return type;
    });
  return {
    actions: all.map((action) => {
      const { name, steps, errors, isNamed } = action;
      const sorts = action.parameters.map((_, i) => typeOf(action, i));
      const names: string[] = [];
      for (const [i, sort] of sorts.entries())
        names.push(isNamed ? action.parameters[i].name : freshName(`?${sort}`, names));
      return { name, steps, errors, sorts, parameters: names.map((each, i) => ({ name: each, types: [sorts[i]] })) };
    }),
    values,
    hasCounts: all.some(({ errors }) => errors > 0),
    hasOptions: all.some(({ isNamed }) => isNamed),
  };
}
