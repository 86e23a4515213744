// The evidence's part of the score: how a set of methods fares on the problems.

import { METHOD_BITS } from "../learning/priors.js";
import { unconstrainedTask } from "../logic/constraints.js";
import { Dynamics } from "../logic/dynamics.js";
import { type MethodUse, walkTree } from "../logic/hierarchy/walk-tree.js";
import { startOf } from "../logic/start.js";
import type { State } from "../logic/state.js";
import { Universe } from "../logic/universe.js";
import { conjuncts, namesOf } from "../pddl/formulas.js";
import { inserting, withMethods, withoutMethods } from "../pddl/networks.js";
import { and, atom, type Domain, type Operator, type TaskMethod } from "../pddl/syntax.js";
import { stepsIn } from "../pddl/task-tree.js";
import { Budget } from "../planning/embedded/budget.js";
import { embeddedWithin } from "../planning/embedded/embedded-planner.js";
import { HierarchySolver, type TaskAnswer } from "../planning/embedded/hierarchy/hierarchy-solver.js";
import { prefixOf, type TaskExample } from "./examples.js";
import type { TaskMeanings } from "./task-meanings.js";

export interface TrialResult {
  readonly answer: TaskAnswer;
  /** How many items the search took. */
  readonly effort: number;
  readonly bits: number;
}

function checkOf(task: string): string {
  return `${task}:done`;
}

/** One problem, ready to be put to many sets of methods. */
export class MethodTrial {
  readonly domain: Domain;
  readonly universe: Universe;
  readonly start: State;
  readonly problem: TaskExample;

  /** @param meanings If given, a problem with no goal must see each task bring about its end. Doing nothing would solve it otherwise. */
  constructor(
    private readonly draft: Domain,
    readonly example: TaskExample,
    private readonly meanings?: TaskMeanings,
  ) {
    const { domain, problem } = unconstrainedTask(draft, example);
    let { network } = example;
    const checks: Operator[] = [];
    if (meanings && conjuncts(example.goal).length === 0) {
      for (const { name, parameters } of draft.hierarchy?.tasks ?? []) {
        const precondition = and([...meanings.of(atom(name, ...namesOf(parameters))).ends.values()]);
        checks.push({ name: checkOf(name), parameters, precondition, effect: and([]), costs: [] });
      }
      for (const [i, { predicate, args }] of [...network.subtasks.entries()].reverse())
        if (namesOf(checks).includes(checkOf(predicate)))
          network = inserting(network, atom(checkOf(predicate), ...args), i + 1);
    }
    this.domain = { ...domain, operators: [...domain.operators, ...checks] };
    this.problem = { ...problem, network };
    this.universe = new Universe(domain, problem.objects);
    this.start = startOf(problem, domain);
  }

  prefix(count: number): MethodTrial {
    return new MethodTrial(this.draft, prefixOf(this.example, count), this.meanings);
  }

  /** False if the operators plainly cannot reach its goal. */
  async mayBeSolvable(): Promise<boolean> {
    const ask = embeddedWithin().prepare(withoutMethods(this.domain), this.problem);
    const { outcome } = await ask({ state: this.start, goals: conjuncts(this.problem.goal), expansions: 1 });
    return outcome !== "unsolvable";
  }

  async run(methods: readonly TaskMethod[], expansions: number): Promise<TrialResult> {
    const { network, goal } = this.problem;
    const budget = new Budget({ expansions });
    let reached = 0;
    const solver = new HierarchySolver(withMethods(this.domain, methods), this.universe);
    const answer = await solver.solve({ network, goal, state: this.start }, budget, (done) => {
      reached = Math.max(reached, done);
    });
    const effort = budget.expansions;
    const bits =
      answer.outcome === "plan"
        ? METHOD_BITS.effort * Math.log2(1 + effort) + METHOD_BITS.length * Math.log2(1 + stepsIn(answer.tree).length)
        : METHOD_BITS[answer.outcome === "gave-up" ? "gaveUp" : "unsolvable"] +
          METHOD_BITS.taskUndone * (network.subtasks.length - reached);
    return { answer, effort, bits };
  }

  /** Where a plan uses each method, and the state in which it ends. */
  replay(
    methods: readonly TaskMethod[],
    { answer }: TrialResult,
  ): { uses: (MethodUse & { dynamics: Dynamics })[]; end: State } {
    const dynamics = new Dynamics(withMethods(this.domain, methods), this.universe);
    const uses: (MethodUse & { dynamics: Dynamics })[] = [];
    const tree = answer.outcome === "plan" ? answer.tree : [];
    const onUse = (use: MethodUse): void => void uses.push({ ...use, dynamics });
    return { uses, end: walkTree(tree, { at: 0, state: this.start }, dynamics, { onUse }).state };
  }
}
