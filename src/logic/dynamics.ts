import type { UpdateClause } from "../pddl/clauses.js";
import { clausesOf, costUpdatesOf, type EffectClause, groupClauses, updatesOf } from "../pddl/clauses.js";
import { printExpression, printNumber, TOTAL_COST } from "../pddl/expressions.js";
import { bind, conjuncts, fluentsComparedIn, isVariable, namesOf, substitute } from "../pddl/formulas.js";
import { printDuration, printFormula, printType } from "../pddl/print.js";
import { isAction } from "../pddl/snaps.js";
import { type Atom, type Axiom, and, type Domain, type Formula, type Operator } from "../pddl/syntax.js";
import { obtain, uniqueBy } from "../support/collections.js";
import { didYouMean } from "../support/errors.js";
import type { Random } from "../support/random.js";
import { Frame, valuesOf } from "./condition.js";
import { Derivation } from "./derived.js";
import { faultOfUpdates, isUntracked, voidedBy } from "./fired-updates.js";
import { compileJoin, type Scene } from "./join.js";
import type { Prospect, Truths } from "./prospect.js";
import { closestOutcome, drawFrom, prospectOf } from "./prospect.js";
import { Query } from "./query.js";
import type { Tuple } from "./relation.js";
import { keyOf } from "./relation.js";
import type { Changes, State } from "./state.js";
import { type Step, stepOf } from "./step.js";
import { hasDuration } from "./time/durations.js";
import type { Universe } from "./universe.js";
import type { UpdateFiring } from "./updates.js";
import { compileUpdates } from "./updates.js";

type Firing = (scene: Scene, args: Tuple) => Changes;

/** Compiles some of an operator's effects. */
export function compileEffects(operator: Operator, clauses: readonly EffectClause[]): Firing {
  const outer = new Frame().declare(operator.parameters);
  const groups = groupClauses(clauses).map((group) => {
    const frame = outer.declare(group[0].variables);
    const literals = group.map(({ atom, positive }) => frame.literal(atom, positive));
    return { literals, run: compileJoin(frame.slots, frame.condition(and(group[0].conditions)), frame) };
  });
  return (scene, args) => {
    const changes: Changes = { adds: [], deletes: [] };
    const environment = [...args];
    for (const { literals, run } of groups) {
      run(scene, environment, () => {
        for (const { predicate, terms, positive } of literals) {
          (positive ? changes.adds : changes.deletes).push({
            kind: "atom",
            predicate,
            args: valuesOf(terms, environment),
          });
        }
        return false;
      });
    }
    return changes;
  };
}

interface Compiled {
  readonly precondition: Query;
  readonly fire: Firing;
  /** Absent if it has none. The costs count only in a state that has the total cost. */
  readonly updates?: UpdateFiring;
  readonly costs?: UpdateFiring;
  groundings?: Query;
}

// Syntax trees are immutable, so what is compiled from them can be kept for as long as they live.
const operators = new WeakMap<Operator, Compiled>();
const derivations = new WeakMap<readonly Axiom[], Derivation>();
const queries = new WeakMap<Formula, Query>();

function compiled(operator: Operator): Compiled {
  return (
    operators.get(operator) ??
    obtain(operators, operator, () => ({
      precondition: new Query(operator.precondition, operator.parameters),
      fire: compileEffects(operator, clausesOf(operator)),
      updates: firingOf(operator, updatesOf(operator)),
      costs: firingOf(operator, costUpdatesOf(operator)),
    }))
  );
}

function firingOf({ parameters }: Operator, clauses: readonly UpdateClause[]): UpdateFiring | undefined {
  return clauses.length > 0 ? compileUpdates(parameters, clauses) : undefined;
}

function changesBy(operator: Operator, scene: Scene, state: State, args: Tuple): Changes {
  const { fire, updates } = compiled(operator);
  const changes = fire(scene, args);
  if (updates) changes.updates = updates(scene, args);
  return charged(changes, operator, scene, state, args);
}

