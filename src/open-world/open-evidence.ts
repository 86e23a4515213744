import { obtain } from "../support/collections.js";
import { type Census, emptyCensus } from "./census.js";
import { asTried, cellChangeIn, cellKey, changesIn, type LocalTransition, placed } from "./local-transition.js";

/** The tries of one step while facing one kind. */
export interface FacedTries {
  count: number;
  /** The most of each value that the agent has had in any of them. */
  readonly most: Record<string, number>;
  /** How often each change came. */
  readonly changes: Map<string, number>;
}

/** The tries of one step. */
interface StepTries {
  readonly all: LocalTransition[];
  readonly byFacing: Map<string, FacedTries>;
}

/** All that an agent has been through in open worlds. It is only ever added to. */
export class OpenEvidence {
  readonly transitions: LocalTransition[] = [];
  /** The steps that the world has named. */
  steps: readonly string[] = [];
  /** The highest that each value has been. */
  readonly tops = new Map<string, number>();
  /** For each change, the steps after which it was the only one, or a thing's going. */
  readonly aloneAfter = new Map<string, Set<string | undefined>>();
  /** The kinds that have appeared ahead as some value fell. */
  readonly built = new Set<string>();
  /** How many requests the world has answered. */
  requests = 0;
  readonly #tries = new Map<string | undefined, StepTries>();

  constructor(readonly census: Census = emptyCensus()) {}

  /** With no step, the waits. */
  triesOf(step: string | undefined): StepTries {
    return obtain(this.#tries, step, () => ({ all: [], byFacing: new Map() }));
  }

  add(transition: LocalTransition): void {
    const { before, shifts, during, lasted } = transition;
    this.transitions.push(transition);
    if (!lasted) this.requests++;
    for (const name in before.values) {
      const value = before.values[name] + Math.max(0, shifts[name] ?? 0);
      if (!(value <= (this.tops.get(name) as number))) this.tops.set(name, value);
    }
    if (during) return;
    const tried = asTried(transition);
    for (const each of new Set([transition, tried])) this.#count(each);
    const changes = changesIn(transition);
    const cell = cellChangeIn(transition);
    if (cell && cell.kind !== "gone" && Object.values(shifts).some((amount) => amount < 0)) this.built.add(cell.name);
    for (const change of cell?.kind === "gone" ? [cellKey(cell)] : changes.length === 1 && !lasted ? changes : [])
      obtain(this.aloneAfter, placed(change, before.facing), () => new Set()).add(tried.step);
  }

  #count(transition: LocalTransition): void {
    const { step, before } = transition;
    const { all, byFacing } = this.triesOf(step);
    all.push(transition);
    const tries = obtain(byFacing, before.facing, () => ({ count: 0, most: {}, changes: new Map() }));
    tries.count++;
    for (const name in before.values)
      if (!(before.values[name] <= tries.most[name])) tries.most[name] = before.values[name];
    for (const change of changesIn(transition)) tries.changes.set(change, (tries.changes.get(change) ?? 0) + 1);
  }
}
