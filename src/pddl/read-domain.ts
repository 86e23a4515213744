import { obtain } from "../support/collections.js";
import { type Diagnostic, didYouMean, type Source, wrongArity } from "../support/errors.js";
import type { Folder } from "../support/folder.js";
import { withEffect } from "./chance.js";
import { Checker, extend } from "./checker.js";
import { ACTION_KEYWORDS, isActionSection } from "./outline.js";
import { printDomain } from "./print.js";
import { readConstraints } from "./read-constraints.js";
import { type Definition, readDefinition } from "./read-definition.js";
import { DURATIVE_FIELDS, readDurative } from "./read-durative.js";
import { readFields, readParameters } from "./read-fields.js";
import { readEffect, readFormula } from "./read-formula.js";
import { readHierarchy } from "./read-hierarchy.js";
import { covers, SUPPORTED } from "./requirements.js";
import { describe, headOf, isList, type List, Report, type Sexpr, wordOf } from "./sexpr.js";
import { MOMENTS } from "./snaps.js";
import { stratify } from "./strata.js";
import { type Atom, type Axiom, and, type Domain, type Operator, type Signature } from "./syntax.js";
import { TypeHierarchy } from "./types.js";

const SECTIONS = [
  ":requirements",
  ":predicates",
  ":types",
  ":constants",
  ":functions",
  ":constraints",
  ":derived",
  ...ACTION_KEYWORDS,
  ":task",
  ":method",
];
const NUMBER_TYPES = ["int", "integer", "real", "float", "double"];
const FIELDS = [":parameters", ":precondition", ":effect"];

/** A domain together with the text that it was read from, so that edits can keep the author's layout. */
export interface DomainFile {
  readonly domain: Domain;
  readonly source: Source;
  readonly warnings: readonly Diagnostic[];
}

/**
 * Reads and checks a PDDL domain.
 * @throws InputError with every error of the file, each with its line and column.
 */
export function parseDomain(text: string, file: string = "domain.pddl"): DomainFile {
  return readDomain({ file, text });
}

/** What a domain may use without declaring it. Its own declarations go first. */
interface Inherited extends Pick<Domain, "types" | "constants"> {
  /** By the name under which each is written. */
  readonly predicates: ReadonlyMap<string, Signature>;
}

/** The result lists only what the text itself declares. */
export function readDomain(source: Source, inherited?: Inherited): DomainFile {
  const report = new Report(source);
  const checker = new Checker(report);
  checker.isInDomain = true;
  const definition = readDefinition(checker, "domain", SECTIONS);
  const listed = (keyword: string, of: "type" | "object") =>
    definition.sections(keyword).flatMap((section) => checker.typedList(section.items.slice(1), of));

  const types = listed(":types", "type").map(({ name, types }) => ({ name, types }));
  checker.hierarchy = new TypeHierarchy([...(inherited?.types ?? []), ...types]);
  const constants = checker.declareObjects(listed(":constants", "object"));
  // Tools built on Fast Downward's translator declare equality too.
  const declarations = definition.contents(":predicates").filter((item) => headOf(item) !== "=");
  const predicates = declare(checker, declarations, checker.predicates, "predicate");
  for (const [name, signature] of inherited?.predicates ?? []) obtain(checker.predicates, name, () => signature);
  for (const { name, types } of inherited?.constants ?? []) obtain(checker.objects, name, () => types);
  declare(checker, withoutNumberTypes(checker, definition.contents(":functions")), checker.functions, "function");
  const axioms = readAxioms(checker, definition.sections(":derived"));
  const names = new Set<string>();
  const operators = definition.node.items.filter(isActionSection).flatMap((section) => {
    const own = readAction(checker, section);
    const [{ name }] = own;
    if (names.has(name)) report.error(section, `the action "${name}" is defined twice`);
    names.add(name);
    return own;
  });
  const hierarchy = readHierarchy(checker, definition, operators);
  const constraints = readConstraints(checker, definition);
  const requirements = readRequirements(checker, definition);
  report.finish();
  for (const node of declarations.filter(isList)) {
    const name = wordOf(node.items[0]) ?? "";
    if (!checker.used.has(name)) report.warn(node, `no action or rule uses the predicate "${name}"`);
  }
  const functions = [...checker.functions.values()];
  const domain = {
    name: definition.name,
    requirements,
    types,
    constants,
    predicates,
    functions,
    axioms,
    operators,
    ...hierarchy,
    ...constraints,
  };
  return { domain, source: report.source, warnings: report.warnings };
}

/** A requirement only announces a feature, so a wrong one is a warning. Using a refused feature is the error. */
function readRequirements(checker: Checker, definition: Definition): string[] {
  const { report } = checker;
  const declared = definition.contents(":requirements").flatMap((node) => {
    const word = wordOf(node);
    if (!word?.startsWith(":"))
      return report.error(node, `expected a requirement such as :strips, found ${describe(node)}`) ?? [];
    if (!SUPPORTED.includes(word))
      report.warn(node, `the requirement ${word} is not supported${didYouMean(word, SUPPORTED)}`);
    return word;
  });
  for (const [requirement, node] of checker.needs) {
    if (!covers(declared, requirement))
      report.warn(node, `this needs ${requirement}, which is not among the requirements`);
  }
  // Problems go by this requirement to know that the reward starts at 0.
  return checker.needs.has(":rewards") && !covers(declared, ":rewards") ? [...declared, ":rewards"] : declared;
}

