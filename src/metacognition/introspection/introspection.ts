import { type PlanToJudge, planToJudge } from "../../learning/plans/labelled-plan.js";
import type { Relation } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";
import { InputError } from "../../support/errors.js";
import type { EventData, MentalChange, TraceEvent } from "../../trace/events.js";
import { BLANK, type MentalState } from "../../trace/mental-state.js";
import type { Phase } from "../../trace/phases.js";
import type { Arbitration, Repertoire } from "../../trace/records.js";
import { Beliefs } from "./beliefs.js";
import { Progress } from "./progress.js";

/** One link of the trace: a mental action between two mental states. */
export interface MentalTransition {
  readonly event: number;
  readonly phase: Phase;
  readonly action: string;
  readonly before: MentalState;
  readonly after: MentalState;
}

/** A mental state as the meta level looks at it, with the trace so far. */
export interface View {
  readonly state: MentalState;
  readonly phase: Phase;
  /** The event next to it in the trace. */
  readonly event: number;
  readonly trace: Introspection;
}

/** A fact needs something that release 0.1.0 did not put into its traces. */
export class NotRecorded extends InputError {}

/** What is counted afresh in each episode. */
class Tally {
  readonly progress = new Progress();
  actions = 0;
  probes = 0;
  /** The plans that it has been told should work or fail. */
  plans: readonly PlanToJudge[] | undefined;
  curiosity: number | undefined;
  rehearsal: number | undefined;
  /** The steps that the world's last reply listed. */
  listed: readonly string[] | undefined;
  /** Whether the world has ended the episode. */
  isDone: boolean | undefined;
  /** The planners given up on since a plan was last found for all goals. */
  readonly givenUp = new Set<string>();
  readonly decisions = { fast: 0, slow: 0 };
  decision: Arbitration | undefined;
  /** The weighing of the step last interpreted, until the next phase. */
  weighing: TraceEvent<"weighing"> | undefined;
  /** The size that the evidence has just been found to have grown to, until the next mental action. */
  grownTo: number | undefined;
  /** Likewise, whether other inventions have just been found to explain it better. */
  hasProposal: boolean | undefined;
  /** Likewise, how HDDL's methods have just been weighed. */
  methodWeighing: TraceEvent<"method-weighing"> | undefined;
  isOpenWorld = false;
  /** How an open world's rules have been weighed, until the agent has adopted the best. */
  ruleWeighing: TraceEvent<"rule-weighing"> | undefined;
  death: TraceEvent<"death"> | undefined;
  /** The mental states in which the latest plan was made, and Interpret last ended with the world before its step. */
  planned: MentalState | undefined;
  interpreted: { readonly state: MentalState; readonly previous: State } | undefined;
}

/** All that the meta level knows of cognition. It sees events and nothing else, so a stored trace gives the same facts as a live one. */
export class Introspection {
  readonly beliefs = new Beliefs();
  tally = new Tally();
  /** The mental state as the last event left it. */
  state: MentalState = BLANK;
  cycle = 0;
  configuration: EventData["header"]["configuration"] = {};
  persistent = false;
  method = "";
  /** How often each operator has been repaired in this trace. */
  readonly repairs = new Map<string, number>();
  /** The words that Perceive has reported since the model was last fitted. */
  misfits: readonly string[] = [];
  /** Relations that were worked out, with what they were worked out from. */
  readonly memo = new Map<string, { readonly from: unknown; readonly relation: Relation }>();
  #repertoire: Repertoire | undefined;
  /** The state in which the mental action under way began. Its goal operations are recorded ahead of it. */
  #start: MentalState = BLANK;
  #previous: State = BLANK.world;
  #instruction: number | undefined;
  #transitions: MentalTransition[] = [];
  #reports: TraceEvent<"no-plan">[] = [];

