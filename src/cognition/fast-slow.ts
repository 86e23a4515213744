import { Arbiter } from "../arbitration/arbiter.js";
import { parseStep, type Step } from "../logic/step.js";
import type { Literal } from "../pddl/formulas.js";
import type { Situation } from "../planning/cases/case-library.js";
import { literalGoalsOf, planBySkills, practise, type Teacher } from "../planning/skills/practice.js";
import { type Skill, tellSkill } from "../planning/skills/skill.js";
import { VirtualClock } from "../support/clock.js";
import type { Random } from "../support/random.js";
import type { PlanResult } from "../trace/inputs.js";
import type { Recorder } from "../trace/recorder.js";
import type { Attempt } from "./attempt.js";
import type { Knowledge } from "./knowledge.js";

const MAX_STRAYS = 100;
/** To save a search, a plan by skills may cost this share more. */
const PRICE_OF_SEARCH = 0.25;
const [BY_SKILLS, BY_SEARCH] = ["a plan by skills", "a plan by search"];

/** What the Plan phase lends to the arbiter for one problem. */
interface PlanningMeans {
  readonly asPlan: (steps: readonly Step[]) => PlanResult;
  readonly search: () => Promise<Attempt>;
  readonly teach: Teacher;
}

/** An answer, and the name by which the model of self knows it. */
interface NamedAnswer {
  readonly name: string;
  readonly result: Attempt;
}

/** One call of the Plan phase, as the arbiter sees it. */
interface Task {
  readonly name: string;
  readonly recalled?: NamedAnswer;
  readonly skilled?: NamedAnswer;
  readonly search: () => Promise<NamedAnswer>;
}

function costOf(result: PlanResult | undefined): number | undefined {
  return result?.outcome === "plan" ? result.cost : undefined;
}

/** Plans of one case differ only in names, so they are told apart by their cost. */
function namedByCost(result: Attempt): NamedAnswer {
  return { name: result.outcome === "plan" ? `a plan of cost ${result.cost}` : "no plan", result };
}

/** Skills are new to each doubling of the goals, so the arbiter checks them against a search again as problems grow. */
function sizeClassOf(goals: readonly Literal[]): string {
  const least = 2 ** Math.floor(Math.log2(goals.length));
  return least === 1 ? "1 goal" : `${least} to ${2 * least - 1} goals`;
}

/** A Plan phase that arbitrates between two fast solvers, stored plans and skills, and a slow planner. */
export class FastSlow {
  readonly #arbiter: Arbiter<Task, NamedAnswer>;

