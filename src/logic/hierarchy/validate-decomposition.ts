import { type DecomposedTask, type Decomposition, isPrimitive } from "../../pddl/decomposition.js";
import { conjuncts, exists, freeVariables, substitute, substituteAtom } from "../../pddl/formulas.js";
import { neighboursIn } from "../../pddl/networks.js";
import { printFormula, printType } from "../../pddl/print.js";
import type { Domain, Formula, Problem, TaskMethod, TaskNetwork } from "../../pddl/syntax.js";
import { maxBy, obtain } from "../../support/collections.js";
import { didYouMean } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import { Dynamics } from "../dynamics.js";
import { Query } from "../query.js";
import { startOf } from "../start.js";
import type { State } from "../state.js";
import { parseStep } from "../step.js";
import { Universe } from "../universe.js";
import { examinePlan, type Validation } from "../validate.js";
import { matchesOf, type NetworkMatch, type ParameterValues, unified } from "./match-network.js";

/** As `Validation`. Where a method is at fault, `task` is the id of its task, or "root". */
export type DecompositionValidation = Validation & { readonly task?: string };

/** A stretch of a plan, by the numbers of steps taken at its two ends. */
interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** A task of the plan, with the stretch that the orderings leave for it. */
interface PlacedTask extends Stretch {
  readonly id: string;
}

interface NetworkFault {
  readonly reason: string;
  readonly unmet?: readonly Formula[];
}

const NO_STEPS: Stretch = { from: Number.POSITIVE_INFINITY, to: 0 };

class DecompositionCheck {
  readonly #tasks: ReadonlyMap<string, DecomposedTask>;
  readonly #methods: ReadonlyMap<string, TaskMethod>;
  /** From the first to the last of each task's own steps. */
  readonly #stretches = new Map<string, Stretch>();
  readonly #queries = new Map<TaskNetwork, Query>();

  constructor(
    private readonly plan: Decomposition,
    private readonly dynamics: Dynamics,
    private readonly states: readonly State[],
  ) {
    this.#tasks = new Map(plan.tasks.map((each) => [each.id, each]));
    this.#methods = new Map(dynamics.domain.hierarchy?.methods.map((each) => [each.name, each]));
  }

  fault(network: TaskNetwork): (NetworkFault & { task: string }) | undefined {
    const misplaced = this.#measure();
    if (misplaced) return misplaced;
    const whole = { id: "root", from: 0, to: this.states.length - 1 };
    for (const todo: PlacedTask[] = [whole]; todo.length > 0; ) {
      const placed = todo.pop() as PlacedTask;
      const found = placed === whole ? this.#place(network, this.plan.roots, new Map(), whole) : this.#open(placed);
      if (Array.isArray(found)) for (const each of found.reverse()) todo.push(each);
      else return { ...found, task: placed.id, reason: `${this.#tell(placed.id, true)}: ${found.reason}` };
    }
    return undefined;
  }

