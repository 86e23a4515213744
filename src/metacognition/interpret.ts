import type { Transition } from "../cognition/cycle.js";
import type { Episode } from "../cognition/episode.js";
import { substituteAtom } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import type { Bindings } from "../trace/events.js";
import { fillIn } from "../trace/sentences.js";
import type { View } from "./introspection.js";
import type { MetaLibrary } from "./library.js";
import type { MetaAgenda } from "./meta-goal.js";
import { instantiate, type MetaXp } from "./meta-xp.js";

/** Interpret: detects failed expectations, explains each with a Meta-XP, and formulates a goal to remove its cause. */
export function interpret(
  watched: readonly Transition[],
  library: MetaLibrary,
  agenda: MetaAgenda,
  episode: Episode,
): void {
  for (const transition of watched) {
    for (const expectation of library.expectations) {
      const bindings = expectation.violation(transition, episode);
      if (!bindings) continue;
      const { name, action } = expectation.data;
      const failure = agenda.recorder.record({ type: "expectation-failure", expectation: name, action, bindings }, [
        transition.event,
      ]);
      const view = { state: transition.after, phase: transition.phase, event: transition.event, episode };
      const retrieved = library.metaXps.filter(({ data }) => data.expectation === name);
      const objections = explain(retrieved, view, bindings, agenda, failure);
      if (objections)
        agenda.recorder.record(
          {
            type: "unexplained-failure",
            expectation: name,
            reason: objections.join("; ") || "no Meta-XP is about this expectation",
          },
          [failure],
        );
    }
  }
}

/** Formulates a goal from the first Meta-XP that is accepted, or returns what was wrong with each. */
function explain(
  retrieved: readonly MetaXp[],
  view: View & { episode: Episode },
  start: Bindings,
  agenda: MetaAgenda,
  failure: number,
): string[] | undefined {
  const version = view.episode.faculties.knowledge.versions.length;
  const objections: string[] = [];
  for (const metaXp of retrieved) {
    const bindings = instantiate(metaXp, view, start);
    if (typeof bindings === "string") {
      objections.push(bindings);
      continue;
    }
    const { name, nodes, goal } = metaXp.data;
    const subject = `${name} ${fillIn(nodes[goal.removes].holds ?? "", bindings)}`;
    const earlier = agenda.goals.find((each) => each.subject === subject);
    if (earlier && earlier.steps?.length !== 0) return undefined;
    // A plan that has ended with the failure still there did not help, and its Meta-XP yields to the next.
    if (agenda.unhelpful.get(subject) === version || earlier?.version === version) {
      objections.push(`${name} was tried and did not help`);
      continue;
    }
    const explanation = agenda.recorder.record({ type: "meta-explanation", metaXp: name, bindings }, [failure]);
    const terms = new Map(Object.entries(bindings));
    const text = metaXp.achieve.map((atom) => printFormula(substituteAtom(atom, terms))).join(" ");
    const event = agenda.recorder.record(
      { type: "meta-goal", goal: text, removes: fillIn(nodes[goal.removes].text, bindings) },
      [explanation],
    );
    agenda.goals.push({ text, metaXp, bindings, subject, version, event });
    return undefined;
  }
  return objections;
}
