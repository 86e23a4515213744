import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../support/errors.js";
import { BELIEVED, OWN, type Project, TRUE } from "../project.js";
import type { Conductor } from "./conductor.js";
import { asWholeDomain, download, isTrace, linesOf, textsOf } from "./files.js";
import { withBuiltIn, withChanges } from "./shelves.js";
import type { Projects } from "./use-projects.js";

interface FileMenuProps {
  readonly projects: Projects;
  readonly conductor: Conductor;
  /** The file in the editor. */
  readonly path: string;
  /** Is told what has been opened: a file for the editor, or else a trace. */
  readonly onOpened: (path?: string) => void;
  readonly onEarlierVersions: () => void;
  /** Absent until the domain has been repaired. */
  readonly onReport?: () => void;
  readonly pageOf: (projects: readonly Project[]) => string[];
}

export function FileMenu(props: FileMenuProps): JSX.Element {
  const { projects, conductor, path, onOpened, onEarlierVersions, onReport, pageOf } = props;
  const { all, project, base, replace } = projects;
  const { runs, learned } = conductor.now;
  const [picker, menu] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)];
  const [reading, setReading] = useState(0);

  const open = async (files: readonly File[]): Promise<void> => {
    const texts = await textsOf(
      files.filter((each) => !isTrace(each)),
      path === TRUE ? TRUE : BELIEVED,
    );
    const [whole, trace] = [asWholeDomain(texts), files.find(isTrace)];
    const [first] = Object.keys(texts);
    if (whole) {
      if (!confirm(`These files will replace those of the domain “${OWN}”.`)) return;
      if (!replace("Open", () => whole, OWN)) return;
      conductor.clear();
    } else if (first && !replace("Open", (old) => withChanges(old, texts))) return;
    conductor.tell(undefined);
    if (first) onOpened(whole ? BELIEVED : first);
    if (trace && (await conductor.open(trace, all))) onOpened();
  };
  const name = path.slice(path.lastIndexOf("/") + 1);
  const saving = (file: string, parts: () => readonly string[]) => (): void => download(file, parts());
  const items: readonly (readonly [title: string, act: (() => void) | false | undefined])[] = [
    ["Open PDDL, YAML or a trace…", () => picker.current?.click()],
    [`Save ${name}`, saving(name, () => [withBuiltIn(project.texts)[path] ?? ""])],
    ["Save the learned model", learned !== undefined && saving("learned.pddl", () => [learned])],
    ["Save the trace", runs[0]?.events.length > 0 && saving("trace.jsonl", () => linesOf(runs[0]))],
    ["Save the fork's trace", runs[1]?.events.length > 0 && saving("fork.jsonl", () => linesOf(runs[1]))],
    [
      "Save this page with its edits",
      saving("playground.html", () => pageOf([project, ...all.filter((each) => each !== project)])),
    ],
    ["Show the last repair's report", onReport],
    ["Earlier versions…", onEarlierVersions],
    [
      `Undo all edits to ${project.name}`,
      () => confirm(`Undo all edits to ${project.name}?`) && replace("Undo all edits", () => base.texts),
    ],
  ];

  return (
    <>
      <button type="button" popovertarget="file-menu" aria-busy={reading > 0}>
        File
      </button>
      <div id="file-menu" popover="auto" ref={menu}>
        {items.map(([title, act]) => (
          <button
            key={title}
            type="button"
            disabled={!act}
            onClick={() => {
              menu.current?.hidePopover();
              if (act) act();
            }}
          >
            {title}
          </button>
        ))}
      </div>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          setReading((count) => count + 1);
          open([...(currentTarget.files ?? [])])
            .catch((error: unknown) => conductor.tell(messageOf(error)))
            .finally(() => setReading((count) => count - 1));
          // So that the same file can be opened again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
