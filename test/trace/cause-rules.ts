import { isDiscrepancy } from "../../src/trace/classify.js";

// What may stand among each kind of event's causes. A rule gets the event's step, the steps of its causes with the most
// direct first, and the whole trace, and says whether they make sense.

const is = (step, ...types) => types.includes(step?.event.type);
const did = (step, ...actions) => is(step, "mental") && actions.includes(step.event.action);
const entryOf = ({ agenda }, goal) => agenda.find(({ formula }) => formula === goal);
const none = (_, causes) => causes.length === 0;
const after =
  (...types) =>
  (_, [first]) =>
    is(first, ...types);

/** Whether an event names a goal, or changes what the agenda says of it. */
function concerns(step, goal) {
  if (!step) return false;
  const { event, before, after } = step;
  if (is(step, "goal-operation") && event.goal !== goal && event.to !== goal)
    return entryOf(before, goal)?.status !== entryOf(after, goal)?.status;
  const named = [event.goal, event.to, event.goals, event.instruction?.goal, event.instruction?.operation?.goal].flat();
  return named.includes(goal) || entryOf(before, goal) !== entryOf(after, goal);
}

/** The world's last reply before an event, but for second looks. */
function replyBefore({ event }, steps) {
  for (let id = event.id - 1; id >= 0; id--)
    if (is(steps[id], "world", "episode") && !steps[id].event.look) return steps[id];
}

/** Whether a cause is the world's last reply, or what Perceive or Interpret made of it. */
function isLatestNews(cause, step, steps) {
  const reply = replyBefore(step, steps);
  const isSeen = did(cause, "perceive", "detect-discrepancies", "insert-goals") || is(cause, "refit", "conclusion");
  return cause === reply || (isSeen && cause.event.id > reply.event.id);
}

const commits = (cause, { before }) => cause?.after.goals === before.goals && cause.before.goals !== before.goals;
const isEdit = (_, [first]) => is(first, "meta-step");
const isFailure = (cause) => is(cause, "expectation-failure", "opportunity");

/** A planner is asked for the goals committed to, for the meta level, about a request, or for Intend after some change. */
function isAsking(step, [first], steps) {
  if (commits(first, step) || is(first, "meta-goal", "meta-step", "no-plan") || first.event.act === "request")
    return true;
  const action = steps.find((each) => each.event.id > step.event.id && is(each, "mental"));
  return did(action, "intend") && first.before !== first.after;
}

function sighting({ event }, causes) {
  const values = Object.values(event.bindings);
  const action = causes.at(-1);
  return (
    did(action, event.action ?? action?.event.action) &&
    causes.slice(0, -1).every((cause) => values.some((goal) => concerns(cause, goal)))
  );
}

function message(step, causes, steps) {
  const { heard, act, goal } = step.event;
  const [first] = causes;
  const isRequest = (cause) => is(cause, "message") && cause.event.act === "request" && cause.event.goal === goal;
  const request = causes.find(isRequest);
  if (act === "request")
    return heard ? causes.length === 0 : first.event.operation === "delegate" && first.event.goal === goal;
  // An answer follows from the other side's request, and a withdrawal from one's own.
  if (request?.event.heard !== (heard === (act === "withdraw"))) return false;
  if (heard || act === "accept") return causes.length === 1;
  if (act === "report") return first === request || (did(first, "perceive") && isLatestNews(first, step, steps));
  return causes.every((cause) => concerns(cause, goal) || isLatestNews(cause, step, steps));
}

function goalOperation(step, causes, steps) {
  const { goal, meta, operation } = step.event;
  const [first, ...rest] = causes;
  const isAffordable = operation === "resume" && first?.before !== first?.after;
  const isPrompt = meta
    ? is(first, "meta-step")
    : concerns(first, goal) || isAffordable || isLatestNews(first, step, steps);
  return isPrompt && rest.every((cause) => concerns(cause, goal));
}

const MENTAL = {
  perceive: (step, causes, steps) => causes.at(-1) === replyBefore(step, steps),
  "detect-discrepancies": (step, [first], steps) => first === replyBefore(step, steps),
  explain: ({ before }, [first]) => first.after.discrepancies === before.discrepancies,
  "insert-goals": ({ before, after }, causes) =>
    causes.length > 0 &&
    causes.every(
      (cause) =>
        did(cause, "perceive", "explain") ||
        is(cause, "episode", "refit") ||
        after.agenda.some(({ formula }) => !entryOf(before, formula) && concerns(cause, formula)),
    ),
  "record-experience": (step, [first], steps) => first === replyBefore(step, steps),
  evaluate: (step, causes, steps) =>
    causes.length > 0 &&
    causes.every(
      (cause) =>
        isLatestNews(cause, step, steps) ||
        step.before.agenda.some(({ formula }) => concerns(step, formula) && concerns(cause, formula)),
    ),
  intend: ({ after }, [first]) =>
    after.goals.some((goal) => entryOf(after, goal).status === "pending" && concerns(first, goal)),
  plan: (step, [first]) => commits(first, step),
  act: (step, [first], steps) => first === replyBefore(step, steps),
};

function world(step, [first], steps) {
  const { step: taken, look } = step.event;
  if (look) return first === replyBefore(step, steps);
  if (taken)
    return first.after.plan.steps === step.before.plan.steps && first.before.plan?.steps !== first.after.plan.steps;
  const isHeld = first?.event.memory?.some(({ path, value }) => path[1] === "holdsStill" && value);
  return (
    isHeld ||
    first?.event.type === "withheld" ||
    first?.event.instruction?.kind === "fact" ||
    (!step.before.plan && (!first || first.after.plan === null))
  );
}

