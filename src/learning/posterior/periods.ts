import { maxBy, sum } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import { WAIT } from "../evidence/transition.js";
import { isHard, isIdle } from "../model/misses.js";
import type { Instance } from "../model/replay.js";
import { type Hypothesis, isElaborate, rulesIn, statedIn } from "../model/rules.js";
import { type Score, scoreOf } from "../model/score.js";
import { ALL_TIME, LearningTask, type Period } from "../model/task.js";
import type { RuleProposer } from "../proposers/proposer.js";
import { inMode, narrowed } from "../proposers/uncertain.js";
import { bestOf, polished, search } from "./search.js";

/** So many of the latest surprises are tried as the date of a change, and so many of those searched in full. */
const [DATES_TRIED, DATES_SEARCHED] = [6, 1];
/** After so many steps without a miss, it asks whether what used to be chance has ended. */
const SETTLED_STEPS = 20;
/** An effect goes both ways if the rarer is this share of the commoner. */
const BOTH_WAYS = 0.1;

/** One part of an operator through time: the dates at which it changed, and the rivals for what it has been since the last. */
export interface Account {
  readonly dates: readonly number[];
  readonly task: LearningTask;
  readonly rivals: readonly Score[];
  readonly best: Score;
  /** The bits for the earlier periods and the dates, and for the whole. */
  readonly past: number;
  readonly bits: number;
  /** The account that lost to this one, if this has a change that is new. */
  readonly unchanged?: Account;
}

/** Sets the task for a period. With no `draft` it is the first. */
export type TaskMaker = (period: Period, draft?: Hypothesis) => Work<LearningTask>;

/** Finds the best account of one part. A change costs its date and a second set of edits. */
export class PeriodSearch {
  constructor(
    private readonly taskFor: TaskMaker,
    private readonly proposers: readonly RuleProposer[],
    /** The accounts of periods that are over, which later evidence leaves as they are. */
    private readonly closed: Map<string, Account>,
  ) {}

  /** @param known The dates of the changes that are believed so far. */
  *run(known: readonly number[]): Work<Account> {
    const kept = yield* this.#account(known, ALL_TIME.to);
    const { task, best } = kept;
    const isStrained =
      best.misses.some(isHard) || best.hypothesis.some((rule) => !task.draft.includes(rule) && isElaborate(rule));
    if (!isStrained || !task.context.priors.has("change") || task.operator.name === WAIT.operator) return kept;
    // What seemed to be a change may turn out to depend on the state, or to have come at another time.
    const bases = known.length > 0 ? [kept, yield* this.#account(known.slice(0, -1), ALL_TIME.to)] : [kept];
    const unchanged = maxBy(bases, ({ bits }) => -bits) as Account;
    const trials: Account[] = [];
    for (const base of bases)
      for (const date of new Set([...datesFor(base), ...settledSince(base)]))
        if (!(yield) && (yield* this.#mayPay(base, date, unchanged.bits))) trials.push(yield* this.#sketch(base, date));
    let winner = unchanged;
    for (const { dates } of trials.sort((a, b) => a.bits - b.bits).slice(0, DATES_SEARCHED)) {
      const rival = yield* this.#account(dates, ALL_TIME.to);
      if (rival.bits < winner.bits) winner = { ...rival, unchanged };
    }
    return winner;
  }

  /** An account with one more change, by quick searches. It only says which dates deserve a full one. */
  *#sketch(base: Account, date: number): Work<Account> {
    const { context, written, part, draft, period } = base.task;
    const quick = { ...context, isQuick: true };
    const early = new LearningTask(quick, written, part, draft, { from: period.from, to: date });
    const before = bestOf(yield* search(early, this.proposers, base));
    const task = new LearningTask(quick, written, part, nextDraft(before), { ...ALL_TIME, from: date });
    const rivals = yield* search(task, this.proposers);
    const [best, past] = [bestOf(rivals), base.past + before.bits + dateBits(early)];
    return { dates: [...base.dates, date], task, rivals, best, past, bits: past + best.bits };
  }

  /** Goes on from an earlier account with the same dates. */
  resume(earlier: Account): Work<Account> {
    return this.#account(earlier.dates, ALL_TIME.to, earlier);
  }

  /** A quick look at whether the steps before a date are so much easier by themselves that a change could be worth its price. */
  *#mayPay({ task, best, past }: Account, date: number, toBeat: number): Work<boolean> {
    const early = new LearningTask(task.context, task.written, task.part, task.draft, {
      from: task.period.from,
      to: date,
    });
    return !(yield) && past + polished(early, scoreOf(early, best.hypothesis)).bits + dateBits(early) < toBeat;
  }

  *#account(dates: readonly number[], to: number, resumed?: Account): Work<Account> {
    const key = `${dates} ${to}`;
    const known = this.closed.get(key);
    if (known) return known;
    const from = dates.at(-1) ?? 0;
    const earlier = dates.length > 0 ? yield* this.#account(dates.slice(0, -1), from) : undefined;
    const draft = earlier && nextDraft(earlier.best);
    const task = yield* this.taskFor({ from, to }, draft);
    const rivals = yield* search(task, this.proposers, resumed);
    const [best, past] = [bestOf(rivals), earlier ? earlier.bits + dateBits(earlier.task) : 0];
    const account = { dates, task, rivals, best, past, bits: past + best.bits };
    if (to < ALL_TIME.to) this.closed.set(key, account);
    return account;
  }
}

