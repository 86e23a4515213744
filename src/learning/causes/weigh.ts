import { changeableIn } from "../../logic/grounding/ground.js";
import { atomOf } from "../../logic/state.js";
import { partsOf } from "../../pddl/chance.js";
import { hasEffect } from "../../pddl/clauses.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import { rounded, sharesOf } from "../../support/odds.js";
import { plural } from "../../support/prose.js";
import type { Work } from "../../support/work.js";
import type { Cause, Weighing } from "../../trace/records.js";
import { printClauses } from "../repair/effects.js";
import type { Occurrence } from "../repair/history.js";
import { WAIT } from "../repair/observed.js";
import { firmSteps, learnFrom } from "../repair/task.js";
import { Backdrop, isOwnTo } from "./backdrop.js";
import { clausesOfRule } from "./conjectures.js";
import type { Deviation, StepCause } from "./deviations.js";
import { causeOf, DECISIVE, hitsOf, STEP_CAUSES } from "./deviations.js";
import type { Docket } from "./docket.js";
import { operatorIn } from "./docket.js";
import { isLuck } from "./luck.js";
import { isPressing, sift } from "./sift.js";
import type { Tremble } from "./trembles.js";

/** The price of wrong readings in a world that has shown none, and what each near miss takes off it. */
const READING_BITS = { first: 8, hint: 4 };
/** What the other causes pay for the earlier half of a change that undid itself: on a step's own objects, or not. */
const EARLIER_BITS = { own: 4, other: 12 };
/** In a clean world the learner gets the surprises that cannot wait, until its account has been the worse one this often. */
const BENEFIT_OF_DOUBT = 2;

/** What one literal of the learner's costs. */
const LITERAL_BITS = 4.5;

type Rival = Weighing["rivals"][number];
type Claim = Omit<Rival, "chance"> & { readonly bits: number };

/** A change that nothing accounts for. */
export interface Puzzle {
  readonly within: Occurrence;
  readonly facts: readonly Atom[];
  /** Whether the step was taken in order to learn. */
  readonly isProbe: boolean;
  /** Whether it came into sight only some steps later. */
  readonly isLate?: boolean;
}

export function rivalsOf(claims: readonly Claim[]): Rival[] {
  const shares = sharesOf(claims.map(({ bits }) => bits));
  return claims
    .map(({ cause, grounds }, i) => ({ cause, chance: rounded(shares[i]), grounds }))
    .sort((a, b) => b.chance - a.chance);
}

const ruledOut = (cause: Cause, grounds: string): Claim => ({ cause, bits: Number.POSITIVE_INFINITY, grounds });

/** The step after which a fact was last in sight, if it was a surprise there too: a change that has undone itself. */
function blipBefore(within: Occurrence, fact: Atom, { given, evidence }: Docket): Occurrence | undefined {
  const { recent } = evidence.history;
  // Nothing was expected of an operator that came with no effect, and one such step often undoes another.
  const isFromBlank = ({ step, after }: Occurrence): boolean =>
    after !== undefined && step !== WAIT && isOwnTo(step, fact) && !hasEffect(operatorIn(given, step.operator));

  const last = recent
    .slice(0, Math.max(0, recent.indexOf(within)))
    .findLast(({ sight }) => sight?.covers(fact) ?? true);
  const isBack =
    last?.unexpected?.includes(printFormula(fact)) &&
    within.before.has(fact) !== (within.after ?? within.before).has(fact);
  return last && isBack && !isFromBlank(last) && !isFromBlank(within) ? last : undefined;
}

