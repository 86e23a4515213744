import type { StateChange } from "../logic/state.js";
import type { Typed } from "../pddl/syntax.js";
import type { AgentRecipe, PlanResult, RecordedReply, UserInstruction } from "./inputs.js";
import type { Phase } from "./phases.js";
import type { Picture } from "./picture.js";
import type {
  Arbitration,
  Bindings,
  Cause,
  EpisodeResult,
  ExpectationDefinition,
  InventionReport,
  LearnedEvent,
  Message,
  MetaExplanation,
  MetaXpData,
  MethodRepair,
  Misfit,
  OpenModelChange,
  OpenModelPart,
  OpportunityDefinition,
  OutcomeOdds,
  Repair,
  Repertoire,
  TrackEntry,
  Weighing,
  WordDefinitions,
} from "./records.js";

export const TRACE_FORMAT = "midca-trace";
export const TRACE_VERSION = 1;

/** One change to the agent's state, as in JSON Patch but with the path as a list. */
export interface MentalPatch {
  readonly op: "add" | "remove" | "replace";
  readonly path: readonly (string | number)[];
  readonly value?: unknown;
}

/** How an event changed the mental state. Both parts are absent if it did not. */
export interface MentalChange {
  readonly changes?: readonly MentalPatch[];
  readonly world?: StateChange;
}

