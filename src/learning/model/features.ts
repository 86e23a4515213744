import type { Scene } from "../../logic/join.js";
import type { Tuple } from "../../logic/relation.js";
import { exists } from "../../pddl/formulas.js";
import { printTyped } from "../../pddl/print.js";
import { and, type Formula, not, type Typed } from "../../pddl/syntax.js";
import { obtain, uniqueBy } from "../../support/collections.js";
import { freshVariable } from "../foil/language.js";
import { testFor } from "./literal-test.js";
import { type ModelVocabulary, termOf } from "./vocabulary.js";

/** Beyond this many, the quantified conditions of a scope are left to FOIL. */
const MOST_QUANTIFIED = 600;

/** A condition on some variables, ready to be tested. */
export interface TestableCondition {
  readonly formula: Formula;
  holds(scene: Scene, args: Tuple): boolean;
}

export function testable(formula: Formula, scope: readonly Typed[]): TestableCondition {
  let test: TestableCondition["holds"] | undefined;
  return {
    formula,
    holds(scene, args) {
      test ??= testFor(formula, scope);
      return test(scene, args);
    },
  };
}

/** "Some object is linked so", alone and then with one more literal about that object. */
function quantifiedOver(vocabulary: ModelVocabulary, scope: readonly Typed[]): Formula[] {
  const slots = uniqueBy(
    vocabulary.domain.predicates.flatMap(({ parameters }) => parameters),
    ({ types }) => types.join(),
  );
  const links = slots.flatMap(({ types }) => {
    const variable = { name: freshVariable(types.join(" "), scope.map(termOf)).name, types };
    const about = vocabulary
      .atomsOver([...scope, variable])
      .filter(
        ({ predicate, args }) =>
          predicate !== "=" && args.includes(variable.name) && new Set(args).size === args.length,
      );
    return about.toSorted((a, b) => b.args.length - a.args.length).map((link) => ({ variable, link, about }));
  });
  const formulas = links.map(({ variable, link }) => exists([variable], link));
  for (const { variable, link, about } of links.filter((each) => each.link.args.length > 1)) {
    if (formulas.length >= MOST_QUANTIFIED) break;
    for (const other of about.filter((each) => each !== link))
      formulas.push(...[other, not(other)].map((literal) => exists([variable], and<Formula>([link, literal]))));
  }
  return formulas.slice(0, MOST_QUANTIFIED);
}

const known = new WeakMap<ModelVocabulary, Map<string, TestableCondition[]>>();

/** The conditions of one kind over some variables, the plainest first, each followed by its negation. */
export function featuresOver(
  vocabulary: ModelVocabulary,
  scope: readonly Typed[],
  kind: "literal" | "quantified",
): TestableCondition[] {
  return obtain(
    obtain(known, vocabulary, () => new Map()),
    kind + printTyped(scope),
    () =>
      (kind === "literal" ? vocabulary.atomsOver(scope) : quantifiedOver(vocabulary, scope))
        .flatMap((each) => [each, not(each)])
        .map((each) => testable(each, scope)),
  );
}
