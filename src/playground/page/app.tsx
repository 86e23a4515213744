import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ThemeButton } from "../../viewer/page/theme.js";
import { Viewer } from "../../viewer/page/viewer.js";
import type { RunChoices } from "../messages.js";
import { BELIEVED, PROBLEMS, type Project, stemOf } from "../project.js";
import { Conductor, type ShownRuns } from "./conductor.js";
import { isOutdated, LabelledSelect, SeedBox, SPEEDS, Transport } from "./controls.js";
import { EarlierVersions, EditNoticeBar } from "./earlier-versions.js";
import { Editors } from "./editors.js";
import { FileMenu } from "./file-menu.js";
import { RepairDialog } from "./repair-dialog.js";
import { pathsOn, shelfOf, withText } from "./shelves.js";
import { StatusBar } from "./status.js";
import { useFocusKeeper } from "./use-focus.js";
import { useInspection } from "./use-inspection.js";
import { useProjects } from "./use-projects.js";
import { useSupposition } from "./use-supposition.js";
import { Welcome } from "./welcome.js";
import { WhatIf } from "./what-if.js";

const USUAL: RunChoices = { kind: "metacognitive", problem: "", seed: 1 };
/** In pixels: the window that has room for the editors beside one run, as in the style sheet, and beside two. */
const ROOM = { run: 900, fork: 1800 };

interface PlaygroundProps {
  readonly bases: readonly Project[];
  readonly script: string;
  readonly pageOf: (projects: readonly Project[]) => string[];
}

export function Playground({ bases, script, pageOf }: PlaygroundProps): JSX.Element {
  const projects = useProjects(bases);
  const { project } = projects;
  const inspection = useInspection(script, project);
  const [, redraw] = useState<ShownRuns>();
  const conductor = useMemo(() => new Conductor(script, redraw), [script]);
  const { now } = conductor;
  const [wantedPath, setPath] = useState(BELIEVED);
  // The file may have been removed, here or in another tab.
  const paths = pathsOn(shelfOf(wantedPath).path, project.texts);
  const path = paths.includes(wantedPath) ? wantedPath : (paths[0] ?? wantedPath);
  const [isEditing, setEditing] = useState(true);
  const [speed, setSpeed] = useState("brisk");
  const [wanted, setWanted] = useState(USUAL);
  const [dialog, setDialog] = useState<"report" | "versions">();
  const { open, offer, suppose, callbacks } = useSupposition(conductor, () => setEditing(true));
  conductor.delay = SPEEDS[speed];
  const repair = conductor.repairs.get(project.name);
  const showReport = repair && ((): void => setDialog("report"));
  useEffect(() => now.repair && setDialog("report"), [now.repair]);
  useFocusKeeper();

  const { kinds = [USUAL.kind] } = inspection;
  const problems = pathsOn(PROBLEMS, project.texts).map(stemOf);
  const choices: RunChoices = {
    kind: kinds.includes(wanted.kind) ? wanted.kind : USUAL.kind,
    problem: problems.includes(wanted.problem) ? wanted.problem : "",
    seed: wanted.seed,
  };
  const choose = (change: Partial<RunChoices>): void => setWanted({ ...choices, ...change });
  const watch = (room: number = ROOM.run): void => {
    suppose(undefined);
    if (innerWidth < room) setEditing(false);
  };
  const show = (file: string): void => {
    setPath(file);
    setEditing(true);
  };

  return (
    <>
      <header class="bar masthead">
        <h1>
          midca <span>playground</span>
        </h1>
        <div class="choices">
          <LabelledSelect
            label="Domain"
            value={project.name}
            options={bases.map(({ name }) => name)}
            onChange={(name) => {
              suppose(undefined);
              conductor.clear();
              projects.choose(name);
              show(BELIEVED);
            }}
          />
          <LabelledSelect
            label="Problem"
            blank="all in turn"
            value={choices.problem}
            options={problems}
            onChange={(problem) => choose({ problem })}
          />
          <LabelledSelect label="Agent" value={choices.kind} options={kinds} onChange={(kind) => choose({ kind })} />
          <SeedBox value={choices.seed} onChange={(seed = USUAL.seed) => choose({ seed })} />
          <LabelledSelect label="Speed" value={speed} options={Object.keys(SPEEDS)} onChange={setSpeed} />
        </div>
        <Transport
          conductor={conductor}
          project={project}
          choices={choices}
          hasShortcut={!dialog && !open}
          onGo={() => watch()}
        />
        <div class="extras">
          <button type="button" aria-pressed={isEditing} onClick={() => setEditing(!isEditing)}>
            Editors
          </button>
          <FileMenu
            projects={projects}
            conductor={conductor}
            path={path}
            pageOf={pageOf}
            onReport={showReport}
            onEarlierVersions={() => setDialog("versions")}
            onOpened={(file) => (file ? show(file) : watch())}
          />
          <ThemeButton />
        </div>
      </header>
      {projects.fault && <pre role="alert">{projects.fault}</pre>}
      <EditNoticeBar projects={projects} onRestored={show} />
      <StatusBar now={now}>
        {isOutdated(conductor, project, choices) && <small>Edited since: run again to see the effect.</small>}
        {offer && (
          <button type="button" class="primary" onClick={() => suppose(offer)}>
            {offer.title}
          </button>
        )}
        {now.activity === "paused" && !open && !offer && (
          <button
            type="button"
            onClick={() => {
              conductor.goTo(Number.POSITIVE_INFINITY);
              suppose({ run: 0, changes: {} });
            }}
          >
            Change a fact or a goal
          </button>
        )}
        {now.repair && (
          <button type="button" onClick={showReport}>
            Report
          </button>
        )}
      </StatusBar>
      <main class={isEditing ? "editing" : ""}>
        <div class="desk" data-region tabIndex={-1} hidden={!isEditing}>
          <section aria-label="Editors" hidden={open !== undefined}>
            <Editors
              projects={projects}
              inspection={inspection}
              path={path}
              onPath={setPath}
              onRepair={async () => (await conductor.repair(project, choices)) && watch()}
            />
          </section>
          {open && (
            <WhatIf
              {...open}
              conductor={conductor}
              project={project}
              kinds={kinds}
              onChange={(changes) => suppose({ run: open.run, changes })}
              onClose={(isForked) => watch(isForked ? ROOM.fork : ROOM.run)}
            />
          )}
        </div>
        <div class="screen" data-region tabIndex={-1}>
          {now.activity === "idle" ? (
            <Welcome project={project} description={inspection.description} />
          ) : (
            <Viewer runs={now.runs} jump={now.jump} live={now.activity !== "done"} {...callbacks} />
          )}
        </div>
      </main>
      {dialog === "report" && repair && (
        <RepairDialog
          repair={repair}
          onUse={(model) => {
            projects.replace("Use the repaired model", (texts) => withText(texts, BELIEVED, model));
            show(BELIEVED);
          }}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === "versions" && (
        <EarlierVersions projects={projects} onRestored={show} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
