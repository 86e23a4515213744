import type {
  GroundAction,
  GroundComparison,
  GroundEffect,
  GroundExpression,
  GroundLiteral,
  GroundTask,
  GroundUpdate,
} from "../../../logic/grounding/task.js";
import { groupBy, obtain } from "../../../support/collections.js";
import type { Linear } from "./algebra.js";
import { additionBy, combine, isAdditive, linearOf, numericVariablesIn, regress, simplified } from "./algebra.js";
import { thresholdOf } from "./numeric-space.js";

/** The rate of an achiever that needs only one application. */
export const AT_ONCE: number = Number.POSITIVE_INFINITY;
/** A rate is magnified before it is compared with 0, since one below the tolerance adds up too. */
const MAGNIFIED = 1e6;

/** The updates of one action that share a condition. */
interface UpdateGroup {
  readonly action: number;
  readonly updates: readonly GroundUpdate[];
  /** Whether the action has no other group. */
  readonly isAlone: boolean;
}

interface Way {
  readonly rate: GroundExpression;
  /** What must hold for it to help. */
  readonly needs?: readonly GroundLiteral[];
}

/** An action that may make a numeric literal true, and by how much each application brings that nearer. */
interface Achiever extends GroundEffect {
  readonly action: number;
  readonly rate: GroundExpression;
}

/**
 * Finds the possible achievers of numeric conditions (Scala, Haslum and Thiébaux, 2016). Where an action helps only in
 * some states, that becomes a further condition, with achievers of its own.
 */
export class Achievers {
  readonly all: Achiever[] = [];
  readonly comparisons: GroundComparison[];
  facts: number;
  /** The literals that only constant, unconditional amounts change. */
  readonly simple: Set<GroundLiteral> = new Set();
  /** For each variable, the groups that may raise it and those that may lower it. */
  readonly #raisers: UpdateGroup[][];
  readonly #lowerers: UpdateGroup[][];
  readonly #irregular = new Set<number>();
  readonly #auxiliaries = new Map<string, GroundComparison>();
  readonly #ways = new Map<string, Way | false>();
  readonly #texts = new Map<GroundUpdate, string>();
  readonly #done = new Set<GroundLiteral>();

  constructor(
    private readonly task: GroundTask,
    private readonly tick: () => void,
  ) {
    this.comparisons = [...task.comparisons];
    this.facts = task.facts;
    this.#raisers = task.variables.map(() => []);
    this.#lowerers = task.variables.map(() => []);
    for (const [action, each] of task.actions.entries()) this.#file(each, action);
  }

  #file({ updates: all = [] }: GroundAction, action: number): void {
    const groups = groupBy(all, ({ condition }) => condition.join());
    for (const updates of groups.values()) {
      const group = { action, updates, isAlone: groups.size === 1 };
      for (const update of updates) {
        const addition = isAdditive(update) ? additionBy(update) : undefined;
        const isConstant = typeof addition === "number";
        if (!isConstant || addition > 0) this.#raisers[update.variable].push(group);
        if (!isConstant || addition < 0) this.#lowerers[update.variable].push(group);
        if (!isConstant || update.condition.length > 0) this.#irregular.add(update.variable);
      }
    }
  }

  /** Lists the achievers of a comparison or of its negation, and returns that literal. */
  add(comparison: GroundComparison, isNegated: boolean): GroundLiteral {
    const literal = 2 * comparison.fact + Number(isNegated);
    if (this.#done.has(literal)) return literal;
    this.#done.add(literal);
    const slack = isNegated ? combine("-", comparison.slack) : comparison.slack;
    const linear = linearOf(slack);
    const variables = numericVariablesIn(slack);
    const groups = variables.flatMap((index) => {
      const weight = linear?.weights.get(index) || 0;
      return [...(weight >= 0 ? this.#raisers[index] : []), ...(weight <= 0 ? this.#lowerers[index] : [])];
    });
    if (linear && !variables.some((index) => this.#irregular.has(index))) this.simple.add(literal);
    for (const group of new Set(groups)) {
      this.tick();
      const steady = linear && constantRate(linear, group.updates);
      const way: Way | false =
        steady === undefined
          ? obtain(this.#ways, this.#keyOf(group, literal, linear), () =>
              this.#wayOf(group, comparison, isNegated, slack),
            )
          : steady > 0 && { rate: steady };
      if (!way) continue;
      const condition = [...group.updates[0].condition, ...(way.needs ?? [])];
      this.all.push({ action: group.action, condition, literals: [literal], rate: way.rate });
    }
    return literal;
  }

  /** Many pairs of a group and a literal come to the same way, which is dear to work out. */
  #keyOf({ updates, isAlone }: UpdateGroup, literal: GroundLiteral, linear: Linear | undefined): string {
    const own = updates.filter(({ variable }) => linear?.weights.has(variable) ?? true);
    const texts = own.map((each) => obtain(this.#texts, each, () => JSON.stringify(each)));
    const isSum = linear && own.every(isAdditive);
    const subject = isSum ? `weights ${own.map(({ variable }) => linear.weights.get(variable))}` : literal;
    return `${subject} ${isAlone} ${literal >> 1 < this.task.facts} ${texts}`;
  }

  /** How a group achieves a literal when that depends on the state, or false if it never does. */
  #wayOf(
    { updates, isAlone }: UpdateGroup,
    comparison: GroundComparison,
    isNegated: boolean,
    slack: GroundExpression,
  ): Way | false {
    const after = simplified(regress(comparison.slack, updates));
    const rate = simplified(combine("-", regress(slack, updates), slack));
    const read = numericVariablesIn(slack);
    const isReset = updates.some(
      ({ operation, variable, amount }) =>
        operation === "assign" && read.includes(variable) && !numericVariablesIn(amount).includes(variable),
    );
    if (!isAlone) return { rate: isReset ? AT_ONCE : rate };
    if (isReset && typeof after === "number")
      return after >= thresholdOf(comparison) !== isNegated && { rate: AT_ONCE };
    // The conditions of a further condition could go on for ever.
    if (comparison.fact >= this.task.facts) return { rate: isReset ? AT_ONCE : rate };
    if (isReset) return { rate: AT_ONCE, needs: [this.add(this.#auxiliary(after, comparison.isStrict), isNegated)] };
    if (typeof rate === "number") return rate > 0 && { rate };
    // "Not at most 0" is also true of a rate that has no value, as when a step divides by zero or ceases to.
    return { rate, needs: [this.add(this.#auxiliary(simplified(combine("*", -MAGNIFIED, rate)), false), true)] };
  }

  #auxiliary(slack: GroundExpression, isStrict: boolean): GroundComparison {
    return obtain(this.#auxiliaries, JSON.stringify([slack, isStrict]), () => {
      const comparison = { fact: this.facts++, slack, isStrict };
      this.comparisons.push(comparison);
      return comparison;
    });
  }
}

function constantRate({ weights }: Linear, updates: readonly GroundUpdate[]): number | undefined {
  let rate = 0;
  for (const update of updates) {
    const weight = weights.get(update.variable);
    if (weight === undefined) continue;
    if (!isAdditive(update) || typeof update.amount !== "number") return undefined;
    rate += weight * (additionBy(update) as number);
  }
  return rate;
}
