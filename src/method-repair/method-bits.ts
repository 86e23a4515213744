import { EDIT_BITS, METHOD_BITS } from "../learning/priors.js";
import {
  asLiteral,
  conjuncts,
  freeVariables,
  isVariable,
  type Literal,
  matchesLiteral,
  namesOf,
} from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import type { Atom, Domain, Formula, Signature, TaskMethod, Typed } from "../pddl/syntax.js";
import { TypeHierarchy } from "../pddl/types.js";
import { obtain, sum } from "../support/collections.js";
import type { TaskExample } from "./examples.js";
import { byText, type Conditions, type TaskMeaning, type TaskMeanings } from "./task-meanings.js";

/** The bits that it takes to state a method, given a draft. What the draft has is known by identity, and is free. */
export class MethodBits {
  readonly types: TypeHierarchy;
  readonly #written: ReadonlyMap<string, TaskMethod>;
  readonly #prices = new WeakMap<TaskMethod, number>();
  readonly #overlaps = new WeakMap<Typed["types"], WeakMap<Typed["types"], boolean>>();
  readonly #taskEnds: readonly Literal[];
  readonly #used: ReadonlySet<string>;

  constructor(
    readonly draft: Domain,
    readonly meanings: TaskMeanings,
    examples: readonly TaskExample[],
  ) {
    const methods = draft.hierarchy?.methods ?? [];
    this.types = new TypeHierarchy(draft.types);
    this.#written = new Map(methods.map((each) => [each.name, each]));
    const ends = methods.flatMap(({ task }) => [...meanings.of(task).ends.values()]);
    this.#taskEnds = ends.flatMap((each) => (each.kind === "atom" && each.args.length > 0 && asLiteral(each)) || []);
    const networks = [...methods, ...examples.map(({ network }) => network)];
    this.#used = new Set(networks.flatMap(({ subtasks }) => subtasks.map(({ predicate }) => predicate)));
  }

  /** Whether nothing in the draft or the problems uses a task or an action. */
  isOrphan(name: string): boolean {
    return !this.#used.has(name);
  }

  writtenAs({ name }: TaskMethod): TaskMethod | undefined {
    return this.#written.get(name);
  }

