import { fluentText } from "../../logic/valuation.js";
import { printFormula } from "../../pddl/print.js";
import { uniqueBy } from "../../support/collections.js";
import { plural } from "../../support/prose.js";
import type { Cause } from "../../trace/records.js";
import type { Experience } from "../evidence/experience.js";
import { tallyOf } from "../model/lotteries.js";
import { type MissGroup, outsideRatesOf } from "../model/miss-bits.js";
import { isHard, kindOfMiss, type Miss, type RuleTrial } from "../model/misses.js";
import type { ModelRule } from "../model/rules.js";
import { type Score, scoreOf } from "../model/score.js";
import type { LearningTask } from "../model/task.js";
import type { Account } from "./periods.js";
import { neighboursOf, undone } from "./search.js";

/** What one cause needs for all the evidence if it is behind a surprise, and what speaks for or against it. */
export interface Claim {
  readonly cause: string;
  readonly bits: number;
  readonly grounds: string;
  /** Whether a wrong reading would account for an earlier surprise too. */
  readonly isBlip?: boolean;
}

/** A step, and the atom or value that was not as expected. With neither, it is that the step was refused. */
interface SurprisingFact {
  readonly within: Experience;
  readonly fact?: string;
}

function isAbout({ within, fact }: SurprisingFact, miss: Miss | RuleTrial): boolean {
  if (miss.within !== within) return false;
  if ("shift" in miss) return miss.shift.size === 1 && (fact?.startsWith(`(= ${fluentText(miss.shift)} `) ?? false);
  return "fact" in miss && miss.fact ? printFormula(miss.fact) === fact : "isHit" in miss ? miss.isHit : true;
}

function groundsAgainst(task: LearningTask, cause: Cause, { misses, dependsOn, isBlip }: MissGroup): string {
  const rates = outsideRatesOf(task);
  const count = `${task.weigh(new Set(misses.map(({ within }) => within)))} of ${plural(task.weigh(task.examples), "step")}`;
  if (cause === "outside")
    return `such a change came unforeseen in ${rates.countOf(kindOfMiss(misses[0]))} of the ${plural(rates.cycles, "other cycle")}`;
  if (cause === "wrong-reading")
    return isBlip
      ? "it was a surprise when last seen, and is now as it was expected then"
      : "no later look has shown it to be wrong";
  return cause === "unexplained" && dependsOn ? `it seems to depend on ${dependsOn}` : `it has come in ${count}`;
}

/** What one hypothesis puts a surprise down to. Where it misses it, each cause that could code that miss has a claim. */
function claimsOf(task: LearningTask, score: Score, surprise: SurprisingFact): Claim[] {
  const { name } = task.operator;
  const group = score.groups.find(({ misses }) => misses.some((miss) => isAbout(surprise, miss)));
  if (group)
    return Object.entries(group.bits).map(([cause, bits = Number.POSITIVE_INFINITY]) => ({
      cause,
      bits: score.bits - group.least + bits,
      grounds: groundsAgainst(task, cause as Cause, group),
      isBlip: group.isBlip,
    }));
  const [rule, trials] =
    [...score.outcomes.trials].find(([, own]) => own.some((each) => isAbout(surprise, each))) ?? [];
  if (rule && trials) {
    const [hits, others] = tallyOf(task, trials);
    const did =
      rule.kind !== "outcome"
        ? `had the effect ${rule.text}`
        : rule.like
          ? `did what ${rule.like} does`
          : "did nothing";
    const dependsOn = score.dependsOn.get(rule);
    const grounds = `${name} ${did} in ${hits} of ${plural(hits + others, rule.kind === "outcome" ? "step" : "case")}${dependsOn ? `, and that seems to depend on ${dependsOn}` : ""}`;
    return [{ cause: rule.mode === "chance" ? "chance" : "unexplained", bits: score.bits, grounds }];
  }
  const isNeeded = (each: ModelRule): boolean =>
    scoreOf(task, undone(score.hypothesis, each)).misses.some((miss) => isAbout(surprise, miss));
  const edit = score.hypothesis.find((each) => !task.draft.includes(each) && isNeeded(each));
  const wrong = task.weigh(new Set(score.misses.filter(isHard).map(({ within }) => within)));
  const steps = task.weigh(task.examples);
  const grounds = `${edit ? `with ${edit.text}` : "with no new rule"}, ${name} fits ${steps - wrong} of ${plural(steps, "step")}`;
  return [{ cause: edit?.proposer ?? "wrong-operator", bits: score.bits, grounds }];
}

/** For each cause, the best hypothesis that puts a surprise down to it. The best comes first. This is where a surprise is scored. */
export function claimsOn(account: Account, surprise: SurprisingFact): Claim[] {
  const { task, best, rivals, past, unchanged } = account;
  const pool = new Set([best, ...rivals, ...neighboursOf(task, best.hypothesis)]);
  const own = [...pool]
    .flatMap((score) => claimsOf(task, score, surprise))
    .map((claim) => ({
      ...claim,
      bits: past + claim.bits,
      ...(unchanged && claim.cause === "wrong-operator" && { cause: "change" }),
    }));
  const all = [...own, ...(unchanged ? claimsOn(unchanged, surprise) : [])].filter(({ bits }) => Number.isFinite(bits));
  return uniqueBy(
    all.sort((a, b) => a.bits - b.bits),
    ({ cause }) => cause,
  );
}
