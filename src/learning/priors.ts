// Every prior of the learner. Prices are in bits: of two models that fit equally well, one that is a bit shorter is twice as likely.

/** What it costs to appeal to each kind of explanation in a world that has shown no sign of it. A Meta-XP's `prior` names a row. */
export const CAUSE_BITS: Readonly<Record<string, number>> = {
  "wrong-operator": 0,
  chance: 6,
  outside: 9,
  "wrong-reading": 9,
  unseen: 0,
  change: 9,
  "hidden-state": 5,
  unexplained: 8,
  variation: 6,
  stuck: 7,
};

/** What is left of that price once the cause is known to be at work. */
export const KNOWN_CAUSE_SHARE = 0.25;

/** The prices of edits. Naming a new predicate or fluent, and each of its arguments, costs the choice among those that fit. */
export const EDIT_BITS = {
  /** Taking out what the author wrote, and leaving an operator with no effect at all. */
  removal: 4,
  noEffect: 13,
  /** A rule that ends when the world changes. The date has paid for something to differ. */
  lapse: 1,
  /** A new effect, a new condition, and a change to a written one. */
  effect: 1,
  condition: 2,
  amendment: 2,
  /** For each step of a plan that should work, a precondition less: the looser model makes that plan less likely. */
  looser: 1,
  /** A plan that should fail, and of which every step works: only its goal is missed. */
  goalOnly: 6,
  /** An effect that only brings about what the precondition needs anyway. */
  vacuous: 8,
  /** Turning a written condition into a disjunction, and swapping two parameters. */
  widening: 5,
  swap: 6,
  /** Naming what the operator or an earlier edit has named already. */
  reuse: 1,
  negation: 1,
  connective: 1,
  variable: 0.5,
  /** A variable that no fact ties to the step. */
  unlinked: 2,
  /** An effect on every object of a type. */
  sweeping: 4,
  /** Treating differently what the operator treats alike: two predicates, or two neighbours of which one is left to chance. */
  exception: 3,
  /** An outcome that is another operator's effect. */
  imitation: 3,
  /** That something unreported stops a whole step. For nothing, it would let any effect that comes now and then pass for sure. */
  hiddenSlip: 3,
};

/** The prices of invented state. Naming a step that changes or needs it also costs the choice among those that fit. */
export const INVENTION_BITS = {
  predicate: 6,
  argument: 1,
  role: 1.5,
  /** Needing what the same step changes, and a role that names one object. */
  again: 1,
  constant: 4,
  /** That steps flip a fact or count towards it, and do not just set it. */
  counting: 2,
  /** Facts that do not all start alike. */
  unknownStart: 2,
  /** Saying that a log has lost lines. Their rate is then estimated, but each costs at least so much, or a mere tendency would pass for a rule. */
  lostSteps: 20,
  lostStep: 6,
};

/** The prices of edits to HDDL's methods, beside those above for conditions. An argument also costs the choice among those that fit. */
export const METHOD_BITS = {
  /** Touching a method at all, writing a new one, and one that does not bring about what its task is for. */
  edit: 2,
  method: 6,
  aimless: 6,
  /** A condition that a subtask needs, or that the task aims at, and such a need where a task could see to it instead. */
  obvious: 0.5,
  narrowing: 2.5,
  /** A subtask. Its name costs the choice among all, or less if it supplies what is needed next or a method for the same task has it. */
  subtask: 1,
  supplier: 0,
  familiar: 1,
  /** A new parameter where an old one would fit, and one that no condition then narrows down. */
  variable: 1.5,
  unlinked: 5,
  /** What a draft gives back when a loose end is tied up: a task or action that no method uses, and a parameter that no subtask has. */
  orphan: 5,
  unusedParameter: 1,
  /** A task that is called and has no method. */
  undefinedTask: 12,
  /** A problem that has no plan, one on which the search gave up, and each of its tasks that was not reached. */
  unsolvable: 100,
  gaveUp: 90,
  taskUndone: 10,
  /** For a problem that has a plan: each doubling of the search, and of the plan. */
  effort: 1.5,
  length: 3,
};

/** How many times as much an unlinked effect costs if nothing can undo it. Hardly any domain has a step that destroys everything. */
export const IRREVERSIBLE_FACTOR = 10;

/** The parts of an amount. A fluent is cheaper if it is named like the one that changes, or if the model has that amount elsewhere. */
export const AMOUNT_BITS = {
  one: 3,
  number: 3,
  digit: 1.5,
  fluent: 5.75,
  akin: 3.75,
  familiar: 3.5,
  operation: 3.25,
  assign: 0.5,
  scale: 2,
};

