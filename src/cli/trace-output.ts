import { isFile } from "../node/read-file.js";
import { TraceWriter } from "../node/trace-writer.js";
import type { TraceEvent } from "../trace/events.js";

/** The writer for a `--trace`. An older trace stays until there is more than a header to replace it with, so a run that cannot start loses nothing. */
export function traceOutput(file: string, isPrivate: boolean = false): Pick<TraceWriter, "write" | "close"> {
  let writer = isFile(file) ? undefined : new TraceWriter(file, { isPrivate });
  const held: TraceEvent[] = [];
  return {
    write(event) {
      if (writer) writer.write(event);
      else if (event.type === "header") held.push(event);
      else {
        writer = new TraceWriter(file, { isPrivate });
        for (const each of [...held, event]) writer.write(each);
      }
    },
    close: () => writer?.close(),
  };
}