/** What a wrong reading costs, less what it saves by also accounting for an earlier surprise. */
function readingClaim({ within, facts }: Puzzle, subject: Docket): Claim & { isBlip: boolean } {
  const { evidence, model } = subject;
  const { history, reliability } = evidence;

  const { recent } = history;
  const blips = facts.flatMap((fact) => {
    const earlier = blipBefore(within, fact, subject);
    return earlier ? { fact, isOwn: isOwnTo(earlier.step, fact) && earlier.step !== WAIT } : [];
  });
  if (reliability.distrustsReadings && blips.length === 0)
    return { ...ruledOut("wrong-reading", `${plural(reliability.lead, "look")} agreed`), isBlip: false };
  const hints = recent.filter(
    (each) => each !== within && each.unexpected?.some((fact) => blipBefore(each, atomOf(fact), subject)),
  ).length;
  const candidates = sum([...changeableIn(model)].map((name) => within.before.relation(name).size));
  const price =
    Math.max(0, READING_BITS.first - (blips.length > 0 ? READING_BITS.hint * hints : 0)) + Math.log2(history.size + 1);
  const place = Math.log2(candidates + 2);
  if (blips.length === 0)
    return {
      cause: "wrong-reading",
      bits: price + facts.length * place,
      grounds: "no reading is known to have been wrong",
      isBlip: false,
    };
  return {
    cause: "wrong-reading",
    bits: price + blips.length * place - sum(blips.map(({ isOwn }) => EARLIER_BITS[isOwn ? "own" : "other"])),
    grounds: `${printFormula(blips[0].fact)} was a surprise when last seen, and is now as it was expected then`,
    isBlip: true,
  };
}

function elsewhere(count: number, cycles: number): string {
  return `such a change came unforeseen in ${count} of the ${plural(cycles, "other cycle")}`;
}

/** The claims of a deviation, with their bits shared out over its surprises, so that they compare with one wrong reading. */
function stepClaims(deviation: Deviation, name: string, cycles: number, facts: number): Claim[] {
  const { rule, openings, separation, bits, tally } = deviation;
  const least = Math.min(...Object.values(bits));
  const offset = least * Math.min(1, facts / tally.surprises) - least;
  const hits = hitsOf(deviation).length;
  const record = `${name} had the effect ${printClauses(clausesOfRule(rule))} in ${hits} of ${plural(openings.length, "case")}`;
  const grounds = {
    "wrong-operator": separation.text ? `${record}, and ${separation.text}` : record,
    chance:
      tally.hits % tally.openings === 0
        ? "it has not been seen to go both ways"
        : `it has gone both ways, ${tally.hits} to ${tally.openings - tally.hits}`,
    outside: elsewhere(deviation.elsewhere, cycles),
  };
  return STEP_CAUSES.map((cause) => ({ cause, bits: bits[cause] + offset, grounds: grounds[cause] }));
}

/** The deviation at the price that the learner itself asks, if that is lower than the quick look's. */
function asLearned(deviation: Deviation, excess: number): Deviation {
  const { bits, separation } = deviation;
  const learned = Math.max(1, Math.min(bits.chance, bits.outside) + excess);
  if (learned >= bits["wrong-operator"]) return deviation;
  return {
    ...deviation,
    bits: { ...bits, "wrong-operator": learned },
    separation: { ...separation, text: "the learner finds a rule for it" },
  };
}

function trembleClaims({ like, steps }: Tremble, name: string, taken: number): Claim[] {
  return [
    {
      cause: "chance",
      bits: 0,
      grounds: `${name} did what ${like} does in ${steps.length} of ${plural(taken, "step")}`,
    },
    { cause: "wrong-operator", bits: LITERAL_BITS, grounds: "no condition is known to tell those from the others" },
  ];
}

function waitClaims({ within, facts }: Puzzle, { model, evidence }: Docket): Claim[] {
  const backdrop = new Backdrop(model, evidence, [within]);
  const kind = [[facts[0].predicate], !within.before.has(facts[0])] as const;
  const bits = backdrop.priorBits(...kind) + backdrop.timingBits(...kind, 1, 1) + backdrop.placeBits(within, facts[0]);
  return [
    ...(["wrong-operator", "chance"] as const).map((cause) => ruledOut(cause, "the agent took no step")),
    { cause: "outside", bits, grounds: elsewhere(backdrop.countOf(...kind), backdrop.cycles) },
  ];
}

type Verdict = Pick<Weighing, "verdict" | "caveat">;

const TOO_EARLY: Verdict = { caveat: "so few steps could fit a rule by coincidence" };

/** By how many bits the learner's own account of an operator's steps is longer than one that has other causes in it. */
function* excessOfLearner(deviations: readonly Deviation[], { given, name, evidence, since }: Docket): Work<number> {
  const written = partsOf(operatorIn(given, name)).core;
  const { effects } = yield* learnFrom(firmSteps(given, name, evidence), written, given, evidence, since);
  const rival = sum([...new Set(deviations.map(({ bits }) => bits))].map((bits) => Math.min(...Object.values(bits))));
  return LITERAL_BITS * effects.length - rival;
}

