import { type Assessment, assessmentOf, type Circumstances } from "../confidence/assessment.js";
import { type UntestedStep, untestedAmong } from "../confidence/untested-steps.js";
import { BUILT_IN_EXPLANATIONS } from "../learning/proposers/all.js";
import { Dynamics } from "../logic/dynamics.js";
import { startOf } from "../logic/start.js";
import { parseStep } from "../logic/step.js";
import { WholeSteps } from "../logic/time/whole-steps.js";
import { Universe } from "../logic/universe.js";
import { isTemporal } from "../pddl/snaps.js";
import type { Problem } from "../pddl/syntax.js";
import type { Knowledge } from "./knowledge.js";
import { assessRules } from "./open-world/assess-rules.js";

/**
 * Says how far the model that an agent believes can be trusted, by all the steps that it has seen.
 * @example
 * const { advice, confidence } = assess(learn(model, runs));
 */
export function assess(knowledge: Knowledge): Assessment {
  return assessIn(knowledge, {});
}

export function assessIn(knowledge: Knowledge, circumstances: Circumstances): Assessment {
  if (knowledge.open.evidence.steps.length > 0) return assessRules(knowledge.open);
  const { testable: _, ...assessment } = fullAssessment(knowledge, circumstances);
  return assessment;
}

export function fullAssessment(knowledge: Knowledge, circumstances: Circumstances): ReturnType<typeof assessmentOf> {
  return assessmentOf(
    knowledge.groundsWith(BUILT_IN_EXPLANATIONS),
    knowledge.inquiry,
    { ...circumstances, methods: knowledge.methodRepairs.map(({ method }) => method) },
    knowledge.trials,
  );
}

/** The steps of a plan for a problem that rest on something which no step has tested, by what an agent has learned. */
export function untestedSteps(knowledge: Knowledge, problem: Problem, steps: readonly string[]): UntestedStep[] {
  const { model } = knowledge;
  const dynamics = new (isTemporal(model) ? WholeSteps : Dynamics)(model, new Universe(model, problem.objects));
  return untestedAmong(steps.map(parseStep), startOf(problem, model), dynamics, knowledge);
}
