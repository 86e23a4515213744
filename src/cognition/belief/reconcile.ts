import type { State } from "../../logic/state.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom } from "../../pddl/syntax.js";
import { sum, uniqueBy } from "../../support/collections.js";
import type { LastAction } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { type Glance, sightOf } from "./senses.js";

/** What some looks at the outcome of one step come to. */
export interface Reconciliation {
  readonly world: State;
  /** What the step was expected to change. */
  readonly promised: readonly Atom[];
  /** The facts that are believed to be otherwise than expected. */
  readonly contrary: readonly Atom[];
  /** Those that some look had otherwise and the rest outvoted, and those that more looks must decide. */
  readonly misread: readonly Atom[];
  readonly uncertain: readonly Atom[];
}

/** Those of the looks that speak for a fact, as whether each has it true. */
export function readingsOf(fact: Atom, glances: readonly Glance[]): boolean[] {
  return glances.filter(({ sight }) => sight?.covers(fact) ?? true).map(({ state }) => state.has(fact));
}

/**
 * Puts together what was expected and what was seen. What is out of sight is as expected. Where readings may be wrong,
 * a fact keeps its expected value until the looks against that lead by enough.
 */
export function reconcile(
  mind: Mind,
  { step: text, ok, others }: Pick<LastAction, "step" | "ok" | "others">,
): Reconciliation {
  const { dynamics, senses, state } = mind;
  const { glances } = senses;
  const before = state.world;
  const step = text ? mind.stepOf(text) : undefined;
  const usual = step ? dynamics.force(before, step) : before;
  const changes = before.differences(usual);
  const against = (fact: Atom, expected: State): number =>
    sum(readingsOf(fact, glances).map((truth) => (truth === expected.has(fact) ? -1 : 1)));
  const isTaken = step !== undefined && (ok ?? sum(changes.map((fact) => against(fact, usual))) <= 0);
  const withOthers = (own: State): State =>
    others.reduce((world, each) => dynamics.force(world, mind.stepOf(each)), own);
  const expected = withOthers(isTaken ? usual : before);
  const lead = mind.self ? 1 : mind.knowledge.looks.lead;
  const [contrary, misread, uncertain]: Atom[][] = [[], [], []];
  const differing = glances.flatMap(({ state: seen, sight }) =>
    expected.differences(seen).filter((fact) => sight?.covers(fact) ?? true),
  );
  for (const fact of glances.length > 1 ? uniqueBy(differing, printFormula) : differing) {
    const margin = against(fact, expected);
    // A step is likelier to have changed its own objects, so a tie does not clear those.
    const isOwn = senses.isUnknown(fact) || fact.args.every((object) => step?.args.includes(object));
    const takesTime =
      isTaken && mind.knowledge.looks.takesTime(step.operator, fact.predicate) && before.has(fact) !== usual.has(fact);
    if (lead === 1 || takesTime) {
      if (readingsOf(fact, glances).at(-1) !== expected.has(fact)) contrary.push(fact);
    } else if (margin >= lead) contrary.push(fact);
    else (margin <= (isOwn ? -1 : 0) ? misread : uncertain).push(fact);
  }
  const truthOf = (fact: Atom): boolean | undefined => {
    if (readingsOf(fact, glances).length === 0) return undefined;
    return expected.has(fact) !== contrary.some((each) => printFormula(each) === printFormula(fact));
  };
  // The part of a chance outcome that is in sight says how the rest went.
  const isUnusual = isTaken && contrary.length > 0 && sightOf(glances);
  const base = isUnusual ? withOthers(dynamics.closest(before, step, truthOf)) : expected;
  const seen = [...contrary, ...base.differences(expected).filter((fact) => truthOf(fact) !== undefined)];
  const world = base.with(
    seen.filter(truthOf),
    seen.filter((fact) => !truthOf(fact)),
  );
  return { world, promised: isTaken ? changes : [], contrary, misread, uncertain };
}
