import { changeableIn } from "../../logic/grounding/ground.js";
import { Query } from "../../logic/query.js";
import type { State } from "../../logic/state.js";
import { asLiteral, conjoin, exists, freeVariables, type Literal, namesOf, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, atom, type Domain, type Formula, not, type Typed } from "../../pddl/syntax.js";
import { groupBy, maxBy, obtain, product, sum, uniqueBy } from "../../support/collections.js";
import type { Evidence } from "../evidence/evidence.js";
import type { Experience } from "../evidence/experience.js";
import { kindOfChange, tellsOf, WAIT } from "../evidence/transition.js";

// A world does not say why an episode was lost, or what a reward was for. A sign is the change that accounts for it: a
// literal that became true, with what else was true of its objects.

const MOST_CONTEXT = 2;
/** A reward is a gain if it is above 0, and above what this share of the steps get at most. */
const USUAL_SHARE = 0.25;

export type SignKind = "loss" | "cost" | "gain";

/** A change that has come with one kind of outcome every time. */
export interface Sign {
  readonly of: SignKind;
  readonly variables: readonly Typed[];
  readonly change: Formula;
  readonly context: readonly Formula[];
  readonly text: string;
  /** The steps that it accounts for. */
  readonly support: readonly Experience[];
}

/** One change in one step. */
interface SeenChange {
  readonly within: Experience;
  readonly fact: Atom;
  readonly kind: string;
}

const changes = new WeakMap<Experience, SeenChange[]>();

function changesIn(within: Experience): SeenChange[] {
  const { before, after = before } = within;
  return obtain(changes, within, () =>
    before
      .differences(after)
      .filter((fact) => tellsOf(within, fact))
      .map((fact) => ({ within, fact, kind: kindOfChange(fact.predicate, after.has(fact)) })),
  );
}

/** Whether a literal over the places of a change is true after it. */
function holdsAt(literal: Formula, { within, fact }: SeenChange): boolean {
  const {
    atom: { predicate, args },
    positive,
  } = asLiteral(literal) as Literal;
  return (
    (within.after as State).relation(predicate).has(args.map((term) => fact.args[Number(term.slice(2)) - 1])) ===
    positive
  );
}

function matches({ change, context }: Pick<Sign, "change" | "context">, within: Experience): boolean {
  const {
    atom: { predicate },
    positive,
  } = asLiteral(change) as Literal;
  return changesIn(within).some(
    (each) => each.kind === kindOfChange(predicate, positive) && context.every((literal) => holdsAt(literal, each)),
  );
}

/** All that is true or false of the objects of a change, after it. */
function literalsAt(change: SeenChange, variables: readonly Typed[], model: Domain): Formula[] {
  const atoms = model.predicates
    .filter(
      ({ name, parameters }) =>
        parameters.length <= Math.max(1, variables.length) && !namesOf(model.axioms).includes(name),
    )
    .flatMap(({ name, parameters }) =>
      Array.from(product(parameters.map(() => namesOf(variables))), (args) => atom(name, ...args)),
    );
  return atoms.map((each) => (holdsAt(each, change) ? each : not(each)));
}

/** The sign that one change makes, if a little context tells it from every like change that came with no such outcome. */
function signFrom(
  of: SignKind,
  seed: SeenChange,
  others: readonly SeenChange[],
  positives: readonly Experience[],
  model: Domain,
): Sign[] {
  const { fact, within } = seed;
  const declared = model.predicates.find(({ name }) => name === fact.predicate);
  if (!declared) return [];
  const variables = declared.parameters.map(({ types }, i) => ({ name: `?x${i + 1}`, types }));
  const changed = atom(fact.predicate, ...namesOf(variables));
  const change = within.after?.has(fact) ? changed : not(changed);
  // Of equals the first is taken, and a fact about the changed object is the likeliest reason.
  const options = literalsAt(seed, variables, model).sort(
    (a, b) => Number(a.kind === "not") - Number(b.kind === "not") || freeVariables(b).length - freeVariables(a).length,
  );
  const context: Formula[] = [];
  const supportOf = (more: readonly Formula[]): Experience[] =>
    positives.filter((each) => matches({ change, context: [...context, ...more] }, each));
  for (let left = others; left.length > 0; ) {
    const rest = (literal: Formula): SeenChange[] => left.filter((each) => holdsAt(literal, each));
    const best = maxBy(options, (each) => supportOf([each]).length * (1 - rest(each).length / left.length));
    if (!best || context.push(best) > MOST_CONTEXT) return [];
    left = rest(best);
  }
  return [
    { of, variables, change, context, text: printFormula(conjoin([change, ...context])), support: supportOf([]) },
  ];
}

