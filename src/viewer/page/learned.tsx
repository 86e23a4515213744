import type { JSX } from "preact";
import { plural } from "../../support/prose.js";
import { newEditsOf } from "../../trace/new-edits.js";
import type { Repair } from "../../trace/records.js";
import { PddlDiff } from "./diff.js";
import { Foil } from "./foil.js";
import { type At, Card } from "./parts.js";

/** The steps that call for an edit, and what the world made of each. */
export function EditEvidence({
  at,
  edit: { evidence, support },
}: {
  at: At;
  edit: Repair["edits"][number];
}): JSX.Element {
  return (
    <div class="evidence">
      {evidence.map(({ step, event, refused }) => (
        <button
          key={`${step} ${event}`}
          type="button"
          class="chip"
          disabled={event === undefined}
          title={event === undefined ? "It is not in this trace" : "Go to it"}
          onClick={() => at.go(event ?? at.id)}
        >
          <b class={refused ? "rejected" : "achieved"}>{refused ? "refused" : "accepted"}</b> {step}
        </button>
      ))}
      {support > evidence.length && (
        <small>and {plural(support - evidence.length, "step")} that the trace does not cite</small>
      )}
    </div>
  );
}

export function RepairCards({ at, repair }: { at: At; repair: Repair }): JSX.Element {
  const edits = newEditsOf(repair);
  return (
    <>
      <Card title="What was learned, and from what">
        {edits.map((edit) => (
          <div key={edit.text} class="edit">
            {edit.foil ? <Foil report={edit.foil} /> : <pre>{edit.text}</pre>}
            <EditEvidence at={at} edit={edit} />
          </div>
        ))}
        {edits.length === 0 && (
          <div class="edit">
            <pre>{repair.change}</pre>
            <small>The trace cites no step for this change.</small>
          </div>
        )}
      </Card>
      <Card title={`${repair.operator}, before and after`}>
        <PddlDiff before={repair.before} after={repair.after} />
      </Card>
    </>
  );
}
