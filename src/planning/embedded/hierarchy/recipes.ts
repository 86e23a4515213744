// Task networks, compiled for the search.

import type { Scene } from "../../../logic/join.js";
import { Query } from "../../../logic/query.js";
import type { Tuple } from "../../../logic/relation.js";
import { conjuncts, freeVariables, isVariable, namesOf } from "../../../pddl/formulas.js";
import { neighboursIn } from "../../../pddl/networks.js";
import { type Atom, and, type Formula, type TaskNetwork } from "../../../pddl/syntax.js";
import { obtain, product } from "../../../support/collections.js";
import type { TaskSummaries } from "./task-summaries.js";

/** Puts alternatives in the order in which they are tried. */
export type Arrangement = <T>(items: readonly T[]) => readonly T[];

/** Finds values for some of a network's parameters, from those of others. Both go by position. */
interface Binder {
  readonly given: readonly number[];
  readonly sought: readonly number[];
  readonly query: Query;
  /** One solution is enough if no subtask has any of them. */
  readonly limit?: number;
}

/** A subtask that may come next. */
export interface NextSubtask {
  readonly subtask: Atom;
  /** For its variables that have no value yet, if it has any. */
  readonly binder?: Binder;
  readonly after: NetworkStage;
}

/** How far a network has been done. */
export interface NetworkStage {
  readonly recipe: Recipe;
  /** The subtasks that are done, as bits. */
  readonly done: bigint;
  readonly count: number;
  readonly ready: readonly number[];
  readonly bound: ReadonlySet<number>;
  /** Tells it from the other stages of all recipes. */
  readonly key: string;
  /** The parameters that a subtask still needs. */
  readonly live: readonly number[];
  /** The goals that nothing from here on can make true. */
  readonly settled: readonly Formula[];
  next?: readonly NextSubtask[];
}

function bit(position: number): bigint {
  return 1n << BigInt(position);
}

/** A method, or the problem's own network, with its ways to begin and the orders in which it may go on. */
export class Recipe {
  readonly first: NetworkStage;
  readonly #names: readonly string[];
  readonly #neighbours: ReturnType<typeof neighboursIn>;
  /** For each parameter, the subtasks that have it. */
  readonly #users: readonly bigint[];
  /** Variables that share no condition are bound apart, so that their combinations need not be listed. */
  readonly #binders: Binder[];
  readonly #stages = new Map<bigint, NetworkStage>();
  /** The goals, by the last subtask that may make each true. */
  readonly #goalsBy = new Map<number, Formula[]>();

