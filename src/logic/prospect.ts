import { isLottery, outcomesOf } from "../pddl/chance.js";
import { namesOf } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import type { Atom, ChanceEffect, Lottery, Operator, Typed } from "../pddl/syntax.js";
import { and, atom } from "../pddl/syntax.js";
import { maxBy, obtain, uniqueBy } from "../support/collections.js";
import type { Random } from "../support/random.js";
import { voidedBy } from "./fired-updates.js";
import type { Scene } from "./join.js";
import { Query } from "./query.js";
import type { Tuple } from "./relation.js";
import type { Changes, State } from "./state.js";
import { atomOf } from "./state.js";
import { compileUpdates } from "./updates.js";
import { valueFact } from "./valuation.js";

/** What one step may do in one state: its sure changes, and the lotteries that it enters. */
export interface Prospect extends Changes {
  readonly draws: Draw[];
}

/** One drawing of a lottery. Its last outcome may be that nothing happens. */
export interface Draw {
  readonly lottery: Lottery;
  readonly outcomes: readonly { readonly chance: number; readonly prospect: Prospect }[];
}

/** A state that a step may lead to. */
export interface Successor {
  readonly chance: number;
  readonly state: State;
}

/** The outcomes of a draw that agree best with what was seen, by their positions. */
export interface DrawFit {
  readonly lottery: Lottery;
  readonly fitting: readonly number[];
}

/** What a fact was seen to be, if it was seen. A value is asked about as `atomOf` reads it. */
export type Truths = (fact: Atom) => boolean | undefined;

type Grounder = (scene: Scene, values: Tuple, into: Prospect) => void;

const grounders = new WeakMap<Operator, Grounder>();

function compile(effect: ChanceEffect, scope: readonly Typed[]): Grounder {
  if (isLottery(effect)) {
    const outcomes = outcomesOf(effect).map((each) => ({ ...each, ground: compile(each.effect, scope) }));
    return (scene, values, into) =>
      void into.draws.push({
        lottery: effect,
        outcomes: outcomes.map(({ chance, ground }) => ({ chance, prospect: grounded(ground, scene, values) })),
      });
  }
  if (effect.kind === "and") {
    const parts = effect.parts.map((part) => compile(part, scope));
    return (scene, values, into) => parts.forEach((part) => void part(scene, values, into));
  }
  if (effect.kind === "update") {
    const fire = compileUpdates(scope, [{ variables: [], conditions: [], update: effect }]);
    return (scene, values, into) => {
      into.updates = [...(into.updates ?? []), ...fire(scene, values)];
    };
  }
  if (effect.kind === "atom" || effect.kind === "not") {
    const { predicate, args } = effect.kind === "atom" ? effect : effect.body;
    const slots = args.map((term) => namesOf(scope).lastIndexOf(term));
    return (_, values, into) =>
      void into[effect.kind === "atom" ? "adds" : "deletes"].push(
        atom(predicate, ...args.map((term, i) => values[slots[i]] ?? term)),
      );
  }
  const variables = effect.kind === "forall" ? effect.variables : [];
  const guarded = effect.kind === "when" ? effect : effect.body.kind === "when" ? effect.body : undefined;
  const query = new Query(guarded?.condition ?? and([]), scope, variables);
  const body = compile(guarded?.body ?? effect.body, [...scope, ...variables]);
  return (scene, values, into) => {
    for (const more of query.solutions(scene, values)) body(scene, [...values, ...more], into);
  };
}

function grounded(ground: Grounder, scene: Scene, values: Tuple): Prospect {
  const prospect: Prospect = { adds: [], deletes: [], draws: [] };
  ground(scene, values, prospect);
  return prospect;
}

export function prospectOf(operator: Operator, scene: Scene, args: Tuple): Prospect {
  const ground = obtain(grounders, operator, () => compile(operator.chance ?? operator.effect, operator.parameters));
  return grounded(ground, scene, args);
}

export function joined(parts: readonly Changes[]): Changes {
  const all: Changes = { adds: [], deletes: [] };
  for (const { adds, deletes, updates } of parts) {
    if (updates) all.updates = [...(all.updates ?? []), ...updates];
    for (const each of adds) all.adds.push(each);
    for (const each of deletes) all.deletes.push(each);
  }
  return all;
}

