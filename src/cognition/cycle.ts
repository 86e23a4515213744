import { namesOf } from "../pddl/formulas.js";
import { groupBy } from "../support/collections.js";
import { guard, placedIn } from "../support/plug-in.js";
import type { Phase } from "../trace/phases.js";
import type { Store } from "../trace/store.js";
import type { World } from "../worlds/world.js";
import { actIn } from "./actions/act.js";
import { detectDiscrepancies } from "./actions/detect-discrepancies.js";
import { evaluate } from "./actions/evaluate.js";
import { explain } from "./actions/explain.js";
import { insertGoals } from "./actions/insert-goals.js";
import { intend } from "./actions/intend.js";
import { perceive } from "./actions/perceive.js";
import { plan } from "./actions/plan.js";
import { recordExperience } from "./actions/record-experience.js";
import type { MentalAction } from "./mental-action.js";
import type { BuiltInAction, Mind } from "./mind.js";
import { openActionsIn } from "./open-world/all.js";

const BEFORE_ACT = [perceive, detectDiscrepancies, explain, insertGoals, evaluate, intend, plan];

export function mentalActionNames(custom: readonly MentalAction[] = []): string[] {
  return [...new Set([...namesOf([...BEFORE_ACT, recordExperience]), "act", ...namesOf(custom)])];
}

type Phases = ReadonlyMap<Phase, readonly BuiltInAction[]>;

/** A user's mental action replaces the built-in one of its name, or else ends its phase. */
function phasesOf(builtIn: readonly BuiltInAction[], custom: readonly MentalAction[]): Phases {
  const actions = new Map(builtIn.map((action) => [action.name, action]));
  for (const action of custom) {
    const { name, phase, reads } = action;
    const replaced = actions.get(name);
    const run = (mind: Mind): void | Promise<void> =>
      guard(`the mental action "${name}"`, () => action.run(mind, async () => replaced?.run(mind)));
    actions.set(name, { name, phase, reads: reads ?? replaced?.reads, run });
  }
  // The evidence takes the step as all of Interpret has understood it.
  const isLast = ({ name }: BuiltInAction): number => Number(name === recordExperience.name);
  return groupBy(
    [...actions.values()].sort((a, b) => isLast(a) - isLast(b)),
    ({ phase }) => phase,
  );
}

/** The cognitive cycle of one agent. */
export class CognitiveCycle {
  readonly #phases: Phases;
  readonly #openPhases: Phases;

  constructor(world: World, custom: readonly MentalAction[] = []) {
    this.#phases = phasesOf([...BEFORE_ACT, actIn(world), recordExperience], custom);
    this.#openPhases = phasesOf(openActionsIn(world), custom);
  }

  /** Runs the mental actions of a phase, and records each. It returns a promise only if one of them has to wait. */
  run(phase: Phase, mind: Mind, from: number = 0): void | Promise<void> {
    const actions = (mind.life ? this.#openPhases : this.#phases).get(phase) ?? [];
    for (let i = from; i < actions.length; i++) {
      let running: void | Promise<void>;
      try {
        running = actions[i].run(mind);
      } catch (error) {
        throw placedIn(phase, error);
      }
      if (running)
        return Promise.resolve(running).then(
          () => {
            commit(actions[i], mind.store);
            return this.run(phase, mind, i + 1);
          },
          (error: unknown) => Promise.reject(placedIn(phase, error)),
        );
      commit(actions[i], mind.store);
    }
  }
}

function commit({ name, phase, reads }: BuiltInAction, store: Store): void {
  store.commit(
    { type: "mental", phase, action: name, changes: undefined, world: undefined },
    reads?.map((field) => store.authorOf(field)),
  );
}
