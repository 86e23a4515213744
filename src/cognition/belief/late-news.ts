import type { Evidence } from "../../learning/evidence/evidence.js";
import type { Occurrence } from "../../learning/evidence/experience.js";
import { WAIT } from "../../learning/evidence/transition.js";
import { CULPRIT_WEIGHT } from "../../learning/priors.js";
import { Sight } from "../../logic/coverage.js";
import type { Step } from "../../logic/step.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom } from "../../pddl/syntax.js";
import { maxBy, sum } from "../../support/collections.js";
import type { Mind } from "../mind.js";
import { showsMoreOnSecondLook } from "./second-look.js";
import type { LateNews } from "./senses.js";

/** The weight of all that is not the agent's doing, and the share that makes a step the culprit. */
const ELSEWHERE = 2;
const DOMINANT = 0.7;
/** How far back in an episode a late discovery may be put down to a step. */
const RECENT = 100;

/**
 * A fact that was out of sight is no evidence about the last step, but may be about some step since it was last seen.
 * It returns nothing if that is the last step after all.
 */
export function lateNewsOf(
  fact: Atom,
  mind: Mind,
  step: Step | undefined,
  promised: readonly Atom[],
): LateNews | undefined {
  const recent = mind.knowledge.evidence.episode.slice(-RECENT);
  const text = printFormula(fact);
  if (promised.some((each) => printFormula(each) === text)) return undefined;
  const wasSet = ({ before, after = before }: Occurrence): boolean => before.has(fact) !== after.has(fact);
  const seenAt = recent.findLastIndex(({ sight }) => sight?.covers(fact) ?? true);
  const since = recent.slice(Math.max(seenAt + 1, recent.findLastIndex(wasSet)));
  const weightOf = (each: Step | undefined, isEdge: boolean): number => {
    const named = fact.args.filter((object) => each?.args.includes(object)).length;
    if (!each || each === WAIT || (named === 0 && fact.args.length > 0)) return CULPRIT_WEIGHT.other;
    // The steps that take a place out of sight and bring it back name it for that reason alone.
    const isPassing = isEdge && !showsMoreOnSecondLook(mind.knowledge.looks);
    return CULPRIT_WEIGHT[isPassing ? "passing" : named === fact.args.length ? "own" : "shared"];
  };
  const suspects = since.map((each, i) => ({
    each,
    weight: wasSet(each) ? CULPRIT_WEIGHT.promised : weightOf(each.after && each.step, i === 0),
  }));
  const last = weightOf(step, true);
  const total = ELSEWHERE + last + sum(suspects.map(({ weight }) => weight));
  if (last >= DOMINANT * total) return undefined;
  const best = maxBy(suspects, ({ weight }) => weight);
  const suspicion = Math.max(last, best?.weight ?? 0) / total;
  return { fact, suspicion, culprit: suspicion >= DOMINANT ? best?.each : undefined };
}

/** Corrects what it remembers of a fact: as the doing of a step, or with none as having been so all along. */
export function backdate(evidence: Evidence, fact: Atom, truth: boolean, culprit?: Occurrence): void {
  const recent = evidence.episode.slice(-RECENT);
  const text = printFormula(fact);
  const first = culprit ? recent.findIndex(({ time, step }) => time === culprit.time && step === culprit.step) : 0;
  for (const [i, entry] of first < 0 ? [] : recent.slice(first).entries()) {
    const after = entry.after?.setting(fact, truth);
    if (!culprit || i > 0) evidence.amend(entry, { before: entry.before.setting(fact, truth), after });
    else
      evidence.amend(entry, {
        after,
        sight: new Sight([...(entry.sight?.parts ?? []), { complete: [text] }]),
        unexpected: [...(entry.unexpected ?? []), text],
        surprising: true,
      });
  }
}
