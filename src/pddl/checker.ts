import { didYouMean, wrongArity } from "../support/errors.js";
import { isVariable } from "./formulas.js";
import { printType } from "./print.js";
import { describe, headOf, isList, type List, type Report, type Sexpr, wordOf } from "./sexpr.js";
import type { Atom, Domain, Signature, Typed } from "./syntax.js";
import { TypeHierarchy } from "./types.js";

/** The variables in scope, with their types. */
export type Scope = ReadonlyMap<string, readonly string[]>;

interface Declared extends Typed {
  readonly at: number;
}

const NAME = /^[\p{L}\p{N}_][^"'`,:\\#{}[\]\p{Cc}\uFFFD]*$/u;

export function extend(scope: Scope, variables: readonly Typed[]): Scope {
  return new Map([...scope, ...variables.map(({ name, types }) => [name, types] as const)]);
}

/** Knows what has been declared, and checks each use of a name against it. */
export class Checker {
  hierarchy = new TypeHierarchy([]);
  /** Whether comparisons are between fluents. Conditions on cognition have comparisons of their own. */
  hasFluents = true;
  /** Whether the text is a domain, in which the only objects are constants. */
  isInDomain = false;
  /** Whether `?duration` is in scope. */
  isInDurative = false;
  readonly objects = new Map<string, readonly string[]>();
  readonly predicates = new Map<string, Signature>();
  readonly functions = new Map<string, Signature>();
  readonly derived = new Set<string>();
  /** The predicates that some atom has named. */
  readonly used = new Set<string>();
  /** Where each requirement was first needed. */
  readonly needs = new Map<string, Sexpr>();

  constructor(
    readonly report: Report,
    domain?: Domain,
  ) {
    if (!domain) return;
    this.hierarchy = new TypeHierarchy(domain.types);
    this.declareObjects(domain.constants);
    for (const predicate of domain.predicates) this.predicates.set(predicate.name, predicate);
    for (const each of domain.functions) this.functions.set(each.name, each);
    for (const { name } of domain.axioms) this.derived.add(name);
  }

  need(requirement: string, node: Sexpr): void {
    if (!this.needs.has(requirement)) this.needs.set(requirement, node);
  }

  /** An object declared twice has the types of both declarations. */
  declareObjects(objects: readonly (Typed | Declared)[]): Typed[] {
    return objects.map((object) => {
      const { name, types } = object;
      const earlier = this.objects.get(name);
      if (earlier && "at" in object) this.report.warn(object, `"${name}" is declared more than once`);
      this.objects.set(name, earlier ? [...new Set([...earlier, ...types])] : types);
      return { name, types };
    });
  }

  name(node: Sexpr | undefined, parent: Sexpr, what: string): string | undefined {
    const word = wordOf(node);
    if (word !== undefined && NAME.test(word)) return word;
    return this.report.error(node ?? parent, `expected ${what}, found ${describe(node)}`);
  }

  /** Reads `a b - type c`. */
  typedList(items: readonly Sexpr[], of: "variable" | "object" | "type"): Declared[] {
    const declared: Declared[] = [];
    let waiting: { name: string; at: number }[] = [];
    const settle = (types: readonly string[]): void => {
      for (const { name, at } of waiting) declared.push({ name, types, at });
      waiting = [];
    };
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (wordOf(item) === "-") {
        this.need(":typing", item);
        settle(this.#types(items[++i], item, of !== "type"));
        continue;
      }
      const [word = "", next = ""] = [wordOf(item), wordOf(items[i + 1])];
      if (/.-$/.test(word) && (this.hierarchy.has(next) || (of === "variable" && NAME.test(next)))) {
        this.report.error(item, `put a space before the dash: "${word.slice(0, -1)} - ${next}"`);
        waiting.push({ name: word.slice(0, -1), at: item.at });
        i++;
        settle([this.hierarchy.has(next) ? next : "object"]);
        continue;
      }
      const name =
        of === "variable"
          ? this.#variable(item)
          : this.name(item, item, `the name of ${of === "type" ? "a type" : "an object"}`);
      if (name !== undefined) waiting.push({ name, at: item.at });
    }
    settle(["object"]);
    return declared;
  }

  variables(items: readonly Sexpr[], distinct: boolean = true): Typed[] {
    const seen = new Set<string>();
    return this.typedList(items, "variable").map(({ name, types, at }) => {
      if (distinct && seen.has(name)) this.report.error({ at }, `the variable ${name} is declared twice`);
      seen.add(name);
      return { name, types };
    });
  }

  #variable(node: Sexpr): string | undefined {
    const word = wordOf(node);
    if (word !== undefined && isVariable(word) && word.length > 1) return word;
    return this.report.error(node, `expected a variable such as ?x, found ${describe(node)}`);
  }

  #types(node: Sexpr | undefined, dash: Sexpr, mustExist: boolean): string[] {
    const nodes = isList(node) && headOf(node) === "either" && node.items.length > 1 ? node.items.slice(1) : [node];
    return nodes.map((each) => {
      const type = this.name(each, dash, 'a type after "-"') ?? "object";
      if (!mustExist || this.hierarchy.has(type)) return type;
      this.report.error(each ?? dash, `unknown type "${type}"${didYouMean(type, this.hierarchy.names())}`);
      return "object";
    });
  }

  /** Reads the use of a predicate, function or operator, checking the number and types of its arguments. */
  call(node: List, scope: Scope, table: ReadonlyMap<string, Signature>, what: string): Atom {
    const dash = node.items.find((item, i) => i > 0 && wordOf(item) === "-");
    if (dash) {
      const cure =
        scope.size > 0
          ? "a variable gets its type in :parameters or a quantifier"
          : "an object gets its type where it is declared";
      this.report.error(dash, `a type does not belong inside ${describe(node)}; leave it out, since ${cure}`);
      const items = node.items.filter((item, i) => wordOf(item) !== "-" && wordOf(node.items[i - 1]) !== "-");
      return this.call({ ...node, items }, scope, table, what);
    }
    const head = headOf(node);
    const equality = head === "=" && what === "predicate";
    const signature = head === undefined ? undefined : table.get(head);
    const count = node.items.length - 1;
    const arity = equality ? 2 : signature?.parameters.length;
    if (head === undefined) this.report.error(node, `expected the name of a ${what}, found ${describe(node.items[0])}`);
    else if (arity === undefined)
      this.report.error(node.items[0], `unknown ${what} "${head}"${didYouMean(head, table.keys())}`);
    else if (arity !== count) this.report.error(node, wrongArity(head, arity, count));
    if (equality) this.need(":equality", node);
    if (signature) this.used.add(signature.name);
    const args = node.items
      .slice(1)
      .map((item, i) => this.#term(item, scope, arity === count ? signature : undefined, i));
    return { kind: "atom", predicate: signature?.name ?? head ?? "", args };
  }

  atom(node: List, scope: Scope): Atom {
    return this.call(node, scope, this.predicates, "predicate");
  }

  #term(node: Sexpr, scope: Scope, signature: Signature | undefined, position: number): string {
    const term = wordOf(node);
    if (term === undefined)
      return this.report.error(node, `expected an object or a variable, found ${describe(node)}`) ?? "";
    const types = isVariable(term) ? scope.get(term) : this.objects.get(term);
    const wanted = signature?.parameters[position].types;
    if (!types)
      this.report.error(
        node,
        `unknown ${isVariable(term) ? "variable" : "object"} "${term}"${this.#cure(term, scope)}`,
      );
    else if (signature && wanted && !this.hierarchy.overlap(types, wanted))
      this.report.warn(
        node,
        `${term} is of type ${printType(types)}, but "${signature.name}" takes ${printType(wanted)} here`,
      );
    return term;
  }

  #cure(term: string, scope: Scope): string {
    if (scope.has(`?${term}`)) return `; did you mean "?${term}"?`;
    const hint = didYouMean(term, isVariable(term) ? scope.keys() : this.objects.keys());
    if (!this.isInDomain || (hint && isVariable(term))) return hint;
    if (isVariable(term))
      return `; ${scope.size > 0 ? `use ${[...scope.keys()].join(" or ")}, or ` : ""}add it to :parameters`;
    return `${hint ? `${hint} If not,` : "; a domain knows no object of a problem, so"} declare it in (:constants ...), or make it a parameter`;
  }
}
