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
  const { effects, needs, startsFalse, counted } = invention;
  const counting = counted && tellRule({ ...counted, value: true }, domain);
  return [
    startsFalse ? "starts false" : "may start true",
    ...(counted
      ? [counted.times === "odd" ? `flipped by ${counting}` : `set by ${counted.times} steps of ${counting}`]
      : []),
    ...tell("set by", effects, true),
    ...tell("cleared by", effects, false),
    ...tell("needed by", needs, true),
    ...tell("must be false for", needs, false),
  ].join("; ");
}

/** A domain's text, with some comments above its predicates. Each clause of one gets a line. */
export function aboveDeclarations(text: string, comments: readonly string[]): string {
  const lines = comments.flatMap((each) => `; ${each.replaceAll("; ", "\n;   ")}`.split("\n"));
  const at = lines.length > 0 ? /^([ \t]*)(?:[^;\r\n]*?)\(\s*:predicates\b/im.exec(text) : null;
  if (!at) return text;
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  return text.slice(0, at.index) + lines.map((line) => at[1] + line + end).join("") + text.slice(at.index);
}

/** A domain's text, with a comment on each of its inventions. */
export function withComments(text: string, inventions: readonly Invention[], domain: Domain): string {
  const comments = inventions
    .filter(isDeclared)
    .map((each) => `${printSignature(each)} is invented: it ${tellInvention(each, domain)}`);
  if (countersIn(inventions, domain).length > 0)
    comments.push("ACTION-count-N holds once that action has been taken N times. It starts false.");
  return aboveDeclarations(text, comments);
}
