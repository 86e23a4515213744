import { OPEN_WORLD_BITS } from "../../learning/priors.js";
import { atomOf } from "../../logic/state.js";
import { changesIn, type LocalTransition } from "../local-transition.js";
import type { OpenEvidence } from "../open-evidence.js";
import type { StepRule } from "../open-model.js";
import type { BackgroundChanges } from "./background.js";
import { type NeedContext, needsFor } from "./needs.js";
import { hiddenIn, outcomesIn } from "./outcomes.js";

/** A step with one rule lends it its name. Otherwise each adds the first kind that it faces, and then a number. */
function named(step: string, rules: readonly Omit<StepRule, "name">[]): StepRule[] {
  const { predicate } = atomOf(step);
  const names = rules.map(({ facing }) => (rules.length > 1 && facing ? `${predicate}-${facing[0]}` : predicate));
  return rules.map((rule, i) => {
    const earlier = names.slice(0, i).filter((each) => each === names[i]).length;
    return { name: earlier > 0 ? `${names[i]}-${earlier + 1}` : names[i], ...rule };
  });
}

/** An outcome gets a rule if that is shorter than leaving each of its changes unexplained. */
export function rulesOf(
  step: string,
  evidence: OpenEvidence,
  background: BackgroundChanges,
  context: NeedContext,
): StepRule[] {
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
    const mustFace = effects.cell !== undefined || isTold;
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
    return isWorthIt && !isHearsay ? { step, ...effects, ...needs } : [];
  });
  return named(
    step,
    rules.sort((a, b) => String(a.facing).localeCompare(String(b.facing), "en") || b.times - a.times),
  );
}
