import type { LifeCycle } from "../learning/logs/life-cycles.js";
import { groupBy } from "../support/collections.js";
import { escapeHtml as text } from "../support/html.js";

/** In pixels: a character's width, a line's height, the space around text, and the least gap between two states. */
const [CHARACTER, LINE, PADDING, GAP] = [7.3, 16, 10, 260];
/** How far an edge bends, as a share of its length, so that the way back has its own. */
const BEND = 0.16;
/** How far along an edge its label is. At the middle it would meet that of the way back. */
const LABEL_AT = 0.35;

interface DiagramPoint {
  readonly x: number;
  readonly y: number;
}

interface Box extends DiagramPoint {
  readonly width: number;
  readonly height: number;
}

/** Where the line from a box's centre to a point leaves it. */
function borderOf({ x, y, width, height }: Box, to: DiagramPoint): DiagramPoint {
  const share = Math.min(width / 2 / Math.abs(to.x - x), height / 2 / Math.abs(to.y - y));
  return { x: x + share * (to.x - x), y: y + share * (to.y - y) };
}

function linesAt({ x, y }: DiagramPoint, lines: readonly string[], styleOf: (i: number) => string): string {
  const top = y - (LINE * (lines.length - 1)) / 2 + LINE / 4;
  return lines
    .map((line, i) => `<text class="${styleOf(i)}" x="${x}" y="${top + i * LINE}">${text(line)}</text>`)
    .join("");
}

function sizeOf(lines: readonly string[]): Pick<Box, "width" | "height"> {
  return {
    width: CHARACTER * Math.max(...lines.map(({ length }) => length)) + 2 * PADDING,
    height: LINE * lines.length + 2 * PADDING,
  };
}

/** A life cycle as SVG, with its states on an ellipse. The actions that leave a state as it is are written inside it. */
export function stateDiagram({ type = "the system", states, transitions }: LifeCycle): string {
  const names = states.map((facts) => (facts.length > 0 ? facts : ["(none holds)"]));
  const labels = names.map((own, i) => [
    ...own,
    ...transitions.filter(({ from, to }) => from === i && to === i).map(({ action }) => `↻ ${action}`),
  ]);
  const sizes = labels.map(sizeOf);
  const radiusFor = (of: "width" | "height", gap: number): number =>
    states.length < 2
      ? 0
      : (Math.max(...sizes.map((each) => each[of])) + gap) / (2 * Math.sin(Math.PI / states.length));
  const boxes = sizes.map((size, i): Box => {
    const angle = Math.PI * (1 + (2 * i) / states.length);
    return {
      ...size,
      x: radiusFor("width", GAP) * Math.cos(angle),
      y: radiusFor("height", GAP / 2) * Math.sin(angle),
    };
  });
  const moves = groupBy(
    transitions.filter(({ from, to }) => from !== to),
    ({ from, to }) => `${from} ${to}`,
  );
  const edges = [...moves.values()].map((own) => {
    const [a, b] = [boxes[own[0].from], boxes[own[0].to]];
    const control = { x: (a.x + b.x) / 2 + BEND * (b.y - a.y), y: (a.y + b.y) / 2 - BEND * (b.x - a.x) };
    const [start, end] = [borderOf(a, control), borderOf(b, control)];
    const lines = own.map(({ action }) => action);
    const along = (axis: "x" | "y"): number =>
      (1 - LABEL_AT) ** 2 * start[axis] + 2 * LABEL_AT * (1 - LABEL_AT) * control[axis] + LABEL_AT ** 2 * end[axis];
    const middle = { x: along("x"), y: along("y") };
    return {
      lines,
      box: { ...middle, ...sizeOf(lines) },
      path: `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`,
    };
  });
  const all = [...boxes, ...edges.map(({ box }) => box)];
  const [left, top] = [
    Math.min(...all.map(({ x, width }) => x - width / 2)) - 1,
    Math.min(...all.map(({ y, height }) => y - height / 2)) - 1,
  ];
  const width = Math.max(...all.map(({ x, width }) => x + width / 2)) + 1 - left;
  const height = Math.max(...all.map(({ y, height }) => y + height / 2)) + 1 - top;
  return [
    `<svg role="img" aria-label="The life cycle of ${text(type)}" width="${width}" height="${height}" viewBox="${left} ${top} ${width} ${height}">`,
    '<marker id="tip" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="9" markerHeight="9" orient="auto"><path d="M0 0L10 5L0 10z"/></marker>',
    ...edges.map(({ path }) => `<path class="edge" d="${path}" marker-end="url(#tip)"/>`),
    ...boxes.map(
      (box, i) =>
        `<rect x="${box.x - box.width / 2}" y="${box.y - box.height / 2}" width="${box.width}" height="${box.height}" rx="8"/>` +
        linesAt(box, labels[i], (line) => (line < names[i].length ? "state" : "faint")),
    ),
    ...edges.map(({ box, lines }) => linesAt(box, lines, () => "label")),
    "</svg>",
  ].join("\n");
}
