import { untestedSteps } from "../cognition/assess.js";
import { loadKnowledge } from "../node/memory-file.js";
import type { Recall } from "./reports/pddl.js";

/** Reads a memory for `plan` and `validate`, which load this only if they are given one. */
export function recallFrom(file: string): Recall {
  return (given) => {
    const knowledge = loadKnowledge(file, given);
    return { model: knowledge.model, untestedIn: (problem, steps) => untestedSteps(knowledge, problem, steps) };
  };
}
