import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Drawing, Legend, paletteFor } from "./drawing.js";
import { FactTable } from "./facts.js";
import { type At, Card, Checkbox, isChecked } from "./parts.js";

export function WorldCard({ at }: { at: At }): JSX.Element | null {
  const { run, id } = at;
  const { observed, expected, here } = run.pictures(id);
  const showsFacts = isChecked(at, "facts");
  // By all the run's marks, so that a thing keeps its colour. A trajectory brings its own.
  const marks = run.data.marks.length > 0 ? run.data.marks : (observed?.marks ?? []);
  const colourOf = useMemo(() => paletteFor(marks), [marks, marks.length]);
  if (!observed && !run.hasMind) return null;
  const title = (
    <>
      World
      {observed && run.hasMind && (
        <Checkbox at={at} name="facts" checked={showsFacts}>
          all facts
        </Checkbox>
      )}
    </>
  );
  const hasAtoms = showsFacts || !observed;
  return (
    <Card title={title}>
      {observed && (
        <>
          <div class="pictures">
            {expected && <Drawing picture={expected} other={observed} caption="expected" colourOf={colourOf} />}
            <Drawing picture={observed} other={expected} caption="observed" colourOf={colourOf} here={here} />
          </div>
          <Legend pictures={expected ? [observed, expected] : [observed]} colourOf={colourOf} here={here} />
        </>
      )}
      {(hasAtoms || run.values.series.length > 0) && <FactTable at={at} hasAtoms={hasAtoms} />}
    </Card>
  );
}
