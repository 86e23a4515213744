export * from "./core.js";
export type { AgentBelief, Chat, ChatOptions, SupervisionOptions } from "./dialogue/chat.js";
export type { Conclusion, Dialogue, Reasoner, ReasonerContext, Tool } from "./dialogue/dialogue.js";
export { openChat, superviseAgent } from "./dialogue/open-chat.js";
export type { Summary } from "./experiments/output/summary.js";
export { type Family, generatedWorld } from "./experiments/random-worlds/families.js";
export type { RandomWorld, WorldFeature } from "./experiments/random-worlds/generate.js";
export { type ExperimentOptions, runExperiment } from "./experiments/runner.js";
export type { RunSetup, Study, StudyRun } from "./experiments/study.js";
export { embeddedPlanner } from "./node/embedded-planner.js";
export { enhspPlanner } from "./node/enhsp/enhsp-planner.js";
export {
  /** Which of Fast Downward's configurations to run. */
  type FastDownwardOptions,
  fastDownwardPlanner,
} from "./node/fast-downward/fast-downward-planner.js";
export { learn, type RunFiles } from "./node/learn.js";
export { type DomainPaths, domainFromTexts, loadDomain } from "./node/load-domain.js";
export { logFile } from "./node/log-file.js";
export { loadKnowledge, saveKnowledge } from "./node/memory-file.js";
export { type ProcessOptions, ProcessWorld } from "./node/process-world.js";
export { readJson } from "./node/read-file.js";
export { repair } from "./node/repair.js";
export { expectationFailures, review } from "./node/review.js";
export { loadModelOfSelf, saveModelOfSelf } from "./node/self-file.js";
export { snapshotAt, stepAt, why } from "./node/trace-queries.js";
export {
  /** How to read a trace file. */
  type ReadOptions as ReadTraceOptions,
  readTrace,
} from "./node/trace-reader.js";
export { TraceWriter } from "./node/trace-writer.js";
