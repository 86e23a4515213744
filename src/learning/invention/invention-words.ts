import { namesOf } from "../../pddl/formulas.js";
import { printSignature } from "../../pddl/print.js";
import type { Domain } from "../../pddl/syntax.js";
import { isSameList } from "../../support/collections.js";
import { type InventedRule, type Invention, operatorIn } from "./invention.js";
import { countersIn, isDeclared } from "./invention-pddl.js";

/** The steps that a rule is about, and the objects of its fact unless they are all of the step's, in order. */
export function tellRule(rule: InventedRule, domain: Domain): string {
  const { name, parameters } = operatorIn(domain, rule);
  const terms = rule.terms.map((term) => (typeof term === "string" ? term : parameters[term].name));
  const objects = terms.length === 0 || isSameList(terms, namesOf(parameters)) ? "" : ` for ${terms.join(" ")}`;
  const option = rule.only ? ` with ${parameters[rule.only.place].name} = ${rule.only.value}` : "";
  return `${name}${objects}${option}${rule.nth ? ` at its call number ${rule.nth}` : ""}`;
}

/** What sets, clears and needs an invention, as a sentence. */
export function tellInvention(invention: Invention, domain: Domain): string {
  const tell = (verb: string, rules: readonly InventedRule[], value: boolean): string[] => {
    const steps = rules.filter((rule) => rule.value === value).map((rule) => tellRule(rule, domain));
    return steps.length > 0 ? [`${verb} ${steps.join(", ")}`] : [];
  };
  const { effects, needs, startsFalse } = invention;
  return [
    startsFalse ? "starts false" : "may start true",
    ...tell("set by", effects, true),
    ...tell("cleared by", effects, false),
    ...tell("needed by", needs, true),
    ...tell("must be false for", needs, false),
  ].join("; ");
}

/** A domain's text, with a comment on each of its inventions. */
export function withComments(text: string, inventions: readonly Invention[], domain: Domain): string {
  const lines = inventions
    .filter(isDeclared)
    .flatMap((each) =>
      `; ${printSignature(each)} is invented: it ${tellInvention(each, domain).replaceAll("; ", "\n;   ")}`.split("\n"),
    );
  if (countersIn(inventions, domain).length > 0)
    lines.push("; ACTION-count-N holds once that action has been taken N times. It starts false.");
  const at = lines.length > 0 ? /^([ \t]*)(?:[^;\r\n]*?)\(\s*:predicates\b/im.exec(text) : null;
  if (!at) return text;
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  return text.slice(0, at.index) + lines.map((line) => at[1] + line + end).join("") + text.slice(at.index);
}
