import type { Dynamics } from "../../logic/dynamics.js";
import { type FiredUpdate, isUntracked, resultsOf } from "../../logic/fired-updates.js";
import { keyOf } from "../../logic/relation.js";
import { type State, VALUES } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { TOTAL_COST } from "../../pddl/expressions.js";
import { type Atom, atom } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { mixed } from "../../support/hash.js";
import type { Random } from "../../support/random.js";
import { talliesIn } from "../numbers/quantities.js";

const MAX_ROLLOUT = 60;
const WIDE = 200;
/** A rollout ends after so many steps without news. */
const MAX_IDLE = MAX_ROLLOUT / 10;

/** A state that the model says can be reached. */
export interface Waypoint {
  readonly state: State;
  readonly route: readonly Step[];
  /** Waypoints come in the order of this: their distance, and more if they have little that is new. */
  readonly rank: number;
  /** Whether it is the first in which some atom differs from the start. */
  readonly isNovel: boolean;
  /** How many steps were looked at to get this far. */
  readonly steps: number;
}

interface Branch {
  readonly parent: Waypoint;
  readonly step: Step;
  /** The atoms in which its state differs from the start, by number. */
  readonly changed: readonly number[];
  readonly isNovel: boolean;
}

/** Goes through the states around one, the near and the novel first, as width-based search does (Lipovetzky and Geffner, 2012). */
export class Sweep {
  #steps = 0;
  readonly #found: Waypoint[] = [];
  readonly #more = this.#search();
  readonly #numbers = new Map<string, Map<string, number>>();
  #atoms = 0;
  readonly #ranks: Branch[][] = [];
  #states = 0;
  #tallies: ReadonlySet<string> | undefined;

  constructor(
    private readonly start: State,
    private readonly dynamics: Dynamics,
    private readonly stepsIn: (state: State) => readonly Step[],
    private readonly isSafe: (state: State) => boolean,
    private readonly seeksCounts: boolean,
  ) {}

  /** Whether so many steps apply in each state, or values make so many states new, that it cannot get far. */
  get isShallow(): boolean {
    return this.#steps > WIDE * this.#states || this.#tallies !== undefined;
  }

  /** It goes on from where an earlier caller left off. */
  *around(): Generator<Waypoint> {
    for (let i = 0; ; i++) {
      const waypoint = this.#found[i] ?? this.#more.next().value;
      if (!waypoint) return;
      this.#found[i] = waypoint;
      yield waypoint;
    }
  }

  *#search(): Generator<Waypoint, undefined> {
    // Two states seldom share a hash, and then one is passed over.
    const [singles, states] = [new Set<number>(), new Set([0])];
    const partners: Set<number>[] = [];
    const branchFrom = (parent: Waypoint, before: readonly number[]): void => {
      this.#states++;
      const own = before.reduce(mixed, 0);
      for (const step of this.stepsIn(parent.state)) {
        const flips = this.#flipsOf(parent.state, step);
        if (states.size === states.add(flips.reduce(mixed, own)).size) continue;
        const changed = before.filter((each) => !flips.includes(each));
        for (const flip of flips) if (!before.includes(flip)) changed.push(flip);
        let [isNovel, isNewPair] = [false, false];
        for (const flip of flips) {
          // An atom that is back as it was at the start is news only beside others.
          const isBack = before.includes(flip);
          if (!isBack && singles.size < singles.add(flip).size) isNovel = true;
          partners[2 * flip + Number(isBack)] ??= new Set();
          const known = partners[2 * flip + Number(isBack)];
          for (const other of changed) if (known.size < known.add(other).size) isNewPair = true;
        }
        const distance = parent.route.length + 1;
        const rank = Math.max(parent.rank, isNovel ? distance : isNewPair ? 2 * distance : 3 * distance + 2);
        this.#ranks[rank] ??= [];
        this.#ranks[rank].push({ parent, step, changed, isNovel });
      }
    };
    branchFrom({ state: this.start, route: [], rank: 0, isNovel: true, steps: 0 }, []);
    for (let rank = 0; rank < this.#ranks.length; rank++) {
      for (const { parent, step, changed, isNovel } of this.#ranks[rank] ?? []) {
        const state = this.dynamics.force(parent.state, step);
        if (!this.isSafe(state)) continue;
        const waypoint = { state, route: [...parent.route, step], rank, isNovel, steps: this.#steps };
        yield waypoint;
        branchFrom(waypoint, changed);
      }
    }
  }

