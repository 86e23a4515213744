import { Random } from "../src/support/random.js";

const TYPES = ["object", "big", "small", "tiny", "(either big tiny)"];
const BASIC = [
  ["flag", 0],
  ["p", 1],
  ["q", 1],
  ["r", 2],
  ["fixed", 2],
];

/** The text of a small domain and problem that use every construct of the language. */
export function randomAdl(seed, { chance = false } = {}) {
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
  const formula = (terms, predicates, depth) => {
    const inner = (more = terms) => formula(more, predicates, depth - 1);
    const kind =
      depth === 0 ? "atom" : random.pick(["atom", "atom", "not", "and", "or", "or", "imply", "exists", "forall"]);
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
  return {
    domain: `(define (domain random) (:requirements :adl :derived-predicates :action-costs)
      (:types big small - object tiny - small) (:constants k - big)
      (:predicates (flag) (p ?x) (q ?x) (r ?x ?y) (fixed ?x ?y) (reach ?x) (calm ?x))
      (:functions (total-cost) - number)
      (:derived (calm ?x - ${random.pick(TYPES)}) ${formula(["?x", "k"], [...BASIC, ["reach", 1]], 2)})
      (:derived (reach ?x) ${formula(["?x", "k"], BASIC, 1)})
      (:derived (reach ?x) ${random.pick(["(exists (?y) (and (r ?y ?x) (reach ?y)))", "(forall (?y) (imply (r ?y ?x) (reach ?y)))"])})
      ${some(2, 4, action)})`,
    problem: `(define (problem random) (:domain random) (:objects m - small n - tiny)
      (:init (= (total-cost) 0) ${some(2, 9, () => atom(objects, BASIC))})
      (:goal (and ${some(1, 3, () => formula(objects, all, 1))})) (:metric minimize (total-cost)))`,
  };
}
