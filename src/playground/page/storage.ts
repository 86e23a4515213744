import { hashText } from "../../support/hash.js";
import { versionFault } from "../../support/version.js";
import type { Project } from "../project.js";
import type { FileChanges } from "./shelves.js";

const FORMAT = "midca-playground";
const VERSION = 2;
const REPLACED = `${FORMAT}-replaced`;

/** What the browser's storage holds under one key: a project's edits, or a copy of some that were replaced. */
export interface StoredEdits {
  readonly changes: FileChanges;
  /** When it was written. Version 1 has only the changes. */
  readonly time?: number;
  /** For each tab, how many of its edits are in the changes. */
  readonly counts?: Readonly<Record<string, number>>;
  /** In a copy, the control that replaced these texts. */
  readonly replacedBy?: string;
}

/** Edits that are stored, but are not in the editors. */
export interface EarlierVersion extends StoredEdits {
  readonly key: string;
}

/** Pages share a browser's storage, and edits belong to the very texts that they were made to. */
export function keyOf({ name, texts }: Project): string {
  return `${FORMAT}:${name}:${hashText(JSON.stringify(texts))}`;
}

/** @throws if it is damaged, or is not for this release. */
export function parseEdits(json: string): StoredEdits {
  const { version, ...stored }: StoredEdits & { version: unknown } = JSON.parse(json);
  const fault = version === 1 ? undefined : versionFault("record of edits", version, VERSION);
  if (fault) throw new Error(fault);
  if (!stored.changes || Object.values(stored.changes).some((text) => text !== null && typeof text !== "string"))
    throw new Error("this record of edits is damaged: its changes are not texts");
  return stored;
}

/** Returns the JSON that it stored. @throws if the browser refuses. */
export function storeEdits(key: string, edits: StoredEdits): string {
  const json = JSON.stringify({ format: FORMAT, version: VERSION, ...edits, time: Date.now() });
  localStorage.setItem(key, json);
  return json;
}

/** Each copy has a key of its own, so that tabs cannot overwrite each other's. @throws if the browser refuses. */
export function keepCopy({ name }: Project, changes: FileChanges, replacedBy: string): void {
  storeEdits(`${REPLACED}:${name}:${hashText(JSON.stringify(changes))}`, { changes, replacedBy });
}

/** The copies of a project's replaced edits, and the edits to other texts of the same name. The latest comes first. */
export function earlierVersionsOf(base: Project): EarlierVersion[] {
  const own = keyOf(base);
  const families = [FORMAT, REPLACED].map((prefix) => `${prefix}:${base.name}`);
  return Object.keys(localStorage)
    .filter((key) => key !== own && families.includes(key.replace(/:\d+$/, "")))
    .flatMap((key) => {
      try {
        return { ...parseEdits(localStorage[key]), key };
      } catch {
        // It is left for the page that wrote it.
        return [];
      }
    })
    .filter(({ changes }) => Object.entries(changes).some(([path, text]) => text !== (base.texts[path] ?? null)))
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

export function deleteVersion({ key }: EarlierVersion): void {
  localStorage.removeItem(key);
}
