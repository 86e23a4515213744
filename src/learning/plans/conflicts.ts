// Conflicts between a model and plans, after Lin, Grastien and Bercher (AAAI 2023). An edit can break another plan, so
// a conflict may hold only of the sets that have some edits.

import { compileEffects, Dynamics } from "../../logic/dynamics.js";
import { changeableIn } from "../../logic/grounding/ground.js";
import { Query } from "../../logic/query.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import { asLiteral, bind, conjuncts, type Literal, namesOf, substituteAtom } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, atom, type Domain, type Formula, not, type Operator } from "../../pddl/syntax.js";
import { maxBy, obtain, product } from "../../support/collections.js";
import { Sorts } from "../evidence/sorts.js";
import { priorIn } from "../model/precondition-prior.js";
import { ModelVocabulary } from "../model/vocabulary.js";
import { type Change, printChange, withChanges } from "./changes.js";
import type { Conflict } from "./hitting-set.js";
import { isMisjudged, type PlanToJudge } from "./labelled-plan.js";

/** Among as many edits, those of a lower rank are likelier to be what the author meant. */
const RANK = { likely: 0, usual: 1, unusual: 2, unlikely: 3 };

/** A plan as a model runs it, with each step's effects even where its precondition is false. */
interface Playthrough {
  readonly plan: PlanToJudge;
  readonly dynamics: Dynamics;
  /** The state before each step, and after the last. */
  readonly states: readonly State[];
}

/** Finds what stands between one model and some plans. Equal edits are the same object. */
export class ConflictFinder {
  readonly #changes = new Map<string, Change>();
  readonly #ranks = new Map<Change, number>();
  readonly #vocabulary: ModelVocabulary;
  readonly #sorts = new Sorts();
  readonly #queries = new WeakMap<Formula, Query>();

  constructor(
    private readonly given: Domain,
    private readonly plans: readonly PlanToJudge[],
  ) {
    this.#vocabulary = new ModelVocabulary(given);
    for (const { start } of plans) this.#sorts.absorb(start);
  }

