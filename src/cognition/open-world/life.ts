import { type State, textOf } from "../../logic/state.js";
import { Atlas } from "../../open-world/atlas.js";
import { takeCensus } from "../../open-world/census.js";
import { type LocalState, localStateIn } from "../../open-world/local-state.js";
import {
  ENTER,
  type LocalObservation,
  type LocalTransition,
  transitionBetween,
} from "../../open-world/local-transition.js";
import type { OpenModel } from "../../open-world/open-model.js";
import { type OwnGoal, reasonToHide, SHELTERED } from "../../open-world/own-goals.js";
import { MapOutlook } from "../../open-world/planning/outlook.js";
import type { LocalSurprise } from "../../open-world/surprises.js";
import { isSameList, obtain } from "../../support/collections.js";
import { ExternalError } from "../../support/errors.js";
import type { Random } from "../../support/random.js";
import type { Observation } from "../../worlds/world.js";
import type { OpenKnowledge } from "./open-knowledge.js";

/** A step that runs for more requests than this is taken to be stuck. */
const LONGEST_STEP = 500;

/** A memory may have rules for steps that are forbidden now, or that this world lacks. */
function allowedIn(model: OpenModel, steps: readonly string[]): OpenModel {
  const moves = new Map([...model.moves].filter(([step]) => steps.includes(step)));
  return { ...model, moves, rules: model.rules.filter(({ step }) => step === ENTER || steps.includes(step)) };
}

/** What depends on the kind of agent: the steps that it may take, and whether it keeps evidence. */
export interface LifeRole {
  readonly steps: readonly string[];
  readonly isLearning: boolean;
}

/** One episode in an open world: the map so far, and what the last request brought. The trace has all that it is made from. */
export class Life {
  readonly atlas = new Atlas();
  /** What the last reply showed: one request, and then any step that has run to its end with it. */
  latest: readonly LocalTransition[] = [];
  surprises: readonly LocalSurprise[] = [];
  /** The goals that it has formed for itself, by their formulas. */
  ownGoals: ReadonlyMap<string, OwnGoal> = new Map();
  /** For each vital value, the points lost since it was last at its top, by their cause in words. */
  readonly losses = new Map<string, Map<string, number>>();
  /** The purpose of the last experiment that it walked for. */
  experiment: string | undefined;
  /** The event that made the plan of its last step, which says what it was after. */
  planned: number | undefined;
  #reply: { readonly step?: string; readonly observation: Observation } | undefined;
  #observation: LocalObservation;
  #running: { readonly step: string; readonly from: LocalObservation; lasted: number; reward: number } | undefined;
  #outlook: MapOutlook | undefined;
  #allowed = new WeakMap<OpenModel, OpenModel>();

  /** @param named The world's steps. */
  constructor(
    private readonly knowledge: OpenKnowledge,
    readonly named: readonly string[],
    private role: LifeRole,
    readonly random: Random,
    first: Observation,
  ) {
    this.#observation = this.#see(first);
  }

  get steps(): readonly string[] {
    return this.role.steps;
  }

  get isLearning(): boolean {
    return this.role.isLearning;
  }

  /** Goes on as another kind of agent. */
  change(role: LifeRole): void {
    [this.role, this.#allowed] = [role, new WeakMap()];
  }

  get state(): LocalState {
    return this.#observation.state;
  }

  /** The step that has begun and not ended. */
  get running(): string | undefined {
    return this.#running?.step;
  }

  get outlook(): MapOutlook {
    const model = obtain(this.#allowed, this.knowledge.model, () => allowedIn(this.knowledge.model, this.steps));
    if (this.#outlook?.model !== model || this.#outlook.state !== this.state) {
      const free = new MapOutlook(this.atlas, model, this.state);
      this.#outlook =
        this.ownGoals.has(SHELTERED) && free.isSheltered && reasonToHide(free, true) ? free.confined() : free;
    }
    return this.#outlook;
  }

  /** The facts of a reply, with those that the view adds. */
  believed(observed: State): State {
    const { facing, near } = this.state;
    const sheltered = this.knowledge.model.terrain.size > 0 && this.outlook.isSheltered ? ["(sheltered)"] : [];
    return observed.with([textOf("facing", [facing]), ...near.map((kind) => textOf("near", [kind])), ...sheltered]);
  }

  receive(step: string | undefined, observation: Observation): void {
    this.#reply = { step, observation };
  }

  /** Takes in the reply that was last received, if there is one. */
  perceive(): void {
    if (!this.#reply) return;
    const { step, observation } = this.#reply;
    const { reward = 0, running = [], done } = observation;
    const [before, after] = [this.#observation, this.#see(observation, this.state)];
    const [age, hasEnded] = [this.atlas.time - 2, done || undefined];
    if (step && running.includes(step)) this.#running = { step, from: before, lasted: 0, reward: 0 };
    const own = this.#running;
    const isMove = this.knowledge.model.moves.has(step as string);
    this.latest = [transitionBetween(before, after, { step, age, reward, during: own?.step, hasEnded }, isMove)];
    [this.#observation, this.#reply] = [after, undefined];
    if (!own) return;
    if (++own.lasted > LONGEST_STEP)
      throw new ExternalError(
        `the step ${own.step} is still running after ${LONGEST_STEP} requests; end it in the world, or forbid it with --never`,
      );
    own.reward += reward;
    if (running.includes(own.step) && !done) return;
    this.latest = [
      ...this.latest,
      transitionBetween(own.from, after, { step: own.step, age, reward: own.reward, lasted: own.lasted }, false),
    ];
    this.#running = undefined;
  }

  #see({ view, state }: Observation, last?: LocalState): LocalObservation {
    if (!view) throw new ExternalError('the world\'s first reply had a "view", so every reply needs one');
    const { atlas, knowledge, isLearning } = this;
    atlas.see(view, isLearning ? (cells): void => takeCensus(knowledge.evidence.census, atlas, cells) : undefined);
    const [facts, values] = [state.facts().sort(), { ...last?.values, ...state.values() }];
    // Most steps change neither, and the evidence keeps every step.
    const isSame = last && Object.keys(values).every((name) => values[name] === last.values[name]);
    return {
      view,
      state: localStateIn(
        atlas,
        isSame ? last.values : values,
        last && isSameList(last.facts, facts) ? last.facts : facts,
      ),
    };
  }
}
