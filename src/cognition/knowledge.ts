import { ModelOfSelf } from "../arbitration/model-of-self.js";
import { WithheldSteps } from "../confidence/withheld.js";
import { Evidence } from "../learning/evidence/evidence.js";
import type { Noise } from "../learning/evidence/shifts.js";
import { Inquiry } from "../learning/explorers/inquiry.js";
import { type Fit, fitTo } from "../learning/fit/fit.js";
import { NO_WORDS, type WorldWords } from "../learning/fit/world-words.js";
import type { InventionGrounds } from "../learning/hidden-state/grounds.js";
import { type Invented, ofKind } from "../learning/hidden-state/invented.js";
import { Inventor } from "../learning/hidden-state/inventor.js";
import { reportOn } from "../learning/hidden-state/report.js";
import { retrack } from "../learning/hidden-state/retrack.js";
import type { Tracker } from "../learning/hidden-state/tracker.js";
import { RivalTrials } from "../learning/hidden-state/trials.js";
import { type AllowedCause, calibrated, noiseIn, TRUSTING, type WorldModel } from "../learning/model/findings.js";
import { type ChangeDates, Posterior } from "../learning/posterior/posterior.js";
import { type Revision, revisionOf } from "../learning/posterior/revision.js";
import { BUILT_IN_EXPLANATIONS, type Explanations } from "../learning/proposers/all.js";
import { eventsIn, type KnownEvent } from "../learning/proposers/events.js";
import { Signs } from "../learning/safety/signs.js";
import type { State } from "../logic/state.js";
import { parseStep } from "../logic/step.js";
import { methodRepairsOf, sharingWith } from "../method-repair/differences.js";
import { MethodEvidence } from "../method-repair/method-evidence.js";
import { hasChance, partsOf, slipOf } from "../pddl/chance.js";
import { hasEffect } from "../pddl/clauses.js";
import { withMethods } from "../pddl/networks.js";
import { type DomainFile, parseDomain } from "../pddl/read-domain.js";
import { rewriteDomain, withOperator } from "../pddl/rewrite.js";
import type { Domain, Operator, TaskMethod } from "../pddl/syntax.js";
import { CaseLibrary } from "../planning/cases/case-library.js";
import { SkillLibrary } from "../planning/skills/skill-library.js";
import { groupBy } from "../support/collections.js";
import { finish } from "../support/work.js";
import type { ReadingNoise } from "../trace/mental-state.js";
import type { InventionReport, LearnedEvent, MethodRepair, Misfit, OutcomeOdds, Repair } from "../trace/records.js";
import { TrackRecord } from "../trace/track-record.js";
import { Basis } from "./basis.js";
import { ReadingRecord } from "./belief/reading-record.js";
import { OpenKnowledge } from "./open-world/open-knowledge.js";

/** However seldom steps have slipped so far, a few slips in a row are allowed for. */
const LEAST_SLIP_RATE = 0.3;

/** A repair, the model that it led to, and its event in this run's trace. */
export interface Version {
  readonly repair: Repair;
  readonly model: Domain;
  readonly event?: number;
}

/** Whether two models have the same predicates and operators, whatever those do. */
export function haveSameWords(a: Domain, b: Domain): boolean {
  const wordsOf = ({ predicates, operators }: Domain): string =>
    [...predicates, ...operators]
      .map(({ name, parameters }) => `${name}/${parameters.length}`)
      .sort()
      .join();
  return wordsOf(a) === wordsOf(b);
}

/** @internal What a knowledge may start with, from a memory or from another. */
interface Inheritance {
  readonly evidence?: Evidence;
  readonly findings?: WorldModel;
  readonly looks?: ReadingRecord;
  readonly countedAt?: number;
  readonly methods?: Map<string, string>;
  readonly cases?: CaseLibrary;
  readonly skills?: SkillLibrary;
  readonly self?: ModelOfSelf;
  readonly trackRecord?: TrackRecord;
  readonly open?: OpenKnowledge;
}

