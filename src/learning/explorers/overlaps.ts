// What a durative action needs while it runs and at its end shows only if something else changes meanwhile. So does
// whatever it needs at its start that is false only while another step runs.

import type { Dynamics } from "../../logic/dynamics.js";
import type { Scene } from "../../logic/join.js";
import type { Tuple } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";
import { type Step, stepOf } from "../../logic/step.js";
import { EPSILON, withDuration, withoutDuration } from "../../logic/time/durations.js";
import { snapOf } from "../../logic/time/happenings.js";
import { chainOf, earliestTimes, startsOfEnds, type Unscheduled, withDurations } from "../../logic/time/schedule.js";
import { expectedDuration } from "../../logic/time/whole-steps.js";
import { namesOf } from "../../pddl/formulas.js";
import { MOMENTS, momentOf, type SnapMoment, type Snaps, snapName } from "../../pddl/snaps.js";
import type { Operator } from "../../pddl/syntax.js";
import { groupBy, maxBy } from "../../support/collections.js";
import type { Random } from "../../support/random.js";
import type { Evidence } from "../evidence/evidence.js";
import { type CandidateStep, EFFORT_PER_JOIN, type Finder, plainnessOf } from "./best-step.js";
import type { Inquiry } from "./inquiry.js";
import { entropy } from "./noisy-or.js";
import type { PreconditionPosterior } from "./precondition-posterior.js";

/** In one state: how many steps of the action are looked at, of each partner, and how many partners for one step. */
const MOST = { steps: 4, ofPartner: 40, partners: 10 };
/** A condition that the world has another way to refuse may never get its test. In an episode, each is tried this often. */
const TRIES_PER_PURPOSE = 2;
const EFFORT_PER_HAPPENING = 150;

interface OverlapContext {
  readonly dynamics: Dynamics;
  readonly inquiry: Inquiry;
  readonly evidence: Evidence;
  readonly random: Random;
  /** The actions that may run beside it. */
  readonly partners: readonly Operator[];
  mayTry(step: Step, state: State): boolean;
  /** The purposes of this episode's experiments. */
  readonly tried: readonly string[];
}

interface OverlapLesson {
  readonly worth: number;
  readonly purpose: string;
}

/** Finds the step of one durative action, alone or with a partner, whose happenings would tell the most. */
export class OverlapFinder implements Finder {
  effort = 0;
  readonly isCostly = true;
  readonly isUntried = false;
  readonly isStuck = false;
  readonly operator: Operator;
  readonly #posteriors: readonly PreconditionPosterior[];

  constructor(
    snaps: Snaps,
    private readonly least: number,
    private readonly context: OverlapContext,
  ) {
    [this.operator] = snaps;
    this.#posteriors = snaps.map((each) => context.inquiry.posteriorOf(each));
  }

  /** A route to such an experiment is not shortened. */
  profileIn({ facts }: Scene): string {
    return namesOf(this.context.dynamics.domain.predicates)
      .map((name) => facts.relation(name).hashAs(name))
      .join();
  }

  find(_: Scene, state: State): CandidateStep | undefined {
    const { dynamics, random, partners } = this.context;
    const startable = (from: State, among: readonly Operator[]): Step[] => {
      this.effort += EFFORT_PER_JOIN * among.length;
      return random.shuffle(dynamics.admitted(from, among, MOST.ofPartner));
    };
    const near = (steps: readonly Step[], { args, text }: Step): Step[] =>
      takeInTurns(
        steps.filter(
          (each) =>
            each.text !== text &&
            (args.length === 0 || each.args.length === 0 || each.args.some((object) => args.includes(object))),
        ),
        MOST.partners,
      );
    const whole = (step: Step): Step[] =>
      dynamics.operator(step.operator)?.duration ? [step, snapOf(step, "at end")] : [step];
    const others = startable(state, partners);
    const orders: Step[][] = [];
    for (const step of startable(state, [this.operator]).slice(0, MOST.steps)) {
      const end = snapOf(step, "at end");
      orders.push([step, end]);
      for (const other of near(startable(dynamics.force(state, step), partners), step)) {
        const [start, ...rest] = whole(other);
        orders.push([step, start, ...rest, end], ...(rest.length > 0 ? [[step, start, end, ...rest]] : []));
      }
    }
    for (const other of takeInTurns(others, MOST.partners)) {
      const [start, ...rest] = whole(other);
      if (rest.length === 0) continue;
      const during = dynamics.force(state, start);
      // Some are allowed only before the partner starts, and some only after.
      for (const step of [during, state].flatMap((from) => near(startable(from, [this.operator]), other).slice(0, 2))) {
        const end = snapOf(step, "at end");
        orders.push([start, step, end, ...rest], [start, step, ...rest, end]);
      }
    }
    const rated = orders.flatMap((order) => {
      const lesson = this.#lessonOf(order, state);
      return lesson && lesson.worth > this.least ? { ...lesson, step: order[0], sequel: order.slice(1) } : [];
    });
    return maxBy(rated, ({ worth, sequel }) => worth - sequel.length / 100);
  }

