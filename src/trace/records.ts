// What events carry besides changes to the mental state. The parts that make these need not know of events.

/** How FOIL came to a clause. */
export interface FoilReport {
  readonly clause: string;
  readonly positives: number;
  readonly negatives: number;
  /** A few of them. */
  readonly examples: { readonly positive: readonly string[]; readonly negative: readonly string[] };
  readonly steps: readonly {
    readonly literal: string;
    readonly gain: number;
    readonly positives: number;
    readonly negatives: number;
  }[];
}

/** A change to one operator of the model. */
export interface Repair {
  readonly operator: string;
  /** What differs from the operator just before. */
  readonly change: string;
  /** The operator's PDDL. */
  readonly before: string;
  readonly after: string;
  /** Every difference from the given operator, with the number of steps that call for it and the first few of them. */
  readonly edits: readonly {
    readonly text: string;
    /** False if an earlier repair had made it already. Absent in the traces of release 0.1.0: see `newEditsOf`. */
    readonly isNew?: boolean;
    readonly support: number;
    readonly evidence: readonly { readonly step: string; readonly refused: boolean; readonly event?: number }[];
    readonly foil?: FoilReport;
  }[];
  /** How many experiences it was checked against, and how many atoms, values and refusals it still gets wrong. */
  readonly experiences: number;
  readonly exceptions: number;
  /** Whether the world seems to have changed, so that the operator describes only the steps since then. */
  readonly worldChanged: boolean;
}

export const CAUSES = [
  "wrong-operator",
  "chance",
  "wrong-reading",
  "unseen",
  "outside",
  "change",
  "unexplained",
  "variation",
  "stuck",
] as const;

/** What a surprise may have come from. */
export type Cause = (typeof CAUSES)[number];

/** The rival causes of a surprise, compared by how likely each makes all the evidence. */
export interface Weighing {
  /** The facts that were surprising, and the step that they are put down to if they are put down to any. */
  readonly facts: readonly string[];
  readonly step?: string;
  /** A `Cause`, or the name of a user's proposer. Absent while the evidence cannot tell. */
  readonly verdict?: string;
  /** Why the verdict is not simply the likeliest cause, if it is not. */
  readonly caveat?: string;
  /** The likeliest first. Their chances add up to 1, and `grounds` is what speaks for or against each. */
  readonly rivals: readonly { readonly cause: string; readonly chance: number; readonly grounds: string }[];
}

/** A share of some trials, with its 95% Wilson interval. */
export interface Frequency {
  readonly times: number;
  readonly trials: number;
  readonly low: number;
  readonly high: number;
}

/** How often one outcome of an operator has come, and the chance that the model now gives it. */
export interface OutcomeOdds extends Frequency {
  readonly operator: string;
  readonly effect: string;
  readonly chance: number;
}

/** A change that keeps happening whatever the agent does. Its trials are cycles. */
export interface LearnedEvent extends Frequency {
  readonly name: string;
  /** Its effect, and all of it as a PDDL action. */
  readonly effect: string;
  readonly definition: string;
}

/** A word that a model and its world do not share, or use in different ways. */
export interface Misfit {
  readonly word: string;
  /** The difference, and what fitting the model does about it. */
  readonly text: string;
  readonly remedy: string;
  /** Whether some operator cannot work in that world as it is. */
  readonly isFatal?: boolean;
}

/** A speech act about a goal, from one agent to another. */
export interface Message {
  readonly from: string;
  readonly to: string;
  /** `report` says that the goal is met, and `withdraw` takes a request back. */
  readonly act: "request" | "accept" | "refuse" | "report" | "withdraw";
  readonly goal: string;
  readonly reason?: string;
}

/** How an episode went. A goal is one conjunct of the problem's goal. */
export interface EpisodeResult {
  readonly name: string;
  readonly goals: number;
  readonly achieved: number;
  /** How many goals turn on facts that the agent has not seen, in a world that cannot tell. They do not count as achieved. Absent if none do. */
  readonly unknown?: number;
  readonly rejected: readonly { readonly goal: string; readonly reason: string }[];
  /** The goals that were replaced by easier ones. They do not count as achieved. @optionalWhenStored */
  readonly changed: readonly { readonly goal: string; readonly to: string }[];
  /** How many goals were met that were not the problem's, but came up on the way. @optionalWhenStored */
  readonly alsoMet: number;
  readonly actions: number;
  readonly failedActions: number;
  /** The actions that were taken in order to learn. */
  readonly probes: number;
  readonly cycles: number;
  /** In a task with time: how long it took. */
  readonly time?: number;
  readonly stopped:
    | "achieved"
    | "unknown"
    | "changed"
    | "suspended"
    | "rejected"
    | "lost"
    | "no-plan"
    | "stuck"
    | "max-cycles"
    | "world-done"
    | "interrupted";
  /** The same, as a sentence. */
  readonly reason: string;
}

/** A metacognitive expectation: whenever `before` holds ahead of the mental action, `after` holds behind it. */
export interface ExpectationDefinition {
  readonly name: string;
  readonly before: string;
  readonly action: string;
  readonly after: string;
}

