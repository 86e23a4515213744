import { ModelOfSelf } from "../arbitration/model-of-self.js";
import { Evidence } from "../learning/repair/evidence.js";
import { type Horizon, type Revision, reviseOperator } from "../learning/repair/repair.js";
import type { DomainFile } from "../pddl/read-domain.js";
import { rewriteDomain, withOperator } from "../pddl/rewrite.js";
import type { Domain } from "../pddl/syntax.js";
import { CaseLibrary } from "../planning/cases/case-library.js";
import type { Repair } from "../trace/records.js";
import { TrackRecord } from "../trace/track-record.js";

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

/** What outlives an episode. It changes only by gaining evidence and by the meta level's edits. */
export class Knowledge {
  /** @internal */
  readonly horizons = new Map<string, Horizon>();
  /** @internal */
  readonly versions: Version[] = [];
  /** @internal For the planner that an agent started with, the one that the meta level has put in its place. */
  readonly methods = new Map<string, string>();
  /** @internal Stored plans, and what the arbiter knows of them. */
  readonly cases = new CaseLibrary();
  /** @internal */
  self = new ModelOfSelf();
  /** @internal */
  evidence = new Evidence();
  /** @internal */
  trackRecord = new TrackRecord();

  /** @param given The model that the agent starts from. */
  constructor(readonly given: DomainFile) {}

  /** The model that the agent believes now. */
  get model(): Domain {
    return this.versions.at(-1)?.model ?? this.given.domain;
  }

  /** Every repair so far, in order. */
  get repairs(): Repair[] {
    return this.versions.map(({ repair }) => repair);
  }

  /** The current model as PDDL: the given file, in which only the repaired operators are rewritten. */
  modelText(): string {
    return rewriteDomain(this.given, this.model);
  }

  /** @internal Whether it is just the given model. */
  get isBlank(): boolean {
    const learned = this.versions.length + this.methods.size + this.cases.size + this.trackRecord.entries.length;
    return learned + this.self.trajectories + this.evidence.of().length === 0;
  }

  /** @internal The same experience with another model, which has not been repaired. Evidence in other words would mislead. */
  withModel(given: DomainFile): Knowledge {
    const { methods, cases, self, trackRecord } = this;
    const evidence = haveSameWords(this.model, given.domain) ? this.evidence : new Evidence();
    evidence.epoch++;
    return Object.assign(new Knowledge(given), { methods, cases, self, evidence, trackRecord });
  }

  /** @internal Event ids mean nothing in another agent's trace. */
  forgetEvents(): void {
    this.versions.splice(0, Number.POSITIVE_INFINITY, ...this.versions.map(({ repair, model }) => ({ repair, model })));
    this.evidence.forgetEvents();
  }

  /** @internal Derives every operator from the evidence. */
  reviseAll(): void {
    for (const operator of this.model.operators)
      this.revise(reviseOperator(this.given.domain, operator, this.evidence, this.horizons.get(operator.name)));
  }

  /** @internal */
  revise({ operator, horizon, repair }: Revision, event?: number): void {
    this.horizons.set(operator.name, horizon);
    if (repair) this.versions.push({ repair, event, model: withOperator(this.model, operator) });
  }
}
