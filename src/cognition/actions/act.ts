import { planCost } from "../../logic/dynamics.js";
import { ExternalError, InputError } from "../../support/errors.js";
import type { MentalPatch } from "../../trace/events.js";
import type { Reply } from "../../trace/inputs.js";
import type { Plan } from "../../trace/mental-state.js";
import type { Observation, World } from "../../worlds/world.js";
import { requestOf } from "../goals/formulation.js";
import type { BuiltInAction, Mind } from "../mind.js";

const NOTHING_MORE: Reply = { goals: undefined, messages: undefined, done: undefined };

/** Puts the goals and messages of a world's reply into working memory, and returns them for its event. */
export function hear(mind: Mind, { goals, messages, done }: Observation): Omit<Reply, "observed" | "applicable"> {
  const { store } = mind;
  if (done || mind.working.done) store.note("done", Boolean(done));
  if (!goals && !messages && !done) return NOTHING_MORE;
  for (const message of messages ?? []) store.append("heard", message);
  for (const goal of goals ?? []) {
    try {
      store.append("inbox", requestOf(mind, goal));
    } catch (error) {
      throw error instanceof InputError
        ? new ExternalError(`the world asked for the goal ${goal}: ${error.diagnostics[0].message}`)
        : error;
    }
  }
  return {
    goals: goals?.length ? [...goals] : undefined,
    messages: messages?.length ? [...messages] : undefined,
    done: done || undefined,
  };
}

function takeIn(mind: Mind, plan: Plan | null, step: string | null, observation: Observation): void {
  const { store } = mind;
  const { state, ok, events = [], applicable } = observation;
  const observed = store.recorder.isHeard ? store.difference(mind.working.observed, state) : undefined;
  const { goals, messages, done } = hear(mind, observation);
  const cost = step ? planCost([mind.stepOf(step)], mind.dynamics, mind.problem) : 1;
  const others = [...events];
  store.recordReply(
    {
      type: "world",
      step,
      ok,
      others: others.length > 0 ? others : undefined,
      probe: plan?.probe,
      cost: cost === 1 ? undefined : cost,
      observed,
      goals,
      messages,
      done,
      applicable: applicable && [...applicable],
    },
    state,
  );
  store.cite(store.worldEvent);
  const lastAction: MentalPatch = {
    op: "replace",
    path: ["lastAction"],
    value: { step, probe: plan?.probe !== undefined, ok, others },
  };
  store.change(
    plan && step ? [{ op: "replace", path: ["plan", "done"], value: plan.done + 1 }, lastAction] : [lastAction],
  );
}

/** Takes the plan's next step in the world, or waits if there is none. No other mental action can reach the world. */
export function actIn(world: World): BuiltInAction {
  return {
    name: "act",
    phase: "act",
    run(mind) {
      const { store, self } = mind;
      const plan = mind.working.holdsStill ? null : mind.state.plan;
      if (mind.working.holdsStill) store.note("holdsStill", false);
      const step = plan?.steps[plan.done] ?? null;
      const messages = store.take("outbox");
      const turn = messages.length > 0 ? { agent: self, messages } : self ? { agent: self } : undefined;
      const reply = step ? world.act(step, turn) : world.wait(turn);
      return "then" in reply
        ? reply.then((observation) => takeIn(mind, plan, step, observation))
        : takeIn(mind, plan, step, reply);
    },
  };
}
