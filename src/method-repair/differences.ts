import { conjuncts } from "../pddl/formulas.js";
import { printFormula, printMethod } from "../pddl/print.js";
import { and, type Domain, type Formula, type TaskMethod } from "../pddl/syntax.js";
import type { MethodRepair } from "../trace/records.js";

function writtenIn({ hierarchy }: Domain, { name }: TaskMethod): TaskMethod | undefined {
  return hierarchy?.methods.find((each) => each.name === name);
}

/** A method that was read back from text, made to share with the draft what it has of it. */
export function sharingWith(draft: Domain, method: TaskMethod): TaskMethod {
  const written = writtenIn(draft, method);
  if (!written) return method;
  if (printMethod(written) === printMethod(method)) return written;
  const shared = <F extends Formula>(own: readonly F[], others: readonly F[]): F[] => {
    const left = [...others];
    return own.map((part) => {
      const at = left.findIndex((each) => printFormula(each) === printFormula(part));
      return at < 0 ? part : left.splice(at, 1)[0];
    });
  };
  return {
    ...method,
    precondition: and(shared(conjuncts(method.precondition), conjuncts(written.precondition))),
    subtasks: shared(method.subtasks, written.subtasks),
  };
}

/** How some methods differ from a draft's. */
export function methodRepairsOf(draft: Domain, methods: readonly TaskMethod[]): MethodRepair[] {
  return methods.flatMap((method): MethodRepair | [] => {
    const written = writtenIn(draft, method);
    if (written === method) return [];
    const facts = { method: method.name, task: method.task.predicate, after: printMethod(method, 0) };
    const steps = method.subtasks.map(printFormula).join(" ") || "doing nothing";
    if (!written)
      return { ...facts, fault: "missing-method", change: `a new way to do ${printFormula(method.task)}, by ${steps}` };
    const [had, has] = [written, method].map(({ precondition }) => conjuncts(precondition));
    const tell = (deed: string, parts: readonly Formula[], others: readonly Formula[]): string[] =>
      parts.filter((each) => !others.includes(each)).map((each) => `${deed} ${printFormula(each)}`);
    const added = tell("added the subtask", method.subtasks, written.subtasks);
    const changes = [...tell("removed the condition", had, has), ...tell("added the condition", has, had), ...added];
    return {
      ...facts,
      fault: added.length > 0 ? "missing-subtask" : "wrong-method-precondition",
      change: changes.join("; "),
    };
  });
}
