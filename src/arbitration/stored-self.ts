import * as z from "zod";
import { addReturn, blankAction, ModelOfSelf, type StateRecord } from "./model-of-self.js";

const COUNT = z.int().min(0);
const POSITIVE = z.int().positive();

export const STORED_SELF = z.object({
  riskAversion: z.number().min(0).max(1),
  reflection: z.number(),
  trajectories: COUNT,
  fastRecord: z.array(z.boolean()),
  slowCalls: z.array(z.tuple([z.string(), z.object({ calls: POSITIVE, milliseconds: z.number().min(0) })])),
  states: z.array(
    z.object({
      name: z.string(),
      trajectories: POSITIVE,
      rewardOnArrival: z.number(),
      indexOnArrival: z.number(),
      earliest: COUNT.optional(),
      latest: COUNT.optional(),
      actions: z.array(
        z.object({
          name: z.string(),
          trajectories: POSITIVE,
          slowTrajectories: COUNT,
          returns: z.array(z.tuple([z.number(), POSITIVE])).min(1),
        }),
      ),
    }),
  ),
});

export type StoredSelf = z.infer<typeof STORED_SELF>;

export function packSelf({
  riskAversion,
  reflection,
  trajectories,
  fastRecord,
  slowCalls,
  states,
}: ModelOfSelf): StoredSelf {
  return {
    riskAversion,
    reflection,
    trajectories,
    fastRecord,
    slowCalls: [...slowCalls],
    states: [...states].map(([name, { actions, lowestReturn: _low, highestReturn: _high, ...counts }]) => ({
      name,
      ...counts,
      actions: [...actions].map(([action, each]) => ({
        name: action,
        trajectories: each.trajectories,
        slowTrajectories: each.slowTrajectories,
        returns: [...each.returns],
      })),
    })),
  };
}

export function unpackSelf({ slowCalls, states, ...plain }: StoredSelf): ModelOfSelf {
  const self = Object.assign(new ModelOfSelf(), plain);
  for (const [solver, record] of slowCalls) self.slowCalls.set(solver, record);
  for (const { name, actions, ...counts } of states) {
    const state: StateRecord = { ...counts, actions: new Map() };
    self.states.set(name, state);
    for (const { name: action, returns, ...chosen } of actions) {
      const record = { ...blankAction(), ...chosen };
      state.actions.set(action, record);
      for (const [value, times] of returns) addReturn(state, record, value, times);
    }
  }
  return self;
}
