import type { AllowedCause } from "../learning/model/findings.js";
import { haveSameLuck } from "../learning/model/odds.js";
import { repairBetween } from "../learning/posterior/differences.js";
import { NO_CHANGES } from "../learning/posterior/posterior.js";
import type { Revision } from "../learning/posterior/revision.js";
import { partsOf, withEffect, withoutChance } from "../pddl/chance.js";
import { namesOf } from "../pddl/formulas.js";
import { printFormula, printOperator } from "../pddl/print.js";
import type { Operator } from "../pddl/syntax.js";
import { InputError } from "../support/errors.js";
import { plural } from "../support/prose.js";
import type { GoalOperation, GoalOptions } from "../trace/inputs.js";
import { isSetAside, withStatus } from "../trace/mental-state.js";
import { perceivedAfresh } from "./actions/perceive.js";
import { acceptCause, leaveOpen, relearnEvents } from "./belief/conclusions.js";
import { allowForNoise } from "./belief/values.js";
import { requestOf } from "./goals/formulation.js";
import { operate } from "./goals/operations.js";
import type { Mind } from "./mind.js";
import { allowForSpread, giveUpStep } from "./time/time-edits.js";
import { adoptPlan } from "./time/timed-plan.js";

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
  /** Adopts the state that was last found worth inventing, in place of any earlier. It drops the plan. */
  | { readonly kind: "inventions" }
  /** Adopts the methods of HDDL that were last found to score best, in place of any earlier. It drops the plan. */
  | { readonly kind: "task-methods" }
  /** Adopts the model of an open world that was last found to score best. If its claims are others, it drops the plan. */
  | { readonly kind: "open-model" }
  /** Works out afresh, from all the evidence, which changes keep coming from outside. */
  | { readonly kind: "events" }
  /** Has the agent take these steps in order to learn. */
  | { readonly kind: "probe"; readonly steps: readonly string[]; readonly purpose: string }
  /** Puts the goals that were rejected or had no plan before the planner again. */
  | { readonly kind: "reconsider" }
  /** Asks for a new goal. */
  | ({ readonly kind: "formulate"; readonly goal: string } & GoalOptions)
  | ({ readonly kind: "goal" } & GoalOperation)
  /** Accepts that a cause other than a wrong operator was behind these facts, and allows for it from now on. */
  | { readonly kind: "cause"; readonly cause: AllowedCause; readonly facts: readonly string[] }
  /** Has plans do without this step for the rest of the episode, wherever they can. */
  | { readonly kind: "avoid"; readonly step: string }
  /** Has the next Act cancel a running step, and drops the plan. */
  | { readonly kind: "cancel"; readonly step: string }
  /** Leaves the cause of these facts open. If they may have been misread, the next Act only waits. */
  | { readonly kind: "doubt"; readonly facts: readonly string[] }
  /** Accepts that the functions whose readings have just been unsteady are noisy, and allows for that from now on. */
  | { readonly kind: "noise" }
  /** Switches to another of the agent's planners. */
  | { readonly kind: "method"; readonly name: string };

export function reconsider(mind: Mind): void {
  if (mind.state.plan) mind.store.set("plan", null);
  mind.store.set("goals", []);
  mind.store.reviseAgenda((goal) => (isSetAside(goal) ? withStatus(goal, "pending") : goal));
}

/** A replacement that comes with no evidence, as a repair. */
function asRevision(edited: Operator, mind: Mind): Revision {
  // An effect that was edited without its odds no longer goes with them.
  const isStale =
    edited.chance && printFormula(withEffect(edited, edited.chance).effect) !== printFormula(edited.effect);
  const operator = isStale ? withoutChance(edited) : edited;
  const current = mind.dynamics.operator(operator.name);
  if (current?.parameters.length !== operator.parameters.length)
    throw new InputError(
      `the model has no operator "${operator.name}" with ${plural(operator.parameters.length, "parameter")}`,
    );
  return {
    operator,
    changes: mind.knowledge.changes.get(operator.name) ?? NO_CHANGES,
    repair: repairBetween(current, operator),
    odds: haveSameLuck(current, operator) ? undefined : [],
  };
}

