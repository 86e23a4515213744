// A plan with the methods that lead to it, in the format of the 2020 planning competition.

import type { Source } from "../support/errors.js";
import { Report } from "./sexpr.js";

/** An action, or a task with its method. */
export interface DecomposedTask {
  readonly id: string;
  /** Such as `(deliver parcel dock)`. */
  readonly task: string;
  /** These are absent for an action. */
  readonly method?: string;
  readonly subtasks?: readonly string[];
}

export interface Decomposition {
  /** The actions in the order of the plan, and then the tasks. */
  readonly tasks: readonly DecomposedTask[];
  /** The ids of the problem's own tasks. */
  readonly roots: readonly string[];
}

/** Some planners wrap the problem's tasks in one of this name. */
const WRAPPER = "(__top)";

export function isPrimitive({ method }: DecomposedTask): boolean {
  return method === undefined;
}

export function printDecomposition({ tasks, roots }: Decomposition): string {
  const lineOf = ({ id, task, method, subtasks = [] }: DecomposedTask): string =>
    [id, task.slice(1, -1), ...(method === undefined ? [] : ["->", method, ...subtasks])].join(" ");
  const compound = tasks.filter((each) => !isPrimitive(each));
  return [
    "==>",
    ...tasks.filter(isPrimitive).map(lineOf),
    ["root", ...roots].join(" "),
    ...compound.map(lineOf),
    "<==",
  ].join("\n");
}

/**
 * Reads what stands between the last `==>` and `<==`. Whether the names are real is for validation to say.
 * @throws InputError with the place of each line that cannot be read, and of each id that has no line or two.
 */
export function parseDecomposition(source: Source): Decomposition {
  const report = new Report(source);
  const lines = [...source.text.matchAll(/[^\r\n]+/g)].map(({ 0: line, index }) =>
    [...line.replace(/;.*/, "").matchAll(/[^\s(),]+/g)].map((word) => ({
      at: index + word.index,
      word: word[0].toLowerCase(),
    })),
  );
  const from = lines.findLastIndex(([first]) => first?.word === "==>");
  const to = lines.findIndex(([first], i) => i > from && first?.word === "<==");
  if (from < 0)
    report.fatal(
      { at: 0 },
      'a plan for tasks starts with a line "==>", and gives its methods too, as midca plan prints them',
    );
  const tasks = new Map<string, DecomposedTask>();
  const uses: (typeof lines)[number][] = [];
  let roots: readonly string[] | undefined;
  for (const [first, ...rest] of lines.slice(from + 1, to < 0 ? undefined : to).filter(({ length }) => length > 0)) {
    const [id, words] = [first.word, rest.map(({ word }) => word)];
    const arrow = words.indexOf("->");
    if (id === "root") {
      if (roots) report.error(first, 'a plan has one line "root"');
      roots = words;
      uses.push(rest);
    } else if (!/^\d+$/.test(id) || words.length === 0 || arrow === 0 || arrow === words.length - 1)
      report.error(first, 'expected "ID action arguments", "root IDS" or "ID task arguments -> method IDS"');
    else if (tasks.has(id)) report.error(first, `two lines have the id ${id}`);
    else if (arrow < 0) tasks.set(id, { id, task: `(${words.join(" ")})` });
    else {
      tasks.set(id, {
        id,
        task: `(${words.slice(0, arrow).join(" ")})`,
        method: words[arrow + 1],
        subtasks: words.slice(arrow + 2),
      });
      uses.push(rest.slice(arrow + 2));
    }
  }
  if (!roots) report.error(lines[from][0], 'this plan has no line "root", with the ids of the problem\'s tasks');
  report.finish();
  for (const use of uses.flat()) if (!tasks.has(use.word)) report.error(use, `no line has the id ${use.word}`);
  report.finish();
  const top = roots?.length === 1 ? tasks.get(roots[0]) : undefined;
  const wrapper = top?.task === WRAPPER ? top : undefined;
  return { tasks: [...tasks.values()].filter((each) => each !== wrapper), roots: wrapper?.subtasks ?? roots ?? [] };
}
