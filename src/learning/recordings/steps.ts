import type { Dynamics } from "../../logic/dynamics.js";
import type { Tuple } from "../../logic/relation.js";
import { atomOf, type State, textOf } from "../../logic/state.js";
import { argsOf, valueFact } from "../../logic/valuation.js";
import { asLiteral, bind, comparisonsIn, conjuncts, substitute } from "../../pddl/formulas.js";
import type { Formula, Operator } from "../../pddl/syntax.js";
import type { Observed } from "../evidence/transition.js";
import { type Completed, type Recording, stepIn } from "./recording.js";

/** A completed state, and the same with all its uncertain atoms true and with all false. */
export function versionsOf(completed: Completed, which: "guessed" | "unproven"): State[] {
  const { state, [which]: atoms } = completed;
  return atoms.length === 0 ? [state] : [state, state.with(atoms), state.with([], atoms)];
}

/**
 * The steps of a completed recording. The learner believes all that it is shown, so what hangs on a guess is kept from it.
 * @param upheld The predicates on which the readings bear out the given effects.
 */
export function* restoredSteps(
  dynamics: Dynamics,
  { steps, universe }: Recording,
  run: readonly Completed[],
  upheld: ReadonlySet<string>,
): Generator<Observed> {
  for (const [time, recorded] of steps.entries()) {
    if (!recorded) continue;
    const step = stepIn(recorded);
    const [{ state: before, guessed, unproven }, { state: after, unclear }] = [run[time], run[time + 1]];
    const [unread = [], unreadAfter = []] = [run[time].unread, run[time + 1].unread];
    const isOwn = (args: Tuple): boolean => args.every((object) => step.args.includes(object));
    const restsOnGuess = unread.some((each) => isOwn(argsOf(each)));
    if (recorded.isRefused) {
      if (!restsOnGuess && !guessed.some(({ args }) => isOwn(args)))
        yield { step, universe, before, surprising: false };
      continue;
    }
    const { parameters, precondition } = dynamics.operator(step.operator) as Operator;
    const parts =
      unproven.length > 0 || restsOnGuess ? conjuncts(substitute(precondition, bind(parameters, step.args))) : [];
    const unmet = parts.filter((part) => !dynamics.holds(part, before));
    // A literal has been weighed over all its steps, but a complex condition has not.
    const mayHold = (part: Formula): boolean =>
      (restsOnGuess && comparisonsIn(part).length > 0) ||
      versionsOf(run[time], asLiteral(part) ? "guessed" : "unproven").some((state) => dynamics.holds(part, state));
    if (unmet.some(mayHold)) continue;
    const { added, deleted } = (upheld.size > 0 ? dynamics.force(before, step) : after).changeTo(after);
    const ignored = [
      ...unclear.map(({ predicate, args }) => textOf(predicate, args)),
      ...[...unread, ...unreadAfter].map(valueFact),
      ...[...added, ...deleted].filter((fact) => upheld.has(atomOf(fact).predicate)),
    ];
    yield { step, universe, before, after, ignored: ignored.length > 0 ? ignored : undefined, surprising: false };
  }
}