/** The prices in the codes for what a model gets wrong. */
export const MISS_BITS = {
  /** A step that was taken though the model forbids it. Only a wrong reading can excuse that. */
  forbidden: 100,
  /** Any miss, for an agent that has no explanation for it at all. */
  inexcusable: 40,
  /** Each step that is missed with no pattern at all. */
  patternless: 2.5,
  /** Each further atom or value that is missed in the same step. */
  further: 2,
  /** An outcome that differs from the first one in the same hidden context. */
  deviation: 8,
  /** Effects that come, but some cycles late, and the delay of each. */
  late: 3,
  delay: 2,
  /** A precondition that is false only by a reading that was itself a surprise. */
  suspect: 3,
  /** The one step that goes against a written literal, where readings are known to be wrong. It is less than a removal. */
  lone: 1.5,
  /** The time of a wrong reading where they are known to occur, the least for it elsewhere, and one that further looks did not catch. */
  misreadTime: 3,
  firstMisreadTime: 5,
  persistent: 10,
  /** A new number, and each of its digits. */
  number: 4,
  digit: 3.3,
  /** A noisy reading that is five standard deviations off. */
  outlier: 18,
};

/** The code for how long steps took. */
export const DURATION_CODE = {
  /** The standard deviations that durations may have, as shares of the stated one. Each is as likely as the next. */
  spreads: [0.003, 0.01, 0.03, 0.06, 0.12, 0.2, 0.35],
  /** A duration is told to this share of itself, or to the tick of the world's clock if that is coarser. */
  precision: 1e-6,
  /** One that is within this share of the stated one is no surprise, and a clock that rounds may be off by as much. */
  rounding: 0.001,
  /** A duration that nothing foretells is more than x times the stated one with the chance 1 / (1 + x to this power). */
  tail: 2,
  /** One that is more than so many standard deviations off is a surprise. */
  surprise: 3.5,
};

/** Beta priors on rates, as the counts of a few imagined trials. */
export const RATE_COUNTS = {
  miss: { hits: 0.5, misses: 2 },
  outside: { hits: 0.5, misses: 1 },
  slip: { hits: 1, misses: 4 },
  /** That one of a draft's operators is wrong. */
  flaw: { hits: 1, misses: 1 },
  /** That an operator is at fault, where its step turned on a fact out of sight. */
  blame: { hits: 1, misses: 4 },
  /** How many trials the rest of the evidence counts for in an operator's own rate of misses, and of slips. */
  pooledMisses: 30,
  pooledSlips: 10,
};

/** The chance that a literal is a precondition, before any step of its operator is looked at. */
export const LITERAL_CHANCE = {
  /** A true atom that the operator deletes, one named like its parameter, one that the model provides for nothing, one that another operator needs in the same words, any other, and one that it adds. */
  consumed: 0.8,
  namesake: 0.7,
  unused: 0.6,
  familiar: 0.4,
  positive: 0.3,
  produced: 0.02,
  /** What a durative action needs at another time. */
  retimed: 0.8,
  /** A false atom that the operator adds, and any other. */
  fresh: 0.15,
  negative: 0.03,
  /** A false atom, once another about the same objects has been added. */
  sibling: 0.3,
  distinct: 0.04,
  same: 0.01,
  /** A learned condition that is no literal. */
  compound: 0.3,
};

/** A written precondition is trusted as far as the draft's others have stood up: from so many `right` of `all`, and within these bounds. */
export const TRUST = { right: 3, all: 4, least: 0.4, most: 0.85 };

/** The chance that a step is refused for no reason, in a world that has never contradicted itself, and at most. */
export const LEAK = { least: 0.002, most: 0.3 };

/** What is left of that chance if the atom names a constant, repeats a variable, is of the wrong sorts, is used up on the way to another that is needed, has never been possible, or is missing from a wholly trusted draft. */
export const LITERAL_SHARE = { constant: 0.5, repeated: 0.02, illSorted: 0.02, usedUp: 0.1, unseen: 0.1, trusted: 0.2 };

/** How many times likelier a step is to be an operator's first success, for what is true of its arguments. */
export const PATTERN_FACTOR = {
  /** What ties a parameter in, before its rarity: a fact about it, a link to another, what multiplies that if it is out of order or the names are akin, or nothing. */
  property: 0.5,
  link: 0.25,
  reversed: 0.6,
  akin: 4,
  free: 0.5,
  /** Anything that is true, a property that just one object has, and each object that fills a second place. */
  any: 1.2,
  singular: 10,
  repeat: 0.01,
  /** The draft has the atom; another operator needs it in the same words, or only adds or meets it; its last argument is named like it; the operator's name has a word of it; nothing needs its predicate yet, and the same where a step brings it about. */
  written: 100,
  familiar: 12,
  met: 3,
  namesake: 20,
  inName: 3,
  unused: 2,
  orphan: 6,
  /** The odds that the operator needs one of the facts about the same arguments, and any other thing that is true. */
  needed: 1.5,
  incidental: 0.05,
};