  #tell(id: string, withMethod: boolean = false): string {
    const own = this.#tasks.get(id);
    if (!own) return "the problem's tasks";
    return `${isPrimitive(own) ? "action" : "task"} ${id} ${own.task}${withMethod && own.method ? `, by ${own.method}` : ""}`;
  }

  /** Finds each task's stretch, unless the tasks are no tree. */
  #measure(): (NetworkFault & { task: string }) | undefined {
    const [reached, order] = [new Set<string>(), [...this.plan.roots]];
    for (const id of order) {
      if (reached.size === reached.add(id).size) return { task: id, reason: `${this.#tell(id)} is a subtask twice` };
      for (const each of this.#tasks.get(id)?.subtasks ?? []) order.push(each);
    }
    const stray = this.plan.tasks.find(({ id }) => !reached.has(id));
    if (stray) return { task: stray.id, reason: `${this.#tell(stray.id)} serves none of the problem's tasks` };
    for (const [i, { id }] of this.plan.tasks.filter(isPrimitive).entries())
      this.#stretches.set(id, { from: i, to: i + 1 });
    for (const id of order.reverse()) {
      const own = this.#tasks.get(id)?.subtasks?.map((each) => this.#stretchOf(each));
      if (own)
        this.#stretches.set(
          id,
          own.reduce((a, b) => ({ from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) }), NO_STEPS),
        );
    }
    return undefined;
  }

  #stretchOf(id: string): Stretch {
    return this.#stretches.get(id) ?? NO_STEPS;
  }

  #open(placed: PlacedTask): PlacedTask[] | NetworkFault {
    const { task, method: name, subtasks = [] } = this.#tasks.get(placed.id) as DecomposedTask;
    if (name === undefined) return [];
    const method = this.#methods.get(name);
    if (!method) return { reason: `there is no such method${didYouMean(name, this.#methods.keys())}` };
    const binding = unified(method.task, parseStep(task), new Map());
    return binding
      ? this.#place(method, subtasks, binding, placed)
      : { reason: `that method does ${printFormula(method.task)}` };
  }

  /** Where each subtask may lie, or what is wrong with the first way to match them. */
  #place(
    network: TaskNetwork,
    ids: readonly string[],
    binding: ParameterValues,
    placed: PlacedTask,
  ): PlacedTask[] | NetworkFault {
    const { subtasks } = network;
    if (ids.length !== subtasks.length)
      return { reason: `there should be ${plural(subtasks.length, "subtask")}, and the plan gives ${ids.length}` };
    const tasks = ids.map((id) => parseStep((this.#tasks.get(id) as DecomposedTask).task));
    let fault: NetworkFault | undefined;
    for (const match of matchesOf(network, tasks, binding)) {
      const found = this.#arrange(network, ids, match, placed);
      if (Array.isArray(found)) return found;
      fault ??= found;
    }
    if (fault) return fault;
    let known = binding;
    const i = tasks.findIndex((task, position) => {
      const next = unified(subtasks[position], task, known);
      known = next ?? known;
      return !next;
    });
    return {
      reason: `subtask ${i + 1} should be ${printFormula(substituteAtom(subtasks[i], known))}, and is ${this.#tell(ids[i])}`,
    };
  }

  #arrange(
    network: TaskNetwork,
    listed: readonly string[],
    { positions, binding }: NetworkMatch,
    placed: PlacedTask,
  ): PlacedTask[] | NetworkFault {
    const { universe } = this.dynamics;
    const misfit = network.parameters.find(
      ({ name, types }) => binding.has(name) && !universe.members(types).has(binding.get(name) as string),
    );
    if (misfit) return { reason: `"${binding.get(misfit.name)}" is not an object of type ${printType(misfit.types)}` };
    const [ids, neighbours] = [positions.map((i) => listed[i]), neighboursIn(network)];
    // Orders pass through subtasks that have no steps, so each keeps the one that ends last before it.
    const latest: (string | undefined)[] = [];
    const endOf = (id: string | undefined): number => (id === undefined ? 0 : this.#stretchOf(id).to);
    for (const [i, { before }] of neighbours.entries()) {
      latest[i] = maxBy(
        before.flatMap((each) => [latest[each], ids[each]]),
        endOf,
      );
      if (endOf(latest[i]) > this.#stretchOf(ids[i]).from)
        return { reason: `${this.#tell(latest[i] as string)} must be over before ${this.#tell(ids[i])} begins` };
    }
    const start = this.#startOf(network, binding, {
      from: placed.from,
      to: Math.min(placed.to, this.#stretchOf(placed.id).from, placed.id === "root" ? 0 : placed.to),
    });
    if (typeof start !== "number") return start;
    const ends = ids.map(() => placed.to);
    for (let i = ids.length - 1; i >= 0; i--)
      for (const each of neighbours[i].after) ends[i] = Math.min(ends[i], ends[each], this.#stretchOf(ids[each]).from);
    return ids.map((id, i) => ({ id, from: Math.max(start, endOf(latest[i])), to: ends[i] }));
  }

  /** The first place at which a network's precondition holds. In a total order there is only one to try. */
  #startOf(network: TaskNetwork, binding: ParameterValues, { from, to }: Stretch): number | NetworkFault {
    const { dynamics, states } = this;
    const { parameters, precondition } = network;
    const [bound, free] = [true, false].map((is) => parameters.filter(({ name }) => binding.has(name) === is));
    const query = obtain(this.#queries, network, () => new Query(exists(free, precondition), bound));
    const values = bound.map(({ name }) => binding.get(name) as string);
    for (let at = from; at <= to; at++) if (query.holds(dynamics.scene(states[at]), values)) return at;
    const condition = substitute(precondition, binding);
    const isFalse = (part: Formula): boolean => freeVariables(part).length === 0 && !dynamics.holds(part, states[to]);
    const parts = conjuncts(condition).filter(isFalse);
    const unmet = parts.length > 0 ? parts : [exists(free, condition)];
    return {
      reason: `its precondition ${printFormula(unmet[0])} is false ${to > 0 ? `after step ${to}` : "at the start"}`,
      unmet,
    };
  }
}

/** Checks a plan's steps, then that its methods make them of the problem's tasks, and then the goal. */
export function examineDecomposition(
  domain: Domain,
  { network, ...problem }: Problem & { readonly network: TaskNetwork },
  plan: Decomposition,
): { steps: string[]; validation: DecompositionValidation; unmet: readonly Formula[] } {
  const steps = plan.tasks.filter(isPrimitive).map(({ task }) => task);
  const flat = examinePlan(domain, problem, steps);
  if (!flat.validation.valid && flat.validation.step !== undefined) return { steps, ...flat };
  const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
  const states = [startOf(problem, domain)];
  for (const step of steps) states.push(dynamics.force(states[states.length - 1], parseStep(step)));
  const fault = new DecompositionCheck(plan, dynamics, states).fault(network);
  if (!fault) return { steps, ...flat };
  return { steps, validation: { valid: false, task: fault.task, reason: fault.reason }, unmet: fault.unmet ?? [] };
}
