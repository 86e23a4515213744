// Which of a plan's tasks is which subtask of a method.

import { isVariable } from "../../pddl/formulas.js";
import { neighboursIn } from "../../pddl/networks.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, TaskNetwork } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import { LimitError } from "../../support/errors.js";
import type { Step } from "../step.js";

/** Only many unordered subtasks of one name can take so many more tries than there are subtasks. */
const MOST_SPARE_TRIES = 100_000;

export type ParameterValues = ReadonlyMap<string, string>;

/** The binding, extended so that the pattern is the task. Undefined if it cannot be. */
export function unified({ predicate, args }: Atom, task: Step, given: ParameterValues): ParameterValues | undefined {
  if (predicate !== task.operator || args.length !== task.args.length) return undefined;
  const binding = new Map(given);
  for (const [i, term] of args.entries()) {
    if (isVariable(term) && !binding.has(term)) binding.set(term, task.args[i]);
    if ((binding.get(term) ?? term) !== task.args[i]) return undefined;
  }
  return binding;
}

export interface NetworkMatch {
  /** For each subtask, the position of its task. */
  readonly positions: readonly number[];
  readonly binding: ParameterValues;
}

/** Each way to make the subtasks into these tasks, which may be listed in any order. The order of the list is tried first. */
export function* matchesOf(
  network: TaskNetwork,
  tasks: readonly Step[],
  given: ParameterValues,
): Generator<NetworkMatch> {
  const { subtasks } = network;
  const kinds = neighboursIn(network).map(
    ({ before, after }, i) => `${printFormula(subtasks[i])} ${before} / ${after}`,
  );
  const positions = subtasks.map(() => -1);
  function* choices(position: number, binding: ParameterValues): Generator<ParameterValues> {
    function* among(candidates: readonly number[]): Generator<ParameterValues> {
      for (const i of candidates) {
        const next = positions[i] < 0 && unified(subtasks[i], tasks[position], binding);
        if (!next) continue;
        positions[i] = position;
        yield next;
        positions[i] = -1;
      }
    }
    yield* among([position]);
    // Subtasks that are alike in every way need only one try.
    const isTried = (i: number): boolean => positions[position] < 0 && kinds[i] === kinds[position];
    yield* among(
      uniqueBy(
        [...subtasks.keys()].filter((i) => positions[i] < 0 && !isTried(i)),
        (i) => kinds[i],
      ),
    );
  }
  const stack: Iterator<ParameterValues>[] = [[given].values()];
  for (let tries = 0; stack.length > 0; tries++) {
    if (tries > 2 * subtasks.length + MOST_SPARE_TRIES)
      throw new LimitError(
        "there are too many ways to match the plan's tasks to the subtasks; list them in the order of the subtasks",
      );
    const { done, value } = stack[stack.length - 1].next();
    if (done) stack.pop();
    else if (stack.length > tasks.length) yield { positions: [...positions], binding: value };
    else stack.push(choices(stack.length - 1, value));
  }
}
