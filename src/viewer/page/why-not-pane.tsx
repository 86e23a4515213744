import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Folded } from "./folded.js";
import { type At, Card, Chip, shortName } from "./parts.js";
import type { ViewedRun } from "./run.js";
import { WhyNotAnswer } from "./why-not-answer.js";
import { stepOffersAt } from "./why-not-offers.js";

const MOST_OFFERED = 10;

function Offer({ at, text, id }: { at: At; text: string; id?: number }): JSX.Element {
  return (
    <button type="button" class="chip" title="Ask why not" onClick={() => at.ask(text, id)}>
      {text}
    </button>
  );
}

/** The goals that episodes left unmet, each with the step that ended its episode. */
function unmetIn(run: ViewedRun): { id: number; goal: string; status: string; problem: string }[] {
  return run.events.flatMap(({ id, type }) => {
    if (type !== "episode-end") return [];
    const { after, problem } = run.step(id);
    const unmet = after.agenda.filter(({ status }) => status !== "achieved");
    return unmet.map(({ formula, status }) => ({ id, goal: formula, status, problem }));
  });
}

function Goals({ at }: { at: At }): JSX.Element {
  const { run, id } = at;
  const unmet = useMemo(() => unmetIn(run), [run.events.length]);
  const { agenda } = run.step(id).after;
  return (
    <Card title="Goals left unmet">
      {unmet.length === 0 && <small>No problem has ended with one.</small>}
      <Folded items={unmet} most={MOST_OFFERED}>
        {({ id, goal, status, problem }) => (
          <div key={`${id} ${goal}`} class="unmet">
            <Offer at={at} text={goal} id={id} /> <em class={status}>{status}</em>{" "}
            <small>in {shortName(problem)}</small>
          </div>
        )}
      </Folded>
      {agenda.length > 0 && <h4>On the agenda now</h4>}
      <Folded items={agenda} most={MOST_OFFERED}>
        {({ formula, status }) => (
          <div key={formula}>
            <Chip at={at} kind="goal" text={formula} /> <em class={status}>{status}</em>
            {status !== "achieved" && (
              <button type="button" class="more" onClick={() => at.ask(formula)}>
                why not?
              </button>
            )}
          </div>
        )}
      </Folded>
    </Card>
  );
}

/** The steps that the model allows at this turn, and the actions of which it allows none. */
function Steps({ at }: { at: At }): JSX.Element {
  const { run, id } = at;
  const { allowed, barred, taken } = useMemo(() => stepOffersAt(run, id), [id, run.events.length]);
  const offer = (text: string): JSX.Element => <Offer key={text} at={at} text={text} />;
  return (
    <Card title={taken ? `Steps instead of ${taken}` : "Steps that the model allows here"}>
      {allowed.length === 0 && <small>The model allows no other here.</small>}
      <Folded items={allowed} most={MOST_OFFERED}>
        {offer}
      </Folded>
      {barred.length > 0 && <h4>Actions that it does not allow here</h4>}
      <Folded items={barred} most={MOST_OFFERED}>
        {offer}
      </Folded>
    </Card>
  );
}

export function WhyNotPane({ at: shown, question }: { at: At; question: string }): JSX.Element {
  const [typed, setTyped] = useState(question);
  useLayoutEffect(() => setTyped(question), [question]);
  // Before the first problem there is no state to ask about, so questions are put at its start.
  const id = Math.max(shown.id, shown.run.episodes[0]?.id ?? 0);
  const at: At = { ...shown, id };
  return (
    <div class="panels">
      <form
        class="wide ask"
        onSubmit={(event) => {
          event.preventDefault();
          at.ask(typed.trim());
        }}
      >
        <input
          aria-label="Why not"
          placeholder="Type a goal or a step, or click one below"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit" class="action">
          Why not?
        </button>
      </form>
      <div class="stack wide" aria-live="polite">
        {question && <WhyNotAnswer key={question} at={at} question={question} />}
      </div>
      <Goals at={at} />
      {at.run.episodes.length > 0 && <Steps at={at} />}
    </div>
  );
}