/** Adds the operator's costs to its changes, in a state that has the total cost. */
function charged<T extends Changes>(changes: T, operator: Operator, scene: Scene, state: State, args: Tuple): T {
  const { costs } = compiled(operator);
  if (costs && !isUntracked(TOTAL_COST.name, "", state))
    changes.updates = [...(changes.updates ?? []), ...costs(scene, args)];
  return changes;
}

/** A simulated world and then its agent work out the same change. Given the same object, comparing the two costs nothing. */
let lastSuccession: { readonly state: State; readonly changes: Changes; readonly next: State } | undefined;

function areSame(a: readonly Atom[], b: readonly Atom[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ predicate, args }, i) => predicate === b[i].predicate && keyOf(args) === keyOf(b[i].args))
  );
}

function successor(state: State, changes: Changes): State {
  const last = lastSuccession;
  if (
    last?.state === state &&
    areSame(last.changes.adds, changes.adds) &&
    areSame(last.changes.deletes, changes.deletes)
  )
    return last.next;
  lastSuccession = { state, changes, next: state.with(changes.adds, changes.deletes) };
  return lastSuccession.next;
}

/** The transition function of a domain over one problem's objects. */
export class Dynamics {
  readonly #derivation: Derivation;

  constructor(
    readonly domain: Domain,
    readonly universe: Universe,
  ) {
    this.#derivation = obtain(derivations, domain.axioms, () => new Derivation(domain.axioms));
  }

  /** The state with its derived predicates, ready for queries. */
  scene(state: State): Scene {
    return this.#derivation.scene(state, this.universe);
  }

  operator(name: string): Operator | undefined {
    return this.domain.operators.find((operator) => operator.name === name);
  }

  /** Whether a formula with no free variables is true. */
  holds(formula: Formula, state: State): boolean {
    const atom = formula.kind === "not" ? formula.body : formula;
    if (atom.kind !== "atom" || atom.predicate === "=")
      return obtain(queries, formula, () => new Query(formula)).holds(this.scene(state));
    const facts = this.domain.axioms.length === 0 ? state : this.scene(state).facts;
    return facts.relation(atom.predicate).has(atom.args) === (atom === formula);
  }

  /** Whether the domain has this step, its precondition holds, and it has any duration that it needs. Its updates may still have no result. */
  admits(state: State, { operator: name, args }: Step): boolean {
    const operator = this.operator(name);
    return (
      operator !== undefined &&
      !this.#malformed(operator, args) &&
      compiled(operator).precondition.holds(this.scene(state), args) &&
      (!operator.duration || hasDuration(operator, this.scene(state), args))
    );
  }

  /** The next state, or undefined if the step does not apply. Where chance has a part, it is the usual one. */
  next(state: State, step: Step): State | undefined {
    if (!this.admits(state, step)) return undefined;
    const changes = changesBy(this.operator(step.operator) as Operator, this.scene(state), state, step.args);
    if (!changes.updates) return successor(state, changes);
    return voidedBy(changes.updates, state) ? undefined : state.after(changes);
  }

  /** Like `next`, with an outcome drawn at random. */
  draw(state: State, step: Step, random: Random): State | undefined {
    if (!this.operator(step.operator)?.chance) return this.next(state, step);
    if (!this.admits(state, step)) return undefined;
    const changes = drawFrom(this.prospect(state, step) as Prospect, random);
    return voidedBy(changes.updates, state) ? undefined : state.after(changes);
  }

  /** The state after a step's effects, even if its precondition is false. A step that the domain lacks does nothing. */
  force(state: State, step: Step): State {
    const changes = this.changesOf(state, step);
    return changes ? state.after(changes) : state;
  }

  changesOf(state: State, step: Step): Changes | undefined {
    const { operator: name, args } = step;
    const operator = this.operator(name);
    return !operator || this.#malformed(operator, args)
      ? undefined
      : changesBy(operator, this.scene(state), state, args);
  }

  /** @internal The atoms that a step of the domain adds and deletes, for facts that are not a `State`. */
  effectsIn(scene: Scene, { operator, args }: Step): Changes {
    return compiled(this.operator(operator) as Operator).fire(scene, args);
  }

