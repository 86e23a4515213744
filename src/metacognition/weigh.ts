import type { LateNews } from "../cognition/belief/senses.js";
import { othersNearby } from "../cognition/hindsight.js";
import type { Mind } from "../cognition/mind.js";
import { durationsOf } from "../learning/durations/duration-posterior.js";
import type { Occurrence } from "../learning/evidence/experience.js";
import { hadNoEffect, WAIT } from "../learning/evidence/transition.js";
import { slipBeforeLatest } from "../learning/explorers/retries.js";
import { INVENTION } from "../learning/hidden-state/inventor.js";
import { type Claim, claimsOn } from "../learning/posterior/causes.js";
import { BUILT_IN_CAUSES, type Explanations } from "../learning/proposers/all.js";
import { atomOf, readingIn } from "../logic/state.js";
import { isValueFact } from "../logic/valuation.js";
import { possibleClauses } from "../pddl/chance.js";
import type { EffectClause } from "../pddl/clauses.js";
import { printFormula } from "../pddl/print.js";
import type { Operator } from "../pddl/syntax.js";
import { maxBy, uniqueBy } from "../support/collections.js";
import { rounded, sharesOf } from "../support/odds.js";
import { paced, type Work } from "../support/work.js";
import { unexplained } from "../trace/mental-state.js";
import type { Cause, Weighing } from "../trace/records.js";
import { isConfirmed } from "./learning.js";
import { ofHiddenCondition, ofLateNews } from "./weigh-unseen.js";

/** The share that a cause needs for a verdict that can wait. */
const DECISIVE = 0.8;
/** The causes that leave the model as it is, and that so are never urgent. */
const PATIENT: readonly string[] = ["outside", "wrong-reading"];

/** One surprising step, and what about it was a surprise. With no facts, it is that the step was refused. */
interface Puzzle {
  readonly within: Occurrence;
  readonly facts: readonly string[];
  /** Whether it came into sight only some steps later. */
  readonly isLate?: boolean;
}

/** What speaks against a cause that no hypothesis puts the surprise down to. */
function ruledOut({ within, isLate }: Puzzle): Partial<Record<Cause, string>> {
  const byStep = within.step === WAIT ? "the agent took no step" : undefined;
  const unseen = isLate
    ? "this step stands out among those since it was last seen"
    : "it was in sight before and after";
  return { "wrong-operator": byStep ?? "no edit accounts for it", chance: byStep ?? "no odds account for it", unseen };
}

/** Whether waiting to be sure has a cost: the step was taken to learn this, a plan counted on it, or it cannot be undone. */
function isPressing({ state, model }: Mind, { step, before, after }: Occurrence, fact: string | undefined): boolean {
  if (step === WAIT) return false;
  if (
    state.lastAction?.probe ||
    !after ||
    fact === undefined ||
    isValueFact(fact) ||
    before.has(fact) === after.has(fact)
  )
    return true;
  const undoes = ({ atom, positive }: EffectClause): boolean =>
    atom.predicate === atomOf(fact).predicate && positive === before.has(fact);
  return !model.operators.flatMap(possibleClauses).some(undoes);
}

/** The score ranks the causes. All that is decided here is whether to act on the best one now. */
function verdictOn(
  claims: readonly Claim[],
  mayWait: boolean,
  isUrgent: boolean,
): Pick<Weighing, "verdict" | "caveat"> {
  const [[{ cause, isBlip }], [share]] = [claims, sharesOf(claims.map(({ bits }) => bits))];
  if (cause === "wrong-reading" && !isBlip) return { caveat: "one look cannot tell a wrong reading from a change" };
  if (share >= DECISIVE || !mayWait) return { verdict: cause };
  return isUrgent && !PATIENT.includes(cause)
    ? { verdict: cause, caveat: "waiting to be sure has a cost" }
    : { caveat: "the evidence fits more than one cause" };
}

function rivalsOf(claims: readonly Claim[]): Weighing["rivals"] {
  const shares = sharesOf(claims.map(({ bits }) => bits));
  return claims.map(({ cause, grounds }, i) => ({ cause, chance: rounded(shares[i]), grounds }));
}

function* byScore(mind: Mind, explanations: Explanations, puzzle: Puzzle): Work<Weighing | undefined> {
  const { within, facts } = puzzle;
  const { step, after, experience } = within;
  const posterior = mind.knowledge.posteriorWith(explanations);
  const account = after
    ? yield* posterior.effectOf(posterior.ordered(step.operator))
    : (yield* posterior.accountsOf(step.operator)).precondition;
  const causes = [...explanations.priors.keys()]
    .filter((name) => name !== INVENTION)
    .map((name) => (name === "undecided" ? name : (BUILT_IN_CAUSES.get(name) ?? name)));
  // Like facts have like causes, and a step may change very many.
  const asked = after
    ? uniqueBy(facts.toReversed(), (fact) =>
        isValueFact(fact) ? readingIn(fact).name : `${atomOf(fact).predicate} ${after.has(fact)}`,
      )
    : [undefined];
  const judged = asked.flatMap((fact) => {
    const claims = claimsOn(account, { within: experience, fact }).filter(({ cause }) => causes.includes(cause));
    return claims.length > 0
      ? { claims, ...verdictOn(claims, causes.includes("undecided"), isPressing(mind, within, fact)) }
      : [];
  });
  // A wrong reading casts doubt on all the rest. Otherwise the verdict that changes the model goes first.
  const urgencyOf = (verdict?: string): number =>
    verdict === "wrong-reading" ? 4 : !verdict ? 0 : verdict === "outside" ? 1 : verdict === "unexplained" ? 2 : 3;
  const chosen = maxBy(judged, ({ verdict }) => urgencyOf(verdict));
  if (!chosen) return undefined;
  const { claims, ...verdict } = chosen;
  const rivals = [
    ...rivalsOf(claims),
    ...Object.entries(ruledOut(puzzle)).map(([cause, grounds]) => ({ cause, chance: 0, grounds })),
  ];
  return {
    facts: after ? facts : [step.text],
    step: step === WAIT ? undefined : step.text,
    ...verdict,
    rivals: uniqueBy(rivals, ({ cause }) => cause),
  };
}

