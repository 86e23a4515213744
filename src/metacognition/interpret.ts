import { printFormula } from "../pddl/print.js";
import { not } from "../pddl/syntax.js";
import { groupBy } from "../support/collections.js";
import type { MetaGoal, MetaTrigger } from "../trace/agent-state.js";
import type { EventDraft } from "../trace/events.js";
import { isSetAside } from "../trace/mental-state.js";
import { fillIn, tellNode } from "../trace/meta-sentences.js";
import type { Bindings, MetaExplanation } from "../trace/records.js";
import type { MetaAgenda } from "./agenda.js";
import { stillStands, type Trigger } from "./expectation.js";
import type { Introspection } from "./introspection/introspection.js";
import type { MetaLibrary } from "./library.js";
import { instantiate, metaGoalSubject } from "./meta-xp.js";
import type { Sighting } from "./monitor.js";
import type { RemedialMetaXp } from "./remedy.js";

/** A failure that no meta goal has been found for yet, with what is wrong with the Meta-XPs that are out of the running. */
export interface OpenFailure extends MetaTrigger {
  readonly objections?: readonly string[];
}

/** The events that have just set aside the goals that a failure is about. One mental action may do that to many goals. */
function setbacksOf(bindings: Bindings, { store }: MetaAgenda): number[] {
  return Object.values(bindings).flatMap((value) => {
    const sources = store.goals.of(value);
    if (sources?.cycle !== store.state.cycle) return [];
    return isSetAside(sources.goal) || sources.goal.status === "suspended" ? sources.latest : [];
  });
}

/** Records each sighting. Within an expectation the most promising comes first, so that the order of the goals does not matter. */
export function detect(sightings: readonly Sighting[], agenda: MetaAgenda): OpenFailure[] {
  const priorityOf = ({ rivals: [best] }: Sighting): number =>
    best ? agenda.metaXpOf(best).data.priority : -Number.MAX_VALUE;
  return [...groupBy(sightings, ({ trigger }) => trigger).values()]
    .flatMap((group) => group.sort((a, b) => priorityOf(b) - priorityOf(a)))
    .map(({ transition: { event, phase, action }, trigger: { kind, name }, bindings, rivals, objections }) => {
      const draft: EventDraft =
        kind === "opportunity"
          ? { type: "opportunity", opportunity: name, bindings, rivals }
          : { type: "expectation-failure", expectation: name, action, bindings, rivals };
      return {
        event: agenda.store.record(draft, [...setbacksOf(bindings, agenda), event]),
        expectation: name,
        bindings,
        at: { event, phase },
        rivals,
        objections,
      };
    });
}

/**
 * Interpret: formulates a goal for the first failure of each expectation that calls for one, and returns the failures
 * that have to wait. They wait since that goal's plan may well mend them too.
 * @param present Given once some plan has run, so that what was seen before it is checked again.
 */
export function interpret(
  failures: readonly OpenFailure[],
  agenda: MetaAgenda,
  present?: Introspection,
): OpenFailure[] {
  const formulated = new Map<string, MetaGoal>();
  return failures.filter((failure) => {
    const goal = formulated.get(failure.expectation);
    const [best] = failure.rivals;
    if (!goal) {
      const own = explain(failure, agenda, present);
      if (own) formulated.set(failure.expectation, own);
      return false;
    }
    if (!best || metaGoalSubject(agenda.metaXpOf(best), best.bindings) !== goal.subject) return true;
    join(failure, 0, goal, agenda);
    return false;
  });
}

/** The failure as a goal keeps it: with only the rivals after the one being tried. */
function remainderOf({ objections: _, ...failure }: OpenFailure, tried: number): MetaTrigger {
  return { ...failure, rivals: failure.rivals.slice(tried + 1) };
}

function join(failure: OpenFailure, tried: number, goal: MetaGoal, agenda: MetaAgenda): void {
  agenda.store.record({ type: "meta-covered", reason: `the meta goal ${goal.text} is about the same cause` }, [
    failure.event,
    goal.id,
  ]);
  if (agenda.metaXpOf(goal).remedy.helped.after && tried + 1 < failure.rivals.length)
    agenda.attach(goal, remainderOf(failure, tried));
}

/** Formulates a goal from the first rival that has not been tried in vain, or records why none is needed or possible. */
function explain(failure: OpenFailure, agenda: MetaAgenda, present: Introspection | undefined): MetaGoal | undefined {
  const { store, knowledge, library } = agenda;
  const trigger = library.triggers.get(failure.expectation) as Trigger;
  const view = present && { ...failure.at, state: present.state, trace: present };
  if (view && !stillStands(trigger, view, failure.bindings)) {
    store.record({ type: "meta-covered", reason: "it has gone meanwhile" }, [failure.event]);
    return undefined;
  }
  const version = knowledge.versions.length;
  const objections = [...(failure.objections ?? ["the Meta-XP that was tried did not help"])];
  for (const [i, rival] of failure.rivals.entries()) {
    const metaXp = agenda.metaXpOf(rival);
    const explanation = view ? instantiate(metaXp, view, rival.bindings) : rival;
    if (typeof explanation === "string") {
      objections.push(explanation);
      continue;
    }
    const subject = metaGoalSubject(metaXp, explanation.bindings);
    const earlier = agenda.goals.find((each) => each.subject === subject);
    if (earlier && earlier.steps?.length !== 0) return void join(failure, i, earlier, agenda);
    // A plan that has ended with the failure still there did not help, and its Meta-XP yields to the next.
    if (store.state.meta.unhelpful[subject] === version || earlier?.version === version)
      objections.push(`${rival.metaXp} was tried and did not help`);
    else return formulateGoal(explanation, remainderOf(failure, i), agenda);
  }
  const reason = objections.join("; ") || "no Meta-XP is about this expectation";
  if (trigger.kind === "expectation")
    store.record({ type: "unexplained-failure", expectation: trigger.name, reason }, [failure.event]);
  return undefined;
}

/** What a Meta-XP asks to achieve, or else what the meta plan is to undo. The rest of the blamed node may stay true. */
function wantedBy({ data, remedy: { achieve, undoings = [] } }: RemedialMetaXp, { words }: MetaLibrary): string {
  if (achieve.length > 0) return achieve.map(printFormula).join(" ");
  if (undoings.length === 0) return `(not ${data.nodes[data.goal.removes].holds})`;
  const parts = undoings.map(({ atom, positive }) => {
    const inWords = { ...atom, predicate: words.get(atom.predicate) ?? atom.predicate };
    return positive ? inWords : not(inWords);
  });
  return printFormula(parts.length === 1 ? parts[0] : { kind: "or", parts });
}

function formulateGoal(explanation: MetaExplanation, failure: MetaTrigger, agenda: MetaAgenda): MetaGoal {
  const { store, knowledge } = agenda;
  const metaXp = agenda.metaXpOf(explanation);
  const { bindings } = explanation;
  const blamed = metaXp.data.nodes[metaXp.data.goal.removes];
  const text = fillIn(wantedBy(metaXp, agenda.library), bindings);
  const cause = store.record({ type: "meta-explanation", ...explanation }, [failure.event, agenda.weighing]);
  const id = store.record({ type: "meta-goal", goal: text, removes: tellNode(blamed, bindings) }, [cause]);
  const goal = {
    ...explanation,
    id,
    event: id,
    text,
    subject: metaGoalSubject(metaXp, bindings),
    version: knowledge.versions.length,
    failures: [failure],
    steps: null,
  };
  agenda.add(goal);
  return goal;
}
