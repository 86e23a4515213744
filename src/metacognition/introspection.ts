import { othersNearby } from "../cognition/actions/explain.js";
import { PHASES } from "../cognition/cycle.js";
import type { Episode } from "../cognition/episode.js";
import { hadNoEffect } from "../learning/repair/evidence.js";
import { predicts } from "../learning/repair/repair.js";
import { Query } from "../logic/query.js";
import { Relation } from "../logic/relation.js";
import { atomOf } from "../logic/state.js";
import { Universe } from "../logic/universe.js";
import { Checker } from "../pddl/checker.js";
import { freeVariables } from "../pddl/formulas.js";
import { parseFormula } from "../pddl/read-formula.js";
import type { Formula, Typed } from "../pddl/syntax.js";
import { obtain } from "../support/collections.js";
import type { Bindings } from "../trace/events.js";
import { type Discrepancy, type Goal, type MentalState, type Phase, unexplained } from "../trace/mental-state.js";

/** A mental state as the meta level looks at it. */
export interface View {
  readonly state: MentalState;
  readonly phase: Phase;
  /** The event next to it in the trace. */
  readonly event: number;
  /** Absent when an old trace is studied. */
  readonly episode?: Episode;
}

/** A property of things in a mental state lists those that have it, and one of the state itself says yes or no. */
type Property =
  | { readonly arity: 1; readonly of: (view: View) => readonly string[] }
  | { readonly arity: 0; readonly of: (view: View) => boolean };

const listing = (of: (view: View) => readonly string[]): Property => ({ arity: 1, of });
const flag = (of: (view: View) => boolean): Property => ({ arity: 0, of });
const discrepancies = (test: (each: Discrepancy, state: MentalState) => boolean): Property =>
  listing(({ state }) => state.discrepancies.filter((each) => test(each, state)).map(({ kind }) => kind));
const goals = (status: Goal["status"]): Property =>
  listing(({ state }) => state.agenda.filter((goal) => goal.status === status).map(({ formula }) => formula));
const executed = ({ state }: View): string[] =>
  state.lastAction?.step ? [atomOf(state.lastAction.step).predicate] : [];

/** The words in which expectations and Meta-XPs speak of a mental state. */
const VOCABULARY: ReadonlyMap<string, Property> = new Map([
  ["mental-state", listing(({ event }) => [`s${event}`])],
  ["at-phase", listing(({ phase }) => [phase])],
  ["discrepancy", discrepancies(() => true)],
  ["refusal", discrepancies(({ kind }) => kind === "refusal")],
  [
    "explained",
    discrepancies((each, state) => each.kind === "change" && unexplained(each, state.explanations).length === 0),
  ],
  ["executed", listing(executed)],
  [
    "mispredicts",
    listing((view) =>
      view.episode?.experience && !predicts(view.episode.dynamics.domain, view.episode.experience)
        ? executed(view)
        : [],
    ),
  ],
  [
    "no-effect",
    flag(
      ({ episode, state }) =>
        episode?.experience !== undefined &&
        hadNoEffect(episode.experience) &&
        state.discrepancies[0]?.kind === "change",
    ),
  ],
  ["other-agent-nearby", flag(({ state }) => othersNearby(state))],
  ["current-goal", listing(({ state }) => state.goals)],
  ["pending", goals("pending")],
  ["achieved", goals("achieved")],
  ["rejected", goals("rejected")],
  ["unplanned", goals("unplanned")],
  ["lost", goals("lost")],
  ["has-plan", flag(({ state }) => state.plan !== null)],
  ["probing", flag(({ state }) => state.plan?.probe !== undefined)],
  [
    "can-explore",
    flag(({ episode }) => episode !== undefined && episode.counts.probes < episode.faculties.settings.probeBudget),
  ],
]);

const NO_OBJECTS = new Universe({ types: [], constants: [] }, []);

function untyped(names: readonly string[]): Typed[] {
  return names.map((name) => ({ name, types: ["object"] }));
}

/** A PDDL condition on a mental state. Its free variables are bound by the caller or found by matching. */
export class MentalCondition {
  readonly variables: readonly string[];
  readonly #formula: Formula;
  readonly #queries = new Map<string, { query: Query; given: string[]; sought: string[] }>();

  constructor(text: string) {
    this.#formula = parseFormula(
      { file: "condition", text },
      (report) => {
        const checker = new Checker(report);
        checker.declareObjects(untyped(PHASES));
        for (const [name, { arity }] of VOCABULARY)
          checker.predicates.set(name, { name, parameters: untyped(arity ? ["?x"] : []) });
        return checker;
      },
      "open",
    );
    this.variables = freeVariables(this.#formula);
  }

  /** Each way to extend the bindings so that the condition holds. */
  matches(view: View, bindings: Bindings = {}): Bindings[] {
    const { query, given, sought } = obtain(this.#queries, Object.keys(bindings).join(), () => {
      const given = this.variables.filter((name) => name in bindings);
      const sought = this.variables.filter((name) => !(name in bindings));
      return { query: new Query(this.#formula, untyped(given), untyped(sought)), given, sought };
    });
    return query
      .solutions(
        { facts: factsOf(view), universe: NO_OBJECTS },
        given.map((name) => bindings[name]),
      )
      .map((values) => ({ ...bindings, ...Object.fromEntries(sought.map((name, i) => [name, values[i]])) }));
  }
}

const relations = new WeakMap<View, Map<string, Relation>>();

function factsOf(view: View): { relation(name: string): Relation } {
  const known = obtain(relations, view, () => new Map());
  return {
    relation: (name) =>
      obtain(known, name, () => {
        const value = VOCABULARY.get(name)?.of(view) ?? false;
        return new Relation(typeof value === "boolean" ? (value ? [[]] : []) : value.map((each) => [each]));
      }),
  };
}
