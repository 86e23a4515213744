import { changesBetween } from "../../open-world/differences.js";
import { learnModel } from "../../open-world/learning/learn-model.js";
import { OpenEvidence } from "../../open-world/open-evidence.js";
import { NO_MODEL, type OpenModel } from "../../open-world/open-model.js";
import { printOpenModel } from "../../open-world/print-model.js";
import { packOpenEvidence, type StoredOpenEvidence, unpackOpenEvidence } from "../../open-world/stored-evidence.js";
import type { OpenModelChange, OpenModelPart } from "../../trace/records.js";

/** All the evidence is gone over again whenever it has grown by this share, and by so many requests. */
const GROWTH = { share: 0.15, requests: 20 };

/** What an agent knows of open worlds. As elsewhere, only the meta level's edits change the model. */
export class OpenKnowledge {
  #proposal: OpenModel | undefined;
  #written: { readonly of: OpenModel; readonly text: string } | undefined;

  #model: OpenModel = NO_MODEL;
  /** How many requests there had been when all the evidence was last gone over, and the parts that were learned. */
  #reviewedAt = 0;
  #parts: ReadonlySet<OpenModelPart> = new Set();

  constructor(
    private readonly name: string,
    readonly evidence: OpenEvidence = new OpenEvidence(),
  ) {}

  /** `file` is for messages. */
  static from(stored: StoredOpenEvidence, name: string, file: string): OpenKnowledge {
    const knowledge = new OpenKnowledge(name, unpackOpenEvidence(stored, file));
    if (stored.parts.length > 0) knowledge.propose(new Set(stored.parts));
    knowledge.adopt();
    return knowledge;
  }

  get model(): OpenModel {
    return this.#model;
  }

  get stored(): Record<string, unknown> | undefined {
    return this.evidence.requests > 0 ? { parts: [...this.#parts], ...packOpenEvidence(this.evidence) } : undefined;
  }

  get isInUse(): boolean {
    return this.model !== NO_MODEL;
  }

  get isDue(): boolean {
    return this.evidence.requests >= this.#reviewedAt * (1 + GROWTH.share) + GROWTH.requests;
  }

  get text(): string {
    if (this.#written?.of !== this.model)
      this.#written = { of: this.model, text: printOpenModel(this.name, this.model) };
    return this.#written.text;
  }

  /**
   * Finds the best model, and keeps it for `adopt`.
   * @param step The one step that there is news of, if the rest can stay.
   */
  propose(parts: ReadonlySet<OpenModelPart>, step?: string): OpenModelChange[] {
    if (!step) this.#reviewedAt = this.evidence.requests;
    this.#parts = parts;
    this.#proposal = learnModel(this.evidence, this.#proposal ?? this.model, { parts, step });
    return changesBetween(this.model, this.#proposal);
  }

  /** Returns nothing if no model has been proposed. */
  adopt(): OpenModelChange[] | undefined {
    const [earlier, proposal] = [this.model, this.#proposal];
    if (!proposal) return undefined;
    [this.#model, this.#proposal] = [proposal, undefined];
    return changesBetween(earlier, proposal);
  }
}
