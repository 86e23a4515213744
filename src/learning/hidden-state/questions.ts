import { possibleClauses, slipOf } from "../../pddl/chance.js";
import { bind, conjoin, conjuncts, exists, type Literal, namesOf, substituteAtom } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, atom, type Formula, type Operator } from "../../pddl/syntax.js";
import { product, uniqueBy } from "../../support/collections.js";
import { errorsOf } from "../evidence/errors.js";
import { type Experience, testOf } from "../evidence/experience.js";
import { isPossible, tellsOf } from "../evidence/transition.js";
import { textsOfParts } from "../explorers/candidates.js";
import { guessesIn, isElaborate, isGuarded } from "../model/rules.js";
import { draftedIn, type InventionGrounds, isBelieved, missesOf } from "./grounds.js";

/** An effect is asked about once it has come, and failed to, so often. */
const LEAST_TRIALS = 2;

/** Something about an operator's steps that goes both ways: whether one is taken, or whether one effect comes. */
export interface OutcomeQuestion {
  /** The operator's own name, for whether it is taken. */
  readonly name: string;
  readonly operator: Operator;
  /** The answer in each experience that has one. */
  readonly answers: ReadonlyMap<Experience, boolean>;
  /** The conditions on reported facts by which the model answers it. */
  readonly guesses: readonly Formula[];
}

function answersBy(
  all: readonly Experience[],
  answer: (within: Experience) => boolean | undefined,
): OutcomeQuestion["answers"] {
  return new Map(
    all.flatMap((within) => {
      const found = answer(within);
      return found === undefined ? [] : [[within, found] as const];
    }),
  );
}

function goesBothWays({ answers }: OutcomeQuestion, least: number): boolean {
  const counts = [0, 0];
  for (const [{ occurrences }, answer] of answers) counts[Number(answer)] += occurrences.length;
  return Math.min(...counts) >= least;
}

function ofPrecondition(operator: Operator, drafted: Operator, grounds: InventionGrounds): OutcomeQuestion {
  const [parts, written] = [conjuncts(operator.precondition), textsOfParts(drafted)];
  const kept = parts.filter((part) => written.has(printFormula(part)));
  const isAllowed = testOf(and(kept), operator);
  const isOpen = (within: Experience): boolean =>
    within.universe.isWellTyped(operator.parameters, within.step.args) && isAllowed(within);
  return {
    name: operator.name,
    operator,
    answers: answersBy(
      grounds.evidence.of(operator.name),
      (each) => isPossible(each) || (isOpen(each) ? false : undefined),
    ),
    guesses: parts.filter((part) => !kept.includes(part) && !isBelieved(part, grounds)),
  };
}

/** The effects on a step's own objects that the model gets wrong, or gets right only by chance or with conditions of its own. */
export function uncertainHeads(operator: Operator, drafted: Operator, grounds: InventionGrounds): Literal[] {
  const [misses, names] = [missesOf(operator, grounds), namesOf(operator.parameters)];
  const guessed = guessesIn(operator, drafted).flatMap((rule) =>
    rule.kind === "effect" && isElaborate(rule) ? rule.clauses : [],
  );
  const lucky = operator.chance && !drafted.chance ? possibleClauses(operator) : [];
  const own = [...guessed, ...lucky.filter((each) => slipOf(operator) || !isGuarded(each))].filter((head) =>
    head.atom.args.every((term) => names.includes(term)),
  );
  // Where one object fills two places, the fact may be about either.
  const missed = misses.flatMap((within) => {
    const { before, step } = within;
    const facts = [
      ...errorsOf(grounds.model, within).facts,
      ...own.map((head) => substituteAtom(head.atom, bind(operator.parameters, step.args))),
    ];
    return (within.after ? facts : []).flatMap((fact) =>
      [...product(fact.args.map((object) => names.filter((_, i) => step.args[i] === object)))].map((args) => ({
        atom: atom(fact.predicate, ...args),
        positive: !before.has(fact),
      })),
    );
  });
  return uniqueBy(
    [...own, ...missed].filter((head) => !isBelieved(head.atom, grounds)),
    (head) => head.positive + printFormula(head.atom),
  );
}

function ofEffect(operator: Operator, head: Literal, grounds: InventionGrounds): OutcomeQuestion {
  const text = printFormula(head.atom);
  const clauses = possibleClauses(operator).filter(
    (each) => each.positive === head.positive && printFormula(each.atom) === text,
  );
  const bodies = clauses.map(({ variables, conditions }) => {
    const reported = conditions.filter((each) => !isBelieved(each, grounds));
    return variables.length > 0 && reported.length > 0 ? [exists(variables, conjoin(reported))] : reported;
  });
  const either: Formula = { kind: "or", parts: bodies.map((each) => conjoin(each)) };
  return {
    name: `${operator.name} ${head.positive} ${text}`,
    operator,
    answers: answersBy(grounds.evidence.of(operator.name), (within) => {
      const fact = substituteAtom(head.atom, bind(operator.parameters, within.step.args));
      const isTrial = within.after && within.before.has(fact) !== head.positive && tellsOf(within, fact);
      return isTrial ? within.after?.has(fact) === head.positive : undefined;
    }),
    guesses: bodies.length > 1 ? [either] : bodies.flat(),
  };
}

/** Effects that come together are one piece of evidence, and must not be counted twice. */
function isEcho({ answers }: OutcomeQuestion, earlier: OutcomeQuestion): boolean {
  const shared = [...answers.keys()].filter((each) => earlier.answers.has(each));
  return shared.length > 0 && shared.every((each) => answers.get(each) === earlier.answers.get(each));
}

/** @param timed The predicates whose changes a delay accounts for. */
export function questionsIn(grounds: InventionGrounds, timed: readonly string[]): OutcomeQuestion[] {
  return draftedIn(grounds).flatMap(({ operator, drafted }) => {
    const effects = uncertainHeads(operator, drafted, grounds)
      .filter((head) => !timed.includes(head.atom.predicate))
      .map((head) => ofEffect(operator, head, grounds))
      .filter((each) => goesBothWays(each, LEAST_TRIALS));
    return [
      ...[ofPrecondition(operator, drafted, grounds)].filter((each) => goesBothWays(each, 1)),
      ...effects.filter((each, i) => !effects.slice(0, i).some((earlier) => isEcho(each, earlier))),
    ];
  });
}
