import type { ProblemSource } from "../../agent/repair/options.js";
import { isPartial, Sight } from "../../logic/coverage.js";
import { atomOf } from "../../logic/state.js";
import { isValueFact } from "../../logic/valuation.js";
import type { Domain } from "../../pddl/syntax.js";
import { clockFaultIn } from "../../worlds/clock-check.js";
import type { Observation, ResetOptions } from "../../worlds/world.js";
import type { ProcessWorld } from "../process-world.js";
import { checkFields } from "./fields.js";
import type { WorldFindings } from "./findings.js";
import { WordCheck } from "./word-check.js";

/** A world under examination. */
export interface Patient {
  readonly world: ProcessWorld;
  readonly model?: Domain;
  readonly findings: WorldFindings;
}

/** What an episode starts from. */
type VisitStart = ProblemSource & ResetOptions;

/** One episode with its replies, each checked as it comes. */
export class Visit {
  /** Each is a step, or null for a wait. */
  readonly moves: (string | null)[] = [];
  /** The reply to the reset, and then one for each move. */
  readonly replies: Observation[] = [];
  readonly words: WordCheck;

  private constructor(
    readonly patient: Patient,
    readonly start: VisitStart,
  ) {
    this.words = new WordCheck(start.problem, patient.model, patient.findings);
  }

  static async begin(patient: Patient, start: VisitStart): Promise<Visit> {
    const { problem, file, seed, parameters } = start;
    const visit = new Visit(patient, start);
    visit.words.open(visit.#keep(await patient.world.reset(problem, file, { seed, parameters })));
    return visit;
  }

  get last(): Observation {
    return this.replies[this.moves.length];
  }

  /** How many of its steps were accepted. */
  get accepted(): number {
    return this.moves.filter((move, i) => move !== null && isAccepted(this.replies[i], this.replies[i + 1])).length;
  }

  /** @param request In place of a plain wait. An episode with one cannot be made `again`. */
  async make(move: string | null, request?: () => Promise<Observation>): Promise<Observation> {
    const [{ world, findings }, before] = [this.patient, this.last];
    const reply = this.#keep(await (request?.() ?? (move === null ? world.wait() : world.act(move))));
    const fault = clockFaultIn(before, reply, move ?? undefined);
    if (fault) findings.fault(fault.kind, `after ${move ?? "a wait"}, ${fault.text}`, fault.mend);
    this.moves.push(move);
    this.words.hear(reply);
    return reply;
  }

  /** The same episode again, for so many moves or up to the first reply that differs. */
  async again(count: number = this.moves.length): Promise<{ visit: Visit; departure?: string }> {
    const visit = await Visit.begin(this.patient, this.start);
    for (let i = 0; ; await visit.make(this.moves[i++])) {
      const departure = differenceOf(this.replies[i], visit.last);
      if (departure || i === count) return { visit, departure };
    }
  }

  #keep(reply: Observation): Observation {
    checkFields(this.patient.world.sent, this.patient.findings);
    this.replies.push(reply);
    return reply;
  }
}

/** Whether a step was taken, as an agent would judge it. */
export function isAccepted(before: Observation, after: Observation): boolean {
  return (
    after.ok ?? (changesIn(before, after).length > 0 || (after.running?.length ?? 0) > (before.running?.length ?? 0))
  );
}

/** The facts and fluents that differ between two replies, among those that both speak for. */
export function changesIn(before: Observation, after: Observation): string[] {
  const { added, deleted } = before.state.changeTo(after.state);
  const values = before.state.values();
  const facts = [...added, ...deleted].filter((fact) => !isValueFact(fact));
  const fluents = Object.entries(after.state.values()).flatMap(([key, value]) =>
    (values[key] ?? value) === value ? [] : key,
  );
  const sights = [before, after].filter(isPartial).map((reply) => new Sight([reply]));
  return [...facts.filter((fact) => sights.every((sight) => sight.covers(atomOf(fact)))), ...fluents].sort();
}

const COMPARED = [
  "ok",
  "done",
  "actions",
  "applicable",
  "objects",
  "goals",
  "events",
  "visible",
  "complete",
  "running",
  "failed",
] as const;

/** A world may list things in any order. */
function inOrder(value: Observation[(typeof COMPARED)[number]]): string {
  if (typeof value !== "object") return String(value);
  return (Array.isArray(value) ? value : Object.entries(value)).toSorted().join("\n");
}

/** Something that only one of two replies says. */
function differenceOf(first: Observation, second: Observation): string | undefined {
  const { added, deleted } = first.state.changeTo(second.state);
  const [fact] = [...deleted, ...added];
  if (fact) return `${fact} holds only the ${deleted.length > 0 ? "first" : "second"} time`;
  const field = COMPARED.find((key) => inOrder(first[key]) !== inOrder(second[key]));
  return field && `"${field}" is not the same`;
}
