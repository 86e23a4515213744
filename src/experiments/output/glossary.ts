import type { Experiment } from "../config.js";

/** The label and meaning of each column that the built-in studies give. */
const COLUMNS: Readonly<Record<string, readonly [label: string, meaning: string]>> = {
  episode: ["Trials so far", "A trial's place in its run."],
  goals: ["Goals", "The goals of the problem."],
  achieved: ["Goals achieved", "The goals that hold at the end of a trial."],
  unknown: [
    "Goals unknown",
    "The goals that turn on facts which the agent has not seen. They do not count as achieved.",
  ],
  percent: [
    "Goals achieved (%)",
    "The share of the problem's goals that hold at the end of a trial. A trial with no goal has none.",
  ],
  rejected: ["Goals rejected", "The goals that the agent gave up as harmful."],
  actions: ["Actions", "The steps that the agent tried in a trial, refused ones included."],
  failed_actions: ["Refused actions", "The steps that the world refused."],
  probes: ["Exploring actions", "The steps that were taken to learn, and not for a goal."],
  repairs: ["Repairs", "The changes that the agent made to its model in a trial."],
  training_actions: ["Actions in training", "The steps of all the episodes before the trials."],
};
const REPAIR_COLUMNS: typeof COLUMNS = {
  restored: [
    "Models restored (share)",
    "1 if the final model behaves as the true one, along true plans and on random walks from them.",
  ],
  solved: ["Problems solved", "The domain's problems in which every goal was met."],
  last_repair_at: ["Actions until the last repair", "The steps taken before the model last changed."],
};

const LIVES_COLUMNS: typeof COLUMNS = {
  steps: ["Steps of training", "How many steps the agent has been trained for."],
  score: [
    "Score on new worlds",
    "The geometric mean of the achievements' rates in percent, after training and with learning off.",
  ],
  training_score: ["Score over all training", "The same over all the lives of the training."],
  score_so_far: ["Score so far", "The same over the lives of the training so far."],
  achievements: ["Achievements in a life", "The mean over the lives of one stage of the training."],
  lifetime: ["Steps in a life", "The mean on the new worlds."],
  lives: ["Lives in training", "How many lives the training took."],
  rules: ["Rules", "How many rules the model has."],
};

const AGENTS: Readonly<Record<string, string>> = {
  standard: "Plans once, and follows that plan.",
  metacognitive: "Reasons about its goals, and repairs its model.",
  "no-learning": "Replans and reasons about its goals, but never repairs its model.",
  random: "Takes any step that seems possible.",
};

/** What an experiment's names are shown as. */
type Wording = Pick<Experiment, "labels" | "meanings" | "study" | "domain">;

const own = <T>(record: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** A study of the user's may mean anything by these names. */
function builtIn(column: string, { study, domain }: Wording): readonly [string, string] | undefined {
  if (!domain && column !== "episode") return undefined;
  return (
    own(COLUMNS, column) ?? own(study === "repair" ? REPAIR_COLUMNS : study === "lives" ? LIVES_COLUMNS : {}, column)
  );
}

/** A label may end in the sign that joins it to a value. */
export function labelOf(column: string, wording: Wording): string {
  const given = own(wording.labels, column)?.replace(/\s*[=:]\s*$/, "");
  const words = column.replaceAll("_", " ");
  return given || builtIn(column, wording)?.[0] || (words.length > 1 ? words[0].toUpperCase() + words.slice(1) : words);
}

export function meaningOf(column: string, wording: Wording): string | undefined {
  return own(wording.meanings, column) ?? builtIn(column, wording)?.[1];
}

export function meaningOfAgent(agent: string, { meanings, domain }: Wording): string | undefined {
  return own(meanings, agent) ?? (domain ? own(AGENTS, agent) : undefined);
}

/** Such as "Drift = 0.3, Weeds = 8". */
export function tellCondition(values: Readonly<Record<string, unknown>>, wording: Wording): string {
  return Object.entries(values)
    .map(([name, value]) => `${labelOf(name, wording)} = ${value}`)
    .join(", ");
}

/** The parameters that have more than one value. */
export function variedIn(parameters: Readonly<Record<string, readonly unknown[]>>): string[] {
  return Object.keys(parameters).filter((name) => parameters[name].length > 1);
}
