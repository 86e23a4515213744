import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import { differenceOf, printExpression } from "../../pddl/expressions.js";
import {
  asLiteral,
  comparisonsIn,
  conjuncts,
  fluentsComparedIn,
  type Literal,
  literalsIn,
  namesOf,
} from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { isSnap } from "../../pddl/snaps.js";
import { type Atom, and, type Comparison, type Formula, not, type Typed } from "../../pddl/syntax.js";
import { obtain, sum } from "../../support/collections.js";
import { updateBits } from "../numbers/amount-bits.js";
import { familiarAmounts } from "../numbers/familiar.js";
import { fluentsOver } from "../numbers/quantities.js";
import { EDIT_BITS, IRREVERSIBLE_FACTOR, LITERAL_CHANCE } from "../priors.js";
import { priorIn } from "./precondition-prior.js";
import {
  type ConditionRule,
  type EffectRule,
  type Hypothesis,
  isSlip,
  type ModelRule,
  rulesIn,
  statedIn,
  sureClauses,
  type UpdateRule,
} from "./rules.js";
import type { LearningTask } from "./task.js";

/** Prices the edits of one hypothesis. What one edit has named, the next can reuse. */
class EditPricer {
  readonly #named: Set<string>;
  /** By head, the mode of its first learned rule. */
  readonly #modes = new Map<string, ModelRule["mode"]>();

  /** The relation of the last literal. A chain often goes on by the same one. */
  #last: string | undefined;

