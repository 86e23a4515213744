// Methods from a plan of actions, by regressing a task's aim through it, as in HTN-Maker (Hogg et al., 2008).

import type { Dynamics } from "../logic/dynamics.js";
import { unified } from "../logic/hierarchy/match-network.js";
import { Query } from "../logic/query.js";
import type { State } from "../logic/state.js";
import { type Step, stepOf } from "../logic/step.js";
import { asLiteral, bind, freeVariables, freshName, namesOf, substitute, substituteAtom } from "../pddl/formulas.js";
import { chainOf } from "../pddl/networks.js";
import { printFormula } from "../pddl/print.js";
import { type Atom, and, atom, type Formula, type Signature, type TaskMethod, type Typed } from "../pddl/syntax.js";
import { maxBy, product, uniqueBy } from "../support/collections.js";
import type { MethodBits } from "./method-bits.js";
import type { Conditions } from "./task-meanings.js";

/** The most subtasks in a method, bodies for one aim, ways to fill in the arguments that an aim leaves open, and steps that tidy up after it. */
const MOST = { subtasks: 12, bodies: 40, fillings: 3, trailing: 1 };

/** The end of a method: its subtasks, which stand for the plan's steps from `from` on, and what they need there. */
interface MethodBody {
  readonly from: number;
  readonly subtasks: readonly Atom[];
  readonly needs: Conditions;
}

export class PlanRegression {
  readonly #states: State[];
  readonly #tasks: readonly Signature[];

  constructor(
    private readonly steps: readonly Step[],
    start: State,
    private readonly dynamics: Dynamics,
    private readonly bits: MethodBits,
  ) {
    this.#states = [start];
    for (const [i, step] of steps.entries()) this.#states.push(dynamics.force(this.#states[i], step));
    this.#tasks = bits.draft.hierarchy?.tasks ?? [];
  }

  /** For each step that brings about an aim of the task, the methods that end there. */
  methodsFor(task: Signature, called: string): TaskMethod[] {
    const { steps, dynamics } = this;
    const methods: TaskMethod[] = [];
    for (const aim of this.bits.meanings.of(atom(task.name, ...namesOf(task.parameters))).aims.values()) {
      const named = task.parameters.filter(({ name }) => freeVariables(aim).includes(name));
      const query = new Query(aim, [], named);
      for (const at of steps.keys()) {
        const [before, after] = [at, at + 1].map((i) => dynamics.scene(this.#states[i]));
        const old = new Set(query.solutions(before).map(String));
        for (const values of query.solutions(after).filter((each) => !old.has(String(each)))) {
          const bodies = this.#bodiesUpTo(at, task, substitute(aim, bind(named, values)));
          for (const head of this.#filled(task, bind(named, values), this.#objectsUpTo(at)))
            methods.push(...bodies.map((body) => this.#lifted(called, head, body)));
        }
      }
    }
    return methods;
  }

  /** The task with the given arguments, and with some of these objects for the rest. */
  #filled({ name, parameters }: Signature, given: ReadonlyMap<string, string>, objects: readonly string[]): Atom[] {
    const { universe } = this.dynamics;
    const others = [...new Set(objects)].filter((each) => ![...given.values()].includes(each));
    const options = parameters.map(({ name: slot, types }) =>
      (given.has(slot) ? [given.get(slot) as string] : others)
        .filter((each) => universe.members(types).has(each))
        .slice(0, MOST.fillings),
    );
    return [...product(options)].slice(0, MOST.fillings).map((args) => atom(name, ...args));
  }

  /** The latest first. */
  #objectsUpTo(last: number): string[] {
    return this.steps
      .slice(0, last + 1)
      .reverse()
      .flatMap(({ args }) => args);
  }

  /** The calls of tasks whose end a literal is, those that do least else first. */
  #suppliersOf(need: Formula, objects: readonly string[]): Atom[] {
    const [{ meanings }, wanted] = [this.bits, asLiteral(need)];
    const calls = this.#tasks.flatMap((task) => {
      const { ends, needs } = meanings.of(atom(task.name, ...namesOf(task.parameters)));
      return [...ends].flatMap(([text, end]) => {
        const own = asLiteral(end);
        if (!wanted || own?.positive !== wanted.positive || needs.has(text)) return [];
        const given = unified(own.atom, stepOf(wanted.atom.predicate, wanted.atom.args), new Map());
        return given ? this.#filled(task, given, objects).slice(0, 1) : [];
      });
    });
    return calls.sort((a, b) => meanings.of(a).ends.size - meanings.of(b).ends.size);
  }

