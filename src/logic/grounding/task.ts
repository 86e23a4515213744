/** Fact `f` is true as the literal `2f` and false as `2f + 1`, so `literal ^ 1` negates. */
export type GroundLiteral = number;

export interface GroundEffect {
  readonly condition: readonly GroundLiteral[];
  readonly literals: readonly GroundLiteral[];
}

export interface GroundAction {
  readonly operator: string;
  readonly args: readonly string[];
  readonly cost: number;
  readonly precondition: readonly GroundLiteral[];
  readonly effects: readonly GroundEffect[];
}

export interface GroundAxiom {
  readonly head: number;
  readonly body: readonly GroundLiteral[];
  readonly layer: number;
  readonly recursive: boolean;
}

/**
 * A task over numbered facts in which every condition is a conjunction: each disjunction has become a derived fact.
 * Facts below `basic` make up a state, and the rest are derived from them. Static facts are gone.
 */
export interface GroundTask {
  readonly basic: number;
  readonly facts: number;
  readonly actions: readonly GroundAction[];
  readonly axioms: readonly GroundAxiom[];
}
