import { ARITHMETIC, COMPARATORS, calculate } from "../pddl/expressions.js";
import { maxBy } from "../support/collections.js";
import {
  type Condition,
  complement,
  type Environment,
  type FluentNode,
  type Frame,
  fluentNodesIn,
  freeSlots,
  type LiteralNode,
  type Quantity,
  type Term,
  valuesOf,
} from "./condition.js";
import { type Facts, keyOf, type Tuple } from "./relation.js";
import type { Universe } from "./universe.js";

/** A disjunction with more parts uses up all the splits. */
const WIDE_CHOICE = 8;
/** Going through so few tuples is quicker than making an index. */
const FEW_TUPLES = 4;
const NO_SLOTS: readonly number[] = [];
/** What makes a literal the next to be joined: first equality, then having a known term, then how many. */
const RANK = { equality: 1000, anchored: 100, perKnownTerm: 10 };

/** What a compiled condition runs against. */
export interface Scene {
  readonly facts: Facts;
  readonly universe: Universe;
  /** Called now and then in long enumerations, so that a time limit can end them by throwing. */
  readonly tick?: () => void;
}

type Test = (scene: Scene, environment: Environment) => boolean;

/** Calls `visit` for each solution, which is in the environment, until it returns true. Says whether it did. */
export type Join = (scene: Scene, environment: Environment, visit: () => boolean) => boolean;

const STOP = (): boolean => true;
const VISIT: Join = (_scene, _environment, visit) => visit();
/** Each split on an `or` copies the rest of the join, so there can be only a few. */
const MAX_SPLITS = 3;

/** Tests on terms that are numerals. They supply no values, so something else must bind their variables. */
export const NUMERAL_TESTS: ReadonlyMap<string, (a: number, b: number) => boolean> = new Map([
  ["<", (a: number, b: number) => a < b],
  ["<=", (a: number, b: number) => a <= b],
  [">", (a: number, b: number) => a > b],
  [">=", (a: number, b: number) => a >= b],
]);

function objectOf(term: Term, environment: Environment): string {
  return typeof term === "number" ? environment[term] : term;
}

/** Compiles an expression whose variables are all bound. Its result is NaN where it has no value. */
export function compileQuantity(node: Quantity): (scene: Scene, environment: Environment) => number {
  if (typeof node === "number") return () => node;
  if (node.kind === "fluent") {
    const { name, terms } = node;
    return (scene, environment) => scene.facts.valueAt?.(name, keyOf(valuesOf(terms, environment))) ?? Number.NaN;
  }
  const [parts, combine] = [node.parts.map(compileQuantity), ARITHMETIC[node.kind]];
  if (parts.length === 1) return (scene, environment) => calculate(node.kind, [parts[0](scene, environment)]);
  return parts.reduce(
    (left, right) => (scene, environment) => combine(left(scene, environment), right(scene, environment)),
  );
}

/** Compiles a condition whose free variables are all bound. */
export function compileTest(node: Condition, frame: Frame): Test {
  switch (node.kind) {
    case "comparison": {
      const [difference, compare] = [compileQuantity(node.difference), COMPARATORS[node.comparator]];
      return (scene, environment) => compare(difference(scene, environment)) === node.positive;
    }
    case "literal": {
      const { predicate, terms, positive } = node;
      if (predicate === "=")
        return (_, environment) => (objectOf(terms[0], environment) === objectOf(terms[1], environment)) === positive;
      const compare = NUMERAL_TESTS.get(predicate);
      if (compare)
        return (_, environment) =>
          compare(Number(objectOf(terms[0], environment)), Number(objectOf(terms[1], environment))) === positive;
      if (terms.length === 1)
        return (scene, environment) =>
          scene.facts.relation(predicate).hasKey(objectOf(terms[0], environment)) === positive;
      return (scene, environment) =>
        scene.facts.relation(predicate).hasKey(keyOf(valuesOf(terms, environment))) === positive;
    }
    case "and":
    case "or": {
      const tests = node.parts.map((part) => compileTest(part, frame));
      const decisive = node.kind === "or";
      return (scene, environment) => {
        for (const test of tests) if (test(scene, environment) === decisive) return decisive;
        return !decisive;
      };
    }
    default: {
      const wanted = node.kind === "exists";
      const witnesses = compileJoin(node.slots, wanted ? node.body : complement(node.body), frame);
      return (scene, environment) => witnesses(scene, environment, STOP) === wanted;
    }
  }
}

/**
 * Compiles the search for values of the `open` slots that satisfy a condition. Atoms supply values wherever they can,
 * so combinations are tried only for variables that nothing constrains. A solution may be visited more than once.
 * `lead`, if given, is matched first.
 */
