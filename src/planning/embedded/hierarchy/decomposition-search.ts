// Depth-first search that does each task in each state only once, and hands the states in which it ends to all that
// wait for it, as in Earley's parser. So it ends on any recursion, wherever there are finitely many states.

import type { Dynamics } from "../../../logic/dynamics.js";
import type { Scene } from "../../../logic/join.js";
import type { Tuple } from "../../../logic/relation.js";
import type { State } from "../../../logic/state.js";
import { type Step, stepOf } from "../../../logic/step.js";
import type { Formula } from "../../../pddl/syntax.js";
import { obtain } from "../../../support/collections.js";
import type { SearchHistory } from "./history.js";
import { type Arrangement, type NetworkStage, type Recipe, solutionsOf, withValues } from "./recipes.js";
import type { TaskSummaries } from "./task-summaries.js";

export interface HierarchicalTask {
  readonly dynamics: Dynamics;
  readonly summaries: TaskSummaries;
  readonly root: Recipe;
  readonly start: State;
  readonly goal: Formula;
  tick(): void;
  onProgress?(done: number): void;
}

export interface SearchStyle {
  /** By the name of their task. */
  readonly recipes: ReadonlyMap<string, readonly Recipe[]>;
  readonly arrange: Arrangement;
  /**
   * How it goes round a task that ends with itself. It may go on at once, or `wide`: in order of the number of rounds.
   * Unless it is `deep`, a round that brings no new fact waits until all else has failed.
   */
  readonly loops: "deep" | "novel" | "wide";
}

interface NumberedState {
  readonly number: number;
  readonly state: State;
}

/** A place in a network, with what has led there since its call began. */
interface SearchItem {
  readonly call: TaskCall;
  readonly stage: NetworkStage;
  readonly values: Tuple;
  readonly at: NumberedState;
  readonly history: SearchHistory | undefined;
}

/** A last subtask, which takes the place of its parent so that a loop needs no call for each round. */
interface LastSubtask extends Pick<SearchItem, "call" | "at" | "history"> {
  readonly task: Step;
}

/** One task, begun in one state. */
class TaskCall {
  /** Each goes on from wherever the task ends. */
  readonly waiting: SearchItem[] = [];
  readonly results: SearchItem[] = [];
  readonly seen = new Set<string>();
  /** The rounds of its loops, while they are being taken in turn. */
  rounds: LastSubtask[] | undefined;

  constructor(readonly start: State) {}

  isNew(key: string): boolean {
    return this.seen.size < this.seen.add(key).size;
  }
}

export class DecompositionSearch {
  readonly #calls = new Map<string, TaskCall>();
  readonly #states = new Map<number, NumberedState[]>();
  readonly #postponed: LastSubtask[] = [];
  #count = 0;

  constructor(
    private readonly task: HierarchicalTask,
    private readonly style: SearchStyle,
  ) {}

