import type { RecordedReply } from "../../trace/inputs.js";
import type { Observation, World } from "../../worlds/world.js";
import { hear } from "../actions/act.js";
import type { Mind } from "../mind.js";
import type { OpenAction } from "./open-action.js";

/** What an event keeps of a reply, besides its facts. */
export function extrasOf(mind: Mind, reply: Observation): Omit<RecordedReply, "observed"> {
  return { ...hear(mind, reply), view: reply.view };
}

/** The agent's own plans have no such step, but a user's mental action or meta action may make one that has. */
function withholdForbidden(mind: Mind): void {
  const { store, state, limits } = mind;
  const step = state.plan?.steps[state.plan.done];
  if (!step || !limits.forbids(mind.stepOf(step))) return;
  store.planEvent = store.record({ type: "withheld", step, reason: "such steps may never be tried" }, [
    store.planEvent,
  ]);
  store.set("plan", null);
}

export function actIn(world: World): OpenAction {
  return {
    name: "act",
    phase: "act",
    async run(mind, life) {
      const { store } = mind;
      withholdForbidden(mind);
      const plan = mind.working.holdsStill ? null : mind.state.plan;
      store.note("holdsStill", false);
      const step = plan?.steps[plan.done] ?? null;
      if (!life.running) life.planned = store.planEvent;
      const reply = await (step ? world.act(step) : world.wait());
      const observed = store.recorder.isHeard ? store.difference(mind.working.observed, reply.state) : undefined;
      store.recordReply(
        { type: "world", step, ok: reply.ok, probe: plan?.probe, observed, ...extrasOf(mind, reply) },
        reply.state,
        store.planEvent,
      );
      life.receive(step ?? undefined, reply);
      store.cite(store.worldEvent);
      if (plan && step) store.change([{ op: "replace", path: ["plan", "done"], value: plan.done + 1 }]);
      store.set("lastAction", { step, probe: plan?.probe !== undefined, ok: reply.ok, others: [] });
    },
  };
}
