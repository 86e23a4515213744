import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Colleagues } from "./colleagues.js";
import { CurrentStep } from "./current.js";
import { ModelPane } from "./model-pane.js";
import { type At, Guarded } from "./parts.js";
import { Sidebar } from "./sidebar.js";
import { StepPane } from "./step-pane.js";
import { Timeline } from "./timeline.js";
import type { ViewerPane, ViewState } from "./view-state.js";
import { WhyNotPane } from "./why-not-pane.js";

export function RunView({ at, view, hasSidebar }: { at: At; view: ViewState; hasSidebar: boolean }): JSX.Element {
  const { run } = at;
  const query = view.query.trim();
  const tabs: Partial<Record<ViewerPane, string>> = {
    step: "This step",
    ...(run.hasMind && { model: "Model" }),
    ...(run.hasMind && !run.hasTime && { "why-not": "Why not" }),
    ...(!hasSidebar && { list: query ? "Results" : "Landmarks" }),
  };
  const pane = view.pane in tabs ? view.pane : "step";
  const scroller = useRef<HTMLDivElement>(null);
  // What a jump leads to is at the top. Stepping keeps the place, so that one card can be watched.
  const landing: At = {
    ...at,
    go: (id) => {
      at.go(id);
      scroller.current?.scrollTo(0, 0);
    },
  };
  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [pane, view.question]);
  return (
    <article class="run">
      <p class="name">
        <b>{run.data.name}</b> {run.describe(0).text}
        <Colleagues run={run} />
      </p>
      {run.data.warnings.map((warning) => (
        <p key={warning} class="card anomaly" role="alert">
          {warning}
        </p>
      ))}
      <Timeline at={landing} />
      <div class="body">
        {hasSidebar && <Sidebar at={landing} query={query} />}
        <div class="focus">
          <CurrentStep at={at} />
          {Object.keys(tabs).length > 1 && (
            <nav class="tabs" aria-label="Views">
              {(Object.keys(tabs) as ViewerPane[]).map((each) => (
                <button key={each} type="button" aria-current={each === pane} onClick={() => at.open(each)}>
                  {tabs[each]}
                </button>
              ))}
            </nav>
          )}
          {pane === "list" ? (
            <Sidebar at={landing} query={query} />
          ) : (
            <div class="pane" ref={scroller}>
              {pane === "step" ? (
                <StepPane at={landing} />
              ) : (
                <Guarded key={pane}>
                  {pane === "model" ? <ModelPane at={landing} /> : <WhyNotPane at={landing} question={view.question} />}
                </Guarded>
              )}
            </div>
          )}
        </div>
      </div>
    </article>
  );
}