/** Covers the steps that had an outcome with the fewest and shortest signs. Of harm, every equally good sign is kept. */
function signsFor(
  of: SignKind,
  steps: readonly Experience[],
  hasOutcome: (each: Experience) => boolean,
  model: Domain,
): Sign[] {
  const positives = steps.filter(hasOutcome);
  if (positives.length === 0) return [];
  const others = groupBy(steps.filter((each) => !hasOutcome(each)).flatMap(changesIn), ({ kind }) => kind);
  const merit = ({ support, context }: Sign): number => support.length - context.length / (MOST_CONTEXT + 1);
  const signs: Sign[] = [];
  for (const seed of positives) {
    if (signs.some(({ support }) => support.includes(seed))) continue;
    // What a step brings about is a likelier reason than what it ends.
    const own = changesIn(seed).toSorted((a, b) => Number(a.kind[0] === "-") - Number(b.kind[0] === "-"));
    const all = own.flatMap((each) => signFrom(of, each, others.get(each.kind) ?? [], positives, model));
    // Plans keep away from states, so a harm is best told by what is not so from the start.
    const avoidable =
      of === "gain"
        ? []
        : all.filter((each) => new Query(avoidanceOf(each)).holds(seed.latest.episode[0].experience.scene));
    const rivals = avoidable.length > 0 ? avoidable : all;
    const best = maxBy(rivals, merit);
    if (best) signs.push(...(of === "gain" ? [best] : rivals.filter((each) => merit(each) === merit(best))));
  }
  return uniqueBy(signs, ({ text }) => text);
}

/** The reward that a share of some steps get at most. */
function quantileOf(steps: readonly Experience[], share: number): number {
  const rewards = steps
    .flatMap(({ reward, occurrences }) => (reward === undefined ? [] : occurrences.map(() => reward)))
    .sort((a, b) => a - b);
  return rewards[Math.floor(share * rewards.length)] ?? 0;
}

/** What the evidence says about losses and rewards. It is derived again only when a new step goes against it. */
export class Signs {
  all: readonly Sign[] = [];
  /** What a step of each operator usually costs, where that is anything. */
  costs: ReadonlyMap<string, number> = new Map();
  #usual = 0;
  #ledger: readonly Experience[] = [];
  #done = 0;

  #had(of: SignKind, { isLost, reward, step }: Experience): boolean {
    if (of === "loss" || reward === undefined) return of === "loss" && isLost === true;
    return of === "gain" ? reward > Math.max(0, this.#usual) : reward < -(this.costs.get(step.operator) ?? 0);
  }

  catchUp({ ledger }: Evidence, model: Domain): this {
    if (ledger === this.#ledger && ledger.length === this.#done) return this;
    const isTaken = ({ after, step, occurrences }: Experience): boolean =>
      after !== undefined && step !== WAIT && occurrences.length > 0;
    const kinds = ["loss", "cost", "gain"] as const;
    const isNews = (each: Experience): boolean =>
      kinds.some((of) => this.#had(of, each) !== this.all.some((sign) => sign.of === of && matches(sign, each)));
    const isStale = ledger
      .slice(ledger === this.#ledger ? this.#done : 0)
      .filter(isTaken)
      .some(isNews);
    [this.#ledger, this.#done] = [ledger, ledger.length];
    if (!isStale) return this;
    const steps = ledger.filter(isTaken);
    const medians = [...groupBy(steps, ({ step }) => step.operator)].map(
      ([name, own]) =>
        [
          name,
          -quantileOf(
            own.filter(({ reward = 0 }) => reward <= 0),
            0.5,
          ),
        ] as const,
    );
    this.costs = new Map(medians.filter(([, cost]) => cost > 0));
    this.#usual = quantileOf(steps, USUAL_SHARE);
    this.all = kinds.flatMap((of) => signsFor(of, steps, (each) => this.#had(of, each), model));
    return this;
  }
}

const avoidances = new WeakMap<Sign, Formula>();

/** The condition that a sign of harm has not come about. */
export function avoidanceOf(sign: Sign): Formula {
  return obtain(avoidances, sign, () => negate(exists(sign.variables, conjoin([sign.change, ...sign.context]))));
}

/** The same sign, but only where all holds that held in each of its steps. However often it has come, the rest is untested. */
export function narrowestOf(sign: Sign, model: Domain): Sign {
  const { atom: fact, positive } = asLiteral(sign.change) as Literal;
  const seen = sign.support
    .flatMap(changesIn)
    .filter(({ kind }) => kind === kindOfChange(fact.predicate, positive))
    .filter((each) => sign.context.every((literal) => holdsAt(literal, each)));
  const changeable = changeableIn(model);
  const shared = literalsAt(seen[0], sign.variables, model).filter(
    (literal) =>
      (literal.kind === "atom" || changeable.has((asLiteral(literal) as Literal).atom.predicate)) &&
      seen.every((each) => holdsAt(literal, each)),
  );
  return { ...sign, context: uniqueBy([...sign.context, ...shared], printFormula) };
}

/** How often a sign has come, with repeats of the same step. */
export function timesOf({ support }: Sign): number {
  return sum(support.map(({ occurrences }) => occurrences.length));
}
