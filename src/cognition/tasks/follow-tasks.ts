// Keeps track of how far a decomposition has been carried out.

import { walkTree } from "../../logic/hierarchy/walk-tree.js";
import type { State } from "../../logic/state.js";
import { and } from "../../pddl/syntax.js";
import { stepsIn } from "../../pddl/task-tree.js";
import type { TaskProgress } from "../../trace/agent-state.js";
import { isTaskGoal, type Plan } from "../../trace/mental-state.js";
import type { Attempt } from "../attempt.js";
import type { Mind } from "../mind.js";

const PATH = ["working", "tasks"];

/** Whether the last step was this one, and did all that the model now says it does. */
function hasTaken(step: string, { state, previous, dynamics, lexicon }: Mind): boolean {
  const { lastAction, world } = state;
  if (lastAction?.step !== step || lastAction.probe || lastAction.ok === false) return false;
  const expected = dynamics.force(previous, lexicon.step(step));
  return previous.differences(expected).every((fact) => world.has(fact) === expected.has(fact));
}

/** Goes on from a node, past the methods that can begin now, and notes the tasks that are done by then. */
function advance(mind: Mind, { tree, next, roots, done }: TaskProgress, from: number): void {
  let until = from;
  while (tree[until]?.method !== undefined) until++;
  const { at } = walkTree(tree, { at: from, state: mind.state.world }, mind.dynamics, { until });
  let finished = 0;
  for (let i = next + 1; i <= at; i++) finished += Number(i === tree.length || tree[i].depth === 0);
  const { store } = mind;
  if (at > next) store.remember({ op: "replace", path: [...PATH, "next"], value: at });
  for (const [i, value] of roots.slice(0, finished).entries()) {
    store.remember({ op: "remove", path: [...PATH, "roots", 0] });
    store.remember({ op: "add", path: [...PATH, "done", done.length + i], value });
  }
}

/** A task that has left the agenda may be asked for again. */
export function forgetTasks({ working, store }: Mind, gone: readonly string[]): void {
  const value = working.tasks?.done.filter((each) => !gone.includes(each));
  if (value && gone.some(isTaskGoal)) store.remember({ op: "replace", path: [...PATH, "done"], value });
}

/** Takes in the last step. */
export function followTasks(mind: Mind, progress: TaskProgress): void {
  const node = progress.tree.at(progress.next);
  if (node && node.method === undefined && hasTaken(node.task, mind)) advance(mind, progress, progress.next + 1);
}

/** Takes up a new or a mended decomposition, and returns what its plan says of it. */
export function adoptTasks(mind: Mind, { progress, redone }: NonNullable<Attempt["tasks"]>): Plan["tasks"] {
  mind.store.remember({ op: "add", path: PATH, value: progress });
  mind.knowledge.methodEvidence.repaired ??= new Set();
  advance(mind, progress, progress.next);
  return { tree: progress.tree, from: progress.next, ...(redone && { redone }) };
}

/** Whether the rest of a plan is the rest of its decomposition, and would meet the current goals from a state. */
export function tasksStillWork({ steps, done, tasks }: Plan, mind: Mind, from: State): boolean {
  const { tree, next } = mind.working.tasks as TaskProgress;
  const [own, left] = [stepsIn(tree, tasks?.from).length, stepsIn(tree, next).length];
  const end = walkTree(tree, { at: next, state: from }, mind.dynamics);
  const goals = mind.state.goals.filter((each) => !isTaskGoal(each)).map((each) => mind.lexicon.formula(each));
  const rest = steps.slice(Math.max(own, done)).map((each) => mind.stepOf(each));
  return (
    left === Math.max(0, own - done) && end.at === tree.length && !mind.dynamics.faultOf(rest, end.state, and(goals))
  );
}
