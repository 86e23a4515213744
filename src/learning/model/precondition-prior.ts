import { changeableIn } from "../../logic/grounding/ground.js";
import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import { conjuncts, freeVariables, isVariable, type Literal, literalsIn } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { isAction, isSnap, snapsOf } from "../../pddl/snaps.js";
import type { Atom, Domain, Operator } from "../../pddl/syntax.js";
import { not } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { LIKENESS, likeness } from "../../support/names.js";
import type { Sorts } from "../evidence/sorts.js";
import { LITERAL_CHANCE, LITERAL_SHARE } from "../priors.js";

/** What a literal is judged by. */
interface PriorContext {
  /** The model as it was given, and the operator in it. */
  readonly domain: Domain;
  readonly given: Operator;
  /** What the operator is believed to do. */
  readonly effects: readonly EffectClause[];
  readonly sorts: Sorts;
  /** Whether something is known to be missing from the precondition. */
  readonly isLacking?: boolean;
}

/** Whether it says of a parameter what its name does, as in `(location ?loc-to)`. That is how untyped domains write types. */
export function isNamesake({ predicate, args }: Atom): boolean {
  const words = args.length === 1 && isVariable(args[0]) ? args[0].slice(1).split(/[-_\d]+/) : [];
  return words.some(
    (word) => word.length > 2 && (predicate.startsWith(word) || likeness(word, predicate) >= LIKENESS.sameStems),
  );
}

/** In a pattern, `?` stands for anything. */
function isLike(atom: Atom, pattern: Atom): boolean {
  return atom.predicate === pattern.predicate && pattern.args.every((term, i) => term === "?" || term === atom.args[i]);
}

/** The patterns of the atoms that every way to make this one true needs and deletes. */
function usedUpFor(wanted: Atom, { operators }: Domain): Atom[] {
  const ways = operators.flatMap((operator) => {
    const clauses = clausesOf(operator);
    const needs = conjuncts(operator.precondition).map(printFormula);
    const consumed = clauses.filter(({ atom, positive }) => !positive && needs.includes(printFormula(atom)));
    return clauses
      .filter(({ atom, positive }) => positive && atom.predicate === wanted.predicate)
      .map((add) =>
        consumed
          .filter(({ atom }) => atom.predicate !== wanted.predicate)
          .map(({ atom }) => ({
            ...atom,
            args: atom.args.map((term) => wanted.args[add.atom.args.indexOf(term)] ?? (isVariable(term) ? "?" : term)),
          })),
      );
  });
  return (ways[0] ?? []).filter((pattern) =>
    ways.every((way) => way.some((each) => printFormula(each) === printFormula(pattern))),
  );
}

type SortAt = (predicate: string, position: number) => string | undefined;

function sortsOfTerms(literals: readonly Literal[], sortAt: SortAt): Map<string, Set<string>> {
  const found = new Map<string, Set<string>>();
  for (const { atom } of literals) {
    for (const [i, term] of atom.args.entries()) {
      const sort = sortAt(atom.predicate, i);
      if (sort) obtain(found, term, () => new Set()).add(sort);
    }
  }
  return found;
}

/** A position that nothing has stood in yet has the sort of a variable that some operator puts there. */
function sortsWith({ operators }: Domain, sorts: Sorts): SortAt {
  const implied = new Map<string, string>();
  const sortAt: SortAt = (predicate, i) => sorts.at(predicate, i) ?? implied.get(`${predicate} ${i}`);
  const bodies = operators.map((each) => [...literalsIn(each.precondition), ...clausesOf(each)]);
  for (let known = -1; known < implied.size; ) {
    known = implied.size;
    for (const literals of bodies) {
      const ofTerms = sortsOfTerms(literals, sortAt);
      for (const { atom } of literals.filter(
        (each) => !sorts.hasSeen(each.atom.predicate) && each.atom.predicate !== "=",
      )) {
        for (const [i, term] of atom.args.entries()) {
          const [sort] = ofTerms.get(term) ?? [];
          if (sort) obtain(implied, `${atom.predicate} ${i}`, () => sort);
        }
      }
    }
  }
  return sortAt;
}

/** How a domain uses its words. Every operator's prior draws on it. */
interface Usage {
  readonly sorts: Sorts;
  readonly version: number;
  readonly changeable: ReadonlySet<string>;
  readonly needed: ReadonlySet<string>;
  readonly familiar: ReadonlySet<string>;
  readonly sortAt: SortAt;
  usedUpBy(wanted: Atom): readonly Atom[];
}

const usages = new WeakMap<Domain, Usage>();

