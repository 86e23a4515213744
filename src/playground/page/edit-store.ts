import type { DomainTexts } from "../../agent/build-domain.js";
import { messageOf } from "../../support/errors.js";
import type { Project } from "../project.js";
import { mergeText } from "./merge.js";
import { changesFrom, type FileChanges, withBuiltIn, withChanges } from "./shelves.js";
import { keyOf, parseEdits, type StoredEdits, storeEdits } from "./storage.js";

/** Older edits than this many are remembered as one. */
const EDITS_REMEMBERED = 200;
const TAB = Math.random().toString(36).slice(2, 10);

interface StoredEdit {
  /** It is this tab's first, second, and so on. */
  readonly count: number;
  readonly before: DomainTexts;
  readonly after: DomainTexts;
}

/** Makes an edit again, to texts that another tab has changed. A file that one removed and the other edited stays. */
function replayed(texts: DomainTexts, { before, after }: Omit<StoredEdit, "count">): DomainTexts {
  const [ancestors, ours, theirs] = [before, after, texts].map(withBuiltIn);
  const merged = (path: string): string | undefined => {
    if (theirs[path] === ancestors[path]) return ours[path];
    if (!(path in ours && path in theirs)) return ours[path] ?? theirs[path];
    return mergeText(ancestors[path] ?? "", ours[path], theirs[path]);
  };
  const paths = Object.keys(changesFrom(before, after));
  return withChanges(texts, Object.fromEntries(paths.map((path) => [path, merged(path) ?? null])));
}

/**
 * A project with its edits, kept in step with the browser's storage and so with other tabs.
 *
 * Storage has no locks, and a tab may read an outdated value, so two tabs can overwrite each other. The record therefore
 * counts the edits that it has from each tab. A tab that finds some of its own missing makes them again.
 */
export class EditStore {
  project: Project;
  /** Why edits will not outlast the page, if they will not. */
  fault: string | undefined;
  /** Whether the last change came from another tab. */
  isFromOtherTab = false;
  readonly #key: string;
  readonly #edits: StoredEdit[] = [];
  /** The record as this tab last read or wrote it. */
  #json: string | undefined;
  #counts: StoredEdits["counts"];

  constructor(readonly base: Project) {
    this.project = base;
    this.#key = keyOf(base);
    this.sync();
  }

  get #count(): number {
    return this.#edits.at(-1)?.count ?? 0;
  }

  get isSaved(): boolean {
    return (this.#counts?.[TAB] ?? 0) === this.#count;
  }

  /** Takes in other tabs' edits, and stores this tab's. A record that cannot be read is left as it is. */
  sync(): void {
    try {
      this.#read();
      if (!this.isSaved) this.#write();
      this.fault = undefined;
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  /** Makes changes to the texts `shown`, which may lack what another tab has done since. */
  edit(changes: FileChanges, shown: DomainTexts = this.project.texts): void {
    const before = this.project.texts;
    const after = replayed(before, { before: shown, after: withChanges(shown, changes) });
    this.#edits.push({ count: this.#count + 1, before, after });
    if (this.#edits.length > EDITS_REMEMBERED)
      this.#edits.splice(0, 2, { ...this.#edits[1], before: this.#edits[0].before });
    this.#show(after, false);
    this.sync();
  }

  #read(): void {
    const json = localStorage.getItem(this.#key);
    if (json === null || json === this.#json) return;
    const { changes, counts } = parseEdits(json);
    [this.#json, this.#counts] = [json, counts];
    const missing = this.#edits.filter(({ count }) => count > (counts?.[TAB] ?? 0));
    this.#show(missing.reduce(replayed, withChanges(this.base.texts, changes)), true);
  }

  #write(): void {
    const counts = { ...this.#counts, [TAB]: this.#count };
    this.#json = storeEdits(this.#key, { changes: changesFrom(this.base.texts, this.project.texts), counts });
    this.#counts = counts;
  }

  #show(texts: DomainTexts, isFromOtherTab: boolean): void {
    if (Object.keys(changesFrom(this.project.texts, texts)).length === 0) return;
    this.project = { ...this.base, texts };
    this.isFromOtherTab = isFromOtherTab;
  }
}
