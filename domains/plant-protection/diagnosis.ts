import {
  Agent,
  InputError,
  loadDomain,
  type RunSetup,
  type Study,
  type StudyRun,
  type TraceEvent,
  type TrialParameters,
} from "midca-ts";

/** The garden in which each cause is the only one at work. With no drift, the gardener's model is right. */
const GARDENS: Readonly<Record<string, TrialParameters>> = {
  "wrong-operator": { drift: 1 },
  chance: { drift: 0.5 },
  "wrong-reading": { drift: 0, noise: 0.01 },
  unseen: { drift: 0, sight: 1, hidden_sprouts: 0.3 },
  outside: { drift: 0, sprouts: 0.1 },
};

async function start({ agent: kind, parameters, listeners }: RunSetup): Promise<StudyRun> {
  const domain = await loadDomain("plant-protection");
  const cause = String(parameters.cause);
  if (!Object.hasOwn(GARDENS, cause))
    throw new InputError(`cause must be one of ${Object.keys(GARDENS).join(", ")}, not ${cause}`);
  return {
    async trial({ gardens = 6, ...rest }, random) {
      const seed = random.int(2 ** 31);
      const verdicts: string[] = [];
      const listen = (event: TraceEvent): void => {
        if (event.type === "weighing" && event.verdict) verdicts.push(event.verdict);
      };
      const agent = new Agent(domain, {
        kind,
        seed,
        world: domain.createWorld({ seed, parameters: { ...GARDENS[cause], ...rest } }),
        planner: "embedded",
        metaPlanner: "embedded",
        listeners: [...listeners, listen],
      });
      for (let i = 0; i < Number(gardens); i++) {
        const problem = domain.generate?.(rest, random);
        if (problem) await agent.run(problem);
      }
      const chosen = verdicts.at(-1) ?? "none";
      const shares = [...Object.keys(GARDENS), "none"].map((each) => [`chose ${each}`, Number(each === chosen)]);
      return {
        chosen,
        right: Number(chosen === cause),
        right_at_first: Number(verdicts[0] === cause),
        ...Object.fromEntries(shares),
      };
    },
  };
}

/** Each trial is a new gardener in a few gardens with one cause of surprises. Its diagnosis is the last verdict that it reaches. */
export default {
  knownParameters: {
    ...(await loadDomain("plant-protection")).parameters,
    cause: "The one cause of surprises that is at work.",
    gardens: "How many gardens a gardener meets (6).",
  },
  start,
} satisfies Study;
