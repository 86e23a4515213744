import { atomOf, State, textOf } from "../logic/state.js";
import { isVariable, substituteAtom } from "../pddl/formulas.js";
import type { Domain, Typed } from "../pddl/syntax.js";
import type { Planner, PlanResult } from "../planning/planner.js";
import type { MetaAgenda, MetaGoal } from "./meta-goal.js";
import type { MetaXp } from "./meta-xp.js";

const SECONDS = 60;

/** Plan: finds the steps for a meta goal in the meta-level PDDL domain. */
export class MetaPlanner {
  // A Meta-XP's problems differ only in names, so each is planned for once, with its variables as the objects.
  readonly #plans = new Map<MetaXp, PlanResult>();

  constructor(
    private readonly domain: Domain,
    private readonly planner: Planner,
  ) {}

  async plan(goal: MetaGoal, agenda: MetaAgenda): Promise<void> {
    const known = this.#plans.get(goal.metaXp);
    const result = known ?? (await this.#solve(goal.metaXp));
    this.#plans.set(goal.metaXp, result);
    if (result.outcome !== "plan") {
      agenda.close(
        goal,
        "failed",
        result.outcome === "gave-up"
          ? `the meta-level planner gave up: ${result.reason}`
          : "the meta-level domain has no plan for it",
      );
      return;
    }
    goal.steps = result.steps.map(atomOf).map(({ predicate, args }) => ({
      action: predicate,
      args: args.map((name) => goal.bindings[name.replace(/^the-/, "?")] ?? name),
    }));
    const steps = goal.steps.map(({ action, args }) => textOf(action, args));
    goal.event = agenda.recorder.record(
      { type: "meta-plan", steps, planner: this.planner.name, reused: known !== undefined },
      [goal.event],
    );
  }

  async #solve({ facts, achieve }: MetaXp): Promise<PlanResult> {
    const objects = new Map<string, Typed>();
    for (const { predicate, args } of [...facts, ...achieve]) {
      const { parameters } = this.domain.predicates.find(({ name }) => name === predicate) ?? { parameters: [] };
      for (const [i, term] of args.entries())
        if (isVariable(term))
          objects.set(term, { name: `the-${term.slice(1)}`, types: parameters[i]?.types ?? ["object"] });
    }
    const names = new Map([...objects].map(([term, { name }]) => [term, name]));
    const [init, goals] = [facts, achieve].map((atoms) => atoms.map((atom) => substituteAtom(atom, names)));
    return this.planner.prepare(this.domain, { objects: [...objects.values()] })({
      state: State.of(init),
      goals,
      seconds: SECONDS,
    });
  }
}
