import { compileEffects } from "../../logic/dynamics.js";
import { possibleClauses } from "../../pddl/chance.js";
import type { EffectClause } from "../../pddl/clauses.js";
import { clausesOf } from "../../pddl/clauses.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, Domain, Operator } from "../../pddl/syntax.js";
import { groupBy, maxBy, obtain, sum } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import { families, printClauses } from "../repair/effects.js";
import { tellsOf } from "../repair/observed.js";
import type { Reliability } from "../repair/reliability.js";
import type { ModelVocabulary } from "../repair/vocabulary.js";
import type { Backdrop } from "./backdrop.js";
import { kindOfChange } from "./backdrop.js";
import type { Conjecture, Opening, Taken } from "./conjectures.js";
import { bitsOf, clausesOfRule, isAnchored, openingsOf, ruleFrom, rulesFor } from "./conjectures.js";
import type { Deviation } from "./deviations.js";
import { causeOf, hitsOf, isPlain, stepsIn } from "./deviations.js";
import { joined, pooled } from "./grouping.js";
import type { Separation } from "./separation.js";
import { separate } from "./separation.js";

const RULES_PER_KIND = 16;
/** The price of dropping a given effect, and of chance: in a world that has shown none, and in one that has. */
const REMOVAL_BITS = 3;
const CHANCE_BITS = { first: 6, known: 2 };

/** What the steps of one operator are judged against. */
export interface Inquest {
  /** The sure part of the given operator, and the effects that have been learned or proposed since. */
  readonly given: Operator;
  readonly learned: readonly EffectClause[];
  readonly model: Domain;
  readonly steps: readonly Taken[];
  readonly vocabulary: ModelVocabulary;
  readonly backdrop: Backdrop;
  readonly reliability: Reliability;
}

const keyOf = ({ within, fact }: Pick<Opening, "within" | "fact">): string => `${within.time} ${printFormula(fact)}`;

class Inquirer {
  readonly #added = new Map<Taken, ReadonlySet<string>>();
  readonly #fire: ReturnType<typeof compileEffects>;
  readonly #openings = new Map<string, readonly Opening[]>();
  readonly #separations = new Map<readonly Opening[], Separation>();
  readonly #possible: ReadonlySet<string>;
  readonly chanceBits: number;

