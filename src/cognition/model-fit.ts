import { type Residual, residualsOf } from "../learning/posterior/residuals.js";
import { BUILT_IN_EXPLANATIONS } from "../learning/proposers/all.js";
import { sum } from "../support/collections.js";
import { plural } from "../support/prose.js";
import { finish } from "../support/work.js";
import { nameOfCause } from "../trace/uncertainty-sentences.js";
import type { Knowledge } from "./knowledge.js";

/** How a model does on all the steps that the agent has seen. Each step that it gets wrong is in one of the two lists. */
export interface ModelFit {
  readonly fit: { readonly steps: number; readonly wrong: number };
  /** The steps that nothing accounts for. */
  readonly unexplained: readonly Residual[];
  /** Those that are put down to chance, a wrong reading, an outside cause or a change in the world. */
  readonly excused: readonly Residual[];
}

export function fitOf(knowledge: Knowledge): ModelFit {
  const { inputs } = knowledge.posteriorWith(BUILT_IN_EXPLANATIONS);
  const residuals = knowledge.model.operators.flatMap((operator) => finish(residualsOf(inputs, operator)));
  return {
    fit: {
      steps: sum(knowledge.evidence.of().map(({ occurrences }) => occurrences.length)),
      wrong: sum(residuals.map(({ steps }) => steps)),
    },
    unexplained: residuals.filter(({ cause }) => cause === "unexplained"),
    excused: residuals.filter(({ cause }) => cause !== "unexplained"),
  };
}

export function tellResidual({ operator, cause, text, steps, examples }: Residual): string {
  const blame = cause === "unexplained" ? "" : `, put down to ${nameOfCause(cause)}`;
  return `${operator}, in ${plural(steps, "step")}${blame}: ${text}. For example ${examples.join(", ")}`;
}

/** What a model still gets wrong, a line for each group of steps. */
export function tellFit({ unexplained, excused }: ModelFit): string[] {
  return [
    ...unexplained.map((each) => `unexplained: ${tellResidual(each)}`),
    ...excused.map((each) => `excused: ${tellResidual(each)}`),
  ];
}
