import { effectParts, partsOf, withEffect } from "../../pddl/chance.js";
import { isEmpty, updatesOf } from "../../pddl/clauses.js";
import { conjuncts, namesOf } from "../../pddl/formulas.js";
import { printDuration, printFormula, printOperator, printTyped } from "../../pddl/print.js";
import { isSnap, momentOf, type Snaps, snapsOf } from "../../pddl/snaps.js";
import { and, type ChanceEffect, type Domain, type Formula, type Operator } from "../../pddl/syntax.js";
import { isSameList, maxBy, obtain } from "../../support/collections.js";
import { eachOf, type Work } from "../../support/work.js";
import type { Experience } from "../evidence/experience.js";
import { isPossible, WAIT } from "../evidence/transition.js";
import { isHard, outcomesUnder } from "../model/misses.js";
import { rulesOf, type SchemaPart, withSureEffect } from "../model/rules.js";
import { type LearningContext, LearningTask } from "../model/task.js";
import { carriedOver } from "../numbers/comparisons.js";
import { EDIT_BITS } from "../priors.js";
import type { Explanations } from "../proposers/all.js";
import { cautiousPrecondition } from "../proposers/cautious.js";
import { inLikeliestOrder } from "../proposers/orders.js";
import { type Account, PeriodSearch, type TaskMaker } from "./periods.js";

/** For each part of an operator, the times at which the world changed it. */
export type ChangeDates = Readonly<Record<SchemaPart, readonly number[]>>;

export const NO_CHANGES: ChangeDates = { precondition: [], effect: [] };

/** What the posterior is over. */
export interface PosteriorInputs extends LearningContext, Explanations {
  readonly changes: ReadonlyMap<string, ChangeDates>;
  /** For each operator, the parameters that its draft lacked. */
  readonly added?: ReadonlyMap<string, readonly string[]>;
}

/** Accounts that were worked out for one operator, with what they were worked out from. They only save time. */
interface Shelf {
  readonly basis: readonly unknown[];
  readonly closed: Map<string, Account>;
  latest?: { readonly key: string; readonly account: Account };
  /** The number of steps at which the next full search is due. */
  dueAt?: number;
}

/** Once a full search has left so many steps without a sure rule, the next waits until the steps since the last change have grown by this share. After `many`, it waits until they have doubled. */
const BACK_OFF = { steps: 4, growth: 0.3, many: 12 };

function unsureSteps({ best: { misses, outcomes } }: Account): number {
  const drawn = [...outcomes.trials].flatMap(([rule, trials]) =>
    trials.filter(({ isHit }) => isHit === (rule.origin === undefined)),
  );
  return new Set([...misses.filter(isHard), ...drawn].map(({ within }) => within)).size;
}

/** Whether the best hypothesis gets every step right, also those that have come since. They cannot have helped a rival. */
function stillFits({ task: { context, written, part, draft, period }, best }: Account): boolean {
  const isSure = best.hypothesis.every(({ mode }) => mode === "sure");
  return (
    isSure &&
    outcomesUnder(new LearningTask(context, written, part, draft, period), best.hypothesis).misses.length === 0
  );
}

const shelves = new WeakMap<readonly Experience[], Map<string, Shelf>>();

const WAITING: Operator = { name: WAIT.operator, parameters: [], precondition: and([]), effect: and([]), costs: [] };

/**
 * An end's draft, less the effects that its start has turned out to have, and the conditions that turn out to hold over
 * all. Those have moved, which is one edit. Left where they are they would never matter, so no step could refute them.
 */
function withoutMoved(end: Operator, given: Domain, model: Domain): Operator {
  const [written, believed] = [given, model].map((domain) => {
    const [start, during] = snapsOf(domain, end.name) as Snaps;
    const effects = effectParts(start.effect).filter(({ kind }) => kind !== "update");
    return { effects: effects.map(printFormula), conditions: conjuncts(during.precondition).map(printFormula) };
  });
  const staying = <T extends Formula | ChanceEffect>(parts: readonly T[], of: keyof typeof written): T[] =>
    parts.filter((part) => written[of].includes(printFormula(part)) || !believed[of].includes(printFormula(part)));
  const [effects, conditions] = [effectParts(end.chance ?? end.effect), conjuncts(end.precondition)];
  const [left, needed] = [staying(effects, "effects"), staying(conditions, "conditions")];
  if (left.length + needed.length === effects.length + conditions.length) return end;
  return withEffect({ ...end, precondition: and(needed) }, and(left));
}

/** The best few models of each operator. Each is derived afresh from the given one and all the evidence, so a guess since refuted is withdrawn. */
export class Posterior {
  constructor(readonly inputs: PosteriorInputs) {}

  given(name: string): Operator {
    const { given, model } = this.inputs;
    const operator = given.operators.find((each) => each.name === name) ?? WAITING;
    return momentOf(name) === "at end" ? withoutMoved(operator, given, model) : operator;
  }

