import type { JSX } from "preact";
import { plural } from "../../support/prose.js";
import type { TraceEvent } from "../../trace/events.js";
import { LongList } from "./long-list.js";
import { type At, Card } from "./parts.js";

/** Every turn. Those that are still to come are faint. */
export function ConversationCard({ at }: { at: At }): JSX.Element {
  const { turns, events } = at.run;
  return (
    <Card title={`Conversation: ${plural(turns.length, "turn")}`}>
      <div class="conversation">
        <LongList ids={turns} id={at.id}>
          {(id) => {
            const { speaker, text } = events[id] as TraceEvent<"turn">;
            return (
              <button
                key={id}
                type="button"
                class={`turn ${speaker} ${id > at.id ? "later" : ""}`}
                aria-current={id === at.id}
                onClick={() => at.go(id)}
              >
                {text}
              </button>
            );
          }}
        </LongList>
      </div>
    </Card>
  );
}
