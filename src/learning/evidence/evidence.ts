import { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import type { Domain } from "../../pddl/syntax.js";
import { obtain, sum } from "../../support/collections.js";
import { hashText } from "../../support/hash.js";
import type { PlanToJudge } from "../plans/labelled-plan.js";
import { Experience, haveSameOutcome, type Occurrence, type TriedSituation } from "./experience.js";
import { Sorts } from "./sorts.js";
import { type Observed, type Timing, type Transition, WAIT } from "./transition.js";

const NONE: readonly Experience[] = [];
const OUTCOMES_COMPARED = 32;

/** A number for a step in a state. Two that collide are told apart by comparing them. */
export function situationOf(step: Step, before: State): number {
  return hashText(step.text, before.hash) * 2 ** 20 + (before.hash >>> 12);
}

/** Every transition that the agent has met. None is ever dropped: equal ones are counted, and episodes keep their order. */
export class Evidence {
  #plans: readonly PlanToJudge[] = [];
  #episodes: Occurrence[][] = [[]];
  #experiences = new Map<string, Experience[]>();
  #situations = new Map<number, TriedSituation[]>();
  #surprises: Occurrence[] = [];
  #counts = new Map<string, { cycles: number; taken: number; versions: { any: number; taken: number } }>();
  #dynamics = new WeakMap<Universe, Dynamics>();
  #sorts = new Sorts();
  #unsorted: Experience[] = [];
  #all: Experience[] = [];
  #time = 0;
  #version = 0;
  #contradictions = 0;

  /**
   * @param domain The model in whose words the states are.
   * @param source Recorded steps cannot be tried again.
   * @param observed The share of its states that was recorded, and rightly. The rest was filled in.
   */
  constructor(
    private domain: Domain,
    readonly source: "online" | "offline" = "online",
    readonly observed: number = 1,
  ) {}

  /** How many steps have been seen. */
  get size(): number {
    return this.#time;
  }

  /** It moves on with every change. */
  get version(): number {
    return this.#version;
  }

  /** How often a step was refused in a state in which it had been taken, or the other way round. */
  get contradictions(): number {
    return this.#contradictions;
  }

  /** The steps and waits of each episode, and of the one under way. */
  get episodes(): readonly (readonly Occurrence[])[] {
    return this.#episodes;
  }

  get episode(): readonly Occurrence[] {
    return this.#episodes[this.#episodes.length - 1];
  }

  /** The steps and waits after which some fact was not as expected. */
  get surprises(): readonly Occurrence[] {
    return this.#surprises;
  }

  get sorts(): Sorts {
    for (const { before, after } of this.#unsorted.splice(0))
      for (const state of [before, after ?? before]) this.#sorts.absorb(state);
    return this.#sorts;
  }

  /** The plans that the agent has been told should work or fail. */
  get labelledPlans(): readonly PlanToJudge[] {
    return this.#plans;
  }

  label(plans: readonly PlanToJudge[]): void {
    this.#plans = plans;
  }

  beginEpisode(): void {
    if (this.episode.length > 0) this.#episodes.push([]);
  }

  /** Adds a step, a wait or what a world's list says. Only a stored one comes with its `time`. */
  add(observed: Observed, time: number = this.#time + Number(observed.step !== WAIT)): Occurrence {
    const episode = observed.listed === undefined ? this.#episodes[this.#episodes.length - 1] : [];
    this.#time = Math.max(this.#time, time);
    const occurrence = this.#file(observed, { time, episode, position: episode.length });
    const { experience } = occurrence;
    const { situation } = experience;
    const { last } = situation;
    episode.push(occurrence);
    if (observed.listed !== undefined && last && last.listed === undefined) return occurrence;
    if (last && last.listed === undefined && !last.after !== !observed.after && !last.ignored && !observed.ignored)
      this.#contradictions++;
    situation.streak = last && (last === experience || haveSameOutcome(last, experience)) ? situation.streak + 1 : 1;
    situation.last = experience;
    return occurrence;
  }

  /** Corrects what was believed of a step, where later sights have shown it to be wrong. */
  amend(entry: Occurrence, change: Partial<Observed>): void {
    const { experience, episode, position, time } = entry;
    const { situation, occurrences } = experience;
    occurrences.splice(occurrences.lastIndexOf(entry), 1);
    if (entry.unexpected) this.#surprises.splice(this.#surprises.lastIndexOf(entry), 1);
    this.#count(entry, -1);
    if (occurrences.length === 0 && situation.last === experience) [situation.last, situation.streak] = [undefined, 0];
    const amended = this.#file({ ...entry, ...change }, { time, episode, position });
    const own = amended.experience.situation;
    if (!own.last) [own.last, own.streak] = [amended.experience, 1];
    (episode as Occurrence[])[position] = amended;
  }

  /** Notes how long a durative step has run, at its start. */
  time(start: Occurrence, timing: Timing): void {
    Object.assign(start, { timing });
    this.#version++;
  }

  /** Reads all of it again in another model's words, with a change to each entry. What was derived from it is not reused. */
  reread(domain: Domain, change: (entry: Observed) => Observed = (entry) => entry): void {
    const [episodes, listed] = [this.#episodes, this.of().filter((each) => each.listed !== undefined)];
    const universes = new Map<Universe, Universe>();
    const readd = (entry: Occurrence): void => {
      const fresh = (): Universe => new Universe(domain, entry.universe.objects);
      this.add({ ...change(entry), universe: obtain(universes, entry.universe, fresh) }, entry.time);
    };
    [this.domain, this.#episodes, this.#surprises, this.#contradictions] = [domain, [[]], [], 0];
    [this.#experiences, this.#situations, this.#counts, this.#dynamics] = [
      new Map(),
      new Map(),
      new Map(),
      new WeakMap(),
    ];
    this.#all = [];
    for (const episode of episodes) {
      this.beginEpisode();
      episode.forEach(readd);
    }
    for (const { occurrences } of listed) occurrences.forEach(readd);
  }

  /** An operator's experiences by their `id`. The list only grows, so one that was amended away stays, with no occurrence. */
  ledgerOf(operator: string): readonly Experience[] {
    return this.#experiences.get(operator) ?? NONE;
  }

  /** The same for all operators, and the waits. */
  get ledger(): readonly Experience[] {
    return this.#all;
  }

  /** The experiences of one operator, or of all, in the order in which they were first met. */
  of(operator?: string): Experience[] {
    const names =
      operator === undefined ? [...this.#experiences.keys()].filter((name) => name !== WAIT.operator) : [operator];
    return names.flatMap((name) => this.ledgerOf(name).filter(({ occurrences }) => occurrences.length > 0));
  }

  /** The same without what only a list has said, and with the latest last. */
  triesOf(operator: string): Experience[] {
    return this.of(operator)
      .filter(({ listed }) => listed === undefined)
      .sort((a, b) => a.latest.time - b.latest.time);
  }

  /** In how many cycles an operator was tried, or with none named how many cycles there were. */
  cyclesOf(operator?: string): number {
    if (operator !== undefined) return this.#counts.get(operator)?.cycles ?? 0;
    return sum([...this.#counts.values()].map(({ cycles }) => cycles));
  }

  /** It moves on with every change to an operator's evidence, or to that of its steps that were taken, and is 0 while there is none. */
  versionOf(operator: string, of: "any" | "taken" = "any"): number {
    return this.#counts.get(operator)?.versions[of] ?? 0;
  }

  /** How many of an operator's steps the world has taken. */
  takenOf(operator: string): number {
    return this.#counts.get(operator)?.taken ?? 0;
  }

  hasWorked(operator: string): boolean {
    return this.takenOf(operator) > 0;
  }

  /** What last came of a step in a state, from trying it or else from a list. */
  find(step: Step, before: State): Experience | undefined {
    return this.#situations.get(situationOf(step, before))?.find((each) => isAbout(each, step, before))?.last;
  }

  #file(
    observed: Observed,
    { time, episode, position }: Pick<Occurrence, "time" | "episode" | "position">,
  ): Occurrence {
    const experience = this.#experienceOf(observed);
    // A repeat shares the states of the first time, so that a long run holds no copies.
    const { step, universe, before, after, listed, ignored, sight, readings, tariff, reward, isLost } = experience;
    const { surprising, unexpected, event } = observed;
    const occurrence = {
      step,
      universe,
      before,
      after,
      listed,
      ignored,
      sight,
      readings,
      tariff,
      reward,
      isLost,
      surprising,
      unexpected,
      event,
      time,
      episode,
      position,
      experience,
    };
    if (observed.timing) Object.assign(occurrence, { timing: observed.timing });
    experience.occurrences.push(occurrence);
    if (unexpected) this.#surprises.push(occurrence);
    this.#count(occurrence, 1);
    return occurrence;
  }

  #experienceOf(transition: Transition): Experience {
    const { step, before, universe } = transition;
    const alike = obtain(this.#situations, situationOf(step, before), () => []);
    const situation =
      alike.find((each) => isAbout(each, step, before)) ??
      alike[alike.push({ before, experiences: [], streak: 0 }) - 1];
    // Noisy readings and partial sights never repeat, so only the latest few are compared.
    const known = situation.experiences.slice(-OUTCOMES_COMPARED).find((each) => each.equals(transition));
    if (known) return known;
    const ledger = obtain(this.#experiences, step.operator, () => []);
    const dynamics = obtain(this.#dynamics, universe, () => new Dynamics(this.domain, universe));
    const experience = new Experience(transition, ledger.length, situation, dynamics);
    for (const list of [ledger, situation.experiences, this.#unsorted, this.#all]) list.push(experience);
    return experience;
  }

  #count({ step, after, listed }: Transition, by: number): void {
    const counts = obtain(this.#counts, step.operator, () => ({ cycles: 0, taken: 0, versions: { any: 0, taken: 0 } }));
    if (listed === undefined) counts.cycles += by;
    if (after) counts.taken += by;
    counts.versions.any = ++this.#version;
    if (after) counts.versions.taken = this.#version;
  }
}

function isAbout({ experiences, before }: TriedSituation, step: Step, state: State): boolean {
  return experiences[0].step.text === step.text && before.equals(state);
}
