import { packSelf } from "../arbitration/stored-self.js";
import type { Experience } from "../learning/evidence/experience.js";
import { type Transition, WAIT } from "../learning/evidence/transition.js";
import { NO_WORDS } from "../learning/fit/world-words.js";
import { atomOf, type State, VALUES } from "../logic/state.js";
import type { Universe } from "../logic/universe.js";
import { valueFact } from "../logic/valuation.js";
import { printDomain, printOperator, printProblem } from "../pddl/print.js";
import { packSkills } from "../planning/skills/stored-skills.js";
import { Numbering } from "../support/numbering.js";
import type { Knowledge } from "./knowledge.js";

/** The id that the next case gets where a memory does not say. */
export function usualNextCase({ cases, self }: Knowledge): number {
  return Math.max(self.trajectories, ...cases.cases.map(({ id }) => id)) + 1;
}

/** An agent's knowledge as plain data. */
export function packKnowledge(knowledge: Knowledge): Record<string, unknown> {
  const [universes, relations] = [new Numbering<Universe>(), new Numbering<object>()];
  const { tracker, inventions, reinventions } = knowledge;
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
  const transitions = new Numbering<Experience>();
  const packTransition = ({
    step,
    universe,
    before,
    after,
    listed,
    ignored,
    sight,
    readings,
    tariff,
    reward,
    isLost,
  }: Transition): object => ({
    step: step === WAIT ? "" : step.text,
    universe: universes.indexOf(universe, () => universe.objects),
    before: pack(before),
    after: pack(after),
    listed,
    ignored,
    sight: sight?.parts,
    readings,
    tariff: pack(tariff),
    reward,
    isLost,
  });
  const { evidence, words, findings, countedAt } = knowledge;
  const listed = evidence.of().flatMap((each) => (each.listed === undefined ? [] : each.occurrences));
  const episodes = [...evidence.episodes, listed.sort((a, b) => a.time - b.time)]
    .filter(({ length }) => length > 0)
    .map((episode) =>
      episode.map(({ experience, time, surprising, unexpected, timing }) => [
        transitions.indexOf(experience, () => packTransition(experience)),
        time,
        ...(timing
          ? [surprising, unexpected ?? [], timing]
          : unexpected
            ? [surprising, unexpected]
            : surprising
              ? [true]
              : []),
      ]),
    );
  const chance = knowledge.countsRates
    ? {
        operators: knowledge.model.operators
          .filter((each, i) => each !== knowledge.prior.domain.operators[i])
          .map((each) => printOperator(each, 0)),
        odds: knowledge.odds,
        events: knowledge.learnedEvents,
      }
    : undefined;
  const { misread, repeated, confirmed, fruitless } = knowledge.looks;
  const problems = knowledge.methodEvidence.entries.map(({ example, hasFailed }) => ({
    text: printProblem(example),
    hasFailed,
  }));
  const { cases } = knowledge.cases;
  const { entries } = knowledge.trackRecord;
  return {
    given: printDomain(knowledge.given.domain),
    repairs: knowledge.repairs,
    changes: Object.fromEntries(knowledge.changes),
    methods: knowledge.methods.size > 0 ? Object.fromEntries(knowledge.methods) : undefined,
    trackRecord: entries.length > 0 ? entries : undefined,
    fitted: words === NO_WORDS ? undefined : { words, model: printDomain(knowledge.model) },
    invented:
      reinventions > 0 ? { inventions, model: printDomain(knowledge.model), revisions: reinventions } : undefined,
    believed: tracker.words.size > 0 ? { words: [...tracker.words], wait: tracker.wait?.text } : undefined,
    tasks:
      problems.length > 0
        ? { problems, model: knowledge.methodRepairs.length > 0 ? printDomain(knowledge.model) : undefined }
        : undefined,
    offline: knowledge.evidence.source === "offline" || undefined,
    findings,
    looks: { misread, repeated, confirmed, fruitless },
    countedAt,
    chance,
    universes: universes.rows,
    relations: relations.rows,
    transitions: transitions.rows,
    episodes,
    cases: cases.length > 0 ? cases : undefined,
    skills: knowledge.skills.isEmpty ? undefined : packSkills(knowledge.skills),
    open: knowledge.open.stored,
    nextCase: knowledge.cases.nextId === usualNextCase(knowledge) ? undefined : knowledge.cases.nextId,
    self: knowledge.self.trajectories > 0 ? packSelf(knowledge.self) : undefined,
  };
}