/** A chance to do something useful. It arises when `when` comes to hold after the mental action. */
export interface OpportunityDefinition {
  readonly name: string;
  readonly action: string;
  readonly when: string;
}

/**
 * Words for conditions on cognition, each under a head such as `(stale ?goal)`. A word means a condition, or it counts
 * the ways in which one holds, in its last argument.
 */
export type WordDefinitions = Readonly<Record<string, string | { readonly count: string }>>;

/** One node of a Meta-XP's causal graph. `causes` names the nodes that it leads to. */
export interface MetaXpNode {
  readonly role: "asserted" | "internal" | "pre-xp";
  readonly text: string;
  readonly holds?: string;
  readonly facts: readonly string[];
  readonly causes: readonly string[];
}

/** A meta-explanation pattern, as its file has it. */
export interface MetaXpData {
  /** 1 if absent. From version 2, one open causal path is enough, and the meta plan must undo the blamed node. */
  readonly version?: number;
  readonly name: string;
  readonly expectation: string;
  readonly priority: number;
  /** The proposers whose explanations it brings, and their prior: in bits, or as the name of a built-in cause. */
  readonly proposer?: string | readonly string[];
  readonly prior?: string | number;
  readonly explains: string;
  readonly nodes: Readonly<Record<string, MetaXpNode>>;
  readonly goal: {
    readonly removes: string;
    readonly achieve: readonly string[];
    readonly helped?: { readonly after: string; readonly holds: string };
  };
}

/**
 * The test of SOFAI's Algorithm 1 that settled a decision: the fast solver was `trusted`; the slow one was `out-of-time`;
 * a coin was tossed for `exploration`; or the `gain` was weighed against the cost. With `no-proposal` or `no-slow-solver`
 * there was no choice.
 */
export type ArbitrationTest = "trusted" | "out-of-time" | "exploration" | "gain" | "no-proposal" | "no-slow-solver";

/** One decision between a fast and a slow solver. Each number is absent if the decision was settled before it was needed. */
export interface Arbitration {
  readonly state: string;
  /** What the fast solver proposed, and what was done. */
  readonly proposal?: string;
  readonly action: string;
  readonly solver: string;
  readonly slow: boolean;
  readonly test: ArbitrationTest;
  readonly confidence?: number;
  readonly trust?: number;
  /** The reward so far. */
  readonly reward: number;
  /** The sum of that over all earlier arrivals at this state, divided by the trajectories that visited it. A loop inflates it. */
  readonly averageReward?: number;
  readonly behind?: boolean;
  readonly distrusted?: boolean;
  /** The slow solver's usual time, as a share of the time left. */
  readonly cost?: number;
  /** Null if the proposal has never been tried, so that any gain may be had. */
  readonly gain?: number | null;
  readonly reflection?: number;
}

/** A Meta-XP that fits a failure, with the nodes that lead from the one that it blames to the one that it explains. */
export interface MetaExplanation {
  readonly metaXp: string;
  readonly bindings: Bindings;
  readonly path: readonly string[];
}

/** How often a Meta-XP has helped, and failed to, in one kind of situation. */
export interface TrackEntry {
  readonly situation: string;
  readonly metaXp: string;
  readonly helped: number;
  readonly failed: number;
}

/** What an agent has at its disposal. */
export interface Repertoire {
  /** Its planners, and the one in use. */
  readonly methods: readonly string[];
  readonly method: string;
  readonly colleagues: readonly string[];
  readonly generalisations: Readonly<Record<string, string>>;
  /** For a function, the bounds that a goal may be changed to. */
  readonly settleFor?: Readonly<Record<string, readonly number[]>>;
  /** The operators that are not its own to use. */
  readonly events?: readonly string[];
}

/** The value of each `?variable`. */
export type Bindings = Readonly<Record<string, string>>;

/** An invented predicate or function, and the evidence for it. */
export interface InventionReport {
  readonly predicate: string;
  /** What sets, clears and needs it. */
  readonly meaning: string;
  /** How many of the steps that were learned from turned on it, and how many refusals it accounts for. */
  readonly taken: number;
  readonly refused: number;
}

/** What may be wrong with HDDL's methods. Each is also the name of a proposer. */
export const METHOD_FAULTS = ["wrong-method-precondition", "missing-subtask", "missing-method"] as const;

/** What was wrong with a method. Each is the name of a Meta-XP. */
export type MethodFault = (typeof METHOD_FAULTS)[number];

/** How a method differs from the one that its author wrote. */
export interface MethodRepair {
  readonly method: string;
  readonly task: string;
  readonly fault: MethodFault;
  /** Such as "added the subtask (put-down ?top)". */
  readonly change: string;
  /** Its HDDL. */
  readonly after: string;
}

/** What is learned of an open world: what steps do, what changes by itself, and what kills or pays. Each is a proposer's name. */
export const OPEN_MODEL_PARTS = ["step-rules", "processes", "stakes"] as const;

export type OpenModelPart = (typeof OPEN_MODEL_PARTS)[number];

/** A claim about an open world that the agent has come to make, or no longer makes. */
export interface OpenModelChange {
  readonly part: OpenModelPart;
  readonly text: string;
  readonly isWithdrawn?: true;
}
