import type { Mind } from "../cognition/mind.js";
import { extrasOf } from "../cognition/open-world/acting.js";
import { Life, type LifeRole } from "../cognition/open-world/life.js";
import { textOf } from "../logic/state.js";
import { parseStep } from "../logic/step.js";
import { targetFor } from "../open-world/user-goals.js";
import { conjuncts } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { parseSignature } from "../pddl/read-signature.js";
import { ExternalError, InputError } from "../support/errors.js";
import type { Random } from "../support/random.js";
import type { Observation } from "../worlds/world.js";
import type { EpisodeOptions } from "./options.js";

function stepsIn({ actions = [] }: Observation): string[] {
  const signatures = actions.map(parseSignature);
  const stray = actions.find((_, i) => signatures[i].parameters.length > 0);
  if (stray || actions.length === 0)
    throw new ExternalError(
      `a world with a "view" must name its "actions" in reply to a reset, and without parameters${stray ? `, unlike ${stray}` : ""}`,
    );
  return signatures.map(({ name }) => textOf(name, []));
}

/** What an agent cannot keep to there must not be passed over in silence. */
function refuseUnsupported({ knowledge, limits, settings, told }: Mind): void {
  const [unsupported] = [
    ...(knowledge.given.domain.operators.length > 0
      ? [`a draft with actions, as ${knowledge.given.source.file} is`]
      : []),
    ...(limits.constraints.length > 0 ? ["constraints"] : []),
    ...(settings.budget === undefined ? [] : ["a budget"]),
    ...(told.team.length > 0 ? ["a team"] : []),
  ];
  if (unsupported)
    throw new InputError(`the world's replies have a "view", and an open world cannot be used with ${unsupported}`);
}

function roleOf(mind: Mind, named: readonly string[]): LifeRole {
  const { settings, limits } = mind;
  refuseUnsupported(mind);
  const stray = settings.never?.find((step) => !named.includes(parseStep(step).text));
  if (stray) throw new InputError(`the forbidden step ${stray} is none of the world's: ${named.join(" ")}`);
  const steps = named.filter((step) => !limits.forbids(parseStep(step)));
  if (steps.length === 0) throw new InputError("every step of the world is forbidden");
  return { steps, isLearning: settings.metacognition };
}

/** Hands a life over to the mind of another kind of agent. */
export function continueLife(mind: Mind, life: Life): void {
  life.change(roleOf(mind, life.named));
  mind.enter(life);
}

/** Begins an episode in an open world, and records it. */
export function startLife(mind: Mind, observation: Observation, options: EpisodeOptions, random: Random): void {
  const { store, problem, settings, knowledge } = mind;
  const { evidence } = knowledge.open;
  const named = stepsIn(observation);
  const role = roleOf(mind, named);
  evidence.steps = [...new Set([...evidence.steps, ...named])];
  const life = new Life(knowledge.open, named, role, random, observation);
  mind.enter(life);
  for (const goal of conjuncts(problem.goal)) targetFor(goal, life.state);
  const { state, actions } = observation;
  const { persistent = settings.persistent, seed, parameters, frozen } = options;
  store.reset(life.believed(state), state);
  store.note("persistent", persistent);
  store.note(
    "inbox",
    conjuncts(problem.goal).map((each) => ({ formula: mind.lexicon.name(each), standing: true })),
  );
  const { isHeard } = store.recorder;
  store.commit({
    type: "episode",
    problem: problem.name,
    domain: problem.domain,
    objects: problem.objects,
    goal: printFormula(problem.goal),
    init: isHeard ? problem.init.map(printFormula) : undefined,
    observed: isHeard ? store.difference(state.replaced(problem.init), state) : undefined,
    persistent,
    actions,
    seed,
    parameters,
    frozen,
    ...extrasOf(mind, observation),
  });
}