  /** What a step may do, even if its precondition is false. It is undefined if chance has no part in the step. */
  prospect(state: State, { operator: name, args }: Step): Prospect | undefined {
    const operator = this.operator(name);
    if (!operator?.chance || this.#malformed(operator, args)) return undefined;
    const scene = this.scene(state);
    return charged(prospectOf(operator, scene, args), operator, scene, state, args);
  }

  /** Like `force`, with the outcome that agrees best with what was seen afterwards. */
  closest(state: State, step: Step, truthOf: Truths): State {
    const prospect = this.prospect(state, step);
    if (!prospect) return this.force(state, step);
    return state.after(closestOutcome(prospect, state, truthOf).changes);
  }

  /** The steps that it `admits`, of these operators; at most `limit` of each. */
  admitted(state: State, among: readonly Operator[] = this.domain.operators, limit?: number): Step[] {
    return among.flatMap((operator) => {
      const entry = compiled(operator);
      entry.groundings ??= new Query(operator.precondition, [], operator.parameters);
      return entry.groundings.solutions(this.scene(state), [], limit).map((args) => stepOf(operator.name, args));
    });
  }

  /** Those of them that apply. */
  applicable(state: State, among: readonly Operator[] = this.domain.operators, limit?: number): Step[] {
    return among.flatMap((operator) => {
      const steps = this.admitted(state, [operator], limit);
      return compiled(operator).updates
        ? steps.filter(({ args }) => !voidedBy(changesBy(operator, this.scene(state), state, args).updates, state))
        : steps;
    });
  }

  /** The conjuncts of a step's precondition. */
  conditionsOf({ operator: name, args }: Step): Formula[] {
    const operator = this.operator(name);
    return operator?.parameters.length === args.length
      ? conjuncts(substitute(operator.precondition, bind(operator.parameters, args)))
      : [];
  }

  /** Why a step does not apply, or undefined if it does. */
  obstacle(state: State, step: Step): string | undefined {
    const { operator: name, args } = step;
    const operator = this.operator(name);
    if (!operator)
      return `there is no action "${name}"${didYouMean(name, namesOf(this.domain.operators.filter(isAction)))}`;
    const fault =
      this.#malformed(operator, args) ??
      this.falsehood(substitute(operator.precondition, bind(operator.parameters, args)), state);
    if (!fault && operator.duration && !hasDuration(operator, this.scene(state), args))
      return `no duration satisfies ${printDuration(operator.duration)}, or a fluent in it has no value`;
    return fault ?? faultOfUpdates(changesBy(operator, this.scene(state), state, args).updates, state);
  }

  /** Why some steps do not lead from a state to a goal, or undefined if they do. */
  faultOf(steps: readonly Step[], from: State, goal: Formula): string | undefined {
    let state = from;
    for (const step of steps) {
      const next = this.next(state, step);
      if (!next) return `${step.text} does not apply: ${this.obstacle(state, step)}`;
      state = next;
    }
    const unmet = this.falsehood(goal, state);
    return unmet && `at the end ${unmet}`;
  }

  /** Names the first false conjunct, if there is one. */
  falsehood(formula: Formula, state: State): string | undefined {
    const part = conjuncts(formula).find((each) => !this.holds(each, state));
    if (!part) return undefined;
    const values = uniqueBy(fluentsComparedIn(part), printExpression)
      .filter(({ args }) => !args.some(isVariable))
      .map((each) => {
        const value = state.value(printExpression(each));
        return `${printExpression(each)} ${value === undefined ? "has no value" : `is ${printNumber(value)}`}`;
      });
    return `${printFormula(part)} is false${values.length > 0 ? `: ${values.join(", ")}` : ""}`;
  }

  #malformed({ name, parameters }: Operator, args: Tuple): string | undefined {
    if (args.length !== parameters.length)
      return `"${name}" takes ${parameters.length} argument${parameters.length === 1 ? "" : "s"}, not ${args.length}`;
    const i = parameters.findIndex(({ types }, position) => !this.universe.members(types).has(args[position]));
    return i < 0 ? undefined : `"${args[i]}" is not an object of type ${printType(parameters[i].types)}`;
  }
}
