import type { JSX } from "preact";
import { isBlank } from "./belief-sentences.js";
import { type At, Card, unbroken } from "./parts.js";

function BeliefValue({ value }: { value: unknown }): JSX.Element {
  if (isBlank(value)) return <small>none</small>;
  if (typeof value !== "object") return <>{unbroken(String(value))}</>;
  if (Array.isArray(value))
    return (
      <ul>
        {value.map((each, i) => (
          <li key={i}>
            <BeliefValue value={each} />
          </li>
        ))}
      </ul>
    );
  return (
    <>
      {Object.entries(value as object).map(([name, each]) => (
        <div key={name}>
          <small>{name} </small>
          <BeliefValue value={each} />
        </div>
      ))}
    </>
  );
}

/** What was believed at this step. */
export function BeliefCard({ at }: { at: At }): JSX.Element {
  const fields = new Map(
    at.run.beliefs
      .filter(({ id, stale }) => id <= at.id && !stale)
      .flatMap(({ id, fields }) => Object.entries(fields).map(([name, value]) => [name, { value, id }] as const)),
  );
  return (
    <Card title="Belief">
      {fields.size === 0 && <small>Nothing yet.</small>}
      <table class="fields belief">
        {[...fields].map(([name, { value, id }]) => (
          <tr key={name} class={id === at.id ? "changed" : ""}>
            <th>{name}</th>
            <td>
              <BeliefValue value={value} />
            </td>
          </tr>
        ))}
      </table>
    </Card>
  );
}
