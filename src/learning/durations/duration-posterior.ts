import { type DurationRange, durationIn } from "../../logic/time/durations.js";
import { rounded } from "../../pddl/expressions.js";
import { printDuration } from "../../pddl/print.js";
import type { DurationBound, Operator } from "../../pddl/syntax.js";
import { isSameList, maxBy, uniqueBy } from "../../support/collections.js";
import { sharesOf } from "../../support/odds.js";
import { plural } from "../../support/prose.js";
import { tellTime } from "../../trace/mental-sentences.js";
import type { Experience, Occurrence } from "../evidence/experience.js";
import type { LearningContext } from "../model/task.js";
import { vocabularyOf } from "../model/vocabulary.js";
import type { Claim } from "../posterior/causes.js";
import { DURATION_CODE, EDIT_BITS, KNOWN_CAUSE_SHARE, MISS_BITS } from "../priors.js";
import { beyondBits, codeFor, type TimingCode, type TimingPriors } from "./duration-bits.js";
import { expressionBits, expressionsFor, fingerprintOf, partsOfExpression } from "./expressions.js";
import { type TimedStart, tickOf, timingsOf } from "./timings.js";

/** Only the latest so many timings are scored, and numbers are fitted to so many combinations of fluents. */
const [MOST_TIMINGS, MOST_FITTED] = [200, 8];
/** A hypothesis that is so many bits behind the best is dropped. */
const FAR_BEHIND = 12;

/** A duration, with the best code for the timings under it. */
export interface DurationHypothesis extends TimingCode {
  readonly duration: readonly DurationBound[];
  readonly ranges: readonly DurationRange[];
  readonly editBits: number;
}

/** The likely durations of one action: each costs the bits to state it as an edit to the draft, plus those for the timings. */
export class DurationPosterior {
  readonly timings: readonly TimedStart[];
  /** The best first. */
  readonly hypotheses: readonly DurationHypothesis[];
  readonly #priors: TimingPriors;
  readonly #editPrior: number;
  readonly #tick: number;

