import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { plural } from "../../support/prose.js";
import { LongList } from "./long-list.js";
import { type At, Checkbox, EventLink, isChecked } from "./parts.js";
import { search } from "./search.js";

function Results({ at, query }: { at: At; query: string }): JSX.Element {
  const { run, id } = at;
  const { title, ids, standing, isOfOne } = useMemo(() => search(run, query), [run.events.length, query]);
  const episode = run.episodeAt(id);
  const after = (each: number): string | undefined => standing?.(run.step(each).after.world);
  return (
    <aside class="card">
      <h3>
        {title}
        <button type="button" class="more" title="Back to the landmarks (Escape)" onClick={() => at.search("")}>
          close
        </button>
      </h3>
      {standing && episode && (
        <p class="standing">
          <code>{query.replace(/^atom:\s*/i, "")}</code> is <b>{after(episode.id)}</b> at the start of {episode.problem}
          , and <b>{after(id)}</b> at this step.
        </p>
      )}
      <LongList key={query} ids={ids} id={id}>
        {(to) => <EventLink key={to} at={at} to={to} badge={isOfOne ? after(to) : undefined} />}
      </LongList>
    </aside>
  );
}

function LandmarkList({ at }: { at: At }): JSX.Element {
  const { listed, routine } = at.run.landmarks;
  const showsRoutine = isChecked(at, "explained");
  const ids = useMemo(
    () => (showsRoutine ? [...listed, ...routine].sort((a, b) => a - b) : listed),
    [at.run.events.length, showsRoutine],
  );
  return (
    <aside class="card">
      <h3>Landmarks</h3>
      {routine.size > 0 && (
        <Checkbox at={at} name="explained" checked={showsRoutine} class="extent">
          also {plural(routine.size, "explained change")}
        </Checkbox>
      )}
      <LongList ids={ids} id={at.id}>
        {(to) => <EventLink key={to} at={at} to={to} />}
      </LongList>
    </aside>
  );
}

export function Sidebar({ at, query }: { at: At; query: string }): JSX.Element {
  return query ? <Results at={at} query={query} /> : <LandmarkList at={at} />;
}
