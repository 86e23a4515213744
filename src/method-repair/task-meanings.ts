// HDDL does not say what a task is for. This reads it off the methods, their callers and the problems' goals.

import { Universe } from "../logic/universe.js";
import { clausesOf } from "../pddl/clauses.js";
import { bind, conjuncts, freeVariables, literalsIn, namesOf, negate, substitute } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { type Atom, atom, type Domain, type Formula, not, type Signature, type TaskMethod } from "../pddl/syntax.js";
import { TypeHierarchy } from "../pddl/types.js";
import { TaskSummaries } from "../planning/embedded/hierarchy/task-summaries.js";
import { groupBy, obtain, uniqueBy } from "../support/collections.js";
import { ownerOf, type TaskExample } from "./examples.js";

/** Meanings pass through so many levels of methods. */
const ROUNDS = 8;

/** Conditions, by their text. */
export type Conditions = ReadonlyMap<string, Formula>;

/** What is known of one call of a task or an action. */
export interface TaskMeaning {
  /** What holds before it, whatever the method. */
  readonly needs: Conditions;
  /** What each of its methods brings about, as far as their text shows. */
  readonly ends: Conditions;
  /** The same, and whatever else is wanted after it. */
  readonly aims: Conditions;
}

export function byText(conditions: readonly Formula[]): Conditions {
  return new Map(conditions.map((each) => [printFormula(each), each]));
}

/** For a task that no method shows the end of: the one fact that actions add and that takes just the task's arguments. */
function endByTypes({ parameters }: Signature, domain: Domain): Atom | undefined {
  const types = new TypeHierarchy(domain.types);
  const added = new Set(
    domain.operators.flatMap(clausesOf).flatMap(({ atom, positive }) => (positive ? atom.predicate : [])),
  );
  const fitting = domain.predicates.filter(
    ({ name, parameters: slots }) =>
      added.has(name) &&
      slots.length === parameters.length &&
      slots.every((slot, i) => types.within(parameters[i].types, slot.types)),
  );
  return parameters.length > 0 && fitting.length === 1 ? atom(fitting[0].name, ...namesOf(parameters)) : undefined;
}

export class TaskMeanings {
  /** The tasks and the actions. */
  readonly signatures: ReadonlyMap<string, Signature>;
  readonly #ends = new Map<string, readonly Formula[]>();
  readonly #aims = new Map<string, readonly Formula[]>();
  readonly #known = new Map<string, TaskMeaning>();
  readonly #changing: ReadonlySet<string>;
  readonly #summaries: TaskSummaries;

  constructor(domain: Domain, examples: readonly TaskExample[]) {
    const { tasks = [], methods = [] } = domain.hierarchy ?? {};
    this.signatures = new Map([...tasks, ...domain.operators].map((each) => [each.name, each]));
    this.#summaries = new TaskSummaries(domain, new Universe(domain, examples[0]?.objects ?? []));
    const changed = domain.operators.flatMap(clausesOf).map(({ atom }) => atom.predicate);
    this.#changing = new Set([...changed, ...namesOf(domain.axioms)]);
    for (const operator of domain.operators) {
      const sure = clausesOf(operator).filter(
        ({ conditions, atom }) => conditions.length === 0 && this.#isOver(atom, operator),
      );
      this.#ends.set(
        operator.name,
        sure.map(({ atom, positive }) => (positive ? atom : not(atom))),
      );
    }
    const idle = new Set(namesOf(domain.operators.filter((each) => clausesOf(each).length === 0)));
    const gather = (): void => {
      for (let round = 0; round < ROUNDS; round++)
        for (const [name, own] of groupBy(methods, ({ task }) => task.predicate)) this.#gatherEnds(name, own, idle);
    };
    gather();
    for (const task of tasks.filter(({ name }) => !this.#ends.has(name))) {
      const end = endByTypes(task, domain);
      if (end) this.#ends.set(task.name, [end]);
    }
    gather();
    for (const { network, goal } of examples)
      for (const part of conjuncts(goal).filter((each) => ownerOf(each, network) >= 0))
        this.#want(network.subtasks[ownerOf(part, network)], [part]);
    for (let round = 0; round < ROUNDS; round++)
      for (const { task, subtasks } of methods)
        for (const [i, subtask] of subtasks.entries()) {
          const later = subtasks.slice(i + 1).flatMap((each) => this.#summaries.needsOf(each));
          this.#want(subtask, i + 1 < subtasks.length ? later : this.#aimsOf(task));
        }
  }

  of(subtask: Atom): TaskMeaning {
    return obtain(this.#known, `${subtask.predicate} ${subtask.args}`, () => ({
      needs: byText(this.#summaries.needsOf(subtask)),
      ends: byText(this.#at(subtask, this.#ends)),
      aims: byText(this.#aimsOf(subtask)),
    }));
  }

  /** Whether anything shows what a task brings about. */
  isUnderstood({ predicate }: Atom): boolean {
    return this.#ends.has(predicate);
  }

  #aimsOf(subtask: Atom): Formula[] {
    return [...this.#at(subtask, this.#ends), ...this.#at(subtask, this.#aims)];
  }

  #isChanging(condition: Formula): boolean {
    return literalsIn(condition).some(({ atom }) => this.#changing.has(atom.predicate));
  }

  #isOver(condition: Formula, { parameters }: Signature): boolean {
    return freeVariables(condition).every((each) => namesOf(parameters).includes(each));
  }

  #at({ predicate, args }: Atom, table: ReadonlyMap<string, readonly Formula[]>): Formula[] {
    const terms = bind(this.signatures.get(predicate)?.parameters ?? [], args);
    return table.get(predicate)?.map((each) => substitute(each, terms)) ?? [];
  }

  /** Those conditions that are about a task's arguments alone, in the words of its declaration. */
  #lifted({ predicate, args }: Atom, conditions: readonly Formula[]): Formula[] {
    const names = namesOf(this.signatures.get(predicate)?.parameters ?? []);
    const terms = new Map(args.map((term, i) => [term, names[i]]));
    return conditions
      .filter((each) => this.#isChanging(each) && freeVariables(each).every((name) => terms.has(name)))
      .map((each) => substitute(each, terms));
  }

  #want(task: Atom, conditions: readonly Formula[]): void {
    const known = this.#aims.get(task.predicate) ?? [];
    this.#aims.set(task.predicate, uniqueBy([...known, ...this.#lifted(task, conditions)], printFormula));
  }

  /** A method with no step that changes anything is for when its task is done already, so its precondition is the task's end. */
  #gatherEnds(task: string, methods: readonly TaskMethod[], idle: ReadonlySet<string>): void {
    const isKnown = ({ predicate }: Atom): boolean => this.#ends.has(predicate);
    const endsBy = ({ task: head, precondition, subtasks }: TaskMethod): Formula[] => {
      if (subtasks.every(({ predicate }) => idle.has(predicate)))
        return this.#lifted(head, [
          ...conjuncts(precondition),
          ...subtasks.flatMap((each) => this.#summaries.needsOf(each)),
        ]);
      const ends = new Map<string, Formula>();
      for (const end of subtasks.flatMap((each) => this.#at(each, this.#ends))) {
        ends.delete(printFormula(negate(end)));
        ends.set(printFormula(end), end);
      }
      return this.#lifted(head, [...ends.values()]);
    };
    const [first, ...others] = methods.filter(({ subtasks }) => subtasks.every(isKnown)).map(endsBy);
    const texts = others.map((each) => new Set(each.map(printFormula)));
    if (first)
      this.#ends.set(
        task,
        first.filter((end) => texts.every((each) => each.has(printFormula(end)))),
      );
  }
}
