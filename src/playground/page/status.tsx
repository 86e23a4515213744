import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { summaryOf } from "../../agent/repair/sentences.js";
import { listOf, plural } from "../../support/prose.js";
import { tally } from "../../trace/sentences.js";
import type { RunData } from "../../viewer/data.js";
import type { Alterations } from "../messages.js";
import type { ShownRuns } from "./conductor.js";
import { isCutShort } from "./ending.js";

const MOST_UNTESTED = 3;

const ACTIVITIES: Readonly<Record<ShownRuns["activity"], string>> = {
  idle: "",
  running: "Running",
  paused: "Paused",
  forking: "Forking",
  repairing: "Experimenting",
  stopped: "Stopped",
  done: "Done",
};

function scoreOf({ events }: RunData): string {
  const results = events.flatMap((event) => (event.type === "episode-end" ? event.result : []));
  const actions = events.filter((event) => event.type === "world" && event.step && !event.look).length;
  return [
    ...(results.length > 0 ? [tally(results, "met")] : []),
    plural(actions, "action"),
    plural(events.filter(({ type }) => type === "repair").length, "repair"),
  ].join(", ");
}

function tellChanges({ facts = {}, goals = [], drop = [], model, kind, seed }: Alterations): string {
  const told = [
    ...Object.entries(facts).map(([fact, truth]) => `${fact} is ${truth}`),
    ...goals.map((goal) => `${goal} is asked for`),
    ...drop.map((goal) => `${goal} is dropped`),
    model !== undefined && "the model is replaced",
    kind !== undefined && `the agent is ${kind}`,
    seed !== undefined && `the seed is ${seed}`,
  ];
  return `What if ${
    listOf(
      told.filter((each) => each !== false),
      3,
    ) || "nothing changes"
  }`;
}

/** How the runs stand, in one line, with what can be done about them. */
export function StatusBar({ now, children }: { now: ShownRuns; children: ComponentChildren }): JSX.Element {
  const { activity, preparing, runs, repair, error, changes = {}, untested = [] } = now;
  const advice = repair?.report.advice ?? now.advice;
  const [first, second] = useMemo(() => runs.map(scoreOf), [runs]);
  const isOver = activity === "stopped" || activity === "done";
  const isSettled = !preparing && (isOver || activity === "paused");
  // A fork may finish where its original did not, and the other way round.
  const [ending, forkEnding] = runs.map(({ events }, i) =>
    isCutShort(events) || (activity === "stopped" && i === runs.length - 1) ? ACTIVITIES.stopped : ACTIVITIES.done,
  );
  const state = isOver && !repair ? ending : ACTIVITIES[activity];
  return (
    <>
      {(activity !== "idle" || preparing) && (
        <div class="bar status">
          <p role="status" aria-busy={!isSettled}>
            <b class={isSettled ? "" : "busy"}>{preparing ?? state}.</b>{" "}
            {repair ? summaryOf(repair.report) : first && `${first}.`}
            {second && (
              <>
                {" "}
                <b>{tellChanges(changes)}?</b> {isOver && forkEnding !== ending && `${forkEnding}. `}
                {second}.
              </>
            )}
          </p>
          {children}
        </div>
      )}
      {advice && (
        <div class="bar notice advice">
          <p>{advice}</p>
        </div>
      )}
      {untested.length > 0 && (
        <div class="bar notice untested">
          <p role="status">
            <b>Not tested by this run.</b> {untested.slice(0, MOST_UNTESTED).join(" ")}{" "}
            {untested.length > MOST_UNTESTED && `And ${plural(untested.length - MOST_UNTESTED, "more difference")}. `}
            <small>Another problem may bring it out.</small>
          </p>
        </div>
      )}
      {error && <pre role="alert">{error}</pre>}
    </>
  );
}
