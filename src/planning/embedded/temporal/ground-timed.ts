import { isUntracked } from "../../../logic/fired-updates.js";
import { changeableIn, ground } from "../../../logic/grounding/ground.js";
import type { GroundAction, GroundExpression, GroundUpdate } from "../../../logic/grounding/task.js";
import { textOf } from "../../../logic/state.js";
import { parseStep, type Step, stepOf } from "../../../logic/step.js";
import { readsDuration } from "../../../logic/time/durations.js";
import { timedOperators, timeOf } from "../../../logic/time/happenings.js";
import type { Universe } from "../../../logic/universe.js";
import { fluentText } from "../../../logic/valuation.js";
import { causing, usualDomain } from "../../../pddl/chance.js";
import { plainUpdate } from "../../../pddl/clauses.js";
import { DURATION, STEP_COUNT } from "../../../pddl/expressions.js";
import { comparisonsIn, conjuncts, literalsIn, namesOf } from "../../../pddl/formulas.js";
import { measureOf } from "../../../pddl/numeric.js";
import { actionNameOf, isAction, momentOf, type Snaps, snapsOf } from "../../../pddl/snaps.js";
import {
  type Atom,
  and,
  atom,
  type Domain,
  type DurationBound,
  type Fluent,
  type Formula,
  not,
  type Operator,
} from "../../../pddl/syntax.js";
import type { PlanningSetting, PlanRequest } from "../../planner.js";
import type { NumericQuestion } from "../numeric/question.js";

// Grounds the snap actions as if they were plain ones. A mark for each running step ties its end to its start.

/** One step that a plan may have, or the timed literals of one time. Its snaps are numbers of ground actions. */
export interface Activity {
  readonly step: Step;
  /** -1 if it is already running, and cannot start again. */
  readonly start: number;
  /** These are -1 if it takes no time. */
  readonly during: number;
  readonly end: number;
  readonly bounds: readonly { readonly comparator: DurationBound["comparator"]; readonly value: GroundExpression }[];
  readonly readsDuration: boolean;
  /** For timed literals: how long from now they come. */
  readonly due?: number;
}

/** A step that has begun, with the time from now to its end, and its whole duration. */
export interface Underway {
  readonly activity: number;
  readonly left: number;
  readonly duration: number;
}

export interface GroundTimed extends NumericQuestion {
  readonly activities: readonly Activity[];
  /** The earliest to end first. */
  readonly underway: readonly Underway[];
  /** The variable that stands for `?duration`, or -1. */
  readonly durationVariable: number;
  /** What is to be made least. `makespanVariable` stands for the makespan in it. */
  readonly measure: GroundExpression | undefined;
  readonly makespanVariable: number;
}

function markOf(name: string, args: readonly string[]): Atom {
  return atom(`running:${actionNameOf(name)}`, ...args);
}

function marked(snaps: Snaps, isStatic: (part: Formula) => boolean): Operator[] {
  const [start, during, end] = snaps;
  const mark = markOf(start.name, namesOf(start.parameters));
  const needing = (operator: Operator, ...parts: Formula[]): Operator => ({
    ...operator,
    precondition: and([...parts, ...conjuncts(operator.precondition)]),
  });
  const later = [during, end].flatMap(({ precondition }) => conjuncts(precondition).filter(isStatic));
  // Updates are the way to have expressions grounded. They are taken out again.
  const amounts = [0, ...(start.duration ?? []).map(({ expression }) => expression)];
  const bounds = amounts.map((amount) => plainUpdate("assign", DURATION, amount).update);
  return [
    causing(needing(start, ...later), mark, ...bounds),
    causing(needing(during, mark), mark),
    causing(needing(end, mark), not(mark)),
  ];
}

