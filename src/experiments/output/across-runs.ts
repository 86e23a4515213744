import { groupBy } from "../../support/collections.js";
import { csvLine } from "../../support/csv.js";
import type { Incident } from "../chronicle.js";
import type { Experiment } from "../config.js";
import type { Run, RunResult } from "../runs.js";
import type { ResultTable } from "./tables.js";

const NAMES_LISTED = 6;
const KINDS: Readonly<Record<Incident["kind"], string>> = {
  "failed-expectation": "Failed expectation",
  "meta-xp": "Chosen Meta-XP",
  repair: "Repair of an operator",
  "rejected-goal": "Rejected goal",
};

export interface Finished extends RunResult {
  readonly run: Run;
  /** Where its model is saved, if it has one. */
  readonly modelFile: string;
}

/** The lines of `events.csv`, which joins `trials.csv` on `id`. */
export function* eventLines(results: readonly Finished[], { parameters, series }: Experiment): Generator<string> {
  const keys = ["agent", ...Object.keys(parameters), "seed", ...Object.keys(series), "trial", "episode"];
  const own = ["problem", "training", "cycle", "steps", "kind", "name", "detail"];
  yield csvLine(["id", ...keys, ...own.map((name) => (keys.includes(name) ? `event_${name}` : name))]);
  for (const { rows, incidents = [] } of results) {
    const byId = new Map(rows.map((row) => [row.id, row]));
    for (const { id, problem, training = false, cycle, steps, kind, name, detail } of incidents)
      yield csvLine([
        id,
        ...keys.map((key) => byId.get(id)?.[key]),
        problem,
        training,
        cycle,
        steps,
        kind,
        name,
        detail,
      ]);
  }
}

/** How often each agent met each kind of event. Goals are too many to list by name. */
export function eventsTable(results: readonly Finished[]): ResultTable[] {
  const all = results.flatMap(({ run, incidents = [] }) => incidents.map((each) => ({ ...each, run })));
  const rows = [...groupBy(all, ({ run }) => run.agent)].flatMap(([agent, own]) =>
    Object.entries(KINDS).flatMap(([kind, label]) => {
      const byName = groupBy(
        own.filter((each) => each.kind === kind),
        ({ name }) => (kind === "rejected-goal" ? "any" : name),
      );
      return [...byName]
        .sort(([, a], [, b]) => b.length - a.length)
        .slice(0, NAMES_LISTED)
        .map(([name, some]) =>
          [agent, label, name, some.length, new Set(some.map(({ id }) => id)).size, some[0].id].map((cell) => [
            String(cell),
          ]),
        );
    }),
  );
  const caption = `What the agents met and did in all runs, with up to ${NAMES_LISTED} names of each kind. events.csv has a row for every event.`;
  const headings = ["Agent", "Event", "Name", "Times", "In trials", "First trial's id"];
  return rows.length > 0 ? [{ name: "events", title: "Events across runs", caption, headings, keys: 3, rows }] : [];
}