  /** The parameters and constants that can stand for a parameter. */
  termsFor({ types }: Typed, parameters: readonly Typed[]): string[] {
    const known = obtain(this.#overlaps, types, () => new WeakMap());
    const fits = (term: Typed): boolean => obtain(known, term.types, () => this.types.overlap(term.types, types));
    return namesOf([...parameters, ...this.draft.constants].filter(fits));
  }

  /** The bits for all of a model's methods. */
  ofAll(methods: readonly TaskMethod[]): number {
    const isUndefined = ({ name }: Signature): boolean =>
      this.#used.has(name) && !methods.some(({ task }) => task.predicate === name);
    const undefinedTasks = this.draft.hierarchy?.tasks.filter(isUndefined).length ?? 0;
    return sum(methods.map((each) => this.of(each))) + METHOD_BITS.undefinedTask * undefinedTasks;
  }

  of(method: TaskMethod): number {
    return this.writtenAs(method) === method ? 0 : obtain(this.#prices, method, () => this.#priceOf(method));
  }

  #priceOf(method: TaskMethod): number {
    const written = this.writtenAs(method);
    const [had, has] = [written ? conjuncts(written.precondition) : [], conjuncts(method.precondition)];
    const meanings = method.subtasks.map((each) => this.meanings.of(each));
    const own = this.meanings.of(method.task);
    const isObvious = (text: string): boolean => own.aims.has(text) || meanings.some(({ needs }) => needs.has(text));
    const ofCondition = (condition: Formula): number =>
      isObvious(printFormula(condition))
        ? METHOD_BITS[!own.aims.has(printFormula(condition)) && this.#hasTaskFor(condition) ? "narrowing" : "obvious"]
        : EDIT_BITS.condition +
          Math.log2(this.draft.predicates.length * method.parameters.length ** freeVariables(condition).length);
    return (
      (written ? METHOD_BITS.edit : this.#ofNewMethod(byText(has), meanings, own)) +
      EDIT_BITS.removal * had.filter((each) => !has.includes(each)).length +
      sum(has.filter((each) => !had.includes(each)).map(ofCondition)) +
      sum(
        method.subtasks.map((each, i) =>
          written?.subtasks.includes(each) ? 0 : this.#ofSubtask(method, i, suppliedBy(i, meanings, own)),
        ),
      )
    );
  }

  #hasTaskFor(condition: Formula): boolean {
    return this.#taskEnds.some((end) => matchesLiteral(end, condition));
  }

  #ofNewMethod(precondition: Conditions, subtasks: readonly TaskMeaning[], { ends, aims }: TaskMeaning): number {
    const isMet = (text: string): boolean => precondition.has(text) || subtasks.some((each) => each.ends.has(text));
    const isAimless =
      precondition.size + subtasks.length === 0 ||
      [...ends].some(([text, end]) => end.kind !== "not" && !isMet(text)) ||
      (aims.size > 0 && ![...aims.keys()].some(isMet));
    return METHOD_BITS.method + Number(isAimless) * METHOD_BITS.aimless;
  }

  #ofSubtask(method: TaskMethod, at: number, supplied: readonly Formula[]): number {
    const { meanings } = this;
    const { task, subtasks } = method;
    const [subtask, written] = [subtasks[at], this.writtenAs(method)];
    const isFamiliar = this.draft.hierarchy?.methods.some(
      (each) =>
        each !== written &&
        each.task.predicate === task.predicate &&
        each.subtasks.some(({ predicate }) => predicate === subtask.predicate),
    );
    const isAdopted = this.isOrphan(subtask.predicate) && subtasks.findIndex(sameName(subtask)) === at;
    const name =
      supplied.length > 0
        ? METHOD_BITS.supplier
        : isFamiliar
          ? METHOD_BITS.familiar
          : Math.log2(meanings.signatures.size);
    const named = new Set(supplied.flatMap(freeVariables));
    const args = this.#ofArguments(method, at, named);
    return METHOD_BITS.subtask + name + args - Number(isAdopted) * METHOD_BITS.orphan;
  }

  /** @param named The variables that follow from what the subtask supplies. */
  #ofArguments(method: TaskMethod, at: number, named: ReadonlySet<string>): number {
    const { task, subtasks, parameters } = method;
    const [{ predicate, args }, written] = [subtasks[at], this.writtenAs(method)];
    const earlier = (written ? subtasks.toSpliced(at, 1) : subtasks.slice(0, at)).flatMap((each) => each.args);
    const known = written?.parameters ?? parameters.filter(({ name }) => [...task.args, ...earlier].includes(name));
    const ties = [...conjuncts(method.precondition), ...this.meanings.of(subtasks[at]).needs.values()];
    const slots = (this.meanings.signatures.get(predicate) as Signature).parameters;
    return sum(
      args.map((term, i) => {
        const choices = this.termsFor(slots[i], known).filter((each) => !args.slice(0, i).includes(each));
        if (named.has(term)) return 0;
        if (isVariable(term) && !namesOf(known).includes(term)) {
          const isLinked = ties.some((each) => freeVariables(each).includes(term));
          return choices.length > 0 ? METHOD_BITS[isLinked ? "variable" : "unlinked"] : 0;
        }
        const isLoose = written !== undefined && isVariable(term) && !earlier.includes(term);
        return Math.log2(Math.max(1, choices.length)) - Number(isLoose) * METHOD_BITS.unusedParameter;
      }),
    );
  }
}

function sameName({ predicate }: Atom): (other: Atom) => boolean {
  return (other) => other.predicate === predicate;
}

/** What one subtask brings about that a later one needs or that their task aims at, and that no other has supplied by then. */
function suppliedBy(at: number, subtasks: readonly TaskMeaning[], { aims }: TaskMeaning): Formula[] {
  return [...subtasks[at].ends].flatMap(([text, end]) => {
    const user = subtasks.findIndex(({ needs }, i) => i > at && needs.has(text));
    const rivals = user < 0 ? subtasks : subtasks.slice(0, user);
    return (user >= 0 || aims.has(text)) && rivals.every(({ ends }, i) => i === at || !ends.has(text)) ? end : [];
  });
}
