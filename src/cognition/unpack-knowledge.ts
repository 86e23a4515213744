import { unpackSelf } from "../arbitration/stored-self.js";
import { eventsIn } from "../learning/causes/events.js";
import { Evidence, TRIES_TO_CONFIRM } from "../learning/repair/evidence.js";
import type { Occurrence } from "../learning/repair/history.js";
import { misfitFinder } from "../learning/repair/misfit.js";
import { WAIT } from "../learning/repair/observed.js";
import { ALL_HISTORY } from "../learning/repair/repair.js";
import { Sight } from "../logic/coverage.js";
import { Relation } from "../logic/relation.js";
import { State, VALUES } from "../logic/state.js";
import { parseStep } from "../logic/step.js";
import { Universe } from "../logic/universe.js";
import { readingOf, Valuation } from "../logic/valuation.js";
import { printDomain, printOperator } from "../pddl/print.js";
import { type DomainFile, parseDomain, parseOperator } from "../pddl/read-domain.js";
import type { Domain, Operator, Signature } from "../pddl/syntax.js";
import { groupBy } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import { plural } from "../support/prose.js";
import type { Repair } from "../trace/records.js";
import { TrackRecord } from "../trace/track-record.js";
import { Knowledge } from "./knowledge.js";
import { usualNextCase } from "./pack-knowledge.js";
import type { StoredKnowledge, StoredOccurrence } from "./stored-knowledge.js";

function missingFrom(domain: Domain, other: Domain): Signature | undefined {
  const lacks = (own: readonly Signature[]) => (each: Signature) =>
    !own.some(({ name, parameters }) => name === each.name && parameters.length === each.parameters.length);
  return other.operators.find(lacks(domain.operators)) ?? other.predicates.find(lacks(domain.predicates));
}

/** If `given` has been edited since the knowledge was packed, the repairs are derived again. `file` is for messages. */
export function unpackKnowledge(memory: StoredKnowledge, given: DomainFile, file: string): Knowledge {
  const knowledge = new Knowledge(given);
  if (memory.fitted && knowledge.hear(memory.fitted.words).length > 0) knowledge.refit();
  const { domain } = knowledge.prior;
  const then = parseDomain(memory.given, `${file} (its model)`).domain;
  const missing = memory.fitted ? undefined : missingFrom(domain, then);
  if (missing)
    throw new InputError(
      `${file}: this memory is about another domain: it has "${missing.name}" with ${plural(missing.parameters.length, "argument")}, which ${given.source.file} lacks`,
    );

  const at = <T>(rows: readonly T[], index: number): T => {
    if (index >= rows.length)
      throw new InputError(`${file}: the memory is damaged: an experience refers to entry ${index} of ${rows.length}`);
    return rows[index];
  };
  const universes = memory.universes.map((objects) => new Universe(domain, objects));
  const parts = memory.relations.map(([name, tuples]) =>
    name === VALUES ? Valuation.NONE.with(tuples.map(readingOf)) : ([name, new Relation(tuples)] as const),
  );
  const unpack = (indexes: readonly number[]): State => {
    const own = indexes.map((index) => at(parts, index));
    const relations = own.flatMap((each) => (each instanceof Valuation ? [] : [each]));
    return State.ofRelations(new Map(relations), Valuation.joined(own.filter((each) => each instanceof Valuation)));
  };
  if (memory.offline) knowledge.evidence = new Evidence("offline");
  knowledge.evidence.contradictions = memory.contradictions;
  knowledge.evidence.tries = memory.tries ?? TRIES_TO_CONFIRM;
  const misfitOf = misfitFinder(domain);
  const occurrenceOf = ({ step, universe, before, after, sight, ...rest }: StoredOccurrence): Occurrence => {
    const occurrence = {
      ...rest,
      step: step === "" ? WAIT : parseStep(step),
      universe: at(universes, universe),
      before: unpack(before),
      after: after && unpack(after),
      sight: sight && new Sight(sight),
    };
    const misfit = misfitOf(occurrence);
    if (misfit) throw new InputError(`${file}: the memory is damaged: ${misfit}`);
    return occurrence;
  };
  const { evidence } = knowledge;
  for (const { streak, displaced, listed, ...rest } of memory.experiences)
    evidence.put({
      ...occurrenceOf(rest),
      streak,
      listed,
      displaced: displaced && { after: displaced.after && unpack(displaced.after) },
    });
  Object.assign(evidence.reliability, memory.reliability);
  if (memory.chance) for (const each of memory.chance.history) evidence.history.add(occurrenceOf(each));
  else evidence.condense();
  for (const [name, horizon] of Object.entries(memory.horizons)) knowledge.horizons.set(name, horizon);
  knowledge.trackRecord = new TrackRecord(memory.trackRecord);
  for (const stored of memory.cases) knowledge.cases.put(stored);
  if (memory.self) knowledge.self = unpackSelf(memory.self);
  knowledge.cases.nextId = Math.max(knowledge.cases.nextId, memory.nextCase ?? usualNextCase(knowledge));
  for (const [first, current] of Object.entries(memory.methods)) knowledge.methods.set(first, current);
  const isEdited = printDomain(then) !== printDomain(given.domain);
  if (isEdited) knowledge.reviseAll();
  else if (memory.fitted) {
    // The earlier repairs may be in words that the model no longer has.
    const { operators } = parseDomain(memory.fitted.model, `${file} (its fitted model)`).domain;
    const written = new Set(domain.operators.map((each) => printOperator(each)));
    for (const operator of operators) if (!written.has(printOperator(operator))) knowledge.adopt(operator);
    for (const repair of memory.repairs as unknown as Repair[])
      knowledge.versions.push({ repair, model: knowledge.model });
  } else {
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
  if (isEdited) knowledge.events = eventsIn(knowledge.model, evidence);
  else if (memory.chance) unpackChance(memory.chance, knowledge, file);
  return knowledge;
}

function unpackChance(
  { operators, odds, events }: NonNullable<StoredKnowledge["chance"]>,
  knowledge: Knowledge,
  file: string,
): void {
  const read = (text: string): Operator => {
    const operator = parseOperator(text, knowledge.model, `${file} (its odds)`);
    if (!operator)
      throw new InputError(`${file}: the memory is damaged: one of the actions stored with its odds is empty`);
    return operator;
  };
  for (const text of operators) knowledge.adopt(read(text));
  for (const [name, own] of groupBy(odds, ({ operator }) => operator)) knowledge.counted.set(name, own);
  knowledge.events = events.map((report) => ({ report, operator: read(report.definition) }));
}
