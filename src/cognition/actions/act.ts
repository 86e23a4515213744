import { isPartial } from "../../logic/coverage.js";
import { withDuration, withoutDuration } from "../../logic/time/durations.js";
import { withObjects } from "../../logic/universe.js";
import { TOTAL_COST } from "../../pddl/expressions.js";
import { TypeHierarchy } from "../../pddl/types.js";
import { didYouMean, ExternalError, InputError } from "../../support/errors.js";
import type { EpisodeClock } from "../../trace/agent-state.js";
import type { EventDraft, MentalPatch } from "../../trace/events.js";
import type { RecordedReply } from "../../trace/inputs.js";
import type { LastAction, Plan } from "../../trace/mental-state.js";
import type { Observation, World } from "../../worlds/world.js";
import { withBelief } from "../belief/invented-state.js";
import { wantsAnotherLook } from "../belief/second-look.js";
import { glanceOf } from "../belief/senses.js";
import { trackedIn, wantsAnotherReading } from "../belief/values.js";
import { costOfSteps, keepToBudget } from "../goals/budget.js";
import { requestOf } from "../goals/formulation.js";
import { keepToLimits } from "../goals/keep-to-limits.js";
import { noteWithdrawal } from "../goals/withdrawal.js";
import type { BuiltInAction, Mind } from "../mind.js";
import { askInTime, followPlan, whenOver } from "../time/act-in-time.js";
import { nextRequest } from "../time/next-request.js";
import { readClock } from "../time/read-clock.js";
import { perceived } from "./perceive.js";

type ReplyExtras = Omit<RecordedReply, "observed" | "applicable">;

const NOTHING_MORE: ReplyExtras = { goals: undefined, messages: undefined, done: undefined };

/** Takes in the objects that a reply names. */
export function meet(mind: Mind, { objects }: Observation): void {
  if (!objects) return;
  const types = new TypeHierarchy(mind.model.types);
  const stray = Object.entries(objects).find(([, type]) => !types.has(type.toLowerCase()));
  if (stray && !mind.settings.fitVocabulary && mind.model.types.length > 0)
    throw new ExternalError(
      `the world named the object "${stray[0]}", but the model has no type "${stray[1]}"${didYouMean(stray[1], types.names())}`,
    );
  const all = withObjects(mind.problem.objects, objects);
  if (all !== mind.problem.objects) mind.meet(all);
}

export function inWorldsWords<T>(verb: string, goal: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError
      ? new ExternalError(`the world ${verb} the goal ${goal}: ${error.diagnostics[0].message}`)
      : error;
  }
}

/** Puts the goals and messages of a world's reply into working memory, and returns for its event all but its facts. */
export function hear(mind: Mind, reply: Observation): ReplyExtras {
  const { store } = mind;
  const { goals, messages, done, visible, complete, objects, withdrawn, reward, time, running, failed } = reply;
  if (done || mind.working.done) store.note("done", Boolean(done));
  if (
    !goals &&
    !messages &&
    !done &&
    !visible &&
    !complete &&
    !objects &&
    !withdrawn &&
    (reward ?? time ?? running ?? failed) === undefined
  )
    return NOTHING_MORE;
  for (const message of messages ?? []) store.append("heard", message);
  for (const goal of goals ?? [])
    store.append(
      "inbox",
      inWorldsWords("asked for", goal, () => requestOf(mind, goal)),
    );
  for (const goal of withdrawn ?? [])
    noteWithdrawal(
      mind,
      inWorldsWords("withdrew", goal, () => mind.lexicon.name(goal)),
    );
  const listed = <T>(items: readonly T[] | undefined): T[] | undefined => (items?.length ? [...items] : undefined);
  return {
    goals: listed(goals),
    messages: listed(messages),
    done: done || undefined,
    ...(reward !== undefined && { reward }),
    ...(time !== undefined && { time }),
    ...(running && { running: [...running] }),
    ...(listed(failed) && { failed: listed(failed) }),
    ...(visible && { visible: [...visible] }),
    ...(complete && { complete: [...complete] }),
    ...(objects && { met: { ...objects } }),
    ...(listed(withdrawn) && { withdrawn: listed(withdrawn) }),
  };
}

/** Whether a step is the model's invented way to let time pass, which the world knows as a wait. */
function isWait({ knowledge: { tracker }, working }: Mind, step: string): boolean {
  return tracker.isWait(step, working.observed);
}

function record(
  mind: Mind,
  observation: Observation,
  step: string | null,
  cause: number | undefined,
  probe?: string,
  look?: true,
  cancel?: string,
): void {
  const { store, senses, settings } = mind;
  const { state, ok, events, applicable, charge } = observation;
  if (!look)
    senses.charge = charge ?? state.valueAt(TOTAL_COST.name, "") - mind.working.observed.valueAt(TOTAL_COST.name, "");
  if (!look) senses.reward = observation.reward;
  meet(mind, observation);
  const observed = store.recorder.isHeard ? store.difference(mind.working.observed, state) : undefined;
  const heard = hear(mind, observation);
  const cost = step ? costOfSteps([step], mind) : 1;
  const draft: EventDraft<"world"> = {
    type: "world",
    step,
    ok,
    others: events?.length ? [...events] : undefined,
    probe,
    cost: cost === 1 ? undefined : cost,
    observed,
    goals: undefined,
    messages: undefined,
    done: undefined,
    applicable: applicable && [...applicable],
  };
  if (step && isWait(mind, step)) Object.assign(draft, { waited: true });
  if (cancel) Object.assign(draft, { cancel });
  if (charge !== undefined) Object.assign(draft, { charge });
  if (heard !== NOTHING_MORE || look) Object.assign(draft, heard, look && { look });
  store.recordReply(draft, state, cause);
  if (!state.valuation.isEmpty) senses.gauges.looks.push(trackedIn(state, mind));
  if ((look && senses.glances.length > 0) || isPartial(observation) || mind.knowledge.looks.distrustsReadings) {
    const facts = settings.fitVocabulary
      ? state
      : perceived(state, mind.state.world, mind.model, mind.universe).valued(state.valuation);
    const belief = look ? senses.glances.at(0)?.state : undefined;
    const whole = belief ? mind.knowledge.tracker.believing(facts, belief) : withBelief(mind, facts, { step, ok });
    senses.glances.push(glanceOf(whole, observation));
  }
}

