import { conjuncts } from "../../pddl/formulas.js";
import type { Mind } from "../mind.js";
import { operate } from "./operations.js";

export function noteWithdrawal({ store, working }: Mind, goal: string): void {
  store.remember({ op: "add", path: ["working", "withdrawing"], value: [...(working.withdrawing ?? []), goal] });
}

/** Drops a goal, or each conjunct of one, that whoever gave it no longer wants. It does not count against the agent. */
export function withdraw(mind: Mind, goal: string, reason: string, cause: number | undefined): void {
  const parts = conjuncts(mind.lexicon.formula(goal)).map((part) => mind.lexicon.name(part));
  for (const name of new Set([goal, ...parts])) {
    const known = mind.state.agenda.find(({ formula, origin }) => formula === name || origin === name);
    if (!known) continue;
    const value = [...(mind.working.withdrawn ?? []), name];
    if (known.standing) mind.store.remember({ op: "add", path: ["working", "withdrawn"], value });
    operate(mind, { operation: "drop", goal: known.formula, reason }, cause);
  }
}

export function dropWithdrawn(mind: Mind): void {
  const { store, working } = mind;
  if (!working.withdrawing) return;
  store.remember({ op: "remove", path: ["working", "withdrawing"] });
  for (const goal of working.withdrawing) withdraw(mind, goal, "the world withdrew it", store.worldEvent);
}
