import { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import { parseStep, type Step } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import { Beliefs } from "../../metacognition/introspection/beliefs.js";
import { effectParts, withEffect } from "../../pddl/chance.js";
import { bind, conjuncts, namesOf, substitute } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { isTemporal } from "../../pddl/snaps.js";
import { and, type Domain, type Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { TraceEvent } from "../../trace/events.js";
import { mentions } from "../../trace/filter.js";
import { BLANK } from "../../trace/mental-state.js";
import { replay } from "../../trace/replay.js";

/** A step that was tried, and the states that the agent believed in before it and before its next turn. */
interface TriedStep {
  readonly step: Step;
  readonly state: State;
  after?: State;
  readonly objects: Beliefs["setting"]["objects"];
  readonly isRefused: boolean;
}

/** One precondition or effect of an operator. */
interface OperatorPart {
  readonly kind: "precondition" | "effect";
  readonly text: string;
  /** The same in two models that name the parameters differently. */
  readonly key: string;
  /** Whether the step might have gone otherwise without it. */
  mattersTo(attempt: TriedStep): boolean;
}

function attemptsIn(events: readonly TraceEvent[]): TriedStep[] {
  const attempts: TriedStep[] = [];
  const beliefs = new Beliefs();
  let mind = BLANK;
  for (const event of events) {
    beliefs.see(event);
    const last = attempts.at(-1);
    if (last && (event.type === "episode-end" || (event.type === "world" && !event.look))) last.after ??= mind.world;
    if (event.type === "world" && event.step) {
      const { objects } = beliefs.setting;
      attempts.push({ step: parseStep(event.step), state: mind.world, objects, isRefused: event.ok === false });
    }
    mind = replay(mind, event);
  }
  return attempts;
}

function partsOf(model: Domain, operator: Operator): OperatorPart[] {
  const { parameters, precondition, effect, chance } = operator;
  const universes = new Map<TriedStep["objects"], Universe>();
  const dynamicsFor = ({ objects }: TriedStep, variant: Operator): Dynamics =>
    new Dynamics(
      { ...model, operators: [variant] },
      obtain(universes, objects, () => new Universe(model, objects)),
    );
  const names = namesOf(parameters);
  const part = (kind: OperatorPart["kind"], text: string, mattersTo: OperatorPart["mattersTo"]): OperatorPart => {
    const numbered = text.replace(/\?[^\s()]+/g, (name) => (names.includes(name) ? `?${names.indexOf(name)}` : name));
    return { kind, text, key: `${kind} ${numbered}`, mattersTo };
  };
  const conditions = conjuncts(precondition).map((each) =>
    part("precondition", printFormula(each), (attempt) => {
      const holds = (formula: typeof each): boolean =>
        dynamicsFor(attempt, operator).holds(substitute(formula, bind(parameters, attempt.step.args)), attempt.state);
      // A refusal that the believed state does not explain may be due to any of them.
      return !holds(each) || (attempt.isRefused && holds(precondition));
    }),
  );
  const effects = effectParts(chance ?? effect).map((each, i, all) => {
    const variants = [operator, withEffect(operator, and(all.toSpliced(i, 1)))];
    const text = printFormula(each);
    return part("effect", text, (attempt) => {
      if (attempt.isRefused) return false;
      const [own, other] = variants.map((variant) => dynamicsFor(attempt, variant).force(attempt.state, attempt.step));
      // It may depend on what the agent could not see, so any unforeseen change of its kind may be due to it.
      const { added, deleted } = own.changeTo(attempt.after ?? own);
      const isSuspect = [...added, ...deleted].some((fact) => mentions(text, fact.match(/[^\s()=]+/)?.[0] ?? ""));
      return chance !== undefined || isSuspect || !own.equals(other);
    });
  });
  return [...conditions, ...effects];
}

const NO_MATTER = { precondition: "it held at every try", effect: "it would never have changed anything" };

/** Tells each difference between a finished run's model and the true one that none of its steps could bring out. */
export function untestedDifferences(believed: Domain, truth: Domain, events: readonly TraceEvent[]): string[] {
  // What a step needed while it ran is not in the states before and after it.
  if (isTemporal(truth)) return [];
  const [header] = events;
  const outsideEvents = (header.type === "header" && header.repertoire?.events) || [];
  const attempts = attemptsIn(events);
  return truth.operators
    .filter(({ name }) => !outsideEvents.includes(name))
    .flatMap((operator) => {
      const { name, parameters } = operator;
      const own = believed.operators.find((each) => each.name === name);
      if (!own) return `The agent's model lacks the action ${name}, so the agent never took it.`;
      if (own.parameters.length !== parameters.length) return [];
      const tries = attempts.filter(({ step }) => step.operator === name);
      const tell = (verb: string, parts: readonly OperatorPart[], others: readonly OperatorPart[]): string[] =>
        parts
          .filter(({ key, mattersTo }) => others.every((other) => other.key !== key) && !tries.some(mattersTo))
          .map(({ kind, text }) => {
            const reason = tries.length === 0 ? `the agent never took ${name}` : NO_MATTER[kind];
            return `The agent's model ${verb} ${kind} ${text} of ${name}, but ${reason}.`;
          });
      const [trueParts, ownParts] = [partsOf(truth, operator), partsOf(believed, own)];
      return [...tell("lacks the", trueParts, ownParts), ...tell("has the extra", ownParts, trueParts)];
    });
}
