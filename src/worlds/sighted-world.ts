import { isPartial, Sight } from "../logic/coverage.js";
import { Dynamics } from "../logic/dynamics.js";
import type { Scene } from "../logic/join.js";
import { Query } from "../logic/query.js";
import type { State } from "../logic/state.js";
import { textOf } from "../logic/state.js";
import { Universe, withObjects } from "../logic/universe.js";
import type { Substitution } from "../pddl/formulas.js";
import { bind, freeVariables, isVariable, substitute, substituteAtom, untyped } from "../pddl/formulas.js";
import type { Atom, Domain, Formula, Typed } from "../pddl/syntax.js";
import { atom } from "../pddl/syntax.js";
import type { Observation, World } from "./world.js";

/** Facts of this form are seen only while the condition holds. */
export interface SightRule {
  readonly fact: Atom;
  readonly when: Formula;
}

/** The forms of the facts that some rules let an agent see. `self` has the value of `?self`, in a team. */
function formsIn(rules: readonly SightRule[], self: Substitution): (scene: Scene) => string[] {
  const finders = rules.map((rule) => {
    const [fact, when] = [substituteAtom(rule.fact, self), substitute(rule.when, self)];
    const variables = untyped(freeVariables(when));
    const query = new Query(when, [], variables);
    return (scene: Scene): string[] =>
      query.solutions(scene).map((values) => {
        const { predicate, args } = substituteAtom(fact, bind(variables, values));
        return textOf(
          predicate,
          args.map((term) => (isVariable(term) ? "?" : term)),
        );
      });
  });
  return (scene) => [...new Set(finders.flatMap((find) => find(scene)))].sort();
}

/** Shows of a world only what the rules let be seen. A reply that says itself what it covers is left as it is. */
export function withSight(
  world: World,
  domain: Domain,
  rules: readonly SightRule[],
  self: Substitution = new Map(),
): World {
  if (rules.length === 0) return world;
  const find = formsIn(rules, self);
  const plain = domain.predicates
    .filter(({ name }) => rules.every(({ fact }) => fact.predicate !== name))
    .map(({ name, parameters }) =>
      textOf(
        name,
        parameters.map(() => "?"),
      ),
    );
  let objects: readonly Typed[] = [];
  let dynamics = new Dynamics(domain, new Universe(domain, []));
  let whole: State | undefined;
  const glimpse = (reply: Observation, first?: readonly Typed[]): Observation => {
    if (first ?? reply.objects) {
      objects = withObjects(first ?? objects, reply.objects);
      dynamics = new Dynamics(domain, new Universe(domain, objects));
    }
    whole = isPartial(reply) ? undefined : reply.state;
    if (!whole) return reply;
    const complete = [...plain, ...find(dynamics.scene(whole))];
    const sight = new Sight([{ complete }]);
    const limited = new Set(rules.map(({ fact }) => fact.predicate));
    const hidden = [...limited].flatMap((name) => reply.state.tuples(name).map((args) => atom(name, ...args)));
    return {
      ...reply,
      state: whole.with(
        [],
        hidden.filter((fact) => !sight.covers(fact)),
      ),
      complete,
    };
  };
  const then = (reply: ReturnType<World["wait"]>, first?: readonly Typed[]): ReturnType<World["wait"]> =>
    "then" in reply ? reply.then((each) => glimpse(each, first)) : glimpse(reply, first);
  const cancel = world.cancel?.bind(world);
  return {
    isOurs: world.isOurs,
    reset: (problem, ...rest) => then(world.reset(problem, ...rest), problem.objects),
    act: (step, turn) => then(world.act(step, turn)),
    wait: (turn, until) => then(world.wait(turn, until)),
    cancel: cancel && ((step) => then(cancel(step))),
    truth: () => world.truth?.() ?? whole,
    intervene: world.intervene?.bind(world),
    assign: world.assign?.bind(world),
    measures: world.measures?.bind(world),
    close: world.close?.bind(world),
  };
}