function conclude({ store }: Mind, plan: Plan | null, value: LastAction): void {
  store.cite(store.worldEvent);
  const lastAction: MentalPatch = { op: "replace", path: ["lastAction"], value };
  store.change(
    plan && value.step ? [{ op: "replace", path: ["plan", "done"], value: plan.done + 1 }, lastAction] : [lastAction],
  );
}

/** Waits for more replies until the outcome of the step is clear. The step's own reply stays the cause of what follows. */
async function lookAgain(mind: Mind, world: World, plan: Plan | null, first: LastAction): Promise<void> {
  const { store } = mind;
  const { worldEvent } = store;
  let last = first;
  do {
    const reply = await world.wait();
    record(mind, reply, null, worldEvent, undefined, true);
    last = { ...last, others: [...last.others, ...(reply.events ?? [])] };
  } while (wantsAnotherLook(mind, last) || wantsAnotherReading(mind, last));
  store.worldEvent = worldEvent;
  conclude(mind, plan, last);
}

function takeIn(
  mind: Mind,
  world: World,
  plan: Plan | null,
  step: string | null,
  reply: Observation,
  cause: number | undefined,
): void | Promise<void> {
  if (mind.senses.glances.length > 0) Object.assign(mind.senses, { glances: [], late: [] });
  mind.senses.gauges.looks.length = 0;
  record(mind, reply, step, cause, plan?.probe);
  const last = { step, probe: plan?.probe !== undefined, ok: reply.ok, others: [...(reply.events ?? [])] };
  return wantsAnotherLook(mind, last) || wantsAnotherReading(mind, last)
    ? lookAgain(mind, world, plan, last)
    : conclude(mind, plan, last);
}

/** Starts a step, cancels one, or waits for the next thing to happen. It takes no second look, since time would pass. */
async function actInTime(
  mind: Mind,
  world: World,
  from: EpisodeClock,
  plan: Plan | null,
  cause: number | undefined,
): Promise<void> {
  const { store, senses } = mind;
  const request = nextRequest(mind, from, plan);
  if (request.type === "act" && !keepToLimits(mind, request.step)) return actInTime(mind, world, from, null, cause);
  const reply = await askInTime(mind, world, request);
  const { clock, last } = readClock(mind, from, request, reply);
  Object.assign(senses, { glances: [], late: [] });
  senses.gauges.looks.length = 0;
  store.note("clock", clock);
  const [step, cancel] =
    request.type === "wait" ? [] : request.type === "act" ? [request.step] : [undefined, request.step];
  record(
    mind,
    { ...reply, ok: step ? (reply.ok ?? last.ok) : undefined },
    step ?? null,
    cause,
    plan?.probe,
    undefined,
    cancel,
  );
  const { unseenStart } = senses.stopwatch;
  // What is interpreted is the end, so the start is taken to have gone as the model says.
  if (unseenStart && last.step)
    store.set(
      "world",
      withoutDuration(mind.dynamics.force(withDuration(unseenStart.before, clock.now - from.now), unseenStart.step)),
    );
  const lastAction = { ...last, probe: plan?.probe !== undefined };
  followPlan(mind, from, clock, request, lastAction);
  conclude(mind, null, lastAction);
}

/** Takes the plan's next step in the world, or waits if there is none. No other mental action can reach the world. */
export function actIn(world: World): BuiltInAction {
  return {
    name: "act",
    phase: "act",
    run(mind) {
      const { store, self } = mind;
      keepToBudget(mind);
      const { clock } = mind.working;
      if (!clock) keepToLimits(mind);
      const plan = mind.working.holdsStill ? null : mind.state.plan;
      const cause = mind.working.holdsStill ? store.pauseEvent : store.planEvent;
      if (mind.working.holdsStill) store.note("holdsStill", false);
      if (clock) return actInTime(mind, world, clock, plan, cause);
      const step = plan?.steps[plan.done] ?? null;
      const messages = store.take("outbox");
      const turn = messages.length > 0 ? { agent: self, messages } : self ? { agent: self } : undefined;
      const waits = step !== null && isWait(mind, step);
      const reply = step && !waits ? world.act(step, turn) : world.wait(turn);
      const finish = (observation: Observation): void | Promise<void> =>
        step && observation.running?.includes(step)
          ? whenOver(world, step, observation).then(finish)
          : takeIn(mind, world, plan, step, waits ? { ...observation, ok: true } : observation, cause);
      return "then" in reply ? reply.then(finish) : finish(reply);
    },
  };
}
