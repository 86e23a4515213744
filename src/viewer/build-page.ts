import { basename } from "node:path";
import type { DomainModule } from "../agent/domain.js";
import { builtInDomains, builtInFolder, findDomainFolder, loadModule } from "../node/load-domain.js";
import { readEveryStep } from "../node/trace-reader.js";
import type { TraceEvent } from "../trace/events.js";
import { colleagueTraces } from "./colleague-traces.js";
import type { RunData } from "./data.js";
import { RunPacker } from "./pack.js";
import { asset, singlePage } from "./single-page.js";

/** A trace only names its domain. Code is run for that name only if it is ours, or if the user points to it. */
async function painterFor(name: string, folder: string | undefined): Promise<DomainModule["picture"]> {
  if (folder) return (await loadModule(findDomainFolder(folder))).picture;
  return builtInDomains().includes(name) ? (await loadModule(builtInFolder(name))).picture : undefined;
}

/** An event without what only executing the run again would need. */
function shown({ memory, ...event }: TraceEvent): TraceEvent {
  const clock = memory?.filter(({ path }) => path.join() === "working,clock");
  if (event.type === "knowledge") return { ...event, stored: undefined };
  return clock?.length ? { ...event, memory: clock } : event;
}

async function dataOf(file: string, folder: string | undefined): Promise<RunData> {
  const packer = new RunPacker(file);
  const warnings: string[] = [];
  for (const step of readEveryStep(file, { onWarning: (message) => warnings.push(message) })) {
    const { event, after } = step;
    if (event.type === "header") packer.picture = await painterFor(String(event.configuration.domain), folder);
    packer.add(shown(event), after);
  }
  for (const warning of warnings) console.error(warning);
  return { ...packer.take(), name: basename(file), warnings };
}

/** The viewer and the traces, as one page that needs nothing else. */
export async function pageFor(files: readonly string[], domainFolder?: string): Promise<string> {
  const runs: RunData[] = [];
  for (const file of files) {
    const data = await dataOf(file, domainFolder);
    runs.push({ ...data, colleagueTraces: colleagueTraces(file, data.events[0]) });
  }
  return singlePage("midca trace", asset("viewer/page.css"), asset("viewer/page.js"), { runs });
}