  get repertoire(): Repertoire {
    if (this.#repertoire) return this.#repertoire;
    throw new NotRecorded(
      "a trace of release 0.1.0 does not say what planners, colleagues, costs and generalisations its agent had",
    );
  }

  /** The mental actions since this was last called. */
  takeTransitions(): MentalTransition[] {
    const taken = this.#transitions;
    this.#transitions = [];
    return taken;
  }

  /** Plan's reports since this was last called. */
  takeReports(): readonly TraceEvent<"no-plan">[] {
    return this.#reports.length > 0 ? this.#reports.splice(0) : NO_REPORTS;
  }

  /** For an agent with no meta level, which takes nothing. */
  forgetPhase(): undefined {
    if (this.#transitions.length > 0) [this.#transitions, this.#reports] = [[], []];
  }

  /** Takes in an event, with the mental state after it. */
  see(event: TraceEvent, after: MentalState): void {
    const before = this.state;
    this.cycle = event.cycle;
    if (event.type === "mental") this.#seeAction(event, before, after);
    else this.#seeOther(event, before, after);
    if (
      event.type !== "mental" &&
      event.type !== "episode" &&
      event.type !== "refit" &&
      !(event as MentalChange).changes
    )
      return;
    this.state = after;
    if (event.type !== "goal-operation" || event.meta || this.#isInstructed(event)) this.#start = after;
  }

  #seeAction({ id, phase, action }: TraceEvent<"mental">, before: MentalState, after: MentalState): void {
    const { tally } = this;
    tally.grownTo = undefined;
    tally.hasProposal = undefined;
    tally.methodWeighing = undefined;
    this.#transitions.push({ event: id, phase, action, before: this.#start, after });
    if (phase === "interpret") tally.interpreted = { state: after, previous: this.#previous };
    else tally.weighing = undefined;
    if (action === "perceive") this.#previous = before.world;
    else if (action === "detect-discrepancies") tally.progress.seeOutcome(after, this.#previous);
    else if (action === "insert-goals") tally.progress.seeInsertion(this.#start, after);
    else if (action === "evaluate") tally.progress.seeEvaluation(before, after);
    else if (action === "plan" && after.plan && !before.plan) {
      tally.planned = after;
      if (after.goals === before.goals && tally.givenUp.size > 0) tally.givenUp.clear();
    }
  }

  #seeOther(event: TraceEvent, before: MentalState, after: MentalState): void {
    const { tally } = this;
    this.beliefs.see(event);
    switch (event.type) {
      case "header":
      case "reconfiguration":
        this.persistent =
          this.persistent === this.configuration.persistent ? event.configuration.persistent === true : this.persistent;
        this.configuration = event.configuration;
        this.#repertoire = event.repertoire;
        this.method = event.repertoire?.method ?? String(event.configuration.planner);
        tally.progress.changeCourse();
        break;
      case "episode":
        this.tally = Object.assign(new Tally(), {
          curiosity: event.curiosity,
          rehearsal: event.rehearsal,
          listed: event.applicable,
          isOpenWorld: event.view !== undefined,
        });
        this.persistent = event.persistent ?? this.configuration.persistent === true;
        this.#transitions = [];
        this.#reports = [];
        break;
      case "world":
        if (event.step) tally.actions++;
        if (event.step && event.probe) tally.probes++;
        tally.listed = event.applicable;
        tally.isDone = event.done;
        break;
      case "weighing":
        tally.weighing = event;
        break;
      case "evidence-grown":
        tally.grownTo = event.steps;
        break;
      case "hidden-state":
        tally.hasProposal = true;
        break;
      case "method-weighing":
        tally.methodWeighing = event;
        break;
      case "rule-weighing":
        tally.ruleWeighing = event;
        break;
      case "death":
        tally.death = event;
        break;
      case "misfit":
        this.misfits = [...new Set([...this.misfits, ...event.misfits.map(({ word }) => word)])];
        break;
      case "refit":
        this.misfits = [];
        tally.ruleWeighing = undefined;
        tally.progress.changeCourse();
        break;
      case "instruction":
        this.#instruction = event.id;
        if (event.instruction.kind === "plans") tally.plans = event.instruction.plans.map(planToJudge);
        break;
      case "no-plan":
        this.#reports.push(event);
        break;
      case "diagnosis":
        this.#backdate(before, after);
        break;
      case "repair":
        this.repairs.set(event.repair.operator, (this.repairs.get(event.repair.operator) ?? 0) + 1);
        tally.progress.changeCourse();
        break;
      case "method-change":
        this.method = event.to;
        tally.givenUp.add(event.from);
        tally.progress.changeCourse();
        break;
      case "goal-operation":
        if (event.meta || this.#isInstructed(event)) tally.progress.changeCourse(event.goal);
        break;
      case "arbitration":
        tally.decision = event;
        tally.decisions[event.slow ? "slow" : "fast"]++;
        break;
    }
  }

  #isInstructed({ causes }: TraceEvent): boolean {
    return this.#instruction !== undefined && causes[0] === this.#instruction;
  }

  /** A diagnosis says what was already so when Plan failed, so the expectations about that phase see it. */
  #backdate(before: MentalState, after: MentalState): void {
    const diagnosed = new Map(before.agenda.map((goal, i) => [goal, after.agenda[i]]));
    const mend = (state: MentalState): MentalState => ({
      ...state,
      agenda: state.agenda.map((goal) => diagnosed.get(goal) ?? goal),
    });
    this.#transitions = this.#transitions.map((each) => ({
      ...each,
      before: mend(each.before),
      after: mend(each.after),
    }));
  }
}

const NO_REPORTS: readonly TraceEvent<"no-plan">[] = [];
