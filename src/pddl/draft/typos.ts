// Typos whose meaning is plain are corrected rather than dropped.

import { maxBy, obtain, uniqueBy } from "../../support/collections.js";
import { lookAlikesIn } from "../../support/look-alikes.js";
import { plainName } from "../../support/names.js";
import { ARITHMETIC, COMPARATORS, OPERATIONS, TOTAL_COST } from "../expressions.js";
import { isVariable } from "../formulas.js";
import { contentsOf, fieldsOf, isActionSection, partsIn, SECTION_ORDER, sectionsOf } from "../outline.js";
import { momentIn } from "../read-durative.js";
import { describe, HARMLESS, headOf, isList, type List, type Sexpr, wordOf } from "../sexpr.js";
import { appending, endOf, insertion, removal, replacement, type Splice } from "../splice.js";
import type { CorrectedText } from "./corrected-text.js";

const KEYWORDS = [
  ":parameters",
  ":precondition",
  ":condition",
  ":duration",
  ":effect",
  ":requirements",
  ":types",
  ":constants",
  ":constraints",
  ":predicates",
];
const FORMULA_FIELDS = [":precondition", ":condition", ":effect"];
const CONNECTIVES = ["and", "or", "not", "imply", "when", "oneof", "probabilistic"];
const QUANTIFIERS = ["forall", "exists"];
const NAME = /^\p{L}[\p{L}\p{N}_-]*$/u;
const NOT_PREDICATES = [...Object.keys(OPERATIONS), "either"];
const NUMERIC = Object.keys({ ...OPERATIONS, ...COMPARATORS, ...ARITHMETIC });
/** A word that starts like a keyword for so many characters is taken to be it. */
const KEYWORD_STEM = 6;

function wordsIn(node: Sexpr): Sexpr[] {
  return isList(node) ? node.items.flatMap(wordsIn) : [node];
}

export function correctLookAlikes(corrected: CorrectedText): void {
  const found = [...lookAlikesIn(corrected.text, HARMLESS)];
  for (const { at, plain } of uniqueBy(found, (each) => each.plain))
    corrected.note(at, plain ? `read typographic forms of "${plain}" as plain ones` : "dropped invisible characters");
  corrected.correct(found.map(({ at, plain }) => ({ from: at, to: at + 1, text: plain })));
}

/** The keyword that starts like a word for longest, if that is long enough. */
function keywordLike(word: string): string | undefined {
  const shared = (keyword: string): number => [...`${keyword} `].findIndex((char, i) => char !== word[i]);
  return maxBy(
    KEYWORDS.filter((each) => shared(each) >= KEYWORD_STEM || each === `${word}s`),
    shared,
  );
}

/** Mends misspelt keywords, commas, and fields that list their parts with no `and`. */
export function correctPunctuation(corrected: CorrectedText): void {
  const { definition } = corrected;
  const splices: Splice[] = [];
  for (const node of wordsIn(definition)) {
    const word = wordOf(node) as string;
    const meant = word[0] === ":" ? keywordLike(word) : undefined;
    const plain = meant && !word.includes("-") ? meant : word.replace(/,$/, "");
    if (plain === word) continue;
    corrected.note(node.at, plain === meant ? `read "${word}" as "${plain}"` : "dropped a comma");
    splices.push(plain === meant ? replacement(node, plain) : { from: endOf(node) - 1, to: endOf(node), text: "" });
  }
  corrected.correct(splices.splice(0));
  for (const action of corrected.definition.items.filter(isActionSection)) {
    const isDurative = headOf(action) !== ":action";
    if (isDurative && !fieldsOf(action).has(":duration") && action.items.length > 1) {
      corrected.note(action.at, "gave it a duration of 1, to be learned");
      const after = fieldsOf(action).get(":parameters") ?? action.items[1];
      splices.push(insertion(endOf(after), " :duration (= ?duration 1)"));
    }
    action.items.forEach((item, i) => {
      if (!FORMULA_FIELDS.includes(wordOf(item) ?? "")) return;
      const [wrong, right] = isDurative ? [":precondition", ":condition"] : [":condition", ":precondition"];
      if (wordOf(item) === wrong) {
        corrected.note(item.at, `read "${wrong}" as "${right}"`);
        splices.push(replacement(item, right));
      }
      const rest = action.items.slice(i + 1);
      const parts = rest.slice(0, [...rest.map(isList), false].indexOf(false));
      if (parts.length < 2) return;
      corrected.note(parts[1].at, 'joined these parts with "and"');
      const close = endOf(parts[0]);
      const opening =
        headOf(parts[0]) === "and" ? { from: close - 1, to: close, text: "" } : insertion(parts[0].at, "(and ");
      splices.push(opening, insertion(endOf(parts[parts.length - 1]), ")"));
    });
  }
  corrected.correct(splices);
}

