import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { chosenTheme } from "../../viewer/page/theme.js";
import { repairPage } from "../../viewer/repair-page.js";
import { BELIEVED } from "../project.js";
import type { FinishedRepair } from "./conductor.js";
import { download } from "./files.js";
import { Modal } from "./modal.js";

interface RepairDialogProps {
  readonly repair: FinishedRepair;
  readonly onUse: (model: string) => void;
  readonly onClose: () => void;
}

/** The report of `midca repair --report`, with a way to take its model into the editor. */
export function RepairDialog({ repair: { report, project }, onUse, onClose }: RepairDialogProps): JSX.Element {
  const draft = { file: BELIEVED, text: project.texts[BELIEVED] };
  const page = useMemo(() => repairPage(report, draft, { theme: chosenTheme() }), [report]);
  const bar = (
    <>
      <button type="submit" class="primary" onClick={() => onUse(report.model)}>
        Use the repaired model
      </button>
      <button type="button" onClick={() => download("repair.html", [repairPage(report, draft)])}>
        Save the report
      </button>
    </>
  );
  return (
    <Modal label="The repair's report" bar={bar} onClose={onClose}>
      <iframe title="The repair's report" sandbox="" srcdoc={page} />
    </Modal>
  );
}
