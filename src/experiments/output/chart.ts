import type { Row } from "../runs.js";

export const MAX_POINTS_PER_LINE = 100;

/** A point or box of a figure. Its fields have fixed names, so that no column's name needs escaping. */
export interface Point {
  readonly series: string;
  readonly panel: string;
  readonly x: Row[string];
  /** A mean, or a box's median. */
  readonly y: number;
  /** The ends of its interval, or of a box's whiskers. */
  readonly low?: number | null;
  readonly high?: number | null;
  /** A box's quartiles. A point among boxes that has none is an outlier. */
  readonly q1?: number;
  readonly q3?: number;
  /** What it stands for, with the ids of some of its trials. */
  readonly about?: string;
}

/** A figure, ready to be drawn. */
export interface Chart {
  readonly name: string;
  readonly title: string;
  /** What may set it apart from a figure of the same title, one entry for each aspect. */
  readonly traits?: readonly string[];
  readonly caption: string;
  readonly mark: "line" | "step" | "box";
  readonly x: { readonly title: string; readonly isLog?: boolean };
  /** `whole` is the most that the measure can be. */
  readonly y: {
    readonly title: string;
    readonly isSymlog?: boolean;
    readonly whole?: number;
    readonly hasZero?: boolean;
  };
  /** All of the experiment's, so that each has one colour throughout. */
  readonly agents: readonly string[];
  readonly references: readonly string[];
  readonly points: readonly Point[];
}
