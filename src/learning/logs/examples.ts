import { pddlName, stepsOfCall } from "../../logic/logs/call.js";
import { callsIn, type Log } from "../../logic/logs/log-reader.js";
import { PartialState } from "../../logic/logs/partial-state.js";
import { type Step, stepOf } from "../../logic/step.js";
import { conjuncts, namesOf } from "../../pddl/formulas.js";
import { and, type Domain, type Formula, type Operator } from "../../pddl/syntax.js";
import { groupBy, sum } from "../../support/collections.js";
import { Random } from "../../support/random.js";
import type { Work } from "../../support/work.js";
import { Histories } from "../invention/history.js";
import type { PricedCondition } from "../invention/latch.js";
import type { Roles } from "../invention/roles.js";
import { OUTCOME, type StepExample } from "../invention/tally.js";
import { EDIT_BITS } from "../priors.js";
import type { LoggedAction } from "./actions.js";

/** Of a long log, about so many steps of each action become examples, so that only reading it takes longer. */
const MOST_STEPS = 1500;
/** Steps are drawn from a stretch of their own episode of at most this length, so that they are about its objects. */
const STRETCH = 500;
/** At about so many points, two steps of each action are drawn: one as it stands, and one with an argument from another. */
const DRAWS = 2000;
/** So many errors say more of an action than draws do, and no habit of the caller misleads them. */
const ERRORS_ENOUGH = 30;

interface LoggedStep {
  readonly step: Step;
  readonly isRefused: boolean;
}

/** A part of a precondition that the user wrote. */
export interface WrittenCondition extends PricedCondition {
  readonly formula: Formula;
  readonly forbidden: StepExample[];
}

export interface LogExamples {
  readonly examples: readonly StepExample[];
  readonly written: readonly WrittenCondition[];
}

/** The stretches of a log. The first of each episode `isFirst`. */
function* stretchesOf(log: Log, model: Domain): Generator<{ steps: LoggedStep[]; isFirst: boolean }> {
  const operators = new Map(model.operators.map((each) => [each.name, each]));
  let [stretch, episode] = [{ steps: [] as LoggedStep[], isFirst: true }, 0];
  for (const call of callsIn(log)) {
    if (call.episode !== episode || stretch.steps.length >= STRETCH) {
      yield stretch;
      [stretch, episode] = [{ steps: [], isFirst: call.episode !== episode }, call.episode];
    }
    for (const step of stepsOfCall(call, operators.get(pddlName(call.name)) as Operator))
      stretch.steps.push({ step, isRefused: call.error !== undefined });
  }
  yield stretch;
}

/** The steps of some logs, each with its history, and the steps that might have come in their place. */
export function* examplesIn(
  logs: readonly Log[],
  model: Domain,
  actions: readonly LoggedAction[],
  roles: Roles,
): Work<LogExamples> {
  const [examples, random] = [[] as StepExample[], new Random("log")];
  const shares = new Map(actions.map(({ name, steps }) => [name, MOST_STEPS / steps]));
  const plain = namesOf(actions.filter(({ errors }) => errors >= ERRORS_ENOUGH));
  const drawnShare = DRAWS / sum(actions.map(({ steps }) => steps));
  const operators = new Map(model.operators.map((each) => [each.name, each]));
  // A false precondition, once assumed, would seem to refute the true ones.
  const unconditional = new Map(model.operators.map((each) => [each.name, { ...each, precondition: and([]) }]));
  const written = new Map<Formula, WrittenCondition>(
    model.operators
      .flatMap(({ precondition }) => conjuncts(precondition))
      .map((formula) => [formula, { formula, bits: -EDIT_BITS.removal, forbidden: [] }]),
  );
  let [histories, state] = [new Histories(roles), new PartialState(model)];
  const note = (step: Step, outcome: StepExample["outcome"]): void => {
    const example = { id: examples.length, operator: step.operator, outcome, histories: histories.before(step) };
    examples.push(example);
    for (const formula of state.unmetBy(operators.get(step.operator) as Operator, step))
      written.get(formula)?.forbidden.push(example);
  };
  for (const log of logs)
    for (const { steps, isFirst } of stretchesOf(log, model)) {
      if (isFirst) [histories, state] = [new Histories(roles), new PartialState(model)];
      const taken = steps.flatMap(({ step, isRefused }) => (isRefused ? [] : step));
      const alike = groupBy(taken, ({ operator }) => operator);
      const varied = (step: Step): Step => {
        if (step.args.length < 2) return step;
        const [place, other] = [random.int(step.args.length), random.pick(alike.get(step.operator) as Step[])];
        return stepOf(step.operator, step.args.with(place, other.args[place]));
      };
      for (const { step, isRefused } of steps) {
        if (random.float() < (shares.get(step.operator) as number))
          note(step, isRefused ? OUTCOME.refused : OUTCOME.taken);
        if (isRefused) continue;
        for (const [name, own] of alike)
          if (!plain.includes(name) && random.float() < drawnShare)
            for (const drawn of [random.pick(own), varied(random.pick(own))])
              note(drawn, random.float() < 0.5 ? OUTCOME.drawn : OUTCOME.blind);
        histories.take(step);
        if (written.size > 0) state.take(unconditional.get(step.operator) as Operator, step);
      }
      yield;
    }
  return { examples, written: [...written.values()] };
}
