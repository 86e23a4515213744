import type { Dynamics } from "../../logic/dynamics.js";
import { Query } from "../../logic/query.js";
import type { State } from "../../logic/state.js";
import { parseStep, stepOf } from "../../logic/step.js";
import { conjuncts } from "../../pddl/formulas.js";
import { printSignature } from "../../pddl/print.js";
import { and, atom, type Domain, type Effect, type Formula, type Operator } from "../../pddl/syntax.js";
import { didYouMean, InputError } from "../../support/errors.js";
import { nearestValues } from "./blockage.js";

// No PDDL name has a colon.
const MARK = ":asked";

/** The fact that a step of the pattern makes true in a `marked` domain. */
export const TAKEN: Formula = atom(MARK);

/** A step that was asked about: an operator with all of its arguments, or with some of them in any place. */
export class StepPattern {
  constructor(
    readonly name: string,
    readonly objects: readonly string[],
  ) {}

  get text(): string {
    return stepOf(this.name, this.objects).text;
  }

  matches(text: string): boolean {
    const { operator, args } = parseStep(text);
    const isWhole = args.length === this.objects.length;
    return (
      operator === this.name && this.objects.every((each, i) => (isWhole ? args[i] === each : args.includes(each)))
    );
  }

  /** @throws InputError if no step of the model fits. */
  check(dynamics: Dynamics, state: State, problem: string): void {
    const operator = dynamics.operator(this.name) as Operator;
    const known = dynamics.universe.members(["object"]);
    const stray = this.objects.find((each) => !known.has(each));
    if (stray) throw new InputError(`${problem} has no object "${stray}"${didYouMean(stray, known)}`);
    if (!new Query(this.#condition(operator), [], operator.parameters).holds(dynamics.scene(state)))
      throw new InputError(`${this.text} does not fit the action ${printSignature(operator)}`);
  }

  /** A step of the pattern that applies, or else one with few false conditions. */
  nearest(dynamics: Dynamics, operator: Operator, state: State): string {
    const { parameters, precondition } = operator;
    const given = [this.#condition(operator)];
    const { solutions } = nearestValues(parameters, given, conjuncts(precondition), dynamics.scene(state));
    return stepOf(this.name, solutions[0]).text;
  }

  /** That some step of the pattern applies. */
  possibility(operator: Operator): Formula {
    const body = and([this.#condition(operator), operator.precondition]);
    return operator.parameters.length > 0 ? { kind: "exists", variables: operator.parameters, body } : body;
  }

  /** The domain in which a plan for `TAKEN` has to take a step of the pattern. */
  readonly marked = (domain: Domain): Domain => ({
    ...domain,
    predicates: [...domain.predicates, { name: MARK, parameters: [] }],
    operators: domain.operators.map((operator) => {
      if (operator.name !== this.name) return operator;
      const mark: Effect = { kind: "when", condition: this.#condition(operator), body: atom(MARK) };
      const { effect, chance } = operator;
      return { ...operator, effect: and([effect, mark]), ...(chance && { chance: and([chance, mark]) }) };
    }),
  });

  /** The same, where that step has to be the first. */
  readonly leading = (domain: Domain): Domain => {
    const marked = this.marked(domain);
    const operators = marked.operators.map((operator) => {
      const isAllowed: Formula =
        operator.name === this.name ? { kind: "or", parts: [TAKEN, this.#condition(operator)] } : TAKEN;
      return { ...operator, precondition: and([operator.precondition, isAllowed]) };
    });
    return { ...marked, operators };
  };

  #condition({ parameters }: Operator): Formula {
    const { objects } = this;
    if (objects.length > parameters.length) return { kind: "or", parts: [] };
    return and(
      objects.map((each, i): Formula => {
        const places = objects.length === parameters.length ? [parameters[i]] : parameters;
        return { kind: "or", parts: places.map(({ name }) => atom("=", name, each)) };
      }),
    );
  }
}
