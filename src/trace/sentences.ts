import { actionNameOf } from "../pddl/snaps.js";
import { sum } from "../support/collections.js";
import { listOf, plural } from "../support/prose.js";
import { reasonFor, short, tellViolations } from "./arbitration-sentences.js";
import type { TraceEvent } from "./events.js";
import type { UserInstruction } from "./inputs.js";
import { describeMental, type Sentence, tellTime } from "./mental-sentences.js";
import { describeExplanation, fillIn } from "./meta-sentences.js";
import { tellMethodRepair, tellMethodWeighing } from "./method-sentences.js";
import { tellDeath, tellRuleChanges, tellRuleWeighing } from "./open-world-sentences.js";
import type { EpisodeResult } from "./records.js";
import type { TraceStep } from "./step.js";
import { tellEvent, tellInvented, tellOdds, tellWeighing } from "./uncertainty-sentences.js";
import { valueChangesIn, withoutValues } from "./value-changes.js";
import { namesOfFacts } from "./value-sentences.js";

/** @param verb What became of the goals that it counts, if that is to be said. */
export function tally(results: readonly EpisodeResult[], verb: string = ""): string {
  const [achieved, goals, alsoMet, unknown] = (["achieved", "goals", "alsoMet", "unknown"] as const).map((field) =>
    sum(results.map((each) => each[field] ?? 0)),
  );
  if (goals + alsoMet === 0) return "no goals";
  const count =
    goals === 0
      ? plural(alsoMet, "goal")
      : `${achieved} of ${plural(goals, "goal")}${alsoMet > 0 ? ` and ${alsoMet} more` : ""}`;
  return `${count}${verb && ` ${verb}`}${unknown > 0 ? ` (${unknown} unknown)` : ""}`;
}

const DONE_TO_GOAL = {
  change: "changed",
  suspend: "suspended",
  resume: "resumed",
  drop: "dropped",
  delegate: "delegated",
  reprioritise: "reprioritised",
};
const SAID = {
  request: "asks for",
  accept: "accepts",
  refuse: "refuses",
  report: "has achieved",
  withdraw: "no longer asks for",
};

function describeInstruction(instruction: UserInstruction): string {
  switch (instruction.kind) {
    case "goal":
      return `achieve ${instruction.goal}`;
    case "operation":
      return `${instruction.operation.operation} ${instruction.operation.goal}`;
    case "fact": {
      const [value] = valueChangesIn({ added: [instruction.fact], deleted: [] });
      return value ? `${value.fluent} is set to ${value.to}` : `${instruction.fact} is made ${instruction.truth}`;
    }
    case "model":
      return "take another model";
    case "agent":
      return `go on as ${instruction.agent}`;
    case "seed":
      return `go on with the seed ${instruction.seed}`;
    case "plans": {
      const bad = instruction.plans.filter(({ isBad }) => isBad).length;
      return `${plural(instruction.plans.length - bad, "plan")} should work, and ${bad} should fail`;
    }
    case "stop":
      return "stop";
  }
}

