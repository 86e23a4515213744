import { ownModel } from "../../cognition/model-views.js";
import type { Domain } from "../../pddl/syntax.js";
import type { EventData } from "../../trace/events.js";

/** A model with only the steps that the agent of a trace could take itself. */
export function ownModelIn({ repertoire, configuration }: EventData["header"], model: Domain): Domain {
  const self = String(configuration.name ?? "");
  const events = (repertoire?.events ?? []).map((operator) => ({ operator, seen: false }));
  return ownModel(model, { events, team: self ? [self, ...(repertoire?.colleagues ?? [])] : [] }, self);
}
