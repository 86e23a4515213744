import { atomOf } from "../logic/state.js";
import { parseStep, type Step } from "../logic/step.js";
import { namesOf } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { parseOpenGoal } from "../pddl/read-open-problem.js";
import { parseCondition } from "../pddl/read-problem.js";
import type { Atom, Domain, Formula, Typed } from "../pddl/syntax.js";
import { obtain } from "../support/collections.js";
import { taskGoalOf } from "../trace/mental-state.js";

/** The mental state writes goals and steps as text, as users and traces do. This reads each text of an episode once. */
export class Lexicon {
  readonly #formulas = new Map<string, Formula>();
  readonly #steps = new Map<string, Step>();

  /** @param takesAnyWords For an open world, whose words the agent comes to know only as it goes. */
  constructor(
    private readonly model: Domain,
    private readonly objects: readonly Typed[],
    private readonly takesAnyWords: boolean = false,
  ) {}

  /** @throws InputError if the text does not fit the model and the objects. */
  formula(text: string): Formula {
    return this.#formulas.get(text) ?? obtain(this.#formulas, text, () => this.#read(text));
  }

  /** A goal may also name one of the model's tasks. With `:task` in front, that goes before any predicate of the same name. */
  #read(text: string): Formula {
    const { model, objects } = this;
    if (this.takesAnyWords) return parseOpenGoal(text, model.name);
    const [, mark, name = ""] = /^\s*\(\s*(:task\s+)?([^\s()]+)/.exec(text.toLowerCase()) ?? [];
    const tasks = model.hierarchy?.tasks ?? [];
    if (!mark && (!namesOf(tasks).includes(name) || namesOf(model.predicates).includes(name)))
      return parseCondition(text, model, objects);
    // Only a problem's own tasks have parameters, or a number that tells one from its twin.
    if (mark && /\s[?#]/.test(text)) return atomOf(text);
    const calls = { ...model, predicates: [...tasks, ...model.operators], axioms: [] };
    return taskGoalOf(parseCondition(text.replace(/:task/i, ""), calls, objects) as Atom);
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
