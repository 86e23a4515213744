import { Dynamics } from "../../logic/dynamics.js";
import { State } from "../../logic/state.js";
import { type Step, stepOf } from "../../logic/step.js";
import type { Universe } from "../../logic/universe.js";
import { slipOf } from "../../pddl/chance.js";
import { clausesOf } from "../../pddl/clauses.js";
import { namesOf } from "../../pddl/formulas.js";
import { atom, type Domain } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { type Transition, WAIT } from "../evidence/transition.js";
import { operatorIn } from "../invention/invention.js";
import { inventedIn } from "./comments.js";
import { type Invented, knownOf, ofKind } from "./invented.js";

/** Keeps the belief in invented state. That follows from the steps of an episode alone. */
export class Tracker {
  readonly words: ReadonlySet<string>;
  /** The step that stands for doing nothing, if the model has one. */
  readonly wait: Step | undefined;
  readonly #countsRefusals: boolean;
  readonly #dynamics = new WeakMap<Universe, Dynamics>();

  /**
   * @param prior The model whose effects say what becomes of the invented words.
   * @param text Its text, with the comments that say which those are.
   * @param draft The same without these `inventions`. A saved model has invented words of its own.
   */
  constructor(
    private readonly prior: Domain,
    text: string,
    private readonly inventions: readonly Invented[] = [],
    private readonly draft: Domain = prior,
  ) {
    const { words, wait, countsRefusals } = inventedIn(text);
    this.words = new Set(namesOf([...prior.predicates, ...prior.functions]).filter((name) => words.has(name)));
    const waiting = prior.operators.find(({ name, parameters }) => name === wait && parameters.length === 0);
    this.wait = waiting && stepOf(waiting.name, []);
    this.#countsRefusals = countsRefusals;
  }

  /** Whether a step is the invented wait. A world that reports what is due is simulated from the same model, and has that step itself. */
  isWait(step: string, observed: State): boolean {
    const { wait, words } = this;
    return (
      step === wait?.text &&
      !clausesOf(operatorIn(this.prior, wait)).some(
        ({ atom: { predicate } }) => words.has(predicate) && observed.relation(predicate).size > 0,
      )
    );
  }

  /** The part of a state that is not invented. */
  reported(state: State): State {
    return this.believing(state, undefined);
  }

  /** A state with the invented part of another. */
  believing(state: State, belief: State | undefined): State {
    const { words } = this;
    if (words.size === 0) return state;
    const seen = state.only((name) => !words.has(name));
    const own = belief?.only((name) => words.has(name));
    return own
      ? State.ofRelations(new Map([...seen.relations, ...own.relations]), seen.valuation.with(own.valuation.readings()))
      : seen;
  }

  /** The belief when an episode starts. For the draft's own invented words, it is as `given`. */
  opening(seen: State, given?: State): State {
    const state = this.reported(seen);
    const drafted = namesOf([...this.draft.predicates, ...this.draft.functions]);
    const first =
      given && this.words.size > 0
        ? this.believing(
            state,
            given.only((name) => drafted.includes(name)),
          )
        : state;
    return ofKind(this.inventions, "table").reduce((start, table) => {
      const own = table.values.filter((each) => each.start === state.hash);
      return start
        .with(own.map(({ object }) => atom(knownOf(table), object)))
        .withValues(Object.fromEntries(own.map(({ object, value }) => [`(${table.name} ${object})`, value])));
    }, first);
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
