import { inChunks, writeAtomically } from "../../node/files.js";
import { why as chainOf, firstDifference, stepAt } from "../../node/trace-queries.js";
import { readEvents, readTrace } from "../../node/trace-reader.js";
import { obtain } from "../../support/collections.js";
import { printable } from "../../support/errors.js";
import { isAnomaly, isDiscrepancy, isTelling } from "../../trace/classify.js";
import { asChromeTrace, asCsv, asJsonArray, type EventRow, rowOf } from "../../trace/export.js";
import { matchesFilter, type TraceFilter } from "../../trace/filter.js";
import type { EpisodeResult } from "../../trace/records.js";
import { plural } from "../../trace/sentences.js";
import { columns, paint } from "../terminal.js";

const MAX_EPISODES_LISTED = 1000;

interface Json {
  readonly json?: boolean;
}

/** Waits for a slow reader, so that output does not pile up in memory, and stops for one that has gone. */
async function print(pieces: Iterable<string>): Promise<void> {
  for (const chunk of inChunks(pieces))
    if (await new Promise((resolve) => process.stdout.write(chunk, resolve))) return;
}

interface Cycle {
  readonly problem: string;
  readonly cycle: number;
  readonly events: EventRow[];
}

function* cyclesOf(file: string, filter: TraceFilter): Generator<Cycle> {
  let current: Cycle | undefined;
  for (const step of readTrace(file)) {
    const { event, problem } = step;
    if (current && (event.type === "episode" || event.cycle !== current.cycle)) {
      yield current;
      current = undefined;
    }
    if (!(isTelling(event) || filter.phase === "act") || !matchesFilter(step, filter)) continue;
    current ??= { problem, cycle: event.cycle, events: [] };
    current.events.push(rowOf(step));
  }
  if (current) yield current;
}

function* asRows(cycles: Iterable<Cycle>, everything: boolean): Generator<string> {
  const row = (id: string, problem: string, cycle: string, text: string): string =>
    `${id.padStart(7)}  ${printable(problem).padEnd(16)} ${cycle.padStart(5)}  ${text}\n`;
  yield paint("bold", row("event", "problem", "cycle", "what happened"));
  for (const { problem, cycle, events } of cycles) {
    // Unless asked for, what is implied by the rest is left out.
    const shown = events.filter(
      ({ label, type }) =>
        everything ||
        !(
          ["perception", "intention", "problem"].includes(label) ||
          (type.startsWith("meta-") && type !== "meta-explanation")
        ),
    );
    const parts = shown.map(({ label, text, anomaly, type }) =>
      paint(anomaly ? "yellow" : "reset", printable(type === "world" ? text : `${label}: ${text}`)),
    );
    if (parts.length > 0) yield row(String(shown[0].id), problem, String(cycle), parts.join(" | "));
  }
}

export function show(
  file: string,
  { json, cycle, ...rest }: Json & TraceFilter & { readonly cycle?: TraceFilter["cycles"] },
): Promise<void> {
  const cycles = cyclesOf(file, { ...rest, cycles: cycle });
  return print(
    json ? asJsonArray(cycles) : asRows(cycles, Boolean(rest.phase ?? rest.level ?? rest.atom ?? rest.goal)),
  );
}

