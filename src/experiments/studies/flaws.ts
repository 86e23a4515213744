import { ModelVocabulary } from "../../learning/model/vocabulary.js";
import { changeableIn } from "../../logic/grounding/ground.js";
import {
  clausesOf,
  type EffectClause,
  effectWith,
  groupClauses,
  type UpdateClause,
  updatesOf,
} from "../../pddl/clauses.js";
import { conjuncts } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, and, type Domain, type Operator } from "../../pddl/syntax.js";

/** The operator, with each of the possible flaws of one kind. `strangers` are the atoms that it does not mention. */
type Injector = (operator: Operator, strangers: readonly Atom[]) => Operator[];

const withEffects = (operator: Operator, clauses: readonly EffectClause[]): Operator => ({
  ...operator,
  effect: effectWith(clauses, updatesOf(operator)),
});
const isPlain = ({ variables, conditions }: EffectClause): boolean => variables.length + conditions.length === 0;

const missing =
  (positive: boolean): Injector =>
  (operator) => {
    const clauses = clausesOf(operator);
    return clauses.flatMap((clause, i) =>
      clause.positive === positive ? withEffects(operator, clauses.toSpliced(i, 1)) : [],
    );
  };

const extra =
  (positive: boolean): Injector =>
  (operator, strangers) =>
    strangers.map((atom) =>
      withEffects(operator, [...clausesOf(operator), { variables: [], conditions: [], positive, atom }]),
    );

const ofConditional =
  (change: (group: readonly EffectClause[]) => EffectClause[][]): Injector =>
  (operator) => {
    const groups = groupClauses(clausesOf(operator));
    return groups.flatMap((group, i) =>
      isPlain(group[0]) ? [] : change(group).map((changed) => withEffects(operator, groups.with(i, changed).flat())),
    );
  };

const ofUpdate =
  (change: (clause: UpdateClause) => UpdateClause[]): Injector =>
  (operator) =>
    updatesOf(operator).map((clause, i, all) => ({
      ...operator,
      effect: effectWith(clausesOf(operator), all.toSpliced(i, 1, ...change(clause))),
    }));

const INJECTORS: ReadonlyMap<string, Injector> = new Map<string, Injector>([
  [
    "missing-precondition",
    (operator) =>
      conjuncts(operator.precondition).map((_, i, parts) => ({
        ...operator,
        precondition: and(parts.toSpliced(i, 1)),
      })),
  ],
  [
    "extra-precondition",
    (operator, strangers) =>
      strangers.map((atom) => ({ ...operator, precondition: and([...conjuncts(operator.precondition), atom]) })),
  ],
  ["missing-add", missing(true)],
  ["extra-add", extra(true)],
  ["missing-delete", missing(false)],
  ["extra-delete", extra(false)],
  ["missing-conditional-effect", ofConditional(() => [[]])],
  [
    "missing-condition",
    ofConditional((group) =>
      group[0].conditions.map((_, i) =>
        group.map((clause) => ({ ...clause, conditions: clause.conditions.toSpliced(i, 1) })),
      ),
    ),
  ],
  [
    "missing-disjunct",
    (operator) =>
      conjuncts(operator.precondition).flatMap((part, i, parts) =>
        (part.kind === "or" && part.parts.length > 1 ? part.parts : []).map((_, k, disjuncts) => {
          const left = disjuncts.toSpliced(k, 1);
          const precondition = and(parts.with(i, left.length === 1 ? left[0] : { kind: "or", parts: left }));
          return { ...operator, precondition };
        }),
      ),
  ],
  ["missing-update", ofUpdate(() => [])],
  [
    "wrong-amount",
    ofUpdate((clause) => [{ ...clause, update: { ...clause.update, amount: clause.update.amount === 1 ? 2 : 1 } }]),
  ],
]);

export const FLAW_PARAMETERS = {
  flaw: "The kind of flaw that is put into the true model.",
  flaws: "How many operators get one (1).",
};

export const FLAW_KINDS: readonly string[] = [...INJECTORS.keys()];

/** Every way to give one of these operators a flaw of this kind. */
export function flawsOf(kind: string, domain: Domain, operators: readonly Operator[]): Operator[] {
  const changeable = changeableIn(domain);
  const vocabulary = new ModelVocabulary(domain);
  return operators.flatMap((operator) => {
    const mentioned = [
      ...(kind === "extra-precondition"
        ? conjuncts(operator.precondition)
        : clausesOf(operator).map(({ atom }) => atom)),
    ].map(printFormula);
    const strangers = vocabulary
      .atomsOver(operator.parameters)
      .filter((atom) => changeable.has(atom.predicate) && !mentioned.includes(printFormula(atom)));
    return INJECTORS.get(kind)?.(operator, strangers) ?? [];
  });
}
