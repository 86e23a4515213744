// The states that a task can reach under chance, and the steps between them.
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";

export interface Choice {
  readonly step: Step;
  cost: number;
  readonly outcomes: readonly { readonly chance: number; readonly node: Junction }[];
}

export interface Junction {
  readonly state: State;
  readonly isGoal: boolean;
  moves: Choice[];
  /** How bad it is to be here, such as the expected cost, and the move that has that value. */
  value: number;
  best?: Choice;
}
