import { clausesOf } from "./clauses.js";
import { printOperator } from "./print.js";
import type { DomainFile } from "./read-domain.js";
import { covers } from "./requirements.js";
import { headOf, isList, type List, Report, readSexprs, wordOf } from "./sexpr.js";
import { and, type Domain, type Formula, type Operator } from "./syntax.js";

function requirementsOf(node: Formula): string[] {
  switch (node.kind) {
    case "atom":
      return node.predicate === "=" ? [":equality"] : [];
    case "not":
      if (node.body.kind !== "atom") return [":disjunctive-preconditions", ...requirementsOf(node.body)];
      return node.body.predicate === "=" ? [":equality"] : [":negative-preconditions"];
    case "and":
      return node.parts.flatMap(requirementsOf);
    case "exists":
      return [":existential-preconditions", ...requirementsOf(node.body)];
    default:
      // Repairs write no other forms, and the author's own are the author's to declare.
      return [];
  }
}

/** The domain with one operator replaced, and with any requirement that the new one needs. */
export function withOperator(domain: Domain, operator: Operator): Domain {
  const clauses = clausesOf(operator);
  const needed = requirementsOf(and([operator.precondition, ...clauses.flatMap(({ conditions }) => conditions)]));
  if (clauses.some(({ variables, conditions }) => variables.length + conditions.length > 0))
    needed.push(":conditional-effects");
  const missing = [...new Set(needed)].filter((each) => !covers(domain.requirements, each));
  return {
    ...domain,
    requirements: [...domain.requirements, ...missing],
    operators: domain.operators.map((each) => (each.name === operator.name ? operator : each)),
  };
}

/** The author's text with the operators and requirements of `edited`. All else, comments too, stays as written. */
export function rewriteDomain(original: DomainFile, edited: Domain): string {
  const { text } = original.source;
  const define = readSexprs(new Report(original.source)).find((item) => headOf(item) === "define") as List;
  const sections = define.items.filter(isList);
  const splices: { from: number; to: number; text: string }[] = [];

  const added = edited.requirements.filter((each) => !original.domain.requirements.includes(each)).join(" ");
  const listed = sections.find((section) => headOf(section) === ":requirements");
  if (added && listed) splices.push({ from: listed.end - 1, to: listed.end - 1, text: ` ${added}` });
  else if (added)
    splices.push({ from: sections[0].end, to: sections[0].end, text: `\n  (:requirements :strips ${added})` });

  edited.operators.forEach((operator, i) => {
    if (printOperator(operator) === printOperator(original.domain.operators[i])) return;
    const node = sections.find(
      (section) => headOf(section) === ":action" && wordOf(section.items[1]) === operator.name,
    ) as List;
    const before = text.slice(text.lastIndexOf("\n", node.at) + 1, node.at);
    splices.push({ from: node.at, to: node.end, text: printOperator(operator, before.trim() ? 2 : before.length) });
  });

  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  return splices
    .sort((a, b) => b.from - a.from)
    .reduce(
      (whole, splice) => whole.slice(0, splice.from) + splice.text.replaceAll("\n", lineEnd) + whole.slice(splice.to),
      text,
    );
}
