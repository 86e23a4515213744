import { conjuncts, namesOf, untyped } from "../../pddl/formulas.js";
import { and, type Domain, type Formula, type Operator, type Typed } from "../../pddl/syntax.js";
import { groupBy, uniqueBy } from "../../support/collections.js";
import { type Invention, inventionsOf } from "../invention/invention.js";
import { withInventions } from "../invention/invention-pddl.js";
import type { Latch } from "../invention/latch.js";
import type { LoggedAction } from "./actions.js";

const EMPTY: Domain = {
  name: "logged",
  requirements: [":strips", ":typing"],
  types: [],
  constants: [],
  predicates: [],
  functions: [],
  axioms: [],
  operators: [],
};

/** The model with an empty operator for each action that it lacks. Those get types only where there is no model. */
export function withActions(actions: readonly LoggedAction[], given?: Domain): Domain {
  const operators = actions
    .filter(({ name }) => !namesOf(given?.operators ?? []).includes(name))
    .map(
      ({ name, parameters }): Operator => ({
        name,
        parameters: given ? untyped(namesOf(parameters)) : parameters,
        precondition: and([]),
        effect: and([]),
        costs: [],
      }),
    );
  if (given) return { ...given, operators: [...given.operators, ...operators] };
  return { ...EMPTY, types: untyped([...new Set(actions.flatMap(({ sorts }) => sorts))]), operators };
}

/** The objects that some inventions name, each with the types of the places that it is named for. */
function constantsIn(inventions: readonly Invention[], { operators }: Domain): Typed[] {
  const uses = inventions.flatMap(({ parameters, effects, needs }) =>
    [...effects, ...needs].flatMap(({ operator, terms, only }) => [
      ...terms.flatMap((term, i) => (typeof term === "string" ? { name: term, types: parameters[i].types } : [])),
      ...operators.flatMap((each) =>
        only && each.name === operator ? { name: only.value, types: each.parameters[only.place].types } : [],
      ),
    ]),
  );
  return [...groupBy(uses, ({ name }) => name)].map(([name, own]) => ({
    name,
    types: [...new Set(own.flatMap(({ types }) => types))],
  }));
}

/** The model with some latches, and without some of its own conditions. */
export function withLatches(
  model: Domain,
  latches: readonly Latch[],
  removed: readonly Formula[],
): { domain: Domain; inventions: Invention[] } {
  const operators = model.operators.map((operator) => {
    const parts = conjuncts(operator.precondition);
    const kept = parts.filter((each) => !removed.includes(each));
    return kept.length < parts.length ? { ...operator, precondition: and(kept) } : operator;
  });
  const inventions = inventionsOf(latches, model);
  const named = constantsIn(inventions, model).filter(({ name }) => !namesOf(model.constants).includes(name));
  // An object has one type in PDDL, so one that is of several gets a subtype of them all.
  const typeOf = ({ types }: Typed): string => types.toSorted().join("-and-");
  const subtypes = named.flatMap((each) => (each.types.length > 1 ? { name: typeOf(each), types: each.types } : []));
  const domain = {
    ...model,
    types: [...model.types, ...uniqueBy(subtypes, ({ name }) => name)],
    constants: [...model.constants, ...named.map((each) => ({ name: each.name, types: [typeOf(each)] }))],
    operators,
  };
  return { domain: withInventions(domain, inventions), inventions };
}
