import { isEmpty } from "../../pddl/clauses.js";
import { literalsIn } from "../../pddl/formulas.js";
import type { Domain, Formula, Operator } from "../../pddl/syntax.js";
import { countWhile, obtain } from "../../support/collections.js";
import { predicts } from "../evidence/errors.js";
import type { Evidence } from "../evidence/evidence.js";
import type { Experience } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { noiseIn } from "../model/findings.js";
import { guessesIn } from "../model/rules.js";
import type { PosteriorInputs } from "../posterior/posterior.js";
import type { Invented } from "./invented.js";
import type { Tracker } from "./tracker.js";

/** What inventions are made and judged by. The `given` model has those so far, and the `draft` does not. */
export interface InventionGrounds extends PosteriorInputs {
  readonly draft: Domain;
  readonly inventions: readonly Invented[];
  readonly tracker: Tracker;
}

/** The model's operators that the draft has too, each with that. */
export function draftedIn({ draft, model }: InventionGrounds): { operator: Operator; drafted: Operator }[] {
  return draft.operators.map((drafted, i) => ({ operator: model.operators[i], drafted }));
}

/** Whether a condition rests on state that the agent has invented, and may yet withdraw. */
export function isBelieved(formula: Formula, { draft, tracker }: InventionGrounds): boolean {
  return literalsIn(formula).some(
    ({ atom }) => tracker.words.has(atom.predicate) && !draft.predicates.some(({ name }) => name === atom.predicate),
  );
}

const judged = new WeakMap<Operator, WeakMap<Experience, boolean>>();

/** The surprises of an operator that has worked, as far as the model still gets them wrong or only calls them luck. */
export function missesOf(
  operator: Operator,
  { draft, model, evidence, findings, changes }: InventionGrounds,
): Experience[] {
  const own = evidence.of(operator.name);
  const isLuck = operator.chance && !draft.operators.find(({ name }) => name === operator.name)?.chance;
  if (!own.some(isPossible)) return [];
  const wrong = obtain(judged, operator, () => new WeakMap());
  // A step that was no surprise at the time may be missed now, after a supposed change. An empty operator has no surprises.
  const hasChanged = Object.values(changes.get(operator.name) ?? {}).some(({ length }) => length > 0);
  const isWrong = (each: Experience): boolean => obtain(wrong, each, () => !predicts(model, each, noiseIn(findings)));
  return own.filter((each) => {
    const wasSurprise = each.occurrences.some(({ surprising }) => surprising);
    return (
      (wasSurprise && isLuck && each.after) ||
      ((wasSurprise || hasChanged || isEmpty(operator) || each.listed !== undefined) && isWrong(each))
    );
  });
}

/** The places of some objects among a step's arguments, if it has them all. */
export function placesOf(objects: readonly string[], args: readonly string[]): number[] | undefined {
  const places = objects.map((object) => args.indexOf(object));
  return places.includes(-1) ? undefined : places;
}

/** Experiments are chosen by the latest episodes, with about so many steps, so that choosing one costs no more in a long run. */
const STEPS_RECALLED = 4000;

export function recentEpisodes({ evidence: { episodes, size } }: InventionGrounds): Evidence["episodes"] {
  return episodes.slice(countWhile(episodes, (each) => (each.at(-1)?.time ?? size) < size - STEPS_RECALLED));
}

/** Whether nothing that the draft says has proved wrong, and it has lacked no effect. If it has, a flaw is likelier than hidden state. */
export function hasStoodUp(grounds: InventionGrounds): boolean {
  return grounds.model.operators.every((operator, i) => {
    const given = grounds.given.operators[i];
    return (
      guessesIn(given, operator).length === 0 && guessesIn(operator, given).every(({ kind }) => kind === "condition")
    );
  });
}
