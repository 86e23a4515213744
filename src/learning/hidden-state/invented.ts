import { causing } from "../../pddl/chance.js";
import { clausesOf, type EffectClause, effectWith, updatesOf } from "../../pddl/clauses.js";
import { fluent } from "../../pddl/expressions.js";
import { conjoin, exists, namesOf } from "../../pddl/formulas.js";
import { covers, requirementsWith } from "../../pddl/requirements.js";
import { and, atom, type Domain, type Effect, not, type Operator, type Signature } from "../../pddl/syntax.js";
import { isSameList } from "../../support/collections.js";
import { type Invention, operatorIn } from "../invention/invention.js";
import { withInventions } from "../invention/invention-pddl.js";

/** A predicate that steps set, clear, flip or count towards. */
export interface InventedMemory extends Invention {
  readonly kind: "memory";
}

/** A predicate that holds of some objects if a reported one has them in these `places`, whatever it has in the others. */
export interface InventedDefinition {
  readonly kind: "definition";
  readonly name: string;
  readonly predicate: string;
  readonly places: readonly number[];
}

/** Time passes with all `requests` to a world, with all `cycles` but those of a refused step, or only with the `steps` that it takes. */
export const CLOCKS = ["requests", "cycles", "steps"] as const;

/** An effect of an operator that comes so many `steps` later. Its fact is about the objects in these `places` of the step. */
export interface Delay {
  readonly kind: "delay";
  readonly name: string;
  readonly operator: string;
  readonly predicate: string;
  readonly places: readonly number[];
  readonly value: boolean;
  readonly steps: number;
  readonly clock: (typeof CLOCKS)[number];
}

/** An amount that differs with the object in one `place` of a step. Each problem is known by the hash of its `start`. */
export interface Table {
  readonly kind: "table";
  readonly name: string;
  readonly operator: string;
  readonly place: number;
  readonly operation: "increase" | "decrease";
  readonly target: { readonly name: string; readonly places: readonly number[] };
  readonly values: readonly { readonly start: number; readonly object: string; readonly value: number }[];
}

/** Some state that no reply reports, as plain data. */
export type Invented = InventedMemory | InventedDefinition | Delay | Table;

export function ofKind<K extends Invented["kind"]>(
  all: readonly Invented[],
  kind: K,
): Extract<Invented, { kind: K }>[] {
  return all.filter((each): each is Extract<Invented, { kind: K }> => each.kind === kind);
}

/** The operator that only lets time pass, in a model with a delay. */
function waitIn({ operators }: Domain): string {
  return namesOf(operators).includes("wait") ? "let-time-pass" : "wait";
}

/** The predicates that say in how many steps a delayed effect comes, the nearest first. */
export function stagesOf({ name, steps }: Delay): string[] {
  return Array.from({ length: steps }, (_, i) => `${name}-in-${i + 1}`);
}

export function knownOf({ name }: Table): string {
  return `${name}-known`;
}

/** For an object that has no value, the worst that has been seen. */
export function fallbackOf({ operation, values }: Table): number {
  return values
    .map(({ value }) => value)
    .reduce((a, b) => (operation === "decrease" ? Math.max(a, b) : Math.min(a, b)));
}

function declaredIn({ predicates }: Domain, name: string): Signature {
  return predicates.find((each) => each.name === name) as Signature;
}

function withDefinition(domain: Domain, { name, predicate, places }: InventedDefinition): Domain {
  const all = declaredIn(domain, predicate).parameters;
  const parameters = places.map((i) => all[i]);
  const body = exists(
    all.filter((each) => !parameters.includes(each)),
    atom(predicate, ...namesOf(all)),
  );
  const needed = [":derived-predicates", ":existential-preconditions"];
  return {
    ...domain,
    requirements: [...domain.requirements, ...needed.filter((each) => !covers(domain.requirements, each))],
    predicates: [...domain.predicates, { name, parameters }],
    axioms: [...domain.axioms, { name, parameters, body }],
  };
}

