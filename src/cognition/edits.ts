import { ALL_HISTORY, type Revision, repairBetween } from "../learning/repair/repair.js";
import { namesOf } from "../pddl/formulas.js";
import type { Operator } from "../pddl/syntax.js";
import { InputError } from "../support/errors.js";
import type { GoalOperation, GoalOptions } from "../trace/inputs.js";
import { BLANK, isSetAside, withStatus } from "../trace/mental-state.js";
import { perceived } from "./actions/perceive.js";
import { requestOf } from "./goals/formulation.js";
import { operate } from "./goals/operations.js";
import type { Mind } from "./mind.js";

/** What the meta level can do to cognition. */
export type Edit =
  /** Replaces the model's operator of that name, and drops the plan. The built-in learner starts from the given operator, not this one. */
  | {
      readonly kind: "operator";
      readonly operator: Operator;
      /** What called for it, from `learner.revise`. */
      readonly revision?: Revision;
    }
  /** Puts the model into the words that the world has used, for an agent with `fitVocabulary`. It drops the plan. */
  | { readonly kind: "vocabulary" }
  /** Has the agent take these steps in order to learn. */
  | { readonly kind: "probe"; readonly steps: readonly string[]; readonly purpose: string }
  /** Puts the goals that were rejected or had no plan before the planner again. */
  | { readonly kind: "reconsider" }
  /** Asks for a new goal. */
  | ({ readonly kind: "formulate"; readonly goal: string } & GoalOptions)
  | ({ readonly kind: "goal" } & GoalOperation)
  /** Switches to another of the agent's planners. */
  | { readonly kind: "method"; readonly name: string };

export function reconsider(mind: Mind): void {
  if (mind.state.plan) mind.store.set("plan", null);
  mind.store.set("goals", []);
  mind.store.reviseAgenda((goal) => (isSetAside(goal) ? withStatus(goal, "pending") : goal));
}

/** A replacement that comes with no evidence, as a repair. */
function asRevision(operator: Operator, mind: Mind): Revision {
  const current = mind.dynamics.operator(operator.name);
  if (current?.parameters.length !== operator.parameters.length)
    throw new InputError(`the model has no operator "${operator.name}" with ${operator.parameters.length} parameters`);
  return {
    operator,
    horizon: mind.knowledge.horizons.get(operator.name) ?? ALL_HISTORY,
    repair: repairBetween(current, operator),
  };
}

/** Applies an edit between two phases, and records it. */
export function applyEdit(edit: Edit, mind: Mind, cause: number): void {
  const { knowledge, store, deliberation } = mind;
  switch (edit.kind) {
    case "operator": {
      const revised =
        edit.revision?.horizon && edit.revision.operator === edit.operator
          ? edit.revision
          : asRevision(edit.operator, mind);
      const { repair } = revised;
      if (repair) reconsider(mind);
      knowledge.revise(revised, repair && store.commit({ type: "repair", repair }, [cause]));
      return;
    }
    case "vocabulary":
      knowledge.refit();
      mind.reread();
      store.set("world", perceived(mind.working.observed, BLANK.world, mind.model, mind.universe));
      reconsider(mind);
      store.commit({ type: "refit", model: knowledge.modelText() }, [cause]);
      return;
    case "probe": {
      const { steps, purpose } = edit;
      store.set("plan", { steps: [...steps], done: 0, probe: purpose });
      store.commit({ type: "probe", steps, purpose }, [cause]);
      return;
    }
    case "reconsider":
      reconsider(mind);
      store.commit({ type: "reconsider" }, [cause]);
      return;
    case "formulate":
      store.append(
        "inbox",
        requestOf(mind, edit.goal, { priority: edit.priority, benefit: edit.benefit, while: edit.while, cause }),
      );
      return;
    case "goal":
      operate(mind, edit, cause, true);
      return;
    case "method": {
      const { methods, method } = deliberation;
      if (!namesOf(methods).includes(edit.name)) throw new InputError(`the agent has no planner "${edit.name}"`);
      knowledge.methods.set(methods[0].name, edit.name);
      store.record({ type: "method-change", from: method.name, to: edit.name }, [cause]);
      return;
    }
    default:
      throw new InputError(`there is no edit of the kind "${(edit as Edit).kind}"`);
  }
}
