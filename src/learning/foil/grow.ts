import { maxBy } from "../../support/collections.js";
import { eachOf, type Work } from "../../support/work.js";
import {
  type Binding,
  bindingsOf,
  compileLiteral,
  type Example,
  type Extension,
  examplesOf,
  extended,
  type HornClause,
  printLiteral,
  variableOrder,
} from "./clause.js";
import { apart, candidates, type Language } from "./language.js";
import { prune } from "./prune.js";

/** A literal that earns this share of the greatest possible gain is taken ahead of determinate ones, as in FOIL 6. */
const GOOD_ENOUGH = 0.8;
const MAX_DETERMINATE_ROUNDS = 3;
/** A literal may multiply the bindings by no more than this. */
const MAX_GROWTH = 30;
/** Nor may all the literals of a clause together multiply them by more than this. */
const MAX_TOTAL_GROWTH = 60;
/** Added to the number of bindings, so that a few may still grow to many. */
const GROWTH_ALLOWANCE = 10;
/** A smaller gain is rounding error. */
const LEAST_GAIN = 1e-9;
/** So many literals cost as much as one example, so that length only breaks ties. */
export const LITERALS_PER_EXAMPLE = 100;

/** Why a literal was added to a clause. */
export interface FoilStep {
  readonly literal: string;
  /** In bits. */
  readonly gain: number;
  /** The bindings that remained. */
  readonly positives: number;
  readonly negatives: number;
  readonly determinate: boolean;
}

export interface Grown {
  readonly clause: HornClause;
  readonly steps: readonly FoilStep[];
}

export interface Examples {
  readonly positives: readonly Example[];
  readonly negatives: readonly Example[];
}

/** A clause on its way, with its positive and negative bindings. */
interface Growth extends Grown {
  readonly slots: readonly string[];
  /** How many it started with. */
  readonly examples: number;
  readonly positives: readonly Binding[];
  readonly negatives: readonly Binding[];
}

interface Candidacy {
  readonly extension: Extension;
  readonly growth: Growth;
  readonly gain: number;
  readonly determinate: boolean;
}

function information({ positives, negatives }: Growth): number {
  return Math.log2((positives.length + negatives.length + 1) / (positives.length + 1));
}

/** Quinlan's gain: the positive bindings that survive, times the bits saved in signalling each. */
function attempt(from: Growth, extension: Extension, language: Language, toBeat: number = 0): Candidacy | undefined {
  const clause = extended(from.clause, extension);
  const steps = extension.body.map((literal, i) => {
    const step = compileLiteral(
      literal,
      i === 0 ? from.slots : variableOrder(extended(from.clause, { helpers: [], body: extension.body.slice(0, i) })),
    );
    if (literal.relation !== language.recursive) return step;
    // An example may not be its own proof.
    const slots = literal.args.map((arg) => variableOrder(clause).indexOf(arg));
    return (binding: Binding) =>
      slots.every((slot, k) => (binding.values[slot] ?? literal.args[k]) === binding.example.args[k])
        ? []
        : step(binding);
  });
  const follow =
    steps.length === 1
      ? steps[0]
      : (binding: Binding) => steps.reduce<readonly Binding[]>((all, step) => all.flatMap(step), [binding]);
  let branches = false;
  const spread = (bindings: readonly Binding[]): { next: Binding[]; survivors: number } | undefined => {
    const next: Binding[] = [];
    const most = Math.min(
      MAX_GROWTH * (bindings.length + GROWTH_ALLOWANCE),
      MAX_TOTAL_GROWTH * (from.examples + GROWTH_ALLOWANCE),
    );
    let survivors = 0;
    for (const binding of bindings) {
      const found = follow(binding);
      if (found.length > 0) survivors++;
      branches ||= found.length > 1;
      for (const each of found) next.push(each);
      if (next.length > most) return undefined;
    }
    return { next, survivors };
  };
  const positives = spread(from.positives);
  // Even if it excluded every negative, a test that keeps few positives could not gain enough.
  const hopeless =
    !positives?.survivors || (extension.helpers.length === 0 && positives.survivors * information(from) < toBeat);
  const negatives = hopeless ? undefined : spread(from.negatives);
  if (!positives || !negatives) return undefined;
  const slots = extension.helpers.length === 0 ? from.slots : variableOrder(clause);
  const next = { ...from, clause, slots, positives: positives.next, negatives: negatives.next };
  const gain = positives.survivors * (information(from) - information(next));
  const determinate = extension.helpers.length > 0 && !branches && positives.survivors === from.positives.length;
  const literal = extension.body.map(printLiteral).join(", ");
  const step = { literal, gain, positives: next.positives.length, negatives: next.negatives.length, determinate };
  return { extension, gain, determinate, growth: { ...next, steps: [...from.steps, step] } };
}

