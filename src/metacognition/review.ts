import type { Folder } from "../support/folder.js";
import type { TraceEvent } from "../trace/events.js";
import type { Phase } from "../trace/phases.js";
import type { Bindings, ExpectationDefinition, MetaExplanation } from "../trace/records.js";
import type { TraceStep } from "../trace/step.js";
import { TrackRecord } from "../trace/track-record.js";
import { ownCausesIn } from "./explanations.js";
import { Introspection } from "./introspection/introspection.js";
import { Vocabulary } from "./introspection/vocabulary.js";
import { Monitor } from "./monitor.js";
import {
  type PatternDefinitions,
  type PatternFiles,
  type Patterns,
  patternsIn,
  patternsInTrace,
  patternsOf,
  ranked,
  readMetaXp,
  readTriggers,
  wordsIn,
} from "./patterns.js";

/** The events that a living agent has taken in by the time that it monitors their phase. */
const SEEN_BEFORE_MONITOR: readonly string[] = [
  "mental",
  "diagnosis",
  "weighing",
  "evidence-grown",
  "hidden-state",
  "method-weighing",
  "rule-weighing",
];

/** An expectation that fails, or an opportunity that arises, in a recorded run. */
export interface Finding {
  /** The mental action after which it does. */
  readonly step: TraceStep;
  readonly expectation: string;
  readonly bindings: Bindings;
  /** The Meta-XPs that fit, in the order in which the agent would try them, and a sentence on each of the others. */
  readonly rivals: readonly MetaExplanation[];
  readonly objections: readonly string[];
}

function compile(builtIn: Folder, definitions: readonly PatternFiles[]): Patterns {
  const expectations = definitions.flatMap((each) => each.expectations);
  const vocabulary = new Vocabulary(
    wordsIn([...patternsIn(builtIn).expectations, ...expectations]),
    undefined,
    ownCausesIn(definitions.flatMap((each) => each.metaXps)),
  );
  const triggers = readTriggers(expectations, vocabulary);
  return {
    vocabulary,
    triggers,
    metaXps: ranked(definitions.flatMap((each) => each.metaXps).map((file) => readMetaXp(file, vocabulary, triggers))),
  };
}

/** Feeds a stored trace to the same Monitor as a living agent has, which looks when a phase has ended. */
function* findings(
  steps: Iterable<TraceStep>,
  patternsFor: (header: TraceEvent<"header">) => Patterns,
): Generator<Finding> {
  const trace = new Introspection();
  let [patterns, monitor, trackRecord]: [Patterns?, Monitor?, TrackRecord?] = [];
  /** The mental actions of the phase under way, and the later events, which may or may not belong to it. */
  const actions = new Map<number, TraceStep>();
  const later: TraceStep[] = [];
  const catchUp = (): void => {
    for (const { event, after, header } of later.splice(0)) {
      trace.see(event, after);
      trackRecord ??= new TrackRecord(header.trackRecord);
      if (event.type === "meta-outcome") trackRecord.count(event);
      if (!patterns || event.type === "reconfiguration") patterns = patternsFor(header);
      if (!monitor || event.type === "reconfiguration" || event.type === "episode")
        monitor = new Monitor(patterns, trace, trackRecord);
    }
  };
  const endPhase = (): Finding[] => {
    const found = (monitor?.check(trace.takeTransitions()) ?? []).map(({ transition, trigger, ...rest }) => ({
      step: actions.get(transition.event) as TraceStep,
      expectation: trigger.name,
      ...rest,
    }));
    actions.clear();
    return found;
  };
  let phase: Phase | undefined;
  for (const step of steps) {
    const { event } = step;
    if (event.type === "episode" || (event.type === "mental" && event.phase !== phase)) yield* endPhase();
    if (event.type === "mental") {
      phase = event.phase;
      actions.set(event.id, step);
    }
    later.push(step);
    if (SEEN_BEFORE_MONITOR.includes(event.type) || actions.size === 0) catchUp();
  }
  yield* endPhase();
}

export function reviewWith(builtIn: Folder, steps: Iterable<TraceStep>, added: PatternDefinitions): Generator<Finding> {
  const own = patternsOf(added);
  return findings(steps, (header) => compile(builtIn, [patternsInTrace(header), own]));
}

export function* failuresWith(
  builtIn: Folder,
  data: ExpectationDefinition,
  steps: Iterable<TraceStep>,
): Generator<{ step: TraceStep; bindings: Bindings }> {
  const { name, before, action, after } = data;
  const own = patternsOf({ expectations: [{ name, before, action, after }] });
  for (const { step, bindings } of findings(steps, ({ words }) => compile(builtIn, [patternsInTrace({ words }), own])))
    yield { step, bindings };
}
