import { Dynamics } from "../../logic/dynamics.js";
import { changeableIn } from "../../logic/grounding/ground.js";
import type { Scene } from "../../logic/join.js";
import type { State } from "../../logic/state.js";
import { hasDuration } from "../../logic/time/durations.js";
import type { Universe } from "../../logic/universe.js";
import { partsOf, slipOf } from "../../pddl/chance.js";
import { asLiteral, conjuncts, namesOf } from "../../pddl/formulas.js";
import { functionsUpdatedIn } from "../../pddl/numeric.js";
import { printFormula, printTyped } from "../../pddl/print.js";
import type { Domain, Operator, Typed } from "../../pddl/syntax.js";
import { isSameList, obtain } from "../../support/collections.js";
import { Random } from "../../support/random.js";
import type { Evidence } from "../evidence/evidence.js";
import type { Experience } from "../evidence/experience.js";
import { hadNoEffect, isPossible } from "../evidence/transition.js";
import type { WorldWords } from "../fit/world-words.js";
import type { WorldModel } from "../model/findings.js";
import { unmetAmong } from "../model/literal-test.js";
import { vocabularyOf } from "../model/vocabulary.js";
import { uncertainBounds } from "../numbers/comparisons.js";
import type { ChangeDates } from "../posterior/posterior.js";
import { LEAK, TRUST } from "../priors.js";
import { StepFinder } from "./best-step.js";
import { type Candidate, candidatesFor, textsOfParts, untestedCasesOf } from "./candidates.js";
import { CoverageFinder } from "./coverage.js";
import { FirstSuccessFinder, REFUSALS_PER_ROUND } from "./first-success.js";
import { exclusionsFor, withKinds } from "./outsiders.js";
import { type Precedent, precedentOf } from "./pattern-prior.js";
import { PreconditionPosterior, type Profile } from "./precondition-posterior.js";
import { mayRestOnMisreading, TRIES_TO_CONFIRM } from "./retries.js";
import { cacheFor, type SurveyCache } from "./survey-cache.js";

/** Each survey in vain halves the budget of the next of its kind, so many times at most, until the model changes. */
const MOST_HALVINGS = 4;

const SETTLED = 0.995;
const FEW_PARAMETERS = 4;
/** A check may never be reached, where the model is wrong about the way there. So an operator gets only so many. */
const MOST_CHECKS = 150;

/** What is known, as the inquiry reads it. */
interface InquiryInputs {
  /** The draft, the same in the world's words, and the present model. */
  readonly draft: Domain;
  readonly given: Domain;
  readonly model: Domain;
  readonly words: WorldWords;
  readonly evidence: Evidence;
  readonly findings: WorldModel;
  readonly changes: ReadonlyMap<string, ChangeDates>;
}

/** An operator's candidates, with those that each experience lacks. */
interface Casebook {
  readonly candidates: readonly Candidate[];
  readonly unmetBy: PreconditionPosterior["unmetBy"];
  readonly profiles: WeakMap<Experience, number[]>;
}

function leakIn({ contradictions, size }: Evidence): number {
  return Math.min(LEAK.most, LEAK.least + (contradictions > 0 ? Math.ceil((100 * contradictions) / size) / 100 : 0));
}

/** Keeps a posterior on each operator up to date. All that it holds is derived from its inputs, and only saves time. */
export class Inquiry {
  #effort = 0;
  readonly #checks = new Map<string, number>();
  readonly #casebooks = new WeakMap<Domain, Map<string, Casebook>>();
  readonly #posteriors = new Map<
    string,
    { readonly key: readonly unknown[]; readonly posterior: PreconditionPosterior; version: number; seen: number }
  >();
  /** The kinds that some operator has shown a type not to take. That holds for all of them. */
  readonly #excluded = new Set<string>();
  readonly #coverages = new WeakMap<readonly Experience[], Map<string, CoverageFinder>>();
  readonly #finders = new WeakMap<PreconditionPosterior, Map<number, StepFinder>>();
  readonly #caches = new Map<readonly Typed[], SurveyCache>();
  readonly #misses = new WeakMap<Domain, Map<number, number>>();
  readonly #dynamics = new WeakMap<Universe, Dynamics>();
  readonly #firsts = new Map<string, { readonly key: readonly unknown[]; readonly finder: FirstSuccessFinder }>();
  #precedents: { readonly model: Domain; readonly all: readonly Precedent[]; readonly text: string } | undefined;
  #trusted: { readonly model: Domain; readonly size: number; readonly trust: number } | undefined;