/** The chance that something which is true of a refused step stood in its way. */
export const OBSTACLE_CHANCE = 0.01;

/** The chance that a comparison is a precondition. */
export const BOUND_CHANCE = {
  /** What is decreased is at least the amount; what is assigned is below its new value. */
  consumed: 0.7,
  refilled: 0.1,
  /** What is changed stays within a fluent that is like it, or any other. */
  limit: 0.4,
  oddLimit: 0.02,
  /** Any comparison of a fluent with 0, with one that is like it, or with any other. */
  sign: 0.02,
  pair: 0.04,
  oddPair: 0.003,
};

/** The chance of a threshold on a quantity that the operator already compares, on any other, and of a slightly tighter one. */
export const THRESHOLD_CHANCE = { shifted: 0.05, fresh: 0.002, rival: 0.3, tighter: 0.06 };

/** The chance that a world takes a kind of object for a type, where the model does not. */
export const OUTSIDER_CHANCE = { likely: 0.35, possible: 0.1, remote: 0.04, none: 0 };

/** How well a step would account for a change: it was to do the opposite, it names all the fact's objects, or some, or only in passing, or none. */
export const CULPRIT_WEIGHT = { promised: 30, own: 10, shared: 2, passing: 0.5, other: 0.1 };

/** The prices of filling in a damaged recording. They are in nats, since they are added to its log likelihoods. */
export const RECORDING_NATS = {
  /** The least for a new effect, however few atoms there are to choose from, and more for one such as `(on ?x ?x)`. */
  effect: 3.5,
  repeated: 4,
  /** Contradicting an effect that someone wrote, or left out, and an effect that comes only sometimes. */
  edit: 9,
  sometimes: 4,
  /** An atom that has the same value in every step without being a precondition. That must not pass for an effect. */
  habit: 2,
  /** Saying that the recorder errs, the same if no reading undoes itself though many could have, and that it errs at two rates. */
  shown: 6,
  unshown: 20,
  twoRates: 5,
  /** Leaks in a predicate and each one; runs that start elsewhere, and then each predicate that does. */
  leaks: 6,
  leak: 3,
  elsewhere: 10,
  start: 2,
};

/**
 * The odds that a model is not exact, for each unit of each kind of risk that `confidence/risks.ts` finds. They were
 * fitted by maximum likelihood to repairs with budgets of every size: 768 of generated worlds, and 72 of public domains.
 * Those had too few cases of `unseen-guess`, `tie`, `unread-effect` and `no-effect`, which are judgement, as are
 * the three about invented state.
 */
export const RISK_ODDS = {
  "known-wrong": 100,
  "never-worked": 3,
  untried: 3.2,
  unreachable: 0.1,
  "missing-condition": 0.08,
  "needless-condition": 0.15,
  "needless-guess": 2,
  "needless-presumption": 0.2,
  "missing-alternative": 0.8,
  "unseen-effect": 0.07,
  "missing-effect": 0.007,
  "unseen-case": 0.045,
  "unseen-guess": 0.3,
  "untestable-guess": 0.005,
  tie: 0.5,
  "unread-effect": 2,
  "no-effect": 3,
  "elaborate-guess": 1,
  "unproven-chance": 3.3,
  "unknown-rule": 0.4,
  "unknown-case": 0.2,
  "untested-rival": 0.1,
  "unreachable-rival": 0.002,
  "unstated-values": 9,
  /** For each method of HDDL that was edited or added. About one repair in twenty fails on other problems, and one in six in the worst domain. */
  "repaired-method": 0.14,
  /** Its weight is already the odds, by the score. */
  "rival-duration": 1,
};

/** A rule that no likely model has shows in about one in so many steps, where there is one. */
export const STEPS_TO_SHOW = 4;

/** The prices of an open world's rules. */
export const OPEN_WORLD_BITS = {
  /** Naming one effect, saying that a rule works only by chance, and that a change is a step's own though it also comes by itself. */
  effect: 5,
  chance: 8,
  own: 8,
  /** A need: being near something that the agent makes, having some of a stock, a fact, being near anything else, and any other bound. */
  nearMade: 3,
  stock: 5,
  fact: 5,
  near: 8,
  bound: 9,
  /** A need for room in a value that the step raises. */
  room: 6,
  /** More for a need that something be absent or low, and for each doubling of a bound. */
  absence: 3,
  doubling: 2,
  /** That it matters what the agent faces, and each kind that will do. */
  facing: 6,
  kind: 1.5,
  /** Giving a process a cause, and saying when harm is more likely. */
  cause: 10,
  peril: 20,
};
