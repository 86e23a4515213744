import { clausesOf, groupClauses, hasEffect, type UpdateClause } from "../../pddl/clauses.js";
import { isNumericMetric, STEP_COUNT, TOTAL_COST } from "../../pddl/expressions.js";
import { literalsIn } from "../../pddl/formulas.js";
import { conditionsIn, functionsUpdatedIn } from "../../pddl/numeric.js";
import { stratify } from "../../pddl/strata.js";
import { type Atom, and, atom, type Domain, type Expression, type Formula, type Operator } from "../../pddl/syntax.js";
import { product } from "../../support/collections.js";
import { LimitError } from "../../support/errors.js";
import { Frame, valuesOf } from "../condition.js";
import { type Costs, costOf } from "../cost.js";
import { ruleOf } from "../derived.js";
import { Fixpoint } from "../fixpoint.js";
import type { Scene } from "../join.js";
import { keyOf, Relation, type Tuple } from "../relation.js";
import type { State } from "../state.js";
import type { Universe } from "../universe.js";
import { allUpdatesOf, updateGrounder } from "./ground-updates.js";
import { distinct, type FactNumbers, Instantiator } from "./instantiate.js";
import { reachabilityRules, reachedName } from "./reachability.js";
import type { GroundAction, GroundEffect, GroundExpression, GroundLiteral, GroundTask } from "./task.js";
import { Variables } from "./variables.js";

const MAX_GROUND_ACTIONS = 1_000_000;
const MAX_INERT_ATOMS = 1000;
const MAX_GROUND_ATOMS = 2_000_000;
/** Disjunctions in preconditions and goals come after every derived predicate. */
const LAST_LAYER = Number.MAX_SAFE_INTEGER;
/** Grounding pauses this often, so that an abort is noticed. */
const ACTIONS_PER_PAUSE = 1024;

/** How plans are measured. In a numeric task the costs are updates like any others, and each action's own is 1. */
type Pricing = Costs & { readonly isNumeric?: boolean };

/** The predicates that some effect changes. */
export function changeableIn(domain: Domain): Set<string> {
  return new Set(domain.operators.flatMap(clausesOf).map((clause) => clause.atom.predicate));
}

/** All atoms of the small changing predicates that no condition reads. Supposing them reachable adds no action. */
export function inertAtoms(domain: Domain, universe: Universe): Atom[] {
  const read = new Set(literalsIn(conditionsIn(domain)).map((literal) => literal.atom.predicate));
  const changeable = changeableIn(domain);
  return domain.predicates
    .filter(({ name }) => changeable.has(name) && !read.has(name))
    .flatMap(({ name, parameters }) => {
      const objects = parameters.map(({ types }) => [...universe.members(types)]);
      return objects.reduce((count, each) => count * each.length, 1) > MAX_INERT_ATOMS
        ? []
        : [...product(objects)].map((args) => atom(name, ...args));
    });
}

/** A ground task that serves every state with these static facts whose other atoms were found reachable. */
export class Grounding {
  constructor(
    readonly task: GroundTask,
    private readonly numbers: FactNumbers,
    private readonly scene: Scene,
    private readonly changeable: ReadonlySet<string>,
    /** The state that it was grounded from. */
    readonly origin: State,
    private readonly variables: Variables,
  ) {}

  hasStaticsOf(state: State): boolean {
    const [ours, theirs] = [this.origin, state].map(({ valuation }) =>
      valuation.only((name) => !this.variables.changing.has(name)),
    );
    if (!ours.equals(theirs)) return false;
    return [...state.relations.keys(), ...this.origin.relations.keys()].every(
      (predicate) => this.numbers.has(predicate) || state.relation(predicate).equals(this.origin.relation(predicate)),
    );
  }

