import type { EffectClause } from "../../pddl/clauses.js";
import { freeVariables, namesOf } from "../../pddl/formulas.js";
import { printFormula, printTyped } from "../../pddl/print.js";
import { and, type Formula } from "../../pddl/syntax.js";
import { sample } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import type { Work } from "../../support/work.js";
import type { FoilReport } from "../../trace/records.js";
import { type Experience, siblingsOf } from "../evidence/experience.js";
import { kindOfChange, tellsOf } from "../evidence/transition.js";
import type { Extension } from "../foil/clause.js";
import { growFromFirstLiterals } from "../foil/grow.js";
import { familyOf } from "../model/edit-bits.js";
import { isIdle, kindOfMiss } from "../model/misses.js";
import type { Instance } from "../model/replay.js";
import { type EffectRule, effectRule, type Hypothesis, isGuarded, replacing, rulesIn } from "../model/rules.js";
import { type Score, scoreOf } from "../model/score.js";
import type { LearningTask } from "../model/task.js";
import { termOf } from "../model/vocabulary.js";
import { conditionsFor, type ExampleSets, forFoil } from "./conditions.js";
import {
  along,
  borrowedFor,
  exampleFor,
  forFamily,
  headsFor,
  languageFor,
  maySweep,
  pathsFor,
  scopeOf,
} from "./heads.js";
import { BLAME, blameOf, literalBits, originOf, type RuleProposer, stakeOf } from "./proposer.js";

const LONGEST_PATH = 3;
const MOST_EXAMPLES = 80;
const [MOST_LITERALS, UNLINKED_LITERALS] = [4, 2];
const PATHS_GROWN = 3;
/** How many negative examples one path adds. */
const NEGATIVES_PER_PATH = 30;
/** About the least that a rule pays for its head, and for each condition. */
const LEAST_BITS = { head: 3, condition: 3 };

/** Finds sure effects that get one atom right, the seed. It tries the cheapest forms first. */
class EffectSearch {
  readonly proposals: Hypothesis[] = [];
  readonly #score: Score;
  readonly #family: readonly string[];
  /** The misses that one rule could at best account for. */
  readonly #open: ReadonlySet<Instance>;
  #least: number;
  #hasPure = false;

