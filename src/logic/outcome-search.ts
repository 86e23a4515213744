import { usualChoice } from "../pddl/chance.js";
import { bind, conjuncts, substitute } from "../pddl/formulas.js";
import type { ChanceEffect, Formula, Lottery, Operator } from "../pddl/syntax.js";
import { obtain } from "../support/collections.js";
import { LimitError } from "../support/errors.js";
import { Dependence, keyOfVariable, type StateVariable, type Support } from "./dependence.js";
import type { Dynamics } from "./dynamics.js";
import { type FiredUpdate, faultOfUpdates, resultsOf, voidedBy } from "./fired-updates.js";
import { type Draw, joined, type Prospect, uncertainIn } from "./prospect.js";
import { keyOf } from "./relation.js";
import type { Changes, State } from "./state.js";
import type { Step } from "./step.js";
import { argsOf } from "./valuation.js";

/** How many values of variables one search may look at, beyond this many for each step. */
const WORK = { base: 1e6, perStep: 1000 };

/** How a plan goes: the state before each step that applies, and after the last of them. */
export interface Execution {
  readonly states: readonly State[];
  /** Why it goes no further, or does not meet the goal. */
  readonly fault?: string;
}

/** A call that ends with the variables to blame for its failure, or with nothing once the plan has worked. */
type Descent = Generator<Descent, Support | undefined, Support | undefined>;

/** The draws that a step has still to make. */
interface DrawsLeft {
  readonly draw: Draw;
  readonly rest: DrawsLeft | undefined;
}

function drawsLeft(draws: readonly Draw[], rest?: DrawsLeft): DrawsLeft | undefined {
  return draws.reduceRight<DrawsLeft | undefined>((later, draw) => ({ draw, rest: later }), rest);
}

function variableOf(update: Pick<FiredUpdate, "name" | "key">): StateVariable {
  return { kind: "fluent", name: update.name, args: argsOf(update) };
}

/** What some changes do to each variable: true adds it, and false deletes it. */
function touchesIn({ adds, deletes, updates = [] }: Changes): [key: string, touch: boolean | FiredUpdate][] {
  return [
    ...adds.map((each): [string, boolean] => [keyOfVariable(each), true]),
    ...deletes.map((each): [string, boolean] => [keyOfVariable(each), false]),
    ...updates.map((each): [string, FiredUpdate] => [keyOfVariable(variableOf(each)), each]),
  ];
}

/** The values of some variables with which a search has already failed from one point. */
class Nogoods {
  readonly #byVariables = new Map<string, { support: Support; values: Set<string> }>();

  find(valuesOf: (support: Support) => string): Support | undefined {
    for (const { support, values } of this.#byVariables.values()) if (values.has(valuesOf(support))) return support;
    return undefined;
  }

  add(found: Support, valuesOf: (support: Support) => string): void {
    const variables = [...found.keys()].sort().join();
    const { support, values } = obtain(this.#byVariables, variables, () => ({
      support: found,
      values: new Set<string>(),
    }));
    values.add(valuesOf(support));
  }
}

/**
 * Looks for outcomes under which a plan works, depth first. A failure is traced to the variables that it depends on,
 * so that the search jumps back past draws that cannot touch those, and never tries the same values of them twice.
 */
class OutcomeSearch {
  /** The execution that works, or else the one that came nearest. */
  best: Execution = { states: [] };
  #fewestUnmet = Number.POSITIVE_INFINITY;
  #work: number;
  readonly #dependence: Dependence;
  readonly #states: State[] = [];
  readonly #nogoods: Nogoods[] = [];
  readonly #usual = new Map<Lottery, ChanceEffect>();

  constructor(
    private readonly dynamics: Dynamics,
    private readonly steps: readonly Step[],
    private readonly goal: Formula,
    private readonly first: "usual" | "rarest",
  ) {
    this.#dependence = new Dependence(dynamics);
    this.#work = WORK.base + WORK.perStep * steps.length;
  }

