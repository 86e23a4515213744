import type { JSX } from "preact";
import type { Bindings, MetaXpData } from "../../trace/records.js";
import { fillIn } from "../../trace/sentences.js";

const ROLES = [
  ["asserted", "XP-asserted"],
  ["internal", "internal"],
  ["pre-xp", "pre-XP"],
] as const;
const [WIDTH, HEIGHT, GAP_X, GAP_Y, TOP] = [190, 52, 60, 14, 24];

interface Corner {
  readonly x: number;
  readonly y: number;
}

function lineBetween(from: Corner, to: Corner): string {
  if (to.x === from.x)
    return `M${from.x + WIDTH / 2} ${from.y + (to.y > from.y ? HEIGHT : 0)}V${to.y + (to.y > from.y ? 0 : HEIGHT)}`;
  const [startY, endY] = [from.y + HEIGHT / 2, to.y + HEIGHT / 2];
  return `M${from.x + WIDTH} ${startY}C${from.x + WIDTH + GAP_X / 2} ${startY} ${to.x - GAP_X / 2} ${endY} ${to.x} ${endY}`;
}

/** A Meta-XP with its variables filled in: causes on the left, and what they explain on the right. */
export function MetaXpGraph({
  pattern,
  bindings,
  path = [],
}: {
  pattern: MetaXpData;
  bindings: Bindings;
  path?: readonly string[];
}): JSX.Element {
  const columns = ROLES.map(([role, title]) => ({
    title,
    names: Object.keys(pattern.nodes).filter((name) => pattern.nodes[name].role === role),
  })).filter(({ names }) => names.length > 0);
  const rows = Math.max(...columns.map(({ names }) => names.length));
  const places = new Map(
    columns.flatMap(({ names }, column) =>
      names.map(
        (name, row) =>
          [
            name,
            { x: column * (WIDTH + GAP_X) + 2, y: TOP + (row + (rows - names.length) / 2) * (HEIGHT + GAP_Y) },
          ] as const,
      ),
    ),
  );
  const edges = [...places].flatMap(([name, from]) =>
    pattern.nodes[name].causes.map((effect) => ({
      line: lineBetween(from, places.get(effect) ?? from),
      isTaken: path.includes(name) && path[path.indexOf(name) + 1] === effect,
    })),
  );
  return (
    <div class="scroll">
      <svg
        class="graph"
        viewBox={`0 0 ${columns.length * (WIDTH + GAP_X) - GAP_X + 4} ${TOP + rows * (HEIGHT + GAP_Y)}`}
        role="img"
        aria-label={`The Meta-XP ${pattern.name}`}
      >
        <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {columns.map(({ title }, i) => (
          <text key={title} x={i * (WIDTH + GAP_X) + WIDTH / 2} y="12">
            {title}
          </text>
        ))}
        {edges.map(({ line, isTaken }) => (
          <path key={line} class={isTaken ? "edge taken" : "edge"} d={line} marker-end="url(#arrow)" />
        ))}
        {[...places].map(([name, { x, y }]) => (
          <foreignObject key={name} x={x} y={y} width={WIDTH} height={HEIGHT}>
            <div
              class={`node ${name === pattern.goal.removes ? "removed" : name === pattern.explains ? "explains" : ""}`}
            >
              {fillIn(pattern.nodes[name].text, bindings)}
              {name === pattern.goal.removes && <small>the cause to remove</small>}
              {name === pattern.explains && <small>what is explained</small>}
            </div>
          </foreignObject>
        ))}
      </svg>
    </div>
  );
}
