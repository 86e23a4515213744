import { xAxisOf, yAxisOf } from "./axes.js";
import type { Chart } from "./chart.js";

/** The colour of the page's text, so that one picture serves both themes. */
export const INK = "currentColor";
/** Okabe and Ito's palette, which stays distinct in every common kind of colour blindness. */
const COLORS = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", INK];
const SHAPES = ["square", "circle", "triangle-up", "diamond", "cross", "triangle-down"];
const REFERENCE_DASHES = [
  [2, 3],
  [7, 4],
  [7, 3, 2, 3],
];
const MAX_MARKED_POINTS = 25;

/** How one series is drawn. */
interface Stroke {
  readonly name: string;
  readonly color: string;
  readonly dash: readonly number[];
  readonly shape: string;
}

/** Those of the series that have points. */
export function strokesOf({ agents, references, points, mark }: Chart): Stroke[] {
  return [
    // Agents often tie, so from the third on their lines have gaps that let the earlier ones show.
    ...agents.map((name, i) => ({
      name,
      color: COLORS[i % COLORS.length],
      dash: i < 2 || mark === "box" ? [1, 0] : [14 - 2 * (i % 5), 4],
      shape: SHAPES[i % SHAPES.length],
    })),
    ...references.map((name, i) => ({
      name,
      color: INK,
      dash: REFERENCE_DASHES[i % REFERENCE_DASHES.length],
      shape: "stroke",
    })),
  ].filter(({ name }) => points.some(({ series }) => series === name));
}

/** One panel as Vega-Lite layers. `legend` is null where the page has its own. */
export function panelOf(chart: Chart, panel: string, width: number, legend: object | null): object {
  const strokes = strokesOf(chart);
  const domain = strokes.map(({ name }) => name);
  const by = (key: keyof Stroke): object => ({
    field: "series",
    type: "nominal",
    scale: { domain, range: strokes.map((each) => each[key]) },
    legend,
  });
  // Bands and markers take their looks from the data, which leaves the lines alone in the legend.
  const values = chart.points
    .filter((point) => point.panel === panel)
    // Reference lines go under the agents'.
    .sort((a, b) => Number(chart.agents.includes(a.series)) - Number(chart.agents.includes(b.series)))
    .map((point) => {
      const { color, shape } = strokes[domain.indexOf(point.series)];
      return { ...point, color, shape };
    });
  const [x, yAxis] = [xAxisOf(chart, width), yAxisOf(chart)];
  const y = (field: string): object => ({ ...yAxis, field });
  const [swatch, description] = [{ field: "color", scale: null }, { field: "about" }];
  const where = (filter: string, mark: object, encoding: object): object => ({
    transform: [{ filter }],
    mark,
    encoding,
  });
  const frame = { ...(panel && { title: panel }), data: { values }, width, height: 200 };
  const columns = new Set(chart.points.map((point) => point.x)).size;
  if (chart.mark === "box") {
    const isOwnColumn = chart.points.every((point) => point.x === point.series);
    const place = isOwnColumn ? { x } : { x, xOffset: { field: "series", scale: { domain } } };
    const size = Math.min(34, (0.62 * width) / columns / (isOwnColumn ? 1 : domain.length));
    const span = (from: string, to: string): object => ({ ...place, y: y(from), y2: { field: to } });
    const layer = [
      where("isValid(datum.q1)", { type: "rule", color: INK, aria: false }, span("low", "high")),
      where("isValid(datum.q1)", { type: "bar", size }, { ...span("q1", "q3"), color: by("color"), description }),
      // It is wider than its box and has the box's colour around it, so it shows on an edge and where the box is flat.
      where(
        "isValid(datum.q1)",
        { type: "tick", size: size * 1.25, thickness: 6, opacity: 1 },
        { ...place, y: y("y"), fill: swatch, description },
      ),
      where(
        "isValid(datum.q1)",
        { type: "tick", size: size * 1.25, thickness: 2, opacity: 1, color: INK },
        { ...place, y: y("y"), description },
      ),
      where("!isValid(datum.q1)", { type: "circle", size: 24 }, { ...place, y: y("y"), fill: swatch, description }),
    ];
    return { ...frame, layer };
  }
  const interpolate = chart.mark === "step" ? "step-after" : "linear";
  const isMarked = columns <= MAX_MARKED_POINTS;
  const band = { x, y: y("low"), y2: { field: "high" }, detail: { field: "series" } };
  const layer = [
    columns > 1
      ? where("true", { type: "area", opacity: 0.18, aria: false }, { ...band, fill: swatch })
      : where("isValid(datum.low)", { type: "rule", aria: false }, { ...band, color: swatch }),
    {
      mark: { type: "line", strokeWidth: 1.8, interpolate, aria: false },
      encoding: { x, y: y("y"), stroke: by("color"), strokeDash: by("dash") },
    },
    // The wide, clear edge is for fingers.
    where(
      "isValid(datum.about)",
      {
        type: "point",
        size: 28,
        opacity: 1,
        fillOpacity: Number(isMarked),
        stroke: "transparent",
        strokeWidth: 8,
        strokeJoin: "round",
      },
      { x, y: y("y"), shape: { field: "shape", scale: null }, fill: swatch, description },
    ),
  ];
  return { ...frame, layer: values.some(({ low }) => typeof low === "number") ? layer : layer.slice(1) };
}
