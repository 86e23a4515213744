import util from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { uniqueBy } from "../support/collections.js";
import { printable } from "../support/errors.js";
import type { Picture, PictureColor } from "../trace/picture.js";

type Style = Parameters<typeof util.styleText>[0];

const WIDTH_OF_A_PIPE = 120;
const MIN_TEXT_WIDTH = 40;

const COLORS: Record<PictureColor, Style> = {
  green: "green",
  red: "red",
  blue: "blue",
  orange: "yellow",
  purple: "magenta",
  grey: "gray",
};

export function paint(style: Style, text: string): string {
  const colourful = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return colourful ? util.styleText(style, text) : text;
}

function marksOf({ marks, paths = [] }: Picture): Picture["marks"] {
  return [
    ...paths
      .slice(-1)
      .flatMap(({ cells, label, color }) => cells.map(([x, y]) => ({ x, y, glyph: "o", label, color }))),
    ...marks,
  ];
}

/** A picture as lines of equal width, top row first. */
export function draw(picture: Picture): string[] {
  const { width, height, areas = [] } = picture;
  const marks = marksOf(picture);
  return Array.from({ length: height }, (_, row) => {
    const y = height - 1 - row;
    const cell = (x: number): string => {
      const mark = marks.findLast((each) => each.x === x && each.y === y);
      if (mark) return paint(COLORS[mark.color ?? "blue"], printable(mark.glyph));
      const inside = areas.some(
        (area) => x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height,
      );
      return paint("gray", inside ? ":" : ".");
    };
    return Array.from({ length: width }, (_cell, x) => cell(x)).join(" ");
  });
}

export function legend(pictures: readonly Picture[]): string[] {
  return uniqueBy(pictures.flatMap(marksOf), ({ label }) => label).map(
    ({ glyph, color, label }) => `${paint(COLORS[color ?? "blue"], printable(glyph))} ${printable(label)}`,
  );
}

export function drawWithLegend(picture: Picture): string {
  return [...draw(picture), legend([picture]).join("   ")].join("\n");
}

/** Breaks a text that starts in this column into lines that fit the terminal. */
export function wrap(text: string, column: number): string {
  const width = Math.max(MIN_TEXT_WIDTH, (process.stdout.columns || WIDTH_OF_A_PIPE) - column);
  return wrapAnsi(text, width, { trim: true }).replaceAll("\n", `\n${" ".repeat(column)}`);
}

/** Rows of text in aligned columns, the first of them in bold. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, i) => rows.reduce((widest, row) => Math.max(widest, stringWidth(row[i])), 0));
  const lines = rows.map((row) =>
    printable(
      row
        .map((cell, i) => cell + " ".repeat(widths[i] - stringWidth(cell)))
        .join("  ")
        .trimEnd(),
    ),
  );
  return [paint("bold", lines[0]), ...lines.slice(1)].join("\n");
}
