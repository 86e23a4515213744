import type { State } from "../../logic/state.js";
import { obtain } from "../../support/collections.js";
import type { Goal, MentalState } from "../../trace/mental-state.js";

function raise<K>(counts: Map<K, number>, key: K): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** Whether an episode is getting anywhere, as its trace shows. Progress is meeting a goal for the first time since it was asked for. */
export class Progress {
  /** How often each step was refused or did nothing. */
  readonly failures = new Map<string, number>();
  /** How often each goal was wanted again after it had been met, without being asked for again. */
  readonly undone = new Map<string, number>();
  /** For a goal, how many times in a row meeting it has undone each other goal. */
  readonly undid = new Map<string, Map<string, number>>();
  /** The goals that have been met and could be undone, as they were then. */
  readonly held = new Map<string, Goal>();
  cyclesWithout = 0;
  idleCycles = 0;
  /** By the state's hash, since the last progress or change of course. */
  readonly #visits = new Map<number, number>();
  readonly #everMet = new Set<string>();
  #justUndone: string[] = [];

  visitsTo(world: State): number {
    return this.#visits.get(world.hash) ?? 0;
  }

  /** What went before says little about a new model, planner or agenda. */
  changeCourse(goal?: string): void {
    this.#visits.clear();
    if (goal !== undefined) this.undid.delete(goal);
  }

  seeOutcome({ lastAction, discrepancies, world }: MentalState, previous: State): void {
    this.idleCycles = lastAction?.step === null ? this.idleCycles + 1 : 0;
    if (!lastAction?.step) return;
    const failed =
      lastAction.ok === false ||
      discrepancies.some(({ kind }) => kind === "refusal" || (kind === "change" && world.equals(previous)));
    if (failed) raise(this.failures, lastAction.step);
  }

  seeInsertion(before: MentalState, after: MentalState): void {
    if (before.agenda === after.agenda) return;
    for (const { formula, raised } of after.agenda.slice(before.agenda.length)) {
      if (raised && this.held.has(formula)) this.#undo(formula);
      if (raised) continue;
      this.held.delete(formula);
      this.#everMet.delete(formula);
    }
  }

  seeEvaluation(before: MentalState, after: MentalState): void {
    const met = before.agenda === after.agenda ? [] : this.#compare(before.agenda, after.agenda);
    this.cyclesWithout++;
    for (const goal of met) {
      const { formula, standing, raised } = goal;
      if (!this.#everMet.has(formula)) {
        this.cyclesWithout = 0;
        this.#visits.clear();
      }
      // Any other goal is done with once it is met.
      if (!standing && !raised) continue;
      const victims = obtain(this.undid, formula, () => new Map());
      for (const other of victims.keys()) if (this.held.has(other)) victims.delete(other);
      for (const other of this.#justUndone) raise(victims, other);
      if (victims.size === 0) this.undid.delete(formula);
      this.#everMet.add(formula);
      this.held.set(formula, goal);
    }
    if (this.#justUndone.length > 0) this.#justUndone = [];
    const { lastAction, world } = after;
    const isBadLuck = after.explanations.length > 0 && after.explanations[0].learned === "chance";
    if (!lastAction || (lastAction.step && !lastAction.probe && !isBadLuck)) raise(this.#visits, world.hash);
  }

  /** Notes the goals that were undone, and returns those that were met. */
  #compare(before: readonly Goal[], after: readonly Goal[]): Goal[] {
    const statuses = new Map(
      after.filter((goal, i) => goal !== before[i]).map(({ formula, status }) => [formula, status]),
    );
    return before.filter((goal, i) => {
      if (goal === after[i]) return false;
      const holds = (statuses.get(goal.formula) ?? "achieved") === "achieved";
      if (goal.status === "achieved" && !holds) this.#undo(goal.formula);
      return goal.status !== "achieved" && holds;
    });
  }

  #undo(goal: string): void {
    this.held.delete(goal);
    this.#justUndone.push(goal);
    raise(this.undone, goal);
  }
}
