import type { Operator } from "../../pddl/syntax.js";
import { groupBy, sum } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import { isAnchored } from "./conjectures.js";
import type { Deviation } from "./deviations.js";
import { hitsOf, isPlain, stepsIn } from "./deviations.js";
import { byTime } from "./separation.js";

/** What one rate for like rules is favoured by, and the price of each further such rule. */
const POOLING_BITS = 4;
const LINK_BITS = 3;

/** Makes deviations stand or fall together as chance, given what their draws cost at one rate or in one lottery. */
function together(group: readonly Deviation[], rules: number, operatorBits: number, chanceBits: number): Deviation[] {
  const outside = sum(group.map(({ bits }) => bits.outside));
  const bits = { "wrong-operator": rules + operatorBits, chance: rules + chanceBits, outside };
  const total = (part: keyof Deviation["tally"]): number => sum(group.map(({ tally }) => tally[part]));
  const steps = stepsIn(group.flatMap(({ surprises }) => surprises)).length;
  const tally = { steps, surprises: total("surprises"), hits: total("hits"), openings: total("openings") };
  return group.map((each) => ({ ...each, bits, tally, isTied: group.some(({ isTied }) => isTied) }));
}

/** A step that reaches several neighbours alike does so at one rate, if that is shorter than a condition for each. */
export function pooled(deviations: readonly Deviation[], given: Operator, chanceBits: number): readonly Deviation[] {
  const linked = deviations.filter(
    ({ rule }) => rule.variables.length > 0 && rule.conditions.length === 1 && isAnchored(rule, given),
  );
  const openings = linked.flatMap((each) => each.openings);
  const hits = hitsOf({ openings }).length;
  if (linked.length < 2 || hits === openings.length) return deviations;
  const atOneRate = chanceBits + drawBits(hits, openings.length - hits);
  const apart = sum(linked.map((each) => Math.min(each.separation.bits, chanceBits + each.drawBits)));

  // Each further rule is the first with another link.
  const rules = linked[0].ruleBits + (linked.length - 1) * LINK_BITS;
  const uneven = linked.filter((each) => !isPlain(each)).flatMap((each) => each.openings);
  const [change] = byTime(uneven.sort((a, b) => a.within.time - b.within.time));
  const conditions = sum(linked.map(({ separation }) => separation.bits));
  const hasChanged = change !== undefined && change.bits < Math.min(conditions, atOneRate);
  if (!hasChanged && (atOneRate >= conditions || atOneRate > apart + POOLING_BITS)) return deviations;
  const joint = hasChanged
    ? together(linked, rules, change.bits, atOneRate).map((each) => ({ ...each, separation: change }))
    : together(linked, rules, conditions, atOneRate);
  return deviations.map((each) => joint[linked.indexOf(each)] ?? each);
}

/** Changes that always come in the same steps have one cause, and one condition or lottery. */
export function joined(deviations: readonly Deviation[], chanceBits: number): Deviation[] {
  const groups = groupBy(deviations, (each) =>
    isPlain(each) || each.elsewhere > 0 || deviations.some((other) => other !== each && other.bits === each.bits)
      ? each
      : stepsIn(each.surprises)
          .map(({ time }) => time)
          .join(),
  );
  return [...groups.values()].flatMap((group) =>
    group.length === 1
      ? group
      : together(
          group,
          sum(group.map(({ ruleBits }) => ruleBits)),
          Math.max(...group.map(({ separation }) => separation.bits)),
          chanceBits + Math.min(...group.map((each) => each.drawBits)),
        ),
  );
}
