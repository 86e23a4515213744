import { runNeeded } from "../../support/odds.js";
import type { Evidence } from "../evidence/evidence.js";
import type { Experience, Occurrence } from "../evidence/experience.js";
import { suspectReadingsBefore } from "../evidence/neighbours.js";
import { hadNoEffect, type Observed, WAIT } from "../evidence/transition.js";
import type { WorldModel } from "../model/findings.js";

// How often a step that failed is taken again before the agent goes by that. A retry is the cheapest experiment there is.

/** A refusal may be chance. It takes this many in a row by default, and one more in a world that has contradicted itself. */
export const TRIES_TO_CONFIRM = 3;
/** The chance with which a run of slips may pass for a fact. */
const RISK = 2e-4;
const MOST_TRIES = 30;
/** At a slip rate of 1, no run would be long enough. */
const MOST_SLIP_RATE = 0.9;

export class Retries {
  constructor(
    private readonly evidence: Evidence,
    private readonly findings: WorldModel,
    private readonly tries: number,
  ) {}

  /** How often in a row a step must do nothing. Few wrong models promise an effect where there is none, so it takes more than a refusal. */
  get idleTries(): number {
    const { slipRate } = this.findings;
    const slips = slipRate > 0 ? Math.min(MOST_TRIES, runNeeded(Math.min(MOST_SLIP_RATE, slipRate), RISK)) : 0;
    return Math.max(this.tries + 1, 3 * this.tries - 2, slips);
  }

  /** Whether it did nothing where that may have been a slip. */
  maySlip(observed: Observed): boolean {
    return (observed.surprising || this.findings.slipRate > 0) && hadNoEffect(observed);
  }

  /** Whether the latest outcome of a step in a state has come often enough. */
  isConfirmed({ after, situation: { streak }, latest }: Experience): boolean {
    if (after) return !this.maySlip(latest) || streak >= this.idleTries;
    return streak >= (this.evidence.contradictions > 0 ? Math.max(this.tries, TRIES_TO_CONFIRM) + 1 : this.tries);
  }
}

/** The step before the latest, if that did nothing and the latest is the same step working in the same state. */
export function slipBeforeLatest({ episode }: Evidence): Occurrence | undefined {
  const last = episode.at(-1);
  const earlier = last && episode.findLast(({ step, position }) => step !== WAIT && position < last.position);
  if (!last?.after || !earlier?.unexpected || hadNoEffect(last)) return undefined;
  return earlier.experience.situation === last.experience.situation && hadNoEffect(earlier) ? earlier : undefined;
}

/** Whether a step is worth taking again before it counts against a precondition. */
export function mayRestOnMisreading(within: Experience, evidence: Evidence, { causes }: WorldModel): boolean {
  return (
    (causes.includes("wrong-reading") && within.occurrences.length === 1) ||
    suspectReadingsBefore(within, evidence).length > 0
  );
}
