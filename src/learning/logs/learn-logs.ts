import { checkLog } from "../../logic/logs/check-log.js";
import type { Log } from "../../logic/logs/log-reader.js";
import { conjuncts } from "../../pddl/formulas.js";
import { refuseHierarchy } from "../../pddl/networks.js";
import { printDomain, printFormula } from "../../pddl/print.js";
import type { DomainFile } from "../../pddl/read-domain.js";
import { rewriteDomain } from "../../pddl/rewrite.js";
import { refuseTime } from "../../pddl/snaps.js";
import type { Domain } from "../../pddl/syntax.js";
import { groupBy } from "../../support/collections.js";
import { wilson } from "../../support/odds.js";
import { plural } from "../../support/prose.js";
import { paced, type Work } from "../../support/work.js";
import type { InventionReport } from "../../trace/records.js";
import type { Invention } from "../invention/invention.js";
import { falseAtStart, isDeclared } from "../invention/invention-pddl.js";
import { reportOfInvention } from "../invention/invention-report.js";
import { tellRule, withComments } from "../invention/invention-words.js";
import { type Latch, priceOf } from "../invention/latch.js";
import { LatchSearch } from "../invention/latch-search.js";
import { Roles } from "../invention/roles.js";
import { OUTCOME, type StepExample } from "../invention/tally.js";
import { vocabularyIn } from "./actions.js";
import { examplesIn, type LogExamples, type WrittenCondition } from "./examples.js";
import { type LifeCycle, lifeCyclesIn } from "./life-cycles.js";
import { withActions, withLatches } from "./log-model.js";

/** The share of the steps, from the end, on which a model of the others is tested. */
const HELD_OUT = 0.2;
const LONGEST_DETAIL = 200;
/** A model that gets more than this share of those wrong is not to be relied on, and one below the other share can be used. */
const WRONG_SHARE = { poor: 0.1, good: 0.02 };

/** Some calls of one action that the model gets wrong. */
export interface LogMisses {
  readonly action: string;
  /** They `failed` though the model allows them, or `worked` though it does not. */
  readonly outcome: "failed" | "worked";
  readonly steps: number;
  /** The first, as its file and line, and its error or the model's objection. */
  readonly place: string;
  readonly detail: string;
}

/** What was learned from some logs. */
export interface LogReport {
  /** In plain words, whether the model can be used. */
  readonly advice: string;
  readonly isUsable: boolean;
  /** The model, as PDDL. */
  readonly model: string;
  readonly fit: { readonly steps: number; readonly wrong: number };
  /** The same for the last fifth of the steps, and a model that was learned without them. */
  readonly heldOut: { readonly steps: number; readonly wrong: number };
  readonly inventions: readonly InventionReport[];
  /** The values of arguments with which an action has always failed, such as "ship with ?speed = warp". The model forbids them. */
  readonly refusedValues: readonly string[];
  /** The preconditions of a given model that the logs refute. */
  readonly removed: readonly string[];
  readonly unexplained: readonly LogMisses[];
  readonly lifeCycles: readonly LifeCycle[];
}

export function tellMisses({ action, outcome, steps, place, detail }: LogMisses): string {
  const difference =
    outcome === "failed" ? "failed, though the model allows it" : "worked, though the model forbids it";
  return `in ${plural(steps, "call")}, ${action} ${difference}; first at ${place}: ${detail}`;
}

function* searchIn(
  { examples, written }: LogExamples,
  roles: Roles,
  count: number,
  earlier: readonly Latch[],
): Work<LatchSearch<WrittenCondition>> {
  const rivals = written.map((each) => ({ ...each, forbidden: each.forbidden.filter(({ id }) => id < count) }));
  const search = new LatchSearch({
    roles,
    examples: examples.slice(0, count),
    rivals,
  });
  search.resume(earlier);
  yield* search.run();
  return search;
}

function byOperator(examples: readonly StepExample[]): Map<string, StepExample[]> {
  return groupBy(
    examples.filter(({ outcome }) => outcome <= OUTCOME.refused),
    ({ operator }) => operator,
  );
}

