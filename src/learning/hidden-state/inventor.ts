import { clausesOf } from "../../pddl/clauses.js";
import { and } from "../../pddl/syntax.js";
import type { Work } from "../../support/work.js";
import { guessesIn, isElaborate } from "../model/rules.js";
import { KNOWN_CAUSE_SHARE } from "../priors.js";
import { proposeDefinitions } from "./definitions.js";
import { proposeDelays } from "./delays.js";
import { draftedIn, type InventionGrounds, isBelieved, missesOf } from "./grounds.js";
import { type Invented, ofKind } from "./invented.js";
import { proposeMemories } from "./memories.js";
import { proposeTables } from "./tables.js";
import { isNeededBy, usersOf } from "./uses.js";

/** The proposer that a Meta-XP names to bring this explanation. */
export const INVENTION = "invention";

/** After a surprise it looks again once the evidence has grown by the least share, and twice that for each look in vain. */
const GROWTH = { least: 0.01, most: 0.4 };

/** Only such a guess may be standing in for hidden state. */
function hasElaborateGuess(grounds: InventionGrounds): boolean {
  return draftedIn(grounds).some(
    ({ operator, drafted }) =>
      grounds.evidence.hasWorked(operator.name) && guessesIn(operator, drafted).some(isElaborate),
  );
}

/** Whether an effect turns on invented state. The learner of effects can state more than the proposer's questions can, so that stays while it fits. */
function restsEffectsOnBelief(grounds: InventionGrounds): boolean {
  return draftedIn(grounds)
    .flatMap(({ operator }) => clausesOf(operator))
    .some(({ atom, conditions }) => !isBelieved(atom, grounds) && isBelieved(and(conditions), grounds));
}

/** All that is worth inventing, derived afresh from the draft and the evidence. So what has since been refuted is withdrawn. */
function* inventionsFor(grounds: InventionGrounds, hasMisses: boolean): Work<Invented[]> {
  const isKnown = grounds.inventions.some(({ kind }) => kind !== "definition");
  const prior = (grounds.priors.get(INVENTION) as number) * (isKnown ? KNOWN_CAUSE_SHARE : 1);
  const delays = proposeDelays(grounds, prior);
  const timed = delays.map(({ predicate }) => predicate);
  const [found, earlier] = [yield* proposeMemories(grounds, timed, prior), ofKind(grounds.inventions, "memory")];
  const memories =
    found.length < earlier.length && delays.length === 0 && !hasMisses && restsEffectsOnBelief(grounds)
      ? earlier
      : found;
  return [...proposeDefinitions(grounds), ...memories, ...delays, ...proposeTables(grounds, prior)];
}

function stateOf(all: readonly Invented[]): string {
  return JSON.stringify(all.map((each) => ({ ...each, needs: undefined })));
}

/** A need that the learner has added by itself is no reason to read all the evidence again. */
function isNews(found: readonly Invented[], { inventions, model }: InventionGrounds): boolean {
  if (stateOf(found) !== stateOf(inventions)) return true;
  if (JSON.stringify(found) === JSON.stringify(inventions)) return false;
  return ofKind(found, "memory").some(({ name, needs }) =>
    needs.some(({ operator, value }) =>
      model.operators.some((each) => each.name === operator && !isNeededBy(each, name, value)),
    ),
  );
}

/** Decides when hidden state is looked for, and holds what was last found until the meta level acts on it. */
export class Inventor {
  #lookedAt = 0;
  #inVain = 0;
  #hasSurprise = false;
  #isWanted = false;
  #hasMisses = false;
  /** The inventions for which the learner found no use, and when. Each is left out until the evidence has doubled. */
  readonly #unused = new Map<string, number>();
  #proposal: readonly Invented[] | undefined;

  /** Whether the model had misses at the last look. */
  get hasMisses(): boolean {
    return this.#hasMisses;
  }

  /** Has the next look come at once, if there has been a step since the last. */
  askForLook(): void {
    this.#isWanted = true;
  }

  isDue(steps: number, isSurprised: boolean, hasTrouble: boolean): boolean {
    this.#hasSurprise ||= isSurprised;
    const growth = this.#hasSurprise ? Math.min(GROWTH.most, GROWTH.least * 2 ** this.#inVain) : GROWTH.most;
    const isOpen = this.#hasSurprise || hasTrouble || this.#isWanted;
    return isOpen && steps > this.#lookedAt * (this.#isWanted ? 1 : 1 + growth);
  }

  /** The inventions that should take the place of the present ones, if any should. */
  *look(grounds: InventionGrounds): Work<readonly Invented[] | undefined> {
    [this.#lookedAt, this.#hasSurprise, this.#isWanted] = [grounds.evidence.size, false, false];
    this.#hasMisses = draftedIn(grounds).some(({ operator }) => missesOf(operator, grounds).length > 0);
    const isOpen = this.#hasMisses || grounds.inventions.length > 0 || hasElaborateGuess(grounds);
    const found = isOpen ? yield* inventionsFor(grounds, this.#hasMisses) : [];
    for (const each of ofKind(grounds.inventions, "memory"))
      if (usersOf(each, grounds.model).length === 0) this.#unused.set(stateOf([each]), this.#lookedAt);
    const wanted = found.filter((each) => this.#lookedAt >= 2 * (this.#unused.get(stateOf([each])) ?? 0));
    this.#proposal = isNews(wanted, grounds) ? wanted : undefined;
    this.#inVain = this.#proposal ? 0 : this.#inVain + 1;
    return this.#proposal;
  }

  takeProposal(): readonly Invented[] | undefined {
    const proposal = this.#proposal;
    this.#proposal = undefined;
    return proposal;
  }
}
