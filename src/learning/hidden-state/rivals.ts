import { possibleClauses } from "../../pddl/chance.js";
import { isEmpty } from "../../pddl/clauses.js";
import { asLiteral, conjuncts, namesOf, negate, untyped } from "../../pddl/formulas.js";
import { type Atom, and, atom, type Formula, not, type Operator } from "../../pddl/syntax.js";
import { groupBy, isSameList, obtain, product, uniqueBy } from "../../support/collections.js";
import { type Experience, type Occurrence, testOf } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { Histories } from "../invention/history.js";
import { type InventedRule, type Invention, operatorIn } from "../invention/invention.js";
import { tellRule } from "../invention/invention-words.js";
import { type Role, Roles, type SortedAction } from "../invention/roles.js";
import { actionsIn } from "./examples.js";
import { draftedIn, type InventionGrounds, recentEpisodes } from "./grounds.js";
import { type InventedMemory, ofKind } from "./invented.js";
import { MemoryRun } from "./memory-run.js";

const SHADOW = "midca-rival";
const MOST_WIDENINGS = 4;

/** A step of an operator that tells a rival from the model, wherever a condition holds. */
interface RivalTest {
  readonly operator: Operator;
  readonly condition: Formula;
}

/** Other hidden state than the model's, which fits the same steps. Its `shadow` is planned with, to reach one that it would not. */
export interface InventionRival {
  readonly purpose: string;
  /** A `variant` of an invention, a `further` one, or one that would account for an operator that has `never` worked. */
  readonly kind: "variant" | "further" | "never";
  readonly shadow: Invention;
  readonly tests: readonly RivalTest[];
  /** Whether a step has told against it, given what it says before that step. */
  tells(entry: Occurrence, recalled: MemoryRun): boolean;
}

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

function shadowOf(arity: number, effects: readonly InventedRule[], counted?: Invention["counted"]): Invention {
  const parameters = untyped(Array.from({ length: arity }, (_, i) => `?x${i}`));
  return { name: SHADOW, parameters, effects, needs: [], startsFalse: true, counted };
}

const argsOf = ({ parameters }: Operator, terms: Role["terms"]): string[] =>
  terms.map((i) => parameters[Number(i)].name);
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

/** That the steps in the role `need` work only after one in the role `setter`, or only before. */
function afterRival(
  kind: InventionRival["kind"],
  operator: Operator,
  need: Role,
  setter: Role,
  isNeeded: boolean,
  { draft }: InventionGrounds,
): InventionRival {
  const fact = atom(SHADOW, ...argsOf(operator, need.terms));
  const [needing, setting] = [need, setter].map((role) => tellRule({ ...role, value: true }, draft));
  return {
    purpose: `to see whether ${needing} works only ${isNeeded ? "after" : "before"} ${setting}`,
    kind,
    shadow: shadowOf(need.terms.length, [{ operator: setter.operator, terms: setter.terms, value: true }]),
    tests: [
      { operator, condition: and([operator.precondition, isNeeded === (kind === "never") ? fact : negate(fact)]) },
    ],
    tells: ({ step, after }, recalled) =>
      step.operator === operator.name &&
      after !== undefined &&
      recalled.holds(need.terms.map((i) => step.args[Number(i)])) !== isNeeded,
  };
}

/** Of some pairs of roles, those that tie the most objects. A test of one says something of its parts too. */
function widest(pairs: readonly (readonly [need: Role, setter: Role])[]): (readonly [Role, Role])[] {
  const linksOf = ([need, setter]: readonly [Role, Role]): string[] =>
    need.terms.map((term, i) => `${term} ${setter.terms[i]}`).sort();
  return [...groupBy(pairs, ([need, setter]) => `${need.operator} ${setter.operator}`).values()].flatMap((own) => {
    const distinct = uniqueBy(own, (pair) => linksOf(pair).join());
    const links = distinct.map(linksOf);
    return distinct.filter(
      (_, i) =>
        !links.some((other) => other.length > links[i].length && links[i].every((link) => other.includes(link))),
    );
  });
}

