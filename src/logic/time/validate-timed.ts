// PDDL 2.1's rules for a plan with times (Fox and Long, 2003), and PDDL 2.2's for timed literals.

import { isNumericMetric, printNumber, rounded } from "../../pddl/expressions.js";
import { conjuncts } from "../../pddl/formulas.js";
import { metricOf } from "../../pddl/numeric.js";
import { printConstraint } from "../../pddl/print.js";
import type { TimedStep } from "../../pddl/read-plan.js";
import type { SnapMoment } from "../../pddl/snaps.js";
import type { Domain, Formula, Problem } from "../../pddl/syntax.js";
import { constraintsOf } from "../constraints.js";
import { costBetween, metricIn, withTotalCost } from "../cost.js";
import { Dynamics } from "../dynamics.js";
import { firstValues } from "../start.js";
import { type Changes, State } from "../state.js";
import { parseStep, type Step, stepOf } from "../step.js";
import { Universe } from "../universe.js";
import { durationIn, isFeasible, TIME_TOLERANCE, withDuration } from "./durations.js";
import { footprintOf, interference } from "./footprint.js";
import { snapOf, timedOperators, timeOf, withTimedLiterals } from "./happenings.js";

/** Planners round the durations that they print. */
const DURATION_TOLERANCE = 0.005;

/** The result of checking a plan with times. `step` counts from 1, and is absent if no one step is at fault. */
export type TimedValidation =
  | { readonly valid: true; readonly makespan: number; readonly cost: number; readonly metric?: number }
  | {
      readonly valid: false;
      readonly step?: number;
      readonly time: number;
      readonly reason: string;
      /** Each conjunct that is false. */
      readonly unmet: readonly Formula[];
    };

type Fault = Omit<TimedValidation & { valid: false }, "valid" | "time">;

interface TimedHappening {
  readonly time: number;
  readonly step: Step;
  /** Absent for timed literals. */
  readonly position?: number;
  /** These are absent but for a durative action. */
  readonly moment?: SnapMoment;
  readonly duration?: number;
}

function happeningsOf(plan: readonly TimedStep[], problem: Problem, dynamics: Dynamics): TimedHappening[] {
  const own = plan.flatMap(({ step: text, start: time, duration }, position): TimedHappening[] => {
    const step = parseStep(text);
    if (!dynamics.operator(step.operator)?.duration) return [{ time, step, position }];
    const start: TimedHappening = { time, step, position, moment: "at start", duration };
    if (duration === undefined) return [start];
    return [
      start,
      { time: rounded(time + duration), step: snapOf(step, "at end"), position, moment: "at end", duration },
    ];
  });
  const timed = timedOperators(problem).map(({ name }) => ({ time: timeOf(name) as number, step: stepOf(name, []) }));
  return [...timed, ...own].sort((a, b) => a.time - b.time);
}

function tell({ step, position, moment }: TimedHappening): string {
  if (position === undefined) return "the timed literals";
  return `${moment ? `the ${moment.slice("at ".length)} of ` : ""}step ${position + 1}, ${snapOf(step, "at start").text}`;
}

class TimedRun {
  state: State;
  readonly #running = new Map<number | undefined, TimedHappening>();

  constructor(
    private readonly dynamics: Dynamics,
    private readonly constraints: readonly Formula[],
    start: State,
  ) {
    this.state = start;
  }

