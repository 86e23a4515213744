import { InputError } from "../../support/errors.js";
import { goalsWith } from "../../trace/mental-state.js";
import type { Message } from "../../trace/records.js";
import type { Mind } from "../mind.js";
import { canAfford } from "./budget.js";
import { formulate } from "./formulation.js";
import { operate } from "./operations.js";
import { recordSpeech, say } from "./speech.js";
import { withdraw } from "./withdrawal.js";

/** Why the agent will not take on another's goal, if it will not. */
async function objectionTo(goal: string, mind: Mind): Promise<string | undefined> {
  const { state } = mind;
  if (!mind.settings.helpful) return "it takes no requests";
  const own = goalsWith(state, "pending", "achieved");
  const result = await mind.attempt([...own, goal], "quick");
  if (result.outcome !== "plan")
    return `it has no plan for that${own.length > 0 ? " together with its other goals" : ""}`;
  return canAfford(result.steps, mind) ? undefined : "that would take it over its budget";
}

async function answer(mind: Mind, { from, act, goal: text, reason }: Message, event: number): Promise<void> {
  let goal: string;
  try {
    goal = mind.lexicon.name(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const fault = error.diagnostics[0]?.message ?? error.message;
    if (act === "request")
      say(mind, { to: from, act: "refuse", goal: text, reason: `it does not understand: ${fault}` }, event);
    return;
  }
  const known = mind.state.agenda.find(({ formula }) => formula === goal);
  if (act === "request") {
    mind.store.recorder.occasion = event;
    const objection = await objectionTo(goal, mind);
    say(mind, { to: from, act: objection ? "refuse" : "accept", goal, reason: objection }, event);
    if (objection) return;
    mind.store.cite(event);
    formulate(mind, [{ formula: goal, requester: from, cause: event }]);
  } else if (act === "withdraw") {
    // Whoever is not a colleague speaks for the world, and so for the goals that the world gave.
    const isTheirs = known?.requester ? known.requester === from : !known?.raised && !mind.told.team.includes(from);
    if (isTheirs) withdraw(mind, goal, `${from} withdrew it`, event);
  } else if (act !== "accept" && known?.helper === from && !mind.holds(goal)) {
    const why =
      act === "refuse" ? `${from} refused${reason ? `: ${reason}` : ""}` : `${from} reported it met, and it is not`;
    operate(mind, { operation: "resume", goal, reason: why, declinedBy: from }, event);
  }
}

/** Interprets what other agents have said, in order. */
export async function listen(mind: Mind): Promise<void> {
  for (const message of mind.store.take("heard")) await answer(mind, message, recordSpeech(mind, message, true));
}