function ending(step, [first], steps) {
  const { stopped } = step.event.result;
  if (stopped === "interrupted") return first.event.instruction.kind === "stop";
  if (["world-done", "stuck", "max-cycles"].includes(stopped)) return first === replyBefore(step, steps);
  if (stopped === "achieved" || stopped === "changed")
    return first ? first.after.agenda === step.before.agenda : step.before.agenda.length === 0;
  const status = stopped === "no-plan" ? "unplanned" : stopped;
  return step.before.agenda.some((goal) => goal.status === status && concerns(first, goal.formula));
}

function turn({ event }, causes) {
  const [first] = causes;
  if (event.speaker === "user") return causes.length === 0;
  const [, refused] = event.text.match(/^I will not pursue (.*?): /) ?? [];
  const [, met] = event.text.match(/^(\(.*\)) holds/) ?? [];
  const [, ordered] = event.text.match(/^I (?:will see about|have set|am taking up) (\(.*\))/) ?? [];
  if (refused) return is(first, "goal-rejected") && first.event.goal === refused;
  if (met) return did(first, "evaluate") && concerns(first, met);
  if (ordered) return is(first, "instruction") && concerns(first, ordered);
  if (event.text.includes("I have repaired")) return is(first, "repair");
  return is(first, "turn", "wait", "belief", "reasoning", "instruction", "goal-operation", "no-plan", "episode-end");
}

function belief({ event, header }, [first]) {
  if (event.reasoner === "memory") return !first;
  return (
    is(first, "turn", "reasoning") || (header.model !== "" && (is(first, "repair") || first.before !== first.after))
  );
}

export const CAUSE_RULES = {
  header: none,
  episode: none,
  knowledge: after("header"),
  instruction: (_, causes) => causes.every(({ event }) => event.speaker === "user"),
  reconfiguration: (_, [first]) => ["model", "agent"].includes(first.event.instruction.kind),
  "episode-end": ending,
  // An action that changed nothing has only what it read.
  mental: (step, causes, steps) => step.before === step.after || MENTAL[step.event.action](step, causes, steps),
  world,
  breach: (step, [first], steps) => first === replyBefore(step, steps),
  sign: (_, causes) =>
    causes.length > 0 && causes.every((cause) => is(cause, "world", "episode") || isDiscrepancy(cause.event)),
  withheld: ({ event }, [first]) => first.after.plan.steps.includes(event.step),
  misfit: (step, [first], steps) => first === replyBefore(step, steps),
  "goal-rejected": (step, causes) =>
    causes.some((cause) => commits(cause, step)) &&
    causes.every(
      (cause) =>
        commits(cause, step) ||
        concerns(cause, step.event.goal) ||
        step.event.step.startsWith(`(${cause.event.operator ?? cause.event.repair?.operator} `),
    ),
  risk: (step, causes) => commits(causes.at(-1), step) && causes.slice(0, -1).every((cause) => is(cause, "odds")),
  "no-plan": (step, causes) => commits(causes.at(-1), step) && (causes.length === 1 || is(causes[0], "invalid-plan")),
  "invalid-plan": isAsking,
  "planner-answer": isAsking,
  "goal-operation": goalOperation,
  message,
  diagnosis: ({ event }, [first]) => is(first, "no-plan") && event.goals.every((goal) => concerns(first, goal)),
  weighing: (step, [first], steps) =>
    (isDiscrepancy(first.event) || is(first, "world")) && isLatestNews(first, step, steps),
  "method-weighing": ({ event }, [first]) => is(first, event.operators ? "repair" : "no-plan"),
  "rule-weighing": (step, [first], steps) => isLatestNews(first, step, steps),
  death: (step, [plan, reply], steps) => plan.after.plan !== plan.before.plan && reply === replyBefore(step, steps),
  skills: after("arbitration"),
  "evidence-grown": (step, [first], steps) => first === replyBefore(step, steps),
  "hidden-state": (step, [first], steps) => first === replyBefore(step, steps),
  "expectation-failure": sighting,
  opportunity: sighting,
  "meta-covered": (_, [first, goal]) => isFailure(first) && (!goal || is(goal, "meta-goal")),
  "unexplained-failure": ({ event }, [first]) => first.event.expectation === event.expectation,
  "meta-explanation": (step, [first, verdict], steps) =>
    first.event.rivals.some(({ metaXp }) => metaXp === step.event.metaXp) &&
    (!verdict || (is(verdict, "weighing") && verdict.event.id > replyBefore(step, steps).event.id)),
  "meta-goal": after("meta-explanation"),
  "meta-plan": after("meta-goal"),
  "meta-step": ({ event }, [first], steps) => {
    let plan = first;
    while (is(plan, "meta-step")) plan = steps[plan.event.causes[0]];
    return plan.event.steps.includes(event.step);
  },
  "meta-outcome": ({ event }, [first], steps) => {
    let goal = first;
    while (is(goal, "meta-step", "meta-plan")) goal = steps[goal.event.causes[0]];
    return is(goal, "meta-goal") && goal.event.goal === event.goal;
  },
  repair: isEdit,
  odds: isEdit,
  "learned-events": (_, [first]) => is(first, "conclusion", "meta-step"),
  conclusion: isEdit,
  refit: isEdit,
  probe: isEdit,
  reconsider: isEdit,
  "method-change": isEdit,
  arbitration: (step, causes) =>
    step.header.model ? isAsking(step, causes) : causes.every((cause) => is(cause, "reflection", "turn")),
  trajectory: ({ event }, [first]) => is(first, "arbitration") && first.event.id === event.id - 1,
  reflection: after("trajectory"),
  turn,
  wait: (_, causes) => causes.at(-1).event.speaker === "user",
  reasoning: ({ event }, [first]) => first.event.speaker === "user" || first.event.reasoner === event.reasoner,
  belief,
};
