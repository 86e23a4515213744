import type { MentalPatch, TraceEvent } from "./events.js";
import type { Discrepancy } from "./mental-state.js";
import { withoutValues } from "./value-changes.js";

/** Whose doing an event is. */
export type Level = "world" | "cognition" | "metacognition";

export const LEVELS: readonly Level[] = ["world", "cognition", "metacognition"];

const LEVEL_OF: Readonly<Record<TraceEvent["type"], Level>> = {
  world: "world",
  episode: "world",
  "episode-end": "world",
  instruction: "world",
  reconfiguration: "world",
  message: "world",
  trajectory: "world",
  turn: "world",
  header: "cognition",
  knowledge: "cognition",
  mental: "cognition",
  "goal-rejected": "cognition",
  "goal-operation": "cognition",
  misfit: "cognition",
  risk: "cognition",
  "no-plan": "cognition",
  breach: "cognition",
  death: "cognition",
  sign: "cognition",
  withheld: "cognition",
  "invalid-plan": "cognition",
  skills: "cognition",
  "planner-answer": "cognition",
  reasoning: "cognition",
  belief: "cognition",
  diagnosis: "metacognition",
  "evidence-grown": "metacognition",
  "hidden-state": "metacognition",
  "method-weighing": "metacognition",
  "rule-weighing": "metacognition",
  "expectation-failure": "metacognition",
  opportunity: "metacognition",
  "unexplained-failure": "metacognition",
  "meta-covered": "metacognition",
  "meta-explanation": "metacognition",
  "meta-goal": "metacognition",
  "meta-plan": "metacognition",
  "meta-step": "metacognition",
  "meta-outcome": "metacognition",
  repair: "metacognition",
  weighing: "metacognition",
  conclusion: "metacognition",
  odds: "metacognition",
  "learned-events": "metacognition",
  refit: "metacognition",
  probe: "metacognition",
  reconsider: "metacognition",
  "method-change": "metacognition",
  arbitration: "metacognition",
  reflection: "metacognition",
  wait: "metacognition",
};

export function levelOf(event: TraceEvent): Level {
  if (event.type === "goal-operation" && event.meta) return "metacognition";
  return Object.hasOwn(LEVEL_OF, event.type) ? LEVEL_OF[event.type] : "cognition";
}

/** The kinds of event that keep the record whole, and add nothing to a story. */
export const BOOKKEEPING: readonly TraceEvent["type"][] = [
  "knowledge",
  "planner-answer",
  "no-plan",
  "meta-covered",
  "evidence-grown",
];

/** Whether it only brings the counts of an open world's model up to date. */
export function isRecount(event: TraceEvent): boolean {
  return event.type === "refit" && event.rules?.length === 0;
}

/** Whether it is a step in an open world that has made a fact true, and earned a reward. */
export function isPrize(event: TraceEvent): boolean {
  if (event.type !== "world" || !event.view || !event.observed) return false;
  return (event.reward ?? 0) > 0 && withoutValues(event.observed).added.length > 0;
}

function discrepancyPatch(event: TraceEvent): MentalPatch | undefined {
  if (event.type !== "mental") return undefined;
  return event.changes?.find(
    ({ path, value }) => path[0] === "discrepancies" && Array.isArray(value) && value.length > 0,
  );
}

export function isDiscrepancy(event: TraceEvent): boolean {
  return discrepancyPatch(event) !== undefined;
}

/** Those that an event has found, without replaying the trace. */
export function discrepanciesIn(event: TraceEvent): readonly Discrepancy[] {
  const patch = discrepancyPatch(event);
  return patch?.path.length === 1 ? (patch.value as Discrepancy[]) : [];
}

/** Whether something went against what the agent expected or wanted. */
export function isAnomaly(event: TraceEvent): boolean {
  if (event.type === "turn") return event.broken ?? false;
  if (event.type === "reasoning") return event.kind === "failure";
  if (event.type === "trajectory") return !event.done;
  if (event.type === "meta-outcome") return event.outcome === "failed";
  return (
    isDiscrepancy(event) ||
    event.type === "expectation-failure" ||
    event.type === "unexplained-failure" ||
    event.type === "misfit" ||
    event.type === "death" ||
    event.type === "invalid-plan" ||
    event.type === "goal-rejected"
  );
}

/** Whether it says anything that its neighbours do not. */
export function isTelling(event: TraceEvent): boolean {
  if (event.type !== "mental") return event.type !== "header" && !BOOKKEEPING.includes(event.type);
  if (event.action === "detect-discrepancies") return isDiscrepancy(event);
  return event.action !== "act" && Boolean(event.changes ?? event.world);
}

/** Whether two runs did the same here, whichever planner the meta level used. */
export function areAlike(a: TraceEvent | undefined, b: TraceEvent | undefined): boolean {
  const text = (event: TraceEvent | undefined): string =>
    event?.type === "header" ? "" : JSON.stringify({ ...event, planner: undefined });
  return text(a) === text(b);
}
