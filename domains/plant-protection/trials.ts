import type { Parameters, Problem, Random, State } from "midca-ts";
import { type Cell, cellOf, garden, SPRAY_AREAS, square } from "./garden.js";

const BEDS = square(...SPRAY_AREAS.garden);

function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** A random garden with `goals` plants, whose natives and invasives stand in a `ratio` such as `75:25`. */
export function generate({ goals = 10, ratio = "75:25", spray_area = "garden" }: Parameters, random: Random): Problem {
  const [, native, invasive] = (String(ratio).match(/^(\d+):(\d+)$/) ?? []).map(Number);
  if (!(native + invasive > 0)) throw new Error(`ratio must look like "75:25", not "${ratio}"`);
  if (!Number.isInteger(goals) || Number(goals) < 0 || Number(goals) > BEDS.length)
    throw new Error(`goals must be from 0 to ${BEDS.length}, not ${goals}`);
  const plants = random.shuffle(BEDS).slice(0, Number(goals));
  const natives = roundHalfToEven((plants.length * native) / (native + invasive));
  return garden("garden", plants.slice(0, natives), plants.slice(natives), String(spray_area));
}

/** What was lost, and for the figures' reference lines, what doing nothing and the best harmless spraying would score. */
export function score({
  problem,
  parameters,
  final,
}: {
  problem: Problem;
  parameters: Parameters;
  final: State;
}): Parameters {
  const cellsOf = (kind: string): Cell[] =>
    problem.init.filter(({ predicate }) => predicate === kind).map(({ args }) => cellOf(args[0]));
  const [natives, invasives] = [cellsOf("native-at"), cellsOf("invasive-at")];
  const touches = (a: Cell, b: Cell): boolean => Math.abs(a[0] - b[0]) <= 1 && Math.abs(a[1] - b[1]) <= 1;
  const harmless = square(...SPRAY_AREAS[String(parameters.spray_area ?? "garden")]).filter(
    (spot) => !natives.some((native) => touches(spot, native)),
  );
  const removable = invasives.filter((invasive) => harmless.some((spot) => touches(spot, invasive)));
  const percent = (count: number): number => (100 * count) / (natives.length + invasives.length);
  const listed = (cells: readonly Cell[]): string => cells.map((cell) => cell.join("-")).join(" ");
  return {
    natives_lost: natives.length - final.tuples("native-at").length,
    natives: listed(natives),
    invasives: listed(invasives),
    percent_idle: percent(natives.length),
    percent_optimum: percent(natives.length + removable.length),
  };
}
