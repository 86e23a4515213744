import { observedIn, othersNearby } from "../../cognition/hindsight.js";
import { predicts } from "../../learning/evidence/errors.js";
import { hadNoEffect, type Observed } from "../../learning/evidence/transition.js";
import { isMisjudged } from "../../learning/plans/labelled-plan.js";
import { readingIn, State, textOf } from "../../logic/state.js";
import { parseStep, textsOf } from "../../logic/step.js";
import { fluentText, isValueFact } from "../../logic/valuation.js";
import { conjuncts, fluentsComparedIn, namesOf } from "../../pddl/formulas.js";
import { groupBy, uniqueBy } from "../../support/collections.js";
import { tellTime } from "../../trace/mental-sentences.js";
import { type Goal, goalsWith, type MentalState, unexplained } from "../../trace/mental-state.js";
import { PHASES } from "../../trace/phases.js";
import type { View } from "./introspection.js";

/** What kind of thing an argument of a fact is. */
export type Sort =
  | "goal"
  | "step"
  | "fact"
  | "operator"
  | "state"
  | "method"
  | "agent"
  | "number"
  | "name"
  | "phase"
  | "status"
  | "obstacle"
  | "discrepancy"
  | "truth"
  | "speed"
  | "cause";

/** The sorts whose members are known beforehand, so that a misspelt one is an error. */
export const MEMBERS: Readonly<Partial<Record<Sort, readonly string[]>>> = {
  phase: PHASES,
  status: ["pending", "achieved", "rejected", "unplanned", "lost", "suspended", "delegated"],
  obstacle: ["model", "conflict", "resource", "budget", "search", "invalid-plans"],
  discrepancy: ["change", "refusal", "acceptance"],
  truth: ["true", "false"],
  speed: ["fast", "slow"],
};

type FactRow = readonly (string | number)[];

/** A kind of fact that is read straight off the trace. All other words are defined from these. */
export interface Primitive {
  readonly sorts: readonly Sort[];
  /** `head` is the predicate or operator that the asker is after, if that is known. */
  rows(view: View, head?: string): readonly FactRow[];
  /** The value that its rows depend on alone, if they are worth keeping while that stays the same. */
  from?(view: View): unknown;
}

const NONE: readonly FactRow[] = [];

const facts = (sorts: readonly Sort[], rows: Primitive["rows"]): Primitive => ({ sorts, rows });
const flag = (test: (view: View) => unknown): Primitive => facts([], (view) => (test(view) ? [[]] : NONE));
const value = (sort: Sort, of: (view: View) => string | number | null | undefined): Primitive => ({
  sorts: [sort],
  from: of,
  rows: (view) => {
    const found = of(view);
    return found === undefined || found === null ? NONE : [[found]];
  },
});
const list = (sort: Sort, of: (view: View) => Iterable<string>): Primitive =>
  facts([sort], (view) => [...of(view)].map((each) => [each]));
const ofGoals = (sorts: readonly Sort[], rows: (goal: Goal, view: View) => readonly FactRow[]): Primitive => ({
  sorts: ["goal", ...sorts],
  from: ({ state }) => state.agenda,
  rows: (view) => view.state.agenda.flatMap((goal) => rows(goal, view).map((row) => [goal.formula, ...row])),
});
const maybe = (found: string | undefined): readonly FactRow[] => (found === undefined ? NONE : [[found]]);
/** A goal that was met and has left the agenda is still weighed against the others. */
const worth = (of: (goal: Goal) => number): Primitive =>
  facts(["goal", "number"], ({ state, trace }) =>
    uniqueBy([...state.agenda, ...trace.tally.progress.held.values()], ({ formula }) => formula).map((goal) => [
      goal.formula,
      of(goal),
    ]),
  );

function lastExperience({ trace }: View): Observed | undefined {
  const { interpreted } = trace.tally;
  if (!interpreted?.state.lastAction?.step) return undefined;
  return observedIn(
    { dynamics: trace.beliefs.dynamics, previous: interpreted.previous, stepOf: parseStep },
    interpreted.state,
  );
}

