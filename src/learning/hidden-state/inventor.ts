import { literalsIn } from "../../pddl/formulas.js";
import type { Work } from "../../support/work.js";
import { guessesIn, isElaborate } from "../model/rules.js";
import { KNOWN_CAUSE_SHARE } from "../priors.js";
import { proposeDefinitions } from "./definitions.js";
import { proposeDelays } from "./delays.js";
import { draftedIn, type InventionGrounds, missesOf } from "./grounds.js";
import { type Invented, ofKind } from "./invented.js";
import { proposeMemories } from "./memories.js";
import { proposeTables } from "./tables.js";

/** The proposer that a Meta-XP names to bring this explanation. */
export const INVENTION = "invention";

/** After a surprise it looks again once the evidence has grown by the least share, and twice that for each look in vain. */
const GROWTH = { least: 0.01, most: 0.4 };

/** Whether the reported facts leave something to be desired: a miss, luck, or a guess that may be standing in for hidden state. */
function isTroubled(grounds: InventionGrounds): boolean {
  return (
    grounds.inventions.length > 0 ||
    draftedIn(grounds).some(
      ({ operator, drafted }) =>
        grounds.evidence.hasWorked(operator.name) &&
        (guessesIn(operator, drafted).some(isElaborate) || missesOf(operator, grounds).length > 0),
    )
  );
}

/** All that is worth inventing, derived afresh from the draft and the evidence. So what has since been refuted is withdrawn. */
function* inventionsFor(grounds: InventionGrounds): Work<Invented[]> {
  if (!isTroubled(grounds)) return [];
  const isKnown = grounds.inventions.some(({ kind }) => kind !== "definition");
  const prior = (grounds.priors.get(INVENTION) as number) * (isKnown ? KNOWN_CAUSE_SHARE : 1);
  const delays = proposeDelays(grounds, prior);
  const timed = delays.map(({ predicate }) => predicate);
  const memories = yield* proposeMemories(grounds, timed, prior);
  return [...proposeDefinitions(grounds), ...memories, ...delays, ...proposeTables(grounds, prior)];
}

/** A need that the learner has added by itself is no reason to read all the evidence again. */
function isNews(found: readonly Invented[], { inventions, model }: InventionGrounds): boolean {
  const stateOf = (all: readonly Invented[]): string =>
    JSON.stringify(all.map((each) => ({ ...each, needs: undefined })));
  if (stateOf(found) !== stateOf(inventions)) return true;
  if (JSON.stringify(found) === JSON.stringify(inventions)) return false;
  return ofKind(found, "memory").some(({ name, needs }) =>
    needs.some(({ operator, value }) =>
      model.operators.some(
        (each) =>
          each.name === operator &&
          !literalsIn(each.precondition).some(({ atom, positive }) => atom.predicate === name && positive === value),
      ),
    ),
  );
}

/** Decides when hidden state is looked for, and holds what was last found until the meta level acts on it. */
export class Inventor {
  #lookedAt = 0;
  #inVain = 0;
  #hasSurprise = false;
  #isWanted = false;
  #proposal: readonly Invented[] | undefined;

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
    const found = yield* inventionsFor(grounds);
    this.#proposal = isNews(found, grounds) ? found : undefined;
    this.#inVain = this.#proposal ? 0 : this.#inVain + 1;
    return this.#proposal;
  }

  takeProposal(): readonly Invented[] | undefined {
    const proposal = this.#proposal;
    this.#proposal = undefined;
    return proposal;
  }
}
