import { Agent } from "../../agent/agent.js";
import { type AgentDomain, kindOf, type TrialParameters } from "../../agent/domain.js";
import type { EpisodeOptions } from "../../agent/options.js";
import { DEFAULT_ACTIONS, type ProblemSource } from "../../agent/repair/options.js";
import { WORTH } from "../../metacognition/actions/explorers.js";
import { and, type Problem } from "../../pddl/syntax.js";
import { InputError } from "../../support/errors.js";
import { Random } from "../../support/random.js";
import type { TraceEvent } from "../../trace/events.js";
import type { TraceListener } from "../../trace/recorder.js";
import { tellEvent, tellOdds } from "../../trace/uncertainty-sentences.js";
import { SEEDS } from "../../worlds/world.js";
import type { Experiment } from "../config.js";
import type { Study } from "../study.js";

/** The same episode with its goals passed over, and spent on experiments as in a repair. */
function rehearsalOf(problem: Problem, options: EpisodeOptions): [Problem, EpisodeOptions] {
  return [
    { ...problem, goal: and([]) },
    { ...options, passedOver: problem.goal, curiosity: DEFAULT_ACTIONS, rehearsal: WORTH.worthwhile },
  ];
}

/** One agent works through a problem a trial: those that the domain generates, or else its own in turn. */
export function episodesStudy(domain: AgentDomain, experiment: Experiment): Study {
  const { planner, metaPlanner, training = 0, rehearse } = experiment;
  const shelf = domain.generate ? [] : domain.problems();
  if (!domain.generate && shelf.length === 0)
    throw new InputError(`${domain.name} has neither problems nor a generate() in its domain.ts`);
  return {
    start({ agent: kind, seed, parameters: fixed, listeners: given }) {
      const world = domain.createWorld({ seed, parameters: fixed });
      let events: TraceEvent[] = [];
      const listeners: readonly TraceListener[] = domain.score ? [...given, (event) => events.push(event)] : given;
      const agent = new Agent(domain, {
        kind,
        seed,
        world,
        planner: kindOf(domain, kind).planner ?? planner,
        metaPlanner,
        listeners,
      });
      agent.cycles.metaTime = 0;
      let count = 0;
      const episodeFor = (parameters: TrialParameters, random: Random): [Problem, EpisodeOptions] => {
        const { problem, file }: ProblemSource = domain.generate
          ? { problem: domain.generate(parameters, random) }
          : shelf[count++ % shelf.length];
        // Every agent gets the same stream, so their worlds get the same seeds.
        return [problem, domain.isOutside ? { file, parameters, seed: random.int(SEEDS) } : {}];
      };
      const train = async (parameters: TrialParameters): Promise<number> => {
        let actions = 0;
        // An agent with no meta level would come out of it as it went in.
        for (let trial = 1; trial <= training && kindOf(domain, kind).settings.metacognition; trial++) {
          // A copy would count as reading every parameter.
          const own = new Proxy(parameters, {
            get: (all, name) => (name === "trial" ? trial : Reflect.get(all, name)),
          });
          const episode = episodeFor(own, new Random(seed, "training", trial));
          actions += (await agent.run(...(rehearse ? rehearsalOf(...episode) : episode))).actions;
        }
        count = 0;
        return actions;
      };
      let trained: Promise<number> | undefined;
      return {
        async trial(parameters, random) {
          trained ??= train(parameters);
          const spent = await trained;
          const [problem, options] = episodeFor(parameters, random);
          events = [];
          const earlier = agent.knowledge.versions.length;
          const {
            goals,
            achieved,
            unknown = 0,
            rejected,
            actions,
            failedActions,
            probes,
            stopped,
          } = await agent.run(problem, training > 0 ? { ...options, frozen: true } : options);
          return {
            goals,
            achieved,
            unknown,
            percent: goals === 0 ? "" : (100 * achieved) / goals,
            rejected: rejected.length,
            actions,
            failed_actions: failedActions,
            probes,
            repairs: agent.knowledge.versions.length - earlier,
            stopped,
            ...(training > 0 && { training_actions: spent }),
            ...world.measures?.(),
            ...domain.score?.({ problem, parameters, final: agent.cycles.truth, events }),
          };
        },
        model() {
          const { knowledge } = agent;
          const notes = [
            ...knowledge.odds.map((each) => `${each.operator}: ${tellOdds(each)}`),
            ...knowledge.learnedEvents.map(tellEvent),
          ];
          return knowledge.versions.length + knowledge.inventions.length + notes.length > 0
            ? knowledge.modelText() + notes.map((note) => `; ${note}\n`).join("")
            : undefined;
        },
        metaTime: () => agent.cycles.metaTime ?? 0,
        close: () => world.close?.(),
      };
    },
  };
}
