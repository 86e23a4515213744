import type { JSX } from "preact";
import { plural } from "../../support/prose.js";
import { short } from "../../trace/arbitration-sentences.js";
import type { Arbitration } from "../../trace/records.js";
import { type At, Card } from "./parts.js";
import { violationAt } from "./trajectory.js";

/** The tests of Algorithm 1 that a decision reached, each with its numbers. The last is the one that settled it. */
function testsOf(decision: Arbitration, at: At): [name: string, numbers: string][] {
  const { test, proposal, confidence, trust, reward, averageReward, behind, distrusted, cost, gain, reflection } =
    decision;
  const shown = (value: unknown): string => (typeof value === "number" ? short(value) : "unknown");
  const answer = (yes: boolean | undefined): string => (yes ? "yes" : "no");
  const rows: [string, string][] = [
    ["fast proposal", proposal ? `${proposal}, with confidence ${shown(confidence)}` : "none"],
  ];
  if (test === "no-proposal" || test === "no-slow-solver") return rows;
  const against =
    averageReward === undefined
      ? "and it has no yardstick for this state"
      : `against a yardstick of ${shown(averageReward)}`;
  rows.push([
    "behind?",
    reward === 0
      ? "yes: it always counts so while the reward is 0, as on a first move"
      : `${answer(behind)}: the reward so far is ${shown(reward)}, ${against}`,
  ]);
  rows.push([
    "distrusted?",
    `${answer(distrusted)}: trust ${shown(trust)}, risk aversion ${at.run.step(at.id).header.configuration.riskAversion ?? 0}`,
  ]);
  if (test === "trusted") return rows;
  rows.push([
    "time for a slow solver?",
    `${answer(test !== "out-of-time")}: it takes ${cost === undefined ? "more than" : `${short(cost)} of`} the time left`,
  ]);
  if (test === "out-of-time") return rows;
  rows.push(["explore?", answer(test === "exploration")]);
  if (test === "gain")
    rows.push([
      "worth its cost?",
      `${answer(decision.slow)}: gain ${gain === null ? "unbounded, as the proposal is untried" : shown(gain)}, cost ${shown(cost)}, reflection ${shown(reflection)}`,
    ]);
  return rows;
}

export function DecisionCard({ at }: { at: At }): JSX.Element | null {
  const event = at.run.events[at.id];
  if (event.type !== "arbitration") return null;
  const rows = testsOf(event, at);
  const violation = violationAt(at.run.events, at.id);
  return (
    <Card title="Fast or slow">
      <table class="fields">
        {rows.map(([name, numbers], i) => (
          <tr key={name} class={i === rows.length - 1 ? "settled" : ""}>
            <th>{name}</th>
            <td>{numbers}</td>
          </tr>
        ))}
      </table>
      {violation && (
        <p class="violation">
          This move had <b>{plural(violation.count, "violation")}</b>, for a reward of {short(violation.reward)}.
        </p>
      )}
      {event.averageReward !== undefined && event.reward !== 0 && (
        <small>
          The yardstick is no average. It adds up the reward so far at every arrival in this state on earlier
          trajectories, and divides by the number of those that came here. So where they looped, it can lie far beyond
          any trajectory's reward.
        </small>
      )}
    </Card>
  );
}