  /** @param head The arguments of a method's task. */
  constructor(
    readonly name: string,
    readonly network: TaskNetwork,
    private readonly head: readonly string[],
    conditions: readonly Formula[],
    private readonly summaries: TaskSummaries,
    goals: readonly Formula[] = [],
  ) {
    const { parameters, subtasks } = network;
    this.#names = namesOf(parameters);
    this.#neighbours = neighboursIn(network);
    this.#users = this.#names.map((each) =>
      subtasks.reduce((bits, { args }, i) => (args.includes(each) ? bits | bit(i) : bits), 0n),
    );
    const given = this.#positionsOf(head);
    this.#binders = this.#groupsOf(conditions, given).map(({ parts, sought }) => ({
      ...this.#binder(parts, given, sought),
      limit: sought.every((i) => this.#users[i] === 0n) ? 1 : undefined,
    }));
    for (const goal of goals)
      obtain(
        this.#goalsBy,
        subtasks.findLastIndex((each) => summaries.mayMake(each, goal, network)),
        () => [],
      ).push(goal);
    const ready = [...subtasks.keys()].filter((i) => this.#neighbours[i].before.length === 0);
    this.first = this.#stageOf(
      0n,
      -1,
      ready,
      new Set([...given, ...this.#binders.flatMap(({ sought }) => sought)]),
      [],
    );
  }

  /** The values with which it can begin to do a task with these arguments. Some stay open until their subtask comes. */
  *beginnings(args: Tuple, scene: Scene, arrange: Arrangement): Generator<Tuple> {
    const values = this.#names.map(() => "");
    for (const [i, term] of this.head.entries()) {
      const position = this.#names.indexOf(term);
      const known = position < 0 ? term : values[position];
      if (known ? known !== args[i] : !scene.universe.members(this.network.parameters[position].types).has(args[i]))
        return;
      if (!known) values[position] = args[i];
    }
    const choices: (readonly Tuple[])[] = [];
    for (const binder of this.#binders)
      if (choices[choices.push(arrange(solutionsOf(binder, values, scene))) - 1].length === 0) return;
    for (const chosen of product(choices))
      yield chosen.reduce((own, found, i) => withValues(own, this.#binders[i], found), values);
  }

  nextIn(stage: NetworkStage): readonly NextSubtask[] {
    stage.next ??= stage.ready.map((i) => {
      const subtask = this.network.subtasks[i];
      const own = this.#positionsOf(subtask.args);
      const [given, sought] = [true, false].map((is) => own.filter((each) => stage.bound.has(each) === is));
      const done = stage.done | bit(i);
      const freed = this.#neighbours[i].after.filter((each) =>
        this.#neighbours[each].before.every((other) => done & bit(other)),
      );
      const ready = (): number[] =>
        [...new Set([...stage.ready.filter((each) => each !== i), ...freed])].sort((a, b) => a - b);
      return {
        subtask,
        binder: sought.length > 0 ? this.#binder(this.summaries.needsOf(subtask), given, sought) : undefined,
        after: obtain(this.#stages, done, () =>
          this.#stageOf(done, i, ready(), new Set([...stage.bound, ...own]), stage.settled),
        ),
      };
    });
    return stage.next;
  }

  argumentsOf({ args }: Atom, values: Tuple): Tuple {
    return args.map((term) => (isVariable(term) ? values[this.#names.indexOf(term)] : term));
  }

  #positionsOf(terms: readonly string[]): number[] {
    return [...new Set(terms.filter(isVariable).map((term) => this.#names.indexOf(term)))];
  }

  /** The conditions on the given parameters alone come first. A parameter that nothing names still needs an object. */
  #groupsOf(conditions: readonly Formula[], given: readonly number[]): { parts: Formula[]; sought: number[] }[] {
    const unused = [...this.#names.keys()].filter((i) => this.#users[i] === 0n && !given.includes(i));
    let groups = unused.map((i) => ({ parts: [] as Formula[], sought: [i] }));
    const tests: Formula[] = [];
    for (const part of conditions.flatMap(conjuncts)) {
      const own = this.#positionsOf(freeVariables(part)).filter((i) => !given.includes(i));
      const linked = groups.filter(({ sought }) => sought.some((i) => own.includes(i)));
      const joined = {
        parts: [...linked.flatMap(({ parts }) => parts), part],
        sought: [...new Set([...linked.flatMap(({ sought }) => sought), ...own])],
      };
      if (own.length === 0) tests.push(part);
      else groups = [...groups.filter((each) => !linked.includes(each)), joined];
    }
    return [{ parts: tests, sought: [] }, ...groups];
  }

  #binder(parts: readonly Formula[], given: readonly number[], sought: readonly number[]): Binder {
    const [known, open] = [given, sought].map((positions) => positions.map((i) => this.network.parameters[i]));
    return { given, sought, query: new Query(and(parts), known, open) };
  }

  #stageOf(
    done: bigint,
    last: number,
    ready: readonly number[],
    bound: ReadonlySet<number>,
    earlier: readonly Formula[],
  ): NetworkStage {
    const live = [...bound].filter((i) => (this.#users[i] & ~done) !== 0n);
    // Whatever the method, it is enough to reach each state once at the end.
    const key = ready.length > 0 ? `${this.name}:${last}:${this.#stages.size}` : "";
    const own = this.#goalsBy.get(last);
    const count = done.toString(2).replaceAll("0", "").length;
    return { recipe: this, done, count, ready, bound, key, live, settled: own ? [...earlier, ...own] : earlier };
  }
}

export function solutionsOf({ query, given, limit }: Binder, values: Tuple, scene: Scene): Tuple[] {
  return query.solutions(
    scene,
    given.map((i) => values[i]),
    limit,
  );
}

export function withValues(values: Tuple, { sought }: Binder, found: Tuple): Tuple {
  const all = [...values];
  for (const [i, position] of sought.entries()) all[position] = found[i];
  return all;
}
