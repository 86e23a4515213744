import type { Scene } from "../../logic/join.js";
import type { Tuple } from "../../logic/relation.js";
import { compileExpression } from "../../logic/updates.js";
import { plainUpdate } from "../../pddl/clauses.js";
import { ARITHMETIC, fluentsIn, OPERATIONS, VALUE_TOLERANCE } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Expression, Fluent, Typed, Update } from "../../pddl/syntax.js";
import { maxBy, obtain, sum, uniqueBy } from "../../support/collections.js";
import { MOST_DIGITS, toDigits } from "../../support/digits.js";
import type { Work } from "../../support/work.js";
import { type Shift, sizeOfMiss } from "../evidence/shifts.js";
import { AMOUNT_BITS, MISS_BITS } from "../priors.js";
import { amountBits, updateBits } from "./amount-bits.js";
import { leastSquares } from "./least-squares.js";
import { type Addend, expressionOf } from "./polynomial.js";

/** Short sums are tried in full, among so many fluents. Longer ones are grown a term at a time. */
const MAX_ADDENDS = 14;
const MOST_TERMS = 6;
/** Products are tried in order of length, up to so many. */
const MOST_PRODUCTS = 400;
const MOST_FACTORS = 5;

/** One shift of the fluent that an update is about, with the values of the update's variables. */
export interface Sighted extends Shift {
  readonly scene: Scene;
  readonly args: Tuple;
  readonly weight: number;
}

/** What an amount may be made of. */
interface Material {
  readonly target: Fluent;
  readonly variables: readonly Typed[];
  readonly fluents: readonly Fluent[];
  readonly familiar: readonly Expression[];
  /** The update that is being revised, which costs nothing to keep. */
  readonly written?: Update;
  readonly deviation: number;
  /** Whether to leave out the long forms. */
  readonly isQuick?: boolean;
}

/** An expression, with its value at each shift. */
interface Regressor {
  readonly expression: Expression;
  readonly values: readonly number[];
}

/** What an amount must come to, for one kind of update. */
const AMOUNTS = {
  increase: ({ from, to }: Shift): number => to - from,
  assign: ({ to }: Shift): number => to,
  "scale-up": ({ from, to }: Shift): number => to / from,
} as const;

type UpdateKind = keyof typeof AMOUNTS;

function combined(kind: "*" | "/", a: Regressor, b: Regressor): Regressor {
  const values = a.values.map((value, i) => ARITHMETIC[kind](value, b.values[i]));
  return { expression: { kind, parts: [a.expression, b.expression] }, values };
}

function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((a, i) => items.slice(i + 1).map((b): [T, T] => [a, b]));
}

/** The products of three fluents or more. */
function longProducts(plain: readonly Regressor[]): Regressor[] {
  const all: Regressor[] = [];
  let layer = plain.map((product, last) => ({ product, last }));
  for (let factors = 2; factors <= MOST_FACTORS && all.length < MOST_PRODUCTS; factors++) {
    layer = layer
      .flatMap(({ product, last }) =>
        plain.slice(last).map((each, i) => ({ product: combined("*", product, each), last: last + i })),
      )
      .slice(0, MOST_PRODUCTS);
    if (factors > 2) all.push(...layer.map(({ product }) => product));
  }
  return all;
}

/** Ever longer sums, each with the term that leaves the least squared error. */
function* grownSums(
  start: readonly Regressor[],
  terms: readonly Regressor[],
  amounts: readonly number[],
): Generator<Regressor[]> {
  const fitOf = (form: readonly Regressor[]): { factors?: number[]; error: number } => {
    const factors = leastSquares(
      form.map(({ values }) => values),
      amounts,
    );
    const errorAt = (amount: number, i: number): number =>
      amount - sum(form.map(({ values }, j) => (factors?.[j] ?? 0) * values[i]));
    return {
      factors,
      error: factors ? sum(amounts.map((each, i) => errorAt(each, i) ** 2)) : Number.POSITIVE_INFINITY,
    };
  };
  for (let form = [...start]; form.length < start.length + MOST_TERMS; ) {
    const next = maxBy(
      terms.filter((each) => !form.includes(each)),
      (each) => -fitOf([...form, each]).error,
    );
    if (!next) return;
    form = [...form, next];
    const { factors, error } = fitOf(form);
    // An early choice may turn out to have no part in the sum.
    const needed = form.filter((_, j) => Math.abs(factors?.[j] ?? 0) > VALUE_TOLERANCE);
    if (needed.length > 1) yield needed;
    if (!factors || error < VALUE_TOLERANCE) return;
  }
}

