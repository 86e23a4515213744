import { othersNearby } from "../cognition/hindsight.js";
import type { Mind } from "../cognition/mind.js";
import { rivalsOf, weighChange } from "../learning/causes/weigh.js";
import { disturbedIn } from "../learning/numbers/disturbances.js";
import type { Evidence } from "../learning/repair/evidence.js";
import type { Occurrence } from "../learning/repair/history.js";
import { slipBeforeLatest } from "../learning/repair/history.js";
import { hadNoEffect, WAIT } from "../learning/repair/observed.js";
import { predicts } from "../learning/repair/repair.js";
import { changeableIn } from "../logic/grounding/ground.js";
import { atomOf, readingIn } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import { isValueFact } from "../logic/valuation.js";
import { asLiteral, bind, conjuncts, namesOf, substitute } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { plural } from "../support/prose.js";
import type { Work } from "../support/work.js";
import { paced } from "../support/work.js";
import { unexplained } from "../trace/mental-state.js";
import type { Cause, Weighing } from "../trace/records.js";
import type { MetaLibrary } from "./library.js";
import type { MetaXp } from "./meta-xp.js";

/** A step that has worked so often is trusted over a belief that the agent cannot check. */
const WELL_TRIED = 3;
/** Whether an operator gets a value right is judged on so many of its steps. */
const LATEST_STEPS = 8;

/** A weighing whose only rival is a wrong operator, which gets the share `doubt`. */
function plainly(
  facts: readonly string[],
  step: Step,
  verdict: Cause,
  grounds: string,
  against: string,
  doubt: number,
): Weighing {
  const rivals = rivalsOf([
    { cause: verdict, bits: -Math.log2(1 - doubt), grounds },
    { cause: "wrong-operator", bits: -Math.log2(doubt), grounds: against },
  ]);
  return { facts, step: step === WAIT ? undefined : step.text, verdict, rivals };
}

/** A step that does nothing has slipped if it works when it is taken again. */
function ofFirstSlip({ history, reliability }: Evidence): Weighing | undefined {
  const slip = reliability.slipRate === 0 ? slipBeforeLatest(history) : undefined;
  if (!slip) return undefined;
  const grounds = `${slip.step.text} did nothing, and then worked in the same state`;
  return plainly(slip.unexpected ?? [], slip.step, "chance", grounds, "no condition can tell a state from itself", 0);
}

/** Once some steps are known to slip, any may. */
function ofIdleStep(evidence: Evidence, { step, before, unexpected = [] }: Occurrence): Weighing | undefined {
  const known = evidence.find(step, before);
  if (!known || evidence.reliability.slipRate === 0 || evidence.isConfirmed(known)) return undefined;
  const grounds = `steps are known to slip, and this one has done nothing ${plural(known.streak, "time")} in a row`;
  const doubt = known.streak / evidence.idleTries / 2;
  return plainly(unexpected, step, "chance", grounds, `that would take ${evidence.idleTries} times`, doubt);
}

/** A step that went against its precondition may have met a fact that is not as the agent believes, and out of its sight. */
function ofHiddenCondition(mind: Mind, { step, before, after }: Occurrence): Weighing | undefined {
  const { senses, dynamics, knowledge } = mind;
  const operator = dynamics.operator(step.operator);
  if (!operator || !senses.sight) return undefined;
  const changeable = changeableIn(dynamics.domain);
  const derived = namesOf(dynamics.domain.axioms);
  const worked = knowledge.evidence.history.of(step.operator).filter((each) => each.after && !each.surprising).length;
  const parts = conjuncts(substitute(operator.precondition, bind(operator.parameters, step.args)));
  const relevant = after ? parts.filter((part) => !dynamics.holds(part, before)) : parts;
  const hidden = relevant.flatMap((part) => {
    const fact = asLiteral(part)?.atom;
    if (!fact || fact.predicate === "=" || derived.includes(fact.predicate)) return [];
    const isUnseen = senses.earlierSight?.covers(fact) === false && !senses.sight?.covers(fact);
    return isUnseen && (senses.isUnknown(fact) || (worked >= WELL_TRIED && changeable.has(fact.predicate))) ? fact : [];
  });
  if (hidden.length === 0 || (after && hidden.length < relevant.length)) return undefined;
  const facts = (after ? hidden : [hidden.find((fact) => senses.isUnknown(fact)) ?? hidden[0]]).map(printFormula);
  const grounds = `${step.text} turns on ${facts.join(", ")}, which is out of sight`;
  return plainly(
    facts,
    step,
    "unseen",
    grounds,
    `${step.operator} has gone as foreseen ${plural(worked, "time")}`,
    1 / (worked + 5),
  );
}

