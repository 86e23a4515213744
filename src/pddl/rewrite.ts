import { conjuncts } from "./formulas.js";
import { contentsOf, fieldsOf, isActionSection, SECTION_ORDER, sectionsOf } from "./outline.js";
import {
  constraintSection,
  printActionOf,
  printAxiom,
  printMethod,
  printSignature,
  printType,
  printTyped,
  typedLines,
} from "./print.js";
import type { DomainFile } from "./read-domain.js";
import { requirementsWith } from "./requirements.js";
import { rewriteDurative } from "./rewrite-durative.js";
import { rewriteMethod } from "./rewrite-method.js";
import { rewriteCondition, rewriteList, rewriteOperator } from "./rewrite-operator.js";
import { headOf, isList, type List, Report, readSexprs, type Sexpr, wordOf } from "./sexpr.js";
import { isAction, snapsOf } from "./snaps.js";
import { appending, endOf, insertion, lineBefore, removal, replacement, type Splice, spliced } from "./splice.js";
import { type Axiom, and, type Domain, type Operator, type Signature, type Typed } from "./syntax.js";

/** A new section that is any longer gets a line for each item. */
const ONE_LINE = 80;

/** What the author's operators, predicates and functions are now called, where that has changed. */
export interface Renamings {
  readonly operators: ReadonlyMap<string, string>;
  readonly predicates: ReadonlyMap<string, string>;
  readonly functions: ReadonlyMap<string, string>;
}

const NO_RENAMINGS: Renamings = { operators: new Map(), predicates: new Map(), functions: new Map() };

/**
 * The domain with one operator replaced. Its requirements are those of `given`, and what its changed operators need,
 * so that one goes again with the guess that brought it in.
 */
export function withOperator(domain: Domain, operator: Operator, given: Domain = domain): Domain {
  const operators = domain.operators.map((each) => (each.name === operator.name ? operator : each));
  const changed = operators.filter((each) => !given.operators.includes(each));
  return { ...domain, requirements: requirementsWith(given.requirements, changed), operators };
}

/** Declarations that go, and each `- number` that would then follow none. */
function withTheirTypes({ items }: List, gone: readonly Sexpr[]): Sexpr[] {
  let follows = false;
  const types = items.flatMap((item, i) => {
    if (isList(item)) follows ||= !gone.includes(item);
    if (wordOf(item) !== "-") return [];
    const stranded = follows ? [] : items.slice(i, i + 2);
    follows = false;
    return stranded;
  });
  return gone.length > 0 ? [...gone, ...types] : [];
}

class Rewriter {
  readonly splices: Splice[] = [];
  readonly #text: string;
  readonly #definition: List;

