import { sum } from "../support/collections.js";
import { CHANCE_TOLERANCE } from "./chance.js";
import type { Checker } from "./checker.js";
import type { List, Sexpr } from "./sexpr.js";
import { describe, wordOf } from "./sexpr.js";
import type { ChanceEffect, Lottery } from "./syntax.js";
import { and } from "./syntax.js";

const NUMBER = /^(\d+\.?\d*|\.\d+)(e-\d+)?(\/\d+)?$/;

function readChance({ report }: Checker, node: Sexpr): number {
  const word = wordOf(node) ?? "";
  const [top, bottom = 1] = word.split("/").map(Number);
  if (NUMBER.test(word) && top / bottom <= 1) return top / bottom;
  return report.error(node, `expected a chance from 0 to 1, such as 0.3 or 1/3, found ${describe(node)}`) ?? 0;
}

/** Reads `(probabilistic CHANCE EFFECT ...)` or `(oneof EFFECT ...)`. */
export function readLottery(
  checker: Checker,
  node: List,
  kind: Lottery["kind"],
  readOutcome: (node: Sexpr) => ChanceEffect,
): ChanceEffect {
  const { report } = checker;
  const items = node.items.slice(1);
  checker.need(kind === "oneof" ? ":non-deterministic" : ":probabilistic-effects", node);
  if (items.length === 0 || (kind === "probabilistic" && items.length % 2 === 1)) {
    const wanted = kind === "oneof" ? "one effect or more" : 'pairs of a chance and an effect; join several with "and"';
    return report.error(node, `"${kind}" takes ${wanted}`) ?? and([]);
  }
  if (kind === "oneof")
    return { kind, outcomes: items.map((item) => ({ chance: 1 / items.length, effect: readOutcome(item) })) };
  const outcomes = items.flatMap((item, i) =>
    i % 2 === 0 ? { chance: readChance(checker, item), effect: readOutcome(items[i + 1]) } : [],
  );
  const total = sum(outcomes.map(({ chance }) => chance));
  if (total > 1 + CHANCE_TOLERANCE)
    report.error(node, `these chances add up to ${Number(total.toFixed(6))}, which is more than 1`);
  return { kind, outcomes };
}
