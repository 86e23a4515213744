import type { InventionGrounds } from "../learning/hidden-state/grounds.js";
import { ofKind } from "../learning/hidden-state/invented.js";
import type { RivalTrials } from "../learning/hidden-state/trials.js";
import type { Risk } from "./risks.js";

/** The ways in which invented state may be wrong, though it fits every step. */
export function inventionRisks(grounds: InventionGrounds, trials: RivalTrials): Risk[] {
  const standing = trials
    .listFor(grounds, [])
    .filter((each) => each.kind === "variant" && trials.stands(each, grounds));
  return [
    ...standing.map((rival): Risk => {
      const isFar = trials.isOutOfReach(rival);
      return {
        kind: isFar ? "unreachable-rival" : "untested-rival",
        weight: 1,
        remedy: `${isFar ? "give a problem with a way" : "run an experiment"} ${rival.purpose}`,
      };
    }),
    ...ofKind(grounds.inventions, "table").map(
      ({ name }): Risk => ({
        kind: "unstated-values",
        weight: 1,
        remedy: `have each problem give the values of ${name}`,
      }),
    ),
  ];
}
