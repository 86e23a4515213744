import type { JSX } from "preact";
import { plural } from "../../support/prose.js";
import type { CheckerNote } from "../messages.js";

interface RemarksProps {
  readonly remarks: readonly CheckerNote[];
  readonly onClick: (remark: CheckerNote) => void;
}

/** The checker's errors, each of which leads to its place. Warnings are folded away, since they stop nothing. */
export function Remarks({ remarks, onClick }: RemarksProps): JSX.Element {
  const [errors, warnings] = ["error", "warning"].map((severity) =>
    remarks
      .filter((each) => each.severity === severity)
      .map((remark) => (
        <button key={JSON.stringify(remark)} type="button" class={severity} onClick={() => onClick(remark)}>
          <b>{[remark.file, remark.line, remark.column].filter(Boolean).join(":")}</b>{" "}
          {remark.message.replace("midca repair fits", "“Repair as a draft” fits")}
        </button>
      )),
  );
  return (
    <div class="remarks" role="log" aria-label="Errors and warnings">
      {errors}
      {warnings.length > 0 && (
        <details>
          <summary>{plural(warnings.length, "warning")}</summary>
          {warnings}
        </details>
      )}
    </div>
  );
}
