import { Agent } from "../../agent/agent.js";
import { type AgentDomain, kindOf } from "../../agent/domain.js";
import { InputError } from "../../support/errors.js";
import type { TraceEvent } from "../../trace/events.js";
import type { TraceListener } from "../../trace/recorder.js";
import { tellEvent, tellOdds } from "../../trace/uncertainty-sentences.js";
import type { Experiment } from "../config.js";
import type { Study } from "../study.js";

/** One agent works through a problem a trial: those that the domain generates, or else its own in turn. */
export function episodesStudy(domain: AgentDomain, { planner, metaPlanner }: Experiment): Study {
  const shelf = domain.generate ? [] : domain.problems().map(({ problem }) => problem);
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
      return {
        async trial(parameters, random) {
          const problem = domain.generate?.(parameters, random) ?? shelf[count++ % shelf.length];
          events = [];
          const earlier = agent.knowledge.versions.length;
          const { goals, achieved, rejected, actions, failedActions, probes, stopped } = await agent.run(problem);
          return {
            goals,
            achieved,
            percent: goals === 0 ? 100 : (100 * achieved) / goals,
            rejected: rejected.length,
            actions,
            failed_actions: failedActions,
            probes,
            repairs: agent.knowledge.versions.length - earlier,
            stopped,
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
          return knowledge.versions.length + notes.length > 0
            ? knowledge.modelText() + notes.map((note) => `; ${note}\n`).join("")
            : undefined;
        },
        metaTime: () => agent.cycles.metaTime ?? 0,
      };
    },
  };
}
