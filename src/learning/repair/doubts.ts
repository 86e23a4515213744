import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import { conjuncts, exists, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { withOperator } from "../../pddl/rewrite.js";
import { and, type Domain, type Formula, not, type Operator } from "../../pddl/syntax.js";
import { printClauses } from "./effects.js";
import { type Evidence, isSuccess } from "./evidence.js";
import { sample } from "./hypothesis.js";
import { constantLiterals, testOf } from "./preconditions.js";
import { predicts, withScenes } from "./repair.js";
import { ModelVocabulary } from "./vocabulary.js";

const CASES_CONSULTED = 200;

/** Something about an operator that the evidence has not settled, and the kind of step that would test it. */
export interface Doubt {
  readonly operator: Operator;
  /** What must hold of the step's arguments. */
  readonly condition: Formula;
  /** What had better hold too, so that a refusal has as few possible causes as may be. */
  readonly preferences: readonly Formula[];
  readonly purpose: string;
  /** Lower is more likely to be what stands in the way of a plan. */
  readonly rank: number;
  /** Whether it is about a precondition that a repair added. */
  readonly isGuess: boolean;
}

export function doubtsAbout(operator: Operator, given: Domain, evidence: Evidence): Doubt[] {
  const task = { given: operator, vocabulary: new ModelVocabulary(given) };
  const all = evidence.of(operator.name);
  const successes = withScenes(given, sample(all.filter(isSuccess), CASES_CONSULTED));
  const refusals = withScenes(
    given,
    sample(
      all.filter((each) => !isSuccess(each)),
      CASES_CONSULTED,
    ),
  );
  const parts = conjuncts(operator.precondition);
  const clauses = clausesOf(operator);
  const written = conjuncts(given.operators.find(({ name }) => name === operator.name)?.precondition ?? and([])).map(
    printFormula,
  );
  const untried = successes.length === 0;
  const constant = constantLiterals(task, successes).filter((literal) => !untried || literal.kind === "atom");
  const preferences = constant.filter((literal) => (literal.kind === "atom" ? literal.predicate !== "=" : true));
  const doubts: Doubt[] = [];
  const doubt = (rank: number, conditions: readonly Formula[], purpose: string, isGuess: boolean = false): void => {
    doubts.push({ operator, rank, condition: and(conditions), preferences, purpose, isGuess });
  };

  if (untried) doubt(0, parts, `to see what ${operator.name} does`);
  for (const clause of untried ? [] : clauses) {
    const shows = exists(
      clause.variables,
      and([...clause.conditions, clause.positive ? not(clause.atom) : clause.atom]),
    );
    if (!successes.some(testOf(shows, task)))
      doubt(3, [...parts, shows], `to test the effect ${printClauses([clause])} of ${operator.name}`);
  }
  // An add that is missing stays hidden for as long as its atom is true already.
  for (const literal of untried ? [] : preferences) {
    const text = printFormula(literal);
    if (literal.kind === "atom" && !parts.some((part) => printFormula(part) === text))
      doubt(5, [...parts, not(literal)], `to see whether ${operator.name} adds ${text}`);
  }
  for (const part of parts) {
    const text = printFormula(part);
    const alone = [...parts.filter((other) => other !== part), negate(part)];
    // A refusal confirms a precondition only if nothing else could have caused it, so the next probe removes a rival.
    const rivals = refusals
      .filter(testOf(and(alone), task))
      .filter((each) => evidence.contradictions === 0 || each.streak > 1)
      .map((refusal) =>
        preferences.filter((literal) => printFormula(literal) !== text && !testOf(literal, task)(refusal)),
      );
    if (rivals.some((each) => each.length === 0)) continue;
    const rank = (!written.includes(text) ? 1 : untried ? 2 : 4) + 2 * rivals.length;
    doubt(
      rank,
      [...alone, ...rivals.map((each): Formula => ({ kind: "or", parts: each }))],
      `to see whether ${operator.name} really needs ${text}`,
      !written.includes(text),
    );
  }
  return doubts;
}

/**
 * A repair that puts conditions on a given effect also says that, where none of them holds, the step does without it.
 * An agent that believes so may avoid those states for good, so this is a doubt until one has borne it out since `time`.
 */
export function gapsIn(operator: Operator, given: Domain, evidence: Evidence, time: number): Doubt[] {
  const task = { given: operator, vocabulary: new ModelVocabulary(given) };
  const model = withOperator(given, operator);
  const successes = withScenes(
    given,
    evidence.of(operator.name).filter((each) => isSuccess(each) && each.time >= time && predicts(model, each)),
  );
  const written = clausesOf(given.operators.find(({ name }) => name === operator.name) as Operator);
  const isSure = ({ conditions }: EffectClause): boolean => conditions.length === 0;
  return written.filter(isSure).flatMap(({ positive, atom }) => {
    const heirs = clausesOf(operator).filter(
      (each) => each.positive === positive && each.atom.predicate === atom.predicate,
    );
    const gap = and(heirs.map(({ variables, conditions }) => not(exists(variables, and(conditions)))));
    if (heirs.length === 0 || heirs.some(isSure) || successes.some(testOf(gap, task))) return [];
    const purpose = `to see what ${operator.name} does to ${atom.predicate} where no learned rule applies`;
    return {
      operator,
      condition: and([...conjuncts(operator.precondition), ...gap.parts]),
      preferences: [],
      purpose,
      rank: 0,
      isGuess: true,
    };
  });
}