/** The forms that an amount may have, the short ones first: a number, a fluent, products, and sums of those. */
function* formsOf(
  shifts: readonly Sighted[],
  { variables, fluents, familiar }: Material,
  isSettled: () => boolean,
): Generator<Regressor[]> {
  const regressor = (expression: Expression): Regressor => {
    const evaluate = compileExpression(expression, variables);
    return { expression, values: shifts.map(({ scene, args }) => evaluate(scene, args)) };
  };
  const isUsable = ({ values }: Regressor): boolean =>
    values.every(Number.isFinite) && values.some((each) => each !== 0);
  const one = regressor(1);
  const [known, plain] = [familiar, fluents].map((own) => own.map(regressor).filter(isUsable));
  for (const each of [one, ...known, ...plain]) yield [each];

  const pairs = pairsOf(plain);
  // A quantity comes before its rate, and mostly has more arguments.
  const arityOf = ({ expression }: Regressor): number => (expression as Fluent).args.length;
  const products = [...pairs, ...plain.map((each) => [each, each])].map(([a, b]) =>
    arityOf(a) < arityOf(b) ? combined("*", b, a) : combined("*", a, b),
  );
  const quotients = pairs.flatMap(([a, b]) => [combined("/", a, b), combined("/", b, a)]);
  for (const each of [...products, ...quotients].filter(isUsable)) yield [each];

  const varies = ({ values }: Regressor): number => Number(values.some((each) => each !== values[0]));
  const addends = [...known, ...plain].sort((a, b) => varies(b) - varies(a)).slice(0, MAX_ADDENDS);
  yield* pairsOf([...addends, one]);
  for (const each of products) yield [each, one];
  for (const [a, b] of pairsOf(addends))
    for (const c of [...addends.slice(addends.indexOf(b) + 1), one]) yield [a, b, c];
  if (isSettled()) return;

  const long = longProducts(addends.filter((each) => plain.includes(each)));
  for (const each of long) yield [each];
  const terms = [one, ...addends, ...products.slice(0, MOST_PRODUCTS), ...long].filter(isUsable);
  for (const amounts of [shifts.map(AMOUNTS.increase), shifts.map(AMOUNTS.assign)]) {
    yield* grownSums([], terms, amounts);
    // A product that is close to the whole sum would lead that search astray.
    yield* grownSums([...addends.filter((each) => plain.includes(each) && varies(each)), one], terms, amounts);
  }
}

function updateOf(kind: UpdateKind, target: Fluent, addends: readonly Addend[]): Update {
  const [{ factor, expression }] = addends;
  const write = (operation: Update["operation"], parts: readonly Addend[]): Update =>
    plainUpdate(operation, target, expressionOf(parts)).update;
  if (kind === "increase" && addends.every((each) => each.factor < 0))
    return write(
      "decrease",
      addends.map((each) => ({ ...each, factor: -each.factor })),
    );
  const divisor = toDigits(1 / factor, MOST_DIGITS - 1);
  return kind === "scale-up" && expression === 1 && divisor > 1 && Number.isInteger(divisor)
    ? write("scale-down", [{ factor: divisor, expression }])
    : write(kind, addends);
}

/** Ever closer roundings of some factors. */
function roundingsOf(factors: readonly number[]): number[][] {
  const all = Array.from({ length: MOST_DIGITS }, (_, i) => factors.map((each) => toDigits(each, i + 1)));
  return uniqueBy(all, String).filter((each) => !each.includes(0));
}

/** The update that describes some shifts most briefly, exceptions included. The shift that it is to get right comes last. */
export function* fitUpdate(shifts: readonly Sighted[], material: Material): Work<Update | undefined> {
  const { target, variables, written, deviation, familiar } = material;
  const misfitOf = (operation: Update["operation"], amountAt: (i: number) => number): number =>
    MISS_BITS.outlier *
    sum(
      shifts.map(
        ({ from, to, weight }, i) => weight * sizeOfMiss(OPERATIONS[operation](from, amountAt(i)), to, deviation),
      ),
    );
  let best = { update: written, misfit: Number.POSITIVE_INFINITY, bits: Number.POSITIVE_INFINITY };
  if (written) {
    const evaluate = compileExpression(written.amount, variables);
    best.misfit = best.bits = misfitOf(written.operation, (i) => evaluate(shifts[i].scene, shifts[i].args));
  }
  const kinds = Object.entries(AMOUNTS).map(([kind, amountOf]) => ({
    kind: kind as UpdateKind,
    amounts: shifts.map(amountOf),
  }));
  const sizes = new Map<Regressor, number>();
  const sizeOf = (each: Regressor): number => obtain(sizes, each, () => amountBits(each.expression, target, familiar));
  for (const form of formsOf(shifts, material, () => best.misfit === 0 || deviation > 0 || material.isQuick === true)) {
    const least = sum(form.map(sizeOf)) + AMOUNT_BITS.operation * (form.length - 1);
    // With as many factors as different shifts, any sum would fit.
    const isOverfit = (): boolean =>
      new Set(shifts.map((_, i) => form.map(({ values }) => values[i]).join())).size <= form.length;
    if (least >= best.bits || (form.length > 1 && isOverfit())) continue;
    if (yield) break;
    // A believed value is steadier than its readings, so assigning a noisy fluent to itself would seem to fit better than doing nothing.
    const isCircular =
      deviation > 0 && form.some(({ expression }) => namesOf(fluentsIn(expression)).includes(target.name));
    for (const { kind, amounts } of form.length > 1 ? kinds.slice(0, 2) : kinds) {
      if (kind === "assign" && isCircular) continue;
      const misfitWith = (factors: readonly number[]): number =>
        misfitOf(kind, (i) => sum(form.map(({ values }, j) => factors[j] * values[i])));
      // One exception would spoil a fit to all the shifts, so the last is tried alone too.
      const last = form.length === 1 ? [amounts[shifts.length - 1] / form[0].values[shifts.length - 1]] : undefined;
      for (const exact of [
        leastSquares(
          form.map(({ values }) => values),
          amounts,
        ),
        last,
      ]) {
        if (!exact?.every(Number.isFinite) || least + misfitWith(exact) >= best.bits) continue;
        const isZero = kind === "assign" && form[0].expression === 1;
        for (const factors of [...roundingsOf(exact), ...(isZero ? [[0]] : [])]) {
          const update = updateOf(
            kind,
            target,
            form.map(({ expression }, j) => ({ factor: factors[j], expression })),
          );
          const misfit = misfitWith(factors);
          const bits = updateBits(update, familiar, written) + misfit;
          if (bits < best.bits) best = { update, misfit, bits };
        }
      }
    }
  }
  return best.update;
}
