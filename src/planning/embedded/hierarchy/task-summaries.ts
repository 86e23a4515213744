// What can be known of each task before any search: what it may change, what it needs, and how few steps it can take.

import type { Universe } from "../../../logic/universe.js";
import { clausesOf } from "../../../pddl/clauses.js";
import { asLiteral, conjuncts, isVariable, type Literal, namesOf } from "../../../pddl/formulas.js";
import { neighboursIn } from "../../../pddl/networks.js";
import { printFormula } from "../../../pddl/print.js";
import {
  type Atom,
  type Domain,
  type Formula,
  not,
  type TaskMethod,
  type TaskNetwork,
  type Typed,
} from "../../../pddl/syntax.js";
import { groupBy, obtain, sum, uniqueBy } from "../../../support/collections.js";

/** An argument of a literal that is about a task: a position among the task's own, a constant, or any object of some types. */
type TaskTerm = number | string | readonly string[];

interface TaskLiteral {
  readonly predicate: string;
  readonly positive: boolean;
  readonly terms: readonly TaskTerm[];
}

type TaskLiterals = Map<string, TaskLiteral>;

/** A term of a network, as its task sees it. */
function lifted(term: TaskTerm, head: readonly string[], variables: readonly Typed[]): TaskTerm {
  if (typeof term !== "string" || !isVariable(term)) return term;
  return head.includes(term) ? head.indexOf(term) : (variables.find(({ name }) => name === term) as Typed).types;
}

function within({ predicate, positive, terms }: TaskLiteral, { args }: Atom): TaskLiteral {
  return { predicate, positive, terms: terms.map((term) => (typeof term === "number" ? args[term] : term)) };
}

function liftedAll(
  literals: readonly TaskLiteral[],
  head: readonly string[],
  variables: readonly Typed[],
): TaskLiterals {
  const all: TaskLiterals = new Map();
  for (const { predicate, positive, terms: written } of literals) {
    const terms = written.map((term) => lifted(term, head, variables));
    let key = positive ? predicate : `-${predicate}`;
    for (const term of terms) key += typeof term === "string" ? ` =${term}` : ` ${term}`;
    all.set(key, { predicate, positive, terms });
  }
  return all;
}

function plain({ atom, positive }: Literal): TaskLiteral {
  return { predicate: atom.predicate, positive, terms: atom.args };
}

function literalsAmong(parts: readonly Formula[]): TaskLiteral[] {
  return parts.flatMap((part) => asLiteral(part) ?? []).map(plain);
}

function formulaOf({ predicate, positive, terms }: TaskLiteral): Formula {
  const atom: Atom = { kind: "atom", predicate, args: terms as string[] };
  return positive ? atom : not(atom);
}

/** Updates each task, and again whenever there has been news of one of its subtasks. */
function settle(
  byTask: readonly (readonly [string, readonly TaskMethod[]])[],
  update: (task: string, methods: readonly TaskMethod[]) => boolean,
): void {
  // Authors mostly write a task before its subtasks.
  const waiting = new Set(byTask.toReversed());
  for (const entry of waiting) {
    waiting.delete(entry);
    if (!update(...entry)) continue;
    const calls = ({ subtasks }: TaskMethod): boolean => subtasks.some(({ predicate }) => predicate === entry[0]);
    for (const caller of byTask) if (caller[1].some(calls)) waiting.add(caller);
  }
}

export class TaskSummaries {
  readonly #changes = new Map<string, TaskLiterals>();
  readonly #needs = new Map<string, TaskLiteral[]>();
  readonly #leastSteps = new Map<string, number>();
  readonly #below = new Map<string, Set<string>>();
  readonly #derived: ReadonlySet<string>;

