// Proposers of methods that differ from a given one by one condition or one subtask, and of short new ones.

import type { Dynamics } from "../logic/dynamics.js";
import type { MethodUse } from "../logic/hierarchy/walk-tree.js";
import { conjuncts, freshName, namesOf, substitute, untyped } from "../pddl/formulas.js";
import { chainOf, inserting } from "../pddl/networks.js";
import { printFormula } from "../pddl/print.js";
import { and, atom, type Formula, not, type Signature, type TaskMethod, type Typed } from "../pddl/syntax.js";
import { product } from "../support/collections.js";
import type { MethodBits } from "./method-bits.js";

/** How many ways to call one task or action are looked at, and how many of the cheapest are kept. */
const CALLS = { seen: 300, kept: 24 };
/** A new method that comes from no plan has so many subtasks at most. Of each length, so many are kept. */
const SHORT = { length: 3, kept: 120 };

export function cheapest(methods: readonly TaskMethod[], count: number, bits: MethodBits): TaskMethod[] {
  const priced = methods.map((method) => ({ method, price: bits.of(method) }));
  return priced
    .sort((a, b) => a.price - b.price)
    .slice(0, count)
    .map(({ method }) => method);
}

function withCondition(method: TaskMethod, condition: Formula): TaskMethod {
  return { ...method, precondition: and([...conjuncts(method.precondition), condition]) };
}

export function looserThan(method: TaskMethod): TaskMethod[] {
  const parts = conjuncts(method.precondition);
  return parts.map((_, i) => ({ ...method, precondition: and(parts.toSpliced(i, 1)) }));
}

/** With one more literal, which has held wherever the method was used. */
export function stricterThan(
  method: TaskMethod,
  uses: readonly (MethodUse & { readonly dynamics: Dynamics })[],
  bits: MethodBits,
): TaskMethod[] {
  const own = uses.filter((use) => use.method.name === method.name);
  if (own.length === 0) return [];
  const bound = method.parameters.filter(({ name }) => own[0].binding.has(name));
  const had = new Set(conjuncts(method.precondition).map(printFormula));
  return [...bits.draft.predicates, { name: "=", parameters: untyped(["?a", "?b"]) }]
    .flatMap(({ name, parameters }) =>
      [...product(parameters.map((slot) => bits.termsFor(slot, bound)))]
        .filter((args) => name !== "=" || (args[0] < args[1] && areAlike(args, bound, bits)))
        .flatMap((args) => [atom(name, ...args), not(atom(name, ...args))]),
    )
    .filter((each) => !had.has(printFormula(each)))
    .filter((each) => own.every(({ dynamics, binding, state }) => dynamics.holds(substitute(each, binding), state)))
    .map((each) => withCondition(method, each));
}

function areAlike([first, second]: readonly string[], parameters: readonly Typed[], bits: MethodBits): boolean {
  const own = parameters.find(({ name }) => name === first);
  return own !== undefined && bits.termsFor(own, parameters).includes(second);
}

/** The method with a call put in, in each way: an argument is one of its terms, or a new parameter. */
function* withCalls(
  method: TaskMethod,
  { name, parameters: slots }: Signature,
  bits: MethodBits,
): Generator<[TaskMethod, string[]]> {
  function* fill(parameters: readonly Typed[], args: readonly string[]): Generator<[TaskMethod, string[]]> {
    const slot = slots[args.length];
    if (!slot) return yield [{ ...method, parameters }, [name, ...args]];
    for (const term of bits.termsFor(slot, method.parameters))
      if (!args.includes(term)) yield* fill(parameters, [...args, term]);
    const fresh = freshName(slot.name, namesOf(parameters));
    yield* fill([...parameters, { ...slot, name: fresh }], [...args, fresh]);
  }
  let count = 0;
  for (const call of fill(method.parameters, []))
    if (++count > CALLS.seen) return;
    else yield call;
}

function withSubtask(method: TaskMethod, symbol: Signature, at: number, bits: MethodBits): TaskMethod[] {
  const all = [...withCalls(method, symbol, bits)].map(([wider, [name, ...args]]) =>
    inserting(wider, atom(name, ...args), at),
  );
  return all.length > CALLS.kept ? cheapest(all, CALLS.kept, bits) : all;
}

export function longerThan(method: TaskMethod, bits: MethodBits): TaskMethod[] {
  return [...bits.meanings.signatures.values()].flatMap((symbol) =>
    [...method.subtasks.keys(), method.subtasks.length].flatMap((at) => withSubtask(method, symbol, at, bits)),
  );
}

/**
 * The short methods for a task that no plan would show: that it is done already, or a step and then a loop.
 * @param leadsBack Whether a task may have this one among its parts.
 */
export function shortMethodsFor(
  { name, parameters }: Signature,
  called: string,
  leadsBack: (task: string) => boolean,
  bits: MethodBits,
): TaskMethod[] {
  const empty: TaskMethod = { ...chainOf([], parameters), name: called, task: atom(name, ...namesOf(parameters)) };
  const found = [empty, ...[...bits.meanings.of(empty.task).aims.values()].map((aim) => withCondition(empty, aim))];
  const isPlain = (symbol: string): boolean => !leadsBack(symbol) && !bits.isOrphan(symbol);
  for (let [length, last] = [0, [empty]]; length < SHORT.length; length++) {
    const longer = last.flatMap((method) => {
      const names = method.subtasks.map(({ predicate }) => predicate);
      const mayFollow = (symbol: string): boolean =>
        !(isPlain(symbol) && names.some(isPlain)) &&
        !(leadsBack(symbol) && names.some(leadsBack)) &&
        !names.includes(symbol);
      return [...bits.meanings.signatures.values()]
        .filter((symbol) => mayFollow(symbol.name))
        .flatMap((symbol) => withSubtask(method, symbol, length, bits));
    });
    last = cheapest(longer, SHORT.kept, bits);
    found.push(...last);
  }
  return found;
}
