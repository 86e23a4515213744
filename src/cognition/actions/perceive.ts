import { isUntracked } from "../../logic/fired-updates.js";
import type { Tuple } from "../../logic/relation.js";
import { State, textOf } from "../../logic/state.js";
import type { Universe } from "../../logic/universe.js";
import type { Reading } from "../../logic/valuation.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Domain, Signature } from "../../pddl/syntax.js";
import { ExternalError } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import { BLANK } from "../../trace/mental-state.js";
import { withBelief } from "../belief/invented-state.js";
import { believed } from "../belief/update.js";
import { withValuesRead } from "../belief/values.js";
import type { BuiltInAction, Mind } from "../mind.js";
import { alignWithReply } from "../vocabulary-alignment.js";

const ANY_TYPE = ["object"];

/** An observation with the last values of the fluents that it leaves out. The total cost counts only where it did before. */
export function withLastValues(observed: State, last: State, model?: Domain): State {
  if (observed.valuation === last.valuation) return observed;
  const isKept = ({ name, key }: Reading): boolean =>
    !isUntracked(name, key, last) && (!model || namesOf(model.functions).includes(name));
  return observed.valued(last.valuation.with(observed.valuation.minus(last.valuation).filter(isKept)));
}

/** The part of an observation that the model has words for. Derived facts are left to the model's own rules. */
export function perceived(observed: State, last: State, model: Domain, universe: Universe): State {
  if (observed === last) return last;
  const shared = withLastValues(observed, last, model).sharing(last);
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
    ? State.ofRelations(new Map([...shared.relations].filter(([name]) => !unknown.includes(name))), shared.valuation)
    : shared;
}

function checkFact({ name, parameters }: Signature, tuple: Tuple, universe: Universe): void {
  const stranger = tuple.find((object) => !universe.members(ANY_TYPE).has(object));
  const fault = stranger
    ? `the problem has no object "${stranger}" (a reply can name a new one under "objects")`
    : tuple.length !== parameters.length && `"${name}" takes ${plural(parameters.length, "argument")}`;
  if (fault) throw new ExternalError(`the world reported ${textOf(name, tuple)}, but ${fault}`);
}

/** The state in the words of another model. Where all is in sight, it has the facts that the old one had no words for. */
export function perceivedAfresh({ senses, state, working, model, universe, knowledge }: Mind): State {
  const seen = perceived(
    senses.glances.length > 0 ? state.world : working.observed,
    BLANK.world.valued(state.world.valuation),
    model,
    universe,
  );
  return knowledge.tracker.believing(seen, state.world);
}

/** Takes the world's latest replies as the state of the world, and remembers what they leave out. */
export const perceive: BuiltInAction = {
  name: "perceive",
  phase: "perceive",
  reads: [],
  run(mind) {
    const { state } = mind;
    const { observed } = mind.working;
    const misfits = mind.settings.fitVocabulary ? alignWithReply(mind) : [];
    if (misfits.length > 0) mind.store.cite(mind.store.record({ type: "misfit", misfits }, [mind.store.worldEvent]));
    // The facts are kept whole until the meta level has found words for them.
    const { senses } = mind;
    const facts = senses.glances.length > 0 && state.lastAction ? believed(mind, state.lastAction) : observed;
    const { lastAction } = mind.state;
    const reading = lastAction ? withValuesRead(mind, lastAction, facts) : facts;
    const seen =
      misfits.length > 0
        ? withLastValues(reading, state.world)
        : perceived(reading, state.world, mind.model, mind.universe);
    const world = withBelief(mind, seen, lastAction);
    if (state.lastAction && (senses.glances.length > 0 || senses.sight || senses.earlierSight))
      senses.see(senses.glances);
    mind.store.keepWorld();
    mind.store.cite(mind.store.worldEvent);
    if (mind.store.difference(state.world, world)) mind.store.set("world", world);
  },
};
