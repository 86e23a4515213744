const MOST_KEPT = 100_000;
const known = new Map<string, string>();

/** The engine's one copy of a word. Joins compare names all the time, and two such copies compare by address. */
export function interned(word: string): string {
  let copy = known.get(word);
  if (copy === undefined) {
    if (known.size === MOST_KEPT) known.clear();
    // Property names are what the engine keeps only once.
    [copy] = Object.keys({ [word]: true });
    known.set(copy, copy);
  }
  return copy;
}
