import { conjuncts } from "../../pddl/formulas.js";
import { and, type Domain } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import type { InventionReport } from "../../trace/records.js";
import type { Evidence } from "../evidence/evidence.js";
import { testOf } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { meaningsOf, signatureIn } from "./comments.js";
import type { Invented } from "./invented.js";
import { mentions, usersOf } from "./uses.js";

/** An invention, with the steps that it bears on and the refusals that nothing else in the model accounts for. */
export function reportOn(invented: Invented, model: Domain, evidence: Evidence): InventionReport {
  const [[[word, meaning]], users] = [meaningsOf(invented, model), usersOf(invented, model)];
  const refusals = users.flatMap((operator) => {
    const parts = conjuncts(operator.precondition);
    const [holds, othersHold] = [true, false].map((own) =>
      testOf(and(parts.filter((each) => mentions(each, word) === own)), operator),
    );
    return evidence.of(operator.name).filter((each) => !isPossible(each) && !holds(each) && othersHold(each));
  });
  return {
    predicate: signatureIn(model, word),
    meaning,
    taken: sum(users.map(({ name }) => evidence.takenOf(name))),
    refused: sum(refusals.map(({ occurrences }) => occurrences.length)),
  };
}
