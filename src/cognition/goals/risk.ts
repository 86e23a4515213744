import type { Successor } from "../../logic/prospect.js";
import type { State } from "../../logic/state.js";
import { parseStep } from "../../logic/step.js";
import { CHANCE_TOLERANCE } from "../../pddl/chance.js";
import type { Domain } from "../../pddl/syntax.js";
import { atWorst, withoutLuck } from "../../planning/chance/determinise.js";
import { settledOutcomes } from "../../planning/chance/policy.js";
import { sum } from "../../support/collections.js";
import type { Mind } from "../mind.js";
import { protectedGoals } from "../protection.js";

const MOST_FUTURES = 1024;

/** A plan that may harm a protected goal, with its chance of doing so and what it is expected to gain. */
interface Gamble {
  readonly goal: string;
  readonly steps: readonly string[];
  readonly harm: number;
  readonly gain: number;
}

/** The states in which a plan may end, unless they are too many to tell. */
function futuresOf(steps: readonly string[], mind: Mind): Successor[] | undefined {
  let futures: Successor[] = [{ chance: 1, state: mind.state.world }];
  for (const step of steps.map(parseStep)) {
    const next = futures.map(({ state }) =>
      mind.dynamics.next(state, step)
        ? settledOutcomes(mind.dynamics, state, step, MOST_FUTURES)
        : [{ chance: 1, state }],
    );
    if (next.includes(undefined)) return undefined;
    futures = futures.flatMap(
      ({ chance }, i) => next[i]?.map((each) => ({ ...each, chance: chance * each.chance })) ?? [],
    );
    if (futures.length > MOST_FUTURES) return undefined;
  }
  return futures;
}

async function gambleFor(goal: string, model: Domain, mind: Mind): Promise<Gamble | undefined> {
  const result = await mind.attempt([goal], "quick", model);
  const futures = result.outcome === "plan" ? futuresOf(result.steps, mind) : undefined;
  if (!futures || result.outcome !== "plan" || result.steps.length === 0) return undefined;
  const protect = protectedGoals(mind);
  const open = mind.state.agenda.filter(
    ({ formula, status }) => status !== "suspended" && (status !== "achieved" || protect.includes(formula)),
  );
  const worthOf = (world: State): number =>
    sum(open.map(({ formula, benefit = 1 }) => (mind.holds(formula, world) ? benefit : 0)));
  return {
    goal,
    steps: result.steps,
    harm: sum(futures.map(({ chance, state }) => (protect.every((each) => mind.holds(each, state)) ? 0 : chance))),
    gain: sum(futures.map(({ chance, state }) => chance * worthOf(state))) - worthOf(mind.state.world),
  };
}

/** The plans for harmful goals whose risk the agent accepts, the best first. */
export async function gamblesFor(goals: readonly string[], mind: Mind): Promise<Gamble[]> {
  const { risk } = mind.settings;
  if (risk === 0) return [];
  // A plan that counts on luck may take a greater risk than one that does not, or a smaller.
  const models = new Set([withoutLuck(mind.own), atWorst(mind.own, [])]);
  const gambles: Gamble[] = [];
  for (const goal of goals) {
    for (const model of models) {
      const gamble = await gambleFor(goal, model, mind);
      if (gamble && (risk === "expected" ? gamble.gain > CHANCE_TOLERANCE : gamble.harm <= risk + CHANCE_TOLERANCE))
        gambles.push(gamble);
    }
  }
  return gambles.sort((a, b) => b.gain - a.gain);
}
