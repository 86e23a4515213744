import { OPEN_WORLD_BITS } from "../../learning/priors.js";
import { atomOf } from "../../logic/state.js";
import { rounded, sharesOf } from "../../support/odds.js";
import { changesIn, ENTER, type LocalTransition } from "../local-transition.js";
import type { OpenEvidence } from "../open-evidence.js";
import type { StepRule } from "../open-model.js";
import { type BackgroundChanges, bitsSaved, rateBits } from "./background.js";
import { type NeedContext, needsFor } from "./needs.js";
import { hiddenIn, outcomesIn } from "./outcomes.js";

/** Below this a rule is kept, so that an experiment can settle it. */
const LIKELY_COINCIDENCE = 0.9;

type UnnamedRule = Omit<StepRule, "name">;

/** A step with one rule lends it its name. Otherwise each adds the first kind that it faces, and then a number. */
export function named(rules: readonly UnnamedRule[]): StepRule[] {
  const taken = new Set<string>();
  return rules.map((rule) => {
    const { predicate } = atomOf(rule.step);
    const isAlone = rules.every((other) => other === rule || other.step !== rule.step);
    const plain = rule.facing && !isAlone ? `${predicate}-${rule.facing[0]}` : predicate;
    let name = plain;
    for (let number = 2; taken.has(name); number++) name = `${plain}-${number}`;
    taken.add(name);
    return { ...rule, name };
  });
}

/** The probability that a lone change comes by itself. Among many steps and kinds, some will meet such a change twice by luck. */
function coincidenceOf(
  change: string,
  rule: Pick<StepRule, "times" | "tries">,
  ruleBits: number,
  kinds: ReadonlySet<string> | undefined,
  evidence: OpenEvidence,
): number {
  let [hits, tries] = [0, 0];
  for (const step of [undefined, ...evidence.steps])
    for (const [kind, { count, changes }] of evidence.triesOf(step).byFacing)
      if (kinds?.has(kind) ?? true) [hits, tries] = [hits + (changes.get(change) ?? 0), tries + count];
  const saved = bitsSaved(rule.times, rule.tries, Math.max(0, hits - rule.times), Math.max(1, tries - rule.tries));
  // The rule's own luck is in what is saved already.
  const luck = rule.times < rule.tries ? rateBits(rule.times, rule.tries) : 0;
  return rounded(sharesOf([saved, ruleBits - luck + Math.log2(evidence.steps.length)])[0], 2);
}

/** An outcome gets a rule if that is shorter than leaving each of its changes unexplained. */
export function rulesOf(
  step: string,
  evidence: OpenEvidence,
  background: BackgroundChanges,
  context: NeedContext,
): UnnamedRule[] {
  const { all } = evidence.triesOf(step);
  const outcomes = outcomesIn(all, background, evidence.tops);
  const missBits = Math.log2(evidence.requests) + OPEN_WORLD_BITS.effect;
  const rules = outcomes.flatMap(({ effects, changes, tries, spoilt }) => {
    const own = new Set([...tries, ...spoilt]);
    const successes = tries.map(({ before }) => before);
    const kinds = new Set(successes.map(({ facing }) => facing));
    // A step that works on the cell ahead, and does other things before other kinds.
    const isTold =
      outcomes.some((other) => other.effects.cell) &&
      outcomes.every((other) => other.tries === tries || other.tries.every(({ before }) => !kinds.has(before.facing)));
    const mustFace = effects.cell !== undefined || isTold || step === ENTER;
    const lacksIt = (each: LocalTransition): boolean => {
      const excused = [...changesIn(each), ...hiddenIn(effects, each, evidence.tops)];
      return changes.some((change) => !excused.includes(change));
    };
    const failures = all.filter(
      (each) => !own.has(each) && (!mustFace || kinds.has(each.before.facing)) && lacksIt(each),
    );
    const { bits, ...needs } = needsFor(
      effects,
      successes,
      failures.map(({ before }) => before),
      mustFace,
      context,
    );
    const isWorthIt = bits + OPEN_WORLD_BITS.effect * changes.length < missBits * (tries.length + changes.length - 1);
    // Once is not enough for a change of the cell alone, which anything nearby may have caused.
    const isHearsay = tries.length === 1 && changes.length === 1 && effects.cell !== undefined;
    if (!isWorthIt || isHearsay) return [];
    const rule = { step, ...effects, ...needs };
    const coincidence =
      changes.length === 1 && step !== ENTER
        ? coincidenceOf(changes[0], rule, bits, effects.cell && kinds, evidence)
        : 0;
    // A value or a fact that nothing else has changed is given the benefit of the doubt.
    if (coincidence > LIKELY_COINCIDENCE && (effects.cell || background.changes.has(changes[0]))) return [];
    return coincidence > 0
      ? { ...rule, coincidence, confidence: rounded(rule.confidence * (1 - coincidence), 2) }
      : rule;
  });
  return rules.sort((a, b) => String(a.facing).localeCompare(String(b.facing), "en") || b.times - a.times);
}
