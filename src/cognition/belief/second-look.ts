import { Sight } from "../../logic/coverage.js";
import type { LastAction } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import type { ReadingRecord } from "./reading-record.js";
import { type Reconciliation, reconcile } from "./reconcile.js";
import { sightOf } from "./senses.js";

const MOST_LOOKS = 14;
/** An operator is watched closely for so many steps, since one that is wrong mostly shows it early. */
const WATCHED_STEPS = 8;
/** Looking again for what is hidden stops after so many looks that showed nothing new. One that did earns more. */
const FRUITLESS = { limit: 3, credit: -20 };

export function showsMoreOnSecondLook({ fruitless }: ReadingRecord): boolean {
  return fruitless < 0;
}

/** Whether something that bears on the last step has yet to come into sight. */
function lacksSight(
  mind: Mind,
  last: Pick<LastAction, "step" | "ok">,
  { promised, contrary }: Reconciliation,
): boolean {
  const { senses, knowledge, dynamics, universe } = mind;
  const { looks, findings, evidence } = knowledge;
  const sight = sightOf(senses.glances);
  const step = last.step ? mind.stepOf(last.step) : undefined;
  const operator = step && dynamics.operator(step.operator);
  if (!sight || !step || !operator || looks.fruitless >= FRUITLESS.limit) return false;
  const isAmiss = last.ok === false || contrary.some((fact) => !senses.isUnknown(fact));
  const isWatched = isAmiss || mind.state.plan?.probe !== undefined || evidence.cyclesOf(step.operator) < WATCHED_STEPS;
  if ((isWatched || operator.chance || findings.slipRate > 0) && promised.some((fact) => !sight.covers(fact)))
    return true;
  if (!isWatched || sight.parts.every(({ visible }) => !visible)) return false;
  return !sight.shows(step.args) || [...universe.members(["object"])].some((object) => !sight.shows([object]));
}

/** Whether Act should wait for one more reply before the outcome of its step is believed. */
export function wantsAnotherLook(mind: Mind, last: Pick<LastAction, "step" | "ok" | "others">): boolean {
  const { senses, settings, self, working, knowledge } = mind;
  const { glances } = senses;
  // In a team each wait is a turn.
  if (glances.length === 0 || glances.length >= MOST_LOOKS || self || !settings.metacognition || working.done)
    return false;
  const [newest, earlier] = [glances[glances.length - 1].sight, sightOf(glances.slice(0, -1))];
  if (newest && earlier) {
    const { looks } = knowledge;
    const all = new Sight(earlier.parts);
    const isNews = newest.parts.some((part) => all.add(part));
    looks.fruitless = isNews ? FRUITLESS.credit : looks.fruitless + 1;
  }
  const reconciled = reconcile(mind, last);
  return reconciled.uncertain.length > 0 || lacksSight(mind, last, reconciled);
}
