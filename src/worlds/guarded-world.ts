import { guard } from "../support/plug-in.js";
import { REPLY_FIELDS, tellWrongFields } from "./reply.js";
import type { World } from "./world.js";

/** A user's world, whose faults are put down to it. */
export function guardWorld(world: World): World {
  const ask = (call: () => ReturnType<World["wait"]>): ReturnType<World["wait"]> =>
    guard("the world", async () => {
      const reply = await call();
      if (typeof reply?.state?.relation !== "function") throw new Error('"state" in its reply must be a State');
      const fields = REPLY_FIELDS.safeParse(reply);
      if (!fields.success) throw new Error(`its reply ${tellWrongFields(fields.error)}`);
      const { values, measures: _, ...rest } = fields.data;
      return { state: values ? reply.state.withValues(values) : reply.state, ...rest };
    });
  const cancel = world.cancel?.bind(world);
  return {
    reset: (...args) => ask(() => world.reset(...args)),
    act: (step, turn) => ask(() => world.act(step, turn)),
    wait: (turn, until) => ask(() => world.wait(turn, until)),
    cancel: cancel && ((step) => ask(() => cancel(step))),
    intervene: world.intervene?.bind(world),
    assign: world.assign?.bind(world),
    truth: world.truth?.bind(world),
  };
}

/** What a world has counted in this episode. */
export function measuresOf(world: World): Readonly<Record<string, number>> {
  return guard("the world", () => {
    const measures = world.measures?.() ?? {};
    const wrong = Object.keys(measures).find((name) => typeof measures[name] !== "number");
    if (wrong !== undefined) throw new Error(`its measures() must give numbers, and "${wrong}" is not one`);
    return measures;
  });
}
