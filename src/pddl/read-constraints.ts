import { type Checker, extend, type Scope } from "./checker.js";
import type { Definition } from "./read-definition.js";
import { readFormula } from "./read-formula.js";
import { describe, headOf, isList, type Sexpr, wordOf } from "./sexpr.js";
import type { Domain, Formula } from "./syntax.js";

/** PDDL 3's other forms. Each speaks of the order of states, which no single state shows. */
const REFUSED = [
  "at",
  "sometime",
  "within",
  "at-most-once",
  "sometime-after",
  "sometime-before",
  "always-within",
  "hold-during",
  "hold-after",
  "preference",
];

function readConstraint(checker: Checker, node: Sexpr, scope: Scope): Formula[] {
  const { report } = checker;
  const [head = "", operands] = [headOf(node), isList(node) ? node.items.slice(1) : []];
  if (isList(node) && node.items.length === 0) return [];
  if (head === "and") return operands.flatMap((each) => readConstraint(checker, each, scope));
  if (head === "always" && operands.length === 1) return [readFormula(checker, operands[0], scope)];
  if (head === "forall" && isList(operands[0]) && operands.length === 2) {
    const variables = checker.variables(operands[0].items);
    return readConstraint(checker, operands[1], extend(scope, variables)).map((body) => ({
      kind: "forall",
      variables,
      body,
    }));
  }
  if (REFUSED.includes(head) && (head !== "at" || wordOf(operands[0]) === "end"))
    report.error(
      node,
      `"${head === "at" ? "at end" : head}" (PDDL 3) is not supported: a constraint must be an "always"`,
    );
  else report.error(node, `expected a constraint of the form (always CONDITION), found ${describe(node)}`);
  return [];
}

/** The field for a domain or a problem, which is absent where there are none. */
export function readConstraints(checker: Checker, definition: Definition): Pick<Domain, "constraints"> {
  for (const section of definition.sections(":constraints")) checker.need(":constraints", section);
  const constraints = definition.contents(":constraints").flatMap((node) => readConstraint(checker, node, new Map()));
  return constraints.length > 0 ? { constraints } : {};
}