  constructor(
    private readonly knowledge: Knowledge,
    slowName: string,
    private readonly recorder: Recorder,
    random: Random,
  ) {
    // Each search counts as one millisecond, so that the same seed gives the same decisions on any machine.
    const clock = new VirtualClock();
    const solve = ({ search }: Task): Promise<NamedAnswer> => {
      clock.advance(1);
      return search();
    };
    this.#arbiter = new Arbiter({
      // Either has checked its plan against the model by the time that it proposes it.
      fast: [
        { name: "case-based", propose: ({ recalled }) => recalled && { action: recalled, confidence: 1 } },
        { name: "skills", propose: ({ skilled }) => skilled && { action: skilled, confidence: 1 } },
      ],
      slow: [{ name: slowName, solve }],
      stateName: ({ name }) => name,
      actionName: ({ name }) => name,
      self: knowledge.self,
      clock,
      recorder,
      random,
    });
  }

  /** The model of self need know nothing of problems that left no case, or whose case has been forgotten. */
  #forgetStrays(): void {
    const { self, cases } = this.knowledge;
    if (self.states.size <= 2 * cases.size + MAX_STRAYS) return;
    const kept = new Set(cases.cases.map(({ id }) => `case ${id}`));
    for (const name of self.states.keys()) if (name.startsWith("case ") && !kept.has(name)) self.states.delete(name);
  }

  async plan(situation: Situation, means: PlanningMeans): Promise<Attempt> {
    const { cases, skills } = this.knowledge;
    const match = cases.retrieve(situation);
    if (match) return this.#planByCase(situation, means, match.case.id, means.asPlan(match.steps));
    const goals = literalGoalsOf(situation);
    if (!goals) return this.#planByCase(situation, means, cases.nextId++);
    const before = skills.skills;
    const proposed = planBySkills(skills, situation, goals);
    const { attempt, hasPaid } = proposed
      ? await this.#weighSkills(sizeClassOf(goals), means.asPlan(proposed.steps), means)
      : { attempt: await this.#planByCase(situation, means, cases.nextId++), hasPaid: false };
    skills.settle(proposed && hasPaid ? proposed.used : new Set());
    if (!proposed && attempt.outcome === "plan" && skills.takeTurn()) {
      skills.order.observe(goals, attempt.steps.map(parseStep), situation.state, situation.dynamics);
      await practise(skills, situation, goals, means.teach);
    }
    this.#tellChanges(before, skills.skills, attempt.decision);
    return attempt;
  }

  /** A problem is known by the case that fits it, or that it will become. */
  async #planByCase(situation: Situation, means: PlanningMeans, id: number, recalled?: PlanResult): Promise<Attempt> {
    const task = {
      name: `case ${id}`,
      recalled: recalled && namedByCost(recalled),
      search: async (): Promise<NamedAnswer> => namedByCost(await means.search()),
    };
    const { moves } = await this.#arbiter.solve(task, (next, { result }) => ({
      next,
      reward: -(costOf(result) ?? (costOf(recalled) ?? 0) + 1),
      done: true,
    }));
    const [{ action, slow }] = moves;
    const found = action.result;
    const isBetter = found.outcome === "plan" && found.cost < (costOf(recalled) ?? Number.POSITIVE_INFINITY);
    if (slow && isBetter) this.knowledge.cases.retain(situation, found.steps.map(parseStep), id);
    this.#forgetStrays();
    // A search that finds nothing better takes nothing away.
    return { ...(isBetter ? found : (recalled ?? found)), decision: this.#arbiter.lastDecision };
  }

  /** Problems differ, so a reward is minus the cost as a multiple of what search gets. Only a search shows that. */
  async #weighSkills(
    name: string,
    skilled: PlanResult,
    means: PlanningMeans,
  ): Promise<{ attempt: Attempt; hasPaid: boolean }> {
    const { self } = this.knowledge;
    const task = {
      name,
      skilled: { name: BY_SKILLS, result: skilled },
      search: async (): Promise<NamedAnswer> => ({ name: BY_SEARCH, result: await means.search() }),
    };
    const known = self.expectedReward(name, BY_SKILLS);
    const { moves } = await this.#arbiter.solve(task, (next, answer) => ({
      next,
      reward: answer.name === BY_SEARCH ? -1 - PRICE_OF_SEARCH : Number.isFinite(known) ? known : -1,
      done: true,
    }));
    const [{ action, slow }] = moves;
    const [ours, theirs] = [costOf(skilled) as number, costOf(action.result) ?? Number.POSITIVE_INFINITY];
    const ratio = ours === theirs ? 1 : Math.min(ours / theirs, Number.MAX_SAFE_INTEGER);
    if (slow)
      self.learn([
        { state: name, action: BY_SKILLS, next: name, reward: -ratio, slow: false, milliseconds: 0, done: true },
      ]);
    return {
      attempt: { ...(theirs < ours ? action.result : skilled), decision: this.#arbiter.lastDecision },
      hasPaid: ratio <= 1 + PRICE_OF_SEARCH,
    };
  }

  #tellChanges(before: readonly Skill[], after: readonly Skill[], decision: number | undefined): void {
    const told = (some: readonly Skill[], others: readonly Skill[]): string[] =>
      some.filter((skill) => !others.includes(skill)).map(tellSkill);
    const [learned, dropped] = [told(after, before), told(before, after)];
    if (learned.length + dropped.length > 0) this.recorder.record({ type: "skills", learned, dropped }, [decision]);
  }
}
