// What `midca-ts` and `midca-ts/browser` both export.
export { Agent } from "./agent/agent.js";
export type { DomainTexts } from "./agent/build-domain.js";
export type { AgentDomain, DomainModule, Measures, Trial, TrialParameters } from "./agent/domain.js";
export { fork } from "./agent/fork/fork.js";
export type { ForkOptions, ForkResult } from "./agent/fork/options.js";
export type { Parting, TakenStep } from "./agent/fork/shadow.js";
export type { AgentOptions, EpisodeOptions } from "./agent/options.js";
export type { PlanExample, ProblemSource, RepairOptions, RepairProgress } from "./agent/repair/options.js";
export type { LiteralReport, OperatorReport, Proof, RepairReport } from "./agent/repair/report.js";
export type { RepairResult } from "./agent/repair/workshop.js";
export { Arbiter, type ArbiterOptions, type Trajectory } from "./arbitration/arbiter.js";
export { ModelOfSelf } from "./arbitration/model-of-self.js";
export type { Move, MoveOutcome, TakeAction } from "./arbitration/move.js";
export type { ArbiterSettings } from "./arbitration/real-time.js";
export type { ReflectionOptions } from "./arbitration/reflection.js";
export type { FastSolver, Proposal, SlowSolver, SolverContext } from "./arbitration/solvers.js";
export { assess, untestedSteps } from "./cognition/assess.js";
export type { Edit } from "./cognition/edits.js";
export { Knowledge } from "./cognition/knowledge.js";
export type { AgentView, MentalAction, MentalContext, MentalDraft, PlanQuestion } from "./cognition/mental-action.js";
export type { AgentSettings, ExpectationKind } from "./cognition/settings.js";
export type { Assessment } from "./confidence/assessment.js";
export type { BoundInterval } from "./confidence/rivals.js";
export type { UntestedStep } from "./confidence/untested-steps.js";
export type { CandidateStep } from "./learning/explorers/best-step.js";
export type { Doubt } from "./learning/explorers/doubts.js";
export type { PlannedTry, Survey } from "./learning/explorers/survey.js";
export type { HornClause, HornLiteral, TypedTerm } from "./learning/foil/clause.js";
export { type FoilExample, type FoilProblem, type FoilResult, foil } from "./learning/foil/foil.js";
export type { FoilStep } from "./learning/foil/grow.js";
export type { RelationType } from "./learning/foil/language.js";
export type { Assignment, Learner } from "./learning/learner.js";
export { type LogMisses, type LogOptions, type LogReport, learnFromLogs } from "./learning/logs/learn-logs.js";
export type { LifeCycle } from "./learning/logs/life-cycles.js";
export type { AllowedCause } from "./learning/model/findings.js";
export type { PlanFit } from "./learning/plans/fit-plans.js";
export type { Residual } from "./learning/posterior/residuals.js";
export type { Revision } from "./learning/posterior/revision.js";
export type { Proposer, SeenStep } from "./learning/proposers/users.js";
export type { ObservationCoverage } from "./logic/coverage.js";
export type { Call } from "./logic/logs/call.js";
export { LogChecker, type LogStart } from "./logic/logs/log-checker.js";
export { type Log, textLog } from "./logic/logs/log-reader.js";
export { State, type StateChange } from "./logic/state.js";
export { parseStep, type Step } from "./logic/step.js";
export { type TimedValidation, validateTimedPlan } from "./logic/time/validate-timed.js";
export { type Validation, validatePlan } from "./logic/validate.js";
export type { MetaAdditions } from "./metacognition/library.js";
export type {
  Foresight,
  Learning,
  MetaAction,
  MetaActionResult,
  MetaContext,
  SurveyOptions,
} from "./metacognition/meta-action.js";
export type { MetaXpDefinition, PatternDefinitions } from "./metacognition/patterns.js";
export type { Blockage, PricedPlan, WhyNot, WhyNotOptions } from "./metacognition/questions/answer.js";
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
  type Axiom,
  and,
  atom,
  type ChanceEffect,
  type Comparison,
  type Domain,
  type DurationBound,
  type Effect,
  type Expression,
  type Fluent,
  type Formula,
  type Lottery,
  not,
  type Objective,
  type Operator,
  type Problem,
  type Signature,
  type TaskMethod,
  type TaskNetwork,
  type TimedLiteral,
  type Typed,
  type Update,
} from "./pddl/syntax.js";
export type { TaskNode, TaskTree } from "./pddl/task-tree.js";
export type { PlannerName } from "./planning/choose.js";
export {
  type PddlExtension,
  type PlanLimits,
  type Planner,
  type PlanningSetting,
  type PlanRequest,
  type PreparedPlanner,
  requestFor,
} from "./planning/planner.js";
export { type Clock, VirtualClock } from "./support/clock.js";
export {
  type Diagnostic,
  ExternalError,
  InputError,
  LimitError,
  MidcaError,
  type Source as SourceText,
} from "./support/errors.js";
export { Random } from "./support/random.js";
export type {
  AgentState,
  EpisodeClock,
  GoalRequest,
  MetaGoal,
  MetaMemory,
  MetaStep,
  MetaTrigger,
  RunningStep,
  TaskProgress,
  WorkingMemory,
} from "./trace/agent-state.js";
export type { Level as TraceLevel } from "./trace/classify.js";
export type { EventData, EventDraft, MentalChange, MentalPatch, TraceEvent } from "./trace/events.js";
export { matchesFilter, type TraceFilter } from "./trace/filter.js";
export type { TracePlace } from "./trace/goal-fate.js";
export type {
  AgentRecipe,
  GoalOperation,
  GoalOptions,
  LabelledPlan,
  PlanResult,
  RecordedReply,
  UserInstruction,
  WorldRecipe,
} from "./trace/inputs.js";
export type {
  Discrepancy,
  Explanation,
  Goal,
  GoalObstacle,
  LastAction,
  MentalState,
  OffTime,
  Phase,
  Plan,
  ReadingNoise,
} from "./trace/mental-state.js";
export { newEditsOf } from "./trace/new-edits.js";
export type { Picture, PictureColor } from "./trace/picture.js";
export type { TraceListener } from "./trace/recorder.js";
export type {
  Arbitration,
  ArbitrationTest,
  Bindings,
  Cause,
  EpisodeResult,
  ExpectationDefinition,
  FoilReport,
  Frequency,
  InventionReport,
  LearnedEvent,
  Message,
  MetaExplanation,
  MetaXpData,
  MetaXpNode,
  MethodFault,
  MethodRepair,
  Misfit,
  OpportunityDefinition,
  OutcomeOdds,
  Repair,
  Repertoire,
  TrackEntry,
  Weighing,
  WordDefinitions,
} from "./trace/records.js";
export { stepsOf } from "./trace/replay.js";
export type { TraceStep } from "./trace/step.js";
export {
  type ExogenousOperator,
  type ScriptedEvent,
  type ScriptedGoal,
  Simulator,
  type SimulatorOptions,
} from "./worlds/simulator.js";
export type { Observation, ResetOptions, Turn, World } from "./worlds/world.js";
export type { TimingOptions } from "./worlds/world-clock.js";
