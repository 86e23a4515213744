import { possibleClauses, possibleUpdates } from "../pddl/chance.js";
import { costUpdatesOf, type Guard } from "../pddl/clauses.js";
import { fluentsIn, substituteExpression, substituteFluent, TOTAL_COST } from "../pddl/expressions.js";
import {
  bind,
  fluentsComparedIn,
  isVariable,
  literalsIn,
  type Substitution,
  substitute,
  substituteAtom,
} from "../pddl/formulas.js";
import { functionsUpdatedIn } from "../pddl/numeric.js";
import type { Atom, Expression, Fluent, Formula, Operator, Typed } from "../pddl/syntax.js";
import { and, not } from "../pddl/syntax.js";
import { obtain, product } from "../support/collections.js";
import type { Dynamics } from "./dynamics.js";
import { Query } from "./query.js";
import type { State } from "./state.js";
import type { Step } from "./step.js";

/** A part of a state: a ground atom or fluent. */
export type StateVariable = Atom | Fluent;

/** Some state variables, each under its `keyOfVariable`. */
export type Support = ReadonlyMap<string, StateVariable>;

/** One way in which an operator may set a variable, and what that reads. */
interface Write extends Guard {
  readonly target: StateVariable;
  readonly amount: Expression;
}

function nameOf(variable: StateVariable): string {
  return variable.kind === "atom" ? variable.predicate : `= ${variable.name}`;
}

export function keyOfVariable(variable: StateVariable): string {
  return `${nameOf(variable)} ${variable.args.join(" ")}`;
}

/** The values of the variables in some terms under which these become the objects, if there are any. */
function unified(terms: readonly string[], objects: readonly string[], given: Substitution): Substitution | undefined {
  const binding = new Map(given);
  const fits = (term: string, i: number): boolean =>
    (isVariable(term) ? obtain(binding, term, () => objects[i]) : term) === objects[i];
  return terms.every(fits) ? binding : undefined;
}

/** Works out which changing parts of a state a condition or a step's result depends on. It may name too many, never too few. */
export class Dependence {
  readonly #writes = new Map<Operator, Write[]>();
  readonly #changing: ReadonlySet<string>;

  constructor(private readonly dynamics: Dynamics) {
    const { domain } = dynamics;
    this.#changing = new Set([
      ...domain.operators.flatMap(possibleClauses).map(({ atom }) => atom.predicate),
      ...domain.axioms.map(({ name }) => name),
      ...[...functionsUpdatedIn(domain), TOTAL_COST.name].map((name) => `= ${name}`),
    ]);
  }

  /** Variables whose values in a state are enough to make a closed formula fail there. */
  ofFailure(formula: Formula, state: State): Support {
    const found = new Map<string, StateVariable>();
    this.#collect(this.#failingPart(formula, state), new Map(), found);
    return found;
  }

  /** The variables before a step that decide, along with its draws, what these are after it. */
  before({ operator: name, args }: Step, after: Support): Support {
    const operator = this.dynamics.operator(name) as Operator;
    const given = bind(operator.parameters, args);
    const found = new Map(after);
    for (const { target, variables, conditions, amount } of this.#writesOf(operator)) {
      for (const variable of after.values()) {
        const binding = nameOf(variable) === nameOf(target) && unified(target.args, variable.args, given);
        if (!binding) continue;
        const scope = new Map(variables.map(({ name, types }) => [name, types]));
        this.#collect(substitute(and(conditions), binding), scope, found);
        for (const each of fluentsIn(substituteExpression(amount, binding))) this.#add(each, scope, found);
      }
    }
    return found;
  }

  #writesOf(operator: Operator): Write[] {
    return obtain(this.#writes, operator, () => [
      ...possibleClauses(operator).map((clause) => ({ ...clause, target: clause.atom, amount: 0 })),
      ...[...possibleUpdates(operator), ...costUpdatesOf(operator)].map(({ update, ...guard }) => ({
        ...guard,
        target: update.fluent,
        amount: update.amount,
      })),
    ]);
  }

  /** One false part of a conjunction, or one false case of a `forall`, is reason enough. */
  #failingPart(formula: Formula, state: State): Formula {
    const { dynamics } = this;
    let part: Formula | undefined;
    if (formula.kind === "and") part = formula.parts.find((each) => !dynamics.holds(each, state));
    else if (formula.kind === "forall") {
      const [values] = new Query(not(formula.body), [], formula.variables).solutions(dynamics.scene(state), [], 1);
      part = values && substitute(formula.body, bind(formula.variables, values));
    } else if (formula.kind === "not" && formula.body.kind === "exists")
      part = { ...formula.body, kind: "forall", body: not(formula.body.body) };
    return part ? this.#failingPart(part, state) : formula;
  }

  #collect(formula: Formula, scope: ReadonlyMap<string, Typed["types"]>, found: Map<string, StateVariable>): void {
    switch (formula.kind) {
      case "atom":
        this.#add(formula, scope, found);
        break;
      case "comparison":
        for (const each of fluentsComparedIn(formula)) this.#add(each, scope, found);
        break;
      case "and":
      case "or":
        for (const part of formula.parts) this.#collect(part, scope, found);
        break;
      case "imply":
        this.#collect(and([formula.condition, formula.body]), scope, found);
        break;
      case "not":
        this.#collect(formula.body, scope, found);
        break;
      default:
        this.#collect(
          formula.body,
          new Map([...scope, ...formula.variables.map(({ name, types }) => [name, types] as const)]),
          found,
        );
    }
  }

  /** Adds each grounding. A derived atom stands for all that its rules read, whatever their arguments. */
  #add(
    lifted: StateVariable,
    scope: ReadonlyMap<string, Typed["types"]>,
    found: Map<string, StateVariable>,
    seen: Set<string> = new Set(),
  ): void {
    if (!this.#changing.has(nameOf(lifted))) return;
    const { domain, universe } = this.dynamics;
    const rules = domain.axioms.filter(({ name }) => name === nameOf(lifted));
    if (rules.length > 0) {
      if (seen.size === seen.add(nameOf(lifted)).size) return;
      for (const { body } of rules)
        for (const each of [...literalsIn(body).map(({ atom }) => atom), ...fluentsComparedIn(body)])
          this.#add(each, new Map(), found, seen);
      return;
    }
    const open = [...new Set(lifted.args.filter(isVariable))];
    for (const values of product(open.map((name) => [...universe.members(scope.get(name) ?? ["object"])]))) {
      const binding = new Map(open.map((name, i) => [name, values[i]]));
      const variable = lifted.kind === "atom" ? substituteAtom(lifted, binding) : substituteFluent(lifted, binding);
      found.set(keyOfVariable(variable), variable);
    }
  }
}