/** The effects by which an operator does at once what a delay has it do later. */
export function promisesOf(
  operator: Operator,
  { predicate, places, value }: Omit<Delay, "kind" | "name">,
): EffectClause[] {
  const args = places.map((i) => operator.parameters[i].name);
  return clausesOf(operator).filter(
    (each) => each.positive === value && each.atom.predicate === predicate && isSameList(each.atom.args, args),
  );
}

/** The step starts a countdown in place of the effect, and every step moves that on. */
function withDelay(domain: Domain, delay: Delay): Domain {
  const { predicate, places, value } = delay;
  const stages = stagesOf(delay);
  const { parameters } = declaredIn(domain, predicate);
  const variables = parameters.map(({ types }, i) => ({ name: `?due${i + 1}`, types }));
  const fact = (name: string): ReturnType<typeof atom> => atom(name, ...namesOf(variables));
  const ticks = stages.map((stage, i): Effect => {
    const next = i > 0 ? fact(stages[i - 1]) : value ? fact(predicate) : not(fact(predicate));
    const body: Effect = { kind: "when", condition: fact(stage), body: conjoin<Effect>([not(fact(stage)), next]) };
    return variables.length > 0 ? { kind: "forall", variables, body } : body;
  });
  const started = (operator: Operator): Operator => {
    const start = atom(stages[stages.length - 1], ...places.map((i) => operator.parameters[i].name));
    const promises = operator.chance ? [] : promisesOf(operator, delay);
    const clauses = clausesOf(operator).map((each) =>
      promises.includes(each) ? { ...each, atom: start, positive: true } : each,
    );
    return promises.length > 0
      ? { ...operator, effect: effectWith(clauses, updatesOf(operator)) }
      : causing(operator, start);
  };
  return {
    ...domain,
    predicates: [...domain.predicates, ...stages.map((name) => ({ name, parameters }))],
    operators: domain.operators.map((each) => causing(each.name === delay.operator ? started(each) : each, ...ticks)),
  };
}

/** A problem need not give the values, so the model has an amount for an object without one. */
function withTable(domain: Domain, table: Table): Domain {
  const { name, operation, target } = table;
  const operator = operatorIn(domain, table);
  const parameters = [operator.parameters[table.place]];
  const known = atom(knownOf(table), ...namesOf(parameters));
  const changed = fluent(
    target.name,
    target.places.map((i) => operator.parameters[i].name),
  );
  const effect = effectWith(clausesOf(operator), [
    ...updatesOf(operator).filter(({ update }) => update.fluent.name !== target.name),
    ...[true, false].map((isKnown) => ({
      variables: [],
      conditions: [isKnown ? known : not(known)],
      update: {
        kind: "update" as const,
        operation,
        fluent: changed,
        amount: isKnown ? fluent(name, known.args) : fallbackOf(table),
      },
    })),
  ]);
  return {
    ...domain,
    predicates: [...domain.predicates, { name: known.predicate, parameters }],
    functions: [...domain.functions, { name, parameters }],
    operators: domain.operators.map((each) => (each === operator ? { ...operator, effect } : each)),
  };
}

/**
 * The draft, with what has been invented as plain PDDL.
 * @param drafted The wait that the draft has already, if it is a saved model with a delay.
 */
export function withInvented(draft: Domain, all: readonly Invented[], drafted?: string): Domain {
  const delays = ofKind(all, "delay");
  let domain = ofKind(all, "definition").reduce(withDefinition, draft);
  domain = withInventions(ofKind(all, "table").reduce(withTable, domain), ofKind(all, "memory"));
  if (!drafted && delays.some(({ clock }) => clock !== "steps")) {
    const wait = { name: waitIn(draft), parameters: [], precondition: and([]), effect: and([]), costs: [] };
    domain = { ...domain, operators: [...domain.operators, wait] };
  }
  domain = delays.reduce(withDelay, domain);
  const changed = domain.operators.filter((each) => !draft.operators.includes(each));
  return { ...domain, requirements: requirementsWith(domain.requirements, changed) };
}
