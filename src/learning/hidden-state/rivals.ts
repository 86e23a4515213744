import { isEmpty } from "../../pddl/clauses.js";
import { namesOf, negate } from "../../pddl/formulas.js";
import { and, atom, type Operator } from "../../pddl/syntax.js";
import { groupBy, uniqueBy } from "../../support/collections.js";
import { testOf } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { Histories } from "../invention/history.js";
import { operatorIn } from "../invention/invention.js";
import { tellRule } from "../invention/invention-words.js";
import { type Role, Roles } from "../invention/roles.js";
import { actionsIn } from "./examples.js";
import { draftedIn, type InventionGrounds, recentEpisodes } from "./grounds.js";
import { ofKind } from "./invented.js";
import { argsOf, type InventionRival, SHADOW, shadowOf } from "./rival.js";
import { variantsOf } from "./variants.js";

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
  const wordsOf = ({ operator }: Role): string[] => operator.split(/[-_]/);
  // A shared word in the names is a hint. A step that has often been taken has probably come before a refusal already.
  const promiseOf = ([need, setter]: readonly [Role, Role]): number =>
    Number(wordsOf(need).some((word) => wordsOf(setter).includes(word))) +
    (evidence.hasWorked(setter.operator) ? 1 / (1 + evidence.takenOf(setter.operator)) : 0);
  return lost.flatMap(({ drafted: { name } }) =>
    widest(
      roles
        .of(name)
        .flatMap((need) =>
          roles.alike(need).flatMap((setter) => (isLost(setter.operator) ? [] : [[need, setter] as const])),
        ),
    )
      .sort((a, b) => promiseOf(b) - promiseOf(a))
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
  const variants = memories.flatMap((memory) => variantsOf(memory, actions, roles, grounds));
  return [...variants, ...furtherRivals(names, roles, grounds)];
}