  /** Pauses at each item. It returns nothing if there is no plan that takes one subtask after another. */
  *run(): Generator<void, Pick<SearchItem, "history"> | undefined> {
    const { dynamics, root, start, goal } = this.task;
    const [top, at] = [new TaskCall(start), this.#numbered(start)];
    const stack = [this.#looping(top, this.#begin(root, [], { call: top, at, history: undefined }))];
    while (stack.length > 0 || this.#postponed.length > 0) {
      yield;
      if (stack.length === 0) stack.push(this.#decompose(this.#postponed.pop() as LastSubtask));
      const { done, value: item } = stack[stack.length - 1].next();
      if (done) {
        stack.pop();
        continue;
      }
      const { call, stage, values } = item;
      const { number, state } = item.at;
      if (!call.isNew(`${number} ${stage.key} ${stage.live.map((i) => values[i])}`)) continue;
      if (!stage.settled.every((each) => dynamics.holds(each, state))) continue;
      if (stage.recipe === root) this.task.onProgress?.(stage.count);
      if (stage.ready.length > 0) stack.push(this.#advance(item));
      else if (call !== top) stack.push(this.#finish(item));
      else if (dynamics.holds(goal, state)) return item;
    }
    return undefined;
  }

  #numbered(state: State): NumberedState {
    const alike = obtain(this.#states, state.hash, (): NumberedState[] => []);
    return alike.find((each) => each.state.equals(state)) ?? alike[alike.push({ number: this.#count++, state }) - 1];
  }

  #sceneOf({ state }: NumberedState): Scene {
    return { ...this.task.dynamics.scene(state), tick: this.task.tick };
  }

  *#begin(recipe: Recipe, args: Tuple, from: Omit<LastSubtask, "task">): Generator<SearchItem> {
    const { call, at, history } = from;
    for (const values of recipe.beginnings(args, this.#sceneOf(at), this.style.arrange))
      yield { call, stage: recipe.first, values, at, history };
  }

  *#decompose({ call, task, at, history: previous }: LastSubtask): Generator<SearchItem> {
    for (const recipe of this.style.arrange(this.style.recipes.get(task.operator) ?? []))
      yield* this.#begin(recipe, task.args, { call, at, history: { previous, task, recipe } });
  }

  /** Some items, and then the rounds that their loops have left. */
  *#looping(call: TaskCall, first: Iterable<SearchItem>): Generator<SearchItem> {
    call.rounds = [];
    yield* first;
    for (const round of call.rounds) yield* this.#decompose(round);
    call.rounds = undefined;
  }

  *#advance(item: SearchItem): Generator<SearchItem> {
    const { call, stage, at, history } = item;
    const { dynamics } = this.task;
    for (const { subtask, binder, after } of this.style.arrange(stage.recipe.nextIn(stage))) {
      const isAction = !this.style.recipes.has(subtask.predicate);
      for (const found of binder ? this.style.arrange(solutionsOf(binder, item.values, this.#sceneOf(at))) : [[]]) {
        this.task.tick();
        const values = binder ? withValues(item.values, binder, found) : item.values;
        const task = stepOf(subtask.predicate, stage.recipe.argumentsOf(subtask, values));
        const next = isAction && dynamics.next(at.state, task);
        if (next) yield { call, stage: after, values, at: this.#numbered(next), history: { previous: history, task } };
        else if (isAction) continue;
        else if (after.ready.length === 0) yield* this.#goOn({ call, task, at, history });
        else yield* this.#await(task, { call, stage: after, values, at, history });
      }
    }
  }

  *#goOn(last: LastSubtask): Generator<SearchItem> {
    const { call, task, at } = last;
    const { loops } = this.style;
    if (!call.isNew(`${at.number}${task.text}`)) return;
    const isRound = loops !== "deep" && this.task.summaries.isRecursive(task.operator);
    if (isRound && !this.#isNovel(last)) this.#postponed.push(last);
    else if (!isRound || loops === "novel") yield* this.#decompose(last);
    else if (call.rounds) call.rounds.push(last);
    else yield* this.#looping(call, this.#decompose(last));
  }

  /** Whether some fact has changed that had not in any earlier round of this task. */
  #isNovel({ call, task, at }: LastSubtask): boolean {
    const { added, deleted } = call.start.changeTo(at.state);
    return ["", ...added, ...deleted].filter((fact) => call.isNew(task.text + fact)).length > 0;
  }

  *#await(task: Step, waiter: SearchItem): Generator<SearchItem> {
    const { at } = waiter;
    const call = obtain(this.#calls, `${at.number}${task.text}`, () => new TaskCall(at.state));
    if (call.waiting.push(waiter) > 1) for (const result of [...call.results]) yield resumed(waiter, result);
    else yield* this.#looping(call, this.#decompose({ call, task, at, history: undefined }));
  }

  *#finish(result: SearchItem): Generator<SearchItem> {
    const { results, waiting } = result.call;
    results.push(result);
    for (const waiter of [...waiting]) yield resumed(waiter, result);
  }
}

function resumed(waiter: SearchItem, { at, history }: SearchItem): SearchItem {
  return { ...waiter, at, history: { previous: waiter.history, inner: history } };
}
