import { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { withoutChance } from "../../pddl/chance.js";
import { clausesOf, effectWith } from "../../pddl/clauses.js";
import { exists, freshName, namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, and, atom } from "../../pddl/syntax.js";
import { groupBy, maxBy, sum, uniqueBy } from "../../support/collections.js";
import { type Occurrence, testOf } from "../evidence/experience.js";
import { tellsOf, WAIT } from "../evidence/transition.js";
import { operatorIn } from "../invention/invention.js";
import { EDIT_BITS, INVENTION_BITS, MISS_BITS } from "../priors.js";
import { type InventionGrounds, isBelieved, placesOf } from "./grounds.js";
import { CLOCKS, type Delay, ofKind, promisesOf } from "./invented.js";
import { isBesideRefusal } from "./retrack.js";

const MOST_STEPS = 6;

/** One request to the world, with the changes that no effect on reported facts accounts for. */
interface Tick {
  readonly entry: Occurrence;
  readonly after: State;
  readonly strays: readonly Atom[];
}

type DelayCandidate = Omit<Delay, "kind" | "name">;

function ticksIn(grounds: InventionGrounds): Tick[][] {
  const { evidence, model, tracker, inventions } = grounds;
  const operators = model.operators.map((each) => ({
    ...withoutChance(each),
    effect: effectWith(
      clausesOf(each).filter(({ conditions }) => !isBelieved(and(conditions), grounds)),
      [],
    ),
  }));
  const plain = { ...model, operators };
  const straysIn = (entry: Occurrence): Atom[] => {
    const { before, after, step, universe, unexpected } = entry;
    // Once a delay is in the model, its changes are no surprise.
    if (!after || (!unexpected && ofKind(inventions, "delay").length === 0)) return [];
    const expected = step === WAIT ? before : new Dynamics(plain, universe).force(before, step);
    return before
      .differences(after)
      .filter(
        (fact) => !tracker.words.has(fact.predicate) && tellsOf(entry, fact) && expected.has(fact) !== after.has(fact),
      );
  };
  return evidence.episodes.map((episode) =>
    episode
      .filter(({ position }) => position === 0 || !isBesideRefusal(episode[position - 1]))
      .map((entry) => ({ entry, after: entry.after ?? entry.before, strays: straysIn(entry) })),
  );
}

function isWait(step: Step, { tracker }: InventionGrounds): boolean {
  return step === WAIT || step.text === tracker.wait?.text;
}

/** For each stray change, the earlier steps that had its objects. */
function candidatesIn(episodes: readonly Tick[][], clock: Delay["clock"], grounds: InventionGrounds): DelayCandidate[] {
  const votes = episodes.flatMap((ticks) =>
    ticks.flatMap(({ after, strays }, i) =>
      strays.flatMap((fact) =>
        ticks.slice(Math.max(0, i - MOST_STEPS), i).flatMap(({ entry: { step, after: isTaken } }, j, { length }) => {
          const places = isTaken && !isWait(step, grounds) && placesOf(fact.args, step.args);
          const [{ operator }, { predicate }] = [step, fact];
          return places ? { operator, predicate, places, value: after.has(fact), steps: length - j, clock } : [];
        }),
      ),
    ),
  );
  return [...groupBy(votes, (each) => JSON.stringify(each)).values()].flatMap((own) => (own.length > 1 ? own[0] : []));
}

/** The bits that a delay saves, after its price. */
function gainOf(
  delay: DelayCandidate,
  episodes: readonly Tick[][],
  requests: number,
  { draft }: InventionGrounds,
): number {
  const { predicate, places, value, steps } = delay;
  const operator = operatorIn(draft, delay);
  const promises = promisesOf(operator, delay);
  const isPromised = promises.length > 0;
  const starts = promises.map(({ variables, conditions }) => testOf(exists(variables, and(conditions)), operator));
  // The same steps between the two, taken again, say nothing more of which of them was the cause.
  const ways = new Set<string>();
  let [hits, misses] = [0, 0];
  for (const ticks of episodes)
    for (const [i, { entry, after }] of ticks.entries()) {
      if (entry.step.operator !== delay.operator || !entry.after || i + steps >= ticks.length) continue;
      if (isPromised && !starts.some((holds) => holds(entry.experience))) continue;
      const fact = atom(predicate, ...places.map((place) => entry.step.args[place]));
      const due = ticks[i + steps];
      if (due.after.has(fact) !== value) misses += Number(tellsOf(due.entry, fact));
      else if (after.has(fact) !== value && due.strays.some((each) => printFormula(each) === printFormula(fact))) {
        ways.add(
          ticks
            .slice(i, i + steps + 1)
            .map((each) => each.entry.step.text)
            .join(),
        );
        hits++;
      }
    }
  const all = episodes.flat();
  const alike = sum(
    all.map(
      ({ strays, after }) => strays.filter((each) => each.predicate === predicate && after.has(each) === value).length,
    ),
  );
  // Where most such changes have another cause, that is behind these too.
  if (2 * hits <= alike) return Number.NEGATIVE_INFINITY;
  const naming = isPromised
    ? -EDIT_BITS.removal
    : Math.log2(2 * draft.operators.length * draft.predicates.length) + places.length;
  const price = INVENTION_BITS.predicate + Math.log2(2 * MOST_STEPS) + naming;
  return (
    (isPromised ? hits : ways.size) * (MISS_BITS.patternless + Math.log2(requests / alike + 1)) -
    misses * MISS_BITS.deviation -
    price
  );
}

/** The effects that come a fixed number of steps late, where that pays for the `prior` of hidden state. */
export function proposeDelays(grounds: InventionGrounds, prior: number): Delay[] {
  const all = ticksIn(grounds);
  const requests = sum(all.map(({ length }) => length));
  const scored = CLOCKS.flatMap((clock) => {
    const counts = ({ entry }: Tick): boolean =>
      clock === "requests" ||
      (entry.after !== undefined && !isBesideRefusal(entry) && (clock === "cycles" || !isWait(entry.step, grounds)));
    const episodes = all.map((ticks) => ticks.filter(counts));
    return candidatesIn(episodes, clock, grounds).map((delay) => ({
      delay,
      gain: gainOf(delay, episodes, requests, grounds),
    }));
  });
  const good = scored.filter(({ gain }) => gain > prior);
  // A world has one clock.
  const chosen = maxBy(good, ({ gain }) => gain)?.delay.clock;
  const best = uniqueBy(
    good.filter(({ delay }) => delay.clock === chosen).sort((a, b) => b.gain - a.gain),
    ({ delay }) => `${delay.predicate} ${delay.value}`,
  );
  return best
    .map(({ delay }): Delay => {
      const name = freshName(
        `${delay.predicate}-${delay.value ? "comes" : "ends"}`,
        namesOf(grounds.draft.predicates).map((each) => each.replace(/-in-\d+$/, "")),
      );
      return { kind: "delay", name, ...delay };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
