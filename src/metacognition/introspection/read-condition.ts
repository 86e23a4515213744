import { NUMERAL_TESTS } from "../../logic/join.js";
import { Checker } from "../../pddl/checker.js";
import { isVariable, namesOf } from "../../pddl/formulas.js";
import { parseFormula } from "../../pddl/read-formula.js";
import { describe, headOf, isList, type List, type Report, type Sexpr, wordOf } from "../../pddl/sexpr.js";
import { type Atom, atom, type Formula, type Signature } from "../../pddl/syntax.js";
import { didYouMean, wrongArity } from "../../support/errors.js";
import { CAUSES } from "../../trace/records.js";
import { MEMBERS, type Sort } from "./primitives.js";

/** What a condition may name. */
export interface Glossary {
  readonly words: readonly string[];
  /** The causes besides the built-in ones. */
  readonly ownCauses: readonly string[];
  /** The sorts of a word's arguments, each where it is known; nothing if there is no such word. */
  sortsOf(word: string): readonly (Sort | undefined)[] | undefined;
  /** The domain's predicates and operators, where a shape can be checked against them. */
  readonly signatures?: { readonly predicates: readonly Signature[]; readonly operators: readonly Signature[] };
}

const NUMERAL = /^-?(\d+\.?\d*|\.\d+)$/;

function textOfNode(node: Sexpr): string {
  return isList(node) ? `(${node.items.map(textOfNode).join(" ")})` : (wordOf(node) as string);
}

/** Reads atoms about cognition: their arguments may be any names, numbers, or shapes. */
class ConditionChecker extends Checker {
  constructor(
    report: Report,
    private readonly glossary: Glossary,
  ) {
    super(report);
    this.hasFluents = false;
    for (const name of NUMERAL_TESTS.keys()) this.predicates.set(name, { name, parameters: [] });
  }

  override atom(node: List): Atom {
    const [first, ...items] = node.items;
    const word = wordOf(first) ?? "";
    const sorts: readonly (Sort | undefined)[] | undefined =
      word === "="
        ? [undefined, undefined]
        : NUMERAL_TESTS.has(word)
          ? ["number", "number"]
          : this.glossary.sortsOf(word);
    if (!sorts)
      this.report.error(first, `unknown predicate ${describe(first)}${didYouMean(word, this.glossary.words)}`);
    else if (sorts.length !== items.length) this.report.error(node, wrongArity(word, sorts.length, items.length));
    return atom(word, ...items.map((item, i) => this.#term(item, sorts?.[i])));
  }

  #term(node: Sexpr, sort: Sort | undefined): string {
    const text = textOfNode(node);
    if (isVariable(text)) return text;
    const members = sort === "cause" ? [...CAUSES, ...this.glossary.ownCauses] : sort && MEMBERS[sort];
    if (isList(node)) this.#checkShape(node, sort);
    else if (members && !members.includes(text))
      this.report.error(
        node,
        `"${text}" is not a known ${sort}${didYouMean(text, members) || `; there are: ${members.join(", ")}`}`,
      );
    else if (sort === "number" && !NUMERAL.test(text))
      this.report.error(node, `expected a number or a variable, found "${text}"`);
    else if (sort === "goal" || sort === "step" || sort === "fact")
      this.report.error(node, `expected a variable, or a ${sort} in parentheses, found "${text}"`);
    return NUMERAL.test(text) && (sort ?? "number") === "number" ? String(Number(text)) : text;
  }

  #checkShape(node: List, sort: Sort | undefined): void {
    if (sort !== "goal" && sort !== "step" && sort !== "fact") {
      this.report.error(node, `expected a name or a variable, found ${describe(node)}`);
      return;
    }
    const head = headOf(node) ?? "";
    const inner = node.items.filter(isList);
    if (sort === "goal" && inner.length > 0) {
      if (["not", "and", "or"].includes(head)) for (const part of inner) this.#checkShape(part, sort);
      return;
    }
    const known = this.glossary.signatures?.[sort === "step" ? "operators" : "predicates"];
    if (!known || isVariable(head)) return;
    const arity = known.find(({ name }) => name === head)?.parameters.length;
    if (arity === undefined)
      this.report.error(
        node,
        `the domain has no ${sort === "step" ? "action" : "predicate"} "${head}"${didYouMean(head, namesOf(known))}`,
      );
    else if (arity !== node.items.length - 1) this.report.error(node, wrongArity(head, arity, node.items.length - 1));
  }
}

/** @throws InputError if the text is not one condition in these words. */
export function readCondition(text: string, glossary: Glossary): Formula {
  return parseFormula({ file: "condition", text }, (report) => new ConditionChecker(report, glossary), "open");
}