function* missesIn(
  logs: readonly Log[],
  domain: Domain,
  inventions: readonly Invention[],
): Work<Pick<LogReport, "fit" | "unexplained">> {
  const start = { init: [], closed: falseAtStart(inventions, domain) };
  const [misses, fit] = [new Map<string, LogMisses>(), { steps: 0, wrong: 0 }];
  for (const log of logs)
    for (const { call, objection } of checkLog(domain, log, start)) {
      yield;
      fit.steps++;
      if ((objection === undefined) === (call.error === undefined)) continue;
      fit.wrong++;
      const [action, outcome] = [call.name, objection ? "worked" : "failed"] as const;
      const first = misses.get(`${outcome} ${action}`) ?? {
        action,
        outcome,
        steps: 0,
        place: `${log.name}:${call.line}`,
        detail: objection ?? `${call.error}`.slice(0, LONGEST_DETAIL),
      };
      misses.set(`${outcome} ${action}`, { ...first, steps: first.steps + 1 });
    }
  return { fit, unexplained: [...misses.values()].sort((a, b) => b.steps - a.steps) };
}

function adviceFor({ steps, wrong }: LogReport["heldOut"], hasErrors: boolean, hasRules: boolean): string {
  if (!hasRules)
    return "Do not rely on this model: the logs show no rule, so it allows every call. To mend that, give longer logs, or some with errors.";
  const { high } = wilson(wrong, steps);
  const opinion =
    high <= WRONG_SHARE.good
      ? "The model can be used"
      : high <= WRONG_SHARE.poor
        ? "Use the model with care"
        : "Do not rely on this model yet";
  const habit = hasErrors ? "" : " The logs have no errors, so a rule in it may be only a habit.";
  return `${opinion}: learned without the last ${plural(steps, "step")}, it got ${wrong} of them wrong (at most ${Math.ceil(100 * high)}%).${habit}`;
}

function* reportOn(logs: readonly Log[], given: DomainFile | undefined): Work<LogReport> {
  const vocabulary = vocabularyIn(logs, given?.domain.operators ?? []);
  const [roles, blank] = [new Roles(vocabulary.actions, vocabulary), withActions(vocabulary.actions, given?.domain)];
  const all = yield* examplesIn(logs, blank, vocabulary.actions, roles);
  const { examples, written } = all;

  const count = Math.floor((1 - HELD_OUT) * examples.length);
  const [first, late] = [yield* searchIn(all, roles, count, []), byOperator(examples.slice(count))];
  const kept = first.rivals.map(({ formula }) => formula);
  const foreseen = new Set([
    ...first.latches.flatMap((latch) => priceOf(latch, late, roles)?.forbidden ?? []),
    ...written.flatMap(({ formula, forbidden }) => (kept.includes(formula) ? forbidden : [])),
  ]);
  const tests = [...late.values()].flat();
  const heldOut = {
    steps: tests.length,
    wrong: tests.filter((each) => foreseen.has(each) === (each.outcome === OUTCOME.taken)).length,
  };

  const { latches, rivals } = yield* searchIn(all, roles, examples.length, first.latches);
  const removed = written
    .map(({ formula }) => formula)
    .filter((each) => !rivals.some(({ formula }) => formula === each));
  const { domain, inventions } = withLatches(blank, latches, removed);
  const real = byOperator(examples);
  const hasErrors = examples.some(({ outcome }) => outcome === OUTCOME.refused);
  return {
    isUsable: latches.length + rivals.length > 0 && wilson(heldOut.wrong, heldOut.steps).high <= WRONG_SHARE.good,
    advice: adviceFor(heldOut, hasErrors, latches.length + rivals.length > 0),
    model: withComments(given ? rewriteDomain(given, domain) : printDomain(domain), inventions, domain),
    ...(yield* missesIn(logs, domain, inventions)),
    heldOut,
    inventions: inventions.flatMap((each, i) =>
      isDeclared(each) ? reportOfInvention(each, latches[i], domain, real, roles) : [],
    ),
    refusedValues: inventions
      .filter((each) => !isDeclared(each))
      .flatMap(({ needs }) => needs.map((each) => tellRule(each, domain))),
    removed: blank.operators.flatMap(({ name, precondition }) =>
      conjuncts(precondition).flatMap((each) => (removed.includes(each) ? `${name}: ${printFormula(each)}` : [])),
    ),
    lifeCycles: yield* lifeCyclesIn(logs, domain, inventions),
  };
}

/** What `learnFromLogs` may be given besides the logs. */
export interface LogOptions {
  /** A domain to start from. Its preconditions stay, unless the logs refute them. */
  readonly model?: DomainFile;
  readonly signal?: AbortSignal;
}

/**
 * Learns a model from steps alone: the actions, their types, and predicates that say when each can work. Each log is
 * read several times, and is never held whole.
 */
export async function learnFromLogs(logs: readonly Log[], { model, signal }: LogOptions = {}): Promise<LogReport> {
  if (model) refuseTime(model.domain, "learning from logs");
  if (model) refuseHierarchy("learning from logs", model.domain);
  return paced(reportOn(logs, model), Number.POSITIVE_INFINITY, signal);
}