function markedDomain(domain: Domain, timed: readonly Operator[]): Domain {
  const whole = { ...domain, operators: [...domain.operators, ...timed] };
  const changing = new Set([...changeableIn(whole), ...namesOf(domain.axioms)]);
  const isStatic = (part: Formula): boolean =>
    comparisonsIn(part).length === 0 && literalsIn(part).every((each) => !changing.has(each.atom.predicate));
  const own = domain.operators.filter(isAction).flatMap((each) => {
    const snaps = snapsOf(domain, each.name);
    return snaps ? marked(snaps, isStatic) : each;
  });
  const inTurn = timed.map((each, i) => {
    const mark = markOf(each.name, []);
    const precondition = and([not(mark), ...(i > 0 ? [markOf(timed[i - 1].name, [])] : [])]);
    return causing({ ...each, precondition }, mark);
  });
  return { ...domain, operators: [...own, ...inTurn] };
}

function activitiesOf(actions: GroundAction[], domain: Domain, durationVariable: number, now: number): Activity[] {
  const numbers = new Map(actions.map(({ operator, args }, i) => [textOf(operator, args), i]));
  return actions.flatMap(({ operator, args }, i): Activity[] => {
    const snaps = snapsOf(domain, operator);
    const step = stepOf(actionNameOf(operator), args);
    const time = timeOf(operator);
    if (!snaps)
      return [
        {
          step,
          start: i,
          during: -1,
          end: -1,
          bounds: [],
          readsDuration: false,
          ...(time !== undefined && { due: time - now }),
        },
      ];
    if (momentOf(operator) !== "at end") return [];
    const [start = -1, during = -1] = snaps.map(({ name }) => numbers.get(textOf(name, args)));
    const [, ...amounts] = actions[start]?.updates?.filter((each) => each.variable === durationVariable) ?? [];
    const bounds = amounts.map(({ amount }, k) => ({
      comparator: snaps[0].duration?.[k].comparator ?? "=",
      value: amount,
    }));
    return during < 0 ? [] : [{ step, start, during, end: i, bounds, readsDuration: snaps.some(readsDuration) }];
  });
}

/** The task, or else the positions of the goals that can never hold. */
export function* groundTimed(
  given: Domain,
  setting: PlanningSetting,
  universe: Universe,
  { state, goals, clock }: PlanRequest,
  tick: () => void,
): Generator<void, GroundTimed | number[]> {
  const domain = usualDomain(given);
  const { now = 0, running = [] } = clock ?? {};
  const timed = timedOperators(setting).filter(({ name }) => !clock || (timeOf(name) as number) > now);
  const steps = running.map(({ step }) => parseStep(step));
  const origin = state.with(steps.map(({ operator, args }) => markOf(operator, args)));
  const grounding = yield* ground(markedDomain(domain, timed), universe, origin, { ...setting, isNumeric: true }, tick);
  const objective = measureOf(domain, setting);
  const last = timed.slice(-1).map(({ name }) => markOf(name, []));
  const { task, literals, metric } = grounding.goals([...goals, ...last], tick, objective);
  if (literals.includes(undefined)) return goals.flatMap((_, i) => (literals[i] ? [] : i));
  const indexOf = ({ name }: Fluent): number => task.variables.findIndex((each) => each.name === name);
  const [durationVariable, makespanVariable] = [DURATION, STEP_COUNT].map(indexOf);
  const activities = activitiesOf([...task.actions], domain, durationVariable, now);
  const underway = running.map(({ start, end }, i) => ({
    activity: activities.findIndex(({ step }) => step.text === steps[i].text),
    left: end - now,
    duration: end - start,
  }));
  const isOwn = (each: GroundUpdate): boolean =>
    each.variable !== durationVariable && each.variable !== makespanVariable;
  return {
    task: { ...task, actions: task.actions.map((each) => ({ ...each, updates: each.updates?.filter(isOwn) })) },
    facts: grounding.encode(origin) as number[],
    values: task.variables.map((each, i) => {
      if (i === durationVariable || i === makespanVariable) return 0;
      return isUntracked(each.name, each.key, state)
        ? (setting.values?.[fluentText(each)] ?? 0)
        : state.valueAt(each.name, each.key);
    }),
    goal: [...new Set(literals.flatMap((each) => each ?? []))],
    activities,
    // One that can never end well will be cancelled.
    underway: underway.filter(({ activity }) => activity >= 0).sort((a, b) => a.left - b.left),
    durationVariable,
    measure: objective === undefined ? undefined : metric,
    makespanVariable,
  };
}
