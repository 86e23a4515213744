import { and, atom, not, parseDomain, printDomain } from "../../src/index.js";
import { effectParts, withEffect } from "../../src/pddl/chance.js";
import { clausesOf, effectsOf, printUpdate, updatesOf } from "../../src/pddl/clauses.js";
import { conjuncts } from "../../src/pddl/formulas.js";
import { printFormula, printSignature, printType, printTyped } from "../../src/pddl/print.js";

const NEW = atom("brand-new");
const KEYWORDS = ["object", "number", "total-cost", "domain", "define"];
const typed = (name, type = "object") => ({ name, types: [type] });

/** What a domain says, whatever the order and nesting of its parts. */
export function meaningOf({ types, constants, predicates, functions, axioms, operators }) {
  const sorted = (items, print) => [...new Set(items.map(print))].sort();
  const effectsIn = (each) =>
    each.chance
      ? effectParts(each.chance).map(printFormula).sort()
      : [
          ...sorted(clausesOf(each), (clause) => printFormula(effectsOf([clause])[0])),
          ...updatesOf(each).map(printUpdate).sort(),
        ];
  return {
    names: [types, constants].map((items) => sorted(items, (each) => `${each.name} - ${printType(each.types)}`)),
    // The built-in reward comes and goes with its uses.
    signatures: [predicates, functions.filter(({ name }) => name !== "reward")].map((items) =>
      sorted(items, printSignature),
    ),
    axioms: axioms.map((each) => printSignature(each) + printFormula(each.body)),
    operators: operators.map((each) => [
      `${each.name} ${printTyped(each.parameters)}`,
      sorted(conjuncts(each.precondition), printFormula),
      effectsIn(each),
      each.costs,
    ]),
  };
}

function* operatorEdits(operator) {
  const [conditions, effects] = [conjuncts(operator.precondition), effectParts(operator.chance ?? operator.effect)];
  const variants = (parts) => [
    [],
    [...parts, not(NEW)],
    ...parts.flatMap((part, i) => [parts.toSpliced(i, 1), parts.with(i, NEW), [...parts, part]]),
  ];
  for (const parts of variants(conditions)) yield { ...operator, precondition: and(parts) };
  for (const parts of variants(effects)) yield withEffect(operator, and(parts));
  yield { ...operator, parameters: [...operator.parameters, typed("?brand-new")] };
}

/** Each kind of edit that a repair makes, at each place where it can be made: the edited domain, and what it renames. */
export function* editsOf(given) {
  const signature = { name: NEW.predicate, parameters: [] };
  const domain = { ...given, predicates: [...given.predicates, signature] };
  const printed = printDomain(given);
  const words = printed.split(/([\s()]+)/);
  yield [domain];
  yield [{ ...given, functions: [...given.functions, signature] }];
  yield [{ ...given, types: [...given.types, typed("new-type"), typed("new-subtype", "new-type")] }];
  yield [{ ...given, constants: [...given.constants, typed("new-constant")] }];
  for (const [i, operator] of given.operators.entries()) {
    for (const edited of operatorEdits(operator)) yield [{ ...domain, operators: given.operators.with(i, edited) }];
    yield [{ ...given, operators: [...given.operators.toSpliced(i, 1), { ...operator, name: "new-action" }] }];
  }
  for (const kind of ["types", "constants", "predicates", "functions", "operators"]) {
    // A subtype may be all that declares its parent.
    const unused = given[kind].filter(
      ({ name, types = ["object"] }) => words.filter((word) => word === name).length === 1 && types[0] === "object",
    );
    for (const gone of [unused, ...unused.map((each) => [each])])
      yield [{ ...given, [kind]: given[kind].filter((each) => !gone.includes(each)) }];
    // Every such word is renamed, so a name that is a keyword too cannot be.
    for (const { name } of given[kind].filter((each) => !KEYWORDS.includes(each.name))) {
      const renamed = new Map([[name, "new-name"]]);
      yield [
        parseDomain(words.map((word) => renamed.get(word) ?? word).join("")).domain,
        { operators: renamed, predicates: renamed, functions: renamed },
      ];
    }
  }
}
