import type { Problem, Random, State, TrialParameters } from "midca-ts";
import { type Cell, cellOf, distance, garden, MARGIN, SIZE, sizeOf, sprayable, square } from "./garden.js";

const SIZES = { least: 2 * MARGIN + 1, most: 40 };

function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** A random garden with `goals` plants, whose natives and invasives stand in a `ratio` such as `75:25`. */
export function generate(
  { goals = 10, ratio = "75:25", spray_area = "garden", size = SIZE }: TrialParameters,
  random: Random,
): Problem {
  if (!Number.isInteger(size) || Number(size) < SIZES.least || Number(size) > SIZES.most)
    throw new Error(`size must be from ${SIZES.least} to ${SIZES.most}, not ${size}`);
  const beds = square(Number(size), MARGIN);
  const [, native, invasive] = (String(ratio).match(/^(\d+):(\d+)$/) ?? []).map(Number);
  if (!(native + invasive > 0)) throw new Error(`ratio must look like "75:25", not "${ratio}"`);
  if (!Number.isInteger(goals) || Number(goals) < 0 || Number(goals) > beds.length)
    throw new Error(`goals must be from 0 to ${beds.length}, not ${goals}`);
  const plants = random.shuffle(beds).slice(0, Number(goals));
  const natives = roundHalfToEven((plants.length * native) / (native + invasive));
  return garden("garden", plants.slice(0, natives), plants.slice(natives), String(spray_area), Number(size));
}

/** What was lost, and for the figures' reference lines, what doing nothing and the best harmless spraying would score. */
export function score({
  problem,
  parameters,
  final,
}: {
  problem: Problem;
  parameters: TrialParameters;
  final: State;
}): TrialParameters {
  const goals = problem.goal.kind === "and" ? problem.goal.parts : [];
  const natives = goals.flatMap((goal) => (goal.kind === "atom" ? [cellOf(goal.args[0])] : []));
  const invasives = goals.flatMap((goal) =>
    goal.kind === "not" && goal.body.kind === "atom" ? [cellOf(goal.body.args[0])] : [],
  );
  const touches = (a: Cell, b: Cell): boolean => distance(a, b) <= 1;
  const harmless = sprayable(sizeOf(final), String(parameters.spray_area ?? "garden")).filter(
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