  constructor(private readonly inputs: () => InquiryInputs) {}

  /** What looking for experiments has taken so far, in conditions looked up. */
  get effort(): number {
    return this.#effort;
  }

  /** Counts a survey, and the operator that it chose if it was for coverage. */
  spend(effort: number, checked?: string): void {
    this.#effort += effort;
    if (checked) this.#checks.set(checked, (this.#checks.get(checked) ?? 0) + 1);
  }

  /** What is left of the budget for surveys that ask for so many bits. */
  patienceAt(least: number): number {
    return 2 ** -(this.#misses.get(this.inputs().model)?.get(least) ?? 0);
  }

  /** Notes whether a survey that used up its budget was worth that. */
  noteLongSurvey(least: number, hasFound: boolean): void {
    const own = obtain(this.#misses, this.inputs().model, () => new Map());
    own.set(least, Math.max(0, Math.min(MOST_HALVINGS, (own.get(least) ?? 0) + (hasFound ? -1 : 1))));
  }

  sceneOf(state: State, universe: Universe): Scene {
    const { given } = this.inputs();
    if (this.#dynamics.get(universe)?.domain !== given)
      this.#dynamics.set(universe, new Dynamics(given, withKinds(given, universe)));
    return (this.#dynamics.get(universe) as Dynamics).scene(state);
  }

  posteriorOf(current: Operator): PreconditionPosterior {
    const { given: domain, words, evidence, changes, findings } = this.inputs();
    const { name } = current;
    const given = this.givenFor(current);
    const [{ sorts }, leak] = [evidence, leakIn(evidence)];
    const [trust, since] = [this.#trust(), changes.get(name)?.precondition.at(-1) ?? 0];
    const key = [
      current,
      domain,
      words,
      evidence,
      evidence.ledgerOf(name),
      evidence.cyclesOf(name) - evidence.takenOf(name),
      sorts.version,
      trust,
      leak,
      since,
      this.#excluded.size,
    ];
    const kept = this.#posteriors.get(name);
    const [version, ledger] = [evidence.versionOf(name), evidence.ledgerOf(name)];
    // Most steps on the way to an experiment tell nothing new.
    const isOld = ({ after, before, universe, step }: Experience): boolean =>
      after !== undefined &&
      before.valuation.isEmpty &&
      kept?.posterior.isNews(this.sceneOf(before, universe), step.args) === false;
    const isTrusting = findings.causes.length + findings.slipRate === 0;
    if (
      kept &&
      isSameList(kept.key, key) &&
      (kept.version === version || (isTrusting && ledger.slice(kept.seen).every(isOld)))
    )
      return Object.assign(kept, { version, seen: ledger.length }).posterior;
    const vocabulary = vocabularyOf(domain);
    const isTelling = (each: Experience): boolean =>
      !current.duration || isPossible(each) || hasDuration(current, each.scene, each.step.args);
    const history = evidence.of(name).filter((each) => each.latest.time >= since && isTelling(each));
    const numeric = history.filter(({ before }) => !before.valuation.isEmpty);
    const { candidates, unmetBy, profiles } = this.#casebookFor(given, current, numeric);
    const unmetIn = ({ before, universe, step }: Experience): number[] =>
      unmetBy(this.sceneOf(before, universe), step.args);
    const written = textsOfParts(current);
    const profileOf = (within: Experience): Profile[] => {
      const unmet = obtain(profiles, within, () => unmetIn(within));
      // A success that the model still forbids may rest on a wrong reading, and is worth repeating.
      const isForbidden = isPossible(within) && unmet.some((i) => written.has(candidates[i].text));
      if (isForbidden && mayRestOnMisreading(within, evidence, findings)) return [];
      return [
        {
          within,
          unmet,
          isBlind: findings.slipRate > 0 && hadNoEffect(within) && within.occurrences.length < TRIES_TO_CONFIRM,
        },
      ];
    };
    const posterior = new PreconditionPosterior({
      given,
      current,
      candidates,
      untestedCases: untestedCasesOf(
        current,
        vocabulary,
        numeric.filter(({ after }) => after),
      ),
      profiles: history.flatMap(profileOf),
      vocabulary,
      sorts,
      trust,
      leak,
      isExcluded: ({ kind, type }) => this.#excluded.has(`${kind} ${type}`),
    });
    posterior.open.forEach(
      (each, i) =>
        void ("kind" in each && posterior.odds.ofNeed(i) > SETTLED && this.#excluded.add(`${each.kind} ${each.type}`)),
    );
    this.#posteriors.set(name, { key, posterior, version, seen: ledger.length });
    return posterior;
  }

  /** @param least What a step must tell, in bits. */
  finderFor(posterior: PreconditionPosterior, least: number): StepFinder {
    return obtain(
      obtain(this.#finders, posterior, () => new Map()),
      least,
      () => new StepFinder(posterior, least, new Random(this.inputs().evidence.size, posterior.operator.name)),
    );
  }

  /**
   * Whether an operator's first success is sought by patterns: nothing was given of what it needs, and the posterior over
   * its literals has not found one soon. That is the better guide while there are few literals and few refusals.
   */
  isUncharted(current: Operator): boolean {
    const ledger = this.inputs().evidence.ledgerOf(current.name);
    return (
      (ledger.length >= REFUSALS_PER_ROUND || current.parameters.length > FEW_PARAMETERS) &&
      conjuncts(this.givenFor(current).precondition).length === 0 &&
      !ledger.some(isPossible)
    );
  }

  firstSuccessOf(current: Operator): FirstSuccessFinder {
    const { draft, given: domain, model, words, evidence } = this.inputs();
    if (this.#precedents?.model !== model) {
      const all = model.operators
        .filter(({ name }) => evidence.hasWorked(name))
        .map((each) => precedentOf(each, model, evidence));
      this.#precedents = {
        model,
        all,
        text: [
          all.map(({ atoms, needed }) => [...atoms, ...needed].join()),
          ...changeableIn(model),
          ...functionsUpdatedIn(model),
        ].join(),
      };
    }
    const [{ all: precedents, text }, leak] = [this.#precedents, leakIn(evidence)];
    const ledger = evidence.ledgerOf(current.name);
    const round = Math.floor(ledger.length / REFUSALS_PER_ROUND);
    const key = [domain, words, ledger.at(0), text, leak, round];
    let kept = this.#firsts.get(current.name);
    if (!kept || !isSameList(kept.key, key)) {
      const given = this.givenFor(current);
      // A list shows by itself which kinds an operator takes.
      const isListed = evidence.ledger.some(({ listed }) => listed !== undefined);
      const exclusions = isListed ? [] : exclusionsFor(given.parameters, draft, domain, words);
      const sceneOf = (state: State, universe: Universe): Scene => this.sceneOf(state, universe);
      kept = {
        key,
        finder: new FirstSuccessFinder(given, { model, evidence, precedents, exclusions, leak, round, sceneOf }),
      };
      this.#firsts.set(current.name, kept);
    }
    return kept.finder.catchUp();
  }

  /** @param limits What decides which steps may be tried there. */
  cacheFor({ objects }: Universe, limits: string): SurveyCache {
    return cacheFor(this.#caches, objects, limits);
  }

  /** The checks that are left for an operator which has worked, if any are. */
  coverageOf(current: Operator, isListed: boolean): CoverageFinder | undefined {
    const { given, evidence, findings } = this.inputs();
    const { name, chance, parameters, precondition } = current;
    if ((this.#checks.get(name) ?? 0) >= MOST_CHECKS) return undefined;
    const isLearned = chance !== undefined && !given.operators.some((each) => each.name === name && each.chance);
    const isSlipOnly = isLearned && slipOf(current) !== undefined && partsOf(current).uncertain.length === 0;
    const isUnsure =
      (isLearned && !(isSlipOnly && this.#slipsAreCommon())) ||
      (findings.causes.includes("unexplained") && evidence.surprises.some(({ step }) => step.operator === name));
    const key = [
      name,
      printTyped(parameters),
      printFormula(precondition),
      printFormula(current.effect),
      isUnsure,
      isListed,
    ].join();
    const finders = obtain(this.#coverages, evidence.ledgerOf(name), () => new Map());
    const finder = obtain(
      finders,
      key,
      () => new CoverageFinder(current, vocabularyOf(given), evidence, isUnsure, isListed),
    );
    return finder.catchUp() ? finder : undefined;
  }

  /** Where several operators slip, that is the way of the world, and no sign of a rule about one of them. */
  #slipsAreCommon(): boolean {
    return this.inputs().model.operators.filter(slipOf).length > 1;
  }

  /** Whether an operator has a precondition that it was not given. */
  hasGuessed(current: Operator): boolean {
    const written = textsOfParts(this.givenFor(current));
    return [...textsOfParts(current)].some((text) => !written.has(text));
  }

  /** A user's learner may have named the parameters otherwise, and then the draft says nothing about them. */
  givenFor(current: Operator): Operator {
    const given = this.inputs().given.operators.find(({ name }) => name === current.name) as Operator;
    const names = namesOf(current.parameters);
    return namesOf(given.parameters).every((each) => names.includes(each))
      ? { ...given, parameters: current.parameters }
      : current;
  }

  /** @param numeric Its steps in states that have values. */
  #casebookFor(given: Operator, current: Operator, numeric: readonly Experience[]): Casebook {
    const { draft, given: domain, words } = this.inputs();
    const written = [
      ...conjuncts(given.precondition),
      ...conjuncts(current.precondition).filter((part) => !asLiteral(part)),
    ];
    const exclusions = exclusionsFor(given.parameters, draft, domain, words);
    const vocabulary = vocabularyOf(domain);
    const outcomes = { successes: numeric.filter(isPossible), refusals: numeric.filter((each) => !isPossible(each)) };
    const bounds = numeric.length > 0 ? uncertainBounds(given, current, vocabulary, outcomes, written) : [];
    const key = [
      given.name,
      printTyped(given.parameters),
      ...written.map(printFormula),
      ...bounds.map(({ formula, prior }) => printFormula(formula) + prior),
      ...exclusions.map(({ text, prior }) => text + prior),
    ].join();
    return obtain(
      obtain(this.#casebooks, domain, () => new Map()),
      key,
      () => {
        const candidates = [...candidatesFor(given.parameters, written, vocabulary, bounds), ...exclusions];
        return { candidates, unmetBy: unmetAmong(candidates), profiles: new WeakMap() };
      },
    );
  }

  /** In tenths, so that it seldom changes. */
  #trust(): number {
    const { given, model, evidence } = this.inputs();
    if (this.#trusted?.model === model && this.#trusted.size === evidence.size) return this.#trusted.trust;
    let { right, all } = TRUST;
    model.operators.forEach((operator, i) => {
      const [written, held] = [textsOfParts(given.operators[i]), textsOfParts(operator)];
      if (written.size === 0 || !evidence.hasWorked(operator.name)) return;
      right += [...written].filter((text) => held.has(text)).length;
      all += new Set([...written, ...held]).size;
    });
    const trust = Math.min(TRUST.most, Math.max(TRUST.least, Math.round((10 * right) / all) / 10));
    this.#trusted = { model, size: evidence.size, trust };
    return trust;
  }
}
