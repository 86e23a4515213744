import { keyOf } from "../../logic/relation.js";
import { argsOf } from "../../logic/valuation.js";
import { rounded } from "../../pddl/expressions.js";
import { freshName, namesOf } from "../../pddl/formulas.js";
import type { Operator } from "../../pddl/syntax.js";
import { groupBy, maxBy, sum, uniqueBy } from "../../support/collections.js";
import { errorsOf } from "../evidence/errors.js";
import { noiseOf, shiftOf } from "../evidence/shifts.js";
import { noiseIn } from "../model/findings.js";
import { INVENTION_BITS } from "../priors.js";
import { draftedIn, type InventionGrounds, missesOf, placesOf } from "./grounds.js";
import { ofKind, type Table } from "./invented.js";

/** The fluents of a step's own objects that the model gets wrong, or has a table for. */
function targetsOf(operator: Operator, grounds: InventionGrounds): Table["target"][] {
  const { model, findings, inventions } = grounds;
  const missed = missesOf(operator, grounds).flatMap((within) =>
    errorsOf(model, within).shifts.flatMap((shift) => {
      const places = placesOf(argsOf(shift), within.step.args);
      const isInState = !Number.isNaN(within.before.valueAt(shift.name, shift.key));
      return places && isInState && !noiseOf(noiseIn(findings), shift.name) ? { name: shift.name, places } : [];
    }),
  );
  const tabled = ofKind(inventions, "table").flatMap((each) => (each.operator === operator.name ? each.target : []));
  return uniqueBy([...tabled, ...missed], ({ name }) => name);
}

/** The best table for one fluent, with the bits that it saves. It saves them where an object has the same amount in another state. */
function tableFor(
  operator: Operator,
  target: Table["target"],
  grounds: InventionGrounds,
): { table: Table; gain: number } | undefined {
  const { evidence, tracker, draft, model } = grounds;
  const steps = evidence.of(operator.name).flatMap((within) => {
    const shift = shiftOf(within, target.name, keyOf(target.places.map((i) => within.step.args[i])));
    const starts = new Set(within.occurrences.map(({ episode }) => episode[0]?.before));
    if (!shift || Number.isNaN(shift.to - shift.from) || tracker.hasSlipped(within, model)) return [];
    return [...new Set([...starts].map((each) => tracker.reported(each).hash))].map((start) => ({
      start,
      args: within.step.args,
      change: rounded(shift.to - shift.from),
    }));
  });
  const operation = sum(steps.map(({ change }) => change)) < 0 ? "decrease" : "increase";
  const name = freshName(`${target.name}-per-${operator.name}`, namesOf([...draft.functions, ...draft.predicates]));
  const tables = operator.parameters.flatMap((_, place) => {
    const groups = [...groupBy(steps, ({ start, args }) => `${start} ${args[place]}`).values()];
    if (groups.some((own) => own.some(({ change }) => change !== own[0].change))) return [];
    const values = groups.map(([{ start, args, change }]) => ({
      start,
      object: args[place],
      value: operation === "decrease" ? 0 - change : change,
    }));
    // Within one problem, so that an amount which differs only between problems does not pass.
    const saved = [...groupBy(groups, ([{ start }]) => start).values()].map(
      (own) => (own.flat().length - own.length) * Math.log2(new Set(own.map(([{ change }]) => change)).size),
    );
    const table: Table = { kind: "table", name, operator: operator.name, place, operation, target, values };
    return { table, gain: sum(saved) - INVENTION_BITS.predicate - Math.log2(operator.parameters.length) };
  });
  return maxBy(tables, ({ gain }) => gain);
}

/** The amounts that differ with the object, where that pays for the `prior` of hidden state. */
export function proposeTables(grounds: InventionGrounds, prior: number): Table[] {
  return draftedIn(grounds).flatMap(({ operator, drafted }) =>
    (drafted.chance ? [] : targetsOf(operator, grounds)).flatMap((target) => {
      const found = tableFor(operator, target, grounds);
      return found && found.gain > prior ? found.table : [];
    }),
  );
}