  constructor({ source }: DomainFile) {
    this.#text = source.text;
    // The file may hold a problem too.
    this.#definition = readSexprs(new Report(source)).find(
      (item) => isList(item) && headOf(item.items[1]) === "domain",
    ) as List;
  }

  name(name: string): void {
    const [, word] = (this.#definition.items[1] as List).items;
    if (wordOf(word) !== name) this.splices.push(replacement(word, name));
  }

  requirements(before: readonly string[], after: readonly string[]): void {
    const [listed] = sectionsOf(this.#definition, ":requirements");
    const added = after.filter((each) => !before.includes(each)).join(" ");
    for (const item of listed?.items.slice(1) ?? []) if (!after.includes(wordOf(item) ?? "")) this.#remove(item);
    if (added) this.#add(":requirements", [listed || added.includes(":strips") ? added : `:strips ${added}`]);
  }

  typedList(keyword: string, before: readonly Typed[], after: readonly Typed[]): void {
    const keyOf = ({ name, types }: Typed): string => `${name} ${printType(types)}`;
    const [had, has] = [before, after].map((items) => new Set(items.map(keyOf)));
    const added = after.filter((each) => !had.has(keyOf(each)));
    const sections = sectionsOf(this.#definition, keyword);
    // Names with no type must come last, or they would take on that of the next.
    const isPlain = ({ types }: Typed): boolean => printType(types) === "object";
    const linesOf = (items: readonly Typed[]): string[] => [
      ...typedLines(items.filter((each) => !isPlain(each))),
      ...typedLines(items.filter(isPlain)),
    ];
    const endsTyped = sections.length === 0 || wordOf(sections[0].items.at(-2)) === "-";
    if ([...had].every((key) => has.has(key)) && (endsTyped || added.every(isPlain))) {
      this.#add(keyword, linesOf(added));
      return;
    }
    for (const section of sections.slice(after.length > 0 ? 1 : 0)) this.#remove(section);
    if (after.length > 0) this.splices.push(rewriteList(this.#text, sections[0], 1, linesOf(after).join("\n")));
  }

  signatures(
    keyword: string,
    before: readonly Signature[],
    after: readonly Signature[],
    renamed: ReadonlyMap<string, string>,
  ): void {
    const heirOf = (name: string): Signature | undefined =>
      after.find((each) => each.name === (renamed.get(name) ?? name));
    const written = contentsOf(this.#definition, keyword).map(headOf);
    // A built-in function needs no declaration only while it keeps its name.
    const heirs = before
      .filter(({ name }) => written.includes(name) || !renamed.has(name))
      .map(({ name }) => heirOf(name));
    const suffix = keyword === ":functions" ? " - number" : "";
    const added = after.filter((each) => !heirs.includes(each)).map((each) => printSignature(each) + suffix);
    for (const [i, section] of sectionsOf(this.#definition, keyword).entries()) {
      const nodes = section.items.filter(isList);
      const gone = nodes.filter((node) => {
        const old = before.find(({ name }) => name === headOf(node));
        // What the reader passes over, such as a declaration of "=", stays as it is.
        if (!old) return false;
        const heir = heirOf(old.name);
        if (heir && printSignature(heir) !== printSignature(old))
          this.splices.push(replacement(node, printSignature(heir)));
        return !heir;
      });
      const isEmptied = gone.length > 0 && gone.length === nodes.length && (i > 0 || added.length === 0);
      for (const node of isEmptied ? [section] : withTheirTypes(section, gone)) this.#remove(node);
    }
    this.#add(keyword, added);
  }

  /** A repair may put them into other words too. */
  constraints(before: Domain, after: Domain): void {
    const [[old], [fresh]] = [before, after].map(constraintSection);
    if (old === fresh) return;
    const [first, ...rest] = sectionsOf(this.#definition, ":constraints");
    this.splices.push(replacement(first, fresh));
    for (const section of rest) this.#remove(section);
  }

  /** A repair puts rules into other words, and may add some after the author's. It removes none. */
  axioms(before: readonly Axiom[], after: readonly Axiom[]): void {
    for (const [i, { items }] of sectionsOf(this.#definition, ":derived").entries()) {
      const [, head, body] = items;
      if (printSignature(after[i]) !== printSignature(before[i]))
        this.splices.push(replacement(head, printSignature(after[i])));
      this.splices.push(...rewriteCondition(this.#text, body, before[i].body, after[i].body));
    }
    for (const axiom of after.slice(before.length)) {
      const [first] = this.#definition.items.filter(isActionSection);
      this.splices.push(insertion(first.at, `${printAxiom(axiom)}\n\n${this.#indentOf(first)}`));
    }
  }

  operators(before: readonly Operator[], after: readonly Operator[], renamed: ReadonlyMap<string, string>): void {
    const nodes = this.#definition.items.filter(isActionSection);
    const actions = before.filter(isAction);
    const heirs = actions.map(({ name }) => after.find((each) => each.name === (renamed.get(name) ?? name)));
    heirs.forEach((heir, i) => {
      const [old, snaps] = [
        snapsOf({ operators: before }, actions[i].name),
        heir && snapsOf({ operators: after }, heir.name),
      ];
      if (!heir) this.#remove(nodes[i]);
      else if (old && snaps) this.splices.push(...rewriteDurative(this.#text, nodes[i], old, snaps));
      else if (heir !== actions[i]) this.splices.push(...rewriteOperator(this.#text, nodes[i], actions[i], heir));
    });
    const last = this.#definition.items[this.#definition.items.length - 1];
    const indent = this.#indentOf(nodes.at(-1));
    for (const operator of after.filter((each) => isAction(each) && !heirs.includes(each)))
      this.splices.push(
        insertion(endOf(last), `\n\n${indent}${printActionOf({ operators: after }, operator, indent.length)}`),
      );
  }

  /** A repair edits methods, and adds some after those for the same task. It removes none. */
  hierarchy(before: Domain["hierarchy"], after: Domain["hierarchy"]): void {
    if (!before || !after) return;
    const [tasks, methods] = [":task", ":method"].map((each) => sectionsOf(this.#definition, each));
    for (const [i, { parameters }] of after.tasks.entries()) {
      const written = fieldsOf(tasks[i]).get(":parameters") as List;
      if (printTyped(parameters) !== printTyped(before.tasks[i].parameters))
        this.splices.push(rewriteList(this.#text, written, 0, printTyped(parameters)));
    }
    for (const [i, method] of after.methods.entries()) {
      if (i < methods.length) {
        this.splices.push(...rewriteMethod(this.#text, methods[i], before.methods[i], method));
        continue;
      }
      const sibling = before.methods.findLastIndex(({ task }) => task.predicate === method.task.predicate);
      const last = methods.at(sibling) ?? tasks[tasks.length - 1];
      const indent = this.#indentOf(last);
      this.splices.push(insertion(endOf(last), `\n\n${indent}${printMethod(method, indent.length)}`));
    }
  }

  #indentOf(node: Sexpr | undefined): string {
    const margin = node && lineBefore(this.#text, node.at);
    return margin === undefined || margin.trim() ? "  " : margin;
  }

  #remove(node: Sexpr): void {
    this.splices.push(removal(this.#text, node.at, endOf(node)));
  }

  #add(keyword: string, items: readonly string[]): void {
    if (items.length === 0) return;
    const [section] = sectionsOf(this.#definition, keyword);
    if (section) {
      this.splices.push(
        appending(
          this.#text,
          section,
          items.map((item) => () => item),
        ),
      );
      return;
    }
    const earlier = SECTION_ORDER.slice(0, SECTION_ORDER.indexOf(keyword)).flatMap((each) =>
      sectionsOf(this.#definition, each),
    );
    const indent = `\n${this.#indentOf(this.#definition.items[2])}`;
    const gap = items.join(" ").length > ONE_LINE ? `${indent}  ` : " ";
    const at = Math.max(...[this.#definition.items[1], ...earlier].map(endOf));
    this.splices.push(insertion(at, `${indent}(${keyword}${gap}${items.join(gap)})`));
  }
}

/** A domain's requirements, with what the methods need that the `given` one does not have. */
function requirementsOf({ requirements, hierarchy }: Domain, given: Domain): readonly string[] {
  const changed = (hierarchy?.methods ?? []).filter(
    (each) => !given.hierarchy?.methods.includes(each) && conjuncts(each.precondition).length > 0,
  );
  if (changed.length === 0) return requirements;
  return requirementsWith(
    [...new Set([...requirements, ":method-preconditions"])],
    changed.map((each) => ({ ...each, effect: and([]), costs: [] })),
  );
}

/** The author's text, changed as little as it takes to say `edited`. Comments and layout stay as written. */
export function rewriteDomain(original: DomainFile, edited: Domain, renamings: Renamings = NO_RENAMINGS): string {
  const { domain, source } = original;
  if (edited === domain) return source.text;
  const rewriter = new Rewriter(original);
  rewriter.name(edited.name);
  rewriter.requirements(domain.requirements, requirementsOf(edited, domain));
  rewriter.typedList(":types", domain.types, edited.types);
  rewriter.typedList(":constants", domain.constants, edited.constants);
  rewriter.signatures(":predicates", domain.predicates, edited.predicates, renamings.predicates);
  rewriter.signatures(":functions", domain.functions, edited.functions, renamings.functions);
  rewriter.constraints(domain, edited);
  rewriter.axioms(domain.axioms, edited.axioms);
  rewriter.hierarchy(domain.hierarchy, edited.hierarchy);
  rewriter.operators(domain.operators, edited.operators, renamings.operators);
  return spliced(source.text, rewriter.splices);
}
