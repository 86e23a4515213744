import type { State } from "../../logic/state.js";
import { asLiteral, conjuncts, namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom } from "../../pddl/syntax.js";
import type { LastAction } from "../../trace/mental-state.js";
import { isTaskGoal } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { isIrreversible } from "../protection.js";
import { backdate, lateNewsOf } from "./late-news.js";
import { type Reconciliation, readingsOf, reconcile } from "./reconcile.js";

function noteMisreadings({ knowledge, senses }: Mind, { world, contrary, misread }: Reconciliation): void {
  const { looks } = knowledge;
  if (!looks.distrustsReadings) return;
  for (const fact of misread) {
    const wrong = readingsOf(fact, senses.glances).map((truth) => truth !== world.has(fact));
    const next = wrong[wrong.indexOf(true) + 1];
    looks.misread += Number(next !== undefined);
    looks.repeated += Number(next === true);
  }
  looks.confirmed = misread.length > 0 ? 0 : looks.confirmed + Number(contrary.length > 0 && senses.glances.length > 1);
}

/** The belief after the looks at the last step. It notes on the last action which surprises are not that step's. */
export function believed(mind: Mind, last: LastAction): State {
  const { senses, store, knowledge } = mind;
  const reconciled = reconcile(mind, last);
  const { world, promised, contrary, misread } = reconciled;
  const isPromised = (fact: Atom): boolean => promised.some((each) => printFormula(each) === printFormula(fact));
  const step = last.step && last.ok !== false ? mind.stepOf(last.step) : undefined;
  const wasUnchecked = ({ args }: Atom): boolean =>
    senses.unchecked > 0 &&
    knowledge.looks.distrustsReadings &&
    !(step && args.every((each) => step.args.includes(each)));
  const discovered = contrary.filter((fact) => !isPromised(fact) && (senses.isUnknown(fact) || wasUnchecked(fact)));
  senses.late = contrary
    .filter((fact) => !discovered.includes(fact) && senses.sight?.covers(fact) === false)
    .flatMap((fact) => lateNewsOf(fact, mind, step, promised) ?? []);
  for (const fact of discovered) backdate(knowledge.evidence, fact, world.has(fact));
  for (const { fact, culprit } of senses.late)
    if (culprit) backdate(knowledge.evidence, fact, world.has(fact), culprit);
  noteMisreadings(mind, { ...reconciled, contrary: contrary.filter((fact) => !isPromised(fact)) });
  for (const fact of step && knowledge.looks.distrustsReadings ? promised : []) {
    const [first] = readingsOf(fact, senses.glances);
    const isLate = first === mind.state.world.has(fact);
    if (first !== undefined) knowledge.looks.noteEffect(step?.operator as string, fact.predicate, isLate);
  }
  senses.infer(promised);
  senses.unchecked -= senses.glances.length;
  const notes = Object.entries({ discovered, unseen: senses.late.map(({ fact }) => fact), misread })
    .filter(([, facts]) => facts.length > 0)
    .map(([name, facts]) => [name, facts.map(printFormula).sort()]);
  if (notes.length > 0) store.set("lastAction", { ...last, ...Object.fromEntries(notes) });
  return world;
}

/**
 * Gives a value to the unknown facts that goals are about. One that nothing could bring about is taken to hold, and so
 * is protected. Any other is taken not to, until that is seen.
 */
export function supposeFor(mind: Mind, goals: readonly string[]): void {
  const { senses, store } = mind;
  for (const part of goals.flatMap((goal) => (isTaskGoal(goal) ? [] : conjuncts(mind.lexicon.formula(goal))))) {
    const literal = asLiteral(part);
    if (!literal || literal.atom.predicate === "=" || !senses.isUnknown(literal.atom)) continue;
    const isDerived = namesOf(mind.model.axioms).includes(literal.atom.predicate);
    if (isDerived || senses.supposed.size === senses.supposed.add(printFormula(literal.atom)).size) continue;
    const holds = isIrreversible(mind, printFormula(part));
    store.set("world", mind.state.world.setting(literal.atom, holds === literal.positive));
  }
}
