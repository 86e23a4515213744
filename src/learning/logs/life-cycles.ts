import { pddlName, stepsOfCall } from "../../logic/logs/call.js";
import { callsIn, type Log } from "../../logic/logs/log-reader.js";
import { PartialState } from "../../logic/logs/partial-state.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Domain, Operator } from "../../pddl/syntax.js";
import { obtain, uniqueBy } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import type { Invention } from "../invention/invention.js";
import { falseAtStart } from "../invention/invention-pddl.js";

/** The states that the objects of one type go through, or with no `type` the whole system. */
export interface LifeCycle {
  readonly type?: string;
  /** For each state, the invented predicates that hold in it. */
  readonly states: readonly (readonly string[])[];
  /** The states are given by their positions. An action that needs a state and leaves it as it is leads back to it. */
  readonly transitions: readonly {
    readonly from: number;
    readonly to: number;
    readonly action: string;
    readonly steps: number;
  }[];
}

/** The objects that a step of an operator bears on for some predicates: their places, or none for the whole system. */
function placesIn(own: readonly Invention[], { name }: Operator): number[][] {
  const terms = own.flatMap(({ effects, needs }) => [...effects, ...needs].filter(({ operator }) => operator === name));
  return uniqueBy(
    terms.map(({ terms }) => terms),
    String,
  ).filter((each): each is number[] => !each.some((term) => typeof term === "string"));
}

/** Predicates belong to one life cycle if they are of one type and some action changes both. Others would only multiply its states. */
function cyclesAmong(inventions: readonly Invention[]): Invention[][] {
  const keysOf = ({ parameters, effects }: Invention): string[] =>
    effects.map(({ operator }) => `${parameters[0]?.types} ${operator}`);
  return inventions.reduce<Invention[][]>((cycles, invention) => {
    const linked = cycles.filter((own) => own.flatMap(keysOf).some((key) => keysOf(invention).includes(key)));
    return [...cycles.filter((own) => !linked.includes(own)), [...linked.flat(), invention]];
  }, []);
}

/** What the logs show of the inventions about one object, or about none. A step counts once its object's whole state is known. */
export function* lifeCyclesIn(
  logs: readonly Log[],
  domain: Domain,
  inventions: readonly Invention[],
): Work<LifeCycle[]> {
  const changing = inventions.filter(({ parameters, effects }) => parameters.length <= 1 && effects.length > 0);
  const types = cyclesAmong(changing).map((own) => ({
    type: own[0].parameters[0]?.types[0],
    own,
    places: new Map(domain.operators.map((each) => [each, placesIn(own, each)])),
    counts: new Map<string, number>(),
  }));
  const operators = new Map(domain.operators.map((each) => [each.name, each]));
  const closed = falseAtStart(inventions, domain);
  for (const log of types.length > 0 ? logs : []) {
    let [state, episode] = [new PartialState(domain, [], closed), 0];
    for (const call of callsIn(log)) {
      if (call.episode !== episode) [state, episode] = [new PartialState(domain, [], closed), call.episode];
      const operator = operators.get(pddlName(call.name)) as Operator;
      for (const step of call.error === undefined ? stepsOfCall(call, operator) : []) {
        const subjects = types.flatMap((each) =>
          (each.places.get(operator) ?? []).map((places) => ({ ...each, objects: places.map((i) => step.args[i]) })),
        );
        const look = ({ own, objects }: (typeof subjects)[number]): string | undefined => {
          const truths = own.map(({ name }) => state.valueOf(name, objects));
          return truths.includes(undefined)
            ? undefined
            : namesOf(own)
                .filter((_, i) => truths[i])
                .join(" ");
        };
        const before = state.unmetBy(operator, step).length === 0 ? subjects.map(look) : [];
        state.take(operator, step);
        for (const [i, subject] of subjects.entries()) {
          const key = `${before[i]}|${look(subject)}|${operator.name}`;
          if (before[i] !== undefined) subject.counts.set(key, (subject.counts.get(key) ?? 0) + 1);
        }
      }
      yield;
    }
  }
  return types.flatMap(({ type, counts }) => {
    const states = new Map<string, number>();
    const transitions = [...counts].map(([key, steps]) => {
      const [from, to, action] = key.split("|");
      return {
        from: obtain(states, from, () => states.size),
        to: obtain(states, to, () => states.size),
        action,
        steps,
      };
    });
    return states.size > 0
      ? { type, states: [...states.keys()].map((each) => each.split(" ").filter(Boolean)), transitions }
      : [];
  });
}
