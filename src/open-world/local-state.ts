import type { Atlas } from "./atlas.js";

/** A state from where the agent stands. It names no cell, so what is learned in one map holds in every other. */
export interface LocalState {
  /** By fluent, such as `(water)`. */
  readonly values: Readonly<Record<string, number>>;
  readonly facts: readonly string[];
  /** The kind of the thing ahead, or else of the ground there. */
  readonly facing: string;
  /** The kinds in the agent's cell and the eight around it. */
  readonly near: readonly string[];
}

/** Something that is true or false of a local state. */
export type Need =
  | { readonly kind: "least" | "most"; readonly name: string; readonly bound: number }
  | { readonly kind: "near" | "fact"; readonly name: string; readonly positive: boolean };

export function atLeast(name: string, bound: number): Need {
  return { kind: "least", name, bound };
}

export function nearTo(name: string, positive: boolean = true): Need {
  return { kind: "near", name, positive };
}

export function isMet(need: Need, { values, facts, near }: LocalState): boolean {
  switch (need.kind) {
    case "least":
      return values[need.name] >= need.bound;
    case "most":
      return values[need.name] <= need.bound;
    default:
      return (need.kind === "near" ? near : facts).includes(need.name) === need.positive;
  }
}

export function areMet(needs: readonly Need[], state: LocalState): boolean {
  return needs.every((need) => isMet(need, state));
}

/** Its opposite, for values that are whole numbers. */
export function negated(need: Need): Need {
  switch (need.kind) {
    case "least":
      return { ...need, kind: "most", bound: need.bound - 1 };
    case "most":
      return { ...need, kind: "least", bound: need.bound + 1 };
    default:
      return { ...need, positive: !need.positive };
  }
}

export function printNeed(need: Need): string {
  if ("bound" in need) return `(${need.kind === "least" ? ">=" : "<="} ${need.name} ${need.bound})`;
  const atom = need.kind === "near" ? `(near ${need.name})` : need.name;
  return need.positive ? atom : `(not ${atom})`;
}

function kindsOn(cells: readonly number[], { ground, things }: Atlas): string[] {
  const kinds = new Set<string>();
  for (const cell of cells) for (const kind of [ground[cell], things.get(cell)?.kind]) if (kind) kinds.add(kind);
  return [...kinds].sort();
}

export function localStateIn(atlas: Atlas, values: LocalState["values"], facts: LocalState["facts"]): LocalState {
  return { values, facts, facing: atlas.kindAt(atlas.ahead) as string, near: kindsOn(atlas.around(atlas.here), atlas) };
}