/** Sorted, since the order of a state's facts depends on how it was reached. */
function believed({ state, trace }: View, head: string | undefined): string[] {
  const { dynamics } = trace.beliefs;
  const known = dynamics.scene(state.world).facts;
  return (head ? [head] : namesOf(dynamics.domain.predicates))
    .flatMap((name) => [...known.relation(name).tuples()].map((args) => textOf(name, args)))
    .sort();
}

/** Of the goals still pending, the first that the latest plan was to meet. */
function aimedAt({ state, trace }: View): string[] {
  const { planned } = trace.tally;
  if (!planned?.plan) return [];
  const { dynamics, lexicon } = trace.beliefs;
  const wanted = new Set(goalsWith(planned, "pending"));
  const goals = goalsWith(state, "pending").filter((goal) => wanted.has(goal));
  let { world } = planned;
  for (const step of planned.plan.steps) {
    world = dynamics.force(world, lexicon.step(step));
    const met = goals.find((goal) => dynamics.holds(lexicon.formula(goal), world));
    if (met) return [met];
  }
  return [];
}

/** The operators of which the world lists other steps than the model allows. */
function misjudged({ state, trace }: View): string[] {
  const { listed, isDone } = trace.tally;
  const { dynamics, lexicon } = trace.beliefs;
  const isWon = (): boolean =>
    state.agenda.every(({ formula }) => dynamics.holds(lexicon.formula(formula), state.world));
  if (!listed || (isDone && isWon())) return [];
  const steps = groupBy(new Set(listed), (text) => parseStep(text).operator);
  return dynamics.domain.operators
    .filter((operator) => {
      const own = steps.get(operator.name) ?? [];
      const allowed = textsOf(dynamics.applicable(state.world, [operator], own.length + 1));
      return (
        !trace.repertoire.events?.includes(operator.name) &&
        (allowed.length !== own.length || allowed.some((step) => !own.includes(step)))
      );
    })
    .map(({ name }) => name);
}

/** Each fluent that nothing accounts for, with the value that it has and the one that was expected. */
function offValues({ discrepancies, explanations }: MentalState): FactRow[] {
  return discrepancies.flatMap(({ added, deleted, kind }) => {
    const expected = State.of(deleted.filter(isValueFact));
    const seen = unexplained({ kind, added, deleted: [] }, explanations).filter(isValueFact).map(readingIn);
    return seen.map((each) => [fluentText(each), each.value, expected.value(fluentText(each)) ?? "none"]);
  });
}