interface Judgement extends Verdict {
  /** The deviation that decides what is done, and what the learner makes of it if that was asked. */
  readonly deviation: Deviation;
  readonly excess?: number;
}

function* judge(
  own: readonly Deviation[],
  all: readonly Deviation[],
  { within, facts, isProbe }: Puzzle,
  subject: Docket,
): Work<Judgement> {
  const { reliability, history } = subject.evidence;
  const causeFor = (each: Deviation): StepCause | undefined => (isLuck(each, reliability) ? "chance" : causeOf(each));
  const having = (cause: StepCause): Deviation | undefined => own.find((each) => causeFor(each) === cause);
  const verdictOn = (deviation: Deviation): Judgement => ({
    deviation,
    ...(causeFor(deviation) ? { verdict: causeFor(deviation) } : TOO_EARLY),
  });
  const [faulty, open] = [having("wrong-operator"), own.find((each) => causeFor(each) !== "wrong-operator")];
  if (!reliability.isClean || !open) return verdictOn(faulty ?? having("chance") ?? having("outside") ?? own[0]);
  const isFirst = history.of(subject.name).every((each) => each === within || !each.after || each.surprising);
  const wasPromised = facts.some((fact) => within.before.has(fact) === within.after?.has(fact));
  if ((isProbe || wasPromised || isPressing(own) || (isFirst && faulty)) && (open.elsewhere === 0 || !causeFor(open))) {
    const excess = yield* excessOfLearner(all, subject);
    const strikes = reliability.strike(subject.name, excess > 0);
    const caveat = "no other cause has been found in this world, and waiting to be sure has a cost";
    if (excess <= 0) return { deviation: open, excess, verdict: "wrong-operator" };
    if (strikes <= BENEFIT_OF_DOUBT || !causeFor(open))
      return { deviation: open, excess, verdict: "wrong-operator", caveat };
  }
  return open.tally.steps + open.elsewhere < 2 ? { ...TOO_EARLY, deviation: open } : verdictOn(open);
}

/** Weighs the causes of a surprise that was in plain sight. It has no answer where the quick look has no rule to try. */
export function* weighChange(surprise: Puzzle, subject: Docket): Work<Weighing | undefined> {
  const { within, facts } = surprise;
  const { history } = subject.evidence;
  const texts = facts.map(printFormula);
  const sight = surprise.isLate
    ? "this step stands out among those since it was last seen"
    : "it was in sight before and after";
  const reading = readingClaim(surprise, subject);
  const conclude = (claims: readonly Claim[], verdict: Verdict): Weighing => {
    const rivals = rivalsOf([...claims, reading, ruledOut("unseen", sight)]);
    const { chance } = rivals.find(({ cause }) => cause === "wrong-reading") as Rival;
    const doubt: Verdict | undefined =
      chance >= DECISIVE && reading.isBlip
        ? { verdict: "wrong-reading" }
        : chance > 1 - DECISIVE && (reading.isBlip || verdict.verdict !== "wrong-operator")
          ? { caveat: "one look cannot tell a wrong reading from a change" }
          : undefined;
    return { facts: texts, step: within.step === WAIT ? undefined : within.step.text, ...(doubt ?? verdict), rivals };
  };
  if (within.step === WAIT || !within.after) return conclude(waitClaims(surprise, subject), { verdict: "outside" });
  const { deviations, trembles, taken } = yield* sift(subject);
  const tremble = trembles.find(({ steps }) => steps.some(({ time }) => time === within.time));
  if (tremble) return conclude(trembleClaims(tremble, subject.name, taken.length), { verdict: "chance" });
  const own = deviations.filter(({ openings, surprises }) =>
    [...surprises, ...openings.filter(({ isHit }) => !isHit)].some(
      (each) => each.within.time === within.time && texts.includes(printFormula(each.fact)),
    ),
  );
  if (own.length === 0) return undefined;
  const { deviation, excess, ...verdict } = yield* judge(own, deviations, surprise, subject);
  return conclude(
    stepClaims(
      excess === undefined ? deviation : asLearned(deviation, excess),
      subject.name,
      history.size - history.of(subject.name).length,
      facts.length,
    ),
    verdict,
  );
}
