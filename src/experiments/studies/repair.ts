import { Agent } from "../../agent/agent.js";
import type { AgentDomain } from "../../agent/domain.js";
import { Knowledge } from "../../cognition/knowledge.js";
import { differences } from "../../learning/posterior/differences.js";
import { type DomainFile, parseDomain } from "../../pddl/read-domain.js";
import { rewriteDomain, withOperator } from "../../pddl/rewrite.js";
import type { Domain } from "../../pddl/syntax.js";
import { didYouMean, InputError } from "../../support/errors.js";
import type { TraceEvent } from "../../trace/events.js";
import type { Experiment } from "../config.js";
import type { Study } from "../study.js";
import { examinerFor } from "./examiner.js";
import { FLAW_KINDS, flawsOf } from "./flaws.js";

/** Each trial gives a fresh agent the true model with seeded flaws, and has it work through the domain's problems. */
export async function repairStudy(domain: AgentDomain, truth: DomainFile, experiment: Experiment): Promise<Study> {
  const problems = domain.problems().map(({ problem }) => problem);
  if (problems.length === 0) throw new InputError(`the repair study needs problems, and ${domain.name} has none`);
  for (const kind of (experiment.parameters.flaw ?? experiment.series.flaw ?? ["(none)"]).map(String)) {
    if (!FLAW_KINDS.includes(kind))
      throw new InputError(
        `the repair study's parameter "flaw" cannot be ${kind}${didYouMean(kind, FLAW_KINDS) || `; it can be: ${FLAW_KINDS.join(", ")}`}`,
      );
  }
  const behavesTruly = await examinerFor(truth.domain, problems);
  const own = truth.domain.operators.filter(
    ({ name }) => !domain.told.events.some(({ operator }) => operator === name),
  );
  const { planner, metaPlanner } = experiment;

  return {
    start({ agent: kind, seed, listeners }) {
      let metaTime = 0;
      return {
        async trial({ flaw, flaws = 1 }, random) {
          // Each flaw goes into another operator, and one that changes no behaviour is passed over.
          let flawed: Domain = truth.domain;
          const injected = new Map<string, string>();
          for (const operator of random.shuffle(flawsOf(String(flaw), truth.domain, own))) {
            if (injected.size >= Number(flaws)) break;
            if (injected.has(operator.name) || behavesTruly(withOperator(truth.domain, operator))) continue;
            flawed = withOperator(flawed, operator);
            injected.set(
              operator.name,
              `${operator.name}: ${differences(own.find(({ name }) => name === operator.name) ?? operator, operator).join("; ")}`,
            );
          }
          if (injected.size === 0) return undefined;

          const counts = { actions: 0, failed_actions: 0, last_repair_at: 0 };
          const count = (event: TraceEvent): void => {
            if (event.type === "world" && event.step) counts.actions++;
            if (event.type === "world" && event.ok === false) counts.failed_actions++;
            if (event.type === "repair") counts.last_repair_at = counts.actions;
          };
          const knowledge = new Knowledge(parseDomain(rewriteDomain(truth, flawed)));
          const agent = new Agent(domain, {
            kind,
            seed,
            planner,
            metaPlanner,
            knowledge,
            listeners: [...listeners, count],
          });
          agent.cycles.metaTime = 0;
          let solved = 0;
          for (const problem of problems) solved += Number((await agent.run(problem)).stopped === "achieved");
          metaTime += agent.cycles.metaTime;
          await agent.close();
          return {
            injected: [...injected.values()].join("; "),
            restored: Number(behavesTruly(knowledge.model)),
            solved,
            ...counts,
            repairs: knowledge.repairs.length,
          };
        },
        metaTime: () => metaTime,
      };
    },
  };
}
