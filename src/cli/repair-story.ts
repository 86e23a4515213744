import type { OperatorReport, RepairReport } from "../agent/repair/report.js";
import { findingsIn, grounds, summaryOf } from "../agent/repair/sentences.js";
import { tellResidual } from "../confidence/assessment.js";
import { printable } from "../support/errors.js";
import { tellEvent, tellOdds } from "../trace/uncertainty-sentences.js";
import { paint } from "./terminal.js";

/** Literals are padded to line up, but not to the width of a very long one. */
const WIDEST = 48;

const MARKS = { added: ["+", "green"], removed: ["-", "red"], kept: ["?", "yellow"] } as const;

function tellOperator(operator: OperatorReport, isTraced: boolean): string[] {
  const { name, parameters, draftParameters, literals, taken } = operator;
  const changed = literals.filter(({ change, status }) => change || status === "ambiguous");
  const width = Math.min(WIDEST, Math.max(0, ...changed.map(({ part, text }) => part.length + text.length + 1)));
  const kept = (status: string): string[] => {
    const own = literals.filter((each) => each.status === status && !each.change);
    const parts = (["duration", "precondition", "effect"] as const).flatMap((part) => {
      const texts = own.filter((each) => each.part === part).map(({ text }) => text);
      return texts.length > 0 ? `${part}${part === "duration" ? "" : "s"} ${texts.join(" ")}` : [];
    });
    return parts.length > 0
      ? [paint(status === "untested" ? "yellow" : "gray", printable(`    ${status}: ${parts.join("; ")}`))]
      : [];
  };
  return [
    paint("bold", printable(`  ${name} (${parameters})`)) +
      printable(
        `${draftParameters === undefined ? "" : `, was (${draftParameters})`}${taken === 0 && operator.refused > 0 ? ": no step of it worked" : ""}`,
      ),
    ...changed.map((literal) => {
      const [mark, colour] = MARKS[literal.change ?? "kept"];
      const line = `    ${mark} ${`${literal.part} ${literal.text}`.padEnd(width)}`;
      return `${paint(colour, printable(line))}  ${literal.status}: ${printable(grounds(literal, operator, isTraced))}`;
    }),
    ...kept("confirmed"),
    ...kept("untested"),
    ...(operator.odds ?? []).map((each) => printable(`    odds: ${tellOdds(each)}`)),
  ];
}

/** A repair's report, for the terminal. */
export function tellRepair(report: RepairReport, isTraced: boolean): string {
  const { corrections, misfits, operators, problems, alternatives } = report;
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [paint("bold", title), ...lines, ""] : [];
  const plain = (lines: readonly string[]): string[] => lines.map((line) => printable(`  ${line}`));
  return [
    paint("bold", printable(report.advice)),
    "",
    ...section(
      "Reading",
      plain(corrections.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`)),
    ),
    ...section("Vocabulary", plain(misfits.map(({ text, remedy }) => `${text}: ${remedy}`))),
    ...section(
      "Operators",
      operators.flatMap((each) => tellOperator(each, isTraced)),
    ),
    ...section("Unexplained", plain(report.unexplained.map(tellResidual))),
    ...section("Steps that are not the model's fault", plain(report.excused.map(tellResidual))),
    ...findingsIn(report).flatMap(([title, lines]) => section(title, plain(lines))),
    ...section("Events", plain(report.events?.map(tellEvent) ?? [])),
    ...section("Equally small repairs that also fit", plain(alternatives.map((edits) => edits.join("; ")))),
    ...section(
      "Goals not met",
      plain(
        problems.filter(({ solved }) => solved === false).map(({ name, file, reason }) => `${file ?? name}: ${reason}`),
      ),
    ),
    paint("bold", printable(summaryOf(report))),
    "",
  ].join("\n");
}
