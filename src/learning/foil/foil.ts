import type { State } from "../../logic/state.js";
import { InputError } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import { finish } from "../../support/work.js";
import { type Example, type HornClause, printClause, type TypedTerm } from "./clause.js";
import { cover } from "./cover.js";
import type { FoilStep } from "./grow.js";
import { freshVariable, type RelationType } from "./language.js";
import { proved } from "./prove.js";

const DEFAULT_MAX_LITERALS = 6;
/** The most variables in a clause besides the head's. */
const MAX_HELPERS = 8;

/** Arguments of the target: alone, to be judged in the shared background, or with facts of their own. */
type FoilExample = readonly string[] | { readonly args: readonly string[]; readonly facts: State };

/** A concept to learn. Names are lower case, as in a `State`. */
export interface FoilProblem {
  readonly target: RelationType;
  /** The relations that clauses may use. A variable only fills arguments of its own type. */
  readonly relations: readonly RelationType[];
  readonly background?: State;
  readonly positives: readonly FoilExample[];
  readonly negatives: readonly FoilExample[];
  /** The objects that clauses may name. */
  readonly constants?: readonly TypedTerm[];
  /** Whether clauses may call the target. Default false. */
  readonly recursive?: boolean;
  /** The most literals in a body, determinate ones aside. Default 6. */
  readonly maxLiterals?: number;
}

/** A learned definition. */
export interface FoilResult {
  readonly clauses: readonly (HornClause & { readonly text: string; readonly steps: readonly FoilStep[] })[];
  /** Whether the definition proves an example, which need not be one that it was learned from. */
  holds(example: FoilExample): boolean;
}

/**
 * Learns function-free Horn clauses that cover the positive examples and not the negative ones (Quinlan, 1990).
 * @example
 * const { clauses } = foil({
 *   target: { name: "child", types: ["person", "person"] },
 *   relations: [{ name: "parent", types: ["person", "person"] }],
 *   background: State.of(["(parent ann bob)", "(parent bob cy)"]),
 *   positives: [["bob", "ann"], ["cy", "bob"]],
 *   negatives: [["ann", "bob"], ["cy", "ann"], ["bob", "bob"]],
 * });
 * clauses[0].text; // "child(?person, ?person2) :- parent(?person2, ?person)"
 */
export function foil(problem: FoilProblem): FoilResult {
  const { target, relations, background, recursive } = problem;
  if (relations.some(({ name }) => name === target.name))
    throw new InputError(
      `the target "${target.name}" is also listed under "relations"; remove it there, and set "recursive" to let a clause use it`,
    );
  const exampleOf = (given: FoilExample): Example => {
    const { args, facts } = "args" in given ? given : { args: given, facts: background };
    if (args.length !== target.types.length)
      throw new InputError(
        `"${target.name}" takes ${plural(target.types.length, "argument")}, but an example has ${args.length}: ${args.join(" ")}`,
      );
    if (!facts)
      throw new InputError(`the example ${args.join(" ")} has no facts of its own, and there is no background`);
    return { args: args.map((arg) => arg.toLowerCase()), facts };
  };
  const head: TypedTerm[] = [];
  for (const type of target.types) head.push(freshVariable(type, head));
  const learning = cover(
    target.name,
    head,
    { positives: problem.positives.map(exampleOf), negatives: problem.negatives.map(exampleOf) },
    {
      relations: recursive ? [...relations, target] : relations,
      constants: problem.constants ?? [],
      compatible: (a, b) => a === b,
      recursive: recursive ? target.name : undefined,
      maxLiterals: problem.maxLiterals ?? DEFAULT_MAX_LITERALS,
      maxHelpers: MAX_HELPERS,
      determinate: true,
    },
  );
  const title = `${target.name}(${head.map(({ name }) => name).join(", ")})`;
  const clauses = finish(learning).map(({ clause, steps }) => ({ ...clause, steps, text: printClause(title, clause) }));
  return { clauses, holds: (example) => proved(target.name, clauses, [exampleOf(example)]).size > 0 };
}