  /** Tells whether it has come to an answer. The calls are kept on a list, since a plan may be longer than the stack is deep. */
  run(from: State): boolean {
    const calls = [this.#from(0, from)];
    let result: Support | undefined;
    while (calls.length > 0 && --this.#work > 0) {
      const next: IteratorResult<Descent, Support | undefined> = calls[calls.length - 1].next(result);
      result = next.done ? next.value : undefined;
      if (next.done) calls.pop();
      else calls.push(next.value);
    }
    return calls.length === 0 || (this.best.states.length > 0 && this.best.fault === undefined);
  }

  #fail(i: number, unmet: number, fault: () => string | undefined): void {
    const { length } = this.best.states;
    if (i + 1 < length || (i + 1 === length && unmet >= this.#fewestUnmet)) return;
    this.#fewestUnmet = unmet;
    this.best = { states: this.#states.slice(0, i + 1), fault: fault() };
  }

  #failOn(condition: Formula, i: number, fault: () => string | undefined): Support {
    const state = this.#states[i];
    const parts = conjuncts(condition);
    this.#work -= parts.length;
    this.#fail(i, parts.filter((each) => !this.dynamics.holds(each, state)).length, fault);
    return this.#dependence.ofFailure(condition, state);
  }

  *#from(i: number, state: State): Descent {
    const { dynamics, steps, goal } = this;
    const valuesOf = (support: Support): string => {
      this.#work -= support.size;
      return [...support.values()]
        .map((each) => (each.kind === "atom" ? +state.has(each) : state.valueAt(each.name, keyOf(each.args))))
        .join();
    };
    this.#nogoods[i] ??= new Nogoods();
    const known = this.#nogoods[i].find(valuesOf);
    if (known) return known;
    this.#states[i] = state;
    if (i === steps.length) {
      if (!dynamics.holds(goal, state)) return this.#failOn(goal, i, () => dynamics.falsehood(goal, state));
      this.best = { states: [...this.#states] };
      return undefined;
    }
    const step = steps[i];
    const operator = dynamics.operator(step.operator);
    const changes = dynamics.changesOf(state, step);
    if (!operator || !changes) {
      this.#fail(i, 0, () => dynamics.obstacle(state, step));
      return new Map();
    }
    if (!dynamics.admits(state, step)) {
      const precondition = substitute(operator.precondition, bind(operator.parameters, step.args));
      return this.#failOn(precondition, i, () => dynamics.obstacle(state, step));
    }
    const after = yield this.#take(i, state, dynamics.prospect(state, step) ?? { ...changes, draws: [] });
    if (!after) return undefined;
    const before = this.#dependence.before(step, after);
    this.#nogoods[i].add(before, valuesOf);
    return before;
  }

  /** Makes a step's draws one by one. What it blames are variables of the state after the step. */
  #take(i: number, state: State, prospect: Prospect): Descent {
    const search = this;
    const taken: Changes[] = [];
    const touches = new Map<string, (boolean | FiredUpdate)[]>();
    const nogoods = new Map<Draw, Nogoods>();
    const valuesOf = (support: Support): string => {
      this.#work -= support.size;
      return [...support.keys()].map((key) => netEffectOf(touches.get(key) ?? [], state)).join();
    };

    function* withOutcome(outcome: Prospect, rest?: DrawsLeft): Descent {
      const own = touchesIn(outcome);
      taken.push(outcome);
      for (const [key, touch] of own) obtain(touches, key, () => []).push(touch);
      const pending = drawsLeft(outcome.draws, rest);
      const blamed = yield pending ? decide(pending) : search.#apply(i, state, joined(taken));
      for (const [key] of own) touches.get(key)?.pop();
      taken.pop();
      return blamed;
    }

    function* decide({ draw, rest }: DrawsLeft): Descent {
      const tried = obtain(nogoods, draw, () => new Nogoods());
      const known = tried.find(valuesOf);
      if (known) return known;
      const reach = touchesIn(uncertainIn([draw]));
      const all = new Map<string, StateVariable>();
      for (const prospect of search.#outcomesOf(draw, i)) {
        const blamed = yield withOutcome(prospect, rest);
        if (!blamed) return undefined;
        if (!reach.some(([key]) => blamed.has(key))) {
          tried.add(blamed, valuesOf);
          return blamed;
        }
        for (const [key, variable] of blamed) all.set(key, variable);
      }
      tried.add(all, valuesOf);
      return all;
    }

    return withOutcome(prospect);
  }

  /** The outcomes that a draw of a step can have, in the order in which to try them. */
  #outcomesOf({ lottery, outcomes }: Draw, i: number): Prospect[] {
    const operator = this.dynamics.operator(this.steps[i].operator) as Operator;
    const usual = obtain(this.#usual, lottery, () => usualChoice(operator, operator.chance as ChanceEffect)(lottery));
    const ranked = outcomes
      .flatMap(({ chance, prospect }, k) =>
        chance > 0 ? { prospect, rank: lottery.outcomes[k]?.effect === usual ? 1 : chance } : [],
      )
      .sort((a, b) => b.rank - a.rank)
      .map(({ prospect }) => prospect);
    return this.first === "usual" ? ranked : ranked.reverse();
  }

  *#apply(i: number, state: State, changes: Changes): Descent {
    this.#work -= changes.adds.length + changes.deletes.length + (changes.updates?.length ?? 0);
    const voided = voidedBy(changes.updates, state);
    if (!voided) return yield this.#from(i + 1, state.after(changes));
    this.#fail(i, 0, () => faultOfUpdates(changes.updates, state));
    const variable = variableOf(voided);
    return new Map([[keyOfVariable(variable), variable]]);
  }
}

/** All that matters, to the draws that follow, of what the earlier ones have done to one variable. */
function netEffectOf(touches: readonly (boolean | FiredUpdate)[], state: State): string {
  const updates = touches.filter((each) => typeof each !== "boolean");
  if (updates.length > 0) return `${updates[0].operation} ${resultsOf(updates, state)[0].value}`;
  return touches.includes(true) ? "added" : touches.length > 0 ? "deleted" : "";
}

function usualExecution(dynamics: Dynamics, steps: readonly Step[], from: State, goal: Formula): Execution {
  const states = [from];
  for (const [i, step] of steps.entries()) {
    const next = dynamics.next(states[i], step);
    if (!next) return { states, fault: dynamics.obstacle(states[i], step) };
    states.push(next);
  }
  return { states, fault: dynamics.falsehood(goal, states[steps.length]) };
}

/**
 * Follows a plan. It works if some outcomes of its steps, however unlikely, take it to the goal.
 * @throws LimitError if there are too many ways for it to go. The question is NP-hard.
 */
export function execute(dynamics: Dynamics, steps: readonly Step[], from: State, goal: Formula): Execution {
  const usual = usualExecution(dynamics, steps, from, goal);
  const hasDraws = steps.slice(0, usual.states.length).some(({ operator }) => dynamics.operator(operator)?.chance);
  if (usual.fault === undefined || !hasDraws) return usual;
  // A plan that needs nearly all its luck is the last to be found in the first order, and the first in the other.
  for (const first of ["usual", "rarest"] as const) {
    const search = new OutcomeSearch(dynamics, steps, goal, first);
    if (search.run(from)) return search.best;
  }
  throw new LimitError("the plan fails with the usual outcomes, and its steps have too many others to try them all");
}

/** The numbers, from 1, of the steps that had an outcome other than their usual one. */
export function luckIn({ states }: Execution, steps: readonly Step[], dynamics: Dynamics): number[] {
  return states.slice(1).flatMap((state, i) => {
    const isUsual = !dynamics.operator(steps[i].operator)?.chance || dynamics.next(states[i], steps[i])?.equals(state);
    return isUsual ? [] : i + 1;
  });
}
