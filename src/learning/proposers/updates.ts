import { Query } from "../../logic/query.js";
import { keyOf } from "../../logic/relation.js";
import { compileExpression, compileUpdates } from "../../logic/updates.js";
import { argsOf } from "../../logic/valuation.js";
import type { Guard, UpdateClause } from "../../pddl/clauses.js";
import { fluent, OPERATIONS, printExpression, substituteFluent } from "../../pddl/expressions.js";
import { bind, fluentsComparedIn, namesOf } from "../../pddl/formulas.js";
import { and, type Comparison, type Fluent, type Formula, type Typed, type Update } from "../../pddl/syntax.js";
import { groupBy, sample } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import type { Experience } from "../evidence/experience.js";
import { type MissedShift, noiseOf, resultOfUpdates, type Shift, shiftOf, sizeOfMiss } from "../evidence/shifts.js";
import { isHard } from "../model/misses.js";
import { replacing, rulesIn, updateRule } from "../model/rules.js";
import { scoreOf } from "../model/score.js";
import type { LearningTask } from "../model/task.js";
import { fitUpdate, type Sighted } from "../numbers/amounts.js";
import { familiarAmounts } from "../numbers/familiar.js";
import { oppositeCondition } from "../numbers/inequality.js";
import { fluentsOver } from "../numbers/quantities.js";
import { conjunctionOf, plainOptions } from "./conditions.js";
import { liftings } from "./heads.js";
import { originOf, type RuleProposer } from "./proposer.js";

const MAX_CONDITIONS = 2;
/** An outcome that repeats is less likely to be an exception. */
const MOST_WEIGHT = 3;
const MAX_BINDINGS = 200;
/** An amount is fitted to so many shifts. */
const MAX_SHIFTS = 60;
/** Edits are sought on so many of the steps that go wrong, and as many of the rest. Noisy readings take more. */
const STEPS_CONSULTED = { exact: 40, noisy: 160 };

/** What might stand in the place of an update, or beside the others. */
interface UpdateEdit {
  readonly origin?: UpdateClause;
  readonly heirs: readonly UpdateClause[];
}

/** An update that lacks its operation and amount. */
interface Site extends Guard {
  readonly target: Fluent;
}

/** Proposes edits to the updates of one function, each of which might account for one miss, the seed. */
class UpdateSearch {
  constructor(
    private readonly task: LearningTask,
    private readonly cases: readonly Experience[],
    private readonly clauses: readonly UpdateClause[],
  ) {}

  *editsFor(within: Experience, seed: MissedShift): Work<UpdateEdit[]> {
    const edits: UpdateEdit[] = [];
    const reaches = (clause: UpdateClause): boolean =>
      compileUpdates(this.task.operator.parameters, [{ ...clause, conditions: [] }])(
        within.scene,
        within.step.args,
      ).some(({ key }) => key === seed.key);
    for (const origin of this.clauses.filter(reaches)) edits.push(...(yield* this.#revisions(origin)));
    const written = this.clauses
      .filter(({ conditions }) => conditions.length === 0)
      .map(({ update }) => printExpression(update.fluent));
    for (const site of this.#sitesFor(within, seed))
      if (!written.includes(printExpression(site.target))) edits.push(...(yield* this.#additions(site)));
    return edits;
  }

  *#revisions(origin: UpdateClause): Work<UpdateEdit[]> {
    const { variables, conditions, update } = origin;
    const site = { variables, conditions, target: update.fluent };
    const edits: UpdateEdit[] = [{ origin, heirs: [] }];
    const looser = conditions.map((_, i) => ({ ...site, conditions: conditions.toSpliced(i, 1) }));
    for (const each of [site, ...looser]) {
      const fitted = yield* this.#fitted(each, this.#shiftsAt(each, origin), update);
      if (fitted) edits.push({ origin, heirs: [fitted] });
    }
    // It may be right in some states, and in the rest do something else or nothing.
    const shifts = this.#shiftsAt(site, origin);
    const amount = compileExpression(update.amount, this.#scopeOf(site));
    const isWrong = (each: Sighted): boolean =>
      this.#isOff(OPERATIONS[update.operation](each.from, amount(each.scene, each.args)), each);
    const [test] = this.#conditionsFor(
      site,
      shifts.filter(isWrong),
      shifts.filter((each) => !isWrong(each)),
      1,
    );
    if (!test) return edits;
    const kept = { ...origin, conditions: [...conditions, oppositeCondition(test)] };
    const rest = { ...site, conditions: [...conditions, test] };
    const fitted = yield* this.#fitted(rest, this.#shiftsAt(rest, origin));
    edits.push({ origin, heirs: [kept] });
    if (fitted) edits.push({ origin, heirs: [kept, fitted] });
    return edits;
  }

  *#additions(site: Site): Work<UpdateEdit[]> {
    const shifts = this.#shiftsAt(site);
    const hasMoved = (each: Sighted): boolean => this.#isOff(each.from, each);
    const conditions = this.#conditionsFor(
      site,
      shifts.filter(hasMoved),
      shifts.filter((each) => !hasMoved(each)),
      MAX_CONDITIONS,
    );
    const edits: UpdateEdit[] = [];
    for (let count = 0; count <= conditions.length; count++) {
      const guarded = { ...site, conditions: conditions.slice(0, count) };
      const fitted = yield* this.#fitted(guarded, count === 0 ? shifts : this.#shiftsAt(guarded));

      if (fitted) edits.push({ heirs: [fitted] });
    }
    return edits;
  }

  #isOff(expected: number, { name, to }: Shift): boolean {
    return sizeOfMiss(expected, to, noiseOf(this.task.noise, name)) > 0.5;
  }

  #scopeOf({ variables }: Guard): Typed[] {
    return [...this.task.operator.parameters, ...variables];
  }

