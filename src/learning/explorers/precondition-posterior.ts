import type { Scene } from "../../logic/join.js";
import type { Tuple } from "../../logic/relation.js";
import { clausesOf } from "../../pddl/clauses.js";
import { printFormula } from "../../pddl/print.js";
import { tellSnap } from "../../pddl/snaps.js";
import type { Operator } from "../../pddl/syntax.js";
import { groupBy, maxBy, sum } from "../../support/collections.js";
import type { Experience } from "../evidence/experience.js";
import type { Sorts } from "../evidence/sorts.js";
import { isPossible } from "../evidence/transition.js";
import { unmetAmong } from "../model/literal-test.js";
import { isNamesake, priorIn, unconstrained } from "../model/precondition-prior.js";
import type { ModelVocabulary } from "../model/vocabulary.js";
import { LITERAL_CHANCE, LITERAL_SHARE } from "../priors.js";
import { type Candidate, type Feature, textsOfParts } from "./candidates.js";
import { entropy, Odds } from "./noisy-or.js";
import type { Exclusion } from "./outsiders.js";
import { TRIES_TO_CONFIRM } from "./retries.js";

/** What it is worth, in bits, to see for the first time an operator at work, a written or conditional effect, or an atom left alone. */
const WORTH = { operator: 1.5, written: 1.2, untestedCase: 0.6, unwritten: 0.12 };
/** The most that a first step is worth on the sole ground that no refusal rules it out. */
export const LAST_RESORT = 0.05;
const MOST_FOR_EFFECTS = 1.5;
/** An operator that has never worked is not tried with objects that are less likely than this to be taken. */
export const REMOTE = 0.85;
const CERTAIN = 1 - 1e-12;
/** A condition with less chance of being needed is not worth naming as a step's purpose. */
const WORTH_NAMING = 0.1;

/** One step of the operator, with the candidates that were false. */
export interface Profile {
  readonly within: Experience;
  readonly unmet: readonly number[];
  /** Whether it may have slipped, and so shown none of its effects. */
  readonly isBlind: boolean;
}

/** What a posterior is drawn up from. */
interface Brief {
  /** The operator as it was given, with its parameters in their present order, and as it is now. */
  readonly given: Operator;
  readonly current: Operator;
  readonly candidates: readonly (Candidate | Exclusion)[];
  readonly untestedCases: readonly Feature[];
  readonly profiles: readonly Profile[];
  readonly vocabulary: ModelVocabulary;
  readonly sorts: Sorts;
  /** The chance that a written precondition is right, and that a step is refused for no reason. */
  readonly trust: number;
  readonly leak: number;
  /** Whether another operator has settled it. */
  isExcluded(exclusion: Exclusion): boolean;
}

/** All that the evidence leaves open about one operator: which conditions it needs, and which effects may be hidden. */
export class PreconditionPosterior {
  readonly operator: Operator;
  /** The candidates that no success has refuted, and then those that only a world's list has. */
  readonly open: readonly (Candidate | Exclusion)[];
  readonly odds: Odds;
  /** Whether no step of it is known to be possible. */
  readonly isUntried: boolean;
  readonly refusals: number;
  /** The situations that no step has been taken in. */
  readonly untestedCases: readonly Feature[];
  /** The positions of the open candidates that are false. */
  readonly unmetBy: (scene: Scene, args: Tuple) => number[];
  /** For each open candidate, what it is worth to see the step's effects where it is false. */
  readonly #hidden: readonly number[];
  readonly #isUnseen: boolean;

  constructor(brief: Brief) {
    const { current, candidates, profiles, leak } = brief;
    const isTaken = ({ within }: Profile): boolean => within.after !== undefined;
    const possible = profiles.filter((each) => isTaken(each) || isPossible(each.within));
    const taken = profiles.filter((each) => isTaken(each) && !each.isBlind);
    const refuted = new Set(possible.flatMap(({ unmet }) => unmet));
    const shown = new Set(
      taken.flatMap(({ within, unmet }) => unmet.filter((i) => isPlain(candidates[i], within.step.args))),
    );
    const hidden = hiddenEffects(brief).map((worth, i) => (shown.has(i) ? 0 : worth));
    const open = [...candidates.keys()].filter((i) => !refuted.has(i) || hidden[i] > 0);
    const positions = new Map(open.flatMap((i, position) => (refuted.has(i) ? [] : [[i, position] as const])));
    const refusals = profiles.filter((each) => !isTaken(each) && each.within.listed !== true);
    this.operator = current;
    this.open = open.map((i) => candidates[i]);
    this.unmetBy = unmetAmong(this.open);
    this.isUntried = possible.length === 0;
    this.refusals = refusals.filter(({ within }) => within.listed === undefined).length;
    this.untestedCases = brief.untestedCases.filter(
      ({ holds }) => !taken.some(({ within }) => holds(within.scene, within.step.args)),
    );
    this.#hidden = open.map((i) => hidden[i]);
    this.#isUnseen = taken.length === 0;
    const priors = priorsOf(brief, this.isUntried);
    this.odds = new Odds(
      open.map((i) => (refuted.has(i) ? 0 : priors[i])),
      refusals.map(({ within, unmet }) => ({
        members: unmet.flatMap((i) => positions.get(i) ?? []),
        leak: leak ** (within.listed === undefined ? within.occurrences.length : TRIES_TO_CONFIRM + 1),
      })),
    );
  }

