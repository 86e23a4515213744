import type { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { isEmpty } from "../../pddl/clauses.js";
import type { Operator } from "../../pddl/syntax.js";
import { Random } from "../../support/random.js";
import type { Evidence } from "../evidence/evidence.js";
import { isPossible } from "../evidence/transition.js";
import { type Finder, StepFinder } from "./best-step.js";
import type { Inquiry } from "./inquiry.js";

/** How many unlisted steps of an operator are noted in one state: of those that the model allows, and of the most telling. */
const MISJUDGED = 3;
const TELLING = 20;
const LEAST_WORTH = 0.05;

/** The steps that a world says it would take in a state. */
interface Listing {
  readonly steps: readonly Step[];
  readonly state: State;
  readonly dynamics: Dynamics;
  readonly event?: number;
}

/** A list answers every question about preconditions in its state for nothing. The answers that are news become evidence. */
export function readListing(
  { steps, state, dynamics, event }: Listing,
  operator: Operator,
  inquiry: Inquiry,
  evidence: Evidence,
): void {
  const { universe } = dynamics;
  const own = steps.filter(
    (step) => step.operator === operator.name && step.args.length === operator.parameters.length,
  );
  const listed = new Set(own.map(({ text }) => text));
  const note = (step: Step): unknown =>
    evidence.add({ step, universe, before: state, event, listed: listed.has(step.text), surprising: false });
  const scene = inquiry.sceneOf(state, universe);
  evidence.sorts.absorb(state);
  for (const step of own) {
    const posterior = inquiry.posteriorOf(operator);
    const isNews = posterior.isUntried || posterior.unmetBy(scene, step.args).some((i) => posterior.odds.ofNeed(i) > 0);
    if (isNews || !dynamics.next(state, step)) note(step);
  }
  const isUnknown = (step: Step): boolean => !listed.has(step.text) && !evidence.find(step, state);
  // One that was possible in the same state before is news too, since something unreported must differ.
  const isWithheld = (step: Step): boolean => {
    const known = evidence.find(step, state);
    return !listed.has(step.text) && (!known || isPossible(known));
  };
  for (const step of dynamics
    .applicable(state, [operator], own.length + MISJUDGED)
    .filter(isWithheld)
    .slice(0, isEmpty(operator) ? 0 : MISJUDGED))
    note(step);
  const random = new Random(state.hash, operator.name);
  // Of an operator that has never been listed, any one step says as much as many: that this is not the place.
  const isKnown = evidence.ledgerOf(operator.name).some(isPossible);
  for (let i = 0; i < (isKnown ? TELLING : 1); i++) {
    const finder: Finder = inquiry.isUncharted(operator)
      ? inquiry.firstSuccessOf(operator)
      : new StepFinder(inquiry.posteriorOf(operator), LEAST_WORTH, random);
    const found = finder.find(scene, state, isUnknown, undefined, false);
    if (!found || found.worth < LEAST_WORTH) break;
    note(found.step);
  }
}
