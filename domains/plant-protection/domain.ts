import type { DomainModule, Picture, State } from "midca-ts";
import { world } from "./conditions.js";
import { cellOf, MARGIN, SIZE, sizeOf } from "./garden.js";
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
  const size = sizeOf(state) || SIZE;
  const side = size - 2 * MARGIN;
  return { width: size, height: size, areas: [{ x: MARGIN, y: MARGIN, width: side, height: side }], marks };
}

export default { picture, generate, score, world } satisfies DomainModule;