/** A value has had its second look in Act. So it is the step's doing, unless others change it too and the step is mostly as foreseen. */
function ofValues({ knowledge }: Mind, { step, after }: Occurrence, facts: readonly string[]): Weighing | undefined {
  if (step === WAIT || !after)
    return plainly(facts, WAIT, "outside", "it changed all the same", "the agent took no step", 0);
  const { prior, model, evidence } = knowledge;
  const latest = evidence.history
    .of(step.operator)
    .filter((each) => each.after)
    .slice(-LATEST_STEPS);
  const wrong = latest.filter((each) => !predicts(model, each, evidence.reliability.noise)).length;
  if (latest.length < WELL_TRIED || 2 * wrong >= latest.length) return undefined;
  const disturbed = disturbedIn(prior.domain, evidence);
  if (!facts.every((fact) => disturbed.has(readingIn(fact).name))) return undefined;
  const against = `${step.operator} went as foreseen in ${latest.length - wrong} of its last ${latest.length} steps`;
  return plainly(
    facts,
    step,
    "outside",
    "it also changes after other steps, or after none",
    against,
    wrong / latest.length / 2,
  );
}

function* ofChange(mind: Mind, last: Occurrence): Work<Weighing | undefined> {
  const { state, senses, knowledge } = mind;
  const { recent } = knowledge.evidence.history;
  const all = state.discrepancies.flatMap((each) => unexplained(each, state.explanations));
  const left = all.filter((fact) => !isValueFact(fact));
  if (left.length === 0) return ofValues(mind, last, all);
  // The changes beside a refused step are kept as a wait.
  const within = last.after ? last : (recent.at(-2) ?? last);
  const seen = left.filter((fact) => within.unexpected?.includes(fact)).map(atomOf);
  const isProbe = state.lastAction?.probe ?? false;
  if (seen.length > 0)
    return yield* weighChange({ within, facts: seen, isProbe }, knowledge.docketFor(within.step.operator));
  const late = senses.late.filter(({ fact }) => left.includes(printFormula(fact)));
  const { culprit: old } = late.find((each) => each.culprit) ?? {};
  const culprit = recent.find(({ time, step }) => time === old?.time && step === old.step);
  if (culprit) {
    const facts = late.filter((each) => each.culprit === old).map(({ fact }) => fact);
    const found = hadNoEffect(culprit)
      ? undefined
      : yield* weighChange(
          { within: culprit, facts, isProbe, isLate: true },
          knowledge.docketFor(culprit.step.operator),
        );
    if (found) return found;
  }
  if (late.length === 0) return undefined;
  const [facts, doubt] = [late.map(({ fact }) => printFormula(fact)), Math.min(0.5, late[0].suspicion)];
  return plainly(
    facts,
    WAIT,
    "unseen",
    "it changed while it was out of sight",
    "no one step since it was last seen stands out",
    doubt,
  );
}

/** Whether the step that has just been interpreted leaves anything to weigh. */
export function hasSurprise({ state: { discrepancies, lastAction }, knowledge }: Mind): boolean {
  return discrepancies.length > 0 || (lastAction?.probe === true && knowledge.evidence.reliability.slipRate === 0);
}

function* weighingOf(mind: Mind): Work<Weighing | undefined> {
  const { state, knowledge } = mind;
  const last = knowledge.evidence.history.recent.at(-1);
  if (!last || (last.step !== WAIT && last.step.text !== state.lastAction?.step) || othersNearby(state))
    return undefined;
  if (state.discrepancies.some(({ kind }) => kind !== "change")) {
    const hidden = ofHiddenCondition(mind, last);
    // A step that the model forbids was taken. Whatever else happened, that is the operator's fault.
    if (hidden || last.after) return hidden;
  }
  const slip = ofFirstSlip(knowledge.evidence);
  if (slip || state.discrepancies.every((each) => unexplained(each, state.explanations).length === 0)) return slip;
  return last.unexpected && hadNoEffect(last) ? ofIdleStep(knowledge.evidence, last) : yield* ofChange(mind, last);
}

/** Whether some Meta-XP would act on a verdict. Without one, the agent is left to blame the operator. */
function isHeeded({ verdict }: Weighing, { metaXps }: MetaLibrary): boolean {
  const word = new RegExp(`\\(\\s*${verdict ? `verdict\\s+${verdict}` : "no-verdict"}\\s*\\)`, "i");
  const speaks = ({ data }: MetaXp): boolean => Object.values(data.nodes).some(({ holds }) => word.test(holds ?? ""));
  return verdict === "wrong-operator" || [...metaXps.values()].some(speaks);
}

/** Compares the causes that the latest surprise may have. The answer goes into the trace, where Meta-XPs can read it. */
export async function weighSurprise(mind: Mind, library: MetaLibrary): Promise<void> {
  const { store, state } = mind;
  const weighing = await paced(weighingOf(mind), mind.settings.hypotheses);
  if (!weighing || !isHeeded(weighing, library)) return;
  const seen = state.discrepancies.length > 0 ? store.authorOf("discrepancies") : store.worldEvent;
  store.record({ type: "weighing", ...weighing }, [seen]);
}
