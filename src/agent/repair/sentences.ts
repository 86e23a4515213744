import type { BoundInterval } from "../../confidence/rivals.js";
import { sum } from "../../support/collections.js";
import { listOf, plural } from "../../support/prose.js";
import { tellMethodRepair } from "../../trace/method-sentences.js";
import { tellInvented } from "../../trace/uncertainty-sentences.js";
import type { LiteralReport, OperatorReport, Proof, RepairReport } from "./report.js";

const OUTCOMES: Readonly<Record<Proof["outcome"], string>> = {
  took: "the world took",
  refused: "the world refused",
  listed: "the world listed",
  omitted: "the world's list lacked",
  ended: "the world ended",
  failed: "the world failed",
  "good-plan": "a plan that should work would otherwise fail at",
  "bad-plan": "a plan that should fail now does so, at",
};

function tellInterval({ quantity, worked, refused }: BoundInterval): string {
  if (worked === undefined) return `it was refused with ${quantity} at ${refused}, and has never worked`;
  if (refused === undefined) return `it has worked with ${quantity} as far as ${worked}, and no refusal shows a bound`;
  return `the evidence puts the bound anywhere from ${worked} to ${refused > worked ? "under" : "above"} ${refused}`;
}

/** Why a literal has its status. An event's id is of use only to a reader who has the trace. */
export function grounds(literal: LiteralReport, { taken, name }: OperatorReport, isTraced: boolean): string {
  const { proof, part, change, rivals = [], test, interval } = literal;
  if (test) {
    const doubt =
      rivals.length > 0 ? `${listOf(rivals)} would fit the same steps` : tellInterval(interval as BoundInterval);
    return `${doubt}; to tell, try ${name} where ${test}`;
  }
  if (interval && !proof) return tellInterval(interval);
  if (proof) {
    const where = [proof.source, isTraced && proof.event !== undefined && `#${proof.event}`].filter(Boolean).join(", ");
    const because =
      part === "effect" && (proof.outcome === "took" || proof.outcome === "ended")
        ? change === "removed"
          ? ", and this did not follow"
          : ", and this followed"
        : "";
    return `${OUTCOMES[proof.outcome]} ${proof.step}${because}${where ? ` [${where}]` : ""}`;
  }
  if (change === "removed") return "another part does its work";
  if (change === "added")
    return taken > 0
      ? `it fits all ${plural(taken, "step")} taken, but none turned on it alone`
      : "a guess, since no step of it has worked";
  return "no step turned on it";
}

/** What was done, and why it ended. */
export function summaryOf(report: RepairReport): string {
  const { operators, misfits, corrections, actions, refused, reason, unexplained = [], areCostsUntested } = report;
  const literals = operators.flatMap((each) => each.literals);
  const count = (test: (literal: LiteralReport) => unknown): number => literals.filter(test).length;
  const changes = [
    [corrections.length, "correction"],
    [misfits.length, "misfit"],
    [report.inventions?.length ?? 0, "invention"],
    [report.methods?.length ?? 0, "repaired method"],
    [
      count(({ change }) => change) +
        operators.filter((each) => each.draftParameters !== undefined && misfits.length === 0).length,
      "change",
    ],
  ] as const;
  const missed = sum(unexplained.map(({ steps }) => steps));
  const caveats = areCostsUntested ? " Costs were not tested, since the world reports none." : "";
  const done =
    changes
      .filter(([n]) => n > 0)
      .map(([n, noun]) => plural(n, noun))
      .join(", ") || (missed > 0 ? "No change fits" : "Nothing to change");
  const kept = count(({ change }) => change !== "removed");
  const effort = actions > 0 ? `, in ${plural(actions, "action")} (${refused} refused)` : "";
  return `${done}${effort}. ${count(({ status }) => status === "confirmed")} of ${plural(kept, "literal")} confirmed.${caveats} Stopped: ${reason}.`;
}

/** What became of methods, what was invented, and what the user's limits and the world's dead ends came to, under its headings. */
export function findingsIn({
  methods = [],
  inventions = [],
  withheld = [],
  breaches = [],
  deadEnds = [],
}: RepairReport): [title: string, lines: readonly string[]][] {
  return [
    ["Methods", methods.map(tellMethodRepair)],
    ["Invented, for state that the world does not report", inventions.map(tellInvented)],
    ["Left in doubt, to keep to your limits", withheld],
    ["Dead ends, as constraints that keep a plan from them", deadEnds],
    [
      "Constraints broken unforeseen",
      breaches.map(({ step, constraint }) => `${step ?? "something else"} made ${constraint} false`),
    ],
  ];
}
