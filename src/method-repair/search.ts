// Looks for the methods with the lowest score: the bits to state their edits to the draft, plus those for how the problems fare.

import { conjuncts } from "../pddl/formulas.js";
import { keeping } from "../pddl/networks.js";
import type { Atom, Domain, TaskMethod } from "../pddl/syntax.js";
import { maxBy } from "../support/collections.js";
import { turnTaker } from "../support/turns.js";
import type { MethodFault } from "../trace/records.js";
import type { TaskExample } from "./examples.js";
import { MethodBits } from "./method-bits.js";
import { type Failure, proposalsFor } from "./proposals.js";
import { cheapest, looserThan, stricterThan } from "./small-edits.js";
import { TaskMeanings } from "./task-meanings.js";
import { MethodTrial, type TrialResult } from "./trials.js";

/** The most items for one search: to find the task that fails, and to score a proposal on a whole problem. */
const ITEMS = { locating: 6000, scoring: 12_000 };
/** Every proposal gets a short search on the task that fails. The cheapest of those that are undecided get a longer one. */
const SCREENINGS = [
  { items: 500, count: Number.POSITIVE_INFINITY },
  { items: 8000, count: 30 },
  { items: 100_000, count: 2 },
];
/** All the searches of one repair get so many times the agent's own limit. Setting one up counts as some items too. */
const BUDGET = { times: 20, setUp: 100 };
/** The most edits, proposals that get the agent's whole limit, and conditions tried on a method that works. */
const MOST = { edits: 5, finalists: 3, conditions: 24 };
/** A search that gives up says little against a draft, so the draft gets so many times the agent's limit before it is blamed. */
const PATIENCE = 3;
/** Once some methods solve every problem, dearer ones are tried up to this many bits more. */
const MARGIN = 4;

type Methods = readonly TaskMethod[];

export interface ScoredMethods {
  readonly methods: Methods;
  /** For each problem, smallest first. */
  readonly results: readonly TrialResult[];
  readonly bits: number;
}

interface MethodSearchOptions {
  /** The model's operators, with the methods as their author wrote them. */
  readonly draft: Domain;
  readonly examples: readonly TaskExample[];
  readonly faults: ReadonlySet<MethodFault>;
  /** The most items that the agent's planner takes for one problem. */
  readonly limit: number;
}

export function isSolved({ answer }: TrialResult): boolean {
  return answer.outcome === "plan";
}

function withMethod(methods: Methods, method: TaskMethod): Methods {
  const at = methods.findIndex(({ name }) => name === method.name);
  return at < 0 ? [...methods, method] : methods.with(at, method);
}

function bestOf(all: readonly ScoredMethods[]): ScoredMethods {
  return maxBy(all, ({ bits }) => -bits) as ScoredMethods;
}

export class MethodSearch {
  readonly #bits: MethodBits;
  readonly #trials: MethodTrial[];
  readonly #written: Methods;
  readonly #takeTurns = turnTaker();
  #left: number;

  constructor(private readonly options: MethodSearchOptions) {
    const { draft, examples, limit } = options;
    const meanings = new TaskMeanings(draft, examples);
    this.#bits = new MethodBits(draft, meanings, examples);
    this.#written = draft.hierarchy?.methods ?? [];
    this.#trials = examples
      .toSorted((a, b) => a.objects.length - b.objects.length)
      .map((each) => new MethodTrial(draft, each, meanings));
    this.#left = BUDGET.times * limit;
  }

