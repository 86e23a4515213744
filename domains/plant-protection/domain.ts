import type { DomainModule, Picture, State } from "midca-ts";
import { cellOf, SIZE } from "./garden.js";
import { generate, score } from "./trials.js";

const MARKS = [
  { predicate: "native-at", glyph: "N", label: "native", color: "green" },
  { predicate: "invasive-at", glyph: "x", label: "invasive", color: "red" },
  { predicate: "agent-at", glyph: "@", label: "gardener", color: "blue" },
] as const;

function picture(state: State): Picture {
  const marks = MARKS.flatMap(({ predicate, ...look }) =>
    state.tuples(predicate).map(([name]) => {
      const [x, y] = cellOf(name);
      return { x, y, ...look };
    }),
  );
  return { width: SIZE, height: SIZE, areas: [{ x: 2, y: 2, width: 6, height: 6 }], marks };
}

export default { picture, generate, score } satisfies DomainModule;
