import { compileEffects } from "../../logic/dynamics.js";
import { keyOf, type Tuple } from "../../logic/relation.js";
import type { EffectClause } from "../../pddl/clauses.js";
import type { Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { Success } from "./evidence.js";
import type { Specimen } from "./hypothesis.js";
import { tellsOf } from "./observed.js";

/** One atom in one step. */
export interface Instance {
  readonly within: Specimen<Success>;
  readonly predicate: string;
  readonly args: Tuple;
}

export interface Labelling {
  readonly positives: Instance[];
  readonly negatives: Instance[];
}

/**
 * Labels atoms as examples for adds or for deletes. An atom that changed the right way is positive, and one that ended
 * the wrong way is negative. One that was so already says nothing, and nor does a survivor that an add would restore.
 */
export class Labels {
  /** Each positive exists once, so that sets of them can be compared. */
  readonly #positives = new Map<Specimen<Success>, Map<string, Instance>>();
  readonly #restored = new Map<Specimen<Success>, Set<string>>();

  constructor(
    private readonly operator: Operator,
    readonly cases: readonly Specimen<Success>[],
    /** True for adds. */
    readonly sign: boolean,
    /** The operator's adds, when deletes are being labelled. */
    adds: readonly EffectClause[] = [],
  ) {
    const fire = compileEffects(operator, adds);
    for (const within of cases) {
      const [from, to] = sign ? [within.before, within.after] : [within.after, within.before];
      const own = new Map<string, Instance>();
      for (const [predicate, relation] of to.relations) {
        for (const args of relation.minus(from.relation(predicate))) {
          if (tellsOf(within, { predicate, args })) own.set(`${predicate} ${keyOf(args)}`, { within, predicate, args });
        }
      }
      this.#positives.set(within, own);
      if (adds.length > 0)
        this.#restored.set(
          within,
          new Set(
            fire(within.scene, within.step.args).adds.map(({ predicate, args }) => `${predicate} ${keyOf(args)}`),
          ),
        );
    }
  }

  /** All positives, oldest first, by predicate. */
  positives(): Map<string, Instance[]> {
    const groups = new Map<string, Instance[]>();
    for (const own of this.#positives.values())
      for (const instance of own.values()) obtain(groups, instance.predicate, () => []).push(instance);
    return groups;
  }

  /** Replays the history through some clauses, and labels the atoms that they would set. */
  replay(clauses: readonly EffectClause[], cases: readonly Specimen<Success>[] = this.cases): Labelling {
    const fire = compileEffects(this.operator, clauses);
    const labelling: Labelling = { positives: [], negatives: [] };
    for (const within of cases) {
      const changes = fire(within.scene, within.step.args);
      const seen = new Set<string>();
      for (const { predicate, args } of this.sign ? changes.adds : changes.deletes) {
        if (!this.sign && !within.before.relation(predicate).has(args)) continue;
        const key = `${predicate} ${keyOf(args)}`;
        if (seen.size === seen.add(key).size) continue;
        const positive = this.#positives.get(within)?.get(key);
        if (positive) labelling.positives.push(positive);
        else if (this.#isNegative(within, predicate, args, key)) labelling.negatives.push({ within, predicate, args });
      }
    }
    return labelling;
  }

  #isNegative(within: Specimen<Success>, predicate: string, args: Tuple, key: string): boolean {
    if (within.after.relation(predicate).has(args) === this.sign || !tellsOf(within, { predicate, args })) return false;
    return !this.#restored.get(within)?.has(key);
  }
}
