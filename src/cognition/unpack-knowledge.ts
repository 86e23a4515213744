import { unpackSelf } from "../arbitration/stored-self.js";
import { Evidence } from "../learning/evidence/evidence.js";
import { misfitFinder } from "../learning/evidence/misfit.js";
import { WAIT } from "../learning/evidence/transition.js";
import { Sight } from "../logic/coverage.js";
import { Relation } from "../logic/relation.js";
import { State, VALUES } from "../logic/state.js";
import { parseStep } from "../logic/step.js";
import { Universe } from "../logic/universe.js";
import { readingOf, Valuation } from "../logic/valuation.js";
import { printDomain, printOperator } from "../pddl/print.js";
import { type DomainFile, parseDomain, parseOperator } from "../pddl/read-domain.js";
import { parseOpenProblem } from "../pddl/read-open-problem.js";
import type { Domain, Operator, Signature } from "../pddl/syntax.js";
import { unpackSkills } from "../planning/skills/stored-skills.js";
import { InputError } from "../support/errors.js";
import { plural } from "../support/prose.js";
import type { Repair } from "../trace/records.js";
import { TrackRecord } from "../trace/track-record.js";
import { ReadingRecord } from "./belief/reading-record.js";
import { Knowledge } from "./knowledge.js";
import { OpenKnowledge } from "./open-world/open-knowledge.js";
import { usualNextCase } from "./pack-knowledge.js";
import { fitsDraft } from "./stored-inventions.js";
import type { StoredKnowledge } from "./stored-knowledge.js";

function missingFrom(domain: Domain, other: Domain): Signature | undefined {
  const lacks = (own: readonly Signature[]) => (each: Signature) =>
    !own.some(({ name, parameters }) => name === each.name && parameters.length === each.parameters.length);
  return other.operators.find(lacks(domain.operators)) ?? other.predicates.find(lacks(domain.predicates));
}

/** If `given` has been edited since the knowledge was packed, the repairs are derived again. `file` is for messages. */
export function unpackKnowledge(memory: StoredKnowledge, given: DomainFile, file: string): Knowledge {
  const knowledge = new Knowledge(given, {
    evidence: new Evidence(given.domain, memory.offline ? "offline" : "online"),
    findings: memory.findings,
    looks: Object.assign(new ReadingRecord(), memory.looks, {
      isMisreading: memory.findings.causes.includes("wrong-reading"),
    }),
    countedAt: memory.countedAt,
    methods: new Map(Object.entries(memory.methods)),
    skills: memory.skills && unpackSkills(memory.skills),
    open: memory.open && OpenKnowledge.from(memory.open, given.domain.name, file),
    self: memory.self && unpackSelf(memory.self),
    trackRecord: new TrackRecord(memory.trackRecord),
  });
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
  const invented = memory.believed?.words.filter((name) => !knowledge.tracker.words.has(name)) ?? [];
  const unpack = (indexes: readonly number[]): State => {
    const own = indexes.map((index) => at(parts, index));
    const relations = own.flatMap((each) => (each instanceof Valuation ? [] : [each]));
    const state = State.ofRelations(
      new Map(relations),
      Valuation.joined(own.filter((each) => each instanceof Valuation)),
    );
    // What the agent has invented itself is worked out again from the steps.
    return invented.length > 0 ? state.only((name) => !invented.includes(name)) : state;
  };
  const isSameModel = printDomain(then) === printDomain(given.domain);
  const wait = memory.believed?.wait;
  const isGone = (step: string): boolean =>
    step === "" || (step === wait && !isSameModel && step !== knowledge.tracker.wait?.text);
  const misfitOf = misfitFinder(domain);
  const transitions = memory.transitions.map(({ step, universe, before, after, sight, tariff, ...rest }) => {
    const transition = {
      ...rest,
      step: isGone(step) ? WAIT : parseStep(step),
      universe: at(universes, universe),
      before: unpack(before),
      after: after && unpack(after),
      sight: sight && new Sight(sight),
      tariff: tariff && unpack(tariff),
    };
    const fault = misfitOf(step === wait ? { ...transition, step: WAIT } : transition);
    if (fault) throw new InputError(`${file}: the memory is damaged: ${fault}`);
    return transition;
  });
  for (const episode of memory.episodes) {
    knowledge.evidence.beginEpisode();
    for (const [index, time, surprising = false, facts, timing] of episode)
      knowledge.evidence.add(
        { ...at(transitions, index), surprising, unexpected: facts?.length ? facts : undefined, timing },
        time,
      );
  }
  knowledge.restore({ changes: memory.changes });
  for (const stored of memory.cases) knowledge.cases.put(stored);
  knowledge.cases.nextId = Math.max(knowledge.cases.nextId, memory.nextCase ?? usualNextCase(knowledge));

  if (memory.invented && isSameModel) unpackInventions(memory.invented, knowledge, file);
  else if (knowledge.tracker.words.size > 0) knowledge.restoreInventions([], domain, 0);
  if (!isSameModel) knowledge.preview();
  else {
    unpackRepairs(memory, knowledge, file);
    if (memory.chance) unpackChance(memory.chance, knowledge, file);
  }
  if (memory.tasks) unpackTasks(memory.tasks, isSameModel, knowledge, file);
  return knowledge;
}

