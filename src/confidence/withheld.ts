import type { Inquiry } from "../learning/explorers/inquiry.js";
import type { Step } from "../logic/step.js";
import type { Domain } from "../pddl/syntax.js";
import { obtain, uniqueBy } from "../support/collections.js";
import type { ProblemState } from "./sample.js";

/** So many of an operator's latest are kept. */
const MOST_KEPT = 30;
/** A doubt is worth a mention if a step would tell so many bits. */
const LEAST_WORTH = 0.1;

interface WithheldStep extends ProblemState {
  readonly step: Step;
  /** The words after "since". */
  readonly reason: string;
}

/** The experiments that were not made for the sake of a limit. */
export class WithheldSteps {
  readonly #steps = new Map<string, Map<string, WithheldStep>>();

  add(withheld: WithheldStep): void {
    const own = obtain(this.#steps, withheld.step.operator, () => new Map());
    own.set(`${withheld.step.text} ${withheld.state.hash}`, withheld);
    if (own.size > MOST_KEPT) own.delete([...own.keys()][0]);
  }

  /** Those of their doubts that no other step has settled since, as sentences. */
  tell({ operators }: Domain, inquiry: Inquiry): string[] {
    return operators.flatMap((operator) => {
      const open = [...(this.#steps.get(operator.name)?.values() ?? [])].flatMap(
        ({ step, state, universe, reason }) => {
          const [posterior, scene] = [inquiry.posteriorOf(operator), inquiry.sceneOf(state, universe)];
          const unmet = posterior.unmetBy(scene, step.args);
          const untestedCase = posterior.untestedCases.find(({ holds }) => holds(scene, step.args));
          const isOpen =
            posterior.isUntried ||
            posterior.appraise(unmet, step.args, Number(untestedCase !== undefined)) >= LEAST_WORTH;
          return isOpen ? { step, reason, purpose: posterior.purposeOf(unmet, untestedCase) } : [];
        },
      );
      return uniqueBy(open, ({ purpose }) => purpose).map(
        ({ step, purpose, reason }) => `${step.text} was not tried ${purpose}, since ${reason}`,
      );
    });
  }
}
