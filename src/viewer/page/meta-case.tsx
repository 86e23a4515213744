import type { JSX } from "preact";
import type { TraceEvent } from "../../trace/events.js";
import { Folded } from "./folded.js";
import { RepairCards } from "./learned.js";
import { MetaXpGraph } from "./meta-xp-graph.js";
import { type At, Card, EventLink } from "./parts.js";
import { RivalCauses, RivalPatterns, tellVerdict } from "./rivals.js";

const MAX_EVENTS = 6;
const LISTED: readonly TraceEvent["type"][] = [
  "meta-goal",
  "meta-plan",
  "conclusion",
  "repair",
  "odds",
  "learned-events",
  "meta-outcome",
  "goal-operation",
  "method-change",
];

/** What the meta level did about one failed expectation. The card about the current step comes first. */
export function MetaCase({ at }: { at: At }): JSX.Element {
  const attempt = at.run.cases.attemptAt(at.id);
  const { explanation, weighing, events } = attempt;
  const repairs = events.filter((event) => event.type === "repair");
  const repair = repairs.findLast(({ id }) => id <= at.id) ?? repairs.at(0);
  const pattern =
    explanation && at.run.step(explanation.id).header.metaXps.find(({ name }) => name === explanation.metaXp);
  const learned = repair && <RepairCards at={at} repair={repair.repair} />;
  return (
    <>
      {repair?.id === at.id && learned}
      {explanation && pattern && (
        <Card title={`Meta-XP: ${pattern.name}`} wide>
          <div class="reasoning">
            <div>
              <MetaXpGraph pattern={pattern} bindings={explanation.bindings} path={explanation.path} />
              <RivalPatterns attempt={attempt} />
            </div>
            <div>
              <Folded items={events.filter(({ type }) => LISTED.includes(type))} most={MAX_EVENTS}>
                {({ id }) => <EventLink key={id} at={at} to={id} />}
              </Folded>
            </div>
          </div>
        </Card>
      )}
      {weighing && (
        <Card title={tellVerdict(weighing)} wide>
          <RivalCauses weighing={weighing} />
        </Card>
      )}
      {repair?.id !== at.id && learned}
    </>
  );
}