export function summary(file: string, { json }: Json): void {
  const counts = {
    events: 0,
    episodes: 0,
    actions: 0,
    failedActions: 0,
    probes: 0,
    discrepancies: 0,
    anomalies: 0,
    rejections: 0,
  };
  const failures = new Map<string, { count: number }>();
  const problems: EpisodeResult[] = [];
  const repairs: { event: number; operator: string; change: string }[] = [];
  let configuration = {};
  for (const event of readEvents(file)) {
    counts.events++;
    if (isAnomaly(event)) counts.anomalies++;
    if (isDiscrepancy(event)) counts.discrepancies++;
    if (event.type === "header") configuration = { ...event.configuration, seed: event.seed };
    else if (event.type === "episode") counts.episodes++;
    else if (event.type === "episode-end" && problems.length < MAX_EPISODES_LISTED) problems.push(event.result);
    else if (event.type === "goal-rejected") counts.rejections++;
    else if (event.type === "expectation-failure") obtain(failures, event.expectation, () => ({ count: 0 })).count++;
    else if (event.type === "repair")
      repairs.push({ event: event.id, operator: event.repair.operator, change: event.repair.change });
    else if (event.type === "world" && event.step) {
      counts.actions++;
      if (event.ok === false) counts.failedActions++;
      if (event.probe) counts.probes++;
    }
  }
  const failedExpectations = Object.fromEntries([...failures].map(([name, { count }]) => [name, count]));
  const listed = (record: object): string =>
    printable(
      Object.entries(record)
        .map(([name, value]) => `${name} ${value}`)
        .join(", "),
    ) || "none";
  const table = [
    ["problem", "achieved", "rejected", "actions", "stopped"],
    ...problems.map((each) =>
      [each.name, `${each.achieved}/${each.goals}`, each.rejected.length, each.actions, each.stopped].map(String),
    ),
  ];
  const text = [
    listed(configuration),
    listed(counts),
    `failed expectations: ${listed(failedExpectations)}\n`,
    `${columns(table)}\n`,
    plural(repairs.length, "repair"),
    ...repairs.map(({ event, operator, change }) => printable(`  #${event} ${operator}: ${change}`)),
  ];
  console.log(
    json
      ? JSON.stringify({ configuration, ...counts, failedExpectations, problems, repairs }, null, 2)
      : text.join("\n"),
  );
}

function placed({ id, problem, cycle, label, text }: EventRow): string {
  return `${paint("bold", printable(label))}: ${printable(text)}. ${paint("gray", printable(`[${problem}, cycle ${cycle}, #${id}]`))}`;
}

export function why(file: string, words: readonly string[], { json }: Json): void {
  const subject = words.join(" ").trim();
  const chain = chainOf(file, /^#?\d+$/.test(subject) ? Number(subject.replace("#", "")) : subject || undefined);
  const rows = chain.map((step): EventRow & { readonly verdict?: EventRow } => {
    // A Meta-XP that goes by a verdict has it as its second cause.
    const { type, causes } = step.event;
    const weighed = type === "meta-explanation" && causes.length > 1 ? stepAt(file, causes[1]) : undefined;
    return weighed?.event.type === "weighing" ? { ...rowOf(step), verdict: rowOf(weighed) } : rowOf(step);
  });
  const lines = rows.map((row) => placed(row) + (row.verdict ? `\n    given the ${placed(row.verdict)}` : ""));
  console.log(json ? JSON.stringify(rows, null, 2) : lines.join("\n  because of the "));
}

export function diff(first: string, second: string, { json }: Json): void {
  const files = [first, second] as const;
  const partAt = (among: "events" | "actions"): (EventRow | null)[] | null =>
    firstDifference(files, among)?.map((step) => (step ? rowOf(step) : null)) ?? null;
  const events = partAt("events");
  const actions = events && partAt("actions");
  const sides = (pair: readonly (EventRow | null)[]): string =>
    pair.map((row, i) => `\n  ${files[i]}: ${row ? placed(row) : "has ended"}`).join("");
  if (json) console.log(JSON.stringify({ same: !events, events, actions }, null, 2));
  else if (!events) console.log("The two runs are the same.");
  else
    console.log(
      `The runs first part here:${sides(events)}\n${actions ? `Their actions first differ here:${sides(actions)}` : "Their actions are the same."}`,
    );
}

export async function exportTrace(
  file: string,
  { json, format, out }: Json & { readonly format: "csv" | "json" | "chrome"; readonly out?: string },
): Promise<void> {
  const steps = readTrace(file);
  const pieces =
    format === "chrome" ? asChromeTrace(steps) : json || format === "json" ? asJsonArray(steps, rowOf) : asCsv(steps);
  if (out) writeAtomically(out, pieces);
  else await print(pieces);
}
