import type { Comparison, Expression, Fluent, Formula, Objective, Update } from "./syntax.js";

/** Numbers that differ by no more than this are equal. */
export const VALUE_TOLERANCE = 1e-6;

export const COMPARATORS: Readonly<Record<Comparison["comparator"], (difference: number) => boolean>> = {
  "<": (difference) => difference < -VALUE_TOLERANCE,
  "<=": (difference) => difference <= VALUE_TOLERANCE,
  "=": (difference) => Math.abs(difference) <= VALUE_TOLERANCE,
  ">=": (difference) => difference >= -VALUE_TOLERANCE,
  ">": (difference) => difference > VALUE_TOLERANCE,
};

/** The most that one operation can be off by, for each unit of its operands' size. */
const BINARY_ERROR = 4 * Number.EPSILON;

/** To nine decimals. Larger numbers have no digits to spare for that. */
export function rounded(value: number): number {
  return (Math.abs(value) < 1e6 ? Math.round(value * 1e9) / 1e9 : value) + 0;
}

/**
 * A result without the error of binary arithmetic on operands of this size, so that 0.1 + 0.2 and 0.3 are one state.
 * Digits that are more than such an error stay. An overflow has no value.
 */
export function denoised(result: number, size: number = Math.abs(result)): number {
  if (Number.isInteger(result)) return result + 0;
  if (!Number.isFinite(result)) return Number.NaN;
  const decimal = rounded(result);
  return Math.abs(decimal - result) <= BINARY_ERROR * size ? decimal : result;
}

/** NaN stands for no value throughout, since arithmetic passes it on and every comparison with it is false. */
export const ARITHMETIC = {
  "+": (a: number, b: number): number => denoised(a + b, Math.abs(a) + Math.abs(b)),
  "-": (a: number, b: number): number => denoised(a - b, Math.abs(a) + Math.abs(b)),
  "*": (a: number, b: number): number => denoised(a * b),
  "/": (a: number, b: number): number => denoised(a / b),
} as const;

export const OPERATIONS: Readonly<Record<Update["operation"], (old: number, amount: number) => number>> = {
  assign: (_, amount) => amount,
  increase: ARITHMETIC["+"],
  decrease: ARITHMETIC["-"],
  "scale-up": ARITHMETIC["*"],
  "scale-down": ARITHMETIC["/"],
};

const FAMILIES: Readonly<Partial<Record<Update["operation"], string>>> = {
  increase: "additive",
  decrease: "additive",
  "scale-up": "scaling",
  "scale-down": "scaling",
};

/** Whether one step may make both updates to the same fluent. PDDL 2.1 allows that only where their order cannot matter. */
export function commute(a: Update["operation"], b: Update["operation"]): boolean {
  return a in FAMILIES && FAMILIES[a] === FAMILIES[b];
}

export const TOTAL_COST: Fluent = fluent("total-cost");
export const TOTAL_TIME: Fluent = fluent("total-time");
/** In a durative action, how long the step takes. */
export const DURATION: Fluent = fluent("?duration");
/** PPDDL's built-in function. */
export const REWARD: Fluent = fluent("reward");
/** What `(total-time)` stands for in a metric, unless the domain keeps that time itself. */
export const STEP_COUNT: Fluent = fluent("midca-steps");

export function fluent(name: string, args: readonly string[] = []): Fluent {
  return { kind: "fluent", name, args };
}

export function comparison(comparator: Comparison["comparator"], left: Expression, right: Expression): Comparison {
  return { kind: "comparison", comparator, left, right };
}

export function calculate(operator: keyof typeof ARITHMETIC, values: readonly number[]): number {
  return operator === "-" && values.length === 1 ? 0 - values[0] : values.reduce(ARITHMETIC[operator]);
}

export function evaluateWith(expression: Expression, read: (fluent: Fluent) => number): number {
  if (typeof expression === "number") return expression;
  if (expression.kind === "fluent") return read(expression);
  return calculate(
    expression.kind,
    expression.parts.map((part) => evaluateWith(part, read)),
  );
}

export function fluentsIn(expression: Expression): Fluent[] {
  if (typeof expression === "number") return [];
  return expression.kind === "fluent" ? [expression] : expression.parts.flatMap(fluentsIn);
}

export function mapFluents(expression: Expression, replace: (fluent: Fluent) => Expression): Expression {
  if (typeof expression === "number") return expression;
  if (expression.kind === "fluent") return replace(expression);
  return { kind: expression.kind, parts: expression.parts.map((part) => mapFluents(part, replace)) };
}

export function substituteFluent({ name, args }: Fluent, terms: ReadonlyMap<string, string>): Fluent {
  return fluent(
    name,
    args.map((term) => terms.get(term) ?? term),
  );
}

export function substituteExpression(expression: Expression, terms: ReadonlyMap<string, string>): Expression {
  return mapFluents(expression, (each) => substituteFluent(each, terms));
}

const OPPOSITES = { "<": [">="], "<=": [">"], "=": ["<", ">"], ">=": ["<"], ">": ["<="] } as const;

/** What `(not ...)` of a comparison means. Where a side has no value, neither holds. */
export function oppositeOf({ comparator, left, right }: Comparison): Formula {
  const parts = OPPOSITES[comparator].map((each) => comparison(each, left, right));
  return parts.length === 1 ? parts[0] : { kind: "or", parts };
}

/** How far the left side is above the right. */
export function differenceOf({ left, right }: Comparison): Expression {
  return { kind: "-", parts: [left, right] };
}

/** With no exponent, which not every reader of PDDL takes. */
export function printNumber(value: number): string {
  const text = String(value);
  return text.includes("e") ? value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 17 }) : text;
}

export function printExpression(expression: Expression): string {
  if (typeof expression === "number") return printNumber(expression);
  if (expression.kind === "fluent" && expression.name === DURATION.name) return DURATION.name;
  return expression.kind === "fluent"
    ? `(${[expression.name, ...expression.args].join(" ")})`
    : `(${[expression.kind, ...expression.parts.map(printExpression)].join(" ")})`;
}

/** The function in a ground fluent's text. */
export function functionOf(text: string): string {
  return text.split(/[() ]/)[1];
}

export const ACTION_COSTS: Objective = { direction: "minimize", expression: TOTAL_COST };

/** Whether a metric is more than the sum of action costs, which classical planners handle. */
export function isNumericMetric(metric: Objective | undefined): boolean {
  if (!metric) return false;
  const { direction, expression, mayFall = false } = metric;
  return mayFall || direction !== "minimize" || printExpression(expression) !== printExpression(TOTAL_COST);
}

export function printObjective({ direction, expression }: Objective): string {
  return `${direction} ${printExpression(expression)}`;
}
