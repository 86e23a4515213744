import { GoalOrder } from "./goal-order.js";
import type { Skill } from "./skill.js";

/**
 * Matching a skill takes time in every problem, so each problem costs it one credit. A problem that needs it earns it
 * more. A new skill has only its first earnings, so one that is not soon needed again goes.
 */
const CREDIT = { earned: 15, most: 60 };
const MAX_SKILLS = 400;
/**
 * A practice costs about as much as so many searches, and each plan by skills saves one. Past a debt of `free` practices,
 * each further one doubles the number of problems for which it pauses.
 */
const PRACTICE = { searches: 4, free: 10, longestPause: 64 };

/** A skill with its account. */
interface KeptSkill {
  readonly skill: Skill;
  credit: number;
}

/** An agent's skills, and what it knows of whether they pay. */
export class SkillLibrary {
  readonly #kept = new Map<string, KeptSkill>();

  /** @param practice The searches that it has cost and not yet saved, and for how many more problems it pauses. */
  constructor(
    kept: readonly KeptSkill[] = [],
    readonly order: GoalOrder = new GoalOrder(),
    readonly practice: { debt: number; pause: number } = { debt: 0, pause: 0 },
  ) {
    for (const each of kept) this.#kept.set(JSON.stringify(each.skill), each);
  }

  get kept(): KeptSkill[] {
    return [...this.#kept.values()];
  }

  get skills(): Skill[] {
    return this.kept.map(({ skill }) => skill);
  }

  get isEmpty(): boolean {
    return this.#kept.size + this.order.counts.size + this.practice.debt === 0;
  }

  /** @returns Those that were new. */
  add(skills: readonly Skill[]): Skill[] {
    return skills.filter((skill) => {
      const key = JSON.stringify(skill);
      const isNew = !this.#kept.has(key) && this.#kept.size < MAX_SKILLS;
      if (isNew) this.#kept.set(key, { skill, credit: CREDIT.earned });
      return isNew;
    });
  }

  drop(skill: Skill): void {
    this.#kept.delete(JSON.stringify(skill));
  }

  /**
   * Closes the accounts of one problem.
   * @param used The skills behind its plan, if they made one that was good enough.
   */
  settle(used: ReadonlySet<Skill>): void {
    if (used.size > 0) this.practice.debt = Math.max(0, this.practice.debt - 1);
    for (const [key, each] of this.#kept) {
      each.credit = Math.min(CREDIT.most, each.credit - 1 + (used.has(each.skill) ? CREDIT.earned : 0));
      if (each.credit <= 0) this.#kept.delete(key);
    }
  }

  /** Whether to practise on a problem that the skills have failed at. */
  takeTurn(): boolean {
    const { debt, pause } = this.practice;
    const next = Math.min(PRACTICE.longestPause, Math.floor(2 ** (debt / PRACTICE.searches - PRACTICE.free)));
    Object.assign(this.practice, pause > 0 ? { pause: pause - 1 } : { debt: debt + PRACTICE.searches, pause: next });
    return pause === 0;
  }
}
