import { compileEffects } from "../../logic/dynamics.js";
import { Query } from "../../logic/query.js";
import type { Tuple } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";
import { partsOf, possibleUpdates, withEffect } from "../../pddl/chance.js";
import { clausesOf, type EffectClause, hasEffect } from "../../pddl/clauses.js";
import { conjuncts, freshName, namesOf, substitute, substituteAtom } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Operator, Typed } from "../../pddl/syntax.js";
import { sample } from "../../support/collections.js";
import type { Experience } from "../evidence/experience.js";
import { endedIn } from "../evidence/transition.js";
import { isIdle } from "../model/misses.js";
import { type Hypothesis, type OutcomeRule, outcomeRule } from "../model/rules.js";
import { scoreOf } from "../model/score.js";
import type { LearningTask } from "../model/task.js";

/** So many steps of another operator are tried in one state. */
const STEPS_TRIED = 16;
const STEPS_MATCHED = 30;

function outcomeBy(operator: Operator): (within: Experience, args: Tuple) => State {
  const fire = compileEffects(operator, clausesOf(operator));
  return ({ before, scene }, args) => {
    const { adds, deletes } = fire(scene, args);
    return before.with(adds, deletes);
  };
}

/** The other operator as an effect of this one. Its parameters are this one's where the steps allow, and else whatever meets its precondition. */
function imitation(
  other: Operator,
  { operator: own, replay }: LearningTask,
  steps: readonly Experience[],
): EffectClause[] | undefined {
  const clauses = clausesOf(other);
  const touched = new Set(clauses.map(({ atom }) => atom.predicate));
  const [query, outcome] = [new Query(other.precondition, [], other.parameters), outcomeBy(other)];
  const matches = steps
    .filter((within) => replay.changesIn(within).every(({ fact }) => touched.has(fact.predicate)))
    .flatMap((within) => {
      const args = query
        .solutions(within.scene, [], STEPS_TRIED)
        .find((each) => endedIn(within, outcome(within, each)));
      return args ? { theirs: args, ours: within.step.args } : [];
    });
  if (matches.length === 0) return undefined;
  const taken = namesOf(own.parameters);
  const renaming = new Map<string, string>();
  const fresh = ({ name, types }: Typed): Typed => {
    taken.push(freshName(name, taken));
    renaming.set(name, taken[taken.length - 1]);
    return { name: taken[taken.length - 1], types };
  };
  const free = other.parameters.flatMap((parameter, i) => {
    const same = own.parameters.find((_, j) => matches.every(({ theirs, ours }) => theirs[i] === ours[j]));
    if (same) renaming.set(parameter.name, same.name);
    return same ? [] : fresh(parameter);
  });
  const known = new Set(conjuncts(own.precondition).map(printFormula));
  const guard = conjuncts(substitute(other.precondition, renaming)).filter((part) => !known.has(printFormula(part)));
  return clauses.map(({ variables, conditions, atom, positive }) => {
    taken.length = own.parameters.length + free.length;
    return {
      variables: [...free, ...variables.map(fresh)],
      conditions: [...guard, ...conditions.map((each) => substitute(each, renaming))],
      atom: substituteAtom(atom, renaming),
      positive,
    };
  });
}

/** Outcomes in which a step does what a step of another operator would have done, as a move on ice does. */
export function imitationsFor(task: LearningTask, hypothesis: Hypothesis, seed: Experience): OutcomeRule[] {
  const { given, model } = task.context;
  const missed = [...new Set(scoreOf(task, hypothesis).misses.map(({ within }) => within))].filter(
    (each) => !isIdle(task, each),
  );
  if (!missed.includes(seed) || partsOf(task.written).uncertain.length > 0) return [];
  // What an author wrote goes first, since a learned effect may itself have come from such an outcome.
  const others = model.operators
    .map((each, i) => [withEffect(each, partsOf(given.operators[i]).core.effect), each].find(hasEffect) ?? each)
    .filter((each) => each.name !== task.operator.name && hasEffect(each) && possibleUpdates(each).length === 0);
  return others.flatMap((other) => {
    const clauses = imitation(other, task, [seed]) && imitation(other, task, sample(missed, STEPS_MATCHED));
    return clauses ? outcomeRule("chance", clauses, other.name) : [];
  });
}