  #behind(subtask: Atom, from: number, { subtasks, needs }: MethodBody, supplied?: string): MethodBody {
    const own = this.bits.meanings.of(subtask);
    const rest = [...needs].filter(([text]) => text !== supplied && !own.ends.has(text));
    return { from, subtasks: [subtask, ...subtasks], needs: new Map([...own.needs, ...rest]) };
  }

  #withStep(at: number, body: MethodBody, supplied?: string): MethodBody {
    return this.#behind(atom(this.steps[at].operator, ...this.steps[at].args), at, body, supplied);
  }

  /** Goes back from a step. Whatever was brought about last is supplied by the step that did so, or by a task for it. */
  #bodiesUpTo(last: number, task: Signature, aim: Formula): MethodBody[] {
    const ends = Array.from({ length: MOST.trailing + 1 }, (_, i) => last + i).filter((i) => i < this.steps.length);
    const bodies = ends.map((end) => {
      let body: MethodBody = { from: end + 1, subtasks: [], needs: new Map() };
      for (let at = end; at >= last; at--) body = this.#withStep(at, body);
      return body;
    });
    for (const other of this.#suppliersOf(aim, this.#objectsUpTo(last)))
      if (other.predicate !== task.name)
        bodies.push(this.#behind(other, last, { from: last, subtasks: [], needs: new Map() }));
    for (const body of bodies) {
      if (bodies.length >= MOST.bodies || body.subtasks.length >= MOST.subtasks) continue;
      const achieved = [...body.needs].map(([text, need]) => ({ text, need, at: this.#achieverOf(need, body.from) }));
      const latest = maxBy(achieved, ({ at }) => at);
      if (!latest || latest.at < 0) continue;
      const { text, need, at } = latest;
      for (const each of this.#suppliersOf(need, this.#objectsUpTo(at)))
        bodies.push(this.#behind(each, at, body, text));
      bodies.push(this.#withStep(at, body, text));
    }
    return bodies.flatMap((body) => [body, ...this.#ensured(body)]);
  }

  /** The last step before a position that made a condition true, or -1. */
  #achieverOf(need: Formula, before: number): number {
    let at = before - 1;
    while (at >= 0 && this.dynamics.holds(need, this.#states[at])) at--;
    return at;
  }

  /** What happened to hold in this plan may not in the next, so tasks make sure of it: first of all, or just before the first action. */
  #ensured(body: MethodBody): MethodBody[] {
    const objects = body.subtasks.flatMap(({ args }) => args);
    const suppliers = [...body.needs.values()].flatMap((need) => this.#suppliersOf(need, objects).slice(0, 1));
    const all = uniqueBy(suppliers, printFormula);
    const sets = all.length > 1 ? [all, all.toReversed(), ...all.map((each) => [each])] : all.map((each) => [each]);
    const firstAction = body.subtasks.findIndex(({ predicate }) => this.dynamics.operator(predicate));
    return sets.flatMap((tasks) => {
      const isMet = (text: string): boolean => tasks.some((each) => this.bits.meanings.of(each).ends.has(text));
      const needs = new Map([...body.needs].filter(([text]) => !isMet(text)));
      return [...new Set([0, Math.max(0, firstAction)])].map((at) => ({
        ...body,
        needs,
        subtasks: body.subtasks.toSpliced(at, 0, ...tasks),
      }));
    });
  }

  /** Each object becomes a parameter, of the narrowest type that its places ask for. */
  #lifted(name: string, task: Atom, { subtasks, needs }: MethodBody): TaskMethod {
    const { meanings, draft, types } = this.bits;
    const parameters = new Map<string, Typed>();
    for (const { predicate, args } of [task, ...subtasks])
      for (const [i, slot] of (meanings.signatures.get(predicate) as Signature).parameters.entries()) {
        if (namesOf(draft.constants).includes(args[i])) continue;
        const known = parameters.get(args[i]) ?? {
          ...slot,
          name: freshName(slot.name, namesOf([...parameters.values()])),
        };
        parameters.set(args[i], types.within(slot.types, known.types) ? { ...known, types: slot.types } : known);
      }
    const terms = new Map([...parameters].map(([object, parameter]) => [object, parameter.name]));
    return {
      ...chainOf(
        subtasks.map((each) => substituteAtom(each, terms)),
        [...parameters.values()],
      ),
      name,
      task: substituteAtom(task, terms),
      precondition: and([...needs.values()].map((each) => substitute(each, terms))),
    };
  }
}