  /** Of the candidates that are false in a step, those whose atom no step has yet shown the effect on. */
  unshownAmong(unmet: readonly number[], args: Tuple): { readonly text: string; readonly isWritten: boolean }[] {
    return unmet
      .filter((i) => this.#hidden[i] > 0 && isPlain(this.open[i], args))
      .map((i) => ({ text: this.open[i].text, isWritten: this.#hidden[i] === WORTH.written }));
  }

  /** Whether it would change, if the world took this step. */
  isNews(scene: Scene, args: Tuple): boolean {
    return (
      this.#isUnseen ||
      this.unmetBy(scene, args).length > 0 ||
      this.untestedCases.some(({ holds }) => holds(scene, args))
    );
  }

  /** What a step would tell, in bits. One that is as likely to be taken as refused tells the most, and if it is taken its effects tell more. */
  appraise(unmet: readonly number[], args: Tuple = [], untestedCases: number = 0): number {
    const chance = this.odds.ofSuccess(unmet);
    // Every operator works somewhere, which the odds do not know. So a first success is likelier than they say.
    if (this.isUntried) {
      const worth = 2 * Math.cbrt(chance);
      if (worth >= LAST_RESORT || this.odds.isRuledOut(unmet)) return worth;
      return Math.max(worth, LAST_RESORT / (1 - Math.log(chance) / 100));
    }
    let effects = (this.#isUnseen ? WORTH.operator : 0) + WORTH.untestedCase * untestedCases;
    for (const i of unmet) if (this.#hidden[i] > 0 && isPlain(this.open[i], args)) effects += this.#hidden[i];
    return entropy(chance) + chance * Math.min(effects, MOST_FOR_EFFECTS);
  }

  /** What a step is for, as the words after "a probe". */
  purposeOf(unmet: readonly number[], untestedCase?: Feature): string {
    const name = tellSnap(this.operator.name);
    if (this.#isUnseen) return `to see what ${name} does`;
    const uncertain = unmet.filter((i) => this.odds.ofNeed(i) > 0);
    const likeliest = maxBy(uncertain, (i) => this.odds.ofNeed(i));
    if (untestedCase && (likeliest === undefined || this.odds.ofNeed(likeliest) < WORTH_NAMING))
      return untestedCase.text;
    if (likeliest === undefined)
      return `to see what ${name} does unless ${this.open[maxBy(unmet, (i) => this.#hidden[i]) ?? 0].text}`;
    const { text } = this.open[likeliest];
    const others = uncertain.length > 1 ? `, or one of ${uncertain.length - 1} less likely conditions` : "";
    return `to see whether ${name} ${textsOfParts(this.operator).has(text) ? "really " : ""}needs ${text}${others}`;
  }
}

/** Where one object fills two parameters, there is no telling which of them an effect is about. */
function isPlain({ positions }: Candidate, args: Tuple): boolean {
  return positions.every((position) => args.indexOf(args[position]) === args.lastIndexOf(args[position]));
}

/** An add stays hidden while its atom is true already, and a delete while its atom is false. */
function hiddenEffects({ current, candidates }: Brief): number[] {
  const plain = clausesOf(current).filter(({ conditions, variables }) => conditions.length + variables.length === 0);
  const signs = groupBy(plain, ({ atom }) => printFormula(atom));
  return candidates.map(({ literal }) => {
    if (!literal || literal.atom.predicate === "=") return 0;
    const own = signs.get(printFormula(literal.atom));
    return !own ? WORTH.unwritten : own.some(({ positive }) => positive) === literal.positive ? WORTH.written : 0;
  });
}

function priorsOf(
  { given, current, candidates, vocabulary, sorts, trust, profiles, isExcluded }: Brief,
  isUntried: boolean,
): number[] {
  // Until a step says otherwise, an author who deletes an atom without requiring it means that.
  const effects = clausesOf(current).filter(({ positive }) => positive || profiles.length > 0);
  const prior = priorIn({ domain: vocabulary.domain, given, effects, sorts });
  const [written, loose] = [textsOfParts(given), unconstrained(given)];
  const isWritten = ({ text }: Candidate): boolean => written.has(text);
  const priors = candidates.map((candidate) => {
    const { literal } = candidate;
    if ("prior" in candidate)
      return isExcluded(candidate) || (isUntried && candidate.prior > REMOTE) ? CERTAIN : candidate.prior;
    if (isWritten(candidate)) return trust;
    if (!literal) return candidate.chance ?? LITERAL_CHANCE.compound;
    // The better a draft has proved, the less it is likely to lack, unless it says nothing of a parameter.
    const isUncharted = written.size === 0 || literal.atom.args.some((term) => loose.includes(term));
    return prior(literal) * (isUncharted ? 1 : Math.min(1, LITERAL_SHARE.trusted + 2 * (1 - trust)));
  });
  if (!isUntried) return priors;
  // An operator has a few preconditions, however many literals its parameters allow.
  const isFree = (candidate: Candidate): boolean =>
    !isWritten(candidate) &&
    !("prior" in candidate) &&
    !(candidate.literal?.positive && isNamesake(candidate.literal.atom));
  const share = Math.min(1, (given.parameters.length + 2) / sum(priors.filter((_, i) => isFree(candidates[i]))));
  return priors.map((each, i) => (isFree(candidates[i]) ? each * share : each));
}
