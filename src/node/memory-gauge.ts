import { existsSync, readFileSync } from "node:fs";
import type { MemoryGauge } from "../planning/embedded/budget.js";

const USUAL_MEGABYTES = 2048;

/** What `ulimit -d` allows, where the system tells. */
function dataLimit(): number {
  const file = "/proc/self/limits";
  return existsSync(file) ? Number(readFileSync(file, "utf8").match(/^Max data size +(\d+)/m)?.[1]) : 0;
}

// Where memory is capped, a search must stop before the system ends the process. Its tables double as they grow.
const CAP = Math.min(...[process.constrainedMemory(), dataLimit()].map((bytes) => bytes || Number.POSITIVE_INFINITY));

export const PROCESS_MEMORY: MemoryGauge = {
  megabytes: Math.min(USUAL_MEGABYTES, Math.round(CAP / 3 / 2 ** 20)),
  bytesInUse: () => process.memoryUsage.rss(),
};