function withoutNumberTypes({ report, hierarchy }: Checker, items: readonly Sexpr[]): Sexpr[] {
  return items.filter((item, i) => {
    if (wordOf(items[i - 1]) !== "-") return wordOf(item) !== "-";
    const type = wordOf(item);
    if (type === "number") return false;
    const isObjectType = type === undefined || (hierarchy.has(type) && !NUMBER_TYPES.includes(type));
    report.error(
      item,
      isObjectType
        ? "object fluents are not supported: a function is of type number"
        : `PDDL has one type for the value of a function: write "number" in place of "${type}"`,
    );
    return false;
  });
}

function readSignature(checker: Checker, node: Sexpr | undefined, parent: Sexpr, what: string): Signature | undefined {
  if (!isList(node))
    return checker.report.error(node ?? parent, `expected a ${what} in parentheses, found ${describe(node)}`);
  const name = checker.name(node.items[0], node, `the name of a ${what}`);
  // Declarations such as (in ?obj ?obj) occur in the competitions' files.
  return name === undefined
    ? undefined
    : { name, parameters: checker.variables(node.items.slice(1), what === "derived predicate") };
}

function declare(checker: Checker, items: readonly Sexpr[], table: Map<string, Signature>, what: string): Signature[] {
  for (const item of items) {
    const signature = readSignature(checker, item, item, what);
    if (!signature) continue;
    const earlier = table.get(signature.name);
    if (!earlier) table.set(signature.name, signature);
    else if (earlier.parameters.length === signature.parameters.length)
      checker.report.warn(item, `"${signature.name}" is declared twice`);
    else checker.report.error(item, `"${signature.name}" is declared twice, with different numbers of arguments`);
  }
  return [...table.values()];
}

function readAxioms(checker: Checker, sections: readonly List[]): Axiom[] {
  const { report } = checker;
  const places = new Map<Axiom, List>();
  for (const section of sections) {
    checker.need(":derived-predicates", section);
    const head = readSignature(checker, section.items[1], section, "derived predicate");
    if (!head) continue;
    const arity = checker.predicates.get(head.name)?.parameters.length;
    if (arity === undefined)
      report.error(
        section.items[1],
        `unknown predicate "${head.name}"${didYouMean(head.name, checker.predicates.keys())}`,
      );
    else if (arity !== head.parameters.length)
      report.error(section.items[1], wrongArity(head.name, arity, head.parameters.length));
    checker.derived.add(head.name);
    checker.used.add(head.name);
    if (section.items.length !== 3) report.error(section, '":derived" takes a predicate and one condition');
    else
      places.set(
        { ...head, body: readFormula(checker, section.items[2], extend(new Map(), head.parameters)) },
        section,
      );
  }
  const axioms = [...places.keys()];
  const { paradoxes } = stratify(axioms);
  for (const [axiom, section] of places) {
    if (paradoxes.includes(axiom))
      report.error(section, `the derived predicate "${axiom.name}" depends on its own negation`);
  }
  return axioms;
}

/** One operator, or the three of a durative action. */
function readAction(checker: Checker, section: List): Operator[] {
  const name = checker.name(section.items[1], section, "the name of the action") ?? "";
  const isDurative = headOf(section) !== ":action";
  const fields = readFields(
    checker,
    name ? section.items.slice(2) : [],
    `the action "${name}"`,
    isDurative ? DURATIVE_FIELDS : FIELDS,
  );
  const [, precondition, effect] = FIELDS.map((key) => fields.get(key));
  const parameters = readParameters(checker, fields);
  if (isDurative) return readDurative(checker, section, { name, parameters }, fields);
  const scope = extend(new Map(), parameters);
  const costs: (number | Atom)[] = [];
  const needs = precondition ? readFormula(checker, precondition, scope) : and([]);
  const changes = effect ? readEffect(checker, effect, scope, costs) : and([]);
  return [withEffect({ name, parameters, precondition: needs, effect: and([]), costs }, changes)];
}

export function domainIn(folder: Folder, path: string): DomainFile {
  const { text, file } = folder.read(path);
  return parseDomain(text, file);
}

/** Reads what `printOperator` wrote, in the words of a domain. */
export function parseOperator(text: string, domain: Domain, file: string): Operator | undefined {
  const frame = printDomain({ ...domain, operators: [], hierarchy: undefined })
    .trimEnd()
    .slice(0, -1);
  // Of a durative action's parts, only the start has a duration, and only the start and the end have an effect.
  const isLaterPart = text.startsWith("(:durative-action") && !text.includes(":duration");
  const whole = isLaterPart ? text.replace(":condition", ":duration () :condition") : text;
  const { operators } = parseDomain(`${frame}\n${whole})`, file).domain;
  return operators[isLaterPart ? MOMENTS.indexOf(text.includes(":effect") ? "at end" : "over all") : 0];
}
