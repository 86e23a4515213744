import { hear, inWorldsWords, meet } from "../cognition/actions/act.js";
import { perceived, withLastValues } from "../cognition/actions/perceive.js";
import type { Knowledge } from "../cognition/knowledge.js";
import type { Mind } from "../cognition/mind.js";
import { packKnowledge } from "../cognition/pack-knowledge.js";
import { taskGoalsOf } from "../cognition/tasks/task-goals.js";
import { openClock } from "../cognition/time/read-clock.js";
import { alignWithFirstReply } from "../cognition/vocabulary-alignment.js";
import { firstValues } from "../logic/start.js";
import { State } from "../logic/state.js";
import { Valuation } from "../logic/valuation.js";
import { exampleOf } from "../method-repair/examples.js";
import { isNumericMetric, printObjective } from "../pddl/expressions.js";
import { conjuncts, namesOf } from "../pddl/formulas.js";
import { isNumeric } from "../pddl/numeric.js";
import { printFormula, printNetwork, printTimedLiteral } from "../pddl/print.js";
import type { DomainFile } from "../pddl/read-domain.js";
import { parseOpenGoal } from "../pddl/read-open-problem.js";
import { isTemporal } from "../pddl/snaps.js";
import { and, type Formula, type Problem } from "../pddl/syntax.js";
import { uniqueBy } from "../support/collections.js";
import { didYouMean, InputError } from "../support/errors.js";
import { plural } from "../support/prose.js";
import type { Recorder } from "../trace/recorder.js";
import type { Observation } from "../worlds/world.js";
import type { EpisodeOptions } from "./options.js";

/** A line of a trace has a limit, which a memory may be over. */
const MAX_STORED_CHARACTERS = 2 ** 26;

/** How many actions an agent with no goal may spend on experiments, in a world that gives rewards. */
const CURIOSITY_FOR_REWARDS = 500;

/** What an agent starts with is an input like any other. */
export function recordKnowledge(knowledge: Knowledge, recorder: Recorder): void {
  if (knowledge.isBlank) return;
  const text = recorder.isHeard ? JSON.stringify(packKnowledge(knowledge)) : "null";
  const stored: unknown = text.length > MAX_STORED_CHARACTERS ? undefined : JSON.parse(text);
  recorder.record({ type: "knowledge", given: knowledge.given.source.text, stored }, [0]);
}

/** @throws InputError if a problem has a task that the model lacks, or one in time. */
export function checkTasks(problem: Problem, { domain, source }: DomainFile): void {
  if (!problem.network) return;
  if (isTemporal(domain, problem))
    throw new InputError(`${problem.name}: HDDL's tasks cannot be combined with durative actions or timed literals`);
  const known = [...(domain.hierarchy?.tasks ?? []), ...domain.operators];
  for (const { predicate, args } of problem.network.subtasks)
    if (!known.some(({ name, parameters }) => name === predicate && parameters.length === args.length))
      throw new InputError(
        `${problem.name}: ${source.file} has no task "${predicate}" with ${plural(args.length, "parameter")}${didYouMean(predicate, namesOf(known))}`,
      );
}

/** The goals in a first reply may be in words that the model lacks. As the problem's own, their words are heard like the rest. */
export function withGoalsAsked(
  problem: Problem,
  { goals, ...reply }: Observation,
  options: EpisodeOptions,
): [Problem, Observation, EpisodeOptions] {
  const asked = (goals ?? []).flatMap((goal) =>
    conjuncts(inWorldsWords("asked for", goal, () => parseOpenGoal(goal, problem.name))),
  );
  const withAsked = (goal: Formula): Formula =>
    asked.length > 0 ? and(uniqueBy([...conjuncts(goal), ...asked], printFormula)) : goal;
  return options.passedOver
    ? [problem, reply, { ...options, passedOver: withAsked(options.passedOver) }]
    : [asked.length > 0 ? { ...problem, goal: withAsked(problem.goal) } : problem, reply, options];
}

/** Puts a problem and the world's first reply into the state, and records them. */
export function startEpisode(mind: Mind, observation: Observation, options: EpisodeOptions): void {
  const { store, problem, settings } = mind;
  // With no goal, it can only find out by experiment what there is to gain.
  const isAdrift =
    observation.reward !== undefined && conjuncts(problem.goal).length === 0 && !observation.goals?.length;
  const usual = settings.curiosity || (isAdrift ? CURIOSITY_FOR_REWARDS : undefined);
  const { persistent = settings.persistent, curiosity = usual, rehearsal, passedOver } = options;
  mind.senses.passedOver = passedOver;
  const { name, domain, objects, goal, init, values, metric } = problem;
  const { state, actions, applicable } = observation;
  meet(mind, observation);
  mind.knowledge.evidence.beginEpisode();
  const misfits = settings.fitVocabulary ? alignWithFirstReply(mind, observation) : [];
  const hasValues = isNumeric(mind.model, problem) || !state.valuation.isEmpty;
  const last = mind.state.world.valued(hasValues ? firstValues(problem, mind.model) : Valuation.NONE);
  const seen = misfits.length > 0 ? withLastValues(state, last) : perceived(state, last, mind.model, mind.universe);
  const { noise, tracker } = mind.knowledge;
  const first = seen.valued(mind.senses.gauges.open(seen.valuation, last.valuation, noise));
  const given = tracker.words.size > 0 ? State.of(problem.init).withValues(problem.values ?? {}) : undefined;
  store.reset(tracker.opening(first, given), state);
  mind.senses.open(mind.state.world, observation);
  openClock(mind, observation);
  if (applicable) store.remember({ op: "add", path: ["working", "applicable"], value: [...applicable] });
  store.note("persistent", persistent);
  store.note(
    "inbox",
    [...taskGoalsOf(problem), ...conjuncts(goal)].map((each) => ({ formula: mind.lexicon.name(each), standing: true })),
  );
  const { network } = problem;
  if (network && !mind.senses.hasUnknowns)
    mind.knowledge.methodEvidence.add(exampleOf({ ...problem, network }, mind.state.world));
  const { isHeard } = store.recorder;
  store.commit({
    type: "episode",
    problem: name,
    objects,
    goal: printFormula(goal),
    constraints: problem.constraints?.map(printFormula),
    passedOver: passedOver && printFormula(passedOver),
    init: isHeard ? init.map(printFormula) : undefined,
    observed: isHeard ? store.difference(state.replaced(init), state) : undefined,
    network: network && printNetwork(network),
    timed: problem.timed?.map(printTimedLiteral),
    values,
    metric: metric !== undefined && !isNumericMetric(metric),
    objective: metric && isNumericMetric(metric) ? printObjective(metric) : undefined,
    persistent,
    domain,
    actions,
    applicable,
    curiosity,
    rehearsal,
    seed: options.seed,
    parameters: options.parameters,
    frozen: options.frozen,
    ...hear(mind, observation),
  });
  if (misfits.length > 0) store.cite(store.record({ type: "misfit", misfits }, [store.worldEvent]));
}