  /** The numbers of a state's changing atoms, or undefined if one of them was never reached. */
  encode(state: State): number[] | undefined {
    const facts: number[] = [];
    for (const predicate of this.changeable) {
      const numbers = this.numbers.get(predicate);
      for (const tuple of state.relation(predicate).tuples()) {
        const fact = numbers?.get(keyOf(tuple));
        if (fact === undefined) return undefined;
        facts.push(fact);
      }
    }
    return facts;
  }

  /** The literals of each goal (undefined where it can never hold), and the task with any derived facts they need. */
  goals(
    formulas: readonly Formula[],
    tick: () => void,
    measure: Expression = 0,
  ): { task: GroundTask; literals: (GroundLiteral[] | undefined)[]; metric: GroundExpression } {
    const instantiator = new Instantiator(
      this.numbers,
      { ...this.scene, tick },
      this.task.facts,
      this.variables.copy(),
    );
    const literals = formulas.map((formula) => {
      const frame = new Frame();
      const out: GroundLiteral[] = [];
      return instantiator.compile(frame.condition(formula), frame, LAST_LAYER)([], out) ? out : undefined;
    });
    const metric = instantiator.variables.ground(new Frame().quantity(measure), []);
    const {
      facts,
      axioms,
      variables: { variables, comparisons },
    } = instantiator;
    const isSame = facts === this.task.facts && variables.length === this.task.variables.length;
    return {
      task: isSame
        ? this.task
        : { ...this.task, facts, axioms: [...this.task.axioms, ...axioms], variables, comparisons },
      literals,
      metric,
    };
  }
}

/** Grounds what is reachable from a state. Pauses now and then, so that its caller can stay responsive. */
export function* ground(
  whole: Domain,
  universe: Universe,
  state: State,
  costs: Pricing,
  tick: () => void,
): Generator<void, Grounding> {
  // An operator that is still to be learned allows every step, and none of them is of any use.
  const domain = isNumericMetric(costs.metric) ? whole : { ...whole, operators: whole.operators.filter(hasEffect) };
  const changeable = changeableIn(domain);
  const { layers, recursive } = stratify(domain.axioms);
  const changing = new Set([...changeable, ...layers.keys()]);
  const reached = new Map(
    [...changing].map((name) => [name, new Relation(changeable.has(name) ? state.relation(name).tuples() : [])]),
  );
  const functions = new Set(costs.isNumeric ? [...functionsUpdatedIn(domain), TOTAL_COST.name, STEP_COUNT.name] : []);
  let actionCount = 0;
  let atomCount = 0;
  yield* new Fixpoint(reachabilityRules(domain, { predicates: changing, functions })).run(
    { facts: state, universe, tick },
    reached,
    (name) => {
      tick();
      if (changing.has(name) ? ++atomCount > MAX_GROUND_ATOMS : ++actionCount > MAX_GROUND_ACTIONS) {
        const limit = changing.has(name)
          ? `${MAX_GROUND_ATOMS.toLocaleString("en")} atoms`
          : `${MAX_GROUND_ACTIONS.toLocaleString("en")} actions`;
        throw new LimitError(`grounding passed the limit of ${limit}, at ${name}`);
      }
    },
  );
  const scene = {
    facts: {
      relation: (name: string): Relation => reached.get(name) ?? state.relation(name),
      valueAt: state.valueAt.bind(state),
      valuedTuples: state.valuedTuples.bind(state),
    },
    universe,
  };

  let count = 0;
  let basic = 0;
  const numbers = new Map<string, Map<string, number>>();
  for (const predicate of changing) {
    const table = new Map<string, number>();
    for (const tuple of scene.facts.relation(predicate).tuples()) table.set(keyOf(tuple), count++);
    numbers.set(predicate, table);
    if (changeable.has(predicate)) basic = count;
  }

  const instantiator = new Instantiator(numbers, { ...scene, tick }, count, new Variables(functions, state));
  const actions: GroundAction[] = [];
  for (const operator of domain.operators) {
    const instantiate = compileOperator(
      operator,
      instantiator,
      numbers,
      costs,
      allUpdatesOf(operator, domain, costs, state),
    );
    for (const args of scene.facts.relation(reachedName(operator)).tuples()) {
      tick();
      const action = instantiate(args);
      if (action && actions.push(action) % ACTIONS_PER_PAUSE === 0) yield;
    }
    reached.delete(reachedName(operator));
  }
  for (const axiom of domain.axioms) {
    const { frame, body } = ruleOf(axiom);
    const layer = layers.get(axiom.name) ?? 0;
    const alternatives = instantiator.alternatives(body, frame, layer);
    for (const args of scene.facts.relation(axiom.name).tuples()) {
      tick();
      if (!universe.isWellTyped(axiom.parameters, args)) continue;
      const ways: GroundLiteral[][] = [];
      const head = numbers.get(axiom.name)?.get(keyOf(args)) as number;
      for (const way of alternatives([...args], ways) ? [[]] : ways)
        instantiator.axioms.push({ head, body: way, layer, recursive: recursive.has(axiom.name) });
    }
    yield;
  }
  const { facts, axioms, variables } = instantiator;
  const task = { basic, facts, actions, axioms, variables: variables.variables, comparisons: variables.comparisons };
  return new Grounding(task, numbers, scene, changeable, state, variables);
}

