import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { DomainTexts } from "../../agent/build-domain.js";
import { messageOf } from "../../support/errors.js";
import { listOf } from "../../support/prose.js";
import type { Project } from "../project.js";
import { EditStore } from "./edit-store.js";
import { changesFrom, type FileChanges, withChanges } from "./shelves.js";
import { deleteVersion, type EarlierVersion, earlierVersionsOf, keepCopy } from "./storage.js";

/** Tells of edits that are not in the editors, and offers to bring them back. */
export interface EditNotice {
  readonly text: string;
  readonly action: string;
  readonly changes: FileChanges;
}

export interface Projects {
  readonly all: readonly Project[];
  readonly project: Project;
  /** The same before any edit. */
  readonly base: Project;
  /** Whether its last change came from another tab. */
  readonly isFromOtherTab: boolean;
  /** Why edits will not outlast the page, if they will not. */
  readonly fault?: string;
  readonly notice?: EditNotice;
  choose(name: string): void;
  /** For what the user types. */
  type(path: string, before: string, after: string): void;
  /** For every other change. It first keeps a copy of any edited text that it replaces, or else asks. */
  replace(control: string, change: (texts: DomainTexts) => DomainTexts, name?: string): boolean;
  restore(changes: FileChanges): void;
  earlierVersions(): EarlierVersion[];
  deleteVersion(version: EarlierVersion): void;
  closeNotice(): void;
}

/** A browser may refuse all storage. The stores report that. */
function ifAllowed<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** When a domain's files change on disk, or with a release, the edits to the old ones should not seem to be gone. */
function openingNotice({ base, project }: EditStore): EditNotice | undefined {
  const other = ifAllowed(() => earlierVersionsOf(base))?.find(({ replacedBy }) => !replacedBy);
  if (!other || project !== base) return undefined;
  const text = `This browser has edits to ${listOf(Object.keys(other.changes), 3)} from another version of ${base.name}.`;
  return { text, action: "Use them", changes: other.changes };
}

/** The page's projects with the user's edits, which are kept across a reload, as is the choice among them. */
export function useProjects(bases: readonly Project[]): Projects {
  const stores = useMemo(() => bases.map((base) => new EditStore(base)), []);
  const storeOf = (name: unknown): EditStore => stores.find(({ base }) => base.name === name) ?? stores[0];
  const choiceKey = `midca-playground:${location.pathname}`;
  const [store, setStore] = useState(() => storeOf(ifAllowed(() => sessionStorage.getItem(choiceKey))));
  const [notice, setNotice] = useState(() => openingNotice(store));
  const [, redraw] = useState<object>();
  // The next `midca playground` may put another domain first in this file.
  useLayoutEffect(() => ifAllowed(() => sessionStorage.setItem(choiceKey, store.base.name)), [store]);
  useLayoutEffect(() => {
    const sync = (): void => {
      for (const each of stores) each.sync();
      redraw({});
    };
    addEventListener("storage", sync);
    // A page that Back returns to has missed those events.
    addEventListener("pageshow", sync);
    addEventListener("beforeunload", (event) => stores.every(({ isSaved }) => isSaved) || event.preventDefault());
  }, []);

  const replace: Projects["replace"] = (control, change, name = store.base.name) => {
    const target = storeOf(name);
    target.sync();
    const { texts } = target.project;
    const after = change(texts);
    const back = changesFrom(after, texts);
    const lost = Object.keys(back).filter((path) => path in texts && texts[path] !== target.base.texts[path]);
    const edits = `your edits to ${listOf(lost, 3)}`;
    try {
      if (lost.length > 0) keepCopy(target.base, back, control);
    } catch (error) {
      if (!confirm(`“${control}” will replace ${edits}, and no copy can be kept: ${messageOf(error)}`)) return false;
    }
    target.edit(changesFrom(texts, after));
    setStore(target);
    setNotice(lost.length > 0 ? { text: `“${control}” replaced ${edits}.`, action: "Undo", changes: back } : undefined);
    redraw({});
    return true;
  };
  const fault = [store, ...stores].find((each) => each.fault && (each === store || !each.isSaved))?.fault;
  return {
    all: stores.map(({ project }) => project),
    project: store.project,
    base: store.base,
    isFromOtherTab: store.isFromOtherTab,
    fault: fault && `Edits will not survive a reload: ${fault}`,
    notice,
    choose(name) {
      setStore(storeOf(name));
      setNotice(openingNotice(storeOf(name)));
    },
    type(path, before, after) {
      const { texts } = store.project;
      // A file that does not exist is shown as empty.
      store.edit({ [path]: after }, before || path in texts ? { ...texts, [path]: before } : texts);
      setNotice(undefined);
      redraw({});
    },
    replace,
    restore: (changes) => void replace("Restore", (texts) => withChanges(texts, changes)),
    earlierVersions: () => ifAllowed(() => earlierVersionsOf(store.base)) ?? [],
    deleteVersion(version) {
      deleteVersion(version);
      // There may now be room for edits that had none.
      for (const each of stores) each.sync();
      redraw({});
    },
    closeNotice: () => setNotice(undefined),
  };
}