  /** The most that one of its own happenings would tell. Undefined if the model says that the order cannot come about. */
  #lessonOf(order: readonly Step[], from: State): OverlapLesson | undefined {
    const { dynamics, mayTry } = this.context;
    const own = order.find(({ operator }) => operator === snapName(this.operator.name, "at end")) as Step;
    const lessons: OverlapLesson[] = [];
    const running = new Map<string, { step: Step; duration: number }>();
    const pending: Unscheduled[] = [];
    let [state, isOver] = [from, false];
    for (const step of order) {
      this.effort += EFFORT_PER_HAPPENING;
      const [start, isEnd] = [snapOf(step, "at start"), momentOf(step.operator) === "at end"];
      const isOwn = start.text === snapOf(own, "at start").text;
      const duration = isEnd ? running.get(start.text)?.duration : expectedDuration(dynamics, state, step);
      pending.push({
        step,
        ...(!isEnd && duration !== undefined && { duration: { least: duration, most: duration } }),
      });
      if (isOver) continue;
      if (!isEnd && (running.has(step.text) || !mayTry(step, state))) return undefined;
      if (isOwn && (isEnd || running.size > 0))
        lessons.push(this.#lessonIn(isEnd ? "at end" : "at start", step.args, state));
      const next = dynamics.next(withDuration(state, duration ?? 0), step);
      if (!next && !isOwn) return undefined;
      isOver = !next;
      if (!next) continue;
      state = withoutDuration(next);
      if (isEnd) running.delete(start.text);
      else if (duration !== undefined) running.set(step.text, { step, duration });
      for (const each of running.values()) {
        const isMine = each.step.text === snapOf(own, "at start").text;
        if (isMine) lessons.push(this.#lessonIn("over all", each.step.args, state));
        const holds = dynamics.admits(withDuration(state, each.duration), snapOf(each.step, "over all"));
        // The failure of a partner would be no test of this action.
        if (!holds && !isMine) return undefined;
        isOver ||= !holds;
      }
    }
    const best = maxBy(lessons, ({ worth }) => worth);
    if (!best || best.worth <= this.least) return undefined;
    const spans = withDurations(chainOf(order.length, EPSILON), pending, startsOfEnds(order));
    return earliestTimes(pending, spans, 0) && best;
  }

  #lessonIn(moment: SnapMoment, args: Tuple, state: State): OverlapLesson {
    const { inquiry, dynamics, evidence, tried } = this.context;
    const posterior = this.#posteriors[MOMENTS.indexOf(moment)];
    const { name } = posterior.operator;
    const scene = inquiry.sceneOf(state, dynamics.universe);
    const unmet = posterior.unmetBy(scene, args);
    this.effort += posterior.open.length;
    const untestedCases = posterior.untestedCases.filter(({ holds }) => holds(scene, args));
    // A condition has no effects to be seen.
    const worth =
      moment === "over all" && !posterior.isUntried
        ? entropy(posterior.odds.ofSuccess(unmet))
        : posterior.appraise(unmet, args, untestedCases.length);
    if (worth <= this.least || evidence.find(stepOf(name, args), state)) return { worth: 0, purpose: "" };
    const purpose = posterior.purposeOf(unmet, untestedCases[0]);
    return {
      worth: tried.filter((each) => each === purpose).length < TRIES_PER_PURPOSE ? worth * plainnessOf(args) : 0,
      purpose,
    };
  }
}

/** At most so many steps, with each operator's in turn. */
function takeInTurns(steps: readonly Step[], most: number): Step[] {
  const ranked = [...groupBy(steps, ({ operator }) => operator).values()].flatMap((own) =>
    own.map((step, rank) => ({ step, rank })),
  );
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, most)
    .map(({ step }) => step);
}
