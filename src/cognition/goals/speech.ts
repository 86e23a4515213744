import type { Message } from "../../trace/records.js";
import type { Mind } from "../mind.js";

/** Records a speech act. It goes out with the agent's next step, or its next wait. */
export function say({ self, store }: Mind, content: Omit<Message, "from">, cause: number | undefined): void {
  const message = { from: self || "the agent", ...content };
  store.append("outbox", message);
  store.record({ type: "message", heard: false, ...message }, [cause]);
}
