import { namesOf } from "../../pddl/formulas.js";
import { printFormula, printSignature } from "../../pddl/print.js";
import { and, type Domain, type Operator, type Signature } from "../../pddl/syntax.js";
import { groupBy } from "../../support/collections.js";
import { plural } from "../../support/prose.js";
import { countsOf } from "../invention/invention-pddl.js";
import { aboveDeclarations, tellInvention } from "../invention/invention-words.js";
import { fallbackOf, type Invented, knownOf, ofKind, stagesOf, type Table } from "./invented.js";
import { decidesEffectOf, isNeededBy } from "./uses.js";

// The comments are also how a saved model tells an agent which of its words to keep track of, since no world reports them.

const BELIEVED = /^[ \t]*; \(([^\s()]+).*\) is invented: it (?:starts false|is the amount)/gm;
const REFUSALS_COUNT = "time also passes in a refused step";
const WAITING = /^[ \t]*; \(([^\s()]+)\) is invented: it only lets time pass/m;

/** The predicates and functions that a model's comments call invented, and the operator that stands for a wait. */
export function inventedIn(text: string): {
  readonly words: ReadonlySet<string>;
  readonly wait?: string;
  readonly countsRefusals: boolean;
} {
  const words = new Set([...text.matchAll(BELIEVED)].map(([, name]) => name));
  return { words, wait: WAITING.exec(text)?.[1], countsRefusals: text.includes(`;   ${REFUSALS_COUNT}`) };
}

export function signatureIn({ predicates, functions }: Domain, name: string): string {
  return printSignature([...predicates, ...functions].find((each) => each.name === name) as Signature);
}

/** By the model as it is, since the learner may have changed what needs an invention. */
function tellUses(name: string, { operators }: Domain): string[] {
  const users = (isUser: (operator: Operator) => boolean): string => namesOf(operators.filter(isUser)).join(", ");
  return Object.entries({
    "needed by": users((each) => isNeededBy(each, name, true)),
    "must be false for": users((each) => isNeededBy(each, name, false)),
    "decides an effect of": users((each) => decidesEffectOf(each, name)),
  }).flatMap(([verb, names]) => (names ? `${verb} ${names}` : []));
}

/** What each problem that was met would need in its `:init`. */
function tellValues(table: Table): string[] {
  return [...groupBy(table.values, ({ start }) => start).values()].map(
    (own, i) =>
      `problem ${i + 1} had ${own.map(({ object, value }) => `(${knownOf(table)} ${object}) (= (${table.name} ${object}) ${value})`).join(" ")}`,
  );
}

/** What an invention is, as the words after "it". The first predicate or function of each stands for the whole. */
export function meaningsOf(invented: Invented, model: Domain): [word: string, meaning: string][] {
  const { name } = invented;
  switch (invented.kind) {
    case "memory":
      return [
        [name, [tellInvention({ ...invented, needs: [] }, model), ...tellUses(name, model)].join("; ")],
        ...countsOf(invented).map((word, i): [string, string] => [
          word,
          `starts false; holds after ${i + 1} of the steps that ${name} counts`,
        ]),
      ];
    case "definition": {
      const body = printFormula(model.axioms.find((each) => each.name === name)?.body ?? and([]));
      return [[name, [`stands for ${body}`, ...tellUses(name, model)].join("; ")]];
    }
    case "delay": {
      const { operator, predicate, value, steps } = invented;
      return stagesOf(invented)
        .map((word, i): [string, string] => [
          word,
          `starts false; says that ${predicate} becomes ${value} after ${plural(i + 1, "more step")}${i + 1 === steps ? `; set by ${operator}` : ""}`,
        ])
        .reverse();
    }
    case "table": {
      const { operator, operation, target } = invented;
      const amount = `is the amount by which ${operator} ${operation}s ${target.name}, for each object`;
      return [
        [
          name,
          [amount, `a problem that does not give it gets ${fallbackOf(invented)}`, ...tellValues(invented)].join("; "),
        ],
        [knownOf(invented), `starts false; says that a problem gives ${name} for that object`],
      ];
    }
  }
}

/** A model's text, with a comment on each invented word. */
export function withMeanings(text: string, all: readonly Invented[], model: Domain): string {
  const comments = all
    .flatMap((each) => meaningsOf(each, model))
    .map(([word, meaning]) => `${signatureIn(model, word)} is invented: it ${meaning}`);
  const clock = ofKind(all, "delay").at(0)?.clock ?? "steps";
  if (clock !== "steps" && !inventedIn(text).wait)
    comments.push(
      `(${model.operators.at(-1)?.name}) is invented: it only lets time pass${clock === "requests" ? `; ${REFUSALS_COUNT}` : ""}`,
    );
  return aboveDeclarations(text, comments);
}
