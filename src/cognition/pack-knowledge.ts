import { packSelf } from "../arbitration/stored-self.js";
import { NO_WORDS } from "../learning/fit/world-words.js";
import { TRIES_TO_CONFIRM } from "../learning/repair/evidence.js";
import type { Occurrence } from "../learning/repair/history.js";
import { WAIT } from "../learning/repair/observed.js";
import { Reliability } from "../learning/repair/reliability.js";
import { atomOf, type State, VALUES } from "../logic/state.js";
import type { Universe } from "../logic/universe.js";
import { valueFact } from "../logic/valuation.js";
import { printDomain, printOperator } from "../pddl/print.js";
import { obtain } from "../support/collections.js";
import type { Knowledge } from "./knowledge.js";

/** Numbers distinct values in the order in which they first come. */
class Numbering<T extends object> {
  readonly rows: unknown[] = [];
  readonly #byIdentity = new Map<T, number>();
  readonly #byText = new Map<string, number>();

  indexOf(value: T, rowOf: () => unknown): number {
    return obtain(this.#byIdentity, value, () => {
      const row = rowOf();
      return obtain(this.#byText, JSON.stringify(row), () => this.rows.push(row) - 1);
    });
  }
}

/** The id that the next case gets where a memory does not say. */
export function usualNextCase({ cases, self }: Knowledge): number {
  return Math.max(self.trajectories, ...cases.cases.map(({ id }) => id)) + 1;
}

/** An agent's knowledge as plain data. */
export function packKnowledge(knowledge: Knowledge): Record<string, unknown> {
  const [universes, relations] = [new Numbering<Universe>(), new Numbering<object>()];
  const pack = (state: State | undefined): number[] | undefined =>
    state && [
      ...[...state.relations].map(([name, relation]) =>
        relations.indexOf(relation, () => [name, [...relation.tuples()]]),
      ),
      ...[...state.valuation.tables].map(([name, table]) =>
        relations.indexOf(table, () => [
          VALUES,
          state.valuation.readings([name]).map((each) => atomOf(valueFact(each)).args),
        ]),
      ),
    ];
  const packOccurrence = ({
    step,
    universe,
    before,
    after,
    ignored,
    sight,
    readings,
    surprising,
    time,
  }: Occurrence): object => ({
    step: step === WAIT ? "" : step.text,
    universe: universes.indexOf(universe, () => universe.objects),
    before: pack(before),
    after: pack(after),
    ignored,
    sight: sight?.parts,
    readings,
    surprising,
    time,
  });
  const { evidence, words } = knowledge;
  const experiences = [...evidence.of(), ...evidence.listedOf()]
    .sort((a, b) => a.time - b.time)
    .map(({ streak, displaced, listed, ...rest }) => ({
      ...packOccurrence(rest),
      streak,
      displaced: displaced && { after: pack(displaced.after) },
      listed,
    }));
  const chance = knowledge.countsRates
    ? {
        history: evidence.history.of().map((each) => ({ ...packOccurrence(each), unexpected: each.unexpected })),
        operators: knowledge.model.operators
          .filter((each, i) => each !== knowledge.prior.domain.operators[i])
          .map((each) => printOperator(each, 0)),
        odds: knowledge.odds,
        events: knowledge.learnedEvents,
      }
    : undefined;
  const isTrusting = JSON.stringify(evidence.reliability) === JSON.stringify(new Reliability());
  const { cases } = knowledge.cases;
  const { entries } = knowledge.trackRecord;
  return {
    given: printDomain(knowledge.given.domain),
    repairs: knowledge.repairs,
    horizons: Object.fromEntries(knowledge.horizons),
    methods: knowledge.methods.size > 0 ? Object.fromEntries(knowledge.methods) : undefined,
    trackRecord: entries.length > 0 ? entries : undefined,
    fitted: words === NO_WORDS ? undefined : { words, model: printDomain(knowledge.model) },
    offline: knowledge.evidence.source === "offline" || undefined,
    contradictions: knowledge.evidence.contradictions,
    tries: evidence.tries === TRIES_TO_CONFIRM ? undefined : evidence.tries,
    reliability: isTrusting ? undefined : { ...evidence.reliability },
    chance,
    universes: universes.rows,
    relations: relations.rows,
    experiences,
    cases: cases.length > 0 ? cases : undefined,
    nextCase: knowledge.cases.nextId === usualNextCase(knowledge) ? undefined : knowledge.cases.nextId,
    self: knowledge.self.trajectories > 0 ? packSelf(knowledge.self) : undefined,
  };
}
