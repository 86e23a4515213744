import { raisedBy } from "../cognition/goals/formulation.js";
import { mayTry } from "../cognition/goals/keep-to-limits.js";
import type { PlanQuestion } from "../cognition/mental-action.js";
import type { Mind } from "../cognition/mind.js";
import { namesItsActor } from "../cognition/model-views.js";
import { protectedGoals } from "../cognition/protection.js";
import type { Explanations } from "../learning/proposers/all.js";
import { seenStep } from "../learning/proposers/users.js";
import { Query } from "../logic/query.js";
import { stepOf } from "../logic/step.js";
import { snapOf } from "../logic/time/happenings.js";
import { hasChance } from "../pddl/chance.js";
import { isAction } from "../pddl/snaps.js";
import type { Domain, Formula, Operator, Problem } from "../pddl/syntax.js";
import type { MentalState } from "../trace/mental-state.js";
import type { Phase } from "../trace/phases.js";
import type { View } from "./introspection/introspection.js";
import type { Vocabulary } from "./introspection/vocabulary.js";
import { learningOf } from "./learning.js";
import type { Foresight, MetaContext } from "./meta-action.js";

function foresightOf(mind: Mind): Foresight {
  const protect = (isBold?: boolean): Formula[] => [
    ...protectedGoals(mind).map((goal) => mind.lexicon.formula(goal)),
    ...mind.limits.keptIn(mind.state.world, isBold ? mind.limits.sureHarms : undefined),
  ];
  return {
    get operators(): Operator[] {
      return mind.own.operators.filter(isAction).map(({ name }) => mind.dynamics.operator(name) as Operator);
    },
    protectedGoals: protect,
    pendingEnds: () =>
      (mind.working.clock?.running ?? [])
        .toSorted((a, b) => a.end - b.end)
        .map(({ step }) => snapOf(mind.stepOf(step), "at end").text),
    goalsOf: (member) =>
      mind.told.patterns.flatMap((pattern) => raisedBy(pattern, mind, member)).map(({ formula }) => formula),
    formula: (text) => mind.lexicon.formula(text),
    holds: (condition, state) => mind.dynamics.holds(condition, state),
    after: (state, step) => mind.wary(hasChance(mind.model) ? protect() : []).force(state, step),
    mayTry: (step, state) => mayTry(mind, step, state),
    steps(operator, state, { where, limit } = {}) {
      const { dynamics, own, told, self } = mind;
      if (!where)
        return dynamics.applicable(
          state,
          own.operators.filter(({ name }) => name === operator.name),
          limit,
        );
      const isShared = namesItsActor(operator, dynamics.domain, told.team);
      return new Query(where, [], operator.parameters)
        .solutions(dynamics.scene(state), [], limit)
        .filter((args) => !isShared || args[0] === self)
        .map((args) => stepOf(operator.name, args));
    },
  };
}

/** What the meta cycle adds to a meta action's view of the agent. */
interface Occasion extends Pick<MetaContext, "random" | "reason"> {
  readonly vocabulary: Vocabulary;
  readonly explanations: Explanations;
  view(): View;
}

export function contextOf(mind: Mind, { random, reason, vocabulary, explanations, view }: Occasion): MetaContext {
  const { store, knowledge } = mind;
  return {
    random,
    reason,
    get problem(): Problem {
      return mind.problem;
    },
    foresight: foresightOf(mind),
    learner: learningOf(mind, explanations, random),
    experiences: (operator) => knowledge.evidence.triesOf(operator).map(seenStep),
    holds: (condition) => mind.holds(condition),
    plan: (goals: readonly (string | Formula)[], question?: PlanQuestion) => mind.plan(goals, question),
    ask: (condition, given) => vocabulary.condition(condition).matches(view(), given),
    recall: (key) => (Object.hasOwn(store.state.meta.notes, key) ? store.state.meta.notes[key] : undefined),
    note: (key, value) =>
      store.remember({ op: "add", path: ["meta", "notes", key], value: JSON.parse(JSON.stringify(value ?? null)) }),
    get model(): Domain {
      return mind.model;
    },
    get state(): MentalState {
      return mind.state;
    },
    get phase(): Phase {
      return view().phase;
    },
  };
}