  constructor(private readonly inquest: Inquest) {
    const { given, learned, reliability, model } = inquest;
    this.#possible = new Set(
      model.operators.flatMap(possibleClauses).map(({ atom, positive }) => kindOfChange(atom.predicate, positive)),
    );
    this.#fire = compileEffects(
      given,
      [...clausesOf(given), ...learned].filter(({ positive }) => positive),
    );
    this.chanceBits = CHANCE_BITS[reliability.has("chance") ? "known" : "first"];
  }

  openingsOf(rule: Conjecture): readonly Opening[] {
    const isRestored = (within: Taken, fact: Atom): boolean =>
      obtain(this.#added, within, () => new Set(this.#fire(within.scene, within.step.args).adds.map(printFormula))).has(
        printFormula(fact),
      );
    return obtain(this.#openings, printClauses(clausesOfRule(rule)), () =>
      openingsOf(rule, this.inquest.given.parameters, this.inquest.steps, isRestored),
    );
  }

  #comesFromOutside({ predicates, positive }: Conjecture): boolean {
    return predicates.some((name) => this.inquest.reliability.outside.includes(kindOfChange(name, positive)));
  }

  /** `outside` is what its surprises would cost as outside changes. */
  deviationOn(rule: Conjecture, surprises: readonly Opening[], outside: number): Deviation {
    const { given, vocabulary, backdrop } = this.inquest;
    const elsewhere = backdrop.countOf(rule.predicates, rule.positive !== Boolean(rule.origin));

    const openings = this.openingsOf(rule);
    const hits = hitsOf({ openings }).length;
    const separation =
      hits === 0
        ? { bits: REMOVAL_BITS, text: "" }
        : obtain(this.#separations, openings, () =>
            separate(rule, openings, { parameters: given.parameters, vocabulary }),
          );
    const [ruleBits, draws] = [bitsOf(rule, vocabulary.domain), drawBits(hits, openings.length - hits)];
    return {
      rule,
      openings,
      surprises,
      separation,
      ruleBits,
      drawBits: draws,
      tally: { steps: stepsIn(surprises).length, surprises: surprises.length, hits, openings: openings.length },
      bits: { "wrong-operator": ruleBits + separation.bits, chance: ruleBits + this.chanceBits + draws, outside },
      elsewhere,
      isTied: isAnchored(rule, given) && elsewhere === 0 && !this.#comesFromOutside(rule),
      isGrave: rule.predicates.some((name) => !this.#possible.has(kindOfChange(name, !rule.positive))),
    };
  }

  /** What these surprises would cost as outside changes of a kind, beside those that have been put down to that. */
  outsideBits(
    surprises: readonly Opening[],
    family: readonly string[],
    positive: boolean,
    earlier: number = 0,
  ): number {
    const { backdrop, steps } = this.inquest;
    const timing = (hits: number): number =>
      backdrop.timingBits(family, positive, Math.min(hits, steps.length), steps.length);
    return (
      (earlier > 0 ? 0 : backdrop.priorBits(family, positive)) +
      timing(earlier + stepsIn(surprises).length) -
      timing(earlier) +
      sum(surprises.map(({ within, fact }) => backdrop.placeBits(within, fact)))
    );
  }

  /** Covers the changes of one kind that no given effect makes, the latest first, each with the rule that saves most. */
  cover(
    changes: readonly Pick<Opening, "within" | "fact">[],
    family: readonly string[],
    positive: boolean,
  ): Deviation[] {
    const { given, learned, vocabulary } = this.inquest;
    const open = new Map(changes.map((each) => [keyOf(each), each]));
    const known = learned
      .filter((clause) => clause.positive === positive && family.includes(clause.atom.predicate))
      .filter(({ variables, conditions }) => family.length === 1 || variables.length === 0 || conditions.length > 1)
      .map(ruleFrom);
    const deviations: Deviation[] = [];
    for (let strays = 0; open.size > 0 && deviations.length < RULES_PER_KIND; ) {
      const [seed, { fact, within }] = [...open].at(-1) as [string, Opening];
      const rivals = [...rulesFor(fact, within, family, given, vocabulary), ...known].flatMap((rule) => {
        const surprises = hitsOf({ openings: this.openingsOf(rule) }).filter((each) => open.has(keyOf(each)));
        if (!surprises.some((each) => keyOf(each) === seed)) return [];
        return this.deviationOn(rule, surprises, this.outsideBits(surprises, family, positive, strays));
      });
      // Unless such changes are known to come from outside, a rule about the step's surroundings goes before a vaguer one.
      const fit = rivals.filter((each) => each.isTied || isPlain(each) || known.includes(each.rule));
      const best = maxBy(
        rivals.some(({ isTied }) => isTied) ? fit : rivals,
        ({ bits }) => bits.outside - Math.min(bits["wrong-operator"], bits.chance),
      );
      for (const key of best?.surprises.map(keyOf) ?? [seed]) open.delete(key);
      if (best) deviations.push(best);
      if (best && causeOf(best) === "outside") strays += stepsIn(best.surprises).length;
    }
    return deviations;
  }
}

/** Every way in which an operator's steps differ from the given operator. It is a quick look, with no FOIL. */
export function deviationsOf(inquest: Inquest): Deviation[] {
  const { given, steps } = inquest;
  const inquirer = new Inquirer(inquest);
  const clauses = clausesOf(given);
  const made = new Set<string>();
  const overstated = clauses.flatMap((origin) => {
    const rule = { ...ruleFrom(origin), origin };
    const openings = inquirer.openingsOf(rule);
    for (const hit of hitsOf({ openings })) made.add(keyOf(hit));
    const misses = openings.filter(({ isHit }) => !isHit);
    return misses.length > 0
      ? inquirer.deviationOn(rule, misses, inquirer.outsideBits(misses, rule.predicates, !rule.positive))
      : [];
  });
  const changes = steps.flatMap((within) =>
    within.before
      .differences(within.after)
      .map((fact) => ({ within, fact }))
      .filter((each) => tellsOf(within, each.fact) && !made.has(keyOf(each))),
  );
  const unforeseen = [...groupBy(changes, ({ within, fact }) => within.after.has(fact))].flatMap(([positive, own]) =>
    families(
      inquest,
      clauses.filter((each) => each.positive === positive),
      own.map(({ fact }) => fact.predicate),
    ).flatMap((family) =>
      pooled(
        inquirer.cover(
          own.filter(({ fact }) => family.includes(fact.predicate)),
          family,
          positive,
        ),
        given,
        inquirer.chanceBits,
      ),
    ),
  );
  return joined([...overstated, ...unforeseen], inquirer.chanceBits);
}
