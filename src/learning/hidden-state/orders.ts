import type { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { isEmpty } from "../../pddl/clauses.js";
import { bind, type Literal, namesOf, substituteAtom } from "../../pddl/formulas.js";
import type { Operator } from "../../pddl/syntax.js";
import type { Random } from "../../support/random.js";
import type { Occurrence } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { guessesIn, isGuarded, rulesIn } from "../model/rules.js";
import { draftedIn, type InventionGrounds, recentEpisodes } from "./grounds.js";
import { uncertainHeads } from "./questions.js";

// A world may hide state without ever having surprised the agent. So each operator is also tried in orders that it has
// not come in: for the third and the fourth time, and before, after and after two of every other.

/** A search looks at so many steps in all, and in one state at so many of each operator. Few states with the same counts are kept. */
const [MOST_STEPS, STEPS_PER_OPERATOR, STATES_PER_COUNTS] = [700, 4, 4];
const MOST_USES = 3;
/** An operator that is suspected of turning on hidden state is tried so often in each order. */
const TRIES_OF_SUSPECT = 5;
/** In a larger domain, only an operator's own uses are counted. */
const MOST_OPERATORS = 12;

/** How often each operator has been taken in an episode. */
type Uses = Readonly<Record<string, number>>;

function classOf(uses: Uses, name: string, isOwn: boolean): number {
  const count = Object.hasOwn(uses, name) ? uses[name] : 0;
  return isOwn ? Math.min(count, MOST_USES) : count && 2 - (count % 2);
}

function after(uses: Uses, { operator }: Step): Uses {
  return { ...uses, [operator]: (Object.hasOwn(uses, operator) ? uses[operator] : 0) + 1 };
}

/** How often each operator has come in each order, and in each where one of its uncertain effects would show. */
class OrderCounts {
  readonly #counts = new Map<string, number>();
  readonly #heads: ReadonlyMap<string, { readonly operator: Operator; readonly heads: readonly Literal[] }>;

  constructor(grounds: InventionGrounds) {
    this.#heads = new Map(
      draftedIn(grounds).map(({ operator, drafted }) => {
        const guessed = rulesIn(guessesIn(operator, drafted), "effect");
        const plain = guessed
          .flatMap(({ clauses }) => clauses)
          .filter((each) => !isGuarded(each) && !grounds.tracker.words.has(each.atom.predicate));
        return [
          operator.name,
          { operator, heads: [...(isEmpty(drafted) ? [] : plain), ...uncertainHeads(operator, drafted, grounds)] },
        ];
      }),
    );
  }

  /** Counts the steps of an episode, and returns the uses at its end. */
  take(episode: readonly Occurrence[]): Uses {
    let uses: Uses = {};
    for (const entry of episode) {
      // An empty operator allows every step, though its refusals are no surprise.
      const operator = this.#heads.get(entry.step.operator)?.operator;
      const isTried = entry.after !== undefined || entry.surprising || (operator && isEmpty(operator));
      for (const key of isTried ? this.#keysOf(entry.step, entry.before, uses) : [])
        this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
      if (entry.after) uses = after(uses, entry.step);
    }
    return uses;
  }

  /** How often the rarest of a step's orders has come. */
  leastFor(step: Step, state: State, uses: Uses): number {
    return Math.min(...this.#keysOf(step, state, uses).map((key) => this.#counts.get(key) ?? 0));
  }

  #keysOf(step: Step, state: State, uses: Uses): string[] {
    const own = this.#heads.get(step.operator);
    if (!own) return [];
    const terms = own.heads.length > 0 ? bind(own.operator.parameters, step.args) : new Map<string, string>();
    const shown = own.heads.flatMap(({ atom, positive }, i) =>
      state.has(substituteAtom(atom, terms)) === positive ? [] : i,
    );
    const names = this.#heads.size > MOST_OPERATORS ? [step.operator] : [...this.#heads.keys()];
    return [-1, ...shown].flatMap((head) =>
      names.map((name) => `${step.operator} ${head} ${name} ${classOf(uses, name, name === step.operator)}`),
    );
  }
}

/** Where a search for an order starts, and what it keeps to. */
interface OrderSearch {
  readonly state: State;
  readonly dynamics: Dynamics;
  readonly operators: readonly Operator[];
  readonly suspects: readonly string[];
  readonly random: Random;
  isSafe(state: State, step: Step): boolean;
}

/** The fewest steps of which the last comes in an order that its operator has not been tried in. */
export function stepsToNewOrder(grounds: InventionGrounds, search: OrderSearch): Step[] | undefined {
  const { dynamics, suspects, random } = search;
  const { evidence } = grounds;
  const operators = search.operators.filter(({ name }) => evidence.hasWorked(name));
  const counts = new OrderCounts(grounds);
  const uses =
    recentEpisodes(grounds)
      .map((each) => counts.take(each))
      .at(-1) ?? {};
  const [nodes, met, kept] = [
    [{ state: search.state, uses, route: [] as Step[] }],
    new Set<string>(),
    new Map<string, number>(),
  ];
  let looked = 0;
  for (const node of nodes)
    for (const operator of operators)
      for (const step of random
        .shuffle(dynamics.applicable(node.state, [operator], 3 * STEPS_PER_OPERATOR))
        .slice(0, STEPS_PER_OPERATOR)) {
        if (++looked > MOST_STEPS) return undefined;
        if (!search.isSafe(node.state, step)) continue;
        const route = [...node.route, step];
        if (counts.leastFor(step, node.state, node.uses) < (suspects.includes(step.operator) ? TRIES_OF_SUSPECT : 1))
          return route;
        const known = evidence.find(step, node.state);
        if (known && !isPossible(known)) continue;
        const next = { state: dynamics.force(node.state, step), uses: after(node.uses, step), route };
        const key = namesOf(operators)
          .map((name) => classOf(next.uses, name, true))
          .join();
        if ((kept.get(key) ?? 0) >= STATES_PER_COUNTS || met.size === met.add(`${key} ${next.state.hash}`).size)
          continue;
        kept.set(key, (kept.get(key) ?? 0) + 1);
        nodes.push(next);
      }
  return undefined;
}
