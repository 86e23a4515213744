// Flaws in a durative domain, and the test of whether two such domains behave alike.

import { Dynamics } from "../../logic/dynamics.js";
import { Universe } from "../../logic/universe.js";
import { effectParts, withEffect } from "../../pddl/chance.js";
import { printExpression, VALUE_TOLERANCE } from "../../pddl/expressions.js";
import { conjuncts } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { withOperator } from "../../pddl/rewrite.js";
import { isAction, momentOf, type Snaps, snapsOf } from "../../pddl/snaps.js";
import {
  and,
  type ChanceEffect,
  type Domain,
  type Expression,
  type Formula,
  type Operator,
  type Problem,
} from "../../pddl/syntax.js";
import { Random } from "../../support/random.js";
import { Simulator } from "../../worlds/simulator.js";

type TimedFlawKind = "duration" | "condition" | "effect";

interface TimedFlaw {
  readonly kind: TimedFlawKind;
  readonly text: string;
  readonly model: Domain;
}

const WALKS = { count: 30, requests: 120, steps: 50 };

function withPart(operator: Operator, kind: TimedFlawKind, edit: (parts: ChanceEffect[]) => ChanceEffect[]): Operator {
  if (kind === "effect") return withEffect(operator, and(edit(effectParts(operator.effect))));
  return { ...operator, precondition: and(edit(conjuncts(operator.precondition) as ChanceEffect[]) as Formula[]) };
}

function flawsIn(domain: Domain, snaps: Snaps): TimedFlaw[] {
  const [start] = snaps;
  const flaw = (kind: TimedFlawKind, text: string, ...operators: Operator[]): TimedFlaw => ({
    kind,
    text: `${start.name}: ${text}`,
    model: operators.reduce((model, each) => withOperator(model, each), domain),
  });
  const stated = start.duration?.[0]?.expression ?? 1;
  const wrong: Expression[] =
    typeof stated === "number" ? [2 * stated, stated / 2] : [1, { kind: "*", parts: [2, stated] }];
  const durations = wrong.map((expression) =>
    flaw("duration", `takes ${printExpression(expression)}`, { ...start, duration: [{ comparator: "=", expression }] }),
  );
  const moves = (["condition", "effect"] as const).flatMap((kind) => {
    const partsOf = (snap: Operator): (Formula | ChanceEffect)[] =>
      kind === "effect" ? effectParts(snap.effect) : conjuncts(snap.precondition);
    const places = snaps.filter(({ name }) => kind === "condition" || momentOf(name) !== "over all");
    return places.flatMap((from) =>
      partsOf(from).flatMap((part) => {
        const [text, without] = [
          printFormula(part),
          withPart(from, kind, (parts) => parts.filter((each) => each !== part)),
        ];
        const moved = places
          .filter((to) => !partsOf(to).map(printFormula).includes(text))
          .map((to) =>
            flaw(
              kind,
              `${kind} ${text} is ${momentOf(to.name)}`,
              without,
              withPart(to, kind, (parts) => [...parts, part as ChanceEffect]),
            ),
          );
        return kind === "effect" ? [...moved, flaw(kind, `lacks the effect ${text}`, without)] : moved;
      }),
    );
  });
  return [...durations, ...moves];
}

/** Each duration made wrong in two ways, each condition and effect at each other time, and each effect left out. */
export function timedFlawsOf(domain: Domain): TimedFlaw[] {
  return domain.operators.flatMap(({ name, duration }) =>
    duration ? flawsIn(domain, snapsOf(domain, name) as Snaps) : [],
  );
}

/**
 * Runs two domains side by side on random walks in which steps overlap, and tells the first request that they answer
 * differently. Undefined if there is none.
 */
export function departureOf(truth: Domain, model: Domain, problems: readonly Problem[]): string | undefined {
  const random = new Random("timed walks");
  for (let walk = 0; walk < WALKS.count; walk++) {
    const problem = problems[walk % problems.length];
    const both = [truth, model].map((domain) => ({
      world: new Simulator(domain),
      dynamics: new Dynamics(domain, new Universe(domain, problem.objects)),
    }));
    let [{ time = 0, running = [] }] = both.map(({ world }) => world.reset(problem));
    for (let i = 0; i < WALKS.requests; i++) {
      const { world, dynamics } = random.pick(both);
      const operator = random.pick(dynamics.domain.operators.filter(isAction));
      const steps = dynamics.admitted(world.state, [operator], WALKS.steps);
      const step = steps.length > 0 && random.int(running.length + 2) < 2 ? random.pick(steps).text : undefined;
      if (step === undefined && running.length === 0) continue;
      const until = time + 10 ** (4 * random.float() - 1);
      const [ours, theirs] = both.map(({ world: own }) =>
        step === undefined ? own.wait(undefined, until) : own.act(step),
      );
      const isSame =
        ours.state.equals(theirs.state) &&
        ours.running?.join() === theirs.running?.join() &&
        Math.abs((ours.time ?? 0) - (theirs.time ?? 0)) <= VALUE_TOLERANCE;
      if (!isSame) return `${step ?? `a wait with ${running.join(" ")} running`} in ${problem.name}`;
      ({ time = 0, running = [] } = ours);
    }
  }
  return undefined;
}
