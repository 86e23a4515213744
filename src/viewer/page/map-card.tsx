import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { groupBy } from "../../support/collections.js";
import type { TraceEvent } from "../../trace/events.js";
import { cellsIn, type GridView, type SeenCell } from "../../trace/grid-view.js";
import { type At, Card } from "./parts.js";

/** The map is drawn at least so many cells wide and high, so that the first views are not huge. */
const LEAST_SIDE = 21;
const TRAIL = 40;
/** Hues this far apart stay distinct however many there are. */
const GOLDEN_ANGLE = 137.5;

function viewsIn(events: readonly TraceEvent[]): { id: number; view: GridView }[] {
  return events.flatMap((event) =>
    (event.type === "episode" || event.type === "world") && event.view ? { id: event.id, view: event.view } : [],
  );
}

/** The commonest ground is the palest, and rare ones are dark, so that they stand out. */
function coloursFor(views: readonly { readonly view: GridView }[]): Map<string, string> {
  const grounds = [...groupBy(remembered(views.map(({ view }) => view)), ({ ground }) => ground)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return new Map(
    grounds.map(([kind], i) => [
      kind,
      `hsl(${(100 + GOLDEN_ANGLE * i) % 360} ${Math.min(75, 35 + 6 * i)}% ${Math.max(32, 80 - 6 * i)}%)`,
    ]),
  );
}

function remembered(views: readonly GridView[]): SeenCell[] {
  const cells = new Map<string, SeenCell>();
  for (const view of views) for (const cell of cellsIn(view)) cells.set(`${cell.x} ${cell.y}`, cell);
  return [...cells.values()];
}

function spanOf(places: readonly number[]): [start: number, length: number] {
  const [least, most] = [places.reduce((a, b) => Math.min(a, b)), places.reduce((a, b) => Math.max(a, b))];
  const length = Math.max(LEAST_SIDE, most - least + 1);
  return [(least + most + 1 - length) / 2, length];
}

/** An open world's map as far as the agent has seen it, with the things in sight. */
export function MapCard({ at: { run, id } }: { at: At }): JSX.Element | null {
  const episode = run.episodeAt(id);
  const all = useMemo(() => (episode?.view ? viewsIn(run.episodeEvents(id)) : []), [episode, run.events.length]);
  const colours = useMemo(() => coloursFor(all), [all]);
  const count = all.findLastIndex((each) => each.id <= id) + 1;
  const cells = useMemo(() => remembered(all.slice(0, count).map(({ view }) => view)), [all, count]);
  if (count === 0) return null;
  const { view } = all[count - 1];
  const things = cellsIn(view).filter(({ thing }) => thing);
  const grounds = groupBy(cells, ({ ground }) => ground);
  const [[left, width], [top, height]] = [spanOf(cells.map(({ x }) => x)), spanOf(cells.map(({ y }) => y))];
  const trail = all.slice(Math.max(0, count - TRAIL), count).map(({ view: { at } }) => `${at[0] + 0.5},${at[1] + 0.5}`);
  const angle = (180 / Math.PI) * Math.atan2(view.facing[1], view.facing[0]);
  return (
    <Card title="Map">
      <svg
        class="map"
        viewBox={`${left} ${top} ${width} ${height}`}
        role="img"
        aria-label={`the map so far, with the agent at ${view.at.join(", ")}`}
      >
        {[...grounds].map(([kind, own]) => (
          <path key={kind} fill={colours.get(kind)} d={own.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("")}>
            <title>{kind}</title>
          </path>
        ))}
        <rect
          class="sight"
          x={view.corner[0]}
          y={view.corner[1]}
          width={view.cells[0].length}
          height={view.cells.length}
        />
        <polyline class="trail" points={trail.join(" ")} />
        {things.map(({ x, y, thing = "" }) => (
          <g key={`${x} ${y}`} class="thing" transform={`translate(${x + 0.5} ${y + 0.5})`}>
            <title>{thing}</title>
            <circle r="0.5" />
            <text y="0.28">{thing[0].toUpperCase()}</text>
          </g>
        ))}
        <path
          class="self"
          d="M0.6 0L-0.45 0.5V-0.5z"
          transform={`translate(${view.at[0] + 0.5} ${view.at[1] + 0.5}) rotate(${angle})`}
        >
          <title>the agent</title>
        </path>
      </svg>
      <p class="legend map-legend">
        {[...colours]
          .filter(([kind]) => grounds.has(kind))
          .map(([kind, colour]) => (
            <span key={kind}>
              <i style={{ background: colour }} /> {kind}
            </span>
          ))}
        {[...new Set(things.map(({ thing = "" }) => thing))].map((kind) => (
          <span key={kind}>
            <b>{kind[0].toUpperCase()}</b> {kind}
          </span>
        ))}
      </p>
    </Card>
  );
}
