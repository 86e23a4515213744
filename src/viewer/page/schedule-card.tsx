import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { countWhile } from "../../support/collections.js";
import { tellTime } from "../../trace/mental-sentences.js";
import { type At, Card } from "./parts.js";
import { type StepSpan, spansFrom, type TimeSpan } from "./spans.js";
import { useWidth } from "./use-width.js";

const MOST_ROWS = 16;
/** In pixels. The names take at most `names` of the width. */
const CHART = { row: 20, top: 4, axis: 22, right: 14, gap: 8, letter: 7.3, names: 0.45, leastBar: 3, perTick: 90 };
const TONES: Readonly<Record<StepSpan["outcome"], string>> = {
  ended: "blue",
  running: "blue",
  failed: "red",
  refused: "red",
  cancelled: "orange",
};

function tellSpan({ start, end }: TimeSpan): string {
  return `${tellTime(start)} to ${tellTime(end)}`;
}

/** Round times, at most so many. */
function ticksIn({ start, end }: TimeSpan, most: number): number[] {
  const rough = (end - start) / Math.max(1, most);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.ceil(start / step);
  return Array.from({ length: Math.floor(end / step) - first + 1 }, (_, i) => (first + i) * step);
}

function Chart({ at, rows, now }: { at: At; rows: readonly StepSpan[]; now: number }): JSX.Element {
  const [frame, width] = useWidth();
  const all = rows.flatMap(({ planned, actual }) => (planned ? [planned, actual] : [actual]));
  const start = Math.min(...all.map((each) => each.start));
  const whole = { start, end: Math.max(start + 1, ...all.map((each) => each.end)) };
  const left = Math.min(
    CHART.names * width,
    CHART.letter * Math.max(...rows.map(({ step }) => step.length)) + CHART.gap,
  );
  const letters = Math.floor((left - CHART.gap) / CHART.letter + 1 / 2);
  const x = (time: number): number =>
    left + ((width - left - CHART.right) * (time - whole.start)) / (whole.end - whole.start);
  const bar = (span: TimeSpan): { x: number; width: number } => ({
    x: x(span.start),
    width: Math.max(CHART.leastBar, x(span.end) - x(span.start)),
  });
  const floor = CHART.top + CHART.row * rows.length;
  return (
    <div ref={frame}>
      <svg class="plot schedule" height={floor + CHART.axis} role="img" aria-label="Planned and actual steps over time">
        {width > 0 && (
          <g>
            {ticksIn(whole, (width - left) / CHART.perTick).map((time) => (
              <g key={time}>
                <path class="rule" d={`M${x(time)} ${CHART.top}V${floor}`} />
                <text class="time" x={x(time)} y={floor + CHART.axis - CHART.gap}>
                  {tellTime(time)}
                </text>
              </g>
            ))}
            {rows.map(({ id, step, planned, actual, outcome }, i) => (
              // biome-ignore lint/a11y/noStaticElementInteractions: the page's keys reach every step.
              <g
                key={id}
                class={`${TONES[outcome]}${id > at.id ? " later" : ""}`}
                data-outcome={outcome}
                transform={`translate(0 ${CHART.top + CHART.row * i})`}
                onClick={() => at.go(id)}
              >
                <title>{`${step}: ${planned ? `planned ${tellSpan(planned)}, ` : ""}ran ${tellSpan(actual)}, ${outcome}`}</title>
                <rect class="row" width={width} height={CHART.row} />
                <text class="tick" x={left - CHART.gap} y={CHART.row / 2}>
                  {step.length > letters ? `${step.slice(0, letters - 1)}…` : step}
                </text>
                {planned && <rect class="planned" {...bar(planned)} y={2} height={CHART.row - 4} rx={2} />}
                <rect class="actual" {...bar(actual)} y={6} height={CHART.row - 12} rx={2} />
              </g>
            ))}
            {now >= whole.start && <path class="now" d={`M${x(Math.min(now, whole.end))} 0V${floor}`} />}
          </g>
        )}
      </svg>
    </div>
  );
}

/** The steps around this event in an episode with time, each as it was planned and as it ran. */
export function ScheduleCard({ at }: { at: At }): JSX.Element | null {
  const { run, id } = at;
  const episode = run.episodeAt(id);
  const isTimed = episode?.memory?.some(({ path }) => path.join() === "working,clock");
  const found = useMemo(
    () => (episode && isTimed ? spansFrom(run, episode.id) : undefined),
    [episode, run.events.length],
  );
  if (!found?.spans.length) return null;
  const { spans, ticks } = found;
  const now = ticks.findLast((each) => each.id <= id)?.time ?? 0;
  const from = Math.max(
    0,
    Math.min(countWhile(spans, (each) => each.id <= id) - MOST_ROWS / 2, spans.length - MOST_ROWS),
  );
  const rows = spans.slice(from, from + MOST_ROWS);
  const which = rows.length < spans.length ? `Steps ${from + 1} to ${from + rows.length} of ${spans.length}` : "Steps";
  return (
    <Card title={`${which}, at time ${tellTime(now)}`} wide>
      <Chart at={at} rows={rows} now={now} />
      <p class="legend plot-key schedule-key">
        <span class="grey">
          <i class="hollow" /> planned
        </span>
        <span class="blue">
          <i /> ran
        </span>
        <span class="red">
          <i /> failed or refused
        </span>
        <span class="orange">
          <i /> cancelled
        </span>
      </p>
    </Card>
  );
}