  /** A walk that makes ever more atoms true for the first time. It comes to states that need many things at once. */
  *rollout(random: Random): Generator<Waypoint> {
    const touched = new Set<number>();
    const visited = new Set([this.start.hash]);
    let [state, route, idle, steps]: [State, Step[], number, number] = [this.start, [], 0, 0];
    while (route.length < MAX_ROLLOUT && idle < MAX_IDLE) {
      const from = state;
      const rated = this.stepsIn(from).map((step) => {
        const { adds = [], deletes = [] } = this.dynamics.changesOf(from, step) ?? {};
        const fresh = adds.filter((atom) => !from.has(atom) && !touched.has(this.#numberOf(atom)));
        steps++;
        return { step, fresh, merit: 2 * Math.sign(fresh.length) - Math.sign(deletes.length) + random.float() };
      });
      const chosen = rated
        .sort((a, b) => b.merit - a.merit)
        .find(({ step }) => {
          state = this.dynamics.force(from, step);
          return !visited.has(state.hash) && this.isSafe(state);
        });
      if (!chosen) return;
      visited.add(state.hash);
      for (const atom of chosen.fresh) touched.add(this.#numberOf(atom));
      idle = chosen.fresh.length > 0 ? 0 : idle + 1;
      route = [...route, chosen.step];
      yield { state, route, rank: route.length, isNovel: true, steps };
    }
  }

  /** A route without the steps that it can do without, and still end where `isAsGood`. */
  shortened(route: readonly Step[], isAsGood: (state: State) => boolean): readonly Step[] {
    let [kept, start] = [route, this.start];
    for (let i = 0; i < kept.length; ) {
      let state = start;
      const rest = kept.slice(i + 1).filter((step) => {
        const next = this.dynamics.next(state, step);
        if (!next || !this.isSafe(next)) return false;
        state = next;
        return true;
      });
      if (isAsGood(state)) kept = [...kept.slice(0, i), ...rest];
      else start = this.dynamics.force(start, kept[i++]);
    }
    return kept;
  }

  #numberOf({ predicate, args }: Atom): number {
    return obtain(
      obtain(this.#numbers, predicate, () => new Map()),
      keyOf(args),
      () => this.#atoms++,
    );
  }

  /** A value that changes counts as two atoms, its old one and its new. A tally would make every state new. */
  #shiftsOf(state: State, updates: readonly FiredUpdate[]): number[] {
    this.#tallies ??= this.seeksCounts ? new Set([TOTAL_COST.name]) : talliesIn(this.dynamics.domain);
    return resultsOf(updates, state).flatMap(({ name, key, value }) => {
      const old = state.valueAt(name, key);
      const isNews = value !== old && !this.#tallies?.has(name) && !isUntracked(name, key, state);
      return isNews ? [old, value].map((each) => this.#numberOf(atom(VALUES, name, key, String(each)))) : [];
    });
  }

  /** The atoms whose truth a step would change. */
  #flipsOf(state: State, step: Step): number[] {
    this.#steps++;
    const { adds = [], deletes = [], updates } = this.dynamics.changesOf(state, step) ?? {};
    const added = adds.map((atom) => this.#numberOf(atom));
    const flips = added.filter((each, i) => !state.has(adds[i]) && added.indexOf(each) === i);
    for (const atom of deletes) {
      const own = this.#numberOf(atom);
      if (!added.includes(own) && !flips.includes(own) && state.has(atom)) flips.push(own);
    }
    return updates ? [...flips, ...this.#shiftsOf(state, updates)] : flips;
  }
}
