/** Colours that stay apart for colour-blind readers, in the terminal and on a page. */
export type PictureColor = "green" | "red" | "blue" | "orange" | "purple" | "grey";

/** A small drawing of a state on a grid, with (0, 0) at the bottom left. Later marks cover earlier ones. */
export interface Picture {
  /** @maximum 1000 */
  readonly width: number;
  /** @maximum 1000 */
  readonly height: number;
  /** Rectangles of cells to set apart as background. */
  readonly areas?: readonly {
    readonly x: number;
    readonly y: number;
    readonly width: number;
    readonly height: number;
  }[];
  /** Lines from cell to cell. The terminal shows only the cells of the last. */
  readonly paths?: readonly {
    readonly cells: readonly (readonly [x: number, y: number])[];
    readonly label: string;
    readonly color?: PictureColor;
  }[];
  readonly marks: readonly {
    readonly x: number;
    readonly y: number;
    /** One character. */
    readonly glyph: string;
    /** What the glyph means, for the legend. */
    readonly label: string;
    readonly color?: PictureColor;
  }[];
}