/** The changes that chance decides on. */
export function uncertainIn(draws: readonly Draw[]): Changes {
  const parts: Changes[] = [];
  for (const { outcomes } of draws)
    for (const { prospect } of outcomes) parts.push(prospect, uncertainIn(prospect.draws));
  return joined(parts);
}

/** The changes of one outcome, drawn at random. */
export function drawFrom(prospect: Prospect, random: Random): Changes {
  const drawn = prospect.draws.map(({ outcomes }) => {
    let left = random.float();
    const outcome = outcomes.find(({ chance }) => {
      left -= chance;
      return left < 0;
    });
    return drawFrom((outcome ?? outcomes[outcomes.length - 1]).prospect, random);
  });
  return joined([prospect, ...drawn]);
}

/**
 * Each state that may follow, once, unless there are more than `limit` ways for the draws to go.
 * An outcome whose updates have no result changes nothing.
 */
export function successorsOf(prospect: Prospect, state: State, limit: number): Successor[] | undefined {
  const all = joined([prospect, uncertainIn(prospect.draws)]);
  const isAmong = ({ predicate, args }: Atom, atoms: readonly Atom[]): boolean =>
    atoms.some((each) => each.predicate === predicate && each.args.every((object, i) => object === args[i]));
  const matters = ({ outcomes }: Draw): boolean =>
    outcomes.some(
      ({ prospect: { adds, deletes, updates, draws } }) =>
        updates !== undefined ||
        adds.some((each) => !state.has(each) || isAmong(each, all.deletes)) ||
        deletes.some((each) => state.has(each)) ||
        draws.some(matters),
    );
  const successors: { chance: number; state: State }[] = [];
  let ways = 0;
  const walk = (taken: readonly Changes[], [draw, ...rest]: readonly Draw[], odds: number): boolean => {
    if (draw)
      return draw.outcomes.every(
        ({ chance, prospect: own }) =>
          chance === 0 || walk([...taken, own], [...own.draws.filter(matters), ...rest], odds * chance),
      );
    const changes = joined(taken);
    const next = voidedBy(changes.updates, state) ? state : state.after(changes);
    const twin = successors.find((each) => each.state.hash === next.hash && each.state.equals(next));
    if (twin) twin.chance += odds;
    else successors.push({ chance: odds, state: next });
    return ++ways <= limit;
  };
  return walk([prospect], prospect.draws.filter(matters), 1) ? successors : undefined;
}

/**
 * The outcome that agrees best with what was seen, and of those the likeliest. Each draw is decided by itself.
 * @param truthOf What an atom was seen to be afterwards, if it was seen.
 */
export function closestOutcome(
  prospect: Prospect,
  state: State,
  truthOf: Truths,
  around: readonly Changes[] = [],
): { changes: Changes; matches: DrawFit[] } {
  const chosen: Changes[] = [prospect];
  const matches: DrawFit[] = [];
  for (const draw of prospect.draws) {
    const { adds, deletes, updates = [] } = uncertainIn([draw]);
    const seen = uniqueBy([...adds, ...deletes], printFormula).filter((each) => truthOf(each) !== undefined);
    const rated = draw.outcomes.map(({ chance, prospect: own }) => {
      const best = closestOutcome(own, state, truthOf, [...around, ...chosen]);
      const whole = joined([...around, ...chosen, best.changes]);
      const after = state.after(whole);
      const off = updates.filter(
        ({ name, key }) => truthOf(atomOf(valueFact({ name, key, value: after.valueAt(name, key) }))) === false,
      );
      return { ...best, chance, misses: off.length + seen.filter((each) => after.has(each) !== truthOf(each)).length };
    });
    const best = maxBy(rated, ({ misses, chance }) => chance / 2 - misses) as (typeof rated)[number];
    const fitting = rated.flatMap(({ misses }, i) => (misses === best.misses ? i : []));
    chosen.push(best.changes);
    matches.push({ lottery: draw.lottery, fitting }, ...(fitting.length === 1 ? best.matches : []));
  }
  return { changes: joined(chosen), matches };
}
