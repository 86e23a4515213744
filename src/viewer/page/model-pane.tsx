import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { plural } from "../../support/prose.js";
import { PddlDiff } from "./diff.js";
import { Folded } from "./folded.js";
import { LiteralTable } from "./literal-table.js";
import { type At, Card, EventLink } from "./parts.js";
import { RivalCauses, RivalPatterns, tellVerdict } from "./rivals.js";
import { type OperatorVersion, versionsIn } from "./versions.js";

const MOST_VERSIONS = 12;
const MOST_OPERATORS = 16;

function VersionCard({ at, versions, i }: { at: At; versions: readonly OperatorVersion[]; i: number }): JSX.Element {
  const { event, text } = versions[i];
  const attempt = at.run.cases.attemptAt(event.id);
  const { explanation, weighing } = attempt;
  const isInForce = event.id <= at.id && at.id < (versions[i + 1]?.event.id ?? Infinity);
  const title = (
    <>
      Version {i + 1}
      {i === 0 && ", at the start"}
      {isInForce && <small class="in-force">in force at this step</small>}
    </>
  );
  return (
    <Card title={title} wide>
      <div class="version">
        <div>
          {i > 0 && <EventLink at={at} to={event.id} />}
          {text ? (
            <PddlDiff before={versions[i - 1]?.text ?? text} after={text} />
          ) : (
            <small>The model has no such action.</small>
          )}
        </div>
        {explanation && (
          <div>
            <EventLink at={at} to={explanation.id} />
            <RivalPatterns attempt={attempt} />
            {weighing && <h4>{tellVerdict(weighing)}</h4>}
            {weighing && <RivalCauses weighing={weighing} />}
          </div>
        )}
      </div>
    </Card>
  );
}

/** The model over time, one operator at a time. Until one is chosen, it is the one that changed last. */
export function ModelPane({ at }: { at: At }): JSX.Element {
  const { teachings } = at.run;
  const all = useMemo(() => [...versionsIn(teachings)].sort(([, a], [, b]) => b.length - a.length), [teachings.length]);
  const since = (versions: readonly OperatorVersion[]): number =>
    versions.findLast(({ event }) => event.id <= at.id)?.event.id ?? 0;
  const shown =
    all.find(([name]) => name === at.choices.operator) ?? all.toSorted(([, a], [, b]) => since(b) - since(a)).at(0);
  if (!shown) return <small>The model has no actions.</small>;
  const [name, versions] = shown;
  return (
    <div class="panels">
      <nav class="wide" aria-label="Operators">
        <Folded items={all} most={MOST_OPERATORS}>
          {([each, { length }]) => (
            <button
              key={each}
              type="button"
              class="chip"
              aria-current={each === name}
              onClick={() => at.choose("operator", each, "jump")}
            >
              {each} {length > 1 && <b class="achieved">{plural(length, "version")}</b>}
            </button>
          )}
        </Folded>
      </nav>
      <LiteralTable key={name} at={at} name={name} versions={versions} />
      <Folded items={versions} most={MOST_VERSIONS}>
        {({ event }, i) => <VersionCard key={event.id} at={at} versions={versions} i={i} />}
      </Folded>
    </div>
  );
}
