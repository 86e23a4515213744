// Tells a step's own changes from those that come anyway. Walking and waiting are the control.

import { OPEN_WORLD_BITS } from "../../learning/priors.js";
import { obtain, sum } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import { changesIn, ENTER, type LocalTransition, placed } from "../local-transition.js";
import type { FacedTries, OpenEvidence } from "../open-evidence.js";
import type { OpenModel } from "../open-model.js";

/** The bits for so many hits in so many tries, at a rate that is not given. */
export function rateBits(hits: number, tries: number): number {
  return drawBits(hits, tries - hits, 0.5, 0.5);
}

/** What is saved by giving the first tries a higher rate of their own. It is 0 if theirs is not higher. */
export function bitsSaved(hits: number, tries: number, otherHits: number, otherTries: number): number {
  if (hits * otherTries <= otherHits * tries) return 0;
  return rateBits(hits + otherHits, tries + otherTries) - rateBits(hits, tries) - rateBits(otherHits, otherTries);
}

/** A step that costs or gives a value does so in most tries, and has done so twice. Less is the company that it keeps, as in a fight. */
const USUAL = { share: 0.5, times: 2 };

export class BackgroundChanges {
  /** A change of the cell ahead is named with the kind that was there. */
  readonly changes: ReadonlySet<string>;
  readonly #controls: readonly (readonly [facing: string, tries: FacedTries])[];
  /** For each kind, the changes that come of walking onto it. */
  readonly onEntering = new Map<string, string[]>();
  readonly #known = new Map<string, boolean>();

  constructor(
    private readonly evidence: OpenEvidence,
    private readonly moves: OpenModel["moves"],
    terrain: OpenModel["terrain"],
  ) {
    this.#controls = [undefined, ...moves.keys()].flatMap((step) => [...evidence.triesOf(step).byFacing]);
    const hits = new Map<string, number>();
    for (const [facing, { changes }] of this.#controls)
      for (const [change, times] of changes) {
        const key = placed(change, facing);
        hits.set(key, (hits.get(key) ?? 0) + times);
      }
    const steps = sum(this.#controls.map(([, { count }]) => count));
    for (const [kind, { changes }] of evidence.triesOf(ENTER).byFacing)
      for (const [change, times] of terrain.get(kind) === "deadly" ? [] : changes) {
        const [entries, others] = [this.#entriesToShow(change, kind), (hits.get(change) ?? 0) - times];
        if (times <= USUAL.share * entries || bitsSaved(times, entries, others, steps - entries) <= OPEN_WORLD_BITS.own)
          continue;
        obtain(this.onEntering, kind, () => []).push(change);
        hits.set(change, others);
      }
    const seen = [...hits].flatMap(([change, times]) => (times > 0 ? change : []));
    // Before there has been much walking, a change that follows one step and then another is the best sign.
    const stray = [...evidence.aloneAfter].flatMap(([change, after]) =>
      after.size > 1 && hits.get(change) !== 0 ? change : [],
    );
    this.changes = new Set([...seen, ...stray].sort());
  }

  /** A fact that holds already cannot come true. */
  #entriesToShow(change: string, kind: string): number {
    const { all, byFacing } = this.evidence.triesOf(ENTER);
    if (!change.startsWith("(")) return byFacing.get(kind)?.count ?? 0;
    const [, deleted] = /^\(not (.*)\)$/.exec(change) ?? [];
    return all.filter(
      ({ before }) => before.facing === kind && before.facts.includes(deleted ?? change) === (deleted !== undefined),
    ).length;
  }

  /** The changes that are the step's doing. */
  ownChangesIn(transition: LocalTransition): string[] {
    const { step, before, lasted } = transition;
    return changesIn(transition).filter((change) => {
      if (step === ENTER) return this.onEntering.get(before.facing)?.includes(change);
      if (!this.changes.has(placed(change, before.facing))) return true;
      return (
        !lasted &&
        obtain(this.#known, `${change} ${step} ${before.facing}`, () => this.#isOwn(change, step, before.facing))
      );
    });
  }

  #isOwn(change: string, step: string | undefined, facing: string): boolean {
    const { evidence } = this;
    const isOfCell = placed(change, facing) !== change;
    const hitsIn = ({ changes }: FacedTries): number => changes.get(change) ?? 0;
    const own = evidence.triesOf(step).byFacing.get(facing) as FacedTries;
    const facingIt = (steps: readonly (string | undefined)[]): FacedTries[] =>
      steps.flatMap((each) => (each === step ? [] : (evidence.triesOf(each).byFacing.get(facing) ?? [])));
    const totalOf = (some: readonly FacedTries[]): [hits: number, tries: number] => [
      sum(some.map(hitsIn)),
      sum(some.map(({ count }) => count)),
    ];
    // Standing before some things is enough, whatever the step.
    const [hits, tries] = totalOf(facingIt([undefined, ...evidence.steps.filter((each) => !this.moves.has(each))]));
    if (hits >= USUAL.times && bitsSaved(hitsIn(own), own.count, hits, tries) <= OPEN_WORLD_BITS.own) return false;
    const controls = isOfCell ? facingIt([undefined, ...evidence.steps]) : this.#controls.map(([, each]) => each);
    const saved = bitsSaved(hitsIn(own), own.count, ...totalOf(controls));
    return (
      saved > OPEN_WORLD_BITS.own && hitsIn(own) >= USUAL.times && (isOfCell || hitsIn(own) > USUAL.share * own.count)
    );
  }
}
