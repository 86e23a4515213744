import type { Goal } from "./mental-state.js";
import type { Message } from "./records.js";

/** The events behind one goal of the agenda. */
interface GoalSources {
  readonly goal: Goal;
  /** What gave it its status, priority and obstacle, and in which cycle. */
  readonly latest: number;
  readonly cycle: number;
  /** The instruction, message or meta step that asked for it, if one did. */
  readonly request?: number;
}

/** Knows which events are about which goal, so that one goal's fate is not put down to another's. */
export class GoalLedger {
  #sources = new Map<string, GoalSources>();
  readonly #claims = new Map<string, number>();
  readonly #requests = new Map<string, number>();

  of(formula: string): GoalSources | undefined {
    return this.#sources.get(formula);
  }

  /** Puts the change that is being made to a goal down to an event about that goal alone, ahead of the one that carries it. */
  claim(formula: string, event: number | undefined): void {
    if (event !== undefined) this.#claims.set(formula, event);
  }

  /** Takes in the agenda as an event has left it. */
  see(agenda: readonly Goal[], event: number, cycle: number): void {
    const sources = new Map<string, GoalSources>();
    for (const goal of agenda) {
      const { formula, status, priority, obstacle } = goal;
      const [last, claim] = [this.#sources.get(formula), this.#claims.get(formula)];
      const isSame = last?.goal.status === status && last.goal.priority === priority && last.goal.obstacle === obstacle;
      sources.set(
        formula,
        isSame ? last : { goal, latest: claim ?? event, cycle, request: last ? last.request : claim },
      );
    }
    this.#sources = sources;
    if (this.#claims.size > 0) this.#claims.clear();
  }

  /** Notes a speech act, and returns the request that it follows from, if this trace has it. */
  follow({ act, goal, from, to }: Message, event: number): number | undefined {
    const isAsker = act === "request" || act === "withdraw";
    const key = isAsker ? `${from} ${to} ${goal}` : `${to} ${from} ${goal}`;
    if (act !== "request") return this.#requests.get(key);
    this.#requests.set(key, event);
    return undefined;
  }
}
