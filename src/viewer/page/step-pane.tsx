import type { JSX } from "preact";
import { BeliefCard } from "./belief.js";
import { CausesCard } from "./causes.js";
import { ConversationCard } from "./conversation.js";
import { DecisionCard } from "./decision.js";
import { MapCard } from "./map-card.js";
import { MentalStateCard } from "./mental-state.js";
import { MetaCase } from "./meta-case.js";
import type { At } from "./parts.js";
import { ScheduleCard } from "./schedule-card.js";
import { TaskCard } from "./task-card.js";
import { ValuePlot } from "./value-plot.js";
import { WorldCard } from "./world.js";

/** The cards about one step. A table of facts may be long, so nothing comes under it. */
export function StepPane({ at }: { at: At }): JSX.Element {
  const { run, id } = at;
  const talks = run.turns.length + run.beliefs.length > 0;
  const isDrawn = run.pictures(id).observed !== undefined;
  const mind = run.hasMind && <MentalStateCard at={at} />;
  return (
    <div class="panels">
      <ScheduleCard at={at} />
      <TaskCard at={at} />
      <MapCard at={at} />
      <ValuePlot at={at} />
      <MetaCase at={at} />
      <div class="stack">
        {talks && <ConversationCard at={at} />}
        {isDrawn && <WorldCard at={at} />}
        {!isDrawn && <DecisionCard at={at} />}
        {!isDrawn && mind}
        {!isDrawn && !talks && <CausesCard at={at} />}
      </div>
      <div class="stack">
        {talks && <BeliefCard at={at} />}
        {isDrawn && <DecisionCard at={at} />}
        {isDrawn && mind}
        {(isDrawn || talks) && <CausesCard at={at} />}
        {!isDrawn && <WorldCard at={at} />}
      </div>
    </div>
  );
}
