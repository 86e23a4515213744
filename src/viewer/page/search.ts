import { atomOf, type State, textOf } from "../../logic/state.js";
import { plural } from "../../support/prose.js";
import { isTelling } from "../../trace/classify.js";
import { matchesFilter, mentions } from "../../trace/filter.js";
import { subjectOf } from "../../trace/value-changes.js";
import type { ViewedRun } from "./run.js";
import { shownValue } from "./values.js";

/** The events that answer a query. */
interface SearchResult {
  readonly title: string;
  readonly ids: readonly number[];
  /** In a history of facts: how they stand in a state. */
  readonly standing?: (world: State) => string;
  /** Whether that is about one fact or fluent, and not all that have some words. */
  readonly isOfOne?: boolean;
}

/** A history starts, in each problem in which it has anything, with that problem's first state. */
function factHistory(run: ViewedRun, words: string, found: readonly number[]): SearchResult {
  const { predicate, args } = atomOf(words);
  const subject = textOf(predicate, args);
  const changed = found.flatMap((id) => {
    const event = run.events[id];
    return "world" in event && event.world ? [...event.world.added, ...event.world.deleted] : [];
  });
  const facts = [...new Set(changed)].filter((fact) => mentions(fact, words));
  const isOfOne = facts.length > 0 ? facts.every((fact) => subjectOf(fact) === subject) : words.startsWith("(");
  const isFluent = facts.some((fact) => subjectOf(fact) !== fact);
  const ids = [...new Set(found.flatMap((id) => [run.episodeAt(id)?.id ?? id, id]))];
  const standing = (world: State): string => {
    if (!isOfOne) return `true in ${plural(facts.filter((fact) => world.has(fact)).length, "case")}`;
    return isFluent ? shownValue(world.value(subject)) : String(facts.length > 0 && world.has(subject));
  };
  return { title: `History: ${plural(ids.length, "event")}`, ids, standing, isOfOne };
}

/**
 * `atom:` or `goal:` asks for a history, and anything else for the events whose words contain it. A number is an
 * event's id too, and after `#` nothing else.
 */
export function search(run: ViewedRun, query: string): SearchResult {
  const [, sign, number] = query.match(/^(#?)\s*(\d+)$/) ?? [];
  const [, kind, words] = query.toLowerCase().match(/^(?:(atom|goal):)?\s*(.*)$/s) ?? [];
  const ids = run.events
    .filter((event) => {
      if (event.id === Number(number)) return true;
      if (sign || !isTelling(event)) return false;
      if (kind) return matchesFilter(run.step(event.id), { [kind]: words });
      const { label, text } = run.describe(event.id);
      return `${label} ${text}`.toLowerCase().includes(words);
    })
    .map(({ id }) => id);
  if (kind === "atom" && words) return factHistory(run, words, ids);
  return { title: `${kind ? "History" : "Found"}: ${plural(ids.length, "event")}`, ids };
}
