// What `midca-ts` and `midca-ts/browser` both export.
export { Agent } from "./agent/agent.js";
export type { DomainTexts } from "./agent/build-domain.js";
export type { AgentDomain, DomainModule, Measures, Trial, TrialParameters } from "./agent/domain.js";
export { fork } from "./agent/fork/fork.js";
export type { ForkOptions, ForkResult } from "./agent/fork/options.js";
export type { AgentOptions, EpisodeOptions } from "./agent/options.js";
export type { RepairOptions } from "./agent/repair/options.js";
export type { RepairResult } from "./agent/repair/repairer.js";
export type { RepairReport } from "./agent/repair/report.js";
export { Arbiter, type ArbiterOptions, type Trajectory } from "./arbitration/arbiter.js";
export { ModelOfSelf } from "./arbitration/model-of-self.js";
export type { Move, MoveOutcome, TakeAction } from "./arbitration/move.js";
export type { FastSolver, Proposal, SlowSolver, SolverContext } from "./arbitration/solvers.js";
export { assess, untestedSteps } from "./cognition/assess.js";
export type { Edit } from "./cognition/edits.js";
export { Knowledge } from "./cognition/knowledge.js";
export type { MentalAction, MentalContext } from "./cognition/mental-action.js";
export type { AgentSettings } from "./cognition/settings.js";
export type { Assessment } from "./confidence/assessment.js";
export type { UntestedStep } from "./confidence/untested-steps.js";
export type { Doubt } from "./learning/explorers/doubts.js";
export { type FoilProblem, type FoilResult, foil } from "./learning/foil/foil.js";
export type { Assignment, Learner } from "./learning/learner.js";
export { type LogOptions, type LogReport, learnFromLogs } from "./learning/logs/learn-logs.js";
export type { Proposer, SeenStep } from "./learning/proposers/users.js";
export type { Call } from "./logic/logs/call.js";
export { LogChecker, type LogStart } from "./logic/logs/log-checker.js";
export { type Log, textLog } from "./logic/logs/log-reader.js";
export { State, type StateChange } from "./logic/state.js";
export type { Step } from "./logic/step.js";
export { type TimedValidation, validateTimedPlan } from "./logic/time/validate-timed.js";
export { type Validation, validatePlan } from "./logic/validate.js";
export type { MetaAction, MetaActionResult, MetaContext } from "./metacognition/meta-action.js";
export type { MetaXpDefinition, PatternDefinitions } from "./metacognition/patterns.js";
export type { WhyNot, WhyNotOptions } from "./metacognition/questions/answer.js";
export { type Purpose, purposeOf } from "./metacognition/questions/purpose.js";
export { whyNot } from "./metacognition/questions/why-not.js";
export type { Finding } from "./metacognition/review.js";
export { type DraftFile, parseDraft } from "./pddl/draft/read-draft.js";
export { printDomain, printProblem } from "./pddl/print.js";
export { type DomainFile, parseDomain } from "./pddl/read-domain.js";
export { parseOpenProblem } from "./pddl/read-open-problem.js";
export type { TimedStep } from "./pddl/read-plan.js";
export { type ProblemFile, parseProblem } from "./pddl/read-problem.js";
export {
  type Atom,
  and,
  atom,
  type ChanceEffect,
  type Domain,
  type Effect,
  type Expression,
  type Formula,
  not,
  type Objective,
  type Operator,
  type Problem,
} from "./pddl/syntax.js";
export {
  type Planner,
  type PlanningSetting,
  type PlanRequest,
  type PreparedPlanner,
  requestFor,
} from "./planning/planner.js";
export { VirtualClock } from "./support/clock.js";
export { type Diagnostic, ExternalError, InputError, LimitError, MidcaError } from "./support/errors.js";
export { Random } from "./support/random.js";
export type { AgentState } from "./trace/agent-state.js";
export type { TraceEvent } from "./trace/events.js";
export { matchesFilter, type TraceFilter } from "./trace/filter.js";
export type { GoalOperation, GoalOptions, PlanResult } from "./trace/inputs.js";
export type { MentalState, Phase } from "./trace/mental-state.js";
export { newEditsOf } from "./trace/new-edits.js";
export type { Picture, PictureColor } from "./trace/picture.js";
export type { TraceListener } from "./trace/recorder.js";
export type { Bindings, EpisodeResult, ExpectationDefinition, Repair } from "./trace/records.js";
export { stepsOf } from "./trace/replay.js";
export type { TraceStep } from "./trace/step.js";
export { Simulator, type SimulatorOptions } from "./worlds/simulator.js";
export type { Observation, ResetOptions, Turn, World } from "./worlds/world.js";
