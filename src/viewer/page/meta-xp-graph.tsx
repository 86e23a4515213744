import type { JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { tellNode } from "../../trace/meta-sentences.js";
import type { Bindings, MetaXpData } from "../../trace/records.js";
import { useWidth } from "./use-width.js";

const ROLES = [
  ["asserted", "XP-asserted"],
  ["internal", "internal"],
  ["pre-xp", "pre-XP"],
] as const;

function lineBetween(from: HTMLElement, to: HTMLElement): string {
  const [left, right] = [from.offsetLeft + from.offsetWidth, to.offsetLeft];
  if (right === from.offsetLeft) {
    const isDown = to.offsetTop > from.offsetTop;
    const start = from.offsetTop + (isDown ? from.offsetHeight : 0);
    return `M${(left + right) / 2} ${start}V${to.offsetTop + (isDown ? 0 : to.offsetHeight)}`;
  }
  const [start, end] = [from, to].map(({ offsetTop, offsetHeight }) => offsetTop + offsetHeight / 2);
  const middle = (left + right) / 2;
  return `M${left} ${start}C${middle} ${start} ${middle} ${end} ${right} ${end}`;
}

interface MetaXpGraphProps {
  readonly pattern: MetaXpData;
  readonly bindings: Bindings;
  readonly path?: readonly string[];
}

/** A Meta-XP with its variables filled in: causes on the left, and what they explain on the right. */
export function MetaXpGraph({ pattern, bindings, path = [] }: MetaXpGraphProps): JSX.Element {
  const columns = ROLES.map(([role, title]) => ({
    title,
    names: Object.keys(pattern.nodes).filter((name) => pattern.nodes[name].role === role),
  })).filter(({ names }) => names.length > 0);
  const [frame, width] = useWidth();
  const [edges, setEdges] = useState<{ line: string; isTaken: boolean }[]>([]);
  const arrow = useId();
  // The nodes grow with their text, so the edges are drawn once they have been laid out.
  useLayoutEffect(() => {
    const elements = (frame.current as HTMLElement).querySelectorAll<HTMLElement>(".node");
    const nodes = new Map(columns.flatMap(({ names }) => names).map((name, i) => [name, elements[i]]));
    setEdges(
      [...nodes].flatMap(([name, from]) =>
        pattern.nodes[name].causes.map((effect) => ({
          line: lineBetween(from, nodes.get(effect) ?? from),
          isTaken: path.includes(name) && path[path.indexOf(name) + 1] === effect,
        })),
      ),
    );
  }, [pattern, bindings, width]);
  return (
    <div class="graph" ref={frame}>
      <svg aria-hidden="true">
        <marker
          id={arrow}
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {edges.map(({ line, isTaken }) => (
          <path key={line} class={isTaken ? "edge taken" : "edge"} d={line} marker-end={`url(#${arrow})`} />
        ))}
      </svg>
      {columns.map(({ title, names }) => (
        <div key={title}>
          <small>{title}</small>
          {names.map((name) => (
            <div
              key={name}
              class={`node ${name === pattern.goal.removes ? "removed" : name === pattern.explains ? "explains" : ""}`}
            >
              {tellNode(pattern.nodes[name], bindings)}
              {name === pattern.goal.removes && <small>the blamed cause</small>}
              {name === pattern.explains && <small>what is explained</small>}
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
