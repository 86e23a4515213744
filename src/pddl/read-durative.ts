import { withEffect } from "./chance.js";
import { type Checker, extend, type Scope } from "./checker.js";
import { DURATION } from "./expressions.js";
import { conjoin } from "./formulas.js";
import { flatText, partsIn } from "./outline.js";
import { CONTINUOUS, isUpdate, readExpression } from "./read-expression.js";
import { quantified, readEffect, readFormula } from "./read-formula.js";
import { describe, headOf, isList, type List, type Sexpr, wordOf } from "./sexpr.js";
import { MOMENTS, type SnapMoment, snapName } from "./snaps.js";
import type { Atom, ChanceEffect, DurationBound, Formula, Operator, Signature } from "./syntax.js";
import { and } from "./syntax.js";

export const DURATIVE_FIELDS: readonly string[] = [":parameters", ":duration", ":condition", ":effect"];

type TimedParts<T> = readonly { readonly moment: SnapMoment; readonly part: T }[];

/** The moment of a node such as `(at start ...)`. A predicate `at` has no list among its arguments. */
export function momentIn(node: Sexpr): SnapMoment | undefined {
  if (!isList(node) || node.items.length !== 3 || !isList(node.items[2])) return undefined;
  return MOMENTS.find((each) => each === `${headOf(node)} ${wordOf(node.items[1])}`);
}

function at<T>(moment: SnapMoment, parts: TimedParts<T>): T[] {
  return parts.flatMap((each) => (each.moment === moment ? [each.part] : []));
}

function momentsIn(parts: TimedParts<unknown>): SnapMoment[] {
  return MOMENTS.filter((moment) => at(moment, parts).length > 0);
}

/** A `forall` around timed parts is one around the parts of each moment. */
function underForall<T extends Formula | ChanceEffect>(
  checker: Checker,
  node: List,
  scope: Scope,
  read: (body: Sexpr, inner: Scope) => TimedParts<T>,
): TimedParts<T> {
  const variables = quantified(checker, node);
  const parts = variables ? read(node.items[2], extend(scope, variables)) : [];
  return momentsIn(parts).map((moment) => ({
    moment,
    part: { kind: "forall", variables, body: conjoin(at(moment, parts)) } as Formula as T,
  }));
}

function readConditions(checker: Checker, whole: Sexpr | undefined, scope: Scope): TimedParts<Formula> {
  return partsIn(whole).flatMap((node): TimedParts<Formula> => {
    const moment = momentIn(node);
    if (moment)
      return partsIn((node as List).items[2]).map((each) => ({ moment, part: readFormula(checker, each, scope) }));
    if (headOf(node) === "forall") {
      checker.need(":universal-preconditions", node);
      return underForall(checker, node as List, scope, (body, inner) => readConditions(checker, body, inner));
    }
    const cure = "write (at start ...), (over all ...) or (at end ...) around it";
    return checker.report.error(node, `a durative action must say when it needs ${describe(node)}: ${cure}`) ?? [];
  });
}

function readConditional(checker: Checker, node: List, scope: Scope): TimedParts<ChanceEffect> {
  checker.need(":conditional-effects", node);
  if (node.items.length !== 3) return checker.report.error(node, '"when" takes a condition and one effect') ?? [];
  const [conditions, effects] = [
    readConditions(checker, node.items[1], scope),
    readEffects(checker, node.items[2], scope),
  ];
  if (conditions.some(({ moment }) => effects.some((each) => each.moment !== moment)))
    checker.report.error(
      node,
      "a conditional effect whose condition is at another time is not supported: set a predicate at the start, and test it at the end",
    );
  const condition = conjoin(conditions.map(({ part }) => part));
  return momentsIn(effects).map((moment) => ({
    moment,
    part: { kind: "when", condition, body: conjoin(at(moment, effects)) },
  }));
}

/** Costs go to `costs`, which is absent under `when` and `forall`. */
function readEffects(
  checker: Checker,
  whole: Sexpr | undefined,
  scope: Scope,
  costs?: Readonly<Record<SnapMoment, (number | Atom)[]>>,
): TimedParts<ChanceEffect> {
  return partsIn(whole).flatMap((node): TimedParts<ChanceEffect> => {
    const moment = momentIn(node);
    if (moment === "over all")
      return checker.report.error(node, "an effect comes at the start or at the end, not over all") ?? [];
    if (moment)
      return partsIn((node as List).items[2])
        .map((each) => ({ moment, part: readEffect(checker, each, scope, costs?.[moment]) }))
        .filter(({ part }) => part.kind !== "and");
    if (headOf(node) === "when") return readConditional(checker, node as List, scope);
    if (headOf(node) === "forall") {
      checker.need(":conditional-effects", node);
      return underForall(checker, node as List, scope, (body, inner) => readEffects(checker, body, inner));
    }
    const fault =
      isUpdate(checker, node) && /[( ]#t[) ]/.test(flatText(node))
        ? CONTINUOUS
        : `a durative action must say when it has the effect ${describe(node)}: write (at start ...) or (at end ...) around it`;
    return checker.report.error(node, fault) ?? [];
  });
}

function readDuration(checker: Checker, whole: Sexpr, scope: Scope): DurationBound[] {
  return partsIn(whole).flatMap((written): DurationBound[] => {
    const moment = momentIn(written);
    if (moment && moment !== "at start")
      return checker.report.error(written, `a duration that is worked out ${moment} is not supported`) ?? [];
    const node = moment ? (written as List).items[2] : written;
    const [comparator, [, subject, bound, more] = []] = [headOf(node), isList(node) ? node.items : undefined];
    const isBound = comparator === "=" || comparator === "<=" || comparator === ">=";
    if (!isBound || wordOf(subject) !== DURATION.name || !bound || more)
      return checker.report.error(node, `expected a duration such as (= ?duration 5), found ${describe(node)}`) ?? [];
    if (comparator !== "=") checker.need(":duration-inequalities", node);
    const expression = readExpression(checker, bound, scope);
    if (typeof expression === "number" && expression < 0) checker.report.error(bound, "a duration cannot be negative");
    return [{ comparator, expression }];
  });
}

/** The snap actions of a `(:durative-action ...)`, from what follows each of its keywords. */
export function readDurative(
  checker: Checker,
  section: List,
  { name, parameters }: Signature,
  fields: ReadonlyMap<string, Sexpr>,
): Operator[] {
  checker.need(":durative-actions", section);
  const [scope, written] = [extend(new Map(), parameters), fields.get(":duration")];
  if (!written)
    checker.report.error(section, `the durative action "${name}" needs a :duration, such as (= ?duration 5)`);
  const duration = written ? readDuration(checker, written, scope) : [];
  const costs: Record<SnapMoment, (number | Atom)[]> = { "at start": [], "over all": [], "at end": [] };
  checker.isInDurative = true;
  const conditions = readConditions(checker, fields.get(":condition"), scope);
  const effects = readEffects(checker, fields.get(":effect"), scope, costs);
  checker.isInDurative = false;
  return MOMENTS.map((moment) =>
    withEffect(
      {
        name: snapName(name, moment),
        parameters,
        ...(moment === "at start" && { duration }),
        precondition: and(at(moment, conditions)),
        effect: and([]),
        costs: costs[moment],
      },
      and(at(moment, effects)),
    ),
  );
}