  /** The accounts of an operator's effect and precondition, with its parameters in the order that scores best. */
  *accountsOf(name: string): Work<Record<SchemaPart, Account>> {
    const given = this.given(name);
    const successes = this.inputs.evidence.of(name).filter(({ after }) => after);
    const { parameters } = inLikeliestOrder(partsOf(given).core, successes);
    // The parts of a durative action share their parameters.
    const orders = parameters === given.parameters || isSnap(given) ? [given] : [given, { ...given, parameters }];
    const rivals = yield* eachOf(orders, (each) => this.#bothParts(each));
    const bitsOf = ({ effect, precondition }: Record<SchemaPart, Account>): number =>
      effect.bits +
      precondition.bits +
      (printTyped(effect.task.written.parameters) === printTyped(given.parameters) ? 0 : EDIT_BITS.swap);
    return maxBy(rivals, (each) => -bitsOf(each)) as Record<SchemaPart, Account>;
  }

  *#bothParts(written: Operator): Work<Record<SchemaPart, Account>> {
    const effect = yield* this.effectOf(written);
    const believed = withSureEffect(partsOf(written).core, effect.best.hypothesis);
    const { inputs } = this;
    const added = inputs.added?.get(written.name) ?? [];
    const core = partsOf(written).core;
    const isOpen = isEmpty(core) || added.length > 0;
    const { duration = [] } = inputs.model.operators.find(({ name }) => name === written.name) ?? {};
    const key = `${inputs.evidence.versionOf(written.name)} ${printDuration(duration)} ${printFormula(believed.effect)} ${isOpen && Math.ceil(Math.log(inputs.evidence.size) / Math.log(1 + BACK_OFF.growth))}`;
    const precondition = yield* this.#shelved(written, "precondition", key, function* (context, period, draft) {
      const plain = new LearningTask(context, believed, "precondition", draft ?? rulesOf(core, "precondition"), period);
      if (draft) return plain;
      const successes = plain.examples.filter(isPossible);
      const attempts = { successes, refusals: plain.examples.filter((each) => !isPossible(each)) };
      const conditions = [
        ...carriedOver(core, updatesOf(believed), plain.vocabulary, attempts),
        ...(isOpen && successes.length > 0 ? yield* cautiousPrecondition(plain, core, added) : []),
      ];
      const presumed = { ...believed, precondition: and(conditions) };
      return new LearningTask(context, presumed, "precondition", rulesOf(presumed, "precondition"), period);
    });
    return { effect, precondition };
  }

  /** The given operator, with its parameters in the order that the model has them in now. */
  ordered(name: string): Operator {
    const given = this.given(name);
    const { parameters = [] } = this.inputs.model.operators.find((each) => each.name === name) ?? {};
    // A user's learner may have named them otherwise.
    return given.parameters.every((each) => namesOf(parameters).includes(each.name)) ? { ...given, parameters } : given;
  }

  effectOf(written: Operator): Work<Account> {
    const { evidence } = this.inputs;
    // What happened in other cycles bears on this operator only through their surprises.
    const key = `${evidence.versionOf(written.name, "taken")} ${evidence.surprises.length}`;
    return this.#shelved(written, "effect", key, function* (context, period, draft) {
      yield;
      return new LearningTask(context, written, "effect", draft ?? rulesOf(written, "effect"), period);
    });
  }

  *#shelved(
    written: Operator,
    part: SchemaPart,
    key: string,
    taskFor: (context: LearningContext, ...args: Parameters<TaskMaker>) => Work<LearningTask>,
  ): Work<Account> {
    const { evidence, findings, priors, given, changes, proposers } = this.inputs;
    const { causes, outside, slipRate, uncheckedUntil } = findings;
    const basis = [given, priors, causes, outside, slipRate, uncheckedUntil, Object.keys(findings.gauges).length];
    const own = obtain(shelves, evidence.ledgerOf(written.name), () => new Map());
    const name = `${part} ${written.name} ${printTyped(written.parameters)} ${isSnap(written) && printOperator(written)}`;
    if (!isSameList(own.get(name)?.basis, basis)) own.set(name, { basis, closed: new Map() });
    const shelf = own.get(name) as Shelf;
    if (shelf.latest?.key === key) return shelf.latest.account;
    const dates = priors.has("change") ? (changes.get(written.name) ?? NO_CHANGES)[part] : [];
    const [earlier, steps] = [shelf.latest?.account, evidence.cyclesOf(written.name)];
    const isQuick =
      earlier !== undefined &&
      steps < (shelf.dueAt ?? 0) &&
      (unsureSteps(earlier) >= BACK_OFF.steps || stillFits(earlier));
    const periods = new PeriodSearch(
      (...args) => taskFor({ ...this.inputs, isQuick }, ...args),
      proposers,
      shelf.closed,
    );
    const account = yield* isQuick ? periods.resume(earlier) : periods.run(dates);
    const growth = unsureSteps(account) < BACK_OFF.many ? BACK_OFF.growth : 1;
    if (!isQuick) shelf.dueAt = steps + growth * account.task.weigh(account.task.examples);
    shelf.latest = { key, account };
    return account;
  }
}
