import { InputError, type Observation } from "midca-ts";

const ORDER = /^(\d+)\s+(give|withdraw)\s+(\d+-\d+|\(.*\))$/s;

/**
 * Reads a script such as `2 give 4-4; 6 withdraw 4-4`, and returns what the supervisor says in a cycle of any problem.
 * A cell stands for the goal of removing the weed there. Any other goal is written in PDDL.
 */
export function supervisorOf(script: string): (cycle: number) => Pick<Observation, "goals" | "withdrawn"> {
  const orders = script
    .split(";")
    .filter((text) => text.trim())
    .map((text) => {
      const [, cycle, verb, goal] = text.trim().toLowerCase().match(ORDER) ?? [];
      if (!goal || Number(cycle) < 1)
        throw new InputError(
          `supervisor: expected a cycle from 1, "give" or "withdraw", and a cell such as 4-4 or a goal; found "${text.trim()}"`,
        );
      return { cycle: Number(cycle), verb, goal: goal[0] === "(" ? goal : `(not (invasive-at pos${goal}))` };
    });
  return (cycle) => {
    const due = orders.filter((order) => order.cycle === cycle);
    const said = (wanted: string): string[] => due.filter(({ verb }) => verb === wanted).map(({ goal }) => goal);
    return due.length > 0 ? { goals: said("give"), withdrawn: said("withdraw") } : {};
  };
}
