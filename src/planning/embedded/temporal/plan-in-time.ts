import { Dynamics } from "../../../logic/dynamics.js";
import { EPSILON } from "../../../logic/time/durations.js";
import { isStart, withTimedLiterals } from "../../../logic/time/happenings.js";
import { startsOfEnds } from "../../../logic/time/schedule.js";
import type { Universe } from "../../../logic/universe.js";
import { rounded } from "../../../pddl/expressions.js";
import type { TimedStep } from "../../../pddl/read-plan.js";
import type { Domain } from "../../../pddl/syntax.js";
import { InputError } from "../../../support/errors.js";
import type { PlanResult } from "../../../trace/inputs.js";
import type { PlanningSetting, PlanRequest } from "../../planner.js";
import type { Budget } from "../budget.js";
import { groundTimed } from "./ground-timed.js";
import { type Scheduled, TemporalSearch } from "./temporal-search.js";

function resultOf(best: Scheduled, { clock }: PlanRequest): PlanResult {
  const { steps, times, measure } = clock ? best : best.spaced();
  const ends = new Map(
    [
      ...startsOfEnds(
        steps,
        clock?.running.map(({ step }) => step),
      ),
    ].map(([end, start]) => [start, end]),
  );
  const order = [...steps.keys()].sort((a, b) => times[a] - times[b]);
  const own = order.filter((i) => isStart(steps[i]));
  const schedule = own.map((i): TimedStep => {
    const end = ends.get(i);
    return {
      step: steps[i].text,
      start: times[i],
      ...(end !== undefined && { duration: rounded(times[end] - times[i]) }),
    };
  });
  return {
    outcome: "plan",
    steps: schedule.map(({ step }) => step),
    cost: rounded(measure),
    schedule,
    happenings: order.map((i) => ({ step: steps[i].text, time: times[i] })),
  };
}

/** Answers a question about durative actions or timed literals. It reports a first plan, and the best when it ends for any reason. */
export function* planInTime(
  domain: Domain,
  setting: PlanningSetting,
  universe: Universe,
  request: PlanRequest,
  budget: Budget,
  report: (best: () => PlanResult | undefined) => void,
): Generator<void, PlanResult> {
  if (request.optimal)
    throw new InputError(
      "no planner here proves a plan with times optimal; a time limit gives it longer to shorten one",
    );
  const ground = yield* groundTimed(domain, setting, universe, request, budget.tick);
  if (Array.isArray(ground)) return { outcome: "unsolvable", unreachable: ground };
  const search = new TemporalSearch(
    ground,
    new Dynamics(withTimedLiterals(domain, setting), universe),
    request,
    budget,
  );
  report(() => search.best && resultOf(search.best, request));
  if (yield* search.run()) return { outcome: "unsolvable" };
  return {
    outcome: "gave-up",
    reason: `a plan may need happenings that interfere less than ${EPSILON} apart, many copies of one step at once, or a duration between its bounds`,
  };
}
