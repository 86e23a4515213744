import { runNeeded } from "../../support/odds.js";

/** The chance with which a run of wrong readings may pass for a fact. */
const RISK = 5e-4;
/** Readings are trusted again once so many second looks in a row have borne out a surprise. */
const CONFIRMATIONS = 12;
const MOST_LEAD = 8;
/** An effect takes time if it has come late in so many steps in a row. */
const LATE_RUN = 3;
/** Until misreadings have been counted, they are taken to repeat this seldom. */
const PRIOR_RECORD = { repeated: 0.5, misread: 30 };

/** What looking again has shown of the world's replies. Only Act and Perceive count here. */
export class ReadingRecord {
  /** Whether the meta level has found that readings may be wrong. */
  isMisreading = false;
  /** How many wrong readings it has caught, and how often the next look was wrong too. */
  misread = 0;
  repeated = 0;
  /** How many second looks in a row have borne out a surprise, and how many have shown nothing that was hidden. */
  confirmed = 0;
  fruitless = 0;
  /** Whether the world does not say if it took a step, so that one which would change nothing tells nothing. */
  isTerse = false;

  /** By operator and predicate, in how many steps in a row a promised effect showed only at a later look. */
  readonly #late = new Map<string, number>();

  noteEffect(operator: string, predicate: string, isLate: boolean): void {
    const key = `${operator} ${predicate}`;
    this.#late.set(key, isLate ? (this.#late.get(key) ?? 0) + 1 : 0);
  }

  /** Wrong readings do not always strike the same effect. Looking again would only hide that it takes time. */
  takesTime(operator: string, predicate: string): boolean {
    return (this.#late.get(`${operator} ${predicate}`) ?? 0) >= LATE_RUN;
  }

  get distrustsReadings(): boolean {
    return this.isMisreading && this.confirmed < CONFIRMATIONS;
  }

  /** By how many looks a surprising reading must lead before it is believed. */
  get lead(): number {
    if (!this.distrustsReadings) return 1;
    const repeatRate = (this.repeated + PRIOR_RECORD.repeated) / (this.misread + PRIOR_RECORD.misread);
    return Math.min(MOST_LEAD, 1 + Math.max(2, runNeeded(repeatRate, RISK)));
  }

  distrust(): void {
    [this.isMisreading, this.confirmed] = [true, 0];
  }
}
