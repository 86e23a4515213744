import { possibleClauses } from "../../pddl/chance.js";
import { asLiteral, conjuncts, namesOf } from "../../pddl/formulas.js";
import { type Atom, and, atom, type Formula, not, type Operator } from "../../pddl/syntax.js";
import { isSameList, obtain, product } from "../../support/collections.js";
import { type Experience, testOf } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import type { Invention } from "../invention/invention.js";
import { tellRule } from "../invention/invention-words.js";
import type { Role, Roles, SortedAction } from "../invention/roles.js";
import type { InventionGrounds } from "./grounds.js";
import type { InventedMemory } from "./invented.js";
import { argsOf, type InventionRival, SHADOW, shadowOf } from "./rival.js";

const MOST_WIDENINGS = 4;

/** A place where the model turns on an invented fact, provided that the `others` hold. */
interface Use {
  readonly operator: Operator;
  readonly fact: Atom;
  readonly others: Formula;
  decides(within: Experience): boolean;
}

function usesOf(name: string, { model, tracker }: InventionGrounds): Use[] {
  return model.operators.flatMap((operator) => {
    const among = (parts: readonly Formula[], isEffect: boolean, ...more: Formula[]): Use[] =>
      parts.flatMap((part) => {
        const fact = asLiteral(part)?.atom;
        if (fact?.predicate !== name || !fact.args.every((each) => namesOf(operator.parameters).includes(each)))
          return [];
        const others = and([...parts.filter((each) => each !== part), ...more]);
        const [holds, known] = [testOf(others, operator), new WeakMap<Experience, boolean>()];
        const decides = (within: Experience): boolean =>
          obtain(known, within, () => (!isEffect || isPossible(within)) && holds(within));
        return { operator, fact, others, decides };
      });
    const effects = possibleClauses(operator).filter(
      (each) => each.variables.length === 0 && !tracker.words.has(each.atom.predicate),
    );
    return [
      ...among(conjuncts(operator.precondition), false),
      ...effects.flatMap(({ conditions, atom: head, positive }) =>
        among(conditions, true, operator.precondition, positive ? not(head) : head),
      ),
    ];
  });
}

const termsOf = ({ operator, fact }: Use): number[] =>
  fact.args.map((each) => namesOf(operator.parameters).indexOf(each));

/** @param terms For each use, the places of the shadow's arguments. */
function variant(
  purpose: string,
  shadow: Invention,
  uses: readonly Use[],
  terms: readonly Role["terms"][] = uses.map(termsOf),
): InventionRival {
  return {
    purpose,
    kind: "variant",
    shadow,
    tests: uses.flatMap(({ operator, fact, others }, i) => {
      const own = atom(SHADOW, ...argsOf(operator, terms[i]));
      return [and<Formula>([fact, not(own)]), and<Formula>([not(fact), own])].map((differ) => ({
        operator,
        condition: and([others, differ]),
      }));
    }),
    tells: ({ step, before, experience }, recalled) =>
      uses.some((use, i) => {
        if (use.operator.name !== step.operator) return false;
        const [ours, theirs] = [termsOf(use), terms[i]].map((places) =>
          places.map((place) => step.args[Number(place)]),
        );
        return before.has(atom(use.fact.predicate, ...ours)) !== recalled.holds(theirs) && use.decides(experience);
      }),
  };
}

/** The memories in which one kind of step does something else. */
function withOtherEffects(
  memory: InventedMemory,
  uses: readonly Use[],
  roles: Roles,
  { draft }: InventionGrounds,
): InventionRival[] {
  const { name, effects, counted, parameters } = memory;
  const isIn = (rule: Pick<Role, "operator" | "terms">) => (role: Role) =>
    role.operator === rule.operator && isSameList(role.terms, rule.terms);
  const first = roles.all.find(isIn(counted ?? effects[0]));
  return (first ? roles.alike(first) : []).flatMap((role) => {
    if (counted && isIn(counted)(role)) return [];
    const { operator, terms } = role;
    const [now, rest] = [effects.find((each) => isIn(each)(role))?.value, effects.filter((each) => !isIn(each)(role))];
    const purpose = (verb: string): string =>
      `to see whether ${tellRule({ operator, terms, value: true }, draft)} ${verb} ${name}`;
    const others = [true, false].flatMap((value) =>
      value === now
        ? []
        : variant(
            purpose(value ? "sets" : "clears"),
            shadowOf(parameters.length, [...rest, { operator, terms, value }], counted),
            uses,
          ),
    );
    return now && !counted
      ? [
          ...others,
          variant(purpose("flips"), shadowOf(parameters.length, rest, { operator, terms, times: "odd" }), uses),
        ]
      : others;
  });
}

/** The memories with one argument less, or one more. */
function withOtherArguments(
  memory: InventedMemory,
  uses: readonly Use[],
  actions: readonly SortedAction[],
): InventionRival[] {
  const { name, effects, counted, parameters } = memory;
  const rules = [
    ...effects,
    ...(counted ? [counted] : []),
    ...uses.map((use) => ({ operator: use.operator.name, terms: termsOf(use) })),
  ];
  const rivalWith = (purpose: string, terms: readonly Role["terms"][]): InventionRival =>
    variant(
      purpose,
      shadowOf(
        terms[0].length,
        effects.map((rule, i) => ({ ...rule, terms: terms[i] })),
        counted && { ...counted, terms: terms[effects.length] },
      ),
      uses,
      terms.slice(rules.length - uses.length),
    );
  const sortsOf = (operator: string): readonly string[] => actions.find((each) => each.name === operator)?.sorts ?? [];
  const wider = [...new Set(sortsOf(rules[0].operator))].flatMap((sort) => {
    const places = rules.map(({ operator, terms }) =>
      sortsOf(operator).flatMap((own, i) => (own === sort && !terms.includes(i) ? i : [])),
    );
    const found: InventionRival[] = [];
    for (const more of product(places)) {
      const terms = rules.map((rule, i) => [...rule.terms, more[i]]);
      if (found.push(rivalWith(`to see whether ${name} is about one more object`, terms)) === MOST_WIDENINGS) break;
    }
    return found;
  });
  const narrower = parameters.map((each, i) =>
    rivalWith(
      `to see whether ${name} is really about ${each.name}`,
      rules.map(({ terms }) => terms.toSpliced(i, 1)),
    ),
  );
  return [...wider, ...narrower];
}

/** The memories that differ from one in a single thing. */
export function variantsOf(
  memory: InventedMemory,
  actions: readonly SortedAction[],
  roles: Roles,
  grounds: InventionGrounds,
): InventionRival[] {
  const uses = usesOf(memory.name, grounds);
  return uses.length > 0
    ? [...withOtherEffects(memory, uses, roles, grounds), ...withOtherArguments(memory, uses, actions)]
    : [];
}
