import type { DomainTexts } from "../../agent/build-domain.js";
import { BUILT_IN_TEXTS } from "../../generated/built-in-texts.js";
import { BELIEVED, META_XPS, PROBLEMS, SETTINGS, stemOf, TRUE } from "../project.js";

/** A tab of the editors: one file, or a folder of them. */
export interface FileShelf {
  readonly title: string;
  readonly path: string;
  readonly about: string;
}

export const SHELVES: readonly FileShelf[] = [
  { title: "Believed", path: BELIEVED, about: "What the agent thinks its actions do." },
  { title: "True", path: TRUE, about: "What they really do. The agent never reads this." },
  { title: "Problems", path: PROBLEMS, about: "" },
  { title: "Meta-XPs", path: META_XPS, about: "" },
  { title: "Settings", path: SETTINGS, about: "Outside events, goals and kinds of agent." },
];

export function shelfOf(path: string): FileShelf {
  return SHELVES.find((each) => path.startsWith(each.path)) ?? SHELVES[SHELVES.length - 1];
}

/** A project's files, and the built-in Meta-XPs that it has not replaced. */
export function withBuiltIn(texts: DomainTexts): DomainTexts {
  return { ...BUILT_IN_TEXTS, ...texts };
}

export function pathsOn(path: string, texts: DomainTexts): string[] {
  return Object.keys(withBuiltIn(texts))
    .filter((each) => shelfOf(each).path === path)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** The texts with one file changed or removed. A built-in Meta-XP is the project's only while it differs. */
export function withText(texts: DomainTexts, path: string, text: string | undefined): DomainTexts {
  const { [path]: _, ...rest } = texts;
  return text === undefined || text === BUILT_IN_TEXTS[path] ? rest : { ...texts, [path]: text };
}

/** Texts by their paths. A removed file is null. */
export type FileChanges = Readonly<Record<string, string | null>>;

export function changesFrom(before: DomainTexts, after: DomainTexts): FileChanges {
  const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  return Object.fromEntries(paths.map((path) => [path, after[path] ?? null]));
}

export function withChanges(texts: DomainTexts, changes: FileChanges): DomainTexts {
  return Object.entries(changes).reduce((all, [path, text]) => withText(all, path, text ?? undefined), texts);
}

/** A copy of a problem or a Meta-XP, under a new name both outside and in. */
export function copyOf(path: string, texts: DomainTexts): [path: string, text: string] {
  const all = withBuiltIn(texts);
  const pathOf = (name: string): string => shelfOf(path).path + name + path.slice(path.lastIndexOf("."));
  let name = `${stemOf(path)}-copy`;
  while (pathOf(name) in all) name += "-copy";
  const word = name.replace(/[^\w-]/g, "-");
  return [pathOf(name), all[path].replace(/(?<=^name: |\(problem )[^\s()]+/im, word)];
}
