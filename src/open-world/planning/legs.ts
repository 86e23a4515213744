// A leg is a part of a plan that can begin now: a walk, one step, or a wait.

import { countOf, isMover, rowOf } from "../census.js";
import type { Need } from "../local-state.js";
import { ENTER } from "../local-transition.js";
import type { MapOutlook } from "./outlook.js";
import type { Pose } from "./routes.js";

export interface Leg {
  /** In steps, until the agent is where it wants to be. */
  readonly cost: number;
  readonly purpose: string;
  /** None for a wait. */
  steps(): string[];
}

/** How many steps to take before looking again: in a search, after a thing that moves, and otherwise. */
const STRIDE = { search: 4, chase: 1, walk: 8 };

export function walkTo(
  { routes }: Pick<MapOutlook, "routes">,
  pose: Pose,
  purpose: string,
  stride: number = STRIDE.walk,
): Leg {
  return { cost: pose.cost, purpose, steps: () => routes.stepsTo(pose).slice(0, stride) };
}

export function taking(step: string | undefined, purpose: string): Leg {
  return { cost: 0, purpose, steps: () => (step ? [step] : []) };
}

/** Gets into a pose that is on the map, and takes a step there. */
export function legAt(
  outlook: MapOutlook,
  facing: readonly string[] | undefined,
  needs: readonly Need[],
  step: string | undefined,
  purpose: string,
): Leg | undefined {
  const { atlas, model } = outlook;
  const pose = outlook.poseFor(facing, needs);
  if (!pose) return undefined;
  if (pose.cost === 0) return taking(step === ENTER ? outlook.routes.moveTo(pose.direction) : step, purpose);
  const target = facing && atlas.things.get(pose.cell + atlas.offsets[pose.direction]);
  return walkTo(outlook, pose, purpose, target && isMover(model.census, target.kind) ? STRIDE.chase : STRIDE.walk);
}

export function searchFor(outlook: MapOutlook, kinds: readonly string[]): Leg | undefined {
  const lookout = outlook.lookoutFor(kinds);
  const purpose = `look for ${kinds.join(" or ") || "anything new"}`;
  return lookout && { ...walkTo(outlook, lookout.pose, purpose, STRIDE.search), cost: lookout.cost };
}

/** The kinds of thing that grow into one of these, each with the age at which it does. */
export function seedsOf({ model: { census } }: MapOutlook, kinds: readonly string[]): [seed: string, age: number][] {
  return Object.keys(census.became).flatMap((seed) =>
    kinds.flatMap((kind): [string, number][] => {
      const age = countOf(rowOf(census.became, seed), kind);
      return age > 1 && !isMover(census, seed) && !isMover(census, kind) ? [[seed, age]] : [];
    }),
  );
}

/** Goes to the oldest thing of a kind on the map, and stays until it has reached an age. */
export function waitFor(outlook: MapOutlook, kind: string, age: number): Leg | undefined {
  const { atlas, routes } = outlook;
  const [oldest] = [...atlas.things]
    .filter(([, thing]) => thing.kind === kind)
    .sort(([, a], [, b]) => (a.since ?? 0) - (b.since ?? 0));
  const pose = oldest && routes.nearest((cell, direction) => cell + atlas.offsets[direction] === oldest[0]);
  if (!pose) return undefined;
  const purpose = `wait for the ${kind} to change`;
  const left = age - (atlas.time - (oldest[1].since ?? 0));
  return {
    ...(pose.cost > 0 ? walkTo(outlook, pose, purpose) : taking(undefined, purpose)),
    cost: Math.max(pose.cost, left),
  };
}