  constructor(private readonly task: LearningTask) {
    this.#named = new Set(
      task.memo("named", () => task.draft.flatMap((rule) => (rule.kind === "condition" ? [] : leavesOf(rule)))),
    );
    for (const rule of rulesIn(task.draft, "effect")) this.#variantBits(rule);
  }

  bitsOf(rule: ModelRule): number {
    const { origin } = rule;
    this.#last = undefined;
    if (rule.proposer) return EDIT_BITS.reuse;
    if (rule.kind === "outcome" && rule.like)
      return EDIT_BITS.imitation + Math.log2(this.task.context.given.operators.length);
    if (rule.kind === "outcome") return rule.mode === "hidden" ? EDIT_BITS.hiddenSlip : 0;
    const [had, has] = [origin ? leavesOf(origin) : [], leavesOf(rule)];
    const amendment = origin ? EDIT_BITS.amendment * (1 + had.filter((each) => !has.includes(each)).length) : 0;
    if (rule.kind === "condition") return amendment + this.#conditionBits(rule, had);
    const guard = rule.kind === "update" ? rule.clause : rule.clauses[0];
    const variant = rule.kind === "effect" && !origin ? this.#variantBits(rule) : undefined;
    if (variant !== undefined) return variant;
    // Saying that a written effect is not sure contradicts its author as much as taking it out.
    if (origin?.mode === "sure" && origin.text === rule.text && this.task.period.from === 0) return EDIT_BITS.removal;
    const body = this.#formulaBits(and(guard.conditions), [...this.task.operator.parameters, ...guard.variables], had);
    const own = rule.kind === "update" ? this.#updateBits(rule) : this.#effectBits(rule);
    return body + own + (origin ? amendment : EDIT_BITS.effect + EDIT_BITS.variable * guard.variables.length);
  }

  #conditionBits({ formula, chance, origin }: ConditionRule, had: readonly string[]): number {
    const literal = asLiteral(formula);
    const prior = chance ?? (literal && literalPrior(this.task)(literal));
    if (literal && prior && !origin && this.#isSibling(literal))
      return -Math.log2(Math.max(prior, LITERAL_CHANCE.sibling)) + EDIT_BITS.reuse;
    if (prior && !origin) return EDIT_BITS.condition - Math.log2(prior);
    const isWidened = origin?.kind === "condition" && origin.formula.kind !== "or";
    const base = isWidened
      ? EDIT_BITS.widening - EDIT_BITS.amendment
      : origin
        ? 0
        : EDIT_BITS.condition + EDIT_BITS.effect;
    return base + this.#formulaBits(formula, this.task.operator.parameters, had);
  }

  /** Whoever forgot that a step excludes one sort of thing has likely forgotten the other sorts too. */
  #isSibling({ atom: { predicate, args }, positive }: Literal): boolean {
    if (positive || predicate === "=") return false;
    return this.#named.size === this.#named.add(`not ${args}`).size;
  }

  /** A rule that is an earlier one with another link, as for one more direction, pays only for the choice of that link. */
  #variantBits({ clauses, mode }: EffectRule): number | undefined {
    const [{ variables, conditions, atom, positive }] = clauses;
    const [link] = conditions;
    if (variables.length === 0 || conditions.length !== 1 || link.kind !== "atom" || link.args.length < 2)
      return undefined;
    const { types, bits } = this.task.memo(`link ${link.predicate}`, () => {
      const { vocabulary } = this.task;
      const typesOf = (name: string): string =>
        vocabulary
          .parametersOf(name)
          .map((each) => each.types)
          .join();
      const alike = vocabulary.domain.predicates.filter(({ name }) => typesOf(name) === typesOf(link.predicate));
      return { types: typesOf(link.predicate), bits: EDIT_BITS.effect + Math.log2(alike.length) };
    });
    const shape = `${mode} ${positive} ${clauses.length} ${atom.predicate} ${atom.args} ${link.args.toSorted()} ${types}`;
    return this.#named.size < this.#named.add(shape).size ? undefined : bits;
  }

  #effectBits({ clauses, origin, mode }: EffectRule): number {
    const { operator } = this.task;
    const [{ variables, atom, positive }] = clauses;
    if (origin?.kind === "effect") return Math.max(0, this.#reachBits(clauses[0]) - this.#reachBits(origin.clauses[0]));
    const head = `${positive} ${printFormula(atom)}`;
    const isMixed = obtain(this.#modes, head, () => mode) !== mode;
    const needed = this.task.memo("needed", () => new Set(conjuncts(operator.precondition).map(printFormula)));
    const [isVacuous, isFamiliar] = [positive, !positive].map((sign) =>
      needed.has(printFormula(sign ? atom : not(atom))),
    );
    // What some step uses up, and none gives back, is the first thing that a draft may have forgotten to add.
    const isRestoring = positive && variables.length === 0 && this.task.vocabulary.isUsedUp(atom.predicate);
    const naming = this.#name(
      head,
      () =>
        EDIT_BITS.negation +
        (isFamiliar ? EDIT_BITS.reuse : this.#atomBits(atom, [...operator.parameters, ...variables], isRestoring)),
    );
    if (variables.length === 0) return naming + (isVacuous ? EDIT_BITS.vacuous : 0);
    const isSplit = familyOf(this.task, atom.predicate, positive).length > clauses.length;
    return naming + this.#reachBits(clauses[0]) + EDIT_BITS.exception * (Number(isSplit) + Number(isMixed));
  }

  /** What an effect pays for reaching objects that nothing ties to the step. */
  #reachBits({ variables, conditions, atom, positive }: EffectClause): number {
    const { operator, vocabulary } = this.task;
    if (variables.length === 0 || isLinked(and(conditions), operator.parameters)) return 0;
    const isReversible = positive || vocabulary.isAdded(atom.predicate);
    return EDIT_BITS[conditions.length === 0 ? "sweeping" : "unlinked"] * (isReversible ? 1 : IRREVERSIBLE_FACTOR);
  }

  #updateBits({ clause: { update }, origin }: UpdateRule): number {
    const { operator, vocabulary } = this.task;
    const written = origin?.kind === "update" ? origin.clause.update : undefined;
    const naming = origin
      ? 0
      : this.#name(printExpression(update.fluent), () => Math.log2(vocabulary.domain.functions.length + 1));
    const familiar = this.task.memo(`familiar ${printExpression(update.fluent)}`, () =>
      familiarAmounts(update.fluent, operator, vocabulary.domain, fluentsOver(vocabulary, operator.parameters)),
    );
    return naming + updateBits(update, familiar, written);
  }

  /** @param free What the rule that is being amended had already. */
  #formulaBits(formula: Formula, scope: readonly Typed[], free: readonly string[]): number {
    const within = (part: Formula, inner: readonly Typed[] = scope): number => this.#formulaBits(part, inner, free);
    switch (formula.kind) {
      case "atom":
      case "comparison": {
        const text = leafOf(formula);
        if (free.includes(text)) return 0;
        const bits = this.#name(text, () =>
          formula.kind === "atom"
            ? this.#atomBits(formula, scope, formula.predicate === this.#last)
            : this.#comparisonBits(formula),
        );
        this.#last = formula.kind === "atom" && formula.args.length > 1 ? formula.predicate : undefined;
        return bits;
      }
      case "not": {
        const bits = within(formula.body);
        return bits && bits + EDIT_BITS.negation;
      }
      case "and":
      case "or":
        return sum(formula.parts.map((part) => within(part))) + (formula.kind === "or" ? EDIT_BITS.connective : 0);
      case "imply":
        return EDIT_BITS.connective + within(formula.condition) + within(formula.body);
      default: {
        const { variables, body } = formula;
        const bits = within(body, [...scope, ...variables]);
        const reach = isLinked(body, scope) ? 0 : EDIT_BITS.unlinked;
        return bits && bits + reach + EDIT_BITS.connective + EDIT_BITS.variable * variables.length;
      }
    }
  }

  #name(text: string, bits: () => number): number {
    return this.#named.size === this.#named.add(text).size ? EDIT_BITS.reuse : bits();
  }

  /** The choice of a predicate, and of each argument among the terms that fit. */
  #atomBits({ predicate, args }: Atom, scope: readonly Typed[], isNamed: boolean = false): number {
    const { vocabulary } = this.task;
    const terms = [...scope, ...vocabulary.domain.constants];
    const choices = args.map((_, i) => {
      const { types = ["object"] } = vocabulary.parametersOf(predicate)[i] ?? {};
      return terms.filter((term) => vocabulary.hierarchy.overlap(term.types, types)).length;
    });
    const repeats = args.length - new Set(args).size;
    return (
      sum(
        [isNamed ? 1 : vocabulary.domain.predicates.length + 1, ...choices].map((count) =>
          Math.log2(Math.max(1, count)),
        ),
      ) +
      EDIT_BITS.exception * repeats
    );
  }

  #comparisonBits(formula: Comparison): number {
    const choice = Math.log2(this.task.vocabulary.domain.functions.length + 1);
    return EDIT_BITS.condition + EDIT_BITS.connective + choice * fluentsComparedIn(formula).length;
  }
}

