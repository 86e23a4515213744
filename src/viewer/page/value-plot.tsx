import type { JSX, TargetedMouseEvent } from "preact";
import { useMemo } from "preact/hooks";
import { plural } from "../../support/prose.js";
import { discrepanciesIn } from "../../trace/classify.js";
import { valueChangesIn } from "../../trace/value-changes.js";
import { tellValueSurprise } from "../../trace/value-sentences.js";
import { type At, Card, Checkbox, isChecked } from "./parts.js";
import { type Axes, axesFor, PLOT, pathOf, type Span, samplesIn, thinned, within } from "./plot-geometry.js";
import type { ViewedRun } from "./run.js";
import { positionAt, type ValueSeries } from "./series.js";
import { useWidth } from "./use-width.js";

/** How many cycles a close look shows, and past how many a run opens with one. */
const CLOSE_CYCLES = 60;
const MAX_LEGIBLE_CYCLES = 400;
/** The pixels that a mark, and the name of a problem, have to themselves. */
const MARK_ROOM = 8;
const NAME_ROOM = 90;
const LETTER_WIDTH = 7;
const FLOOR = PLOT.height - PLOT.bottom;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

interface Drawn {
  readonly run: ViewedRun;
  readonly series: ValueSeries;
  readonly span: Span;
  readonly axes: Axes;
}

function plotBackground({ run, span, axes }: Drawn): JSX.Element {
  const { episodes } = run.values;
  const { x, y } = axes;
  const begun = episodes.slice(Math.max(0, positionAt(episodes, span.from)), positionAt(episodes, span.to) + 1);
  const shown = thinned(
    begun.map((each) => ({ ...each, time: Math.max(each.time, span.from) })),
    axes,
    NAME_ROOM / 2,
  );
  return (
    <g>
      {axes.ticks.map((tick) => (
        <g key={tick}>
          <path class="rule" d={`M${PLOT.left} ${y(tick)}H${x(span.to)}`} />
          <text class="tick" x={PLOT.left - MARK_ROOM} y={y(tick)}>
            {COMPACT.format(tick)}
          </text>
        </g>
      ))}
      {shown.map(({ id, time, problem }, i) => {
        const room = x(shown[i + 1]?.time ?? span.to) - x(time);
        return (
          <g key={id}>
            <path class="rule" d={`M${x(time)} ${PLOT.top}V${PLOT.height - MARK_ROOM / 2}`} />
            <text x={x(time) + MARK_ROOM / 2} y={PLOT.height - MARK_ROOM}>
              {room > Math.min(NAME_ROOM, (problem.length + 1) * LETTER_WIDTH) && problem.slice(0, room / LETTER_WIDTH)}
            </text>
          </g>
        );
      })}
    </g>
  );
}

/** A mark has the event that it leads to, and one handler on the plot reads that. */
function marksOf({ run, series, span, axes }: Drawn): JSX.Element {
  const { x, y } = axes;
  const { samples, surprises, fluent } = series;
  return (
    <g>
      {thinned(within(run.values.repairs, span), axes, MARK_ROOM).map(({ id, time, text }) => (
        <g key={id} class="repair" data-event={id} transform={`translate(${x(time)} 0)`}>
          <title>{`repair of ${text}`}</title>
          <path class="stem" d={`M0 ${PLOT.top - MARK_ROOM}V${FLOOR}`} />
          <path class="diamond" d="M0 4l7 7l-7 7l-7 -7z" />
        </g>
      ))}
      {thinned(within(surprises, span), axes, MARK_ROOM).map(({ id, time, expected, observed }) => {
        const before = samples[positionAt(samples, time - 1)]?.value ?? expected;
        const branch = `M${x(Math.max(span.from, time - 1))} ${y(before)}L${x(time)} ${y(expected)}`;
        return (
          <g key={id} class="anomaly" data-event={id}>
            <title>{tellValueSurprise({ fluent, from: expected, to: observed })}</title>
            <path class="expected" d={branch} />
            <path class="gap" d={`M${x(time)} ${y(expected)}V${y(observed)}`} />
            <circle class="hollow" cx={x(time)} cy={y(expected)} r="4.5" />
            <circle cx={x(time)} cy={y(observed)} r="4.5" />
          </g>
        );
      })}
    </g>
  );
}

