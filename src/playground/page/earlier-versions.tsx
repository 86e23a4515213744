import type { JSX } from "preact";
import { Modal } from "./modal.js";
import type { EarlierVersion } from "./storage.js";
import type { Projects } from "./use-projects.js";

interface EarlierVersionsProps {
  readonly projects: Projects;
  /** Is told a file that has been restored. */
  readonly onRestored: (path: string) => void;
  readonly onClose: () => void;
}

export function EditNoticeBar({ projects, onRestored }: Omit<EarlierVersionsProps, "onClose">): JSX.Element | null {
  const { notice } = projects;
  if (!notice) return null;
  const restore = (): void => {
    projects.restore(notice.changes);
    onRestored(Object.keys(notice.changes)[0]);
  };
  return (
    <div class="bar notice">
      <p role="status">
        {notice.text} <small>They are kept under File, Earlier versions.</small>
      </p>
      <button type="button" onClick={restore}>
        {notice.action}
      </button>
      <button type="button" aria-label="Hide this notice" onClick={projects.closeNotice}>
        ×
      </button>
    </div>
  );
}

/** Lists the stored edits that are not in the editors, to be read, restored or deleted. */
export function EarlierVersions({ projects, onRestored, onClose }: EarlierVersionsProps): JSX.Element {
  const { name } = projects.project;
  const versions = projects.earlierVersions();
  const restore = ({ changes }: EarlierVersion): void => {
    projects.restore(changes);
    onRestored(Object.keys(changes)[0]);
    onClose();
  };
  const remove = (version: EarlierVersion): void => {
    const where = version.replacedBy ? "" : " The page that they were made in will lose them too.";
    if (confirm(`Delete these edits for good?${where}`)) projects.deleteVersion(version);
  };
  return (
    <Modal label="Earlier versions" bar={<h2>Earlier versions of {name}</h2>} onClose={onClose}>
      <div class="versions" data-region tabIndex={-1}>
        {versions.length === 0 && (
          <p>None yet. Whenever a control replaces text that you edited, a copy is kept here.</p>
        )}
        {versions.map((version) => (
          <section key={version.key}>
            <div class="bar">
              <p>
                {version.replacedBy ? `Before “${version.replacedBy}”` : `From another version of ${name}`}{" "}
                <small>{version.time && new Date(version.time).toLocaleString()}</small>
              </p>
              <button type="button" onClick={() => restore(version)}>
                Restore
              </button>
              <button type="button" onClick={() => remove(version)}>
                Delete
              </button>
            </div>
            {Object.entries(version.changes).map(([path, text]) => (
              <details key={path}>
                <summary>{path}</summary>
                {text === null ? <p>This version has no such file of its own.</p> : <pre>{text}</pre>}
              </details>
            ))}
          </section>
        ))}
      </div>
    </Modal>
  );
}
