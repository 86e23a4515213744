import { ChangeSet, Text } from "@codemirror/state";
import { diffArrays } from "diff";

/** Two texts that differ by more words than this count as rewritten, since comparing them would be felt. */
const MAX_WORDS_CHANGED = 500;

interface Replacement {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

function wordsOf(text: string): string[] {
  return text.match(/[()\s]|[^()\s]+/g) ?? [];
}

/** The same replacement, less the characters at its ends that it leaves as they are. */
function narrowed(text: string, { from, to, insert }: Replacement): Replacement {
  const most = Math.min(to - from, insert.length);
  let [head, tail] = [0, 0];
  while (head < most && text[from + head] === insert[head]) head++;
  while (head + tail < most && text[to - 1 - tail] === insert[insert.length - 1 - tail]) tail++;
  return { from: from + head, to: to - tail, insert: insert.slice(head, insert.length - tail) };
}

/** The insertions and deletions that turn one text into another. */
export function changesBetween(before: string, after: string): ChangeSet {
  const whole = narrowed(before, { from: 0, to: before.length, insert: after });
  const parts = diffArrays(wordsOf(before.slice(whole.from, whole.to)), wordsOf(whole.insert), {
    maxEditLength: MAX_WORDS_CHANGED,
  });
  const replacements = parts ? [] : [whole];
  let at = whole.from;
  for (const { added, removed, value } of parts ?? []) {
    const [from, words] = [at, value.join("")];
    if (!added) at += words.length;
    if (added || removed) replacements.push({ from, to: at, insert: added ? words : "" });
  }
  return ChangeSet.of(replacements, before.length, "\n");
}

/** A text with the changes that two people made to it. All that either inserted is kept, so there is no conflict. */
export function mergeText(ancestor: string, ours: string, theirs: string): string {
  if (theirs === ancestor || theirs === ours) return ours;
  const changes = changesBetween(ancestor, ours).map(changesBetween(ancestor, theirs));
  return changes.apply(Text.of(theirs.split("\n"))).toString();
}
