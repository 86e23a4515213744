import { fieldsOf, partsIn } from "./outline.js";
import { layOutFormula, printDuration, printDurative, printFormula, printTyped } from "./print.js";
import { momentIn } from "./read-durative.js";
import { isCost } from "./read-expression.js";
import {
  conditionChanges,
  effectChanges,
  haveSameCosts,
  type PartChanges,
  reprint,
  rewriteList,
  succeeds,
} from "./rewrite-operator.js";
import { headOf, type List, type Sexpr } from "./sexpr.js";
import { MOMENTS, type Snaps } from "./snaps.js";
import { appending, endOf, type Laid, lineBefore, removal, replacement, type Splice } from "./splice.js";

/** The changes to a `:condition` or an `:effect`, given by moment. Undefined if the field has to be written anew. */
function rewriteTimedField(
  text: string,
  field: Sexpr | undefined,
  changes: readonly PartChanges[],
): Splice[] | undefined {
  if (changes.every(({ gone, added }) => gone.size + added.length === 0)) return [];
  const wrappers = partsIn(field) as List[];
  if (headOf(field) !== "and" || !wrappers.every(momentIn)) return undefined;
  const waiting = changes.flatMap(({ added }, i) => added.map((part) => ({ moment: MOMENTS[i], part })));
  const laid =
    ({ moment, part }: (typeof waiting)[number]): Laid =>
    (indent) =>
      `(${moment} ${layOutFormula(part, indent + moment.length + "( ".length)})`;
  const splices = changes.flatMap(({ gone }, i) => {
    const places = wrappers
      .filter((wrapper) => momentIn(wrapper) === MOMENTS[i])
      .flatMap((wrapper) => partsIn(wrapper.items[2]).flatMap((node) => (isCost(node) ? [] : { wrapper, node })));
    return [...gone].map(([position, old]) => {
      const { wrapper, node } = places[position];
      if (wrapper.items[2] !== node) return removal(text, node.at, endOf(node));
      // A part that has only moved in time keeps its place in the text.
      const moved = waiting.findIndex(({ part }) => printFormula(part) === printFormula(old));
      const heir =
        moved >= 0 ? moved : waiting.findIndex(({ moment, part }) => moment === MOMENTS[i] && succeeds(part, old));
      return heir < 0
        ? removal(text, wrapper.at, wrapper.end)
        : replacement(wrapper, laid(waiting.splice(heir, 1)[0])(lineBefore(text, wrapper.at).length));
    });
  });
  return waiting.length > 0 ? [...splices, appending(text, field as List, waiting.map(laid))] : splices;
}

/** The least changes to a durative action's text that make it say `after`. */
export function rewriteDurative(text: string, action: List, before: Snaps, after: Snaps): Splice[] {
  if (before.every((snap, i) => snap === after[i])) return [];
  const fields = fieldsOf(action);
  const conditions = rewriteTimedField(
    text,
    fields.get(":condition"),
    before.map((snap, i) => conditionChanges(snap.precondition, after[i].precondition)),
  );
  const effects = rewriteTimedField(
    text,
    fields.get(":effect"),
    before.map((snap, i) => effectChanges(snap, after[i])),
  );
  const [was, now] = [before, after].map(([{ name, parameters, duration = [] }]) => ({
    name,
    signature: printTyped(parameters),
    duration: printDuration(duration),
  }));
  const parameters = fields.get(":parameters") as List | undefined;
  const isRetyped = was.signature !== now.signature;
  if (!conditions || !effects || (isRetyped && !parameters) || before.some((snap, i) => !haveSameCosts(snap, after[i])))
    return [reprint(text, action, (indent) => printDurative(after, indent))];
  return [
    ...(was.name === now.name ? [] : [replacement(action.items[1], now.name)]),
    ...(isRetyped && parameters ? [rewriteList(text, parameters, 0, now.signature)] : []),
    ...(was.duration === now.duration ? [] : [replacement(fields.get(":duration") as Sexpr, now.duration)]),
    ...conditions,
    ...effects,
  ];
}