  /** @returns The methods as written, and the best that were found, which may be the same. */
  async run(current: Methods): Promise<{ written: ScoredMethods; best: ScoredMethods }> {
    await this.#dropHopeless();
    const written = await this.#scoreDraft();
    const found = [written];
    if (current !== this.#written && !written.results.every(isSolved))
      found.push(await this.#score(current, this.options.limit));
    for (const start of [...found]) if (!bestOf(found).results.every(isSolved)) found.push(await this.#climb(start));
    // Getting further in a problem guides the search, but only solving one justifies an edit.
    const solvedBy = ({ results }: ScoredMethods): number => results.filter(isSolved).length;
    const best = bestOf(found.filter((each) => each === written || solvedBy(each) > solvedBy(written)));
    return { written, best: best === written ? best : await this.#polish(best) };
  }

  /** No method can mend a problem whose goal the operators cannot reach. Any would seem to, where nothing shows what a task is for. */
  async #dropHopeless(): Promise<void> {
    const hasMethod = (name: string): boolean => this.#written.some(({ task }) => task.predicate === name);
    const isBlank = (task: Atom): boolean => !hasMethod(task.predicate) && !this.#bits.meanings.isUnderstood(task);
    for (const trial of this.#trials.splice(0)) {
      const { goal, network } = trial.example;
      const isAimless = conjuncts(goal).length === 0 && network.subtasks.some(isBlank);
      if (!isAimless && (await trial.mayBeSolvable())) this.#trials.push(trial);
    }
  }

  /** What a task is for is only a guess, so it is not held against a draft that solves the problem as it was put. */
  async #scoreDraft(): Promise<ScoredMethods> {
    const { draft, limit } = this.options;
    for (const [i, { example }] of this.#trials.entries()) {
      const plain = new MethodTrial(draft, example);
      if (conjuncts(example.goal).length === 0 && isSolved(await this.#try(plain, this.#written, limit)))
        if (!isSolved(await this.#try(this.#trials[i], this.#written, limit))) this.#trials[i] = plain;
    }
    const scored = await this.#score(this.#written, limit);
    const wasCutShort = scored.results.find((each) => !isSolved(each))?.answer.outcome === "gave-up";
    return wasCutShort ? this.#score(this.#written, PATIENCE * limit) : scored;
  }

  async #try(trial: MethodTrial, methods: Methods, items: number): Promise<TrialResult> {
    await this.#takeTurns();
    const result = await trial.run(methods, items);
    this.#left -= result.effort + BUDGET.setUp;
    return result;
  }

  /** It stops, with infinite bits, once they are over a bound. After a failure, the larger problems get only a short search. */
  async #score(methods: Methods, items: number, bound: number = Number.POSITIVE_INFINITY): Promise<ScoredMethods> {
    const results: TrialResult[] = [];
    let bits = this.#bits.ofAll(methods);
    for (const trial of this.#trials) {
      const isLost = !results.every(isSolved);
      results.push(await this.#try(trial, methods, isLost ? Math.min(items, ITEMS.locating) : items));
      bits += results[results.length - 1].bits;
      if (bits >= bound) return { methods, results, bits: Number.POSITIVE_INFINITY };
    }
    return { methods, results, bits };
  }

  /** By bisection. */
  async #locate({ methods, results }: ScoredMethods, at: number): Promise<Failure> {
    const whole = this.#trials[at];
    const attempt = async (count: number): Promise<Failure["earlier"]> => {
      const trial = whole.prefix(count);
      return { trial, result: await this.#try(trial, methods, ITEMS.locating) };
    };
    let [low, high] = [0, whole.example.network.subtasks.length];
    let [earlier, failing] = [await attempt(0), { trial: whole, result: results[at] }];
    while (high - low > 1) {
      const middle = Math.min(2 * low + 1, (low + high) >> 1);
      const found = await attempt(middle);
      if (isSolved(found.result)) [low, earlier] = [middle, found];
      else [high, failing] = [middle, found];
    }
    return { trial: failing.trial, earlier, isProved: failing.result.answer.outcome === "unsolvable" };
  }

  #usesIn({ methods, results }: ScoredMethods): Parameters<typeof stricterThan>[1] {
    return results.flatMap((result, i) => this.#trials[i].replay(methods, result).uses);
  }

  async #climb(start: ScoredMethods): Promise<ScoredMethods> {
    const [path, hopeless] = [[start], new Set<number>()];
    while (path.length + hopeless.size <= MOST.edits && this.#left > 0) {
      const last = path[path.length - 1];
      const at = last.results.findIndex((each, i) => !isSolved(each) && !hopeless.has(i));
      if (at < 0) break;
      const next = await this.#mend(last, at);
      if (next) path.push(next);
      else hopeless.add(at);
    }
    return bestOf(path);
  }

  /** The best single edit that gets past the first failure in a problem. The cheapest are tried first. */
  async #mend(from: ScoredMethods, at: number): Promise<ScoredMethods | undefined> {
    const [bits, { methods }] = [this.#bits, from];
    const failure = await this.#locate(from, at);
    const { trial, result } = failure.earlier;
    const uses = [...this.#usesIn(from), ...trial.replay(methods, result).uses];
    const proposals = (await proposalsFor(failure, methods, uses, this.options.faults, bits))
      .map((method) => ({ method, price: bits.ofAll(withMethod(methods, method)) }))
      .sort((a, b) => a.price - b.price);
    const passed: ScoredMethods[] = [];
    let enough = Number.POSITIVE_INFINITY;
    let waiting = proposals;
    for (const { items, count } of SCREENINGS) {
      const undecided: typeof proposals = [];
      for (const { method, price } of waiting.slice(0, count)) {
        if (price > enough || this.#left <= 0) break;
        const edited = withMethod(methods, method);
        const { answer, effort } = await this.#try(failure.trial, edited, items + 2 * result.effort);
        if (answer.outcome === "gave-up") undecided.push({ method, price });
        if (answer.outcome !== "plan") continue;
        const bound = Number.isFinite(enough) ? bestOf(passed).bits : undefined;
        const scored = await this.#score(edited, Math.max(ITEMS.scoring, effort), bound);
        passed.push(scored);
        if (Number.isFinite(scored.bits) && scored.results.every(isSolved)) enough = Math.min(enough, price + MARGIN);
      }
      waiting = undecided;
    }
    if (passed.length === 0) return undefined;
    if (Number.isFinite(enough)) return bestOf(passed);
    const finalists: ScoredMethods[] = [];
    for (const each of passed.sort((a, b) => a.bits - b.bits).slice(0, MOST.finalists)) {
      const wasCutShort = each.results.find((own) => !isSolved(own))?.answer.outcome === "gave-up";
      if (!finalists.some(({ results }) => results.every(isSolved)))
        finalists.push(wasCutShort && this.#left > 0 ? await this.#score(each.methods, this.options.limit) : each);
    }
    return bestOf(finalists);
  }

  /** The variants of an edited method: as it was written, with less of what was added, or with a condition that spares search. */
  *#variantsOf(method: TaskMethod, from: ScoredMethods): Generator<Methods> {
    const [bits, { methods }] = [this.#bits, from];
    const written = bits.writtenAs(method);
    const isCheaper = (each: TaskMethod): boolean => bits.of(each) < bits.of(method);
    yield written ? withMethod(methods, written) : methods.filter((each) => each !== method);
    if (!this.options.faults.has("wrong-method-precondition") && written) return;
    const shorter = method.subtasks.map((_, at) => keeping(method, (i) => i !== at));
    const added = shorter.filter((_, at) => !written?.subtasks.includes(method.subtasks[at]));
    for (const each of written ? [...added, ...looserThan(method)].filter(isCheaper) : [])
      yield withMethod(methods, each);
    for (const each of cheapest(stricterThan(method, this.#usesIn(from), bits), MOST.conditions, bits))
      yield withMethod(methods, each);
  }

  async #polish(start: ScoredMethods): Promise<ScoredMethods> {
    let best = start;
    const items = Math.min(
      this.options.limit,
      2 * Math.max(...start.results.filter(isSolved).map(({ effort }) => effort)),
    );
    for (let earlier: ScoredMethods | undefined; earlier !== best; ) {
      earlier = best;
      for (const method of earlier.methods.filter((each) => this.#bits.writtenAs(each) !== each))
        for (const methods of this.#variantsOf(method, earlier))
          if (this.#left > -this.options.limit) best = bestOf([best, await this.#score(methods, items, best.bits)]);
    }
    return best;
  }
}
