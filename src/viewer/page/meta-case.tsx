import type { JSX } from "preact";
import { diffLines } from "../../trace/diff-lines.js";
import type { TraceEvent } from "../../trace/events.js";
import type { FoilReport, Repair, Weighing } from "../../trace/records.js";
import { CAUSE_NAMES, tellShare } from "../../trace/uncertainty-sentences.js";
import { MetaXpGraph } from "./meta-xp-graph.js";
import { type At, Card, EventLink } from "./parts.js";

const MAX_EVENTS = 12;

function Foil({ report }: { report: FoilReport }): JSX.Element {
  const { clause, steps, positives, negatives, examples } = report;
  return (
    <div class="foil">
      <pre>{clause}</pre>
      <table>
        <tr>
          <th>literal</th>
          <th>gain in bits</th>
          <th>positives</th>
          <th>negatives</th>
        </tr>
        <tr>
          <td>at the start</td>
          <td />
          <td>{positives}</td>
          <td>{negatives}</td>
        </tr>
        {steps.map((step) => (
          <tr key={step.literal}>
            <td>
              <code>{step.literal}</code>
            </td>
            <td>{step.gain.toFixed(2)}</td>
            <td>{step.positives}</td>
            <td>{step.negatives}</td>
          </tr>
        ))}
      </table>
      <details>
        <summary>Some of the examples</summary>
        {examples.positive.map((text) => (
          <div key={text} class="added">
            + {text}
          </div>
        ))}
        {examples.negative.map((text) => (
          <div key={text} class="deleted">
            − {text}
          </div>
        ))}
      </details>
    </div>
  );
}

function RepairCards({ at, repair }: { at: At; repair: Repair }): JSX.Element {
  const squeezed = (text: string): string => text.replace(/\s+/g, " ");
  const fresh = repair.edits.filter(({ text }) => !squeezed(repair.before).includes(text.replace(/^\w+ /, "")));
  return (
    <>
      <Card title="What was learned, and from what">
        {(fresh.length > 0 ? fresh : repair.edits).map(({ text, foil, evidence }) => (
          <div key={text} class="edit">
            {foil ? <Foil report={foil} /> : <pre>{text}</pre>}
            <small>Evidence: </small>
            {evidence.map(({ step, event }) => (
              <button
                key={`${step} ${event}`}
                type="button"
                class="chip"
                disabled={event === undefined}
                onClick={() => at.go(event ?? at.id)}
              >
                {step}
              </button>
            ))}
          </div>
        ))}
      </Card>
      <Card title={`${repair.operator}, before and after`}>
        <pre class="diff">
          {diffLines(repair.before, repair.after).map(({ mark, line }, i) => (
            <div key={`${i} ${line}`} class={mark === "+" ? "added" : mark === "-" ? "deleted" : ""}>
              {mark} {line}
            </div>
          ))}
        </pre>
      </Card>
    </>
  );
}

function Rivals({ weighing: { verdict, caveat, rivals } }: { weighing: Weighing }): JSX.Element {
  return (
    <Card title={`Verdict: ${verdict ? CAUSE_NAMES[verdict] : "it cannot tell yet"}`} wide>
      {caveat && <p>This is since {caveat}.</p>}
      {rivals.map(({ cause, chance, grounds }) => (
        <p key={cause}>
          <b>
            {CAUSE_NAMES[cause]}, {tellShare(chance)}:
          </b>{" "}
          {grounds}
        </p>
      ))}
    </Card>
  );
}

/** The whole of what the meta level did about one failed expectation. */
export function MetaCase({ at }: { at: At }): JSX.Element | null {
  const events = at.run.metaCase(at.id);
  if (events.length === 0) return null;
  const explanation = events.find(
    (event): event is TraceEvent<"meta-explanation"> => event.type === "meta-explanation",
  );
  const repair = events.find((event): event is TraceEvent<"repair"> => event.type === "repair")?.repair;
  const pattern = at.run.header.metaXps.find(({ name }) => name === explanation?.metaXp);
  const steps = events.filter(({ type }) =>
    [
      "meta-goal",
      "meta-plan",
      "conclusion",
      "odds",
      "learned-events",
      "meta-outcome",
      "goal-operation",
      "method-change",
    ].includes(type),
  );
  const weighing = [at.id, ...(explanation?.causes ?? [])]
    .map((id) => at.run.events[id])
    .find((event): event is TraceEvent<"weighing"> => event.type === "weighing");
  return (
    <>
      {weighing && <Rivals weighing={weighing} />}
      {explanation && pattern && (
        <Card title={`Meta-XP: ${pattern.name}`} wide>
          <div class="reasoning">
            <div>
              <MetaXpGraph pattern={pattern} bindings={explanation.bindings} path={explanation.path} />
              <small>
                {Object.entries(explanation.bindings)
                  .map(([name, value]) => `${name} = ${value}`)
                  .join(",  ")}
              </small>
            </div>
            <div>
              {steps.slice(0, MAX_EVENTS).map(({ id }) => (
                <EventLink key={id} at={at} to={id} />
              ))}
            </div>
          </div>
        </Card>
      )}
      {repair && <RepairCards at={at} repair={repair} />}
    </>
  );
}