/** The evidence is worth going over again whenever it has grown by this share, and by so many steps. */
const GROWTH = { share: 0.4, steps: 8 };

/** What outlives an episode. It changes only by gaining evidence and by the meta level's edits, and only through its own methods. */
export class Knowledge {
  /** @internal */
  readonly evidence: Evidence;
  /** @internal */
  readonly looks: ReadingRecord;
  /** @internal For the planner that an agent started with, the one that the meta level has put in its place. */
  readonly methods: Map<string, string>;
  /** @internal Stored plans, and what the arbiter knows of them. */
  readonly cases: CaseLibrary;
  /** @internal */
  readonly skills: SkillLibrary;
  /** @internal */
  readonly self: ModelOfSelf;
  /** @internal */
  readonly trackRecord: TrackRecord;
  /** @internal */
  readonly inquiry: Inquiry = new Inquiry(() => {
    const { given, prior, model, words, evidence, findings, changes } = this;
    return { draft: given.domain, given: prior.domain, model, words, evidence, findings, changes };
  });
  /** @internal The steps that would have told something, and that a limit has kept it from. */
  readonly withheld: WithheldSteps = new WithheldSteps();
  /** @internal */
  readonly inventor: Inventor = new Inventor();
  /** @internal */
  readonly trials: RivalTrials = new RivalTrials();
  /** @internal */
  readonly methodEvidence: MethodEvidence = new MethodEvidence();
  /** @internal */
  readonly open: OpenKnowledge;
  readonly #signs = new Signs();
  #basis: Basis;
  #reinventions = 0;
  #model: Domain;
  #words: WorldWords = NO_WORDS;
  #fit: Fit | undefined;
  #nextFit: Fit | undefined;
  #findings: WorldModel;
  #events: readonly KnownEvent[] = [];
  #versions: Version[] = [];
  #countedAt: number;
  #isPreview = false;
  #hasOtherModelsEvidence = false;
  readonly #changes = new Map<string, ChangeDates>();
  readonly #odds = new Map<string, readonly OutcomeOdds[]>();
  readonly #oddsEvents = new Map<string, number>();

