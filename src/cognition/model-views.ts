import { printExpression, TOTAL_COST } from "../pddl/expressions.js";
import { conjuncts, literalsIn, namesOf } from "../pddl/formulas.js";
import { withOperator } from "../pddl/rewrite.js";
import {
  and,
  atom,
  type ChanceEffect,
  type Domain,
  type Fluent,
  type Formula,
  not,
  type Operator,
} from "../pddl/syntax.js";
import { TypeHierarchy } from "../pddl/types.js";
import { viewOf } from "../pddl/views.js";
import { uniqueBy } from "../support/collections.js";
import { compares, mayBeSame } from "./goals/forms.js";
import type { DomainKnowledge, Resource } from "./settings.js";

function withOperators(model: Domain, key: string, operators: () => Operator[]): Domain {
  return viewOf(model, key, () => ({ ...model, operators: operators() }));
}

/** Whether an operator's first parameter is the member of the team who takes the step. */
export function namesItsActor({ parameters }: Operator, model: Domain, team: readonly string[]): boolean {
  if (parameters.length === 0 || team.length === 0) return false;
  const hierarchy = new TypeHierarchy(model.types);
  return model.constants.some(
    ({ name, types }) =>
      team.includes(name) && !parameters[0].types.includes("object") && hierarchy.overlap(types, parameters[0].types),
  );
}

/** The model with only the steps that one agent can take. */
export function ownModel(
  model: Domain,
  { events, team }: Pick<DomainKnowledge, "events" | "team">,
  actor: string,
): Domain {
  const others = events.map(({ operator }) => operator);
  return withOperators(model, JSON.stringify([actor, others, team]), () =>
    model.operators
      .filter(({ name }) => !others.includes(name))
      .map((operator) =>
        namesItsActor(operator, model, team)
          ? {
              ...operator,
              precondition: and([atom("=", operator.parameters[0].name, actor), ...conjuncts(operator.precondition)]),
            }
          : operator,
      ),
  );
}

function withoutUpdates<E extends ChanceEffect>(effect: E, fluents: readonly Fluent[]): E;
function withoutUpdates(effect: ChanceEffect, fluents: readonly Fluent[]): ChanceEffect {
  const inner = (part: ChanceEffect): ChanceEffect => withoutUpdates(part, fluents);
  if (effect.kind === "update") return fluents.some((each) => mayBeSame(each, effect.fluent)) ? and([]) : effect;
  if (effect.kind === "and") return and(effect.parts.map(inner));
  if (effect.kind === "forall" || effect.kind === "when") return { ...effect, body: inner(effect.body) };
  if (!("outcomes" in effect)) return effect;
  return { ...effect, outcomes: effect.outcomes.map((each) => ({ ...each, effect: inner(each.effect) })) };
}

/** The model as it would be if no step needed these resources. A supply is not used up either, so a search has no more to tell apart. */
export function withPlenty(model: Domain, resources: readonly Resource[]): Domain {
  const predicates = resources.flatMap((each) => ("unit" in each ? each.unit.predicate : []));
  const fluents = resources.flatMap((each) => ("fluent" in each ? each.fluent : []));
  const isNeed = (part: Formula): boolean =>
    literalsIn(part).some((each) => predicates.includes(each.atom.predicate)) ||
    fluents.some((each) => compares(part, each));
  return withOperators(model, `plenty of ${predicates} ${fluents.map(printExpression)}`, () =>
    model.operators.map((operator) => ({
      ...operator,
      precondition: and(conjuncts(operator.precondition).filter((part) => !isNeed(part))),
      effect: withoutUpdates(operator.effect, fluents),
      ...(operator.chance && { chance: withoutUpdates(operator.chance, fluents) }),
    })),
  );
}

/** The predicate that marks the steps of an operator which a plan is to do without. */
export function avoidedName(operator: string): string {
  return `midca-avoided-${operator}`;
}

/** The model in which these operators are kept from the steps that a state marks. */
export function withAvoidance(model: Domain, names: readonly string[]): Domain {
  return viewOf(model, `avoiding ${names}`, () => {
    const own = model.operators.filter(({ name }) => names.includes(name));
    const predicates = [
      ...model.predicates,
      ...own.map(({ name, parameters }) => ({ name: avoidedName(name), parameters })),
    ];
    const guarded = own.map((operator) => {
      const isFree = not(atom(avoidedName(operator.name), ...namesOf(operator.parameters)));
      return { ...operator, precondition: and([...conjuncts(operator.precondition), isFree]) };
    });
    return guarded.reduce<Domain>((view, operator) => withOperator(view, operator), { ...model, predicates });
  });
}

/** The model in which each step costs the reward that it has been found to lose. */
export function withStepCosts(model: Domain, costs: ReadonlyMap<string, number>): Domain {
  if (costs.size === 0) return model;
  return viewOf(model, `costs ${[...costs]}`, () => ({
    ...model,
    requirements: [...new Set([...model.requirements, ":action-costs"])],
    functions: uniqueBy([...model.functions, { name: TOTAL_COST.name, parameters: [] }], ({ name }) => name),
    operators: model.operators.map((each) => ({ ...each, costs: [costs.get(each.name) ?? 0] })),
  }));
}

/** A world is not told how long to take, so where the model leaves a choice, a plan must not count on making it. */
export function withUsualDurations(model: Domain): Domain {
  return withOperators(model, "usual durations", () =>
    model.operators.map((operator) => {
      const { duration } = operator;
      if (!duration) return operator;
      const [usual] = [...duration.filter(({ comparator }) => comparator !== "<="), ...duration];
      return { ...operator, duration: [{ comparator: "=", expression: usual?.expression ?? 1 }] };
    }),
  );
}