function compileOperator(
  operator: Operator,
  instantiator: Instantiator,
  numbers: FactNumbers,
  costs: Pricing,
  updateClauses: readonly UpdateClause[],
): (args: Tuple) => GroundAction | undefined {
  const frame = new Frame().declare(operator.parameters);
  const groundUpdates =
    updateClauses.length > 0 ? updateGrounder(updateClauses, frame, instantiator, LAST_LAYER) : undefined;
  const precondition = instantiator.compile(frame.condition(operator.precondition), frame, LAST_LAYER);
  const groups = groupClauses(clausesOf(operator)).map((group) => {
    const inner = frame.declare(group[0].variables);
    const condition = inner.condition(and(group[0].conditions));
    return {
      bindings: instantiator.bindings(inner.slots, condition, inner),
      condition: instantiator.compile(condition, inner, LAST_LAYER),
      changes: group.map(({ atom, positive }) => inner.literal(atom, positive)),
    };
  });
  return (args) => {
    const environment = [...args];
    const needed: GroundLiteral[] = [];
    const cost = costs.metric && !costs.isNumeric ? costOf(operator, args, costs.values) : 1;
    if (cost === undefined || !precondition(environment, needed)) return undefined;
    const always: GroundLiteral[] = [];
    const effects: GroundEffect[] = [];
    for (const group of groups) {
      group.bindings(environment, () => {
        const all: GroundLiteral[] = [];
        if (!group.condition(environment, all) || all.some((literal) => needed.includes(literal ^ 1))) return false;
        const condition = distinct(all).filter((literal) => !needed.includes(literal));
        const literals = condition.length === 0 ? always : [];
        for (const { predicate, terms, positive } of group.changes) {
          const fact = numbers.get(predicate)?.get(keyOf(valuesOf(terms, environment)));
          if (fact !== undefined) literals.push(2 * fact + (positive ? 0 : 1));
        }
        if (literals !== always && literals.length > 0) effects.push({ condition, literals });
        return false;
      });
    }
    const literals = distinct(always).filter((literal) => literal % 2 === 0 || !always.includes(literal ^ 1));
    if (literals.length > 0) effects.unshift({ condition: [], literals });
    if (groundUpdates) {
      const updates = groundUpdates(environment);
      const isVoid = updates.some(({ condition, amount }) => condition.length === 0 && Number.isNaN(amount));
      return isVoid
        ? undefined
        : { operator: operator.name, args, cost, precondition: distinct(needed), effects, updates };
    }
    return effects.length > 0
      ? { operator: operator.name, args, cost, precondition: distinct(needed), effects }
      : undefined;
  };
}
