import { parseStep, type Step } from "../logic/step.js";
import { printFormula } from "../pddl/print.js";
import { parseCondition } from "../pddl/read-problem.js";
import type { Domain, Formula, Typed } from "../pddl/syntax.js";
import { obtain } from "../support/collections.js";

/** The mental state writes goals and steps as text, as users and traces do. This reads each text of an episode once. */
export class Lexicon {
  readonly #formulas = new Map<string, Formula>();
  readonly #steps = new Map<string, Step>();

  constructor(
    private readonly model: Domain,
    private readonly objects: readonly Typed[],
  ) {}

  /** @throws InputError if the text does not fit the model and the objects. */
  formula(text: string): Formula {
    return (
      this.#formulas.get(text) ?? obtain(this.#formulas, text, () => parseCondition(text, this.model, this.objects))
    );
  }

  /** The text under which a goal is known, however it was written. */
  name(goal: Formula | string): string {
    const formula = typeof goal === "string" ? this.formula(goal) : goal;
    const text = printFormula(formula);
    obtain(this.#formulas, text, () => formula);
    return text;
  }

  step(text: string): Step {
    return this.#steps.get(text) ?? obtain(this.#steps, text, () => parseStep(text));
  }
}
