import type { WhyNotOptions } from "../../metacognition/questions/answer.js";
import { whyNot } from "../../metacognition/questions/why-not.js";
import { claimOutputs } from "../../node/outputs.js";
import { firstDifference } from "../../node/trace-queries.js";
import { readTrace } from "../../node/trace-reader.js";
import { inChunks, writeAtomically } from "../../node/write-file.js";
import { printable } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import { asChromeTrace, asCsv, asJsonArray, type EventRow, rowOf } from "../../trace/export.js";
import type { TraceFilter } from "../../trace/filter.js";
import { type Cycle, causesOf, cyclesOf, totalsOf, worthShowing } from "../reports/trace.js";
import { columns, paint } from "../terminal.js";

interface Json {
  readonly json?: boolean;
}

/** Waits for a slow reader, so that output does not pile up in memory, and stops for one that has gone. */
async function print(pieces: Iterable<string>): Promise<void> {
  for (const chunk of inChunks(pieces))
    if (await new Promise((resolve) => process.stdout.write(chunk, resolve))) return;
}

function* asRows(cycles: Iterable<Cycle>, filter: TraceFilter): Generator<string> {
  const row = (id: string, problem: string, cycle: string, text: string): string =>
    `${id.padStart(7)}  ${printable(problem).padEnd(16)} ${cycle.padStart(5)}  ${text}\n`;
  yield paint("bold", row("event", "problem", "cycle", "what happened"));
  for (const { problem, cycle, events } of cycles) {
    const shown = worthShowing(events, filter);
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
  return print(json ? asJsonArray(cycles) : asRows(cycles, rest));
}

export function summary(file: string, { json }: Json): void {
  const totals = totalsOf(file);
  const { configuration, failedExpectations, problems, repairs, ...counts } = totals;
  const listed = (record: object): string =>
    printable(
      Object.entries(record)
        .map(([name, value]) => `${name} ${value}`)
        .join(", "),
    ) || "none";
  const table = [
    ["problem", "achieved", "rejected", "actions", "stopped"],
    ...problems.map((each) =>
      [
        each.name,
        `${each.achieved}/${each.goals}${each.unknown ? `, ${each.unknown} unknown` : ""}`,
        each.rejected.length,
        each.actions,
        each.stopped,
      ].map(String),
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
  console.log(json ? JSON.stringify(totals, null, 2) : text.join("\n"));
}

function placed({ id, problem, cycle, label, text }: EventRow): string {
  return `${paint("bold", printable(label))}: ${printable(text)}. ${paint("gray", printable(`[${problem}, cycle ${cycle}, #${id}]`))}`;
}

export function why(file: string, words: readonly string[], { json }: Json): void {
  const rows = causesOf(file, words.join(" "));
  const lines = rows.map(({ verdict, purpose, ...row }) =>
    [
      placed(row),
      verdict && `given the ${placed(verdict)}`,
      purpose && `${paint("bold", "purpose")}: ${printable(purpose.text)}.`,
    ]
      .filter(Boolean)
      .join("\n    "),
  );
  console.log(json ? JSON.stringify(rows, null, 2) : lines.join("\n  because of the "));
}

export async function whyNotCommand(
  file: string,
  words: readonly string[],
  { json, ...options }: Json & WhyNotOptions,
): Promise<void> {
  const answer = await whyNot(readTrace(file), words.join(" "), options);
  const { sentences, problem, cycle, event } = answer;
  const place = paint("gray", printable(`[${problem}, cycle ${cycle}, #${event}]`));
  const [first, ...rest] = sentences.map((each) => printable(each));
  console.log(json ? JSON.stringify(answer, null, 2) : [`${first} ${place}`, ...rest].join("\n  "));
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
      `The runs first differ here:${sides(events)}\n${actions ? `Their actions first differ here:${sides(actions)}` : "Their actions are the same."}`,
    );
}

export async function exportTrace(
  file: string,
  { json, format, out }: Json & { readonly format: "csv" | "json" | "chrome"; readonly out?: string },
): Promise<void> {
  claimOutputs([{ flag: "--out", file: out, holds: "a report" }], [file]);
  const steps = readTrace(file);
  const pieces =
    format === "chrome" ? asChromeTrace(steps) : json || format === "json" ? asJsonArray(steps, rowOf) : asCsv(steps);
  if (out) writeAtomically(out, pieces);
  else await print(pieces);
}
