import { Random } from "../src/support/random.js";

const TYPES = ["object", "big", "small", "tiny", "(either big tiny)"];
const BASIC = [
  ["flag", 0],
  ["p", 1],
  ["q", 1],
  ["r", 2],
  ["fixed", 2],
];

const FLUENTS = [
  ["level", 0],
  ["level", 0],
  ["stock", 1],
  ["stock", 1],
  ["size", 1],
];
const NUMBERS = [0, 1, 1, 1, 2, 2, 3, -1, -2, 0.5, 0.1, -0.25];
const UPDATES = ["increase", "increase", "increase", "decrease", "decrease", "assign", "scale-up", "scale-down"];

/** The text of a small domain and problem that use every construct of the language. */
export function randomAdl(seed, { chance = false, numeric = false } = {}) {
  const random = new Random(seed);
  const some = (least, most, make) => Array.from({ length: least + random.int(most - least + 1) }, make).join(" ");
  const atom = (terms, predicates) => {
    const [name, arity] = random.pick(predicates);
    return `(${[name, ...Array.from({ length: arity }, () => random.pick(terms))].join(" ")})`;
  };
  // Few variable names, so that inner ones often hide outer ones.
  const quantify = (keyword, terms, body) => {
    const name = random.pick(["?a", "?u", "?v"]);
    return `(${keyword} (${name} - ${random.pick(TYPES)}) ${body([...terms, name, name])})`;
  };
  const expression = (terms, depth, fluents = FLUENTS) => {
    const kind = random.pick(depth === 0 ? ["number", "number", "fluent"] : ["fluent", "fluent", "minus", ..."++-**/"]);
    if (kind === "number") return random.pick(NUMBERS);
    if (kind === "fluent") return atom(terms, fluents);
    const inner = () => expression(terms, random.int(depth), fluents);
    return kind === "minus" ? `(- ${inner()})` : `(${kind} ${inner()} ${inner()})`;
  };
  const comparison = (terms) =>
    `(${random.pick(["<", "<=", "=", ">=", ">"])} ${expression(terms, 1 + random.int(2))} ${expression(terms, 0)})`;
  const update = (terms) => {
    const amount = expression(terms, random.pick([0, 0, 0, 1, 2]));
    return random.float() < 0.1
      ? `(increase (total-cost) (+ 2 ${amount}))`
      : `(${random.pick(UPDATES)} ${atom(terms, FLUENTS.slice(0, -1))} ${amount})`;
  };
  const formula = (terms, predicates, depth) => {
    const inner = (more = terms) => formula(more, predicates, depth - 1);
    const kind =
      depth === 0 ? "atom" : random.pick(["atom", "atom", "not", "and", "or", "or", "imply", "exists", "forall"]);
    if (kind === "atom" && numeric && random.float() < 0.5) return comparison(terms);
    if (kind === "atom") return atom(terms, [...predicates, ["=", 2]]);
    if (kind === "not") return `(not ${inner()})`;
    if (kind === "imply") return `(imply ${inner()} ${inner()})`;
    return kind === "and" || kind === "or" ? `(${kind} ${some(1, 3, () => inner())})` : quantify(kind, terms, inner);
  };
  const all = [...BASIC, ["reach", 1], ["calm", 1]];
  const effect = (terms, depth) => {
    if (chance && depth > 0 && random.float() < 0.4) {
      const [a, b] = [effect(terms, depth - 1), effect(terms, depth - 1)];
      return random.pick([`(oneof ${a} ${b})`, `(probabilistic 0.25 ${a})`, `(probabilistic 1/3 ${a} 0.5 ${b})`]);
    }
    const kind = depth === 0 ? random.pick(["add", "delete"]) : random.pick(["add", "delete", "and", "when", "forall"]);
    if (kind === "and") return `(and ${some(1, 3, () => effect(terms, depth - 1))})`;
    if (kind === "when") return `(when ${formula(terms, all, 1)} ${effect(terms, depth - 1)})`;
    if (kind === "forall") return quantify(kind, terms, (more) => effect(more, depth - 1));
    if (numeric && random.float() < 0.6) return update(terms);
    return kind === "add" ? atom(terms, BASIC.slice(0, -1)) : `(not ${atom(terms, BASIC.slice(0, -1))})`;
  };
  const action = (_, i) => {
    const parameters = ["?a", "?b"].slice(0, random.int(3));
    const terms = [...parameters, ...parameters, "k"];
    return `(:action act${i} :parameters (${parameters.map((name) => `${name} - ${random.pick(TYPES)}`).join(" ")})
      :precondition ${formula(terms, all, 2)}
      :effect (and ${some(1, 3, () => effect(terms, 2))} (increase (total-cost) ${random.int(4)})))`;
  };
  const objects = ["k", "m", "n"];
  const values = () =>
    ["(level)", ...objects.flatMap((object) => [`(stock ${object})`, `(size ${object})`])]
      .filter(() => random.float() < 0.9)
      .map((fluent) => `(= ${fluent} ${random.pick(NUMBERS)})`)
      .join(" ");
  const metric = () => {
    const any = expression(objects, 2, [...FLUENTS, ["total-cost", 0], ["total-time", 0]]);
    const choices = ["minimize (total-cost)", "minimize (total-time)", `minimize ${any}`, `maximize ${any}`];
    return random.pick(["", ...choices.map((each) => `(:metric ${each})`)]);
  };
  return {
    domain: `(define (domain random) (:requirements :adl :derived-predicates :action-costs${numeric ? " :numeric-fluents" : ""})
      (:types big small - object tiny - small) (:constants k - big)
      (:predicates (flag) (p ?x) (q ?x) (r ?x ?y) (fixed ?x ?y) (reach ?x) (calm ?x))
      (:functions (total-cost) ${numeric ? "(level) (stock ?x) (size ?x)" : ""} - number)
      (:derived (calm ?x - ${random.pick(TYPES)}) ${formula(["?x", "k"], [...BASIC, ["reach", 1]], 2)})
      (:derived (reach ?x) ${formula(["?x", "k"], BASIC, 1)})
      (:derived (reach ?x) ${random.pick(["(exists (?y) (and (r ?y ?x) (reach ?y)))", "(forall (?y) (imply (r ?y ?x) (reach ?y)))"])})
      ${some(2, 4, action)})`,
    problem: `(define (problem random) (:domain random) (:objects m - small n - tiny)
      (:init (= (total-cost) 0) ${some(2, 9, () => atom(objects, BASIC))} ${numeric ? values() : ""})
      (:goal (and ${some(1, 3, () => formula(objects, all, 1))}))
      ${numeric ? metric() : "(:metric minimize (total-cost))"})`,
  };
}
