import type { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import type { Literal } from "../../pddl/formulas.js";
import { groupBy, obtain } from "../../support/collections.js";
import { ScratchState } from "./scratch-state.js";
import { kindOf, literalKey } from "./skill.js";

/** One kind of goal goes before another once plans have had it so this many times as often as the reverse, and once more. */
const ODDS = 4;

/** A goal's use of an object: the goal's position in its list, and its kind with the object's place in it. */
interface GoalRole {
  readonly goal: number;
  readonly name: string;
}

/** For each object, the roles that it has in goals, by name. */
function rolesIn(goals: readonly Literal[]): GoalRole[][][] {
  const roles = new Map<string, GoalRole[]>();
  for (const [goal, literal] of goals.entries())
    for (const [i, object] of literal.atom.args.entries())
      obtain(roles, object, () => []).push({ goal, name: `${kindOf(literal)}/${i}` });
  return [...roles.values()].map((own) => [...groupBy(own, ({ name }) => name).values()]);
}

/** Calls `visit` for each two goals in which one object has different roles, both ways round. */
function forPairs(goals: readonly Literal[], visit: (a: number, b: number, pattern: string) => void): void {
  for (const groups of rolesIn(goals))
    for (const ours of groups)
      for (const theirs of groups) {
        if (ours === theirs) continue;
        const pattern = `${ours[0].name} ${theirs[0].name}`;
        for (const a of ours) for (const b of theirs) if (a.goal !== b.goal) visit(a.goal, b.goal, pattern);
      }
}

/** Which of two goals about one object comes first, as counted in the plans that search has found. */
export class GoalOrder {
  /** @param counts By two roles, how often the goal with the first was met for good before the other. */
  constructor(readonly counts: Map<string, number> = new Map()) {}

  observe(goals: readonly Literal[], steps: readonly Step[], start: State, dynamics: Dynamics): void {
    const metAt = new Map<string, number>();
    let state = start;
    for (const [time, step] of steps.entries()) {
      const changes = dynamics.changesOf(state, step);
      for (const made of changes ? new ScratchState(state).apply(changes) : []) metAt.set(literalKey(made), time);
      state = dynamics.force(state, step);
    }
    const times = goals.map((goal) => metAt.get(literalKey(goal)) ?? -1);
    forPairs(goals, (a, b, pattern) => {
      if (times[a] < times[b]) this.counts.set(pattern, (this.counts.get(pattern) ?? 0) + 1);
    });
  }

  /** For each goal, the positions of those that come after it. */
  successorsOf(goals: readonly Literal[]): number[][] {
    const successors = goals.map((): number[] => []);
    const count = (pattern: string): number => this.counts.get(pattern) ?? 0;
    const usual = new Set(
      [...this.counts.keys()].filter(
        (pattern) => count(pattern) > ODDS * count(pattern.split(" ").reverse().join(" ")),
      ),
    );
    if (usual.size > 0) forPairs(goals, (a, b, pattern) => void (usual.has(pattern) && successors[a].push(b)));
    return successors;
  }
}