/** What one period ends with is what the next starts from. */
function nextDraft({ hypothesis }: Score): Hypothesis {
  return statedIn(hypothesis).map((rule) => ({ ...rule, origin: undefined }));
}

/** @param early The task of the period that the change ends. */
function dateBits(early: LearningTask): number {
  return early.priorOf("change", early.period.from > 0) + Math.log2(early.weigh(early.examples) + 1);
}

/** Whether the unsure effects have often come and often failed to since a date. Then that is not when the world settled into a new way. */
function goesBothWays({ task, best }: Account, date: number): boolean {
  const countLater = (instances: readonly Instance[]): number =>
    instances.filter(({ within }) => within.latest?.time >= date && !isIdle(task, within)).length;
  const counts = rulesIn(best.hypothesis, "effect")
    .filter(({ mode }) => mode !== "sure")
    .map((rule) => [task.replay.recordOf(rule).hits, task.replay.recordOf(rule).fails].map(countLater));
  const [few, many] = [Math.min, Math.max].map((pick) => sum(counts.map((each) => pick(...each))));
  return few > 1 && few > BOTH_WAYS * many;
}

/** The hypothesis with a condition in the place of chance, going by the later half of the steps alone. */
function firmedUp(task: LearningTask, { hypothesis }: Score): Score[] {
  const unsure = rulesIn(hypothesis, "effect").filter(({ mode }) => mode !== "sure");
  if (unsure.length === 0) return [];
  const { context, written, part, draft, period, examples } = task;
  const times = examples.flatMap((each) => task.occurrencesOf(each).map(({ time }) => time)).sort((a, b) => a - b);
  const late = new LearningTask(context, written, part, draft, { ...period, from: times[times.length >> 1] });
  const firm = unsure.flatMap((rule) => narrowed(late, rule).map((each) => inMode(each, "sure", task)));
  return firm.length > 0 ? [scoreOf(task, [...hypothesis.filter(({ mode }) => mode === "sure"), ...firm])] : [];
}

/** The time since which the best rules without chance have been right, if chance seems to have ended so. */
function settledSince({ task, best, rivals }: Account): number[] {
  const sure = [...rivals, ...firmedUp(task, best)].filter(({ hypothesis }) =>
    hypothesis.every(({ mode }) => mode === "sure"),
  );
  if (sure.length === 0 || (sure.includes(best) && !best.misses.some(isHard))) return [];
  const endOf = ({ misses }: Score): number =>
    misses.reduce((last, miss) => Math.max(last, isHard(miss) ? miss.within.latest.time : 0), 0);
  const date = Math.min(...sure.filter(({ misses }) => misses.some(isHard)).map(endOf)) + 1;
  const later = task.examples.flatMap((each) => task.occurrencesOf(each)).filter(({ time }) => time >= date);
  return later.length >= SETTLED_STEPS ? [date] : [];
}

function datesFor(account: Account): number[] {
  const { task } = account;
  const first = task.examples.reduce(
    (least, each) => Math.min(least, task.occurrencesOf(each)[0].time),
    Number.POSITIVE_INFINITY,
  );
  // Taking a step again tells nothing more about when it began to go so.
  const surprises = task.examples.flatMap(
    (each) => task.occurrencesOf(each).find(({ surprising, time }) => surprising && time > first)?.time ?? [],
  );
  return surprises
    .sort((a, b) => b - a)
    .slice(0, DATES_TRIED)
    .filter((date) => !goesBothWays(account, date));
}
