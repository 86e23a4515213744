import { asLiteral, bind, namesOf, type Substitution, substitute } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { refuseTime } from "../../pddl/snaps.js";
import type { Domain, Formula, Operator, Problem } from "../../pddl/syntax.js";
import { didYouMean, wrongArity } from "../../support/errors.js";
import { type Call, pddlName, stepsOfCall } from "./call.js";
import { PartialState } from "./partial-state.js";

/** The facts that hold when an episode starts. A `Problem` will do. */
export interface LogStart extends Pick<Problem, "init"> {
  /** The predicates whose other facts are false then. The default is all. */
  readonly closed?: readonly string[];
}

/** A false condition with a step's objects in it, but for one on the arguments alone, which would then say nothing. */
function tellUnmet(condition: Formula, objects: Substitution): string {
  if (condition.kind === "imply") return tellUnmet(condition.body, objects);
  return printFormula(asLiteral(condition)?.atom.predicate === "=" ? condition : substitute(condition, objects));
}

/** Follows the calls of one episode, and says which cannot work. Its memory grows with the facts, and not with the calls. */
export class LogChecker {
  readonly #state: PartialState;
  readonly #operators: ReadonlyMap<string, Operator>;

  /** @param start Without it, a fact is unknown until a call shows it. */
  constructor(
    private readonly domain: Domain,
    start?: LogStart,
  ) {
    refuseTime(domain, "checking a log");
    this.#state = new PartialState(domain, start?.init, start && (start.closed ?? namesOf(domain.predicates)));
    this.#operators = new Map(domain.operators.map((each) => [each.name, each]));
  }

  /** Why a call cannot work now. Nothing, if it may. */
  objectionTo(call: Call): string | undefined {
    const name = pddlName(call.name);
    const operator = this.#operators.get(name);
    if (!operator) return `the model has no action "${name}"${didYouMean(name, namesOf(this.domain.operators))}`;
    const { parameters } = operator;
    for (const step of stepsOfCall(call, operator)) {
      if (step.args.length !== parameters.length) return wrongArity(name, parameters.length, step.args.length);
      const unmet = this.#state.unmetBy(operator, step);
      const needs = unmet.map((each) => tellUnmet(each, bind(parameters, step.args)));
      if (needs.length > 0) return `${step.text} needs ${needs.join(" and ")}`;
    }
    return undefined;
  }

  /** Takes in a call that was made. One with an `error` changes nothing. */
  take(call: Call): void {
    const operator = call.error === undefined && this.#operators.get(pddlName(call.name));
    if (!operator) return;
    for (const step of stepsOfCall(call, operator))
      if (step.args.length === operator.parameters.length) this.#state.take(operator, step);
  }
}