  /** None, if these edits make every plan come out right. Bad plans are looked at once the good ones work. */
  conflictsOf(chosen: readonly Change[]): Conflict<Change>[] {
    const model = withChanges(this.given, chosen);
    const wrong = this.plans.filter((each) => isMisjudged(each, model));
    const failing = wrong.filter(({ isBad }) => !isBad);
    const found =
      failing.length > 0
        ? failing.flatMap((each) => this.#ofGoodPlan(runOf(each, model), chosen))
        : wrong.map((each) => ({ given: chosen, options: this.#waysToBreak(runOf(each, model), model) }));
    return found.map(({ given, options }) => ({
      given: [...new Set(given)],
      options: [...new Set(options)]
        .filter((each) => !chosen.includes(each))
        .sort((a, b) => (this.#ranks.get(a) ?? 0) - (this.#ranks.get(b) ?? 0)),
    }));
  }

  #change(change: Change, rank: () => number): Change {
    const known = obtain(this.#changes, printChange(change), () => change);
    obtain(this.#ranks, known, rank);
    return known;
  }

  /** The chosen edit that put a part in, or else the edit that would take it out. */
  #undoing(
    removal: Extract<Change, { adds: boolean }>,
    chosen: readonly Change[],
    rank: () => number,
  ): Conflict<Change> {
    const addition = this.#changes.get(printChange({ ...removal, adds: true }));
    return addition && chosen.includes(addition)
      ? { given: [addition], options: [] }
      : { given: [], options: [this.#change(removal, rank)] };
  }

  #holds(part: Formula, operator: Operator, { dynamics, states, plan }: Playthrough, i: number): boolean {
    return obtain(this.#queries, part, () => new Query(part, operator.parameters)).holds(
      dynamics.scene(states[i]),
      plan.steps[i].args,
    );
  }

  #ofGoodPlan(run: Playthrough, chosen: readonly Change[]): Conflict<Change>[] {
    const { plan, dynamics, states } = run;
    const atSteps = plan.steps.flatMap((step, i) => {
      const operator = dynamics.operator(step.operator) as Operator;
      const unmet = conjuncts(operator.precondition).filter((part) => !this.#holds(part, operator, run, i));
      return [
        ...this.#ofTypes(operator, step, dynamics.universe),
        ...unmet.map((part) => {
          const literal = asLiteral(part);
          const ground = literal && {
            ...literal,
            atom: substituteAtom(literal.atom, bind(operator.parameters, step.args)),
          };
          const removal = this.#undoing(
            { operator: operator.name, kind: "precondition", adds: false, part },
            chosen,
            () => RANK.usual,
          );
          return joined([removal, this.#waysToMeet(ground, run, i, chosen)]);
        }),
      ];
    });
    const goals = conjuncts(plan.goal).filter((goal) => !dynamics.holds(goal, states[states.length - 1]));
    return [...atSteps, ...goals.map((goal) => this.#waysToMeet(asLiteral(goal), run, plan.steps.length, chosen))];
  }

  #ofTypes({ name, parameters }: Operator, { args }: Step, universe: Universe): Conflict<Change>[] {
    const { hierarchy } = this.#vocabulary;
    return parameters.flatMap((parameter, i) => {
      if (universe.members(parameter.types).has(args[i])) return [];
      const wider = [...hierarchy.ancestors(parameter.types[0])].filter((type) =>
        universe.members([type]).has(args[i]),
      );
      const types = [maxBy(wider, (type) => hierarchy.ancestors(type).size) ?? "object"];
      return {
        given: [],
        options: [this.#change({ operator: name, kind: "type", parameter: parameter.name, types }, () => RANK.likely)],
      };
    });
  }

  /** A literal comes to hold before a step only if the last step that undid it no longer does, or a later one sets it. */
  #waysToMeet(
    wanted: Literal | undefined,
    { plan, dynamics, states }: Playthrough,
    at: number,
    chosen: readonly Change[],
  ): Conflict<Change> {
    if (!wanted || wanted.atom.predicate === "=" || namesOf(this.given.axioms).includes(wanted.atom.predicate))
      return joined([]);
    const { atom: fact, positive } = wanted;
    const isFact = (each: Atom): boolean => each.predicate === fact.predicate && each.args.join() === fact.args.join();
    const lost = chosen.filter(
      (each) =>
        each.kind === "effect" &&
        !each.adds &&
        each.clause.positive === positive &&
        each.clause.atom.predicate === fact.predicate,
    );
    const parts: Conflict<Change>[] = [{ given: lost, options: [] }];
    for (let i = at - 1; i >= 0; i--) {
      const step = plan.steps[i];
      const operator = dynamics.operator(step.operator) as Operator;
      const undoers = clausesOf(operator).filter((clause) => {
        if (clause.positive === positive || clause.atom.predicate !== fact.predicate) return false;
        const { adds, deletes } = compileEffects(operator, [clause])(dynamics.scene(states[i]), step.args);
        return [...adds, ...deletes].some(isFact);
      });
      // An add wins over a delete in the same step.
      if (positive || undoers.length === 0) parts.push({ given: [], options: this.#settings(wanted, operator, step) });
      for (const clause of undoers) {
        const rank = (): number => (isForeseen(clause, operator) ? RANK.unlikely : RANK.likely);
        parts.push(this.#undoing({ operator: operator.name, kind: "effect", adds: false, clause }, chosen, rank));
      }
      if (undoers.length > 0) break;
    }
    return joined(parts);
  }

  /** The new effects by which a step would set a ground literal. */
  #settings({ atom: fact, positive }: Literal, operator: Operator, step: Step): Change[] {
    const constants = namesOf(this.given.constants);
    const terms = fact.args.map((object) => [
      ...namesOf(operator.parameters.filter((_, i) => step.args[i] === object)),
      ...constants.filter((name) => name === object),
    ]);
    if (terms.some((options) => options.length === 0)) return [];
    const written = clausesOf(this.given.operators.find(({ name }) => name === operator.name) as Operator);
    return [...product(terms)].flatMap((args) => {
      const clause = { variables: [], conditions: [], positive, atom: atom(fact.predicate, ...args) };
      const same = written.filter(
        (each) => each.conditions.length === 0 && printFormula(each.atom) === printFormula(clause.atom),
      );
      if (same.some((each) => each.positive === positive)) return [];
      const rank = (): number => (same.length > 0 ? RANK.unlikely : this.#rankOfNew(clause, written));
      return this.#change({ operator: operator.name, kind: "effect", adds: true, clause }, rank);
    });
  }

  /** An effect is likely to be missing if no operator has it, or if its own otherwise reverses one that has the opposite. */
  #rankOfNew({ atom: { predicate }, positive }: EffectClause, siblings: readonly EffectClause[]): number {
    const has = (clauses: readonly EffectClause[], name: string, sign: boolean): boolean =>
      clauses.some((each) => each.positive === sign && each.atom.predicate === name);
    const all = this.given.operators.map(clausesOf);
    if (!changeableIn(this.given).has(predicate) && this.#sorts.hasSeen(predicate)) return RANK.unlikely;
    const reverses = all.some(
      (other) =>
        has(other, predicate, !positive) && siblings.some((each) => has(other, each.atom.predicate, !each.positive)),
    );
    return (has(all.flat(), predicate, positive) ? RANK.unusual : RANK.likely) - Number(reverses) / 2;
  }

  /** A plan that works fails only if a step needs more, or no longer gets what it needs. */
  #waysToBreak(run: Playthrough, model: Domain): Change[] {
    const { plan, dynamics, states } = run;
    const good = this.plans.filter(({ isBad }) => !isBad).map((each) => runOf(each, model));
    const needed = conjuncts(plan.goal).flatMap((goal) => asLiteral(goal) ?? []);
    return [...plan.steps.entries()].reverse().flatMap(([i, step]) => {
      const operator = dynamics.operator(step.operator) as Operator;
      const { name, parameters, precondition } = operator;
      const terms = bind(parameters, step.args);
      const effects = clausesOf(operator);
      const prior = priorIn({ domain: this.given, given: operator, effects, sorts: this.#sorts });
      const spoils = (part: Formula): boolean =>
        good.some((each) =>
          each.plan.steps.some((other, j) => other.operator === name && !this.#holds(part, operator, each, j)),
        );
      const conditions = this.#vocabulary.atomsOver(parameters).map((each) => {
        const part = dynamics.holds(substituteAtom(each, terms), states[i]) ? not(each) : each;
        const rank = (): number => RANK[spoils(part) ? "unlikely" : "likely"] + 1 - prior(asLiteral(part) as Literal);
        return this.#change({ operator: name, kind: "precondition", adds: true, part }, rank);
      });
      const providers = effects.filter((clause) =>
        needed.some((each) => each.positive === clause.positive && each.atom.predicate === clause.atom.predicate),
      );
      const removals = providers.map((clause) =>
        this.#change({ operator: name, kind: "effect", adds: false, clause }, () => RANK.unusual),
      );
      const threats = needed
        .filter((each) => each.atom.predicate !== "=")
        .flatMap((each) => this.#settings({ ...each, positive: !each.positive }, operator, step));
      for (const part of conjuncts(precondition)) {
        const literal = asLiteral(part);
        if (literal) needed.push({ ...literal, atom: substituteAtom(literal.atom, terms) });
      }
      return [...conditions, ...removals, ...threats];
    });
  }
}

function runOf(plan: PlanToJudge, model: Domain): Playthrough {
  const dynamics = new Dynamics(model, new Universe(model, plan.objects));
  const states = [plan.start];
  for (const step of plan.steps) {
    const [state, operator] = [states[states.length - 1], dynamics.operator(step.operator) as Operator];
    const changes =
      dynamics.changesOf(state, step) ??
      compileEffects(operator, clausesOf(operator))(dynamics.scene(state), step.args);
    states.push(state.after(changes));
  }
  return { plan, dynamics, states };
}

function joined(parts: readonly Conflict<Change>[]): Conflict<Change> {
  return { given: parts.flatMap(({ given }) => given), options: parts.flatMap(({ options }) => options) };
}

/** An add, or the delete of something that the operator needs, is seldom there by mistake. */
function isForeseen({ atom: own, positive }: EffectClause, { precondition }: Operator): boolean {
  return positive || conjuncts(precondition).some((part) => printFormula(part) === printFormula(own));
}