export function compileJoin(open: readonly number[], node: Condition, frame: Frame, lead?: LiteralNode): Join {
  const plan = (unbound: readonly number[], given: readonly Condition[], splits: number): Join => {
    const todo = given.flatMap((part) => (part.kind === "and" ? part.parts : part));
    const isReady = (part: Condition): boolean => !freeSlots(part).some((slot) => unbound.includes(slot));
    const ready = todo.filter(isReady);
    if (ready.length > 0) {
      const test = compileTest(ready.length === 1 ? ready[0] : { kind: "and", parts: ready }, frame);
      const rest = plan(
        unbound,
        todo.filter((part) => !ready.includes(part)),
        splits,
      );
      return (scene, environment, visit) => test(scene, environment) && rest(scene, environment, visit);
    }
    if (unbound.length === 0) return VISIT;
    const without = (part: Condition): Condition[] => todo.filter((other) => other !== part);
    const source = bestSource(todo, unbound);
    if (source) return match(source, unbound, frame, plan(stillOpen(unbound, source), without(source), splits));
    const valued = valuedSource(todo, unbound);
    if (valued) return match(valued, unbound, frame, plan(stillOpen(unbound, valued), todo, splits));
    const nested = todo.find((part) => part.kind === "exists");
    if (nested?.kind === "exists")
      return plan([...unbound, ...nested.slots], [nested.body, ...without(nested)], splits);
    const choice = splits < MAX_SPLITS ? todo.find((part) => part.kind === "or") : undefined;
    if (choice?.kind === "or") {
      const weight = choice.parts.length > WIDE_CHOICE ? MAX_SPLITS : 1;
      const branches = choice.parts.map((part) => plan(unbound, [part, ...without(choice)], splits + weight));
      return (scene, environment, visit) => branches.some((branch) => branch(scene, environment, visit));
    }
    const slot = todo.flatMap(freeSlots).find((each) => unbound.includes(each)) ?? unbound[0];
    return enumerate(
      slot,
      frame,
      plan(
        unbound.filter((each) => each !== slot),
        todo,
        splits,
      ),
    );
  };
  return lead ? match(lead, open, frame, plan(stillOpen(open, lead), [node], 0)) : plan(open, [node], 0);
}

function stillOpen(unbound: readonly number[], literal: LiteralNode | FluentNode): number[] {
  return unbound.filter((slot) => !literal.terms.includes(slot));
}

/** The atom likely to give the fewest values: one tied to what is known, with the least left open. */
function bestSource(todo: readonly Condition[], unbound: readonly number[]): LiteralNode | undefined {
  const openIn = (literal: LiteralNode): number =>
    literal.terms.filter((term) => unbound.includes(term as number)).length;
  const sources = todo.filter(
    (part): part is LiteralNode =>
      part.kind === "literal" &&
      part.positive &&
      !NUMERAL_TESTS.has(part.predicate) &&
      (part.predicate !== "=" || openIn(part) === 1),
  );
  return maxBy(sources, (literal) => {
    const known = literal.terms.length - openIn(literal);
    return (
      (literal.predicate === "=" ? RANK.equality : 0) +
      (known > 0 ? RANK.anchored + RANK.perKnownTerm * known : 0) -
      openIn(literal)
    );
  });
}

/** A comparison holds only where its fluents have values, which for several variables are mostly far fewer than the combinations. */
function valuedSource(todo: readonly Condition[], unbound: readonly number[]): FluentNode | undefined {
  return todo
    .flatMap((part) => (part.kind === "comparison" && part.positive ? fluentNodesIn(part.difference) : []))
    .find((each) => unbound.length - stillOpen(unbound, each).length > 1);
}

function enumerate(slot: number, frame: Frame, rest: Join): Join {
  return (scene, environment, visit) => {
    scene.tick?.();
    for (const object of scene.universe.members(frame.types[slot])) {
      environment[slot] = object;
      if (rest(scene, environment, visit)) return true;
    }
    return false;
  };
}

function match(source: LiteralNode | FluentNode, unbound: readonly number[], frame: Frame, rest: Join): Join {
  const { terms } = source;
  const binds = terms.map((term, i) => unbound.includes(term as number) && terms.indexOf(term) === i);
  const known = terms.flatMap((term, i) => (unbound.includes(term as number) ? [] : i));
  // Any object fits an untyped variable, so the universe need not list it.
  const types = terms.map((term, i) =>
    binds[i] && !frame.types[term as number].includes("object") ? frame.types[term as number] : undefined,
  );
  const candidates = (scene: Scene, environment: Environment): readonly Tuple[] => {
    if (source.kind === "fluent") return scene.facts.valuedTuples?.(source.name) ?? [];
    const { predicate } = source;
    if (predicate === "=") return [[objectOf(terms[known[0]], environment), objectOf(terms[known[0]], environment)]];
    const relation = scene.facts.relation(predicate);
    let fewest: readonly Tuple[] | undefined;
    for (const i of relation.size > FEW_TUPLES ? known : NO_SLOTS) {
      const bucket = relation.matching(i, objectOf(terms[i], environment));
      if (!fewest || bucket.length < fewest.length) fewest = bucket;
    }
    return fewest ?? relation.tuples();
  };
  let universe: Universe | undefined;
  let members: (ReadonlySet<string> | undefined)[] = [];
  return (scene, environment, visit) => {
    scene.tick?.();
    if (universe !== scene.universe) {
      universe = scene.universe;
      members = types.map((wanted) => wanted && scene.universe.members(wanted));
    }
    const tuples = candidates(scene, environment);
    const allowed = members;
    next: for (let n = 0; n < tuples.length; n++) {
      const tuple = tuples[n];
      for (let i = 0; i < terms.length; i++) {
        if (binds[i]) environment[terms[i] as number] = tuple[i];
        else if (objectOf(terms[i], environment) !== tuple[i]) continue next;
      }
      for (let i = 0; i < terms.length; i++) if (allowed[i]?.has(tuple[i]) === false) continue next;
      if (rest(scene, environment, visit)) return true;
    }
    return false;
  };
}