  constructor(
    private readonly task: LearningTask,
    private readonly hypothesis: Hypothesis,
    private readonly seed: Instance,
  ) {
    const isAdded = seed.within.after?.has(seed.fact) ?? false;
    this.#score = scoreOf(task, hypothesis);
    this.#family = familyOf(task, seed.fact.predicate, isAdded);
    const kinds = this.#family.map((name) => kindOfChange(name, isAdded));
    this.#open = new Set(
      this.#score.misses.filter((miss): miss is Instance => "fact" in miss && kinds.includes(kindOfMiss(miss))),
    );
    this.#least = blameOf(this.#score);
  }

  /** The rule that promised the seed goes, or gets other conditions. */
  *retract(rule: EffectRule): Work<void> {
    const { task, hypothesis } = this;
    const [own] = rule.clauses;
    // An add hides a delete of the same atom, which would be the next thing to go wrong.
    const others = hypothesis.filter(
      (each) => each.kind !== "effect" || printFormula(each.clauses[0].atom) !== printFormula(own.atom),
    );
    this.proposals.push(replacing(hypothesis, rule), ...(others.length < hypothesis.length - 1 ? [others] : []));
    // Without the rule, an atom that went the other way would be as much of a miss.
    const isReversed = task.replay.changesIn(this.seed.within).includes(this.seed);
    const opposite = effectRule(rule.clauses.map((each) => ({ ...each, positive: !each.positive })));
    if (isReversed) this.proposals.push(replacing(hypothesis, rule, opposite));
    for (const { clauses } of rulesIn(hypothesis, "effect")) {
      const { variables, conditions } = clauses[0];
      if (conditions.length > 0 && printTyped(variables) === printTyped(own.variables))
        this.#offer(this.#amended(rule, conditions), rule);
    }
    if (hasGoneBothWays(task, this.seed)) return;
    const tried = this.proposals.length;
    yield* this.#specialise(rule, rule);
    for (const each of this.#loosened(rule)) yield* this.#specialise(each, rule);
    // A switch adds its atom in one case and deletes it in the other, and neither edit pays without the other.
    if (own.positive && isReversed)
      this.proposals.push(...this.proposals.slice(tried).map((each) => [...each, opposite]));
  }

  /** A rule is loosened or added, so that it makes the seed's change. */
  *cover(): Work<void> {
    const { task, hypothesis, seed } = this;
    const heads = headsFor(task, seed);
    const plain = heads.filter((each) => !isGuarded(each)).map((each) => effectRule([each]));
    const loosened = rulesIn(hypothesis, "effect")
      .filter(
        ({ mode, clauses }) => mode === "sure" && clauses.some((each) => each.atom.predicate === seed.fact.predicate),
      )
      .flatMap((old) => this.#loosened(old).map((rule) => ({ rule, old })))
      .filter(({ rule }) => this.#reachesSeed(rule));
    for (const rule of plain) this.#offer(rule);
    for (const { rule, old } of loosened) this.#offer(rule, old);
    if ((yield) || this.#hasPure || hasGoneBothWays(task, seed)) return;
    for (const rule of borrowedFor(task, hypothesis, seed).map((each) => effectRule([each])))
      if (this.#reachesSeed(rule)) this.#offer(rule);
    const quantified = heads.filter(isGuarded);
    yield* this.#link(quantified, 1);
    if (this.#hasPure && plain.length === 0) return;
    for (const { rule, old } of loosened) yield* this.#specialise(rule, old);
    for (const rule of plain) yield* this.#specialise(rule);
    // Longer paths are many, and some fit by chance. They are tried only if no short one will do, and they could pay.
    for (
      let length = 2;
      length <= LONGEST_PATH &&
      !task.context.isQuick &&
      !this.#hasPure &&
      (length + 1) * literalBits(task) < this.#stake;
      length++
    )
      yield* this.#link(
        quantified.filter(({ variables }) => variables.length === 1),
        length,
      );
    for (const head of quantified.filter((each) => !this.#hasPure && maySweep(task, each, seed)))
      yield* this.#specialise(effectRule([head]));
  }

  get #stake(): number {
    return stakeOf(this.#score, (miss) => this.#open.has(miss as Instance));
  }

  #amended(old: EffectRule, conditions: readonly Formula[], foil?: FoilReport): EffectRule {
    return effectRule(withConditions(old.clauses, conditions), { origin: originOf(old, this.task), foil });
  }

  /** Only a written rule may lose its one link, since a learned one was chosen for that. */
  #loosened(rule: EffectRule): EffectRule[] {
    const { variables, conditions } = rule.clauses[0];
    if (variables.length > 0 && conditions.length === 1 && !originOf(rule, this.task)) return [];
    return conditions.map((_, i) => this.#amended(rule, conditions.toSpliced(i, 1)));
  }

  #reachesSeed(rule: EffectRule): boolean {
    return this.task.replay.recordOf(rule).hits.includes(this.seed);
  }

  #canWin(bits: number): boolean {
    return (
      blameOf(this.#score) - BLAME.miss * this.#open.size + bits <
      this.#least + BLAME.miss * Number(this.proposals.length === 0)
    );
  }

  /** Returns the atoms that the rule then promises in vain. */
  #offer(rule: EffectRule, old?: EffectRule): Instance[] {
    const score = scoreOf(this.task, replacing(this.hypothesis, old, rule));
    const fails = [...score.outcomes.promises]
      .filter(([, by]) => by.text === rule.text)
      .map(([miss]) => miss as Instance);
    const broken = fails.length > 0 ? new Set(score.misses) : undefined;
    const left = fails.filter((each) => broken?.has(each));
    this.proposals.push(score.hypothesis);
    this.#least = Math.min(this.#least, blameOf(score));
    this.#hasPure ||= left.length === 0 && !score.misses.includes(this.seed);
    return left;
  }

  /** Has FOIL add conditions to a rule that does too much. */
  *#specialise(rule: EffectRule, old?: EffectRule): Work<void> {
    const { task, hypothesis } = this;
    const fails = this.#offer(rule, old);
    if (
      (yield) ||
      fails.length === 0 ||
      task.context.isQuick ||
      (!old && !this.#canWin(LEAST_BITS.head + LEAST_BITS.condition))
    )
      return;
    const uncovered = new Set(scoreOf(task, replacing(hypothesis, old)).misses);
    const hits = task.replay.recordOf(rule).hits.filter((each) => uncovered.has(each));
    const [clause] = rule.clauses;
    // No condition saves more than it would cost to leave the rule to chance.
    const isChancy = task.context.findings.causes.includes("chance");
    const byChance =
      drawBits(hits.length, fails.length) + (isChancy ? task.priorOf("chance", true) : 2 * literalBits(task));
    if (byChance < literalBits(task)) return;
    const stake = Math.min(this.#stake - (old ? 0 : literalBits(task)), byChance);
    const isUnlinked = clause.variables.length > 0 && clause.conditions.length === 0;
    const length = Math.max(
      1,
      Math.min(isUnlinked ? UNLINKED_LITERALS : MOST_LITERALS, Math.floor(stake / literalBits(task))),
    );
    const known = task.replay.separatorsOf(
      `${rule.text} ${length} ${[hits, fails].map((own) => own.map(({ id }) => id)).join(" ")}`,
    );
    const head = this.#headOf(rule.clauses);
    known.found ??= yield* conditionsFor(task, this.#contrast(clause, hits, fails), [head, `not ${head}`], {
      length,
      isFoilOnly: isUnlinked || byChance < 2 * literalBits(task),
    });
    for (const { conditions, foil } of known.found)
      this.#offer(this.#amended(rule, [...clause.conditions, ...conditions], foil ?? rule.foil), old);
  }

  /** Tries the paths that tie a head's variables to the parameters: for the whole family, or else for the seed's predicate. */
  *#link(heads: readonly EffectClause[], length: number): Work<void> {
    const families = [this.#family, ...(this.#family.length > 1 ? [[this.seed.fact.predicate]] : [])];
    const rules: EffectRule[] = [];
    for (const predicates of families)
      for (const head of this.#hasPure && predicates !== this.#family ? [] : heads) {
        const own = yield* this.#openings(head, predicates, length);
        for (const rule of own) this.#offer(rule);
        rules.push(...own);
      }
    const blame = (rule: EffectRule): number => blameOf(scoreOf(this.task, [...this.hypothesis, rule]));
    for (const rule of this.#hasPure ? [] : rules.sort((a, b) => blame(a) - blame(b)).slice(0, PATHS_GROWN))
      yield* this.#specialise(rule);
  }

  /** The few paths with the best gain, as FOIL chooses them. */
  *#openings(head: EffectClause, predicates: readonly string[], length: number): Work<EffectRule[]> {
    const { task, seed } = this;
    if ((yield) || !this.#canWin(LEAST_BITS.head + LEAST_BITS.condition * length)) return [];
    const language = { ...languageFor(task, predicates), maxLiterals: 0 };
    const paths = pathsFor(task, head, seed, length, language);
    const ruleAlong = (path: Extension, foil?: FoilReport): EffectRule =>
      effectRule(forFamily(along(head, path), predicates), { foil });
    const negatives = new Set<Instance>();
    for (const path of paths.length > 0 && maySweep(task, head, seed) ? [{ helpers: [], body: [] }, ...paths] : paths) {
      if (yield) return [];
      const fails = task.replay.recordOf(ruleAlong(path)).fails.filter(({ within }) => task.weightOf(within) > 0);
      for (const each of sample(fails, NEGATIVES_PER_PATH)) negatives.add(each);
    }
    const positives = [...this.#open].filter((each) => each !== seed && predicates.includes(each.fact.predicate));
    const { examples, reportOn } = forFoil(this.#contrast(head, [...positives, seed], [...negatives]));
    const start = { head: scopeOf(task, head).map(termOf), helpers: [], body: [] };
    const grown = yield* growFromFirstLiterals(start, paths, Math.ceil(PATHS_GROWN / length ** 2), examples, language);
    return grown.map((each) => ruleAlong(each.clause, reportOn(this.#headOf(forFamily(head, predicates)), each)));
  }

  #contrast(clause: EffectClause, hits: readonly Instance[], fails: readonly Instance[]): ExampleSets {
    const [positives, negatives] = [hits, fails].map((own) =>
      sample(own, MOST_EXAMPLES).flatMap((each) => exampleFor(this.task, clause, each) ?? []),
    );
    return { scope: scopeOf(this.task, clause), positives, negatives };
  }

  #headOf(clauses: readonly EffectClause[]): string {
    const { name, parameters } = this.task.operator;
    const atoms = clauses.map(({ atom }) => `${atom.predicate}(${atom.args.join(", ")})`);
    return `${clauses[0].positive ? "adds" : "deletes"}(${name}(${namesOf(parameters).join(", ")}), ${atoms.join(" and ")})`;
  }
}

/** The clauses under other conditions, without the variables that nothing then speaks of. */
export function withConditions(clauses: readonly EffectClause[], conditions: readonly Formula[]): EffectClause[] {
  const used = [...freeVariables(and(conditions)), ...clauses[0].atom.args];
  return clauses.map((each) => ({
    ...each,
    conditions,
    variables: each.variables.filter(({ name }) => used.includes(name)),
  }));
}

/** Whether the same step in the same state has left the atom otherwise, which no condition can account for. */
function hasGoneBothWays(task: LearningTask, { within, fact }: Instance): boolean {
  const usual = (other: Experience): boolean =>
    task.weightOf(other) > 0 && !isIdle(task, other) && tellsOf(other, fact);
  const isOtherwise = (other: Experience): boolean =>
    other.after !== undefined && other.after.has(fact) !== within.after?.has(fact);
  return siblingsOf(within).some((other) => isOtherwise(other) && usual(other));
}

export const effects: RuleProposer = {
  name: "effects",
  *propose(task, hypothesis, seed) {
    if (!("fact" in seed)) return [];
    const search = new EffectSearch(task, hypothesis, seed);
    const promiser = scoreOf(task, hypothesis).outcomes.promises.get(seed);
    // A score may have been worked out for equal rules that are other objects.
    const rule = rulesIn(hypothesis, "effect").find(({ text, mode }) => mode === "sure" && text === promiser?.text);
    yield* rule ? search.retract(rule) : search.cover();
    return search.proposals;
  },
};
