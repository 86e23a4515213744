import { z } from "zod";
import { packSelf, STORED_SELF, unpackSelf } from "../arbitration/stored-self.js";
import { Evidence } from "../learning/repair/evidence.js";
import { misfitFinder } from "../learning/repair/misfit.js";
import { ALL_HISTORY } from "../learning/repair/repair.js";
import { Relation } from "../logic/relation.js";
import { State } from "../logic/state.js";
import { parseStep } from "../logic/step.js";
import { Universe } from "../logic/universe.js";
import { printDomain } from "../pddl/print.js";
import { type DomainFile, parseDomain, parseOperator } from "../pddl/read-domain.js";
import type { Domain, Signature } from "../pddl/syntax.js";
import { obtain } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import type { Repair } from "../trace/records.js";
import { TrackRecord } from "../trace/track-record.js";
import { Knowledge } from "./knowledge.js";

const INDEX = z.int().min(0);
/** A state is a list of positions in `relations`, so that what states share is stored once. */
const STATE = z.array(INDEX);

const TEXTS = z.array(z.string());

export const STORED_KNOWLEDGE = z.object({
  given: z.string(),
  repairs: z.array(
    z.looseObject({ operator: z.string(), change: z.string(), after: z.string(), edits: z.array(z.looseObject({})) }),
  ),
  horizons: z.record(z.string(), z.object({ precondition: INDEX, effects: INDEX })),
  methods: z.record(z.string(), z.string()).default({}),
  cases: z
    .array(z.object({ id: INDEX, signature: z.string(), footprint: TEXTS, goals: TEXTS, steps: TEXTS }))
    .default([]),
  nextCase: INDEX.optional(),
  self: STORED_SELF.optional(),
  trackRecord: z
    .array(z.object({ situation: z.string(), metaXp: z.string(), helped: INDEX, failed: INDEX }))
    .default([]),
  offline: z.boolean().optional(),
  contradictions: INDEX,
  universes: z.array(z.array(z.object({ name: z.string(), types: z.array(z.string()) }))),
  relations: z.array(z.tuple([z.string(), z.array(z.array(z.string()))])),
  experiences: z.array(
    z.object({
      step: z.string(),
      universe: INDEX,
      before: STATE,
      after: STATE.optional(),
      ignored: z.array(z.string()).optional(),
      surprising: z.boolean(),
      time: INDEX,
      streak: INDEX,
      displaced: z.object({ after: STATE.optional() }).optional(),
    }),
  ),
});

export type StoredKnowledge = z.infer<typeof STORED_KNOWLEDGE>;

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
function usualNextCase({ cases, self }: Knowledge): number {
  return Math.max(self.trajectories, ...cases.cases.map(({ id }) => id)) + 1;
}

/** An agent's knowledge as plain data. */
export function packKnowledge(knowledge: Knowledge): Record<string, unknown> {
  const [universes, relations] = [new Numbering<Universe>(), new Numbering<Relation>()];
  const pack = (state: State | undefined): number[] | undefined =>
    state &&
    [...state.relations].map(([name, relation]) => relations.indexOf(relation, () => [name, [...relation.tuples()]]));
  const experiences = knowledge.evidence
    .of()
    .map(({ step, universe, before, after, ignored, surprising, time, streak, displaced }) => ({
      step: step.text,
      universe: universes.indexOf(universe, () => universe.objects),
      before: pack(before),
      after: pack(after),
      ignored,
      surprising,
      time,
      streak,
      displaced: displaced && { after: pack(displaced.after) },
    }));
  const { cases } = knowledge.cases;
  const { entries } = knowledge.trackRecord;
  return {
    given: printDomain(knowledge.given.domain),
    repairs: knowledge.repairs,
    horizons: Object.fromEntries(knowledge.horizons),
    methods: knowledge.methods.size > 0 ? Object.fromEntries(knowledge.methods) : undefined,
    trackRecord: entries.length > 0 ? entries : undefined,
    offline: knowledge.evidence.source === "offline" || undefined,
    contradictions: knowledge.evidence.contradictions,
    universes: universes.rows,
    relations: relations.rows,
    experiences,
    cases: cases.length > 0 ? cases : undefined,
    nextCase: knowledge.cases.nextId === usualNextCase(knowledge) ? undefined : knowledge.cases.nextId,
    self: knowledge.self.trajectories > 0 ? packSelf(knowledge.self) : undefined,
  };
}

function missingFrom(domain: Domain, other: Domain): Signature | undefined {
  const lacks = (own: readonly Signature[]) => (each: Signature) =>
    !own.some(({ name, parameters }) => name === each.name && parameters.length === each.parameters.length);
  return other.operators.find(lacks(domain.operators)) ?? other.predicates.find(lacks(domain.predicates));
}

/** If `given` has been edited since the knowledge was packed, the repairs are derived again. `file` is for messages. */
export function unpackKnowledge(memory: StoredKnowledge, given: DomainFile, file: string): Knowledge {
  const { domain } = given;
  const then = parseDomain(memory.given, `${file} (its model)`).domain;
  const missing = missingFrom(domain, then);
  if (missing)
    throw new InputError(
      `${file}: this memory is about another domain: it has "${missing.name}" with ${missing.parameters.length} arguments, which ${given.source.file} lacks`,
    );

  const at = <T>(rows: readonly T[], index: number): T => {
    if (index >= rows.length)
      throw new InputError(`${file}: the memory is damaged: an experience refers to entry ${index} of ${rows.length}`);
    return rows[index];
  };
  const universes = memory.universes.map((objects) => new Universe(domain, objects));
  const relations = memory.relations.map(([name, tuples]) => [name, new Relation(tuples)] as const);
  const unpack = (indexes: readonly number[]): State =>
    State.ofRelations(new Map(indexes.map((index) => at(relations, index))));
  const knowledge = new Knowledge(given);
  if (memory.offline) knowledge.evidence = new Evidence("offline");
  knowledge.evidence.contradictions = memory.contradictions;
  const misfitOf = misfitFinder(domain);
  for (const { universe, before, after, displaced, ...rest } of memory.experiences) {
    const experience = {
      ...rest,
      step: parseStep(rest.step),
      universe: at(universes, universe),
      before: unpack(before),
      after: after && unpack(after),
      displaced: displaced && { after: displaced.after && unpack(displaced.after) },
    };
    const misfit = misfitOf(experience);
    if (misfit) throw new InputError(`${file}: the memory is damaged: ${misfit}`);
    knowledge.evidence.put(experience);
  }
  for (const [name, horizon] of Object.entries(memory.horizons)) knowledge.horizons.set(name, horizon);
  knowledge.trackRecord = new TrackRecord(memory.trackRecord);
  for (const stored of memory.cases) knowledge.cases.put(stored);
  if (memory.self) knowledge.self = unpackSelf(memory.self);
  knowledge.cases.nextId = Math.max(knowledge.cases.nextId, memory.nextCase ?? usualNextCase(knowledge));
  for (const [first, current] of Object.entries(memory.methods)) knowledge.methods.set(first, current);
  if (printDomain(then) !== printDomain(domain)) knowledge.reviseAll();
  else {
    for (const repair of memory.repairs as unknown as Repair[]) {
      const operator = parseOperator(repair.after, domain, `${file} (a repair)`);
      if (operator?.name !== repair.operator)
        throw new InputError(`${file}: the memory is damaged: a repair of ${repair.operator} lacks its action`);
      knowledge.revise({
        operator,
        repair,
        horizon: knowledge.horizons.get(operator.name) ?? ALL_HISTORY,
      });
    }
  }
  return knowledge;
}
