import { Dynamics } from "../../logic/dynamics.js";
import { State } from "../../logic/state.js";
import { type Step, stepOf } from "../../logic/step.js";
import type { Universe } from "../../logic/universe.js";
import { slipOf } from "../../pddl/chance.js";
import { namesOf } from "../../pddl/formulas.js";
import type { DomainFile } from "../../pddl/read-domain.js";
import { atom, type Domain } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { type Transition, WAIT } from "../evidence/transition.js";
import { inventedIn } from "./comments.js";
import { type Invented, knownOf, ofKind } from "./invented.js";

/** Keeps the belief in invented state. That follows from the steps of an episode alone. */
export class Tracker {
  /** The step that stands for doing nothing, if the model has one. */
  readonly wait: Step | undefined;
  readonly #dynamics = new WeakMap<Universe, Dynamics>();
  readonly #countsRefusals: boolean;

  /** @param prior The model whose effects say what becomes of these `words`. */
  constructor(
    private readonly prior: Domain,
    readonly words: ReadonlySet<string>,
    wait: string | undefined,
    private readonly inventions: readonly Invented[],
  ) {
    this.wait = wait ? stepOf(wait, []) : undefined;
    this.#countsRefusals = ofKind(inventions, "delay").some((each) => each.countsRefusals);
  }

  /** Whether a world reports these words after all, as one does that is simulated from the same model. */
  isReportedIn(observed: State): boolean {
    for (const word of this.words) if (observed.relation(word).size > 0) return true;
    return false;
  }

  /** The part of a state that is not invented. */
  reported(state: State): State {
    return this.believing(state, undefined);
  }

  /** A state with the invented part of another. */
  believing(state: State, belief: State | undefined): State {
    const { words } = this;
    if (words.size === 0) return state;
    const relations = [
      ...[...state.relations].filter(([name]) => !words.has(name)),
      ...[...(belief?.relations ?? [])].filter(([name]) => words.has(name)),
    ];
    const values = state.valuation.only((name) => !words.has(name));
    const own = belief?.valuation.only((name) => words.has(name));
    return State.ofRelations(new Map(relations), own && !own.isEmpty ? values.with(own.readings()) : values);
  }

  /** The belief when an episode starts. */
  opening(seen: State): State {
    const state = this.reported(seen);
    return ofKind(this.inventions, "table").reduce((start, table) => {
      const own = table.values.filter((each) => each.start === state.hash);
      return start
        .with(own.map(({ object }) => atom(knownOf(table), object)))
        .withValues(Object.fromEntries(own.map(({ object, value }) => [`(${table.name} ${object})`, value])));
    }, state);
  }

  /** Whether a step did nothing, where the `model` has it slip now and then. */
  hasSlipped({ step, before, after, universe }: Transition, model: Domain): boolean {
    const operator = model.operators.find(({ name }) => name === step.operator);
    if (!after || !operator || !slipOf(operator)) return false;
    const seen = this.reported(before);
    return (
      seen.equals(this.reported(after)) &&
      !seen.equals(this.reported(new Dynamics(model, universe).force(before, step)))
    );
  }

  /** A state whose invented part is the belief after a request. */
  next(request: Transition, model: Domain): State {
    const { before, after, universe } = request;
    const isTaken = request.step !== WAIT && after && !this.hasSlipped(request, model);
    const step = isTaken ? request.step : after || this.#countsRefusals ? this.wait : undefined;
    return step
      ? obtain(this.#dynamics, universe, () => new Dynamics(this.prior, universe)).force(before, step)
      : before;
  }
}

/** @param text The model's, with the comments that say what is invented. */
export function trackerFor({ domain }: DomainFile, text: string, inventions: readonly Invented[]): Tracker {
  const { words, wait } = inventedIn(text);
  const declared = namesOf([...domain.predicates, ...domain.functions]).filter((name) => words.has(name));
  const waiting = domain.operators.find(({ name, parameters }) => name === wait && parameters.length === 0);
  return new Tracker(domain, new Set(declared), waiting?.name, inventions);
}
