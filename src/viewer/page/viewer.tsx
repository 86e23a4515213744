import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { RunData } from "../data.js";
import { counterpart } from "./alignment.js";
import { ComparisonBar } from "./comparison.js";
import { OtherRun } from "./current.js";
import type { ViewerMove } from "./moves.js";
import type { At } from "./parts.js";
import { ViewedRun } from "./run.js";
import { RunView } from "./run-view.js";
import { Toolbar } from "./toolbar.js";
import { useWidth } from "./use-width.js";
import { useViewState, type ViewState } from "./view-state.js";

/** In pixels: what a run needs to stand beside another, and to have its list beside it. */
const RUN_ROOM = 380;
const LIST_ROOM = 860;

/** In the callbacks, `run` is a position in `runs`, and `id` is the step shown in it. */
export interface ViewerProps {
  /** One or two. A run may grow between renders: it is the same run while its first event is the same object. */
  readonly runs: readonly RunData[];
  /** Whether to open at the end, and stay there as the runs grow, until the user moves away. */
  readonly live?: boolean;
  /** A step for each run. The viewer opens there, and goes there whenever this is a new array. Infinity follows the end. */
  readonly jump?: readonly number[];
  readonly onPlaces?: (ids: readonly number[]) => void;
  /** Whether to keep the view in the URL and in the browser's history. */
  readonly usesUrl?: boolean;
  /** What to put at the two ends of the toolbar. */
  readonly before?: ComponentChildren;
  readonly after?: ComponentChildren;
  readonly onFork?: (run: number, id: number) => void;
  /** A click on a fact, a fluent or a goal. Its history is shown too. */
  readonly onFact?: (fact: string, run: number, id: number) => void;
  readonly onGoal?: (goal: string, run: number, id: number) => void;
}

function Runs({ viewed: runs, ...props }: ViewerProps & { viewed: readonly ViewedRun[] }): JSX.Element {
  const { live, jump, usesUrl = false, onPlaces, onFork, onFact, onGoal } = props;
  const opening = runs.map((run, i) => jump?.[i] ?? (live ? Infinity : run.start));
  const [view, change] = useViewState(opening, usesUrl);
  const isLinked = view.choices.linked !== "false";
  const [frame, width] = useWidth();
  const idsIn = ({ places }: ViewState): number[] => runs.map((run, i) => run.clamp(places[i]));
  const ids = idsIn(view);
  useLayoutEffect(() => jump && change(() => ({ places: opening, pane: "step" })), [jump]);
  useEffect(() => onPlaces?.(ids), ids);
  const placeOf = (i: number, id: number): number =>
    live && id >= runs[i].events.length - 1 ? Infinity : runs[i].clamp(id);

  const ledBy = (lead: number, id: number, { places }: ViewState, links = isLinked): Partial<ViewState> => ({
    lead,
    places: runs.map((run, i) => {
      const to = i === lead ? id : links ? counterpart(runs[lead], runs[lead].clamp(id), run) : undefined;
      return to === undefined ? places[i] : placeOf(i, to);
    }),
  });
  const move = ({ to, isJump, key }: ViewerMove): void =>
    change(
      (now) => {
        const from = idsIn(now);
        const targets = runs.map((run, i) => run.clamp(to(run, from[i])));
        if (!isLinked || key === "End") return { places: targets.map((id, i) => placeOf(i, id)) };
        // When the leader can go no further, the other may.
        const lead = [now.lead, ...runs.keys()].find((i) => targets[i] !== from[i]);
        return lead === undefined ? {} : ledBy(lead, targets[lead], now);
      },
      isJump ? "jump" : undefined,
    );

  const shown = runs.length > 1 && width < 2 * RUN_ROOM ? [view.lead] : [...runs.keys()];
  const hasSidebar = width / shown.length >= LIST_ROOM;
  const search = (query: string, { pane }: ViewState): Partial<ViewState> => ({
    query,
    pane: query && !hasSidebar ? "list" : pane === "list" ? "step" : pane,
  });
  const at = (i: number): At => ({
    run: runs[i],
    id: ids[i],
    go: (id) => change((now) => ({ ...ledBy(i, id, now), pane: "step" }), "jump"),
    slide: (id) => change((now) => ledBy(i, id, now)),
    follow: (kind, text) => {
      change((now) => search(`${kind}: ${text}`, now), "jump");
      (kind === "atom" ? onFact : onGoal)?.(text, i, ids[i]);
    },
    open: (pane) => change(() => ({ pane }), "jump"),
    ask: (question, id) =>
      change((now) => ({ ...(id !== undefined && ledBy(i, id, now)), pane: "why-not", question }), "jump"),
    search: (query) => change((now) => search(query, now), "jump"),
    choices: view.choices,
    choose: (name, value, how) => change(({ choices }) => ({ choices: { ...choices, [name]: value } }), how),
    fork: onFork && (() => onFork(i, ids[i])),
  });

  return (
    <div class="viewer" ref={frame}>
      <Toolbar {...props} query={view.query} onQuery={(query) => change((now) => search(query, now))} onMove={move} />
      {runs.length > 1 && (
        <ComparisonBar
          runs={runs}
          ids={ids}
          isLinked={isLinked}
          onLink={(links) =>
            change((now) => ({
              ...ledBy(now.lead, ids[now.lead], now, links),
              choices: { ...now.choices, linked: String(links) },
            }))
          }
          onJump={(places) => change(() => ({ places, pane: "step" }), "jump")}
        />
      )}
      {shown.length < runs.length && (
        <OtherRun at={at(1 - view.lead)} onShow={() => change(({ lead }) => ({ lead: 1 - lead }), "jump")} />
      )}
      <div class="runs">
        {width > 0 && shown.map((i) => <RunView key={i} at={at(i)} view={view} hasSidebar={hasSidebar} />)}
      </div>
    </div>
  );
}

/** The trace viewer. It fills the height of its parent, and needs `viewer.css`. */
export function Viewer(props: ViewerProps): JSX.Element | null {
  const held = useRef({ viewed: [] as readonly ViewedRun[], generation: 0 });
  const { viewed: old, generation } = held.current;
  const viewed = props.runs
    .filter(({ events }) => events.length > 0)
    .map((data, i) => (old[i]?.events[0] === data.events[0] ? old[i] : new ViewedRun(data)).grownTo(data));
  const isSame = viewed.length === old.length && viewed.every((run, i) => run === old[i]);
  held.current = { viewed, generation: isSame ? generation : generation + 1 };
  return viewed.length > 0 ? <Runs key={held.current.generation} {...props} viewed={viewed} /> : null;
}
