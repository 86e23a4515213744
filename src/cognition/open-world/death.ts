import { sum } from "../../support/collections.js";
import type { Mind } from "../mind.js";
import type { Life } from "./life.js";

/** Records that the world has ended a life with a value run out, and what wore that down. Before it knows what is vital, any value may be. */
export function recordDeath({ store }: Mind, life: Life): void {
  const { vitals } = life.outlook.model;
  const value = Object.keys(life.latest[0]?.shifts ?? {}).find(
    (name) => life.state.values[name] <= 0 && (vitals.length === 0 || vitals.includes(name)) && life.losses.has(name),
  );
  if (!value) return;
  const losses = [...(life.losses.get(value) ?? [])]
    .map(([cause, points]) => ({ cause, points }))
    .sort((a, b) => b.points - a.points);
  if (sum(losses.map(({ points }) => points)) === 0) return;
  store.cite(store.record({ type: "death", value, losses }, [life.planned, store.worldEvent]));
}
