import { distance } from "fastest-levenshtein";

/** Words that add nothing to a name, and those that turn it into its opposite. */
const FILLERS = ["is", "has", "the", "a", "of", "to", "do"];
const NEGATIONS = ["not", "no", "non", "un"];
/** The likeness of names that differ only in separators, in word order and endings, or in one letter. */
export const LIKENESS = { respelled: 0.95, sameStems: 0.9, typo: 0.8 } as const;
/** In a name no longer than this, one letter makes a different word. */
const SHORT_NAME = 5;

/** A name without what spellings differ in: `pick-up`, `pick_up` and `?pickup` are all `pickup`. */
export function plainName(name: string): string {
  return name.replace(/[-_?]/g, "");
}

function stemsOf(name: string): string[] {
  return name
    .split(/[-_?]/)
    .filter((word) => word && !FILLERS.includes(word))
    .map((word) => word.replace(/(?<=...)(ing|ed|es|e|s)$/, ""));
}

/** How likely two names are to mean the same, from 0 to 1. Names that each have a word of their own count for little. */
export function likeness(a: string, b: string): number {
  if (a === b) return 1;
  const [first, second] = [plainName(a), plainName(b)];
  if (first === second) return LIKENESS.respelled;
  const [few, many] = [stemsOf(a), stemsOf(b)].sort((x, y) => x.length - y.length);
  if (few.length === 0) return 0;
  if (few.toSorted().join("") === many.toSorted().join("")) return LIKENESS.sameStems;
  if (distance(first, second) === 1 && first.length > SHORT_NAME && !/\d/.test(first + second)) return LIKENESS.typo;
  const extra = many.filter((word) => !few.includes(word));
  if (extra.some((word) => NEGATIONS.includes(word))) return 0;
  const shared = many.length - extra.length;
  // Above a half if one name has all the words of the other, and below it otherwise.
  return shared >= few.length ? 0.5 + (0.3 * shared) / many.length : (0.4 * shared) / many.length;
}

/** Whether a variable's name is long enough to mean something, as `?card` is and `?c1` is not. */
export function isWord(variable: string): boolean {
  return /[a-z]{3}/.test(variable);
}