  /** Applies all that happens at one time. */
  advance(together: readonly TimedHappening[]): Fault | undefined {
    const { dynamics } = this;
    for (const each of together) {
      const fault = this.#faultOfDuration(each) ?? this.#faultOfCondition(each, each.step, each.moment);
      if (fault) return fault;
    }
    const changes = together.map((each) => dynamics.changesOf(this.#readBy(each), each.step) as Changes);
    const prints = together.length > 1 ? together.map(({ step }, i) => footprintOf(dynamics, step, changes[i])) : [];
    for (const [i, own] of prints.entries())
      for (const [j, other] of prints.slice(0, i).entries()) {
        const key = together[i].position === together[j].position ? undefined : interference(own, other);
        const reason = `${tell(together[i])} and ${tell(together[j])} come at the same time, and interfere over ${key}`;
        if (key) return { step: (together[i].position ?? together[j].position ?? 0) + 1, reason, unmet: [] };
      }
    this.state = changes.reduce((state: State, each) => state.after(each), this.state);
    for (const each of together)
      if (each.moment === "at start") this.#running.set(each.position, each);
      else this.#running.delete(each.position);
    for (const each of this.#running.values()) {
      const fault = this.#faultOfCondition(each, snapOf(each.step, "over all"), "over all");
      if (fault) return fault;
    }
    return this.breach();
  }

  breach(): Fault | undefined {
    const unmet = this.constraints.filter((each) => !this.dynamics.holds(each, this.state));
    return unmet.length > 0 ? { reason: `the constraint ${printConstraint(unmet[0])} is broken`, unmet } : undefined;
  }

  #readBy({ duration }: TimedHappening): State {
    return duration === undefined ? this.state : withDuration(this.state, duration);
  }

  #faultOfCondition(happening: TimedHappening, step: Step, moment: SnapMoment | undefined): Fault | undefined {
    const [{ dynamics }, state, { position }] = [this, this.#readBy(happening), happening];
    if (position === undefined) return undefined;
    if (happening.moment !== "at end" && happening.step.operator.includes(":"))
      return { step: position + 1, reason: `there is no action "${step.operator}"`, unmet: [] };
    if (dynamics.next(state, step)) return undefined;
    const unmet = dynamics.conditionsOf(step).filter((each) => !dynamics.holds(each, state));
    const obstacle = dynamics.obstacle(state, step);
    return {
      step: position + 1,
      reason: `${moment && unmet.length > 0 ? `its ${moment} condition ` : ""}${obstacle}`,
      unmet,
    };
  }

  #faultOfDuration({ step, position = 0, moment, duration }: TimedHappening): Fault | undefined {
    const operator = this.dynamics.operator(step.operator);
    if (moment !== "at start" || !operator?.duration || operator.parameters.length !== step.args.length)
      return undefined;
    const range = durationIn(operator, this.dynamics.scene(this.state), step.args);
    const [least, most] = [range.least, range.most].map((each) => printNumber(rounded(each)));
    const wanted =
      least === most ? least : Number.isFinite(range.most) ? `from ${least} to ${most}` : `at least ${least}`;
    const fault = (reason: string): Fault => ({ step: position + 1, reason, unmet: [] });
    if (!isFeasible(range)) return undefined;
    if (duration === undefined) return fault(`it has no duration in brackets, and takes ${wanted}`);
    return duration < range.least - DURATION_TOLERANCE || duration > range.most + DURATION_TOLERANCE
      ? fault(`its duration is ${printNumber(duration)}, but must be ${wanted}`)
      : undefined;
  }
}

/**
 * Runs a plan with times from a problem's initial state. The goal must hold once all steps have ended, and all timed
 * literals have come. Where chance has a part, each step has its usual outcome.
 * @example
 * validateTimedPlan(domain, problem, [{ step: "(walk a b)", start: 0, duration: 5 }]);
 */
export function validateTimedPlan(domain: Domain, problem: Problem, plan: readonly TimedStep[]): TimedValidation {
  const dynamics = new Dynamics(withTimedLiterals(domain, problem), new Universe(domain, problem.objects));
  const objective = metricOf(domain, problem);
  const first = State.of(problem.init).valued(firstValues(problem, domain));
  const start = objective ? withTotalCost(first, problem.values) : first;
  const run = new TimedRun(dynamics, constraintsOf(domain, problem), start);
  const happenings = happeningsOf(plan, problem, dynamics);
  let [fault, time] = [run.breach(), 0];
  for (let next = 0; !fault && next < happenings.length; ) {
    const from = next;
    ({ time } = happenings[from]);
    while (happenings[next]?.time <= time + TIME_TOLERANCE) next++;
    fault = run.advance(happenings.slice(from, next));
  }
  const missed = dynamics.falsehood(problem.goal, run.state);
  if (missed)
    fault ??= { reason: missed, unmet: conjuncts(problem.goal).filter((each) => !dynamics.holds(each, run.state)) };
  if (fault) return { valid: false, time, ...fault };
  const makespan = happenings.findLast(({ position }) => position !== undefined)?.time ?? 0;
  if (!objective) return { valid: true, makespan, cost: makespan };
  const metric = metricIn(objective, run.state, makespan);
  const cost = costBetween(objective, start, run.state, makespan);
  return { valid: true, makespan, cost, ...(isNumericMetric(objective) && Number.isFinite(metric) && { metric }) };
}
