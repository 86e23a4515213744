import { freshName, namesOf } from "../../pddl/formulas.js";
import { keeping } from "../../pddl/networks.js";
import { atom, type Domain, type Operator, type TaskMethod, type Typed } from "../../pddl/syntax.js";
import type { OperatorFit } from "./operator-fit.js";

/**
 * A draft's tasks and methods in the world's words. A call of an action follows its new name and parameters, and goes if the world lacks it.
 * @param heirs What each of the draft's operators has become.
 */
export function fitHierarchy(
  { hierarchy, operators }: Domain,
  heirs: ReadonlyMap<string, Operator>,
  fit: OperatorFit,
  retyped: (parameters: readonly Typed[]) => Typed[],
): Domain["hierarchy"] {
  const written = new Map(operators.map((each) => [each.name, namesOf(each.parameters)]));
  const fitMethod = (method: TaskMethod): TaskMethod => {
    const names = method.subtasks.map(({ predicate }) => predicate);
    const kept = keeping(method, (i) => heirs.has(names[i]) || !written.has(names[i]));
    const parameters = retyped(method.parameters);
    const freshFor = ({ name, types }: Typed): string =>
      parameters[parameters.push({ name: freshName(name, namesOf(parameters)), types }) - 1].name;
    const subtasks = kept.subtasks.map((subtask) => {
      const [heir, old] = [heirs.get(subtask.predicate), written.get(subtask.predicate) ?? []];
      if (!heir) return subtask;
      return atom(heir.name, ...heir.parameters.map((each) => subtask.args[old.indexOf(each.name)] ?? freshFor(each)));
    });
    return { ...kept, parameters, subtasks, precondition: fit.translate(method.precondition, parameters) };
  };
  return (
    hierarchy && {
      tasks: hierarchy.tasks.map((each) => ({ ...each, parameters: retyped(each.parameters) })),
      methods: hierarchy.methods.map(fitMethod),
    }
  );
}
