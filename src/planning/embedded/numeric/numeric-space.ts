import type { GroundComparison, GroundExpression, GroundLiteral, GroundUpdate } from "../../../logic/grounding/task.js";
import { ARITHMETIC, OPERATIONS, VALUE_TOLERANCE } from "../../../pddl/expressions.js";
import { Registry } from "../registry.js";
import { Space } from "../space.js";
import { contestedIn, isAdditive } from "./algebra.js";
import { Calculator } from "./calculator.js";
import { DominanceRegistry } from "./dominance.js";
import type { ReducedQuestion } from "./reduce.js";

interface CompiledUpdate {
  readonly condition: readonly GroundLiteral[];
  readonly operate: (old: number, amount: number) => number;
  readonly variable: number;
  /** The register of its amount. */
  readonly amount: number;
}

const LOAD_OVERHEAD = 30;
const VALUE = new Float64Array(1);
const VALUE_WORDS = new Int32Array(VALUE.buffer);

/** The least slack with which a comparison holds. */
export function thresholdOf({ isStrict }: GroundComparison): number {
  return isStrict ? VALUE_TOLERANCE * (1 + Number.EPSILON) : -VALUE_TOLERANCE;
}

/** The state space of a numeric task. After its facts a state has two words for each variable. */
export class NumericSpace extends Space {
  readonly initial: Int32Array;
  /** The word at which a state's values begin. */
  readonly valuesFrom: number;
  /** For the loaded state: its values, and then what has been worked out from them. */
  readonly registers: Float64Array;
  /** The registers of each comparison's slack, and of the further expressions that the space was given. */
  readonly slacks: Int32Array;
  readonly further: Int32Array;
  /** About what it takes to load a state, in the units of `Budget.work`. */
  readonly loadWork: number;
  readonly #calculator: Calculator;
  readonly #comparisons: Int32Array;
  readonly #thresholds: Float64Array;
  readonly #updates: readonly (readonly CompiledUpdate[])[];
  /** Whether an update of each action might have no result, and whether one depends on the state. */
  readonly #mayFail: Uint8Array;
  readonly #readsState: Uint8Array;
  /** The updates of each action that might conflict with another. */
  readonly #contested: readonly (readonly GroundUpdate[])[];
  readonly #trial: Float64Array;
  #charged = 0;

  constructor(
    readonly question: ReducedQuestion,
    further: readonly GroundExpression[] = [],
  ) {
    const { task, values, facts } = question;
    // An even number of words before the values lets a registry read them where they lie.
    const valuesFrom = 2 * Math.ceil(task.basic / 64);
    super(task, valuesFrom + 2 * values.length);
    const updates = task.actions.map((action) => action.updates ?? []);
    const slacks = task.comparisons.map(({ slack }) => slack);
    const amounts = updates.flat().map(({ amount }) => amount);
    this.#calculator = new Calculator(values.length, [...slacks, ...further, ...amounts]);
    const { registers, results } = this.#calculator;
    this.valuesFrom = valuesFrom;
    this.loadWork = LOAD_OVERHEAD + registers.length + task.comparisons.length + task.axioms.length;
    this.registers = registers;
    let next = slacks.length + further.length;
    this.slacks = results.subarray(0, slacks.length);
    this.further = results.subarray(slacks.length, next);
    this.#comparisons = Int32Array.from(task.comparisons, ({ fact }) => fact);
    this.#thresholds = Float64Array.from(task.comparisons, thresholdOf);
    this.#updates = updates.map((own) =>
      own.map(({ condition, operation, variable }) => ({
        condition,
        operate: OPERATIONS[operation],
        variable,
        amount: results[next++],
      })),
    );
    this.#mayFail = Uint8Array.from(updates, (own) =>
      Number(own.some((u) => !isAdditive(u) || !Number.isFinite(u.amount) || Number.isNaN(values[u.variable]))),
    );
    this.#readsState = Uint8Array.from(updates, (own) =>
      Number(own.some(({ condition, amount }) => condition.length > 0 || typeof amount !== "number")),
    );
    this.#contested = updates.map((own) => {
      const contested = contestedIn(own);
      return own.filter(({ variable }) => contested.has(variable));
    });
    this.#trial = new Float64Array(values.length);
    this.initial = this.stateOf(facts);
    for (const [variable, value] of values.entries()) this.#write(this.initial, variable, value);
  }

  protected override compare(state: Int32Array): void {
    const { registers, slacks } = this;
    const facts = this.#comparisons;
    const thresholds = this.#thresholds;
    this.#calculator.run(state, this.valuesFrom);
    for (let i = 0; i < facts.length; i++) if (registers[slacks[i]] >= thresholds[i]) this.set(facts[i]);
  }

  override newRegistry(): Registry {
    const { resources } = this.question;
    return resources.length > 0 ? new DominanceRegistry(this.words, resources) : new Registry(this.words);
  }

  override allows(action: number): boolean {
    if (!super.allows(action)) return false;
    if (!this.#mayFail[action]) return true;
    const contested = this.#contested[action];
    if (contested.length > 0 && contestedIn(contested.filter(({ condition }) => this.holds(condition))).size > 0)
      return false;
    const trial = this.#trial;
    for (const { variable } of this.#updates[action]) trial[variable] = this.registers[variable];
    for (const { condition, operate, variable, amount } of this.#updates[action]) {
      if (!this.holds(condition)) continue;
      trial[variable] = operate(trial[variable], this.registers[amount]);
      if (Number.isNaN(trial[variable])) return false;
    }
    return true;
  }

  override isConditional(action: number): boolean {
    return this.#readsState[action] === 1 || super.isConditional(action);
  }

  override apply(action: number, state: Int32Array): void {
    super.apply(action, state);
    const { muteCount, price } = this.question;
    this.#charged = 0;
    for (const { condition, operate, variable, amount } of this.#updates[action]) {
      if (!this.holds(condition)) continue;
      if (variable === price?.tally) this.#charged = ARITHMETIC["+"](this.#charged, this.registers[amount]);
      const value = variable < muteCount ? 0 : operate(this.#read(state, variable), this.registers[amount]);
      this.#write(state, variable, value);
    }
  }

  override costOf(): number {
    return this.#charged;
  }

  /** Adds to each variable's total what an action would add to it in the loaded state, so many times over. */
  addChanges(action: number, times: number, totals: Float64Array): void {
    const { registers } = this;
    for (const { condition, operate, variable, amount } of this.#updates[action])
      if (this.holds(condition))
        totals[variable] += times * (operate(registers[variable], registers[amount]) - registers[variable]);
  }

  clearChanges(action: number, totals: Float64Array): void {
    for (const { variable } of this.#updates[action]) totals[variable] = 0;
  }

  #read(state: Int32Array, variable: number): number {
    VALUE_WORDS[0] = state[this.valuesFrom + 2 * variable];
    VALUE_WORDS[1] = state[this.valuesFrom + 2 * variable + 1];
    return VALUE[0];
  }

  #write(state: Int32Array, variable: number, value: number): void {
    VALUE[0] = value;
    state[this.valuesFrom + 2 * variable] = VALUE_WORDS[0];
    state[this.valuesFrom + 2 * variable + 1] = VALUE_WORDS[1];
  }
}