function drawingOf(drawn: Drawn): JSX.Element {
  const { run, series, span, axes } = drawn;
  const starts = new Set(within(run.values.episodes, span).map(({ time }) => time));
  return (
    <g>
      {plotBackground(drawn)}
      <path class="observed" d={pathOf(samplesIn(series, span), starts, span.to, axes)} />
      {marksOf(drawn)}
    </g>
  );
}

function Plot({ at, series, span }: { at: At; series: ValueSeries; span: Span }): JSX.Element {
  const { run, id, go } = at;
  const [frame, width] = useWidth();
  // Stepping moves only the cursor.
  const axes = useMemo(() => axesFor(series, span, width), [series, span.from, span.to, width, run.events.length]);
  const drawing = useMemo(() => width > 0 && drawingOf({ run, series, span, axes }), [axes]);
  const jump = ({ target, currentTarget, clientX }: TargetedMouseEvent<SVGSVGElement>): void => {
    const marked = (target as Element).closest("[data-event]")?.getAttribute("data-event");
    go(
      marked
        ? Number(marked)
        : run.values.perceptions[axes.timeAt(clientX - currentTarget.getBoundingClientRect().left)],
    );
  };
  return (
    <div ref={frame}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the page's keys reach every step and every surprise. */}
      <svg class="plot" height={PLOT.height} role="img" aria-label={`${series.fluent} over time`} onClick={jump}>
        {drawing}
        <path class="cursor" d={`M${axes.x(run.values.timeOf(id))} ${PLOT.top}V${FLOOR}`} />
      </svg>
    </div>
  );
}

/** One fluent over the run: what was observed, where something else was expected, and the repairs. */
export function ValuePlot({ at }: { at: At }): JSX.Element | null {
  const { values, events } = at.run;
  const isClose = isChecked(at, "near", values.perceptions.length > MAX_LEGIBLE_CYCLES);
  const surprising = discrepanciesIn(events[at.id])
    .flatMap(valueChangesIn)
    .map(({ fluent }) => fluent);
  const wanted = at.choices.fluent ?? (surprising.includes(values.liveliest?.fluent ?? "") ? undefined : surprising[0]);
  const series = values.series.find(({ fluent }) => fluent === wanted) ?? values.liveliest;
  const options = useMemo(
    () => values.series.map(({ fluent }) => <option key={fluent}>{fluent}</option>),
    [values.series],
  );
  if (!series) return null;
  const last = values.perceptions.length - 1;
  const from = Math.max(0, Math.min(values.timeOf(at.id) - CLOSE_CYCLES / 2, last + 1 - CLOSE_CYCLES));
  const span = isClose ? { from, to: Math.min(last, from + CLOSE_CYCLES - 1) } : { from: 0, to: last };
  const title = (
    <>
      <span>
        <select
          aria-label="Fluent"
          value={series.fluent}
          onChange={({ currentTarget }) => at.choose("fluent", currentTarget.value)}
        >
          {options}
        </select>{" "}
        over {plural(span.to - span.from + 1, "cycle")}
      </span>
      {last >= CLOSE_CYCLES && (
        <Checkbox at={at} name="near" checked={isClose}>
          near this step
        </Checkbox>
      )}
    </>
  );
  return (
    <Card title={title} wide>
      <Plot at={at} series={series} span={span} />
      <p class="legend plot-key">
        <span class="blue">
          <i class="line" /> observed
        </span>
        <span class="anomaly">
          <i class="hollow" /> expected
        </span>
        <span class="anomaly">
          <i /> surprise
        </span>
        <span class="repair">
          <i class="diamond" /> repair
        </span>
      </p>
    </Card>
  );
}