/** The step that an unexplained change is evidence about, or else the news that it is no step's. */
function puzzleOf({ state, senses, knowledge }: Mind, last: Occurrence): Puzzle | readonly LateNews[] {
  const { episode } = knowledge.evidence;
  const left = state.discrepancies.flatMap((each) => unexplained(each, state.explanations));
  // The changes beside a refused step are kept as a wait.
  const within = last.after ? last : (episode.at(-2) ?? last);
  const facts = left.filter((fact) => within.unexpected?.includes(fact));
  if (facts.length > 0) return { within, facts };
  const late = senses.late.filter(({ fact }) => left.includes(printFormula(fact)));
  const blamed = late.find((each) => each.culprit)?.culprit;
  const culprit = blamed && episode[blamed.position];
  if (!culprit || hadNoEffect(culprit)) return late;
  return {
    within: culprit,
    facts: late.filter((each) => each.culprit === blamed).map(({ fact }) => printFormula(fact)),
    isLate: true,
  };
}

/** Whether the step that has just been interpreted leaves anything to weigh. */
export function hasSurprise({ state: { discrepancies, lastAction }, knowledge }: Mind): boolean {
  return discrepancies.length > 0 || (lastAction?.probe === true && knowledge.findings.slipRate === 0);
}

function* weighingOf(mind: Mind, explanations: Explanations): Work<Weighing | undefined> {
  const { state, knowledge } = mind;
  const { evidence, findings } = knowledge;
  const last = evidence.episode.at(-1);
  if (!last || (last.step !== WAIT && last.step.text !== state.lastAction?.step) || othersNearby(state))
    return undefined;
  const mayBeUnseen = explanations.priors.has("unseen");
  if (state.discrepancies.some(({ kind }) => kind !== "change")) {
    const hidden = mayBeUnseen ? ofHiddenCondition(mind, last) : undefined;
    // A step that the model forbids was taken. Whatever else happened, the operator is looked at.
    if (hidden || last.after) return hidden;
    if (!state.discrepancies.some(({ kind }) => kind === "change"))
      return isConfirmed(last.experience, mind)
        ? yield* byScore(mind, explanations, { within: last, facts: [] })
        : undefined;
  }
  const slip = findings.slipRate === 0 ? slipBeforeLatest(evidence) : undefined;
  if (slip) return yield* byScore(mind, explanations, { within: slip, facts: slip.unexpected ?? [] });
  // Until steps are known to slip, one that did nothing is taken again first: that is the cheapest way to tell.
  if (last.unexpected && hadNoEffect(last) && findings.slipRate === 0 && !isConfirmed(last.experience, mind))
    return undefined;
  const puzzle = puzzleOf(mind, last);
  if ("within" in puzzle) return yield* byScore(mind, explanations, puzzle);
  return puzzle.length > 0 && mayBeUnseen ? ofLateNews(puzzle) : undefined;
}

/** Compares the causes that the latest surprise may have. The answer goes into the trace, where Meta-XPs can read it. */
export async function weighSurprise(mind: Mind, explanations: Explanations): Promise<void> {
  const { store, state } = mind;
  const weighing = await paced(weighingOf(mind, explanations), mind.settings.hypotheses);
  const seen = state.discrepancies.length > 0 ? store.authorOf("discrepancies") : store.worldEvent;
  if (weighing) store.record({ type: "weighing", ...weighing }, [seen]);
}

/** The same for a step that is off its time. Cancelling a step cannot be taken back, so that needs a decisive lead. */
export function weighDuration(
  { state, senses, knowledge, dynamics, store }: Mind,
  explanations: Explanations,
): undefined {
  const [off] = state.lastAction?.offTime ?? [];
  const { entry, step } = (off && senses.stopwatch.news.find(({ lap }) => lap.step.text === off.step)?.lap) ?? {};
  if (!entry || !step) return;
  const posterior = durationsOf(knowledge.posteriorWith(explanations).inputs, step.operator);
  const claims = posterior.claimsOn(entry, dynamics.operator(step.operator) as Operator);
  if (claims.length === 0) return;
  const verdict = verdictOn(claims, off.isRunning || explanations.priors.has("undecided"), false);
  // A duration can be learned only from a step that has ended.
  const isOpen = off.isRunning && verdict.verdict !== "stuck";
  const caveat = isOpen ? { verdict: undefined, caveat: "the step may yet end" } : {};
  store.record(
    { type: "weighing", facts: [step.text], step: step.text, ...verdict, ...caveat, rivals: rivalsOf(claims) },
    [store.worldEvent],
  );
}
