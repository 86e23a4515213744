import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { DomainModule } from "../agent/domain.js";
import type { State } from "../logic/state.js";
import { builtInDomains, builtInFolder, findDomainFolder, loadModule } from "../node/load-domain.js";
import { readEveryStep } from "../node/trace-reader.js";
import { obtain } from "../support/collections.js";
import { LimitError } from "../support/errors.js";
import { isDiscrepancy } from "../trace/classify.js";
import type { TraceEvent } from "../trace/events.js";
import { expectedIn } from "../trace/mental-state.js";
import type { PackedPicture, RunData } from "./data.js";

const MAX_EVENTS = 1_000_000;

/** A trace only names its domain. Code is run for that name only if it is ours, or if the user points to it. */
async function painterFor(name: string, folder: string | undefined): Promise<DomainModule["picture"]> {
  if (folder) return (await loadModule(findDomainFolder(folder))).picture;
  return builtInDomains().includes(name) ? (await loadModule(builtInFolder(name))).picture : undefined;
}

/** An event without what only executing the run again would need. */
function shown({ memory: _, ...event }: TraceEvent): TraceEvent {
  return event.type === "knowledge" ? { ...event, stored: undefined } : event;
}

async function dataOf(file: string, folder: string | undefined): Promise<RunData> {
  const [frames, marks] = [new Map<string, number>(), new Map<string, number>()];
  const numbered = (table: Map<string, number>, value: object): number =>
    obtain(table, JSON.stringify(value), () => table.size);
  const events: TraceEvent[] = [];
  const warnings: string[] = [];
  const observed: Record<number, PackedPicture> = {};
  const expected: Record<number, PackedPicture> = {};
  let picture: DomainModule["picture"];
  const paint = (into: Record<number, PackedPicture>, id: number, state: State): void => {
    if (!picture) return;
    const { marks: own, ...frame } = picture(state);
    into[id] = [numbered(frames, frame), ...own.map((mark) => numbered(marks, mark))];
  };
  for (const { event, after } of readEveryStep(file, { onWarning: (message) => warnings.push(message) })) {
    if (events.push(shown(event)) > MAX_EVENTS)
      throw new LimitError(
        `${file}: the viewer takes at most ${MAX_EVENTS.toLocaleString("en")} events; the trace commands take any number`,
      );
    if (event.type === "header") picture = await painterFor(String(event.configuration.domain), folder);
    if ("world" in event && event.world) paint(observed, event.id, after.world);
    if (isDiscrepancy(event)) paint(expected, event.id, expectedIn(after));
  }
  for (const warning of warnings) console.error(warning);
  const listed = (table: Map<string, number>): never[] => JSON.parse(`[${[...table.keys()]}]`);
  return { name: basename(file), warnings, events, observed, expected, frames: listed(frames), marks: listed(marks) };
}

/** The viewer and the traces, as one page that needs nothing else. */
export async function pageFor(files: readonly string[], domainFolder?: string): Promise<string> {
  const runs: RunData[] = [];
  for (const file of files) runs.push(await dataOf(file, domainFolder));
  const asset = (name: string): string => readFileSync(new URL(`../../dist/viewer/${name}`, import.meta.url), "utf8");
  // With no "<" left in the data, no name in it can end the element.
  const data = JSON.stringify(runs).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>midca trace</title><style>${asset("page.css")}</style></head>
<body><div id="app"></div><script id="runs" type="application/json">${data}</script><script>${asset("page.js")}</script></body></html>
`;
}