function adoptInventions(mind: Mind, cause: number): void {
  const { knowledge, store } = mind;
  const proposal = knowledge.inventor.takeProposal();
  if (!proposal) return;
  const seen = knowledge.tracker.reported(mind.state.world);
  const belief = knowledge.invent(proposal);
  const { tracker } = knowledge;
  mind.reread();
  store.set("world", belief ? tracker.believing(seen, belief) : tracker.opening(seen, mind.state.world));
  if (mind.working.avoided) store.remember({ op: "add", path: ["working", "avoided"], value: [] });
  reconsider(mind);
  store.commit({ type: "refit", model: knowledge.modelText(), inventions: knowledge.invented }, [cause]);
}

function adoptMethods(mind: Mind, cause: number): void {
  const { knowledge } = mind;
  const { proposal } = knowledge.methodEvidence;
  if (!proposal) return;
  knowledge.methodEvidence.proposal = undefined;
  knowledge.reviseMethods(proposal);
  reconsider(mind);
  mind.store.commit({ type: "refit", model: knowledge.modelText(), methods: knowledge.methodRepairs }, [cause]);
}

/** Applies an edit between two phases, and records it. */
export function applyEdit(edit: Edit, mind: Mind, cause: number): void {
  const { knowledge, store, deliberation } = mind;
  switch (edit.kind) {
    case "operator": {
      const revised =
        edit.revision?.changes && edit.revision.operator === edit.operator
          ? edit.revision
          : asRevision(edit.operator, mind);
      const { repair, operator, odds = [] } = revised;
      const current = mind.dynamics.operator(operator.name) as Operator;
      // A plan is as good as it was if only the rate of slips has changed.
      const isRisky = [current, operator].some((each) => partsOf(each).uncertain.length > 0);
      const hasNewOdds = !haveSameLuck(current, operator);
      if (repair || (hasNewOdds && isRisky)) reconsider(mind);
      allowForSpread(mind, operator.name, revised.spread, cause);
      knowledge.revise(revised, {
        repair: repair && store.commit({ type: "repair", repair }, [cause]),
        odds: hasNewOdds
          ? store.commit({ type: "odds", operator: operator.name, after: printOperator(operator, 0), odds }, [cause])
          : undefined,
      });
      if (revised.sibling)
        applyEdit({ kind: "operator", operator: revised.sibling.operator, revision: revised.sibling }, mind, cause);
      return;
    }
    case "vocabulary":
      knowledge.refit();
      mind.reread();
      store.set("world", perceivedAfresh(mind));
      reconsider(mind);
      store.commit({ type: "refit", model: knowledge.modelText() }, [cause]);
      return;
    case "inventions":
      adoptInventions(mind, cause);
      return;
    case "task-methods":
      adoptMethods(mind, cause);
      return;
    case "open-model": {
      const rules = knowledge.open.adopt();
      if (rules?.length && mind.state.plan && !mind.state.plan.probe) store.set("plan", null);
      if (rules) store.commit({ type: "refit", model: knowledge.modelText(), rules }, [cause]);
      return;
    }
    case "events":
      relearnEvents(mind, cause);
      return;
    case "probe": {
      const { steps, purpose } = edit;
      adoptPlan(mind, { steps: [...steps], done: 0, probe: purpose });
      store.commit({ type: "probe", steps, purpose }, [cause]);
      return;
    }
    case "cause":
      acceptCause(mind, edit.cause, edit.facts, cause);
      return;
    case "avoid": {
      const step = mind.stepOf(edit.step).text;
      store.remember({
        op: "add",
        path: ["working", "avoided"],
        value: [...new Set([...(mind.working.avoided ?? []), step])],
      });
      if (mind.state.plan?.steps.slice(mind.state.plan.done).includes(step)) store.set("plan", null);
      store.commit({ type: "conclusion", text: `it plans without ${step} wherever it can` }, [cause]);
      return;
    }
    case "cancel":
      giveUpStep(mind, mind.stepOf(edit.step).text, cause);
      return;
    case "noise":
      allowForNoise(mind, cause);
      return;
    case "doubt":
      leaveOpen(mind, edit.facts, cause);
      return;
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