/** Gives a time to each condition and effect of a durative action that lacks one. Acting will show whether it is right. */
export function correctTiming(corrected: CorrectedText): void {
  const isTimed = (node: Sexpr): boolean => momentIn(node) !== undefined || (isList(node) && node.items.some(isTimed));
  const splices = sectionsOf(corrected.definition, ":durative-action").flatMap((action) =>
    Object.entries({ ":condition": "at start", ":effect": "at end" }).flatMap(([key, moment]) =>
      partsIn(fieldsOf(action).get(key)).flatMap((part) => {
        if (!isList(part) || isTimed(part) || wordsIn(part).some((each) => wordOf(each) === "#t")) return [];
        corrected.note(part.at, `put ${describe(part)} ${moment}`);
        return [insertion(part.at, `(${moment} `), insertion(part.end, ")")];
      }),
    ),
  );
  corrected.correct(splices);
}

/** The names of a typed list, each with its type if that is one word. */
function typesIn(items: readonly Sexpr[]): [name: string, type: string][] {
  return items.flatMap((item, i): [string, string][] => {
    const name = wordOf(item);
    if (name === undefined || name === "-" || wordOf(items[i - 1]) === "-") return [];
    const dash = items.findIndex((each, j) => j > i && wordOf(each) === "-");
    return [[name, (dash >= 0 && wordOf(items[dash + 1])) || "object"]];
  });
}

/** Declares what the actions use without declaring it. */
class Declarer {
  readonly splices: Splice[] = [];
  readonly newTypes = new Set<string>();
  readonly newPredicates = new Map<string, string>();
  readonly newFunctions = new Map<string, string>();
  readonly newParameters = new Map<string, string[]>();
  readonly #functions: Set<string>;
  readonly #types: Set<string>;
  readonly #constants: Set<string>;
  /** The types of each predicate's arguments. */
  readonly #predicates: Map<string, string[]>;

