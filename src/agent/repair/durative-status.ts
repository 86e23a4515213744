import type { Knowledge } from "../../cognition/knowledge.js";
import { SURE } from "../../confidence/assessment.js";
import { durationsOf } from "../../learning/durations/duration-posterior.js";
import { BUILT_IN_EXPLANATIONS } from "../../learning/proposers/all.js";
import { parseStep } from "../../logic/step.js";
import { snapOf } from "../../logic/time/happenings.js";
import { printDuration } from "../../pddl/print.js";
import { actionNameOf, isAction, momentOf, snapsOf } from "../../pddl/snaps.js";
import type { Operator } from "../../pddl/syntax.js";
import type { SourceOf } from "./literal-status.js";
import type { LiteralReport, OperatorReport } from "./report.js";

const RIVALS_NAMED = 3;

function retimed({ name, literals }: OperatorReport): LiteralReport[] {
  const moment = momentOf(name);
  return literals.map((literal) => {
    const { proof } = literal;
    const outcome = proof?.outcome === "took" ? "ended" : "failed";
    const later = proof &&
      moment !== "at start" && {
        proof: { ...proof, step: snapOf(parseStep(proof.step), "at start").text, outcome } as const,
      };
    return { ...literal, text: `(${moment} ${literal.text})`, ...later };
  });
}

function durationStatus({ name, duration = [] }: Operator, knowledge: Knowledge, sourceOf: SourceOf): LiteralReport[] {
  const { hypotheses, shares, timings } = durationsOf(knowledge.posteriorWith(BUILT_IN_EXPLANATIONS).inputs, name);
  const [written, text] = [snapsOf(knowledge.draft.domain, name)?.[0].duration ?? [], duration].map(printDuration);
  const { step, event } = timings.findLast(({ isCut }) => !isCut)?.occurrence ?? {};
  const proof = step && {
    step: step.text,
    outcome: "ended" as const,
    source: event === undefined ? undefined : sourceOf(event),
    event,
  };
  const rivals = hypotheses
    .map((each) => printDuration(each.duration))
    .filter((each, i) => each !== text && shares[i] > 1 - SURE)
    .slice(0, RIVALS_NAMED);
  const doubt = rivals.length > 0 && { status: "ambiguous" as const, rivals, test: "those come to other durations" };
  const own = { part: "duration", text, status: proof ? "confirmed" : "untested", proof, ...doubt } as const;
  return written === text
    ? [own]
    : [
        { ...own, change: "added" },
        { part: "duration", text: written, change: "removed", status: "refuted", proof },
      ];
}

/** One report for each action, from those on the operators. A durative action's has its three parts and its duration. */
export function byAction(
  reports: readonly OperatorReport[],
  knowledge: Knowledge,
  sourceOf: SourceOf,
): OperatorReport[] {
  return reports.filter(isAction).map((report) => {
    const [start] = snapsOf(knowledge.model, report.name) ?? [];
    if (!start) return report;
    const parts = reports.filter(({ name }) => actionNameOf(name) === report.name);
    const odds = parts.flatMap((each) => each.odds ?? []);
    return {
      ...report,
      ...(odds.length > 0 && { odds }),
      literals: [...durationStatus(start, knowledge, sourceOf), ...parts.flatMap(retimed)],
    };
  });
}
