import {
  asLiteral,
  bind,
  conjuncts,
  fluentsComparedIn,
  literalsIn,
  namesOf,
  negate,
  substitute,
  untyped,
} from "../pddl/formulas.js";
import { isNumeric } from "../pddl/numeric.js";
import { printFormula, printTyped } from "../pddl/print.js";
import { and, atom, type Domain, type Formula, type Problem, type Typed } from "../pddl/syntax.js";
import { viewOf } from "../pddl/views.js";
import { product, uniqueBy } from "../support/collections.js";
import type { Dynamics } from "./dynamics.js";
import type { State } from "./state.js";
import type { Universe } from "./universe.js";

// PDDL 3's `always`: conditions that must hold in every state of a plan, the first and the last included.

const KEPT = atom("midca-constraints-kept");

type Constrained = Pick<Problem, "constraints">;

export function constraintsOf(domain: Domain, { constraints = [] }: Constrained): Formula[] {
  return [...(domain.constraints ?? []), ...constraints];
}

/** The domain in which no step can be taken from a state that breaks a constraint. They must be among the goals too. */
export function withGuards(domain: Domain, constraints: readonly Formula[], objects: readonly Typed[]): Domain {
  const { constraints: written, ...plain } = domain;
  if (constraints.length === 0 && !written) return domain;
  const all = and(constraints);
  const terms = new Set(
    [...literalsIn(all).map((each) => each.atom), ...fluentsComparedIn(all)].flatMap(({ args }) => args),
  );
  const named = objects.filter(({ name }) => terms.has(name));
  return viewOf(domain, `always ${printFormula(all)} ${printTyped(named)}`, () => {
    // A copy of a quantifier in each ground step would multiply their size. Numeric planners read no rules, though.
    const isDerived = !conjuncts(all).every(asLiteral) && !isNumeric(domain, { goal: all });
    const guards = isDerived ? [KEPT] : constraints;
    // A world may not have reported yet what a constraint forbids.
    const unheard = uniqueBy(
      [...(isDerived ? [KEPT] : []), ...literalsIn(all).map((each) => each.atom)],
      ({ predicate }) => predicate,
    )
      .filter(({ predicate }) => predicate !== "=" && !namesOf(domain.predicates).includes(predicate))
      .map(({ predicate, args }) => ({ name: predicate, parameters: untyped(args.map((_, i) => `?x${i}`)) }));
    const requirements = [
      ...domain.requirements.filter((each) => each !== ":constraints"),
      ":adl",
      ...(isDerived ? [":derived-predicates"] : []),
    ];
    return {
      ...plain,
      requirements: [...new Set(requirements)],
      constants: [...domain.constants, ...named],
      predicates: [...domain.predicates, ...unheard],
      axioms: isDerived ? [...domain.axioms, { name: KEPT.predicate, parameters: [], body: all }] : domain.axioms,
      operators: domain.operators.map((each) => ({
        ...each,
        precondition: and([...conjuncts(each.precondition), ...guards]),
      })),
    };
  });
}

/** The same task with no constraints, and with just the plans that keep to them. */
export function unconstrainedTask(domain: Domain, problem: Problem): { domain: Domain; problem: Problem } {
  const constraints = constraintsOf(domain, problem);
  if (constraints.length === 0) return { domain, problem };
  return {
    domain: withGuards(domain, constraints, problem.objects),
    problem: { ...problem, goal: and([...conjuncts(problem.goal), ...constraints]), constraints: undefined },
  };
}

/** A condition as the conjuncts that it amounts to, with each outer `forall` written out. */
function instancesOf(formula: Formula, universe: Universe): Formula[] {
  const inner = formula.kind === "not" ? formula.body : undefined;
  if (formula.kind === "and") return formula.parts.flatMap((part) => instancesOf(part, universe));
  if (inner?.kind === "or") return instancesOf(and(inner.parts.map(negate)), universe);
  if (inner?.kind === "exists") return instancesOf({ ...inner, kind: "forall", body: negate(inner.body) }, universe);
  if (formula.kind !== "forall") return [formula];
  const { variables, body } = formula;
  return [...product(variables.map(({ types }) => [...universe.members(types)]))].flatMap((objects) =>
    instancesOf(substitute(body, bind(variables, objects)), universe),
  );
}

/** What is left to keep of some constraints in a state. One that is broken for one object still holds for the others. */
export function keptIn(state: State, constraints: readonly Formula[], dynamics: Dynamics): Formula[] {
  const holds = (each: Formula): boolean => dynamics.holds(each, state);
  return constraints.flatMap((each) => (holds(each) ? each : instancesOf(each, dynamics.universe).filter(holds)));
}

/** The instances of some constraints that hold in one state and not in the next. */
export function breachesBetween(
  before: State,
  after: State,
  constraints: readonly Formula[],
  dynamics: Dynamics,
): Formula[] {
  return constraints
    .filter((each) => !dynamics.holds(each, after))
    .flatMap((each) => instancesOf(each, dynamics.universe))
    .filter((each) => dynamics.holds(each, before) && !dynamics.holds(each, after));
}