/** Puts any event into words. */
export function describeStep({ event, header, before, after }: Omit<TraceStep, "problem">): Sentence {
  switch (event.type) {
    case "header":
      return {
        label: "agent",
        text: `${event.configuration.agent} in ${event.configuration.domain}, seed ${event.seed}`,
      };
    case "episode":
      return {
        label: "problem",
        text: `${event.problem} begins${event.earlier ? "; it is here for what the agent learned in it" : ""}`,
      };
    case "episode-end": {
      const { actions, failedActions, reason, time } = event.result;
      return {
        label: "result",
        text: `${tally([event.result])} in ${plural(actions, "action")}${failedActions > 0 ? ` (${failedActions} refused)` : ""}${time === undefined ? "" : `, by time ${tellTime(time)}`}: ${reason}`,
      };
    }
    case "mental":
      return describeMental(event, before, after);
    case "world": {
      const { step, ok, probe, look, cancel, time, running, failed, others } = event;
      const own = step
        ? `${step} was ${ok === false ? "refused" : running?.includes(step) ? "started" : "executed"}${probe ? ", as a probe" : ""}`
        : cancel
          ? `${cancel} was cancelled`
          : `the agent ${look ? "looked again" : "waited"}`;
      const gained = event.observed ? withoutValues(event.observed).added : [];
      const clauses = [
        time === undefined ? own : `${own} ${step || cancel ? "at" : "until"} ${tellTime(time)}`,
        ...(failed ? [`${listOf(failed)} failed`] : []),
        ...(others ? [`others did ${listOf(others)}`] : []),
        ...(event.view && gained.length > 0
          ? [`${listOf(gained)} came true, with a reward of ${short(event.reward ?? 0)}`]
          : []),
      ];
      return { label: "action", text: clauses.join("; ") };
    }
    case "goal-rejected":
      return { label: "goal rejected", text: `${event.goal}: ${event.reason}` };
    case "risk":
      return {
        label: "risk accepted",
        text: `${event.goal}: its plan harms a protected goal with chance ${event.harm}, and is expected to gain ${event.gain}`,
      };
    case "goal-operation":
      return {
        label: `goal ${DONE_TO_GOAL[event.operation] ?? event.operation}`,
        text: `${event.goal}${event.to ? ` to ${event.to}` : ""}: ${event.reason}`,
      };
    case "message":
      return {
        label: event.heard ? "heard" : `said to ${event.to}`,
        text: `${event.from} ${SAID[event.act] ?? event.act} ${event.goal}${event.reason ? `: ${event.reason}` : ""}`,
      };
    case "invalid-plan":
      return {
        label: "invalid plan",
        text: `${event.planner} proposed ${listOf(event.steps) || "no step"}, but ${event.reason}`,
      };
    case "skills": {
      const told = (verb: string, skills: readonly string[]): string[] =>
        skills.length > 0 ? [`${verb} ${plural(skills.length, "skill")}, such as ${skills.at(-1)}`] : [];
      return {
        label: "skills",
        text: [...told("learned", event.learned), ...told("dropped", event.dropped)].join("; "),
      };
    }
    case "arbitration":
      return {
        label: event.slow ? "slow decision" : "fast decision",
        text: `at ${event.state}, ${event.action} by ${event.solver}${event.slow && event.proposal ? ` (proposed: ${event.proposal})` : ""}: ${reasonFor(event)}`,
      };
    case "trajectory":
      return {
        label: event.kept ? "trajectory" : "overrun",
        text: `${plural(event.moves, "move")}, ${event.slowMoves} of them slow, for a reward of ${short(event.reward)}${tellViolations(event)}${event.done ? "" : `; it did not reach its end${event.kept ? "" : ", and starts again"}`}`,
      };
    case "reflection":
      return {
        label: "reflection",
        text: `replayed ${event.replayed} of its latest trajectories in ${plural(event.slowCalls, "slow call")}, and now leans to the slow solver by ${short(event.value)}`,
      };
    case "turn":
      return {
        label: event.speaker + (event.relayed ? ", relaying" : event.broken ? ", cut off" : ""),
        text: event.text,
      };
    case "wait":
      return {
        label: "wait",
        text: `the Talker waited ${Math.round(event.milliseconds)} ms for the Reasoner, since ${event.reason}`,
      };
    case "reasoning":
      return {
        label: event.kind === "failure" ? "reasoner failed" : event.kind,
        text: `${event.reasoner}: ${event.text}`,
      };
    case "belief":
      return {
        label: event.stale ? "stale belief" : "belief",
        text: `${event.reasoner}: ${
          Object.entries(event.fields)
            .map(([name, value]) => `${name} = ${JSON.stringify(value)}`)
            .join("; ") || "no change"
        }`,
      };
    case "method-change":
      return { label: "method changed", text: `plans with ${event.to} instead of ${event.from}` };
    case "expectation-failure": {
      const expected = header.expectations.find(({ name }) => name === event.expectation)?.after ?? "";
      return {
        label: "failed expectation",
        text: `${event.expectation}: after ${event.action}, ${fillIn(expected, event.bindings)} should hold, and does not`,
      };
    }
    case "unexplained-failure":
      return { label: "unexplained failure", text: `${event.expectation}: ${event.reason}` };
    case "meta-explanation":
      return { label: "Meta-XP", text: describeExplanation(event, header) };
    case "meta-goal":
      return { label: "meta goal", text: event.goal };
    case "meta-plan":
      return {
        label: "meta plan",
        text: `${event.steps.join(" ")}, by ${event.planner}${event.reused ? ", reused" : ""}`,
      };
    case "meta-step":
      return { label: "meta step", text: event.step };
    case "meta-outcome":
      return { label: `meta goal ${event.outcome}`, text: `${event.goal}: ${event.reason}` };
    case "repair":
      return {
        label: "repair",
        text: `${actionNameOf(event.repair.operator)}: ${event.repair.change}${event.repair.worldChanged ? " (the world seems to have changed)" : ""}`,
      };
    case "weighing":
      return {
        label: event.verdict ? "verdict" : "no verdict",
        text: `on ${listOf(namesOfFacts(event.facts), 3)}: ${tellWeighing(event)}`,
      };
    case "breach":
      return {
        label: "breach",
        text: `${event.step ?? "something else"} made ${event.constraint} false, which must always hold`,
      };
    case "sign": {
      const outcome =
        event.of === "loss"
          ? "is a dead end"
          : `${event.of === "gain" ? "earns" : "costs"} ${Math.abs(event.reward ?? 0)}`;
      return {
        label: event.of === "loss" ? "dead end" : "reward",
        text: `bringing about ${event.change} ${outcome}, going by ${plural(event.steps, "step")}${event.goal ? `, so ${event.goal} becomes a goal` : ""}`,
      };
    }
    case "withheld":
      return { label: "withheld", text: `${event.step} is not taken, since ${event.reason}` };
    case "conclusion":
      return { label: "conclusion", text: event.text };
    case "odds":
      return {
        label: "odds",
        text: `${event.operator}: ${event.odds.map(tellOdds).join("; ") || "chance has no part in it after all"}`,
      };
    case "learned-events":
      return { label: "learned events", text: event.events.map(tellEvent).join("; ") || "none any more" };
    case "misfit":
      return { label: "misfit", text: event.misfits.map(({ text }) => text).join("; ") };
    case "method-weighing":
      return { label: "methods weighed", text: tellMethodWeighing(event) };
    case "rule-weighing":
      return { label: "rules weighed", text: tellRuleWeighing(event) };
    case "death":
      return { label: "death", text: tellDeath(event) };
    case "refit":
      if (event.rules) return { label: "rules", text: tellRuleChanges(event.rules) };
      if (event.methods)
        return {
          label: "method repair",
          text: event.methods.map(tellMethodRepair).join(". ") || "the methods are as written again",
        };
      return event.inventions
        ? {
            label: "invention",
            text: event.inventions.map(tellInvented).join(". ") || "all that was invented is withdrawn",
          }
        : { label: "refit", text: "the model is put into the world's words" };
    case "hidden-state":
      return {
        label: "hidden state",
        text: `the steps so far are best explained with ${event.words.length > 0 ? listOf(event.words) : "no invented state"}`,
      };
    case "probe":
      return { label: "probe", text: `${listOf(event.steps) || "a wait"} ${event.purpose}` };
    case "reconsider":
      return { label: "reconsider", text: "the goals that were set aside are pending again" };
    case "knowledge":
      return { label: "knowledge", text: "the agent starts with what it learned earlier" };
    case "instruction":
      return { label: "instruction", text: describeInstruction(event.instruction) };
    case "reconfiguration":
      return { label: "reconfiguration", text: `the agent is ${event.configuration.agent}, and plans afresh` };
    case "planner-answer": {
      const { planner, result } = event;
      return {
        label: "planner's answer",
        text: `${planner}: ${result.outcome === "plan" ? plural(result.steps.length, "step") : result.outcome}`,
      };
    }
    case "no-plan":
      return {
        label: "no plan",
        text: `${listOf(event.goals)}: the planner ${event.outcome === "gave-up" ? "gave up" : "says that there is none"}`,
      };
    case "diagnosis":
      return {
        label: "diagnosis",
        text: `${listOf(event.goals)} would have a plan with more ${event.resources.join(" and ")}`,
      };
    case "evidence-grown":
      return { label: "evidence", text: `the agent has seen ${plural(event.steps, "step")} by now` };
    case "opportunity": {
      const when = header.opportunities?.find(({ name }) => name === event.opportunity)?.when ?? "its condition";
      return { label: "opportunity", text: `${event.opportunity}: ${fillIn(when, event.bindings)} holds` };
    }
    case "meta-covered":
      return { label: "failure covered", text: event.reason };
    default:
      return {
        label: (event satisfies never as TraceEvent).type,
        text: "this release does not know this kind of event",
      };
  }
}
