import type { Tuple } from "../../logic/relation.js";
import { State, textOf } from "../../logic/state.js";
import type { Universe } from "../../logic/universe.js";
import type { Domain, Signature } from "../../pddl/syntax.js";
import { ExternalError } from "../../support/errors.js";
import { hearReply } from "../hearing.js";
import type { BuiltInAction } from "../mind.js";

const ANY_TYPE = ["object"];

/** The part of an observation that the model has words for. Derived facts are left to the model's own rules. */
export function perceived(observed: State, last: State, model: Domain, universe: Universe): State {
  if (observed === last) return last;
  const shared = observed.sharing(last);
  let unknown: string[] | undefined;
  for (const name of shared.relations.keys()) {
    const [relation, earlier] = [shared.relation(name), last.relation(name)];
    if (relation === earlier) continue;
    const declared = model.predicates.find((predicate) => predicate.name === name);
    if (declared && !model.axioms.some((axiom) => axiom.name === name))
      for (const tuple of relation.minus(earlier)) checkFact(declared, tuple, universe);
    else unknown = [...(unknown ?? []), name];
  }
  return unknown
    ? State.ofRelations(new Map([...shared.relations].filter(([name]) => !unknown.includes(name))))
    : shared;
}

function checkFact({ name, parameters }: Signature, tuple: Tuple, universe: Universe): void {
  const stranger = tuple.find((object) => !universe.members(ANY_TYPE).has(object));
  const fault = stranger
    ? `the problem has no object "${stranger}"`
    : tuple.length !== parameters.length && `"${name}" takes ${parameters.length} arguments`;
  if (fault) throw new ExternalError(`the world reported ${textOf(name, tuple)}, but ${fault}`);
}

/** Takes the world's latest reply as the state of the world. */
export const perceive: BuiltInAction = {
  name: "perceive",
  phase: "perceive",
  reads: [],
  run(mind) {
    const { state } = mind;
    const { observed } = mind.working;
    const misfits = mind.settings.fitVocabulary ? hearReply(mind) : [];
    if (misfits.length > 0) mind.store.cite(mind.store.record({ type: "misfit", misfits }, [mind.store.worldEvent]));
    // The facts are kept whole until the meta level has found words for them.
    const world = misfits.length > 0 ? observed : perceived(observed, state.world, mind.model, mind.universe);
    mind.store.keepWorld();
    mind.store.cite(mind.store.worldEvent);
    if (mind.store.difference(state.world, world)) mind.store.set("world", world);
  },
};