  /** The ways to write the seed's fluent with parameters, constants and new variables. */
  #sitesFor(within: Experience, seed: MissedShift): Site[] {
    const declared = this.task.vocabulary.domain.functions.find(({ name }) => name === seed.name)?.parameters ?? [];
    const all = liftings(this.task, within, argsOf(seed), declared);
    return all.map(({ variables, terms }) => ({ variables, conditions: [], target: fluent(seed.name, terms) }));
  }

  /** What is left for an update to do at a site, once all but its `origin` have had their turn. */
  #shiftsAt(site: Site, origin?: UpdateClause): Sighted[] {
    const { parameters } = this.task.operator;
    const { variables, conditions, target } = site;
    const query = new Query(and(conditions), parameters, variables);
    const others = compileUpdates(
      parameters,
      this.clauses.filter((each) => each !== origin),
    );
    const scope = this.#scopeOf(site);
    return this.cases.flatMap((within) => {
      const { scene, step } = within;
      const fired = others(scene, step.args);
      return query.solutions(scene, step.args, MAX_BINDINGS).flatMap((more) => {
        const args = [...step.args, ...more];
        const shift = shiftOf(within, target.name, keyOf(substituteFluent(target, bind(scope, args)).args));
        return shift && !Number.isNaN(shift.to)
          ? {
              ...shift,
              from: resultOfUpdates(fired, shift),
              scene,
              args,
              weight: Math.min(MOST_WEIGHT, this.task.weightOf(within)),
            }
          : [];
      });
    });
  }

  *#fitted(site: Site, shifts: readonly Sighted[], written?: Update): Work<UpdateClause | undefined> {
    if (shifts.length === 0) return undefined;
    const { operator: given, vocabulary, noise } = this.task;
    const { target, ...guard } = site;
    const variables = this.#scopeOf(site);
    const fluents = fluentsOver(vocabulary, variables);
    const familiar = familiarAmounts(target, given, vocabulary.domain, fluents);
    const found = yield* fitUpdate(sample(shifts, MAX_SHIFTS), {
      target,
      variables,
      fluents,
      familiar,
      isQuick: this.task.context.isQuick,
      written,
      deviation: noiseOf(noise, target.name),
    });
    return found && { ...guard, update: found };
  }

  /** A few conditions that hold of all the `wanted` shifts, and between them rule out the most of the others. */
  #conditionsFor(site: Site, wanted: readonly Sighted[], others: readonly Sighted[], most: number): Formula[] {
    if (wanted.length === 0 || others.length === 0) return [];
    const scope = this.#scopeOf(site);
    // Any two fluents are ordered somehow, so only the one that changes is compared with others.
    const isRelevant = (formula: Comparison): boolean => {
      const fluents = fluentsComparedIn(formula);
      return fluents.length === 1 || namesOf(fluents).includes(site.target.name);
    };
    return conjunctionOf(
      plainOptions(this.task, scope, isRelevant),
      { scope, positives: wanted, negatives: others },
      most,
    );
  }
}

export const amounts: RuleProposer = {
  name: "amounts",
  *propose(task, hypothesis, seed) {
    if (!("shift" in seed)) return [];
    const { name } = seed.shift;
    const { misses, usual } = scoreOf(task, hypothesis).outcomes;
    const wrong = new Set(
      misses.flatMap((miss) => ("shift" in miss && miss.shift.name === name && isHard(miss) ? miss.within : [])),
    );
    const consulted = [...groupBy(usual, (each) => wrong.has(each)).values()]
      .flatMap((own) => sample(own, STEPS_CONSULTED[noiseOf(task.noise, name) ? "noisy" : "exact"]))
      .filter((each) => each !== seed.within);
    const rules = rulesIn(hypothesis, "update").filter(({ clause }) => clause.update.fluent.name === name);
    const search = new UpdateSearch(
      task,
      [...consulted, seed.within],
      rules.map(({ clause }) => clause),
    );
    return (yield* search.editsFor(seed.within, seed.shift)).map(({ origin, heirs }) => {
      const old = rules.find(({ clause }) => clause === origin);
      return replacing(
        hypothesis,
        old,
        ...heirs.map((each) => updateRule(each, { origin: old && originOf(old, task) })),
      );
    });
  },
};
