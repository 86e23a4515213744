import { expect, test } from "vitest";
import { foil, Random, State } from "../../src/index.js";
import { product } from "../../src/support/collections.js";

const split = (tuples, truth) => ({
  positives: tuples.filter(truth),
  negatives: tuples.filter((each) => !truth(each)),
});
const range = (count) => Array.from({ length: count }, (_, i) => String(i));
const mistakes = (result, tuples, truth, facts) =>
  tuples.filter((args) => result.holds({ args, facts }) !== truth(args));

function lists(letters, longest) {
  const all = range(longest + 1).flatMap((length) =>
    [...product(Array(Number(length)).fill([...letters]))].map((items) => `l${items.join("")}`),
  );
  const facts = State.of(
    all.flatMap((list) => (list === "l" ? "(null l)" : `(components ${list} ${list[1]} l${list.slice(2)})`)),
  );
  return { facts, pairs: [...product([[...letters], all])] };
}

test("list membership is learned, and holds of longer lists of other things", () => {
  const member = ([item, list]) => list.slice(1).includes(item);
  const [small, large] = [lists("abc", 3), lists("wxyz", 5)];
  const result = foil({
    target: { name: "member", types: ["item", "list"] },
    relations: [
      { name: "null", types: ["list"] },
      { name: "components", types: ["list", "item", "list"] },
    ],
    background: small.facts,
    recursive: true,
    ...split(small.pairs, member),
  });
  expect(result.clauses.map(({ body }) => body.length)).toEqual([1, 2]);
  expect(mistakes(result, large.pairs, member, large.facts)).toEqual([]);
});

function network(seed, size, cyclic) {
  const random = new Random(seed);
  const links = range(Math.round(1.2 * size))
    .map(() => random.shuffle(range(size)).slice(0, 2))
    .map((link) => (cyclic ? link : link.sort((a, b) => a - b)));
  const reaches = ([from, to]) => {
    const seen = new Set(links.filter(([a]) => a === from).map(([, b]) => b));
    for (const node of seen) for (const [a, b] of links) if (a === node) seen.add(b);
    return seen.has(to);
  };
  return {
    facts: State.of(links.map(([a, b]) => `(linked ${a} ${b})`)),
    pairs: [...product([range(size), range(size)])],
    reaches,
  };
}

test.each([false, true])(
  "reachability is learned, and its recursion ends on a graph with cycles (trained with cycles: %s)",
  (cyclic) => {
    for (const seed of [1, 2, 3, 4, 5]) {
      const [train, other] = [network(seed, 14, cyclic), network(seed + 100, 25, true)];
      const result = foil({
        target: { name: "reaches", types: ["node", "node"] },
        relations: [{ name: "linked", types: ["node", "node"] }],
        background: train.facts,
        recursive: true,
        ...split(train.pairs, train.reaches),
      });
      expect(
        mistakes(result, other.pairs, other.reaches, other.facts).length,
        result.clauses.map(({ text }) => text).join("\n"),
      ).toBe(0);
    }
  },
);

test("Michalski's trains go east if they have a short closed car", () => {
  const random = new Random(1);
  const traits = [
    ["short", "long"],
    ["closed", "open", "open"],
    ["two-wheels", "three-wheels"],
    ["circle", "triangle", "hexagon"],
  ];
  const trains = range(300).map(() => {
    const cars = range(2 + random.int(3)).map(() => traits.map((each) => random.pick(each)));
    const facts = State.of(cars.flatMap((car, i) => [`(has-car t c${i})`, ...car.map((trait) => `(${trait} c${i})`)]));
    return { args: ["t"], facts, east: cars.some((car) => car.includes("short") && car.includes("closed")) };
  });
  const result = foil({
    target: { name: "eastbound", types: ["train"] },
    relations: [
      { name: "has-car", types: ["train", "car"] },
      ...[...new Set(traits.flat())].map((name) => ({ name, types: ["car"] })),
    ],
    ...split(trains.slice(0, 40), ({ east }) => east),
  });
  expect(result.clauses.map(({ body }) => body.map(({ relation }) => relation).sort())).toEqual([
    ["closed", "has-car", "short"],
  ]);
  expect(trains.filter((train) => result.holds(train) !== train.east)).toEqual([]);
});

test.each([1, 2, 3])(
  "illegal king-rook-king positions are learned from 1,000 examples with under one percent error (seed %i)",
  (seed) => {
    const between = (a, b, c) => (a < b && b < c) || (c < b && b < a);
    const illegal = (position) => {
      const [kf, kr, rf, rr, bf, br] = position.map(Number);
      const kingsTouch = Math.abs(kf - bf) <= 1 && Math.abs(kr - br) <= 1;
      const check =
        (rf === bf && !(kf === rf && between(rr, kr, br))) || (rr === br && !(kr === rr && between(rf, kf, bf)));
      return kingsTouch || check || (kf === rf && kr === rr);
    };
    const random = new Random(seed);
    const positions = (count) => range(count).map(() => range(6).map(() => String(random.int(8))));
    const pairs = [...product([range(8), range(8)])];
    const facts = State.of(
      ["file", "rank"].flatMap((type) =>
        pairs.flatMap(([a, b]) => [
          ...(Math.abs(a - b) <= 1 ? [`(near-${type} ${a} ${b})`] : []),
          ...(a < b ? [`(less-${type} ${a} ${b})`] : []),
        ]),
      ),
    );
    const result = foil({
      target: { name: "illegal", types: ["file", "rank", "file", "rank", "file", "rank"] },
      relations: ["file", "rank"].flatMap((type) =>
        ["near", "less"].map((name) => ({ name: `${name}-${type}`, types: [type, type] })),
      ),
      background: facts,
      ...split(positions(1000), illegal),
    });
    const errors = mistakes(result, positions(10_000), illegal, facts).length;
    expect(errors).toBeLessThan(100);
  },
);

test("a determinate literal with no gain of its own is used, and the needless ones are pruned", () => {
  const people = range(30);
  const facts = State.of(
    people.flatMap((i) => [
      `(mother p${i} m${i})`,
      `(father p${i} f${i})`,
      ...(i % 3 ? [`(doctor m${i})`] : []),
      ...(i % 2 ? [`(doctor f${i})`] : []),
    ]),
  );
  const { clauses } = foil({
    target: { name: "goal", types: ["person"] },
    relations: [
      { name: "father", types: ["person", "person"] },
      { name: "mother", types: ["person", "person"] },
      { name: "doctor", types: ["person"] },
    ],
    background: facts,
    ...split(
      people.map((i) => [`p${i}`]),
      ([name]) => name.slice(1) % 3 === 0,
    ),
  });
  expect(clauses.map(({ text }) => text)).toEqual(["goal(?person) :- mother(?person, ?person3), not doctor(?person3)"]);
  expect(clauses[0].steps[0]).toMatchObject({ determinate: true, gain: 0 });
});

test("an example of the wrong length is refused", () => {
  expect(() =>
    foil({
      target: { name: "t", types: ["a"] },
      relations: [],
      background: State.of([]),
      positives: [["x", "y"]],
      negatives: [],
    }),
  ).toThrow("takes 1 argument, but");
});