/** Whether some fact that a condition needs ties one of its own variables to the `scope`. */
function isLinked(formula: Formula, scope: readonly Typed[]): boolean {
  const isOuter = (term: string): boolean => namesOf(scope).includes(term);
  return literalsIn(formula).some(
    ({ atom: { predicate, args }, positive }) =>
      positive && predicate !== "=" && args.some(isOuter) && !args.every(isOuter),
  );
}

/** The same for a comparison and its opposite. */
function leafOf(formula: Atom | Comparison): string {
  return formula.kind === "atom" ? printFormula(formula) : printExpression(differenceOf(formula));
}

const leaves = new WeakMap<ModelRule, string[]>();

/** The atoms and comparisons in a rule's conditions. */
function leavesOf(rule: ModelRule): string[] {
  return obtain(leaves, rule, () => {
    const guard = rule.kind === "condition" ? undefined : rule.kind === "update" ? rule.clause : rule.clauses.at(0);
    const formula = rule.kind === "condition" ? rule.formula : and(guard?.conditions ?? []);
    return [...literalsIn(formula).map(({ atom }) => atom), ...comparisonsIn(formula)].map(leafOf);
  });
}

/** How much each literal looks like one that the operator's precondition lacks. */
export function literalPrior(task: LearningTask): (literal: Literal) => number {
  const { operator: given, context } = task;
  return task.memo("literal prior", () =>
    priorIn({
      domain: context.given,
      given,
      effects: clausesOf(given),
      sorts: context.evidence.sorts,
      isLacking: true,
    }),
  );
}

/** The predicates that a draft adds, or deletes, in just the ways that it does this one. What is learned of one may carry to the others. */
export function familyOf(task: LearningTask, predicate: string, positive: boolean): string[] {
  return task.memo(`family ${positive} ${predicate}`, () => treatedAlike(task, predicate, positive));
}

function treatedAlike({ draft, vocabulary }: LearningTask, predicate: string, positive: boolean): string[] {
  const clauses = sureClauses(draft).filter((each) => each.positive === positive);
  const treatment = (name: string): string =>
    JSON.stringify([
      clauses
        .filter(({ atom }) => atom.predicate === name)
        .map((each) => [each.atom.args, each.conditions.map(printFormula)]),
      vocabulary.parametersOf(name).map(({ types }) => types),
    ]);
  const names = [...new Set(clauses.map(({ atom }) => atom.predicate))];
  return names.includes(predicate) ? names.filter((name) => treatment(name) === treatment(predicate)) : [predicate];
}

/** The draft's rules that a hypothesis has neither kept nor amended. */
export function removedBy(hypothesis: Hypothesis, draft: Hypothesis): ModelRule[] {
  return draft.filter((rule) => !hypothesis.some((each) => each === rule || each.origin === rule));
}

/** The bits that it takes to state a hypothesis as edits to the draft. */
export function editBits(task: LearningTask, hypothesis: Hypothesis): number {
  const { draft, part } = task;
  const [removed, edited] = [removedBy(hypothesis, draft), hypothesis.filter((rule) => !draft.includes(rule))];
  const isVoid =
    part === "effect" && !isSnap(task.written) && task.examples.length > 0 && statedIn(hypothesis).every(isSlip);
  const pricer = new EditPricer(task);
  const proposers = new Set(
    [...edited, ...removed].flatMap((rule) => (rule.mode === "sure" ? (rule.proposer ?? proposerFor(rule)) : [])),
  );
  return (
    sum(edited.map((rule) => pricer.bitsOf(rule))) +
    (isVoid ? EDIT_BITS.noEffect : EDIT_BITS[task.period.from > 0 ? "lapse" : "removal"] * removed.length) +
    sum([...proposers].map((name) => task.priorOf(name)))
  );
}

/** The built-in proposer whose prior an edit pays. */
function proposerFor({ kind }: ModelRule): string {
  return kind === "condition" ? "preconditions" : kind === "update" ? "amounts" : "effects";
}