/** Whether a determinate literal gave a variable that is not just another name for an earlier one. */
function addsNews({ positives }: Growth, known: number): boolean {
  const copies = (slot: number): boolean =>
    positives[0].values
      .slice(0, slot)
      .some((_, other) => positives.every(({ values }) => values[other] === values[slot]));
  return positives[0].values.some((_, slot) => slot >= known && !copies(slot));
}

function withDeterminates(from: Growth, trials: readonly Candidacy[], language: Language): Growth {
  let growth = from;
  for (const { extension } of trials.filter((trial) => trial.determinate)) {
    if (growth.clause.helpers.length + extension.helpers.length > language.maxHelpers) break;
    const next = attempt(growth, apart(extension, growth.clause), language)?.growth;
    if (next && addsNews(next, growth.slots.length)) growth = next;
  }
  return growth;
}

function begin(clause: HornClause, { positives, negatives }: Examples): Growth {
  return {
    clause,
    slots: variableOrder(clause),
    steps: [],
    examples: positives.length + negatives.length,
    positives: bindingsOf(clause, positives),
    negatives: bindingsOf(clause, negatives),
  };
}

/** FOIL's inner loop: add the literal with the best gain until no negative is left or nothing helps, then prune. */
function* specialise(start: Growth, fixed: number, examples: Examples, language: Language): Work<Grown> {
  const coverage = (growth: Growth): number => examplesOf(growth.positives).size;
  let growth = start;
  // The best finished clause seen on the way, in case greed leads somewhere worse.
  let fallback: Growth | undefined;
  let rounds = language.determinate ? 0 : MAX_DETERMINATE_ROUNDS;
  for (let length = 0; growth.negatives.length > 0 && length < language.maxLiterals; length++) {
    const trials: Candidacy[] = [];
    let best: Candidacy | undefined;
    let opening: Candidacy | undefined;
    for (const extension of candidates(growth.clause, language)) {
      if (yield) break;
      const trial = attempt(growth, extension, language, best?.gain);
      if (!trial) continue;
      // The bindings of all the others would fill the memory.
      if (trial.determinate || trial.growth.negatives.length === 0) trials.push(trial);
      if (!best || trial.gain > best.gain) best = trial;
      // With no gain in sight, a new variable may still open the way.
      const isOpening = language.determinate && extension.helpers.length > 0 && !trial.determinate;
      if (!opening && isOpening && coverage(trial.growth) === coverage(growth)) opening = trial;
    }
    const finished = trials.map((trial) => trial.growth).filter(({ negatives }) => negatives.length === 0);
    fallback = maxBy(fallback ? [fallback, ...finished] : finished, coverage);
    if (
      rounds < MAX_DETERMINATE_ROUNDS &&
      (best?.gain ?? 0) < GOOD_ENOUGH * growth.positives.length * information(growth)
    ) {
      const wider = withDeterminates(growth, trials, language);
      if (wider !== growth) {
        growth = wider;
        rounds++;
        length--;
        continue;
      }
    }
    const next = best && best.gain > LEAST_GAIN ? best : opening;
    if (!next) break;
    growth = next.growth;
  }
  const finish = ({ clause, steps }: Growth): Grown => ({ clause: prune(clause, fixed, examples.negatives), steps });
  const merit = ({ clause }: Grown): number =>
    examplesOf(bindingsOf(clause, examples.positives)).size -
    2 * examplesOf(bindingsOf(clause, examples.negatives)).size -
    clause.body.length / LITERALS_PER_EXAMPLE;
  return maxBy((fallback && fallback !== growth ? [growth, fallback] : [growth]).map(finish), merit) as Grown;
}

/** Specialises a clause until it excludes the negatives, if it can. The body that it starts with is kept. */
export function growClause(start: HornClause, examples: Examples, language: Language): Work<Grown> {
  return specialise(begin(start, examples), start.body.length, examples, language);
}

/** Grows one clause from each of the few openings with the best gain. */
export function* growFromFirstLiterals(
  start: HornClause,
  openings: readonly Extension[],
  width: number,
  examples: Examples,
  language: Language,
): Work<Grown[]> {
  const root = begin(start, examples);
  const trials: Candidacy[] = [];
  for (const opening of openings) {
    if (yield) break;
    const trial = attempt(root, opening, language);
    if (trial) trials.push(trial);
  }
  trials.sort((a, b) => b.gain - a.gain || b.growth.positives.length - a.growth.positives.length);
  const pure = Math.max(
    0,
    ...trials
      .filter(({ growth }) => growth.negatives.length === 0)
      .map(({ growth }) => examplesOf(growth.positives).size),
  );
  // Specialising can only lose positives, so an opening that has no more than a finished one cannot win.
  const hopeful = trials.filter(
    ({ growth }) => examplesOf(growth.positives).size >= pure + Math.sign(growth.negatives.length),
  );
  return yield* eachOf(hopeful.slice(0, width), ({ growth }) =>
    specialise(growth, growth.clause.body.length, examples, language),
  );
}
