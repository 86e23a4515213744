import { isTotallyOrdered } from "./networks.js";
import { fieldsOf, partsIn } from "./outline.js";
import { printFormula, printMethod, printTyped } from "./print.js";
import { reprint, rewriteCondition, rewriteList } from "./rewrite-operator.js";
import { headOf, type List, type Sexpr } from "./sexpr.js";
import { appending, insertion, lineBefore, type Splice } from "./splice.js";
import type { TaskMethod } from "./syntax.js";

/** The subtasks that `after` has besides, each put in its place. Undefined if it differs in any other way. */
function insertionsInto(
  text: string,
  node: Sexpr | undefined,
  before: TaskMethod,
  after: TaskMethod,
): Splice[] | undefined {
  const [had, has] = [before, after].map(({ subtasks }) => subtasks.map(printFormula));
  if (String([had, before.ordering]) === String([has, after.ordering])) return [];
  if (headOf(node) !== "and" || !isTotallyOrdered(after)) return undefined;
  const [written, splices, last]: [Sexpr[], Splice[], string[]] = [partsIn(node), [], []];
  let at = 0;
  for (const subtask of has) {
    if (subtask === had[at]) at++;
    else if (at === had.length) last.push(subtask);
    else {
      const margin = lineBefore(text, written[at].at);
      splices.push(insertion(written[at].at, subtask + (margin.trim() ? " " : `\n${margin}`)));
    }
  }
  if (last.length > 0)
    splices.push(
      appending(
        text,
        node as List,
        last.map((each) => () => each),
      ),
    );
  return at === had.length ? splices : undefined;
}

/** The least changes to a method's text that make it say `after`. */
export function rewriteMethod(text: string, section: List, before: TaskMethod, after: TaskMethod): Splice[] {
  const fields = fieldsOf(section);
  const [parameters, precondition] = [":parameters", ":precondition"].map((key) => fields.get(key));
  const signature = printTyped(after.parameters);
  const isRetyped = signature !== printTyped(before.parameters);
  const hasOtherCondition = printFormula(before.precondition) !== printFormula(after.precondition);
  const subtasks = insertionsInto(text, fields.get(":ordered-subtasks") ?? fields.get(":ordered-tasks"), before, after);
  if (!subtasks || (isRetyped && !parameters) || (hasOtherCondition && (!precondition || fields.has(":constraints"))))
    return [reprint(text, section, (indent) => printMethod(after, indent))];
  return [
    ...(isRetyped ? [rewriteList(text, parameters as List, 0, signature)] : []),
    ...(hasOtherCondition
      ? rewriteCondition(text, precondition as Sexpr, before.precondition, after.precondition)
      : []),
    ...subtasks,
  ];
}
