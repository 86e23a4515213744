import { changeableIn } from "../../logic/grounding/ground.js";
import type { Tuple } from "../../logic/relation.js";
import { argsOf } from "../../logic/valuation.js";
import { clausesOf, plainUpdate } from "../../pddl/clauses.js";
import { fluent } from "../../pddl/expressions.js";
import { bind, freshName, namesOf, substituteAtom } from "../../pddl/formulas.js";
import { printFormula, printOperator } from "../../pddl/print.js";
import { type Atom, and, atom, type Domain, type Effect, not, type Operator, type Typed } from "../../pddl/syntax.js";
import { groupBy, obtain } from "../../support/collections.js";
import type { LearnedEvent } from "../../trace/records.js";
import type { Evidence } from "../evidence/evidence.js";
import type { Occurrence } from "../evidence/experience.js";
import type { MissedShift } from "../evidence/shifts.js";
import { kindOfChange } from "../evidence/transition.js";
import { noiseIn, type WorldModel } from "../model/findings.js";
import { frequencyOf } from "../model/odds.js";
import { straysIn } from "../model/outside.js";
import { printClauses } from "../model/rules.js";
import { ModelVocabulary } from "../model/vocabulary.js";

/** A change must have come so often to be learned as an event. */
const OCCURRENCES = 3;
const MAX_ATOMS = 6;

/** An event as the agent reasons with it, and as it reports it. */
export interface KnownEvent {
  readonly operator: Operator;
  readonly report: LearnedEvent;
}

/** Atoms that changed in one cycle are one event if they share objects. */
function clustersIn(facts: readonly Atom[]): Atom[][] {
  return facts.reduce<Atom[][]>((clusters, fact) => {
    const touched = clusters.filter((each) =>
      each.some(({ args }) => args.some((object) => fact.args.includes(object))),
    );
    return [...clusters.filter((each) => !touched.includes(each)), [...touched.flat(), fact]];
  }, []);
}

function lift(cluster: readonly Atom[], within: Occurrence, vocabulary: ModelVocabulary): Happening {
  const variables = new Map<string, Typed>();
  const effects = cluster
    .toSorted((a, b) => (printFormula(a) < printFormula(b) ? -1 : 1))
    .map((fact): Effect => {
      const lifted = atom(
        fact.predicate,
        ...variablesFor(fact.args, vocabulary.parametersOf(fact.predicate), variables),
      );
      return within.before.has(fact) ? not(lifted) : lifted;
    });
  return { within, effect: and(effects), parameters: [...variables.values()], args: [...variables.keys()] };
}

function liftShift(shift: MissedShift, within: Occurrence, { functions }: Domain): Happening {
  const variables = new Map<string, Typed>();
  const terms = variablesFor(
    argsOf(shift),
    functions.find(({ name }) => name === shift.name)?.parameters ?? [],
    variables,
  );
  const { update } = plainUpdate(
    shift.excess > 0 ? "increase" : "decrease",
    fluent(shift.name, terms),
    Math.abs(shift.excess),
  );
  return { within, effect: update, parameters: [...variables.values()], args: [...variables.keys()] };
}

/** @param variables By object. New ones are added. */
function variablesFor(objects: Tuple, declared: readonly Typed[], variables: Map<string, Typed>): string[] {
  return declared.map(({ name, types }, i) => {
    const taken = namesOf([...variables.values()]);
    return obtain(variables, objects[i], () => ({ name: freshName(name, taken), types })).name;
  });
}

interface Happening extends Pick<Operator, "parameters" | "effect"> {
  readonly within: Occurrence;
  readonly args: readonly string[];
}

/** The outside changes that recur, each as an operator. It needs the unchanging facts that were true every time. */
export function eventsIn(model: Domain, evidence: Evidence, findings: WorldModel): KnownEvent[] {
  const { outside } = findings;
  if (outside.length === 0) return [];
  const vocabulary = new ModelVocabulary(model);
  const changeable = changeableIn(model);
  const happenings = straysIn(model, evidence, noiseIn(findings)).flatMap(({ within, facts, shifts }) => [
    ...clustersIn(facts.filter((fact) => outside.includes(kindOfChange(fact.predicate, !within.before.has(fact)))))
      .filter(({ length }) => length <= MAX_ATOMS)
      .map((cluster) => lift(cluster, within, vocabulary)),
    ...shifts
      .filter(({ name, excess }) => outside.includes(kindOfChange(name, "value")) && Number.isFinite(excess))
      .map((shift) => liftShift(shift, within, model)),
  ]);
  const recurring = [...groupBy(happenings, ({ effect }) => printFormula(effect))].filter(
    ([, own]) => own.length >= OCCURRENCES,
  );
  const taken = namesOf(model.operators);
  return recurring.map(([text, own]) => {
    const [{ parameters, effect }] = own;
    const literals = clausesOf({ name: "", parameters, precondition: and([]), effect, costs: [] });
    const steady = vocabulary
      .atomsOver(parameters)
      .filter(
        ({ predicate }) => !changeable.has(predicate) && literals.every((each) => each.atom.predicate !== predicate),
      )
      .filter((each) =>
        own.every(({ within, args }) => within.before.has(substituteAtom(each, bind(parameters, args)))),
      );
    const [isGain, subject] =
      effect.kind === "update"
        ? [effect.operation === "increase", effect.fluent.name]
        : [literals[0].positive, literals[0].atom.predicate];
    const name = freshName(`${isGain ? "gain" : "lose"}-${subject}`, taken);
    taken.push(name);
    const precondition = and([...steady, ...literals.map((each) => (each.positive ? not(each.atom) : each.atom))]);
    const operator = { name, parameters, precondition, effect, costs: [] };
    const cycles = new Set(own.map(({ within }) => within)).size;
    return {
      operator,
      report: {
        name,
        effect: literals.length === 1 ? printClauses(literals) : text,
        definition: printOperator(operator, 0),
        ...frequencyOf(cycles, evidence.cyclesOf()),
      },
    };
  });
}
