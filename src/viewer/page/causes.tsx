import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { purposeOf } from "../../metacognition/questions/purpose.js";
import { isRoot } from "../../trace/causes.js";
import { type At, Card, Chip, EventLink, Guarded } from "./parts.js";

function StepPurpose({ at }: { at: At }): JSX.Element | null {
  const purpose = useMemo(() => purposeOf(at.run.teachings, at.run.step(at.id)), [at.id]);
  if (!purpose) return null;
  return (
    <p class="purpose">
      {purpose.goals.length > 0 && (
        <span>
          For <Chip at={at} kind="goal" text={purpose.goals[0]} />
        </span>
      )}
      {purpose.text[0].toUpperCase()}
      {purpose.text.slice(1)}.
    </p>
  );
}

export function CausesCard({ at }: { at: At }): JSX.Element | null {
  const chain = at.run.chain(at.id).slice(1);
  const others = at.run.events[at.id].causes.slice(1).filter((id) => !chain.includes(id));
  const event = at.run.events[at.id];
  // The card about the decision has its reasons.
  if (event.type === "arbitration" && chain.length === 0) return null;
  const isDeed = event.type === "world" && event.step !== null;
  const last = at.run.events[chain.at(-1) ?? at.id];
  const further = isRoot(last) ? undefined : last.causes[0];
  const verdict = at.run.verdicts.on(at.id);
  return (
    <Card title={isDeed ? "Why this step" : "Why"}>
      {isDeed && (
        <Guarded key={at.id}>
          <StepPurpose at={at} />
        </Guarded>
      )}
      {verdict !== undefined && (
        <div class="verdict">
          <small>What the agent made of it</small>
          <EventLink at={at} to={verdict} />
          <small>What led to it</small>
        </div>
      )}
      {chain.length === 0 && <small>Nothing earlier caused this.</small>}
      <div class="chain">
        {chain.map((id) => (
          <EventLink key={id} at={at} to={id} />
        ))}
      </div>
      {further !== undefined && <small>The chain goes on from there.</small>}
      {others.length > 0 && <small>It also depends on</small>}
      {others.map((id) => (
        <EventLink key={id} at={at} to={id} />
      ))}
    </Card>
  );
}