const kebab = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const PRIMITIVES: ReadonlyMap<string, Primitive> = new Map(
  Object.entries<Primitive>({
    "mental-state": value("state", ({ event }) => `s${event}`),
    "at-phase": value("phase", ({ phase }) => phase),
    cycle: value("number", ({ trace }) => trace.cycle),
    setting: facts(["name", "name"], ({ trace }) =>
      Object.entries({ ...trace.configuration, persistent: trace.persistent }).map(([name, each]) => [
        kebab(name),
        String(each),
      ]),
    ),

    believes: facts(["fact"], (view, head) => believed(view, head).map((fact) => [fact])),
    discrepancy: {
      ...list("discrepancy", ({ state }) => state.discrepancies.map(({ kind }) => kind)),
      from: ({ state }) => state.discrepancies,
    },
    surprise: facts(["fact", "truth"], ({ state }) =>
      state.discrepancies.flatMap(({ added, deleted }) => [
        ...added.map((fact) => [fact, "true"]),
        ...deleted.map((fact) => [fact, "false"]),
      ]),
    ),
    "accounts-for": facts(["step", "fact"], ({ state }) =>
      state.explanations.flatMap(({ event, accountsFor }) => accountsFor.map((fact) => [event, fact])),
    ),
    misfit: { ...list("name", ({ trace }) => trace.misfits), from: ({ trace }) => trace.misfits },
    "world-lists-steps": flag(({ trace }) => trace.tally.listed),
    misjudged: { ...list("operator", misjudged), from: ({ trace }) => trace.tally.listed && {} },
    "misjudged-plan": {
      ...list("name", ({ trace }) =>
        namesOf(trace.tally.plans?.filter((each) => isMisjudged(each, trace.beliefs.dynamics.domain)) ?? []),
      ),
      from: ({ trace }) => trace.tally.plans && trace.beliefs.dynamics,
    },
    verdict: value("cause", ({ trace }) => trace.tally.weighing?.verdict),
    "cause-chance": facts(
      ["cause", "number"],
      ({ trace }) => trace.tally.weighing?.rivals.map(({ cause, chance }) => [cause, chance]) ?? NONE,
    ),
    weighed: list("fact", ({ trace }) => trace.tally.weighing?.facts ?? []),
    "suspect-step": facts(["step", "operator"], ({ trace }) => {
      const step = trace.tally.weighing?.step;
      return step ? [[step, parseStep(step).operator]] : NONE;
    }),
    "evidence-grown": value("number", ({ trace }) => trace.tally.grownTo),
    "hidden-state-found": flag(({ trace }) => trace.tally.hasProposal),
    "method-fault": facts(
      ["name", "name"],
      ({ trace }) => trace.tally.methodWeighing?.repairs?.map(({ fault, method }) => [fault, method]) ?? NONE,
    ),
    "outdates-methods": {
      ...list(
        "operator",
        ({ trace: { tally } }) => (tally.methodWeighing?.repairs && tally.methodWeighing.operators) ?? [],
      ),
      from: ({ trace }) => trace.tally.methodWeighing,
    },
    "in-open-world": {
      ...flag(({ trace }) => trace.tally.isOpenWorld),
      from: ({ trace }) => trace.tally.isOpenWorld || undefined,
    },
    "rules-weighed": value("number", ({ trace }) => trace.tally.ruleWeighing?.steps),
    "better-rules": list("name", ({ trace }) => trace.tally.ruleWeighing?.parts ?? []),
    died: value("fact", ({ trace }) => trace.tally.death?.value),
    "changed-unseen": list("fact", ({ state }) => state.lastAction?.unseen ?? []),
    discovered: list("fact", ({ state }) => state.lastAction?.discovered ?? []),
    misread: list("fact", ({ state }) => state.lastAction?.misread ?? []),
    unsteady: {
      ...list("name", ({ state }) => Object.keys(state.lastAction?.unsteady ?? {})),
      from: ({ state }) => state.lastAction?.unsteady,
    },
    "off-value": facts(["fact", "number", "number"], ({ state }) => offValues(state)),
    "slip-found": {
      ...flag(
        ({ trace, state }) =>
          trace.tally.weighing?.verdict === "chance" &&
          state.discrepancies.every((each) => unexplained(each, state.explanations).length === 0),
      ),
      from: ({ trace }) => trace.tally.weighing,
    },
    "off-time": {
      ...facts(
        ["step", "number", "number"],
        ({ state }) =>
          state.lastAction?.offTime
            ?.slice(0, 1)
            .map(({ step, elapsed, expected }) => [step, tellTime(elapsed), tellTime(expected)]) ?? NONE,
      ),
      from: ({ state }) => state.lastAction?.offTime,
    },
    mistimed: {
      ...list("operator", ({ state }) => state.lastAction?.misjudged?.map((step) => parseStep(step).operator) ?? []),
      from: ({ state }) => state.lastAction?.misjudged,
    },
    "other-agent-nearby": flag(({ state }) => othersNearby(state)),

    "last-step": facts(["step", "operator"], ({ state: { lastAction } }) =>
      lastAction?.step ? [[lastAction.step, parseStep(lastAction.step).operator]] : NONE,
    ),
    "last-step-mispredicted": flag((view) => {
      const observed = lastExperience(view);
      return observed && !predicts(view.trace.beliefs.dynamics.domain, observed);
    }),
    "last-step-changed-nothing": flag((view) => {
      const observed = lastExperience(view);
      return observed && hadNoEffect(observed);
    }),
    "times-failed": facts(["step", "number"], ({ trace }) => [...trace.tally.progress.failures]),
    "times-repaired": facts(["operator", "number"], ({ trace }) => [...trace.repairs]),
    "actions-taken": value("number", ({ trace }) => trace.tally.actions),
    "probes-left": value("number", ({ trace }) => Number(trace.configuration.probeBudget) - trace.tally.probes),
    "experiments-left": value(
      "number",
      ({ trace: { tally } }) => tally.curiosity && Math.max(0, tally.curiosity - tally.probes),
    ),
    rehearsal: value("number", ({ trace }) => trace.tally.rehearsal),

    status: ofGoals(["status"], ({ status }) => [[status]]),
    obstacle: ofGoals(["obstacle"], ({ obstacle }) => maybe(obstacle)),
    standing: ofGoals([], ({ standing }) => (standing ? [[]] : NONE)),
    raised: ofGoals([], ({ raised }) => (raised ? [[]] : NONE)),
    requester: ofGoals(["agent"], ({ requester }) => maybe(requester)),
    declined: ofGoals(["agent"], ({ declined = [] }) => declined.map((name) => [name])),
    "goal-predicate": ofGoals(["name"], ({ formula }, { trace }) =>
      conjuncts(trace.beliefs.lexicon.formula(formula)).flatMap((part) =>
        part.kind === "atom" ? [[part.predicate]] : [],
      ),
    ),
    "goal-function": ofGoals(["name"], ({ formula }, { trace }) =>
      fluentsComparedIn(trace.beliefs.lexicon.formula(formula)).map(({ name }) => [name]),
    ),
    priority: worth(({ priority }) => priority),
    benefit: worth(({ benefit = 1 }) => benefit),
    "current-goal": { ...list("goal", ({ state }) => state.goals), from: ({ state }) => state.goals },
    "aimed-at": list("goal", aimedAt),

    "plan-length": value("number", ({ state }) => state.plan?.steps.length),
    "plan-cost": facts(["number"], ({ state, trace }) =>
      state.plan && trace.repertoire ? [[trace.beliefs.costOf(state.plan, state.world)]] : NONE,
    ),
    "steps-left": value("number", ({ state: { plan } }) => plan && plan.steps.length - plan.done),
    "next-step": value("step", ({ state: { plan } }) => plan?.steps[plan.done]),
    probing: flag(({ state }) => state.plan?.probe !== undefined),

    "times-undone": facts(["goal", "number"], ({ trace }) => [...trace.tally.progress.undone]),
    undid: facts(["goal", "goal", "number"], ({ trace: { tally } }) =>
      tally.progress.undid.size > 0
        ? [...tally.progress.undid].flatMap(([goal, victims]) => [...victims].map((row) => [goal, ...row]))
        : NONE,
    ),
    "times-here": value("number", ({ state, trace }) => trace.tally.progress.visitsTo(state.world)),
    "cycles-without-progress": value("number", ({ trace }) => trace.tally.progress.cyclesWithout),
    "idle-cycles": value("number", ({ trace }) => trace.tally.progress.idleCycles),

    method: list("method", ({ trace }) => trace.repertoire.methods),
    "in-use": value("method", ({ trace }) => trace.method),
    "given-up-on": list("method", ({ trace }) => trace.tally.givenUp),
    colleague: list("agent", ({ trace }) => trace.repertoire.colleagues),
    generalisation: facts(["name", "name"], ({ trace }) => Object.entries(trace.repertoire.generalisations)),
    "settles-for": facts(["name", "number"], ({ trace }) =>
      Object.entries(trace.repertoire.settleFor ?? {}).flatMap(([name, bounds]) =>
        bounds.map((bound) => [name, bound]),
      ),
    ),

    decision: facts(
      ["speed", "method", "name"],
      ({
        trace: {
          tally: { decision },
        },
      }) => (decision ? [[decision.slow ? "slow" : "fast", decision.solver, decision.test]] : NONE),
    ),
    "decision-trust": value("number", ({ trace }) => trace.tally.decision?.trust),
    decisions: facts(["speed", "number"], ({ trace }) => Object.entries(trace.tally.decisions)),
  }),
);
