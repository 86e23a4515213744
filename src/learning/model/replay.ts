import { compileEffects } from "../../logic/dynamics.js";
import type { FiredUpdate } from "../../logic/fired-updates.js";
import { prospectOf, uncertainIn } from "../../logic/prospect.js";
import { textOf } from "../../logic/state.js";
import { compileUpdates } from "../../logic/updates.js";
import { partsOf, possibleUpdates, withEffect } from "../../pddl/chance.js";
import type { EffectClause } from "../../pddl/clauses.js";
import { printFormula, printTyped } from "../../pddl/print.js";
import { type Atom, and, type Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { Experience } from "../evidence/experience.js";
import { endedIn, tellsOf } from "../evidence/transition.js";
import { testFor } from "./literal-test.js";
import type { ConditionRule, EffectRule, OutcomeRule, Separator, UpdateRule } from "./rules.js";

/** Replays are kept for so many rules of an operator. */
const MOST_KEPT = 4000;

/** One atom in one step. Each exists once, so that sets of them can be compared. */
export interface Instance {
  readonly within: Experience;
  readonly fact: Atom;
  readonly id: number;
}

/** The atoms that a rule sets: those that changed so, those that ended otherwise, and the added ones that were true already. */
export interface RuleRecord {
  readonly hits: Instance[];
  readonly fails: Instance[];
  readonly held: Instance[];
}

/** Runs rules on one operator's experiences. What it has worked out stays, since experiences are only ever added. */
export class Replay {
  readonly #instances: Map<string, Instance>[] = [];
  #size = 0;
  readonly #changes: Instance[][] = [];
  readonly #records = new Map<string, RuleRecord & { done: number; readonly run: (within: Experience) => void }>();
  readonly #tests = new Map<string, (within: Experience) => boolean>();
  readonly #separators = new Map<string, { found?: readonly Separator[] }>();
  readonly #firings = new Map<string, (within: Experience) => FiredUpdate[]>();
  /** The operator with only the lotteries that its author wrote. The atoms that they decide on are not judged. */
  readonly #lotteries: Operator | undefined;
  readonly #drawn: ReadonlySet<string>[] = [];

  constructor(
    private readonly ledger: readonly Experience[],
    private readonly operator: Operator,
  ) {
    const { uncertain } = partsOf(operator);
    this.#lotteries = uncertain.length > 0 ? withEffect(operator, and(uncertain)) : undefined;
  }

  /** How many instances there are. */
  get size(): number {
    return this.#size;
  }

  /** The functions that the author's lotteries change. */
  get drawnFunctions(): string[] {
    return this.#lotteries ? possibleUpdates(this.#lotteries).map(({ update }) => update.fluent.name) : [];
  }

  /** The atoms that were seen to change in a step. */
  changesIn(within: Experience): readonly Instance[] {
    const { id, before, after = before } = within;
    this.#changes[id] ??= before.differences(after).flatMap((fact) => this.#instanceOf(within, fact) ?? []);
    return this.#changes[id];
  }

  recordOf({ text, clauses }: EffectRule): RuleRecord {
    const record = this.#kept(this.#records, text, () => {
      const own: RuleRecord = { hits: [], fails: [], held: [] };
      return { ...own, done: 0, run: this.#runner(clauses, own) };
    });
    for (; record.done < this.ledger.length; record.done++) record.run(this.ledger[record.done]);
    return record;
  }

  testOf({ text, formula }: Pick<ConditionRule, "text" | "formula">): (within: Experience) => boolean {
    return this.#kept(this.#tests, text, () => {
      const holds = testFor(formula, this.operator.parameters);
      return remembering(({ scene, step }) => holds(scene, step.args));
    });
  }

  firingOf({ text, clause }: UpdateRule): (within: Experience) => FiredUpdate[] {
    return this.#kept(this.#firings, text, () => {
      const fire = compileUpdates(this.operator.parameters, [clause]);
      return remembering(({ scene, step }) => fire(scene, step.args));
    });
  }

  /** Whether a step did just what an alternative outcome does. */
  endedAs({ text, clauses }: OutcomeRule): (within: Experience) => boolean {
    return this.#kept(this.#tests, text, () => {
      const fire = compileEffects(this.operator, clauses);
      return remembering((within) => {
        const { adds, deletes } = fire(within.scene, within.step.args);
        return endedIn(within, within.before.with(adds, deletes));
      });
    });
  }

  /** A place for the conditions that were found to tell some instances from others, under a key that names those. */
  separatorsOf(key: string): { found?: readonly Separator[] } {
    return this.#kept(this.#separators, key, () => ({}));
  }

  #kept<T>(store: Map<string, T>, text: string, make: () => T): T {
    if (store.size > MOST_KEPT && !store.has(text)) store.clear();
    return obtain(store, text, make);
  }

  #runner(clauses: readonly EffectClause[], { hits, fails, held }: RuleRecord): (within: Experience) => void {
    // Only a true atom can be seen to be deleted, and there are far fewer of those than of all.
    const visible = clauses.map((each) =>
      each.positive ? each : { ...each, conditions: [...each.conditions, each.atom] },
    );
    const fire = compileEffects(this.operator, visible);
    return (within) => {
      const { before, after, step } = within;
      if (!after) return;
      const { adds, deletes } = fire(within.scene, step.args);
      const fired = [...adds, ...deletes].flatMap((fact) => this.#instanceOf(within, fact) ?? []);
      for (const each of fired.length > 1 ? new Set(fired) : fired) {
        const isAdded = adds.length > 0;
        (after.has(each.fact) !== isAdded ? fails : before.has(each.fact) === isAdded ? held : hits).push(each);
      }
    };
  }

  /** There is none for an atom whose fate says nothing about the sure effects. */
  #instanceOf(within: Experience, fact: Atom): Instance | undefined {
    const text = textOf(fact.predicate, fact.args);
    this.#instances[within.id] ??= new Map();
    const known = this.#instances[within.id].get(text);
    if (known || !tellsOf(within, fact) || this.#isDrawn(within, text)) return known;
    return obtain(this.#instances[within.id], text, () => ({ within, fact, id: this.#size++ }));
  }

  #isDrawn({ id, scene, step }: Experience, text: string): boolean {
    if (this.#lotteries && !this.#drawn[id]) {
      const { adds, deletes } = uncertainIn(prospectOf(this.#lotteries, scene, step.args).draws);
      this.#drawn[id] = new Set([...adds, ...deletes].map(printFormula));
    }
    return this.#drawn[id]?.has(text) ?? false;
  }
}

function remembering<T>(work: (within: Experience) => T): (within: Experience) => T {
  const known: T[] = [];
  return (within) => {
    known[within.id] ??= work(within);
    return known[within.id];
  };
}

const replays = new WeakMap<readonly Experience[], Map<string, Replay>>();

export function replayOf(ledger: readonly Experience[], operator: Operator): Replay {
  const key = printTyped(operator.parameters) + partsOf(operator).uncertain.map(printFormula);
  const own = ledger.length > 0 ? obtain(replays, ledger, () => new Map()) : new Map();
  return obtain(own, key, () => new Replay(ledger, operator));
}