/** If the model has been edited, its methods are repaired again when a problem needs it. */
function unpackTasks(
  { problems, model }: NonNullable<StoredKnowledge["tasks"]>,
  isSameModel: boolean,
  knowledge: Knowledge,
  file: string,
): void {
  for (const { text, hasFailed } of problems) {
    const { network, ...problem } = parseOpenProblem(text, `${file} (a problem)`);
    if (!network) throw new InputError(`${file}: the memory is damaged: the problem ${problem.name} lacks its tasks`);
    knowledge.methodEvidence.add({ ...problem, network }, hasFailed);
  }
  const methods = model && isSameModel && parseDomain(model, `${file} (its methods)`).domain.hierarchy?.methods;
  if (!methods) return;
  // Printed and read back, they are in the same order: the written ones, and then the new.
  if (!knowledge.model.hierarchy?.methods.every(({ name }, i) => methods[i]?.name === name))
    throw new InputError(`${file}: the memory is damaged: its methods are not those of its model`);
  knowledge.reviseMethods(methods);
}

function unpackInventions(
  { inventions, model, revisions }: NonNullable<StoredKnowledge["invented"]>,
  knowledge: Knowledge,
  file: string,
): void {
  const misfit = inventions.find((each) => !fitsDraft(each, knowledge.draft.domain));
  if (misfit)
    throw new InputError(`${file}: the memory is damaged: the invention ${misfit.name} does not fit its model`);
  knowledge.restoreInventions(inventions, parseDomain(model, `${file} (its model with inventions)`).domain, revisions);
}

function unpackRepairs(memory: StoredKnowledge, knowledge: Knowledge, file: string): void {
  const [{ domain }, { repairs }, fitted] = [knowledge.prior, memory, memory.invented ?? memory.fitted];
  // The earlier repairs of a model that was fitted, or has had inventions, may be in words that it no longer has.
  const written = new Set(domain.operators.map((each) => printOperator(each)));
  for (const operator of fitted ? parseDomain(fitted.model, `${file} (its fitted model)`).domain.operators : [])
    if (!written.has(printOperator(operator))) knowledge.restore({ operator });
  for (const repair of repairs as unknown as Repair[]) {
    const operator = fitted ? undefined : parseOperator(repair.after, domain, `${file} (a repair)`);
    if (!fitted && operator?.name !== repair.operator)
      throw new InputError(`${file}: the memory is damaged: a repair of ${repair.operator} lacks its action`);
    knowledge.restore({ operator, repair });
  }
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
  for (const text of operators) knowledge.restore({ operator: read(text) });
  knowledge.restore({ odds, events: events.map((report) => ({ report, operator: read(report.definition) })) });
}
