import { Universe } from "../../logic/universe.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Atom, Domain, Problem, Signature, Typed } from "../../pddl/syntax.js";
import { and, atom } from "../../pddl/syntax.js";
import { product } from "../../support/collections.js";
import type { Random } from "../../support/random.js";
import type { Truth } from "./truth.js";

/** The names say nothing, so that a learner can take no hint from them. Those of the last two never change. */
const ARITIES = { p: 0, q: 1, r: 1, s: 1, t: 2, u: 1, v: 2 };
const STATIC = ["u", "v"];
const PROBLEMS = 3;
/** How likely an atom is to be true at the start, by its arity. */
const DENSITY = [0.5, 0.5, 0.3];

export function isStatic({ predicate }: Atom): boolean {
  return STATIC.includes(predicate);
}

/** Every tuple of objects that fits some parameters. */
export function tuplesFor(parameters: readonly Typed[], domain: Domain, { objects }: Problem): string[][] {
  const universe = new Universe(domain, objects);
  return [...product(parameters.map(({ types }) => [...universe.members(types)]))];
}

/** The problems, each with a random part of a predicate's atoms true at the start. */
export function withRandomFacts(truth: Truth, { name, parameters }: Signature, random: Random): Problem[] {
  return truth.problems.map((problem) => {
    const tuples = tuplesFor(parameters, truth.domain, problem).filter(
      () => random.float() < DENSITY[parameters.length],
    );
    return { ...problem, init: [...problem.init, ...tuples.map((args) => atom(name, ...args))] };
  });
}

export function randomVariable(name: string, { types }: Domain, random: Random): Typed {
  return { name, types: [types.length > 0 ? random.pick(types).name : "object"] };
}

/** A world with predicates, objects and first states, but no operator and no goal yet. */
export function randomVocabulary(isTyped: boolean, random: Random): Truth {
  const types = (isTyped ? ["red", "blue"] : []).map((name) => ({ name, types: ["object"] }));
  const blank = {
    name: "random",
    requirements: [],
    types,
    constants: [],
    predicates: [],
    functions: [],
    axioms: [],
    operators: [],
  };
  const predicates = Object.entries(ARITIES).map(([name, arity]) => ({
    name,
    parameters: ["?x", "?y"].slice(0, arity).map((each) => randomVariable(each, blank, random)),
  }));
  const problems = Array.from({ length: PROBLEMS }, (_, i): Problem => {
    const kinds = isTyped
      ? ["red", "blue", "red", "blue", random.pick(["red", "blue"])]
      : ["object", "object", "object"];
    const objects = kinds.map((type, k) => ({ name: `o${k + 1}`, types: [type] }));
    return { name: `problem-${i + 1}`, domain: blank.name, objects, init: [], goal: and([]) };
  });
  let truth: Truth = { domain: { ...blank, predicates }, problems, unreported: [], events: [] };
  for (const each of predicates) truth = { ...truth, problems: withRandomFacts(truth, each, random) };
  return truth;
}

/** The atoms that the world reports over some variables, with no variable twice. */
export function atomsOver(variables: readonly Typed[], { domain, unreported }: Truth): Atom[] {
  return domain.predicates
    .filter(({ name }) => !unreported.includes(name))
    .flatMap(({ name, parameters }) => {
      const fitting = parameters.map(({ types }) => namesOf(variables.filter((each) => each.types[0] === types[0])));
      return [...product(fitting)]
        .filter((args) => new Set(args).size === args.length)
        .map((args) => atom(name, ...args));
    });
}
