import { loadDomain } from "../../node/load-domain.js";
import type { Experiment } from "../config.js";
import type { Row } from "../runs.js";
import { labelOf } from "./glossary.js";

/** The least and the most that a column can be in one trial. Each is a number, or the column that holds it. */
export type Limits = NonNullable<Experiment["ranges"]>[string];

const EPISODE_LIMITS: Readonly<Record<string, Limits>> = {
  goals: { min: 0 },
  achieved: { min: 0, max: "goals" },
  unknown: { min: 0, max: "goals" },
  rejected: { min: 0, max: "goals" },
  actions: { min: 0 },
  failed_actions: { min: 0, max: "actions" },
  probes: { min: 0, max: "actions" },
  repairs: { min: 0 },
  training_actions: { min: 0 },
};

/** What a built-in study knows of its own columns. */
export async function builtInLimits({ study, domain, scored = [] }: Experiment): Promise<Record<string, Limits>> {
  if (!domain) return {};
  if (study === "lives") return Object.fromEntries(scored.map((name) => [name, { min: 0, max: 100 }]));
  if (study !== "repair") return EPISODE_LIMITS;
  return {
    ...EPISODE_LIMITS,
    restored: { min: 0, max: 1 },
    solved: { min: 0, max: (await loadDomain(domain)).problems().length },
    last_repair_at: { min: 0, max: "actions" },
  };
}

/** One trial's limits as numbers. */
export function limitsIn(row: Row, { min = -Infinity, max = Infinity }: Limits): [min: number, max: number] {
  const read = (limit: number | string): number => (typeof limit === "number" ? limit : Number(row[limit]));
  return [read(min), read(max)];
}

/** The first trial that shows some limits to be wrong. */
export function firstOutside(rows: readonly Row[], column: string, limits: Limits): Row | undefined {
  return rows.find((row) => {
    const [min, max] = limitsIn(row, limits);
    return !(min <= Number(row[column]) && Number(row[column]) <= max);
  });
}

/** A column is taken for a share if it stays within 0 and 1, or within 0 and 100 and is called a percentage. */
export function guessLimits(rows: readonly Row[], column: string, experiment: Experiment): Limits {
  if (firstOutside(rows, column, { min: 0 })) return {};
  const label = `${column} ${labelOf(column, experiment)}`;
  const share = { min: 0, max: /%|percent/i.test(label) ? 100 : 1 };
  // A count that was always 0 is not thereby a share.
  const isShare = /%|percent|share/i.test(label) || rows.some((row) => row[column] !== 0);
  return isShare && !firstOutside(rows, column, share) ? share : { min: 0 };
}
