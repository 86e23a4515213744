import { printProblem } from "../pddl/print.js";
import type { TaskMethod } from "../pddl/syntax.js";
import type { TaskExample } from "./examples.js";

/** Every problem is planned again at each repair, so only so many are kept. */
const MOST_EXAMPLES = 24;

/** The problems with tasks that an agent has been given, and what is due to be done about them. */
export class MethodEvidence {
  /** The methods that were last found to score better than the model's. */
  proposal: readonly TaskMethod[] | undefined;
  /** What the last search went by. It would find the same again. */
  searched: readonly unknown[] | undefined;
  /** The operators that have been repaired since the methods last gave a plan, or nothing if they never have. */
  repaired: Set<string> | undefined;
  readonly #examples = new Map<string, { example: TaskExample; hasFailed: boolean }>();

  get entries(): { example: TaskExample; hasFailed: boolean }[] {
    return [...this.#examples.values()];
  }

  /** @param hasFailed Whether it had no plan at some time. A repair may rest on it then, so it is the last to be forgotten. */
  add(example: TaskExample, hasFailed: boolean = false): void {
    const key = printProblem(example);
    const known = this.#examples.get(key);
    this.#examples.set(key, { example: known?.example ?? example, hasFailed: hasFailed || Boolean(known?.hasFailed) });
    if (this.#examples.size <= MOST_EXAMPLES) return;
    const older = [...this.#examples].slice(0, -1);
    this.#examples.delete((older.find(([, each]) => !each.hasFailed) ?? older[0])[0]);
  }
}