  constructor(
    private readonly given: Operator,
    { evidence, priors, findings, given: domain }: LearningContext,
  ) {
    this.timings = timingsOf(evidence, given.name).slice(-MOST_TIMINGS);
    this.#tick = tickOf(this.timings);
    const priorOf = (name: string): number => priors.get(name) ?? Number.POSITIVE_INFINITY;
    const varies = Object.entries(findings.spreads ?? {}).some(([name, spread]) => name !== given.name && spread > 0);
    this.#priors = {
      variation: priorOf("variation") * (varies ? KNOWN_CAUSE_SHARE : 1),
      stuck: priorOf("stuck"),
      unexplained: Math.min(priorOf("unexplained"), MISS_BITS.inexcusable),
    };
    this.#editPrior = priorOf("durations") + EDIT_BITS.removal;
    const found = [this.#score(given.duration ?? [], 0)];
    let least = found[0].bits;
    const ended = this.timings.filter(({ isCut, elapsed }) => !isCut && elapsed > 0);
    const written = (given.duration ?? []).flatMap(({ expression }) => partsOfExpression(expression));
    const proposed =
      least > 0 && ended.length > 0 ? expressionsFor(given, vocabularyOf(domain), ended, MOST_FITTED) : [];
    const priced = proposed.map((expression) => ({
      expression,
      bits: this.#editPrior + expressionBits(expression, written),
    }));
    const fingerprints = new Set(
      given.duration?.flatMap((each) => (each.comparator === "=" ? fingerprintOf(each.expression) : [])),
    );
    for (const { expression, bits } of priced.sort((a, b) => a.bits - b.bits)) {
      if (bits > least + FAR_BEHIND) break;
      if (fingerprints.size === fingerprints.add(fingerprintOf(expression)).size) continue;
      found.push(this.#score([{ comparator: "=", expression }], bits));
      least = Math.min(least, found[found.length - 1].bits);
    }
    // The draft stays, since it is a rival in every weighing.
    this.hypotheses = found
      .filter(({ bits }, i) => i === 0 || bits <= least + FAR_BEHIND)
      .sort((a, b) => a.bits - b.bits);
  }

  get best(): DurationHypothesis {
    return this.hypotheses[0];
  }

  /** The chance of each hypothesis. */
  get shares(): number[] {
    return sharesOf(this.hypotheses.map(({ bits }) => bits));
  }

  /** For each cause, the best hypothesis that puts one timing down to it. The best comes first. */
  claimsOn(occurrence: Occurrence, current: Operator): Claim[] {
    const { timings, given } = this;
    const position = timings.findIndex((each) => each.occurrence === occurrence);
    if (position < 0) return [];
    const { elapsed, isCut } = timings[position];
    const steps = plural(timings.length, "step");
    const claims = this.hypotheses.flatMap(({ duration, ranges, editBits }) =>
      [0, ...DURATION_CODE.spreads].flatMap((spread) =>
        ([spread > 0 ? "variation" : "exact", "stuck", "unexplained"] as const).map((cause): Claim => {
          const code = codeFor(timings, ranges, spread, this.#tick, this.#priors, { position, cause });
          const [bits, count] = [editBits + code.bits, code.causes.filter((each) => each === cause).length];
          const isUsual = cause === "exact" || cause === "variation";
          if (isUsual && printDuration(duration) !== printDuration(current.duration ?? []))
            return {
              cause: "wrong-operator",
              bits,
              grounds: `with ${printDuration(duration)}, ${given.name} fits ${count} of ${steps}`,
            };
          if (cause === "variation")
            return { cause, bits, grounds: `${count} of ${steps} fit a spread of ${rounded(100 * spread)}%` };
          return cause === "exact"
            ? { cause: "variation", bits, grounds: "it is on time" }
            : {
                cause,
                bits,
                grounds: `${count} of ${steps} ${cause === "stuck" ? "did not end" : "took a time that nothing foretells"}`,
              };
        }),
      ),
    );
    // Until a step has ended, no duration can be proposed. All that are longer than this count together.
    const { most } = this.hypotheses.find(({ editBits }) => editBits === 0)?.ranges[position] ?? { most: elapsed };
    if (isCut && timings.every((each) => each.isCut)) {
      const longest = Math.max(...timings.map((each) => each.elapsed));
      const grounds = `no step of ${given.name} has ended yet, so it may take more than ${tellTime(longest)}`;
      claims.push({ cause: "wrong-operator", bits: this.#editPrior + beyondBits(longest / most), grounds });
    }
    return uniqueBy(
      claims.filter(({ bits }) => Number.isFinite(bits)).sort((a, b) => a.bits - b.bits),
      ({ cause }) => cause,
    );
  }

  #score(duration: readonly DurationBound[], editBits: number): DurationHypothesis {
    const operator = { ...this.given, duration };
    const ranges = this.timings.map(({ within }) => durationIn(operator, within.scene, within.step.args));
    const codes = (this.timings.length > 0 ? [0, ...DURATION_CODE.spreads] : [0]).map((spread) =>
      codeFor(this.timings, ranges, spread, this.#tick, this.#priors),
    );
    const code = maxBy(codes, ({ bits }) => -bits) as TimingCode;
    return { ...code, bits: editBits + code.bits, duration, ranges, editBits };
  }
}

const kept = new WeakMap<
  readonly Experience[],
  { readonly key: readonly unknown[]; readonly posterior: DurationPosterior }
>();

/** It is worked out again only once there is a new timing. */
export function durationsOf(context: LearningContext, action: string): DurationPosterior {
  const { evidence, priors, findings, given } = context;
  const ledger = evidence.ledgerOf(action);
  const key = [
    action,
    given,
    priors,
    findings.spreads,
    ...timingsOf(evidence, action).map(({ occurrence }) => occurrence.timing),
  ];
  const last = kept.get(ledger);
  if (last && isSameList(last.key, key)) return last.posterior;
  const posterior = new DurationPosterior(given.operators.find(({ name }) => name === action) as Operator, context);
  kept.set(ledger, { key, posterior });
  return posterior;
}
