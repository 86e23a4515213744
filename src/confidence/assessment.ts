import type { Inquiry } from "../learning/explorers/inquiry.js";
import type { InventionGrounds } from "../learning/hidden-state/grounds.js";
import type { RivalTrials } from "../learning/hidden-state/trials.js";
import { type Residual, residualsOf } from "../learning/posterior/residuals.js";
import { RISK_ODDS } from "../learning/priors.js";
import { tellSnap } from "../pddl/snaps.js";
import { maxBy, sum } from "../support/collections.js";
import { rounded } from "../support/odds.js";
import { listOf, plural } from "../support/prose.js";
import { finish } from "../support/work.js";
import { nameOfCause } from "../trace/uncertainty-sentences.js";
import { inventionRisks } from "./invention-risks.js";
import { chanceOfNone, type Risk, type RiskKind, risksOf } from "./risks.js";
import { type ProblemState, sampleStates } from "./sample.js";

/** From this confidence on, a model can be used. */
export const SURE = 0.9;
/** No finite evidence gives more. */
const MOST_CONFIDENCE = 0.99;
/** In a world that errs by itself, it takes about so many steps that nothing accounts for to be sure that the model is at fault. */
const STEPS_TO_CONVICT = 100;
/** No experiment in the given problems can lessen these. */
const BEYOND_EXPERIMENT: readonly RiskKind[] = [
  "known-wrong",
  "unreachable",
  "untestable-guess",
  "tie",
  "unreachable-rival",
  "unstated-values",
  "repaired-method",
];

/** How far a model can be trusted. Each step that it gets wrong is in `unexplained` or in `excused`. */
export interface Assessment {
  /** In plain words: whether the model can be used, and what would most raise the confidence. */
  readonly advice: string;
  /** The probability that the model is exact on problems like those given. */
  readonly confidence: number;
  /** Why the model is known not to work. It is empty if it is not. */
  readonly failures: readonly string[];
  readonly fit: { readonly steps: number; readonly wrong: number };
  /** The steps that nothing accounts for. */
  readonly unexplained: readonly Residual[];
  /** Those that are put down to chance, a wrong reading, an outside cause or a change in the world. */
  readonly excused: readonly Residual[];
}

/** What bears on a model besides the steps that have been seen. */
export interface Circumstances {
  /** The operators that are others' to use. */
  readonly events?: readonly string[];
  /** The first states of problems that may not have been acted in. */
  readonly starts?: readonly ProblemState[];
  /** What else is known to be wrong, as clauses such as "p01 has no working plan". */
  readonly failures?: readonly string[];
  /** How many other models are known to fit just as well. */
  readonly rivals?: number;
  /** The methods of HDDL that were edited or added. */
  readonly methods?: readonly string[];
}

function adviceFor(confidence: number, failures: readonly string[], remedy: string | undefined): string {
  const percent = confidence < 0.01 ? "under 1%" : `${Math.floor(100 * confidence)}%`;
  if (failures.length > 0)
    return `Do not rely on this model: ${failures.join(", and ")} (confidence ${percent}). To mend that, ${remedy}.`;
  const opinion =
    confidence >= SURE
      ? "The model can be used: it is very likely exact"
      : confidence >= 0.5
        ? "Use the model with care: it is more likely exact than not"
        : "Do not rely on this model yet: it may well be wrong";
  const advice = remedy && confidence < MOST_CONFIDENCE ? ` To raise that, ${remedy}.` : "";
  return `${opinion} on problems like these (confidence ${percent}).${advice}`;
}

/** @returns With it, the confidence that counts only the risks which more experiments could lessen. */
export function assessmentOf(
  inputs: InventionGrounds,
  inquiry: Inquiry,
  { events = [], starts = [], failures: others = [], rivals = 0, methods = [] }: Circumstances,
  trials: RivalTrials,
): Assessment & { readonly testable: number } {
  const { model, evidence } = inputs;
  const found = model.operators.flatMap((operator) => finish(residualsOf(inputs, operator)));
  const strange = sum(found.map(({ cause, steps }) => (cause === "unexplained" ? steps : 0)));
  const residuals =
    evidence.observed < 1
      ? found.map((each): Residual => (each.cause === "unexplained" ? { ...each, cause: "wrong-reading" } : each))
      : found;
  const unexplained = residuals.filter(({ cause }) => cause === "unexplained");
  const missed = sum(unexplained.map(({ steps }) => steps));
  const operators = model.operators.filter(({ name }) => !events.includes(name));
  const risks = [
    ...risksOf(operators, { ...inputs, inquiry }, sampleStates(model, operators, evidence, starts)),
    ...inventionRisks(inputs, trials),
    ...methods.map(
      (name): Risk => ({
        kind: "repaired-method",
        weight: 1,
        remedy: `read the method ${name}, and try it on other problems`,
      }),
    ),
  ];
  const worst = maxBy(risks, ({ kind, weight }) => RISK_ODDS[kind] * weight);
  const errs = residuals.some(({ cause }) => cause === "wrong-reading" || cause === "outside");
  const known: Risk = {
    kind: "known-wrong",
    weight: others.length + (errs ? strange / STEPS_TO_CONVICT : strange),
    remedy:
      missed > 0
        ? `have the world report whatever else ${listOf([...new Set(unexplained.map(({ operator }) => operator))])} may depend on`
        : (worst?.remedy ?? "check that each problem can be solved"),
  };
  const failures = [
    ...others,
    ...(missed > 0 ? [`it gets ${plural(missed, "step")} wrong, for no reason that it can express`] : []),
  ];
  const confidence = rounded(Math.min(MOST_CONFIDENCE, chanceOfNone([...risks, known]) / (1 + rivals)));
  return {
    advice: adviceFor(confidence, failures, (failures.length > 0 ? known : worst)?.remedy),
    confidence,
    failures,
    fit: {
      steps: sum(evidence.of().map(({ occurrences }) => occurrences.length)),
      wrong: sum(residuals.map(({ steps }) => steps)),
    },
    unexplained,
    excused: residuals.filter(({ cause }) => cause !== "unexplained"),
    // A model that is known to be wrong gains only from an operator's first success.
    testable: chanceOfNone(
      risks.filter(({ kind }) => (missed > 0 ? kind === "never-worked" : !BEYOND_EXPERIMENT.includes(kind))),
    ),
  };
}

export function tellResidual({ operator, cause, text, steps, examples }: Residual): string {
  const blame = cause === "unexplained" ? "" : `, put down to ${nameOfCause(cause)}`;
  return `${tellSnap(operator)}, in ${plural(steps, "step")}${blame}: ${text}. For example ${examples.join(", ")}`;
}
