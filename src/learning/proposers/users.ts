import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { withoutChance } from "../../pddl/chance.js";
import { printOperator, printTyped } from "../../pddl/print.js";
import { parseOperator } from "../../pddl/read-domain.js";
import { and, type Domain, type Operator, type Typed } from "../../pddl/syntax.js";
import { guard } from "../../support/plug-in.js";
import type { Transition } from "../evidence/transition.js";
import { isHard } from "../model/misses.js";
import { type Hypothesis, rulesIn, rulesOf, withSureEffect } from "../model/rules.js";
import { scoreOf } from "../model/score.js";
import type { LearningTask } from "../model/task.js";
import { originOf, type RuleProposer } from "./proposer.js";

/** A step that the agent has seen. One that was refused has no `after`. */
export interface SeenStep {
  readonly step: Step;
  readonly objects: readonly Typed[];
  readonly before: State;
  readonly after?: State;
}

/**
 * A new kind of explanation. A Meta-XP names it, and gives it a prior. It only proposes: the score decides.
 * @example
 * const inverted: Proposer = {
 *   name: "inverted",
 *   propose: ({ operator }) => [{ ...operator, precondition: not(operator.precondition) }],
 * };
 */
export interface Proposer {
  readonly name: string;
  /** Other versions of an `operator` that gets the steps in `misses` wrong. They keep its name and parameters. */
  propose(request: {
    readonly given: Domain;
    readonly operator: Operator;
    readonly misses: readonly SeenStep[];
    readonly experiences: readonly SeenStep[];
  }): Iterable<Operator>;
}

export function seenStep({ step, universe, before, after }: Transition): SeenStep {
  return { step, objects: universe.objects, before, after };
}

function withRules({ operator, part }: LearningTask, hypothesis: Hypothesis): Operator {
  return part === "effect"
    ? withSureEffect(operator, hypothesis)
    : { ...operator, precondition: and(rulesIn(hypothesis, "condition").map(({ formula }) => formula)) };
}

/** A user's proposer as the search takes it. What it returns is read back as PDDL, so that a word the model lacks is an error. */
export function asRuleProposer(proposer: Proposer): RuleProposer {
  const { name } = proposer;
  return {
    name,
    *propose(task, hypothesis) {
      if (yield) return [];
      const { given } = task.context;
      const operator = withRules(task, hypothesis);
      const misses = [
        ...new Set(
          scoreOf(task, hypothesis)
            .misses.filter(isHard)
            .map(({ within }) => within),
        ),
      ].map(seenStep);
      return guard(`the proposer "${name}"`, () =>
        Array.from(
          proposer.propose({ given, operator, misses, experiences: task.examples.map(seenStep) }),
          (proposal) => {
            if (proposal?.name !== operator.name || printTyped(proposal.parameters) !== printTyped(operator.parameters))
              throw new Error(`it must return versions of ${operator.name}, with the same parameters`);
            parseOperator(printOperator(proposal), given, "its operator");
            const rules = rulesOf(withoutChance(proposal), task.part);
            const kept = hypothesis.filter(
              ({ mode, text }) => mode !== "sure" || rules.some((each) => each.text === text),
            );
            const [origin] = hypothesis
              .filter((each) => !kept.includes(each))
              .flatMap((each) => originOf(each, task) ?? []);
            const fresh = rules.filter(({ text }) => !kept.some((each) => each.text === text));
            return [...kept, ...fresh.map((rule) => ({ ...rule, origin, proposer: name }))];
          },
        ),
      );
    },
  };
}
