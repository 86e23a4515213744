import type { Dynamics } from "../../logic/dynamics.js";
import { Relation } from "../../logic/relation.js";
import { atomOf, State, textOf } from "../../logic/state.js";
import { parseStep, type Step, stepOf, textsOf } from "../../logic/step.js";
import { conjuncts } from "../../pddl/formulas.js";
import { type Atom, and, type Formula } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { goalAtoms, isSimple, relationIn } from "./features.js";
import { footprintOf } from "./footprint.js";
import { type Constraint, renamings } from "./renamings.js";

const MAX_CASES = 2000;
/** Longer plans seldom recur, and matching recurses once for each fact that they use. */
const MAX_STEPS = 500;
/** How many tuples may be tried for one case, beyond one for each of its facts, and how many cases for one problem. */
const EFFORT = 2000;
const VALIDATION_EFFORT = 20;
const MAX_TRIED = 200;

/** A plan that worked, with what it needed and what it achieved. */
interface Case {
  readonly id: number;
  /** The predicates of the goals that it had to meet. Only problems with the same are compared with it. */
  readonly signature: string;
  readonly footprint: readonly string[];
  /** Those goals that are literals or comparisons, each as an atom whose predicate has its sign or comparator in front. */
  readonly goals: readonly string[];
  readonly steps: readonly string[];
}

/** A case, and its plan in a new problem's names. */
interface Match {
  readonly case: Case;
  readonly steps: readonly Step[];
}

export interface Situation {
  readonly dynamics: Dynamics;
  readonly state: State;
  readonly goals: readonly Formula[];
}

function unmetIn({ dynamics, state, goals }: Situation): { signature: string; literals: Atom[] } {
  const unmet = goals.flatMap(conjuncts).filter((goal) => !dynamics.holds(goal, state));
  return {
    signature: unmet
      .map((goal) =>
        goalAtoms(goal)
          .map(({ predicate }) => predicate)
          .join(""),
      )
      .sort()
      .join(" "),
    literals: unmet.filter(isSimple).flatMap(goalAtoms),
  };
}

function adapt(stored: Case, wanted: State, { dynamics, state, goals }: Situation): Step[] | undefined {
  const steps = stored.steps.map(parseStep);
  const constrain = (facts: readonly string[], among: State): Constraint[] =>
    facts.map(atomOf).map(({ predicate, args }) => ({ args, among: relationIn(among, predicate) }));
  const needs = constrain(stored.footprint, state);
  const touched = new Set([...steps, ...needs].flatMap(({ args }) => args));
  const aims = constrain(stored.goals, wanted).filter(({ args }) => args.some((object) => touched.has(object)));
  const tied = new Set([...needs, ...aims].flatMap(({ args }) => args));
  const loose = [...touched].filter((object) => !tied.has(object));
  const anything = new Relation(
    loose.length > 0 ? [...dynamics.universe.members(["object"])].map((object) => [object]) : [],
  );
  const constraints = [...needs, ...aims, ...loose.map((object) => ({ args: [object], among: anything }))];
  const effort = { left: EFFORT + constraints.length };
  for (const renaming of renamings(
    constraints,
    new Map(dynamics.domain.constants.map(({ name }) => [name, name])),
    effort,
  )) {
    const plan = steps.map(({ operator, args }) =>
      stepOf(
        operator,
        args.map((object) => renaming.get(object) as string),
      ),
    );
    if (!dynamics.faultOf(plan, state, and(goals))) return plan;
    effort.left -= VALIDATION_EFFORT;
  }
  return undefined;
}

/** Stored plans, found again despite new names and irrelevant facts. The least recently used are forgotten first. */
export class CaseLibrary {
  readonly #cases = new Map<number, Case>();
  readonly #bySignature = new Map<string, Set<Case>>();
  /** The id that the next case will get. */
  nextId = 1;

  get size(): number {
    return this.#cases.size;
  }

  get cases(): Case[] {
    return [...this.#cases.values()];
  }

  /** The shortest stored plan that is valid for the situation, by the model as it is now. */
  retrieve(situation: Situation): Match | undefined {
    const { signature, literals } = unmetIn(situation);
    const wanted = State.of(literals);
    const recent = [...(this.#bySignature.get(signature) ?? [])].slice(-MAX_TRIED);
    for (const stored of recent.sort((a, b) => a.steps.length - b.steps.length)) {
      const steps = adapt(stored, wanted, situation);
      if (!steps) continue;
      this.put(stored);
      return { case: stored, steps };
    }
    return undefined;
  }

  /** Stores a plan that is valid for the situation. With an `id`, it replaces that case. */
  retain(situation: Situation, steps: readonly Step[], id: number = this.nextId): void {
    if (steps.length === 0 || steps.length > MAX_STEPS) return;
    const { signature, literals } = unmetIn(situation);
    const goals = literals.map(({ predicate, args }) => textOf(predicate, args));
    this.put({
      id,
      signature,
      goals,
      steps: textsOf(steps),
      footprint: footprintOf(steps, situation.state, situation.dynamics),
    });
  }

  put(stored: Case): void {
    this.#remove(stored.id);
    this.#cases.set(stored.id, stored);
    obtain(this.#bySignature, stored.signature, () => new Set()).add(stored);
    this.nextId = Math.max(this.nextId, stored.id + 1);
    if (this.#cases.size > MAX_CASES) this.#remove(this.#cases.keys().next().value as number);
  }

  #remove(id: number): void {
    const stored = this.#cases.get(id);
    if (stored) this.#bySignature.get(stored.signature)?.delete(stored);
    this.#cases.delete(id);
  }
}
