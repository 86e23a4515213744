import type { JSX, TargetedKeyboardEvent } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { CheckerNote } from "../messages.js";
import { BELIEVED, META_XPS, PROBLEMS, stemOf, TRUE } from "../project.js";
import { Editor } from "./editor.js";
import { Remarks } from "./remarks.js";
import { copyOf, type FileShelf, pathsOn, SHELVES, shelfOf, withBuiltIn, withText } from "./shelves.js";
import type { Inspected } from "./use-inspection.js";
import type { Projects } from "./use-projects.js";

/** The Meta-XP of a wrong effect, which is the one to read first. */
const FIRST_META_XP = `${META_XPS}poor-action-model.yaml`;

interface EditorsProps {
  readonly projects: Projects;
  readonly inspection: Inspected;
  readonly path: string;
  readonly onPath: (path: string) => void;
  readonly onRepair: () => void;
}

/** The files of a project under their tabs, with what the checker says of them. */
export function Editors({ projects, inspection, path, onPath, onRepair }: EditorsProps): JSX.Element {
  const { project, base, replace } = projects;
  const { texts } = project;
  const [reveal, setReveal] = useState<CheckerNote>();
  const [text = "", original] = [texts, base.texts].map((each) => withBuiltIn(each)[path]);
  const shelf = shelfOf(path);
  const paths = pathsOn(shelf.path, texts);
  const own = useMemo(() => inspection.remarks.filter(({ file }) => file === path), [inspection, path]);
  const open = (to: FileShelf): void =>
    onPath(to.path === META_XPS ? FIRST_META_XP : (pathsOn(to.path, texts)[0] ?? `${to.path}first.pddl`));
  const hasErrors = (on: FileShelf): boolean =>
    inspection.remarks.some(({ severity, file }) => severity === "error" && file && shelfOf(file) === on);
  const slide = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>): void => {
    const by = { ArrowRight: 1, ArrowLeft: SHELVES.length - 1 }[key];
    if (!by) return;
    const next = (SHELVES.indexOf(shelf) + by) % SHELVES.length;
    open(SHELVES[next]);
    (currentTarget.children[next] as HTMLElement).focus();
  };
  const copy = (): void => {
    const [to, content] = copyOf(path, texts);
    replace("Duplicate", (all) => withText(all, to, content));
    onPath(to);
  };
  const remove = (): void => {
    if (confirm(`Remove ${path}?`)) replace("Remove", (all) => withText(all, path, undefined));
  };

  return (
    <>
      <div class="shelves" role="tablist" aria-label="Files" onKeyDown={slide}>
        {SHELVES.map((each) => (
          <button
            key={each.path}
            type="button"
            role="tab"
            aria-selected={each === shelf}
            tabIndex={each === shelf ? 0 : -1}
            onClick={() => open(each)}
          >
            {each.title}
            {hasErrors(each) && <i role="img" aria-label="has errors" />}
          </button>
        ))}
      </div>
      <div class="bar file">
        {paths.length > 1 ? (
          <select aria-label="File" value={path} onChange={({ currentTarget }) => onPath(currentTarget.value)}>
            {paths.map((each) => (
              <option key={each} value={each}>
                {stemOf(each)}
              </option>
            ))}
          </select>
        ) : (
          <small>{shelf.about || stemOf(path)}</small>
        )}
        {original !== undefined && text !== original && (
          <button
            type="button"
            title="Undo all edits to this file"
            onClick={() => replace("Revert", (all) => withText(all, path, original))}
          >
            Revert
          </button>
        )}
        {(shelf.path === PROBLEMS || (shelf.path === META_XPS && /^name: /m.test(text))) && text && (
          <button type="button" onClick={copy}>
            Duplicate
          </button>
        )}
        {paths.length > 1 && (shelf.path === PROBLEMS || original === undefined) && (
          <button type="button" onClick={remove}>
            Remove
          </button>
        )}
        {path === BELIEVED && (
          <button
            type="button"
            title="Mend this text by experiment in the true world. It need not parse."
            onClick={onRepair}
          >
            Repair as a draft
          </button>
        )}
      </div>
      <Editor
        document={`${project.name}/${path}`}
        label={path}
        text={text}
        isFromOtherTab={projects.isFromOtherTab}
        other={path === BELIEVED ? texts[TRUE] : path === TRUE ? texts[BELIEVED] : undefined}
        remarks={inspection.project === project ? own : undefined}
        reveal={reveal}
        onEdit={(before, after) => projects.type(path, before, after)}
      />
      <Remarks
        remarks={inspection.remarks}
        onClick={(remark) => {
          onPath(remark.file ?? path);
          setReveal({ ...remark });
        }}
      />
    </>
  );
}