  constructor(
    private readonly corrected: CorrectedText,
    definition: List,
  ) {
    const contents = (keyword: string): Sexpr[] => contentsOf(definition, keyword);
    const declarations = contents(":predicates").filter(isList);
    this.#types = new Set(["object", ...typesIn(contents(":types")).flat()]);
    this.#functions = new Set([TOTAL_COST.name, ...contents(":functions").flatMap((each) => headOf(each) ?? [])]);
    this.#constants = new Set(typesIn(contents(":constants")).map(([name]) => name));
    this.#predicates = new Map(
      declarations.map((each) => [headOf(each) ?? "", typesIn(each.items.slice(1)).map(([, type]) => type)]),
    );
    for (const items of [contents(":constants"), ...declarations.map((each) => each.items)]) this.#declareTypes(items);
  }

  action(action: List): void {
    const fields = fieldsOf(action);
    const list = fields.get(":parameters");
    const own = isList(list) ? list.items : [];
    this.#declareTypes(own);
    const added = new Map<string, string>();
    for (const key of [":duration", ...FORMULA_FIELDS]) this.#walk(fields.get(key), new Map(typesIn(own)), added);
    if (added.size === 0) return;
    this.newParameters.set(wordOf(action.items[1]) ?? "", [...added.keys()]);
    const text = [...added].map(([name, type]) => (this.#types.size > 1 ? `${name} - ${type}` : name)).join(" ");
    // The last parameters would take on the type of the new ones.
    const isOpen = own.length > 0 && wordOf(own.at(-2)) !== "-" && this.#types.size > 1;
    if (isList(list))
      this.splices.push(insertion(list.end - 1, `${isOpen ? " - object" : ""}${own.length > 0 ? " " : ""}${text}`));
    else if (!list) this.splices.push(insertion(endOf(action.items[1]), ` :parameters (${text})`));
  }

  #declareTypes(items: readonly Sexpr[]): void {
    items.forEach((item, i) => {
      const type = wordOf(item) ?? "";
      if (wordOf(items[i - 1]) !== "-" || this.#types.has(type) || !NAME.test(type)) return;
      this.corrected.note(item.at, `declared the type "${type}"`);
      this.#types.add(type);
      this.newTypes.add(type);
    });
  }

  #walk(node: Sexpr | undefined, scope: ReadonlyMap<string, string>, added: Map<string, string>): void {
    const head = headOf(node) ?? "";
    if (!isList(node)) return;
    const [, first, second] = node.items;
    if (CONNECTIVES.includes(head) || momentIn(node)) for (const item of node.items) this.#walk(item, scope, added);
    else if (QUANTIFIERS.includes(head) && isList(first)) {
      this.#declareTypes(first.items);
      this.#walk(second, new Map([...scope, ...typesIn(first.items)]), added);
    } else if (NUMERIC.includes(head)) this.#quantities(node, scope, added);
    else if (NAME.test(head) && !NOT_PREDICATES.includes(head) && !node.items.some(isList))
      this.#atom(node, head, scope, added);
  }

  #atom({ items }: List, head: string, scope: ReadonlyMap<string, string>, added: Map<string, string>): void {
    const { corrected } = this;
    const terms = items.filter((item, i) => i > 0 && wordOf(item) !== "-" && wordOf(items[i - 1]) !== "-");
    const written = typesIn(items.slice(1)).map(([, type]) => type);
    items.forEach((item, i) => {
      if (wordOf(item) !== "-") return;
      corrected.note(item.at, "dropped a type from inside an atom");
      this.splices.push(removal(corrected.text, item.at, endOf(items[i + 1] ?? item)));
    });
    const name = this.#predicates.has(head)
      ? head
      : ([...this.#predicates.keys()].find((each) => plainName(each) === plainName(head)) ?? head);
    if (name !== head) {
      corrected.note(items[0].at, `read "${head}" as "${name}"`);
      this.splices.push(replacement(items[0], name));
    }
    const declared = this.#predicates.get(name);
    if (declared && declared.length !== terms.length) return;
    const types = terms.map((term, i) => {
      const hint = written[i] !== "object" && this.#types.has(written[i]) ? written[i] : declared?.[i];
      return this.#term(term, hint ?? "object", scope, added);
    });
    if (declared) return;
    corrected.note(items[0].at, `declared the predicate "${name}"`);
    this.#predicates.set(name, types);
    this.newPredicates.set(name, this.#declarationOf(name, types));
  }

  #quantities(node: List, scope: ReadonlyMap<string, string>, added: Map<string, string>): void {
    for (const item of node.items.filter(isList)) {
      const name = headOf(item) ?? "";
      if (NUMERIC.includes(name)) this.#quantities(item, scope, added);
      else if (NAME.test(name) && !this.#predicates.has(name) && !item.items.some(isList)) {
        const types = item.items.slice(1).map((term) => this.#term(term, "object", scope, added));
        if (this.#functions.size === this.#functions.add(name).size) continue;
        this.corrected.note(item.items[0].at, `declared the function "${name}"`);
        this.newFunctions.set(name, this.#declarationOf(name, types));
      }
    }
  }

  #declarationOf(name: string, types: readonly string[]): string {
    return `(${name}${types.map((type, i) => ` ?x${i + 1}${this.#types.size > 1 ? ` - ${type}` : ""}`).join("")})`;
  }

  /** Returns its type. A variable that nothing binds, or a type's name in place of an object, stands for a parameter. */
  #term(node: Sexpr, hint: string, scope: ReadonlyMap<string, string>, added: Map<string, string>): string {
    const word = wordOf(node) as string;
    const isType = this.#types.has(word) && !this.#constants.has(word);
    const variable = isType ? `?${word}` : word;
    if (!isVariable(variable) || !NAME.test(variable.slice(1))) return hint;
    if (isType) this.splices.push(replacement(node, variable));
    if (isType || !(scope.has(variable) || added.has(variable)))
      this.corrected.note(node.at, isType ? `read "${word}" as the parameter ${variable}` : `made ${word} a parameter`);
    const namesake = this.#types.has(variable.slice(1)) ? variable.slice(1) : hint;
    return scope.get(variable) ?? obtain(added, variable, () => namesake);
  }
}

/** The names that a draft uses without declaring them. */
export interface Undeclared {
  readonly types: readonly string[];
  readonly predicates: readonly string[];
  readonly functions: readonly string[];
  /** By action. */
  readonly parameters: ReadonlyMap<string, readonly string[]>;
}

export function declareWhatIsUsed(corrected: CorrectedText): Undeclared {
  const { definition, text } = corrected;
  const declarer = new Declarer(corrected, definition);
  for (const action of definition.items.filter(isActionSection)) declarer.action(action);
  const types = [...declarer.newTypes];
  const sections = {
    ":types": types.length > 0 ? [types.join(" ")] : [],
    ":predicates": [...declarer.newPredicates.values()],
    ":functions": [...declarer.newFunctions.values()],
  };
  const additions = Object.entries(sections).flatMap(([keyword, items]) => {
    if (items.length === 0) return [];
    const [section] = sectionsOf(definition, keyword);
    if (section)
      return appending(
        text,
        section,
        items.map((each) => () => each),
      );
    const earlier = SECTION_ORDER.slice(0, SECTION_ORDER.indexOf(keyword)).flatMap((each) =>
      sectionsOf(definition, each),
    );
    return insertion(endOf(earlier.at(-1) ?? definition.items[1]), `\n  (${keyword} ${items.join(" ")})`);
  });
  corrected.correct([...declarer.splices, ...additions]);
  return {
    types,
    predicates: [...declarer.newPredicates.keys()],
    functions: [...declarer.newFunctions.keys()],
    parameters: declarer.newParameters,
  };
}
