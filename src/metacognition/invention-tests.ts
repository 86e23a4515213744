import type { Attempt } from "../cognition/attempt.js";
import { mayTry } from "../cognition/goals/keep-to-limits.js";
import type { Mind } from "../cognition/mind.js";
import { hasStoodUp, type InventionGrounds } from "../learning/hidden-state/grounds.js";
import { stepsToNewOrder } from "../learning/hidden-state/orders.js";
import { replaysIn } from "../learning/hidden-state/replays.js";
import { type InventionRival, recalledIn } from "../learning/hidden-state/rival.js";
import { firstSuccessRivals } from "../learning/hidden-state/rivals.js";
import { withInventions } from "../learning/invention/invention-pddl.js";
import type { Explanations } from "../learning/proposers/all.js";
import { Dynamics } from "../logic/dynamics.js";
import { Query } from "../logic/query.js";
import type { State } from "../logic/state.js";
import { parseStep, type Step, stepOf, textsOf } from "../logic/step.js";
import { exists } from "../pddl/formulas.js";
import type { Formula, Operator } from "../pddl/syntax.js";
import { maxBy, obtain } from "../support/collections.js";
import type { Random } from "../support/random.js";
import { MAX_CANDIDATES, type Probe } from "./actions/probes.js";
import { mayInvent } from "./growth.js";
import type { InventionTestOptions } from "./meta-action.js";

function isSafe(mind: Mind, state: State, step: Step, protect: readonly Formula[]): boolean {
  if (!mayTry(mind, step, state)) return false;
  if (protect.length === 0) return true;
  const dynamics = mind.wary(protect);
  const after = dynamics.force(state, step);
  return protect.every((goal) => dynamics.holds(goal, after));
}

/** The hash of the state that the episode started in, as long as no step has been taken. */
function startOf({ knowledge: { evidence, tracker }, state }: Mind): number | undefined {
  return evidence.episode.some(({ after }) => after) ? undefined : tracker.reported(state.world).hash;
}

function isSafeRoute(mind: Mind, steps: readonly string[], protect: readonly Formula[]): boolean {
  let state = mind.state.world;
  for (const step of steps.map(parseStep)) {
    if (!isSafe(mind, state, step, protect)) return false;
    state = mind.dynamics.force(state, step);
  }
  return true;
}

/** Plans in the model with the rival's shadow beside it, to a step on which the two differ. */
async function testOf(
  rival: InventionRival,
  mind: Mind,
  grounds: InventionGrounds,
  protect: readonly Formula[],
  random: Random,
): Promise<string[] | "unsolvable" | "gave-up"> {
  const model = withInventions(mind.own, [rival.shadow]);
  const tests = rival.tests.filter(({ operator }) => model.operators.some(({ name }) => name === operator.name));
  // What an earlier step gave may have worn off, so a first success is tried right after the step that it may need.
  const past = rival.kind === "never" ? [] : grounds.evidence.episode;
  const from = mind.state.world.with(recalledIn(past, rival, grounds)?.facts() ?? []);
  const goal: Formula = {
    kind: "or",
    parts: tests.map(({ operator, condition }) => exists(operator.parameters, condition)),
  };
  const result = await mind.attempt([...protect, goal], "quick", model, from);
  if (result.outcome !== "plan") return result.outcome === "unsolvable" ? result.outcome : "gave-up";
  const dynamics = new Dynamics(model, mind.universe);
  const end = result.steps.reduce((state, step) => dynamics.force(state, parseStep(step)), from);
  const steps = tests
    .flatMap(({ operator: { name, parameters }, condition }) =>
      new Query(condition, [], parameters)
        .solutions(dynamics.scene(end), [], MAX_CANDIDATES)
        .map((args) => stepOf(name, args)),
    )
    .filter((step) => isSafe(mind, end, step, protect));
  const step = maxBy(random.shuffle(steps), ({ args }) => new Set(args).size - args.length);
  return step ? [...result.steps, step.text] : "gave-up";
}

async function nextRivalTest(
  mind: Mind,
  grounds: InventionGrounds,
  random: Random,
  rivals: readonly InventionRival[],
  { steps: most, protect }: InventionTestOptions,
): Promise<Probe | undefined> {
  const [{ trials }, start] = [mind.knowledge, startOf(mind)];
  const isTrusted = hasStoodUp(grounds);
  // Each shadow has to be grounded afresh, so it first asks whether the operator is in reach at all.
  const reach = new Map<Operator, Promise<Attempt>>();
  const isInReach = async ({ tests: [{ operator }] }: InventionRival): Promise<boolean> => {
    const goal = exists(operator.parameters, operator.precondition);
    return (await obtain(reach, operator, () => mind.attempt([...protect, goal], "quick"))).outcome === "plan";
  };
  for (const rival of rivals) {
    if (
      !trials.isWorthTrying(rival, start, grounds, isTrusted) ||
      (rival.kind === "never" && !(await isInReach(rival)))
    )
      continue;
    const found = await testOf(rival, mind, grounds, protect, random);
    trials.note(rival, typeof found === "string" ? found : "tested", start, grounds);
    if (typeof found !== "string" && found.length <= most)
      return { kind: "probe", steps: found, purpose: rival.purpose };
  }
  return undefined;
}

function nextOrder(
  mind: Mind,
  grounds: InventionGrounds,
  random: Random,
  suspects: readonly string[],
  { steps: most, protect }: InventionTestOptions,
): Probe | undefined {
  const { knowledge, dynamics, own, state } = mind;
  if (!knowledge.trials.takeOrder(suspects.length > 0)) return undefined;
  const steps = stepsToNewOrder(grounds, {
    state: state.world,
    dynamics,
    operators: own.operators,
    suspects,
    random,
    isSafe: (from, step) => isSafe(mind, from, step, protect),
  });
  const purpose = `to see whether ${steps?.at(-1)?.operator} goes the same way after other steps`;
  return steps && steps.length <= most ? { kind: "probe", steps: textsOf(steps), purpose } : undefined;
}

/** The next experiment on state that the world may hide. */
export async function nextInventionTest(
  mind: Mind,
  explanations: Explanations,
  random: Random,
  options: InventionTestOptions,
): Promise<Probe | undefined> {
  const [{ knowledge }, { steps: most, protect, aim }] = [mind, options];
  if (!mayInvent(mind, explanations) || (aim === "rivals" && !knowledge.mayHideState)) return undefined;
  const grounds = knowledge.groundsWith(explanations);
  if (aim === "first-success" || aim === "last-hope")
    return aim === "last-hope" || hasStoodUp(grounds)
      ? nextRivalTest(mind, grounds, random, firstSuccessRivals(grounds), options)
      : undefined;
  const replays = knowledge.mayHideState ? [...replaysIn(grounds)] : [];
  const suspects = replays.flatMap(([name, { length }]) => (length > 0 ? [] : name));
  if (aim === "order")
    return nextOrder(
      mind,
      grounds,
      random,
      replays.map(([name]) => name),
      options,
    );
  const start = startOf(mind);
  const replay = replays
    .flatMap(([, own]) => own)
    .find(
      (each) =>
        each.start === start &&
        each.steps.length <= most &&
        isSafeRoute(mind, each.steps, protect) &&
        knowledge.trials.takeReplay(each),
    );
  return replay
    ? {
        kind: "probe",
        steps: replay.steps,
        purpose: "to tell hidden state from chance, by taking the same steps again",
      }
    : nextRivalTest(mind, grounds, random, knowledge.trials.listFor(grounds, suspects), options);
}
