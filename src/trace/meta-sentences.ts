import type { EventData } from "./events.js";
import type { Bindings, MetaExplanation, MetaXpData, MetaXpNode } from "./records.js";

const VARIABLE = /\?[\p{L}\p{N}_-]+/gu;

/** For a formula, in which a variable with no value may stay. */
export function fillIn(formula: string, bindings: Bindings): string {
  return formula.replace(VARIABLE, (name) => bindings[name.toLowerCase()] ?? name);
}

/** What a node says. One that did not have to hold may have variables with no value. */
export function tellNode({ text }: Pick<MetaXpNode, "text">, bindings: Bindings): string {
  return text.replace(VARIABLE, (name) => bindings[name.toLowerCase()] ?? "something");
}

/** What would have to be so for a node to hold. Its text may make no sense without the values that its holding would give. */
export function tellUnmetNode(name: string, node: MetaXpNode, bindings: Bindings): string {
  const isFilled = (node.text.match(VARIABLE) ?? []).every((each) => each.toLowerCase() in bindings);
  return isFilled ? tellNode(node, bindings) : `its node "${name}" holds`;
}

/** The nodes from the blamed one to the explained one, as one clause. */
export function tellPath(
  { nodes }: Pick<MetaXpData, "nodes">,
  { path, bindings }: Omit<MetaExplanation, "metaXp">,
): string {
  return path.map((name) => tellNode(nodes[name] ?? { text: name }, bindings)).join(", so ");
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
  const clauses = [...asserted.map((name) => tellNode(nodes[name], bindings)), tellPath({ nodes }, { path, bindings })];
  return `${metaXp}: ${clauses.filter(Boolean).join("; ")}`;
}