  constructor(
    { operators, axioms, hierarchy }: Domain,
    private readonly universe: Universe,
  ) {
    this.#derived = new Set(namesOf(axioms));
    for (const operator of operators) {
      const { name, parameters, precondition } = operator;
      const head = namesOf(parameters);
      const changes = clausesOf(operator).flatMap((each) => [...liftedAll([plain(each)], head, each.variables)]);
      this.#changes.set(name, new Map(changes));
      this.#needs.set(name, [...liftedAll(literalsAmong(conjuncts(precondition)), head, []).values()]);
      this.#leastSteps.set(name, 1);
    }
    const methods = hierarchy?.methods ?? [];
    const byTask = [...groupBy(methods, ({ task }) => task.predicate)];
    settle(byTask, (_, own) => own.filter((method) => this.#absorb(method)).length > 0);
    // What a task needs rests on what comes before it, so this waits until the changes are complete.
    settle(byTask, (name, own) => this.#gatherNeeds(name, own));
  }

  /** Infinite if it can never be done. */
  leastStepsOf({ subtasks }: TaskNetwork): number {
    return sum(subtasks.map(({ predicate }) => this.#leastSteps.get(predicate) ?? Number.POSITIVE_INFINITY));
  }

  isRecursive(task: string): boolean {
    return this.#below.get(task)?.has(task) === true;
  }

  /** What holds wherever a task or an action can begin. */
  needsOf(subtask: Atom): Formula[] {
    return (this.#needs.get(subtask.predicate) ?? []).map((each) => formulaOf(within(each, subtask)));
  }

  /** A method's precondition, and whatever a subtask needs that no other can supply before it. */
  conditionsOf(method: TaskMethod): Formula[] {
    const { subtasks, precondition } = method;
    const later: Set<number>[] = [];
    for (const [i, { after }] of [...neighboursIn(method).entries()].reverse())
      later[i] = new Set([i, ...after.flatMap((each) => [...later[each]])]);
    const pulled = subtasks.flatMap((subtask, i) =>
      this.needsOf(subtask).filter((need) =>
        subtasks.every((other, j) => later[i].has(j) || !this.mayMake(other, need, method)),
      ),
    );
    return uniqueBy([...conjuncts(precondition), ...pulled], printFormula);
  }

  /** Whether a subtask of a network might make a condition true. */
  mayMake(subtask: Atom, condition: Formula, { parameters }: TaskNetwork): boolean {
    const [wanted] = literalsAmong([condition]);
    if (!wanted || this.#derived.has(wanted.predicate)) return true;
    const objectsOf = (term: TaskTerm): ReadonlySet<string> => {
      const own = lifted(term, [], parameters) as string | readonly string[];
      return typeof own === "string" ? new Set([own]) : this.universe.members(own);
    };
    const mayMeet = (term: TaskTerm, i: number): boolean => {
      const [fewer, more] = [term, wanted.terms[i]].map(objectsOf).sort((a, b) => a.size - b.size);
      for (const object of fewer) if (more.has(object)) return true;
      return false;
    };
    for (const each of this.#changes.get(subtask.predicate)?.values() ?? [])
      if (
        each.predicate === wanted.predicate &&
        each.positive === wanted.positive &&
        within(each, subtask).terms.every(mayMeet)
      )
        return true;
    return false;
  }

  /** Adds what is known of a method's subtasks to its task, and says whether any of that was news. */
  #absorb(method: TaskMethod): boolean {
    const { task, subtasks, parameters } = method;
    const changes = obtain(this.#changes, task.predicate, () => new Map());
    const below = obtain(this.#below, task.predicate, () => new Set());
    const known = changes.size + below.size;
    for (const subtask of subtasks) {
      const own = [...(this.#changes.get(subtask.predicate)?.values() ?? [])].map((each) => within(each, subtask));
      for (const [key, literal] of liftedAll(own, task.args, parameters)) changes.set(key, literal);
      for (const name of [subtask.predicate, ...(this.#below.get(subtask.predicate) ?? [])]) below.add(name);
    }
    const steps = this.leastStepsOf(method);
    const isShorter = steps < (this.#leastSteps.get(task.predicate) ?? Number.POSITIVE_INFINITY);
    if (isShorter) this.#leastSteps.set(task.predicate, steps);
    return isShorter || changes.size + below.size > known;
  }

  /** A task needs what all of its methods need of its own arguments. */
  #gatherNeeds(task: string, methods: readonly TaskMethod[]): boolean {
    const [first, ...others] = methods.map((each) =>
      liftedAll(literalsAmong(this.conditionsOf(each)), each.task.args, each.parameters),
    );
    const needs = [...first].flatMap(([key, literal]) =>
      !literal.terms.some(Array.isArray) && others.every((each) => each.has(key)) ? literal : [],
    );
    const isNews = needs.length > (this.#needs.get(task)?.length ?? 0);
    this.#needs.set(task, needs);
    return isNews;
  }
}
