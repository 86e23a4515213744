import type { EventData } from "./events.js";
import type { Bindings, MetaExplanation, MetaXpData } from "./records.js";

export function fillIn(text: string, bindings: Bindings): string {
  return text.replace(/\?[\w-]+/g, (name) => bindings[name.toLowerCase()] ?? name);
}

/** The nodes from the blamed one to the explained one, as one clause. */
export function tellPath(
  { nodes }: Pick<MetaXpData, "nodes">,
  { path, bindings }: Omit<MetaExplanation, "metaXp">,
): string {
  return path.map((name) => fillIn(nodes[name]?.text ?? name, bindings)).join(", so ");
}

export function describeExplanation(
  { metaXp, bindings, path = [] }: EventData["meta-explanation"],
  { metaXps }: EventData["header"],
): string {
  const { nodes = {} } = metaXps.find(({ name }) => name === metaXp) ?? {};
  const bears = (name: string): boolean =>
    path.length === 0 || nodes[name].causes.some((effect) => path.includes(effect));
  // A tool that sorts the keys of a trace must not change what it says.
  const asserted = Object.keys(nodes)
    .sort()
    .filter((name) => nodes[name].role === "asserted" && !path.includes(name) && bears(name));
  const clauses = [
    ...asserted.map((name) => fillIn(nodes[name].text, bindings)),
    tellPath({ nodes }, { path, bindings }),
  ];
  return `${metaXp}: ${clauses.filter(Boolean).join("; ")}`;
}
