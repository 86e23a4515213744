import { diffArrays } from "diff";

/** Two versions of some PDDL, line by line. Lines that differ only in their closing parentheses count as the same. */
export function diffLines(before: string, after: string): { mark: "+" | "-" | " "; line: string }[] {
  const bare = (line: string): string => line.trim().replace(/\)+$/, "");
  return diffArrays(before.split("\n"), after.split("\n"), { comparator: (a, b) => bare(a) === bare(b) }).flatMap(
    ({ added, removed, value }) => value.map((line) => ({ mark: added ? "+" : removed ? "-" : " ", line })),
  );
}