/** What has always come before an operator's steps, and the objects that it has never been taken with twice. */
function furtherRivals(names: readonly string[], roles: Roles, grounds: InventionGrounds): InventionRival[] {
  const [always, repeated] = [new Map<Role, number[]>(), new Set<Role>()];
  for (const episode of recentEpisodes(grounds)) {
    const histories = new Histories(roles);
    for (const { step } of episode.filter(({ after }) => after)) {
      const own = names.includes(step.operator) ? histories.before(step) : [];
      own.forEach((history = [], slot) => {
        const role = roles.of(step.operator)[slot];
        const isIn = (id: number): boolean => history.some((ids) => ids.includes(id));
        always.set(role, always.get(role)?.filter(isIn) ?? history.flat());
        if (isIn(role.id)) repeated.add(role);
      });
      histories.take(step);
    }
  }
  const rivalOf = (need: Role, setter: Role): InventionRival =>
    afterRival("further", operatorIn(grounds.model, need), need, setter, need !== setter, grounds);
  return [
    ...[...always.keys()].flatMap((role) =>
      role.terms.length === 1 && !repeated.has(role) ? rivalOf(role, role) : [],
    ),
    ...widest([...always].flatMap(([need, ids]) => ids.map((id) => [need, roles.all[id]] as const))).map((pair) =>
      rivalOf(...pair),
    ),
  ];
}

/** For each written operator that has only been refused, the steps that it may have to follow. */
export function firstSuccessRivals(grounds: InventionGrounds): InventionRival[] {
  const { evidence, given } = grounds;
  const lost = draftedIn(grounds).filter(({ drafted }) => {
    const own = evidence.of(drafted.name);
    return !isEmpty(drafted) && !own.some(isPossible) && own.some(testOf(drafted.precondition, drafted));
  });
  const isLost = (name: string): boolean => lost.some(({ drafted }) => drafted.name === name);
  const roles = new Roles(lost.length > 0 ? actionsIn(grounds) : []);
  return lost.flatMap(({ drafted: { name } }) =>
    widest(
      roles
        .of(name)
        .flatMap((need) =>
          roles.alike(need).flatMap((setter) => (isLost(setter.operator) ? [] : [[need, setter] as const])),
        ),
    )
      .sort(([a], [b]) => b.terms.length - a.terms.length)
      .map(([need, setter]) => afterRival("never", operatorIn(given, need), need, setter, true, grounds)),
  );
}

/**
 * The rivals of what has been invented, and further inventions that fit every step.
 * @param suspects The operators with misses that are not chance. In a world that hides something, all are looked at.
 */
export function rivalsIn(grounds: InventionGrounds, suspects: readonly string[]): InventionRival[] {
  const memories = ofKind(grounds.inventions, "memory");
  const names = memories.length > 0 ? namesOf(grounds.draft.operators) : suspects;
  if (names.length === 0) return [];
  const actions = actionsIn(grounds);
  const roles = new Roles(actions);
  const variants = memories.flatMap((memory) => {
    const uses = usesOf(memory.name, grounds);
    return uses.length > 0
      ? [...withOtherEffects(memory, uses, roles, grounds), ...withOtherArguments(memory, uses, actions)]
      : [];
  });
  return [...variants, ...furtherRivals(names, roles, grounds)];
}

/** What a rival's shadow comes to at the end of an episode, or nothing if a step of it has told against the rival. */
export function recalledIn(
  episode: readonly Occurrence[],
  rival: InventionRival,
  { tracker, model }: InventionGrounds,
): MemoryRun | undefined {
  const recalled = new MemoryRun(rival.shadow);
  for (const entry of episode) {
    if (rival.tells(entry, recalled)) return undefined;
    if (entry.after && !tracker.hasSlipped(entry, model)) recalled.take(entry.step);
  }
  return recalled;
}
