import type { Operator } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import type { Cause } from "../../trace/records.js";
import { durationsOf } from "../durations/duration-posterior.js";
import { predicts } from "../evidence/errors.js";
import { type Experience, siblingsOf } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { noiseIn } from "../model/findings.js";
import type { MissGroup } from "../model/miss-bits.js";
import { kindOfMiss, type Miss, type RuleTrial } from "../model/misses.js";
import { rulesOf, type SchemaPart } from "../model/rules.js";
import { ALL_TIME, type LearningContext, LearningTask } from "../model/task.js";
import { BUILT_IN_CAUSES, BUILT_IN_EXPLANATIONS } from "../proposers/all.js";
import { NO_CHANGES, type PosteriorInputs } from "./posterior.js";
import { bestOf, search } from "./search.js";

const EXAMPLES_SHOWN = 3;

/** Some like steps that a model gets wrong. */
export interface Residual {
  readonly operator: string;
  /** What they are put down to. */
  readonly cause: Cause;
  /** What went otherwise than the model says, in words. */
  readonly text: string;
  readonly steps: number;
  readonly examples: readonly string[];
}

interface ResidualGroup extends Pick<Residual, "cause" | "text"> {
  readonly steps: readonly Experience[];
}

function tell(miss: Miss | RuleTrial, isPromised: boolean): string {
  if ("shift" in miss) return `no amount fits what it did to ${miss.shift.name}`;
  if ("isAllowed" in miss) {
    if (!miss.isAllowed) return "it was taken though the model forbids it";
    return siblingsOf(miss.within).some(isPossible)
      ? "one step was both accepted and refused in the same reported state"
      : "it was refused, for no reason that the reported state shows";
  }
  if (!miss.fact) return "it did nothing";
  const truth = miss.within.after?.has(miss.fact) !== isPromised;
  return `${miss.fact.predicate} ${isPromised ? "did not become" : "became"} ${truth}`;
}

/** A cause excuses a miss only once the agent has found it at work. */
function isEstablished({ cause, misses }: MissGroup, { findings, evidence }: LearningContext): boolean {
  if (cause === "outside") return findings.outside.includes(kindOfMiss(misses[0]));
  return cause === "chance" ? evidence.contradictions > 0 : findings.causes.includes(cause);
}

function* groupsIn(
  context: LearningContext,
  operator: Operator,
  part: SchemaPart,
  from: number,
): Work<ResidualGroup[]> {
  const task = new LearningTask(context, operator, part, rulesOf(operator, part), { ...ALL_TIME, from });
  const { groups, outcomes, dependsOn } = bestOf(yield* search(task, []));
  const told = (text: string, reason: string | undefined): string =>
    reason ? `${text}; it seems to depend on ${reason}` : text;
  const hidden = [...outcomes.trials].flatMap(([rule, trials]): ResidualGroup[] => {
    const wrong = rule.mode === "hidden" ? trials.filter(({ isHit }) => isHit === (rule.origin === undefined)) : [];
    const text = wrong.length > 0 && told(tell(wrong[0], rule.origin !== undefined), dependsOn.get(rule));
    return text ? [{ cause: "unexplained", text, steps: wrong.map(({ within }) => within) }] : [];
  });
  return [
    ...hidden,
    ...groups.map((group): ResidualGroup => {
      const cause = isEstablished(group, context) ? group.cause : "unexplained";
      const texts = new Set(group.misses.map((miss) => tell(miss, outcomes.promises.has(miss))));
      const text = told([...texts].join("; "), cause === "unexplained" ? group.dependsOn : undefined);
      return { cause, text, steps: group.misses.map(({ within }) => within) };
    }),
  ];
}

/** The steps that did not end, or that took a time which neither the best duration nor variation accounts for. */
function residualsInTime(inputs: PosteriorInputs, { name }: Operator): Residual[] {
  const { timings, best } = durationsOf(inputs, name);
  const texts = { stuck: "it did not end", unexplained: "it took a time that no duration foretells" };
  return (["stuck", "unexplained"] as const).flatMap((cause) => {
    // One that was cut short by the end of an episode may only have been slow.
    const own = timings.filter(({ isCut }, i) => best.causes[i] === cause && (cause === "stuck" || !isCut));
    const examples = [...new Set(own.map(({ within }) => within.step.text))].slice(0, EXAMPLES_SHOWN);
    return own.length > 0 ? { operator: name, cause, text: texts[cause], steps: own.length, examples } : [];
  });
}

/** Every step of an operator that the present model gets wrong, each once, by its cause. It is the same whichever learner wrote the model. */
export function* residualsOf(inputs: PosteriorInputs, operator: Operator): Work<Residual[]> {
  const { model, evidence, findings } = inputs;
  const wrong = new Set(evidence.of(operator.name).filter((each) => !predicts(model, each, noiseIn(findings))));
  const untimely = operator.duration ? residualsInTime(inputs, operator) : [];
  if (wrong.size === 0) return untimely;
  // Only the codes for misses are wanted, and no edit.
  const priors = new Map(
    [...BUILT_IN_EXPLANATIONS.priors].filter(([name]) => BUILT_IN_CAUSES.get(name) !== "wrong-operator"),
  );
  const dates = inputs.changes.get(operator.name) ?? NO_CHANGES;
  const found: ResidualGroup[] = [];
  for (const part of ["precondition", "effect"] as const) {
    if (part === "effect") priors.delete("chance");
    found.push(...(yield* groupsIn({ ...inputs, priors }, operator, part, dates[part].at(-1) ?? 0)));
  }
  const since = Math.max(0, ...dates.precondition, ...dates.effect);
  const early = [...wrong].filter(({ latest }) => latest.time < since);
  found.push({ cause: "change", text: "they were taken before the world changed", steps: early });
  found.push({ cause: "unexplained", text: "they went otherwise than the model says", steps: [...wrong] });
  const residuals = found.flatMap(({ cause, text, steps }) => {
    const own = steps.filter((each) => wrong.delete(each));
    const examples = [...new Set(own.map(({ step }) => step.text))].slice(0, EXAMPLES_SHOWN);
    return own.length > 0
      ? { operator: operator.name, cause, text, steps: sum(own.map(({ occurrences }) => occurrences.length)), examples }
      : [];
  });
  return [...residuals, ...untimely];
}
