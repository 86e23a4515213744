import type { Edit } from "../../cognition/edits.js";
import type { Doubt } from "../../learning/explorers/doubts.js";
import type { State } from "../../logic/state.js";
import { parseStep, type Step } from "../../logic/step.js";
import { bind, exists, substitute } from "../../pddl/formulas.js";
import type { Formula } from "../../pddl/syntax.js";
import { maxBy } from "../../support/collections.js";
import type { MetaContext } from "../meta-action.js";

/** How many groundings of an operator are looked at. */
export const MAX_CANDIDATES = 300;

export type Probe = Extract<Edit, { kind: "probe" }>;

/** Some steps, and the state that they are expected to end in. */
interface Journey {
  readonly steps: readonly string[];
  readonly end: State;
}

/** The number of a word that has at most one. */
export function numberOf(context: MetaContext, word: string): number | undefined {
  const [found] = context.ask(`(${word} ?n)`);
  return found && Number(found["?n"]);
}

export function probesLeft(context: MetaContext): number {
  return numberOf(context, "probes-left") ?? 0;
}

/** Whether a step puts no protected goal at known risk. */
export function isSafe({ foresight }: MetaContext, world: State, step: Step, protect: readonly Formula[]): boolean {
  if (!foresight.mayTry(step, world)) return false;
  if (protect.length === 0) return true;
  const after = foresight.after(world, step);
  return protect.every((goal) => foresight.holds(goal, after));
}

/** The way to a state in which a doubt can be tested. */
export async function journeyTo(
  context: MetaContext,
  doubt: Doubt,
  protect: readonly Formula[],
  quick: boolean,
): Promise<Journey | undefined> {
  const result = await context.plan([...protect, exists(doubt.operator.parameters, doubt.condition)], { quick });
  if (result.outcome !== "plan") return undefined;
  const end = result.steps
    .map(parseStep)
    .reduce((world, step) => context.foresight.after(world, step), context.state.world);
  return { steps: result.steps, end };
}

/** The most telling step for a doubt in a state. Distinct arguments count most, since they keep its outcome unambiguous. */
function testOfDoubt(
  context: MetaContext,
  { operator, condition, preferences = [] }: Doubt,
  world: State,
  protect: readonly Formula[],
): Step | undefined {
  const { foresight, random } = context;
  const found = foresight.steps(operator, world, { where: condition, limit: MAX_CANDIDATES });
  const candidates = random.shuffle(found).filter((step) => isSafe(context, world, step, protect));
  if (candidates.length <= 1) return candidates[0];
  return maxBy(candidates, ({ args }) => {
    const terms = bind(operator.parameters, args);
    const preferred = preferences.filter((each) => foresight.holds(substitute(each, terms), world)).length;
    return new Set(args).size * (preferences.length + 1) + preferred;
  });
}

/** A journey and then a test of the doubt, if that is safe and the budget allows. */
export function probeAfter(
  context: MetaContext,
  doubt: Doubt,
  journey: Journey | undefined,
  protect: readonly Formula[],
  budget: number,
): Probe | undefined {
  const step = journey && testOfDoubt(context, doubt, journey.end, protect);
  if (!journey || !step || journey.steps.length >= budget) return undefined;
  return { kind: "probe", steps: [...journey.steps, step.text], purpose: doubt.purpose };
}

/** The way to test one doubt, wherever that leads. */
export async function probeFor(context: MetaContext, doubt: Doubt): Promise<Probe | undefined> {
  const protect = context.foresight.protectedGoals();
  return probeAfter(context, doubt, await journeyTo(context, doubt, protect, false), protect, probesLeft(context));
}
