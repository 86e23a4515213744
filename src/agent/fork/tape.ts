import { Knowledge } from "../../cognition/knowledge.js";
import { ANY_STORED_KNOWLEDGE } from "../../cognition/stored-knowledge-1.js";
import { unpackKnowledge } from "../../cognition/unpack-knowledge.js";
import { atomOf } from "../../logic/state.js";
import { parseDomain } from "../../pddl/read-domain.js";
import { parseOpenGoal, parseOpenMetric, parseOpenNetwork, parseOpenTimed } from "../../pddl/read-open-problem.js";
import type { Domain, Problem } from "../../pddl/syntax.js";
import { InputError } from "../../support/errors.js";
import { hashText } from "../../support/hash.js";
import type { TraceEvent } from "../../trace/events.js";
import type { AgentRecipe, PlanResult } from "../../trace/inputs.js";
import type { EpisodeResult } from "../../trace/records.js";
import type { TraceStep } from "../../trace/step.js";

export const NO_INPUTS =
  "it does not have all of its run's inputs, being an excerpt or from release 0.1.0; run it again";

const SPOKEN: readonly TraceEvent["type"][] = ["turn", "wait", "reasoning", "belief"];

/** One episode of a recorded run, as far as it came from outside. */
export interface TapedEpisode {
  readonly start: TraceEvent<"episode">;
  readonly replies: TraceEvent<"world">[];
  readonly instructions: TraceEvent<"instruction">[];
  result?: EpisodeResult;
}

/** The events that put a meta goal, or the lack of one, into words. */
const WORDED: readonly TraceEvent["type"][] = ["meta-goal", "meta-outcome", "meta-covered", "unexplained-failure"];

/** A number that is the same for the same event, whatever the order of its keys, whichever program planned, and whatever a release says about it. */
export function fingerprintOf(event: TraceEvent): number {
  const sorted = (key: string, value: unknown): unknown =>
    key === "isNew"
      ? undefined
      : typeof value === "object" && value !== null && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value;
  // A result is scored on the true state, which the replies of an outside world need not show.
  const isBelieved = event.type === "episode-end" && ["achieved", "unknown"].includes(event.result.stopped);
  const unscored = { achieved: undefined, unknown: undefined, ...(isBelieved && { stopped: "achieved", reason: "" }) };
  const result = event.type === "episode-end" ? { result: { ...event.result, ...unscored } } : {};
  // The meta agenda repeats those words, and all else in memory shows in the events that it leads to.
  const wording = { memory: undefined, ...(WORDED.includes(event.type) && { goal: "", removes: "", reason: "" }) };
  return hashText(
    JSON.stringify(
      {
        ...event,
        planner: undefined,
        causes: undefined,
        charge: undefined,
        passedOver: undefined,
        ...result,
        ...wording,
      },
      sorted,
    ),
  );
}

/** The inputs of a recorded run, with a fingerprint of each event by which to tell that executing it again is faithful. */
export class Tape {
  readonly header: TraceEvent<"header">;
  readonly recipe: AgentRecipe;
  readonly knowledge: TraceEvent<"knowledge"> | undefined;
  readonly episodes: TapedEpisode[] = [];
  readonly answers = new Map<number, PlanResult>();
  readonly fingerprints: number[] = [];

  /** @throws InputError if the trace cannot be executed again. */
  constructor(trace: Iterable<TraceEvent | TraceStep>) {
    let header: TraceEvent<"header"> | undefined;
    for (const each of trace) {
      const event = "event" in each ? each.event : each;
      if (event.id !== this.fingerprints.length)
        throw cannotFork(`event ${this.fingerprints.length} is missing, or of a kind that this release does not know`);
      if (SPOKEN.includes(event.type))
        throw cannotFork("it is a conversation, whose turns did not wait for the agent's steps");
      this.fingerprints.push(fingerprintOf(event));
      const episode = this.episodes.at(-1);
      if (event.type === "header") header = event;
      else if (event.type === "knowledge") this.knowledge = event;
      else if (event.type === "episode") this.episodes.push({ start: event, replies: [], instructions: [] });
      else if (event.type === "planner-answer") this.answers.set(event.id, event.result);
      else if (event.type === "world") episode?.replies.push(event);
      else if (event.type === "instruction") episode?.instructions.push(event);
      else if (event.type === "episode-end" && episode) episode.result = event.result;
    }
    if (!header || this.episodes.length === 0) throw cannotFork("it has no episode of a PDDL agent");
    if (!header.recipe) throw cannotFork(NO_INPUTS);
    this.header = header;
    this.recipe = header.recipe;
  }

  /** What the agent knew at the start. */
  firstKnowledge(): Knowledge {
    const given = parseDomain(this.knowledge?.given ?? this.header.model, "the trace's model");
    if (!this.knowledge) return new Knowledge(given);
    const stored = ANY_STORED_KNOWLEDGE.safeParse(this.knowledge.stored);
    if (!stored.success)
      throw cannotFork("the memory that its agent began with is damaged, or was too large to record");
    return unpackKnowledge(stored.data, given, "the trace");
  }
}

/** It does not know the trace's file, which a caller that does can put in front. */
export class UnforkableError extends InputError {}

export function cannotFork(reason: string): InputError {
  return new UnforkableError(`this trace cannot be forked: ${reason}`);
}

export function tapedProblem(
  {
    problem: name,
    domain,
    objects,
    goal,
    init = [],
    values,
    metric,
    objective,
    constraints,
    timed,
    network,
  }: TraceEvent<"episode">,
  model: Domain,
): Problem {
  return {
    name,
    domain: domain ?? model.name,
    objects,
    init: init.map(atomOf),
    timed: parseOpenTimed(timed, name),
    network: parseOpenNetwork(network, name),
    // The model may have had to learn the goal's words.
    goal: parseOpenGoal(goal, name),
    values,
    metric: parseOpenMetric({ metric, objective }, name),
    constraints: constraints?.map((each) => parseOpenGoal(each, name)),
  };
}