/** What each kind of event says. */
export interface EventData {
  /** The format, the seed, and how the agent was built. */
  header: {
    readonly format: typeof TRACE_FORMAT;
    readonly version: number;
    readonly seed: number;
    readonly configuration: Readonly<Record<string, string | number | boolean>>;
    /** The PDDL of the model at the start. */
    readonly model: string;
    readonly expectations: readonly ExpectationDefinition[];
    readonly metaXps: readonly MetaXpData[];
    // The rest is absent in the traces of release 0.1.0, and in those with no PDDL agent.
    readonly opportunities?: readonly OpportunityDefinition[];
    readonly words?: WordDefinitions;
    readonly repertoire?: Repertoire;
    readonly trackRecord?: readonly TrackEntry[];
    /** Absent too in an excerpt, which cannot be executed again. */
    readonly recipe?: AgentRecipe;
  };
  /** What the agent had learned before this trace: the PDDL that it was first given, and a memory's body unless that is too large. */
  knowledge: { readonly given: string; readonly stored?: unknown };
  /** What the user asked for or changed. */
  instruction: { readonly instruction: UserInstruction; readonly phase: Phase };
  /** The agent after a change of its model or kind. */
  reconfiguration: MentalChange & Pick<EventData["header"], "configuration" | "model" | "metaXps" | "repertoire">;
  /** What a planner said that may not say the same again: a user's, Fast Downward, or the meta level's. */
  "planner-answer": { readonly planner: string; readonly result: PlanResult };
  /** It clears the mental state but for the world, which its change makes the problem's first state. */
  episode: MentalChange &
    RecordedReply & {
      readonly problem: string;
      readonly objects: readonly Typed[];
      readonly goal: string;
      /** The conditions of the problem's `always` constraints, and its true goal if the episode leaves that aside. */
      readonly constraints?: readonly string[];
      readonly passedOver?: string;
      readonly init?: readonly string[];
      /** The problem's `:htn`, as HDDL. */
      readonly network?: string;
      /** The problem's timed literals. */
      readonly timed?: readonly string[];
      readonly values?: Readonly<Record<string, number>>;
      readonly metric?: boolean;
      /** Any other metric, such as `minimize (fuel-used)`. */
      readonly objective?: string;
      readonly persistent?: boolean;
      /** What the problem calls its domain, and the actions that the world lists. */
      readonly domain?: string;
      readonly actions?: readonly string[];
      /** How many actions may go to experiments, in an episode that is curious. */
      readonly curiosity?: number;
      /** Present if the episode is only for learning: how much an experiment must tell, in bits. */
      readonly rehearsal?: number;
      /** What the world was told, if the run said so, and whether the meta cycle was off. */
      readonly seed?: number;
      readonly parameters?: Readonly<Record<string, string | number | boolean>>;
      readonly frozen?: boolean;
      /** Present if an excerpt has it only for what the agent learned in it. */
      readonly earlier?: true;
    };
  /** The episode's result. */
  "episode-end": { readonly result: EpisodeResult };
  /** One mental action. */
  mental: MentalChange & { readonly phase: Phase; readonly action: string };
  /** The step taken, and the world's reply. */
  world: RecordedReply & {
    readonly step: string | null;
    readonly ok?: boolean;
    readonly others?: readonly string[];
    readonly probe?: string;
    /** Present if it waited only to see the outcome of its last step again. */
    readonly look?: true;
    /** Present if the step is the model's invented one for doing nothing, so that the world was asked to wait. */
    readonly waited?: true;
    /** The running step that the world was asked to stop. */
    readonly cancel?: string;
    /** What the world added to the total cost, if it says. */
    readonly charge?: number;
    /** What the step cost, if not 1. */
    readonly cost?: number;
  };
  /** A goal, a step that would achieve it, and the protected goals that the step would undo. */
  "goal-rejected": {
    readonly goal: string;
    readonly reason: string;
    readonly step: string;
    readonly harms: readonly string[];
    /** What had to be learned before the harm could be foreseen. */
    readonly learned?: string;
  };
  /** A goal was changed, suspended, resumed, dropped, reprioritised or delegated. */
  "goal-operation": MentalChange & {
    readonly operation: "change" | "suspend" | "resume" | "drop" | "delegate" | "reprioritise";
    readonly goal: string;
    /** The new goal or priority, or the helper. */
    readonly to?: string;
    readonly reason: string;
    /** Present if the meta level did it. */
    readonly meta?: true;
  };
  /** Plan has accepted a chance of `harm` to a protected goal, for a `gain` in benefit that is net of the expected loss. */
  risk: { readonly goal: string; readonly harm: number; readonly gain: number };
  /** A step, or with none a wait, has broken a constraint that the model did not say it would. */
  breach: { readonly step: string | null; readonly constraint: string };
  /** Interpret has found, from so many `steps`, which change ends an episode in a loss, costs reward or earns it. */
  sign: {
    readonly of: "loss" | "cost" | "gain";
    readonly change: string;
    readonly steps: number;
    readonly reward?: number;
    /** The goal that Interpret formed from a gain. */
    readonly goal?: string;
  };
  /** Act has not taken a step of the plan, for the sake of a limit that the user set. */
  withheld: { readonly step: string; readonly reason: string };
  /** A speech act sent or received. */
  message: Message & { readonly heard: boolean };
  /** A plan that a planner proposed, and where it fails. */
  "invalid-plan": { readonly planner: string; readonly steps: readonly string[]; readonly reason: string };
  /** The fast solver has gained skills by practice, or lost some that did not pay. */
  skills: { readonly learned: readonly string[]; readonly dropped: readonly string[] };
  /** Plan found nothing for these `goals` when it asked for those that are `achieved` and those `asked`. */
  "no-plan": {
    readonly goals: readonly string[];
    readonly asked: readonly string[];
    readonly outcome: "unsolvable" | "gave-up";
  };
  /** Perceive has heard words that the model does not share. */
  misfit: { readonly misfits: readonly Misfit[] };
  /** The meta level has put the model into the world's words, or has given it these `inventions` or repairs of `methods` in place of any earlier. */
  refit: MentalChange & {
    readonly model: string;
    readonly inventions?: readonly InventionReport[];
    readonly methods?: readonly MethodRepair[];
    /** For an open world: how the new model's claims differ. With none, only its counts are new. */
    readonly rules?: readonly OpenModelChange[];
  };
  /** The meta level has found the model that best fits so many `steps` in an open world. It differs from the agent's in these `parts`. */
  "rule-weighing": { readonly steps: number; readonly parts: readonly OpenModelPart[] };
  /** A life has ended as a `value` ran out. `losses` are the points that it has lost since it was last full. */
  death: { readonly value: string; readonly losses: readonly { readonly cause: string; readonly points: number }[] };
  /** The meta level has scored HDDL's methods on some `problems`, since tasks had no plan or since these `operators` were repaired. */
  "method-weighing": {
    readonly operators?: readonly string[];
    readonly problems: number;
    /** The score of the methods as they were written, and of the best that were found, with how many problems each solves. */
    readonly written: { readonly bits: number; readonly solved: number };
    readonly best: { readonly bits: number; readonly solved: number };
    /** How the best differ from the written ones. It is absent if they are the model's already. */
    readonly repairs?: readonly MethodRepair[];
  };
  /** The evidence is shortest with these invented words, and they are not the model's. */
  "hidden-state": { readonly words: readonly string[] };
  /** The meta level has found that some goals with no plan would have one, were these resources plentiful. */
  diagnosis: MentalChange & { readonly goals: readonly string[]; readonly resources: readonly string[] };
  /** The evidence has grown to so many steps, much more than when its rates were last worth counting. */
  "evidence-grown": { readonly steps: number };
  /** `rivals` are the Meta-XPs that fit, in the order in which they are to be tried. */
  "expectation-failure": {
    readonly expectation: string;
    readonly action: string;
    readonly bindings: Bindings;
    readonly rivals?: readonly MetaExplanation[];
  };
  /** A condition that starts the meta cycle though nothing has failed, and the Meta-XPs that fit. */
  opportunity: {
    readonly opportunity: string;
    readonly bindings: Bindings;
    readonly rivals: readonly MetaExplanation[];
  };
  /** The failure that is its cause needs no meta goal of its own. */
  "meta-covered": { readonly reason: string };
  /** A failure for which no meta goal was found. */
  "unexplained-failure": { readonly expectation: string; readonly reason: string };
  /** The Meta-XP that was accepted. */
  "meta-explanation": { readonly metaXp: string; readonly bindings: Bindings; readonly path?: readonly string[] };
  /** The goal that a Meta-XP has set. */
  "meta-goal": { readonly goal: string; readonly removes: string };
  /** The meta actions that will achieve it. */
  "meta-plan": { readonly steps: readonly string[]; readonly planner: string; readonly reused: boolean };
  /** One of those, carried out. */
  "meta-step": { readonly step: string };
  /** What became of the meta goal. */
  "meta-outcome": {
    readonly goal: string;
    readonly outcome: "achieved" | "failed" | "moot" | "abandoned";
    readonly reason: string;
    readonly metaXp?: string;
    /** The kind of failure, under which the track record counts this outcome. */
    readonly situation?: string;
  };
  /** An operator's PDDL before and after, and its edits with their evidence. */
  repair: MentalChange & { readonly repair: Repair };
  /** The meta level has compared the causes that the latest surprise may have. */
  weighing: Weighing;
  /** It acts on a verdict, or with no `cause` on the lack of one. */
  conclusion: MentalChange & { readonly cause?: Cause; readonly text: string };
  /** An operator has new odds. `after` is its PDDL. */
  odds: MentalChange & { readonly operator: string; readonly after: string; readonly odds: readonly OutcomeOdds[] };
  /** All the outside changes that it knows to recur, when they have become other ones. */
  "learned-events": { readonly events: readonly LearnedEvent[] };
  /** Steps to be taken in order to learn something. */
  probe: MentalChange & { readonly steps: readonly string[]; readonly purpose: string };
  /** Goals that were set aside are pending again. */
  reconsider: MentalChange;
  /** A fast or slow decision, with the numbers behind it. */
  arbitration: Arbitration;
  /** The end of one attempt at a problem of several decisions. One that was not `kept` overran, and starts again. */
  trajectory: {
    readonly moves: number;
    readonly slowMoves: number;
    readonly reward: number;
    readonly done: boolean;
    readonly kept: boolean;
    /** The moves that broke any constraint, numbered from 1, each with how many it broke and its own reward. */
    readonly violations?: readonly { readonly move: number; readonly count: number; readonly reward: number }[];
    readonly picture?: Picture;
  };
  /** The result of an arbiter's reflection. */
  reflection: { readonly replayed: number; readonly slowCalls: number; readonly value: number };
  /** Something said in a conversation. A `relayed` turn is a Reasoner's own words, and a `broken` one was cut off. */
  turn: { readonly speaker: "user" | "talker"; readonly text: string; readonly relayed?: true; readonly broken?: true };
  /** The Talker waited for the Reasoners before it spoke. */
  wait: { readonly reason: string; readonly milliseconds: number };
  /** A Reasoner's thought, tool call or failure. */
  reasoning: { readonly reasoner: string; readonly kind: "thought" | "tool" | "failure"; readonly text: string };
  /** The parts of the belief that changed. A `stale` write came too late, and changed nothing. */
  belief: { readonly reasoner: string; readonly fields: Readonly<Record<string, unknown>>; readonly stale?: true };
  /** A switch of planner. */
  "method-change": { readonly from: string; readonly to: string };
}

/** An event of one kind, before the recorder has numbered it. */
export type EventDraft<K extends keyof EventData = keyof EventData> = {
  [T in K]: { readonly type: T } & EventData[T];
}[K];

/** One line of a trace. `causes` are the ids of earlier events, the most direct first. */
export type TraceEvent<K extends keyof EventData = keyof EventData> = EventDraft<K> & {
  readonly id: number;
  /** Counted from 1 within each episode. */
  readonly cycle: number;
  readonly causes: readonly number[];
  /** The changes to working memory and the meta agenda since the last event that had any. */
  readonly memory?: readonly MentalPatch[];
};