function usageIn(domain: Domain, sorts: Sorts): Usage {
  const known = usages.get(domain);
  if (known?.sorts === sorts && known.version === sorts.version) return known;
  const [preconditions, usedUp] = [domain.operators.map(({ precondition }) => precondition), new Map<string, Atom[]>()];
  const usage = {
    ...(known ?? {
      changeable: changeableIn(domain),
      needed: new Set(preconditions.flatMap((each) => literalsIn(each)).map(({ atom }) => atom.predicate)),
      familiar: new Set(preconditions.flatMap(conjuncts).map(printFormula)),
      usedUpBy: (wanted: Atom) => obtain(usedUp, printFormula(wanted), () => usedUpFor(wanted, domain)),
    }),
    sorts,
    version: sorts.version,
    sortAt: sortsWith(domain, sorts),
  };
  usages.set(domain, usage);
  return usage;
}

/** How much each literal over an operator's parameters looks like a precondition that someone would write. */
export function priorIn({ domain, given, effects, sorts, isLacking }: PriorContext): (literal: Literal) => number {
  const { changeable, needed, familiar, sortAt, usedUpBy } = usageIn(domain, sorts);
  const usedUp = conjuncts(given.precondition).flatMap((part) => (part.kind === "atom" ? usedUpBy(part) : []));
  const sortsOf = sortsOfTerms([...literalsIn(given.precondition), ...effects], sortAt);
  const isIllSorted = ({ predicate, args }: Atom): boolean =>
    predicate === "="
      ? args.every((term) => sortsOf.has(term)) &&
        ![...(sortsOf.get(args[0]) ?? [])].some((sort) => sortsOf.get(args[1])?.has(sort))
      : args.some((term, i) => {
          const sort = sortAt(predicate, i);
          return (
            sort !== undefined && (isVariable(term) ? sortsOf.get(term)?.has(sort) === false : sorts.of(term) !== sort)
          );
        });
  const snaps = isSnap(given) ? snapsOf(domain, given.name) : undefined;
  const others = snaps?.filter(({ name }) => name !== given.name) ?? [];
  const retimed = new Set(others.flatMap(({ precondition }) => conjuncts(precondition).map(printFormula)));
  // A step would hardly need later what its own start has made false.
  const undone = new Set(
    snaps && !isAction(given)
      ? clausesOf(snaps[0]).map(({ atom, positive }) => `${!positive} ${printFormula(atom)}`)
      : [],
  );
  const signs = new Map(
    [...effects, ...(snaps && given.name !== snaps[2].name ? clausesOf(snaps[2]) : [])]
      .map(({ atom, positive }) => [printFormula(atom), positive] as const)
      .sort(([, a], [, b]) => Number(a) - Number(b)),
  );
  const roleOf = (atom: Atom, set: boolean | undefined): keyof typeof LITERAL_CHANCE => {
    const { predicate } = atom;
    if (set !== undefined) return set ? "produced" : "consumed";
    if (isNamesake(atom)) return "namesake";
    if (isLacking && changeable.has(predicate) && !needed.has(predicate)) return "unused";
    return familiar.has(printFormula(atom)) ? "familiar" : "positive";
  };
  return ({ atom, positive }) => {
    const { predicate, args } = atom;
    const set = signs.get(printFormula(atom));
    if (snaps && undone.has(`${positive} ${printFormula(atom)}`)) return LITERAL_CHANCE.same;
    if (snaps && retimed.has(printFormula(positive ? atom : not(atom)))) return LITERAL_CHANCE.retimed;
    const chance =
      predicate === "="
        ? LITERAL_CHANCE[positive ? "same" : "distinct"]
        : positive
          ? LITERAL_CHANCE[roleOf(atom, set)]
          : LITERAL_CHANCE[set ? "fresh" : "negative"];
    const isPossible =
      predicate === "=" ||
      sorts.hasSeen(predicate) ||
      changeable.has(predicate) ||
      domain.axioms.some(({ name }) => name === predicate);
    return (
      chance *
      (args.every(isVariable) ? 1 : LITERAL_SHARE.constant) *
      (new Set(args).size < args.length ? LITERAL_SHARE.repeated : 1) *
      (positive && isIllSorted(atom) ? LITERAL_SHARE.illSorted : 1) *
      (positive && usedUp.some((pattern) => isLike(atom, pattern)) ? LITERAL_SHARE.usedUp : 1) *
      (isPossible ? 1 : LITERAL_SHARE.unseen)
    );
  };
}

/** The parameters of which an operator's precondition says nothing. */
export function unconstrained({ parameters, precondition }: Operator): string[] {
  const mentioned = conjuncts(precondition).flatMap(freeVariables);
  return parameters.map(({ name }) => name).filter((name) => !mentioned.includes(name));
}
