import { Fragment, type JSX } from "preact";
import type { Weighing } from "../../trace/records.js";
import { nameOfCause, tellShare } from "../../trace/uncertainty-sentences.js";
import type { MetaAttempt } from "./cases.js";

/** The causes that a surprise may have had, each with its share and its grounds. */
export function RivalCauses({ weighing: { verdict, caveat, rivals } }: { weighing: Weighing }): JSX.Element {
  return (
    <>
      {caveat && <p class="standing">That is because {caveat}.</p>}
      <div class="rivals">
        {rivals.map(({ cause, chance, grounds }) => (
          <Fragment key={cause}>
            <span class={cause === verdict ? "chosen" : ""}>{nameOfCause(cause)}</span>
            <span class="share" style={{ "--share": `${100 * chance}%` }} />
            <span>{tellShare(chance)}</span>
            <small>{grounds}</small>
          </Fragment>
        ))}
      </div>
    </>
  );
}

export function tellVerdict({ verdict }: Weighing): string {
  return `Verdict: ${verdict ? nameOfCause(verdict) : "it cannot tell yet"}`;
}

/** The other Meta-XPs that fitted the same failure. */
export function RivalPatterns({ attempt: { origin, explanation } }: { attempt: MetaAttempt }): JSX.Element | null {
  const names = [...new Set(origin?.rivals?.map(({ metaXp }) => metaXp))].filter(
    (name) => name !== explanation?.metaXp,
  );
  return names.length > 0 ? <small> Also fitting: {names.join(", ")}.</small> : null;
}
