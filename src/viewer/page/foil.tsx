import type { JSX } from "preact";
import type { FoilReport } from "../../trace/records.js";
import { unbroken } from "./parts.js";

export function Foil({ report }: { report: FoilReport }): JSX.Element {
  const { clause, steps, positives, negatives, examples } = report;
  return (
    <div class="foil">
      <pre>{unbroken(clause)}</pre>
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
              <code>{unbroken(step.literal)}</code>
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