  /** @param given The model that the agent starts from. */
  constructor(given: DomainFile);
  /** @internal */
  constructor(given: DomainFile, inherited: Inheritance);
  constructor(
    readonly given: DomainFile,
    inherited: Inheritance = {},
  ) {
    [this.#basis, this.#model] = [new Basis(given), given.domain];
    this.#findings = inherited.findings ?? TRUSTING;
    this.#countedAt = inherited.countedAt ?? 0;
    this.evidence = inherited.evidence ?? new Evidence(given.domain);
    this.looks = inherited.looks ?? new ReadingRecord();
    this.methods = inherited.methods ?? new Map();
    this.cases = inherited.cases ?? new CaseLibrary();
    this.skills = inherited.skills ?? new SkillLibrary();
    this.self = inherited.self ?? new ModelOfSelf();
    this.trackRecord = inherited.trackRecord ?? new TrackRecord();
    this.open = inherited.open ?? new OpenKnowledge(given.domain.name);
    this.#allowForSlips();
  }

  /** @internal The given model in the world's words. */
  get draft(): DomainFile {
    return this.#basis.draft;
  }

  /** @internal The same with what has been invented. Repairs are derived from it. */
  get prior(): DomainFile {
    return this.#basis.prior;
  }

  /** @internal */
  get inventions(): readonly Invented[] {
    return this.#basis.inventions;
  }

  /** @internal */
  get tracker(): Tracker {
    return this.#basis.tracker;
  }

  /** @internal How often the inventions have been replaced by others. */
  get reinventions(): number {
    return this.#reinventions;
  }

  /** @internal Only an agent that fits its vocabulary listens for these. */
  get words(): WorldWords {
    return this.#words;
  }

  /** @internal How the given model was last put into those words. */
  get fit(): Fit | undefined {
    return this.#fit;
  }

  /** @internal */
  get findings(): WorldModel {
    return this.#findings;
  }

  /** @internal */
  get noise(): Noise {
    return noiseIn(this.#findings);
  }

  /** @internal What ends an episode in a loss, and what earns or costs reward. */
  get signs(): Signs {
    return this.#signs.catchUp(this.evidence, this.#model);
  }

  /** @internal The outside changes that it knows to recur. */
  get events(): readonly KnownEvent[] {
    return this.#events;
  }

  /** @internal */
  get versions(): readonly Version[] {
    return this.#versions;
  }

  /** @internal By operator. */
  get changes(): ReadonlyMap<string, ChangeDates> {
    return this.#changes;
  }

  /** @internal By operator, the event of this run's trace that last changed its odds. */
  get oddsEvents(): ReadonlyMap<string, number> {
    return this.#oddsEvents;
  }

  /** @internal How many steps had been seen when the evidence was last gone over, or -1 if it is to be at once. */
  get countedAt(): number {
    return this.#countedAt;
  }

  /** @internal Whether a step may go against the model though it was no surprise at the time. */
  get hasOtherModelsEvidence(): boolean {
    return this.#hasOtherModelsEvidence;
  }

  /** The model that the agent believes now. What it has learned of an open world is only in `modelText()`. */
  get model(): Domain {
    return this.#model;
  }

  /** Every repair so far, in order. */
  get repairs(): Repair[] {
    return this.versions.map(({ repair }) => repair);
  }

  /** How often each outcome of chance had come when it was last counted, with the odds that the model gives it. */
  get odds(): OutcomeOdds[] {
    return [...this.#odds.values()].flat();
  }

  /** The changes that keep happening whatever the agent does. They are no part of the model's text. */
  get learnedEvents(): LearnedEvent[] {
    return this.events.map(({ report }) => report);
  }

  /** The state that the world does not report and that the model keeps, each with its evidence. */
  get invented(): InventionReport[] {
    return this.inventions.map((each) => reportOn(each, this.model, this.evidence));
  }

  /** How the methods of an HDDL model differ from those that it was given. */
  get methodRepairs(): MethodRepair[] {
    return methodRepairsOf(this.prior.domain, this.model.hierarchy?.methods ?? []);
  }

  /** The current model as PDDL: the given file, in which only what was repaired is rewritten. */
  modelText(): string {
    return this.open.isInUse ? this.open.text : this.textOf(this.model);
  }

  /** @internal The same for a model that differs from the current one only in what it declares. */
  textOf(model: Domain): string {
    return this.#basis.textOf(model);
  }

  /** @internal Whether its world or its model has anything that comes at a rate. */
  get countsRates(): boolean {
    const { causes, slipRate, gauges } = this.#findings;
    return causes.length + slipRate + Object.keys(gauges).length > 0 || hasChance(this.model);
  }

  /** @internal Whether it has seen any sign that there is more to a state than is reported. */
  get mayHideState(): boolean {
    const { causes, slipRate } = this.#findings;
    return (
      this.inventor.hasMisses || this.inventions.length + this.evidence.contradictions + causes.length + slipRate > 0
    );
  }

  /** @internal Whether it is just the given model. */
  get isBlank(): boolean {
    const learned =
      this.versions.length +
      this.methods.size +
      this.cases.size +
      this.trackRecord.entries.length +
      this.methodEvidence.entries.length;
    return (
      learned + this.self.trajectories + this.evidence.size + this.open.evidence.requests === 0 &&
      this.words === NO_WORDS &&
      this.skills.isEmpty
    );
  }

  /** @internal The same experience with another model, which has not been repaired. Evidence in other words would mislead. */
  withModel(given: DomainFile): Knowledge {
    const { methods, cases, skills, self, trackRecord, evidence, findings, looks } = this;
    if (![this.model, this.draft.domain].some((each) => haveSameWords(each, given.domain)))
      return new Knowledge(given, { methods, cases, skills, self, trackRecord });
    retrack(evidence, this.tracker, new Basis(given).tracker, given.domain, this.model);
    return new Knowledge(given, {
      methods,
      cases,
      skills,
      self,
      trackRecord,
      evidence,
      findings,
      looks,
      countedAt: this.#countedAt,
    });
  }

  /** @internal Event ids mean nothing in another agent's trace. */
  forgetEvents(): void {
    this.#versions = this.versions.map(({ repair, model }) => ({ repair, model }));
    this.evidence.reread(this.prior.domain, (each) => ({ ...each, event: undefined }));
    this.#oddsEvents.clear();
  }

  /** @internal The events that gave some steps their odds, the last step's first. */
  oddsEventsFor(steps: readonly string[]): number[] {
    return steps.toReversed().flatMap((step) => this.oddsEvents.get(parseStep(step).operator) ?? []);
  }

  /** @internal Keeps the words that have been heard, and returns the misfits that no fit has mended yet. */
  hear(words: WorldWords): readonly Misfit[] {
    if (words === this.words) return [];
    this.#words = words;
    this.#nextFit = fitTo(this.given.domain, words);
    const mended = new Set(this.fit?.misfits.map(({ text, remedy }) => text + remedy));
    return this.#nextFit.misfits.filter(({ text, remedy }) => !mended.has(text + remedy));
  }

  /** @internal Puts the model into the words heard so far. An operator keeps its repairs unless it reads otherwise now. */
  refit(): void {
    const { given } = this;
    if (!this.#nextFit) return;
    const { domain: fitted, renamings } = this.#nextFit;
    const draft = parseDomain(rewriteDomain(given, fitted, renamings), given.source.file);
    this.#fit = { ...this.#nextFit, domain: draft.domain };
    this.#rebase(this.#basis.withDraft(draft), () => true);
  }

  /**
   * @internal Puts other inventions in the place of the present ones. What was put down to chance or to a change may have
   * been their doing, so it has to be found again.
   * @returns The belief now, unless the episode under way has had no step.
   */
  invent(inventions: readonly Invented[]): State | undefined {
    const belief = this.#rebase(new Basis(this.draft, inventions), (operator) => !operator.chance);
    const isLate = ofKind(inventions, "delay").length > 0;
    const { causes, outside } = this.#findings;
    const suspect = ["chance", "unexplained", ...(isLate ? ["outside", "wrong-reading"] : [])];
    this.conclude({
      causes: causes.filter((each) => !suspect.includes(each)),
      slipRate: 0,
      outside: isLate ? [] : outside,
    });
    if (isLate) this.looks.isMisreading = false;
    for (const each of [this.#odds, this.#changes]) each.clear();
    this.#allowForSlips();
    this.relearnEvents();
    this.#reinventions++;
    return belief;
  }

  /** @internal The same for those that a memory holds. They were found on the same evidence, so all else stays. */
  restoreInventions(inventions: readonly Invented[], model: Domain, reinventions: number): void {
    [this.#model, this.#reinventions] = [model, reinventions];
    this.#rebase(new Basis(this.draft, inventions), () => false);
  }

  /** @internal What inventions are made and judged by. */
  groundsWith(explanations: Explanations): InventionGrounds {
    const { draft, inventions, tracker } = this;
    return { ...this.posteriorWith(explanations).inputs, draft: draft.domain, inventions, tracker };
  }

  /** @internal The likely models, for an agent with these explanations. Asking it changes nothing. */
  posteriorWith(explanations: Explanations): Posterior {
    const { prior, model, evidence, findings, changes, fit } = this;
    return new Posterior({
      ...explanations,
      given: prior.domain,
      model,
      evidence,
      findings,
      changes,
      believed: this.tracker.words,
      added: this.#basis.openParameters(fit?.added),
    });
  }

  /**
   * @internal Shows what the built-in explanations make of the evidence, to a caller that has no agent. It is a preview:
   * an agent with a meta level withdraws it, and makes every edit with its own Meta-XPs and learner.
   */
  preview(): void {
    for (const operator of this.model.operators)
      this.revise(finish(revisionOf(this.posteriorWith(BUILT_IN_EXPLANATIONS), operator)));
    this.relearnEvents();
    this.askForRecount();
    this.#isPreview = true;
  }

  /** @internal */
  withdrawPreview(): void {
    if (!this.#isPreview) return;
    [this.#model, this.#versions, this.#events] = [this.prior.domain, [], []];
    this.#odds.clear();
    [this.#isPreview, this.#hasOtherModelsEvidence] = [false, true];
  }

  /** @internal `events` are those of the repair, and of the new odds. */
  revise(
    { operator, changes, repair, odds }: Revision,
    events: { readonly repair?: number; readonly odds?: number } = {},
  ): void {
    this.#changes.set(operator.name, changes);
    if (odds) this.#odds.set(operator.name, odds);
    if (events.odds !== undefined) this.#oddsEvents.set(operator.name, events.odds);
    if (repair || (odds && !this.model.operators.includes(operator))) this.#adopt(operator);
    if (repair) this.#versions.push({ repair, event: events.repair, model: this.#model });
    if (repair) this.methodEvidence.repaired?.add(operator.name);
  }

  /** @internal */
  reviseMethods(methods: readonly TaskMethod[]): void {
    this.#model = withMethods(
      this.#model,
      methods.map((each) => sharingWith(this.prior.domain, each)),
    );
  }

  /** @internal Takes back what a memory holds, in the order in which it was learned. */
  restore(
    stored: Partial<{
      operator: Operator;
      repair: Repair;
      odds: readonly OutcomeOdds[];
      events: readonly KnownEvent[];
      changes: Readonly<Record<string, ChangeDates>>;
    }>,
  ): void {
    if (stored.operator) this.#adopt(stored.operator);
    if (stored.repair) this.#versions.push({ repair: stored.repair, model: this.#model });
    for (const [name, own] of groupBy(stored.odds ?? [], ({ operator }) => operator)) this.#odds.set(name, own);
    for (const [name, dates] of Object.entries(stored.changes ?? {})) this.#changes.set(name, dates);
    this.#events = stored.events ?? this.#events;
  }

  /** @internal */
  conclude(findings: Partial<WorldModel>): void {
    this.#findings = { ...this.#findings, ...findings };
  }

  /** @internal Notes that a cause is at work in this world. */
  establish(cause: AllowedCause): void {
    const { causes } = this.#findings;
    if (!causes.includes(cause)) this.conclude({ causes: [...causes, cause] });
  }

  /** @internal Takes more readings into the estimate of a function's noise. */
  calibrate(name: string, noise: ReadingNoise): void {
    this.conclude({ gauges: calibrated(this.#findings, name, noise) });
  }

  /** @internal */
  relearnEvents(): void {
    this.#events = eventsIn(this.model, this.evidence, this.#findings);
  }

  /** @internal */
  askForRecount(): void {
    this.#countedAt = -1;
  }

  /** @internal Whether it is time to go over the evidence again. It says so once. */
  takeRecount(): boolean {
    const { size } = this.evidence;
    const isDue =
      this.#countedAt < 0 || (size >= this.#countedAt * (1 + GROWTH.share) + GROWTH.steps && this.countsRates);
    if (isDue) this.#countedAt = size;
    return isDue;
  }

  #rebase(basis: Basis, mayStay: (operator: Operator) => boolean): State | undefined {
    const [earlier, model] = [this.#basis, this.#model];
    [this.#basis, this.#model] = [basis, basis.carryOver(model, earlier, mayStay)];
    return retrack(this.evidence, earlier.tracker, basis.tracker, basis.prior.domain, model);
  }

  #adopt(operator: Operator): void {
    this.#model = withOperator(this.#model, operator, this.prior.domain);
    this.#allowForSlips();
  }

  #allowForSlips(): void {
    const rates = this.model.operators
      .filter((each) => hasEffect(partsOf(each).core))
      .flatMap((each) => slipOf(each)?.outcomes.map(({ chance }) => 1 - chance) ?? []);
    if (rates.length > 0) this.conclude({ slipRate: Math.max(LEAST_SLIP_RATE, ...rates) });
  }
}
