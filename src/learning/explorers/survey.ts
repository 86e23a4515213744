import type { Dynamics } from "../../logic/dynamics.js";
import type { Scene } from "../../logic/join.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Operator } from "../../pddl/syntax.js";
import type { Random } from "../../support/random.js";
import type { Work } from "../../support/work.js";
import type { CandidateStep, Finder } from "./best-step.js";
import type { SurveyCache } from "./survey-cache.js";
import { Sweep, type Waypoint } from "./sweep.js";

/** A survey's budget, in conditions looked up. Working out a step takes as long as so many of them. */
const EFFORT = 800_000;
const EFFORT_PER_STEP = 150;
const ROLLOUTS = 2;
/** An operator's first step is tried on the spot if it is worth this much. Otherwise it pays to look a step ahead. */
const AMPLE = 1;
const STEPS_PER_OPERATOR = 2000;
/** How much a step of the way counts against an experiment that is stuck, where it otherwise counts 1. */
const STUCK_STEP_COST = 0.01;
/** Once an experiment is found, the search for a better one gets only this share of the budget. */
const SHARE_ONCE_FOUND = 1 / 4;

/** A step worth trying, and the way to the state in which to try it. */
export interface PlannedTry extends CandidateStep {
  readonly route: readonly Step[];
}

/** The best experiment found, or else whether the problem is so large that a planner had better look for one. */
export interface Survey {
  readonly experiment?: PlannedTry;
  readonly isShallow: boolean;
  /** @internal What it took, in conditions looked up. */
  readonly effort: number;
  /** @internal Whether it had found nothing by the time that half its budget was spent. */
  readonly isLong?: boolean;
}

/** Where an agent stands, and what it may do. */
interface Vantage {
  readonly state: State;
  readonly dynamics: Dynamics;
  /** Those that a route may use. What one that has never worked would do is guesswork. */
  readonly operators: readonly Operator[];
  readonly random: Random;
  /** What a step must be worth. */
  readonly least: number;
  /** The steps that the world says it would take now, if it does. */
  readonly listed?: readonly Step[];
  /** The steps that no route may use. */
  readonly avoided: ReadonlySet<string>;
  readonly cache: SurveyCache;
  versionOf(operator: string): number;
  sceneOf(state: State): Scene;
  isSafe(state: State): boolean;
  mayTry(step: Step, state: State): boolean;
}

/**
 * Looks for the experiment that is worth the most for each step that it takes.
 * @param share How much of the budget it gets. With none it looks only at the present state. A survey that gets less than all leaves large problems to a planner.
 * @param patience What is left of that after surveys in vain.
 */
export function* survey(finders: readonly Finder[], share: number, patience: number, vantage: Vantage): Work<Survey> {
  const { state: start, dynamics, random, listed, avoided, cache } = vantage;
  let best:
    | (PlannedTry & { merit: number; isStuck: boolean; isRash: boolean; state: State; finder: Finder })
    | undefined;
  let spent = 0;
  const searches = finders.map((finder) => ({
    finder,
    looks: cache.looksOf(finder),
    version: vantage.versionOf(finder.operator.name),
  }));
  const look = ({ state, route, isNovel }: Pick<Waypoint, "state" | "route" | "isNovel">): void => {
    const scene = vantage.sceneOf(state);
    for (const { finder, looks, version } of searches) {
      if ((finder.isCostly && !isNovel) || (best && finder.takesTurns)) continue;
      const { operator: own, isStuck, isUntried } = finder;
      const among =
        route.length === 0
          ? listed?.filter(({ operator }) => operator === own.name).map(({ args }) => args)
          : undefined;
      let known = among ? undefined : looks.get(state.hash);
      if (!known || (known.found && known.version !== version)) {
        const before = finder.effort;
        const found = finder.find(scene, state, (step) => vantage.mayTry(step, state), among, route.length === 0);
        const effort = finder.effort - before;
        if (finder.isBlind) spent += effort;
        known = { found, effort: finder.isBlind ? EFFORT_PER_STEP : effort, version };
        if (!among) looks.set(state.hash, known);
      }
      const { found } = known;
      spent += known.effort;
      const merit = (found?.worth ?? 0) / (1 + route.length * (isStuck ? STUCK_STEP_COST : 1));
      if (found && found.worth > vantage.least && merit > (best?.merit ?? 0))
        best = { ...found, route, merit, state, finder, isStuck, isRash: isUntried && found.worth < AMPLE };
    }
  };
  look({ state: start, route: [], isNovel: true });
  const isSettled = (rank: number): boolean =>
    best !== undefined && !best.isStuck && rank > best.route.length + Number(best.isRash);
  if (finders.length === 0 || share === 0 || isSettled(1)) return { experiment: best, isShallow: false, effort: spent };

  const stepsIn = (state: State): Step[] => {
    const steps = dynamics.applicable(state, vantage.operators, STEPS_PER_OPERATOR);
    return avoided.size > 0 ? steps.filter(({ text }) => !avoided.has(text)) : steps;
  };
  const seeksCounts = finders.some((each) => each.isBlind);
  const key = [seeksCounts, dynamics.domain, namesOf(vantage.operators).join(), [...avoided].join()];
  const sweep = cache.sweepFrom(start, key, () => new Sweep(start, dynamics, stepsIn, vantage.isSafe, seeksCounts));
  let steps = 0;
  const effort = (): number => EFFORT_PER_STEP * steps + spent;
  const budget = EFFORT * share * patience;
  let [isWhole, isLong] = [true, false];
  for (const waypoint of sweep.around()) {
    steps = waypoint.steps;
    if (isSettled(waypoint.rank)) break;
    isWhole = !((yield) || effort() > (best && !best.isStuck ? budget * SHARE_ONCE_FOUND : budget));
    isLong ||= !best && effort() > budget / 2;
    if (!isWhole) break;
    look(waypoint);
  }
  const isShallow = !isWhole && share < 1 && sweep.isShallow;
  for (let i = 0; i < ROLLOUTS && !isWhole && (!best || best.isStuck); i++) {
    const limit = effort() + budget / 2 / ROLLOUTS;
    const [waypoints, before]: [Waypoint[], number] = [[], steps];
    for (const waypoint of sweep.rollout(random)) {
      waypoints.push(waypoint);
      steps = before + waypoint.steps;
      if ((yield) || effort() > limit) break;
    }
    // The far end is what the sweep could not see.
    for (const waypoint of waypoints.reverse()) {
      if ((yield) || effort() > limit) break;
      look(waypoint);
    }
  }
  if (!best) return { isShallow, isLong, effort: effort() };
  const { step, worth, purpose, sequel, route, state, finder } = best;
  const profileIn = (end: State): string => finder.profileIn(vantage.sceneOf(end), step.args);
  const wanted = profileIn(state);
  return {
    experiment: { step, worth, purpose, sequel, route: sweep.shortened(route, (end) => profileIn(end) === wanted) },
    isShallow: false,
    isLong,
    effort: effort(),
  };
}
