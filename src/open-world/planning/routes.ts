import { type Atlas, DIRECTIONS, opposite } from "../atlas.js";
import { isMover } from "../census.js";
import { isMet, type LocalState } from "../local-state.js";
import { chanceOf, harmfulOf, type OpenModel, type StepRule } from "../open-model.js";

/** A cell to stand on and a direction to face, with the steps that it takes to get so. */
export interface Pose {
  readonly cell: number;
  readonly direction: number;
  readonly cost: number;
  /** Whether the agent must come in facing that way, since turning there would take it a cell further. */
  readonly isStraight: boolean;
}

const UNREACHED = 2 ** 30;
/** What a cell beside a harmful thing costs more, in steps. */
const EXPOSURE = 4;
/** A mover that is further off will be elsewhere by the time that the agent gets there. */
const CLOSE = 2;
/** A route may rely on a rule that works this often. */
const RELIABLE = 0.9;

/** The rules, one or two, that make each kind of ground passable with what the agent has now. */
function clearingsIn({ rules, terrain }: OpenModel, state: LocalState): Map<string, StepRule[]> {
  const usable = rules.filter(
    (rule) =>
      rule.cell?.kind === "ground" &&
      chanceOf(rule) >= RELIABLE &&
      rule.needs.every((need) => need.kind !== "near" && isMet(need, state)),
  );
  const clearings = new Map(
    [...terrain].flatMap(([kind, how]): [string, StepRule[]][] => (how === "open" ? [[kind, []]] : [])),
  );
  for (const length of [0, 1])
    for (const rule of usable) {
      const rest = clearings.get(rule.cell?.name as string);
      for (const kind of rest?.length === length ? (rule.facing ?? []) : [])
        if (terrain.get(kind) === "blocked" && !clearings.has(kind)) clearings.set(kind, [rule, ...(rest ?? [])]);
    }
  return clearings;
}

/** The cheapest way to every cell that the agent can walk or dig to, by Dijkstra's algorithm. */
export class Routes {
  /** The cells in reach, nearest first. */
  readonly cells: number[] = [];
  readonly #costs: Int32Array;
  readonly #arrivals: Int8Array;
  readonly #clearings: Map<string, StepRule[]>;
  readonly #extra = new Map<number, number>();
  readonly #moves: (string | undefined)[];

  constructor(
    private readonly atlas: Atlas,
    private readonly model: OpenModel,
    state: LocalState,
    barred: Iterable<number> = [],
  ) {
    this.#costs = new Int32Array(atlas.ground.length).fill(UNREACHED);
    this.#arrivals = new Int8Array(atlas.ground.length);
    this.#clearings = clearingsIn(model, state);
    this.#moves = DIRECTIONS.map((_, direction) => [...model.moves].find(([, own]) => own === direction)?.[0]);
    this.#allowForThings();
    for (const cell of barred) this.#extra.set(cell, UNREACHED);
    this.#spread();
  }

  costTo(cell: number): number {
    return this.#costs[cell] < UNREACHED ? this.#costs[cell] : Number.POSITIVE_INFINITY;
  }

  /** The rules that open a cell's ground: none if it is open, and nothing if it cannot be opened. */
  clearingOf(cell: number): readonly StepRule[] | undefined {
    return this.#clearings.get(this.atlas.ground[cell] as string);
  }

  moveTo(direction: number): string | undefined {
    return this.#moves[direction];
  }

  /** The cheapest pose that passes a test. */
  nearest(test: (cell: number, direction: number) => boolean): Pose | undefined {
    let best: Pose | undefined;
    for (const cell of this.cells) {
      if (best && best.cost <= this.#costs[cell]) break;
      for (let direction = 0; direction < DIRECTIONS.length; direction++) {
        const pose = test(cell, direction) ? this.poseAt(cell, direction) : undefined;
        if (pose && (!best || pose.cost < best.cost)) best = pose;
      }
    }
    return best;
  }

  poseAt(cell: number, direction: number): Pose | undefined {
    const { atlas } = this;
    const cost = this.costTo(cell);
    if (cost === Number.POSITIVE_INFINITY) return undefined;
    if (this.#arrivals[cell] === direction) return { cell, direction, cost, isStraight: false };
    if (!this.#moves[direction]) return undefined;
    if (this.model.terrain.get(atlas.kindAt(cell + atlas.offsets[direction]) as string) === "blocked")
      return { cell, direction, cost: cost + 1, isStraight: false };
    const behind = cell + atlas.offsets[opposite(direction)];
    const whole = this.#costs[behind] + this.#costOfEntering(cell, this.#arrivals[behind] === direction);
    return whole < UNREACHED ? { cell, direction, cost: whole, isStraight: true } : undefined;
  }

  /** The cell, facing whichever way the agent comes in. */
  arrivalAt(cell: number): Pose {
    return { cell, direction: this.#arrivals[cell], cost: this.#costs[cell], isStraight: false };
  }

  stepsTo({ cell, direction, isStraight }: Pose): string[] {
    const { here, offsets } = this.atlas;
    const way = isStraight ? [direction] : [];
    for (let at = isStraight ? cell - offsets[direction] : cell; at !== here; at -= offsets[this.#arrivals[at]])
      way.push(this.#arrivals[at]);
    const steps: string[] = [];
    const opened = new Set([here]);
    let [at, facing] = [here, this.atlas.direction];
    for (const next of way.reverse()) {
      at += offsets[next];
      const [move, clearing = []] = [this.#moves[next] as string, opened.has(at) ? [] : this.clearingOf(at)];
      if (clearing.length > 0 && facing !== next) steps.push(move);
      steps.push(...clearing.map(({ step }) => step), move);
      opened.add(at);
      facing = next;
    }
    return facing === direction ? steps : [...steps, this.#moves[direction] as string];
  }

  #allowForThings(): void {
    const { atlas, model } = this;
    const harmful = harmfulOf(model, "beside");
    for (const [cell, { kind }] of atlas.things) {
      const isInTheWay = !isMover(model.census, kind) || atlas.distance(cell, atlas.here) <= CLOSE;
      if (isInTheWay && model.terrain.get(kind) !== "open") this.#extra.set(cell, UNREACHED);
      if (harmful.includes(kind) && atlas.isInSight(cell))
        for (const offset of [0, ...atlas.offsets])
          this.#extra.set(cell + offset, (this.#extra.get(cell + offset) ?? 0) + EXPOSURE);
    }
  }

  #costOfEntering(cell: number, isFacing: boolean): number {
    const rules = cell === this.atlas.here ? 0 : this.clearingOf(cell)?.length;
    if (rules === undefined) return UNREACHED;
    return 1 + rules + Number(rules > 0 && !isFacing) + (this.#extra.get(cell) ?? 0);
  }

  #spread(): void {
    const { here, direction: facing, offsets } = this.atlas;
    const [costs, arrivals] = [this.#costs, this.#arrivals];
    const buckets: number[][] = [[here]];
    [costs[here], arrivals[here]] = [0, facing];
    for (let cost = 0; cost < buckets.length; cost++)
      for (const cell of buckets[cost] ?? []) {
        if (costs[cell] !== cost) continue;
        this.cells.push(cell);
        for (let direction = 0; direction < offsets.length; direction++) {
          const next = cell + offsets[direction];
          if (costs[next] <= cost + 1 || !this.#moves[direction]) continue;
          const whole = cost + this.#costOfEntering(next, arrivals[cell] === direction);
          if (whole >= costs[next]) continue;
          costs[next] = whole;
          arrivals[next] = direction;
          buckets[whole] ??= [];
          buckets[whole].push(next);
        }
      }
  }
}
