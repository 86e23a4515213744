import { judgeBySteps, reportOnOperator } from "../../agent/repair/literal-status.js";
import { goOver } from "../../agent/repair/recount.js";
import type { OperatorReport } from "../../agent/repair/report.js";
import { grounds } from "../../agent/repair/sentences.js";
import { assessIn } from "../../cognition/assess.js";
import type { Knowledge } from "../../cognition/knowledge.js";
import { eventNamesIn } from "../../cognition/settings.js";
import { tellResidual } from "../../confidence/assessment.js";
import { predicts } from "../../learning/evidence/errors.js";
import type { Damage } from "../../learning/recordings/restore.js";
import { type RunFiles, readRuns } from "../../node/learn.js";
import { isDomainName, loadDomainWith } from "../../node/load-domain.js";
import { readSource } from "../../node/read-file.js";
import { isDefinition } from "../../pddl/read-trajectory.js";
import { toDigits } from "../../support/digits.js";
import { InputError, printable } from "../../support/errors.js";
import { EXIT_STATUS } from "../../support/exit-status.js";

/** A problem belongs to the trajectory after it. */
function runsIn(files: readonly string[]): RunFiles[] {
  const isProblem = files.map((file) => isDefinition(readSource(file).text));
  return files.flatMap((file, i) => {
    if (!isProblem[i]) return { trajectory: file, problem: isProblem[i - 1] ? files[i - 1] : undefined };
    if (isProblem[i + 1] === false) return [];
    throw new InputError(`${file} is a problem, but no trajectory follows it; give each trajectory after its problem`);
  });
}

function describeDamage(damage: Damage): string[] {
  const { observed, misreading, gauges, unknownSteps, filledIn, startsElsewhere, loose } = damage;
  const percent = (share: number): string => `${Number((100 * share).toPrecision(share > 0.99 ? 4 : 2))}%`;
  const [ofFalse, ofTrue] = misreading.map(percent);
  const wrong =
    ofFalse === ofTrue ? `${ofTrue} of those` : `${ofTrue} of the true ones and ${ofFalse} of the false ones`;
  const notes: [string, readonly (string | number)[]][] = [
    [
      "the readings of a value vary by",
      [...gauges].map(([name, { deviation }]) => `${toDigits(deviation, 2)} in ${name}`),
    ],
    ["steps that were not recorded", unknownSteps > 0 ? [unknownSteps] : []],
    ["static facts that the states leave out, taken from the initial state", filledIn],
    ["the first state differs from the problem's initial state in", startsElsewhere],
    ["no effect was found for some changes in", loose],
  ];
  return [
    `${percent(observed)} of the atoms are recorded, and an estimated ${wrong} are wrong`,
    ...notes.filter(([, items]) => items.length > 0).map(([note, items]) => `${note}: ${items.join(", ")}`),
  ].map((line) => `recordings: ${line}`);
}

/** An operator's changes, and then each new literal that the steps do not settle. */
function tellLearned(operator: OperatorReport, { repairs, evidence, model, noise }: Knowledge): string[] {
  const { name, literals } = operator;
  const steps = evidence.of(name);
  if (steps.length === 0) return [`${name}: never seen, so left as it is`];
  const change = repairs.find((each) => each.operator === name)?.change ?? "unchanged";
  const fitting = steps.filter((each) => predicts(model, each, noise));
  const open = literals.filter(
    ({ status, change }) => status === "ambiguous" || (status === "untested" && change === "added"),
  );
  return [
    `${name}: ${change} (${fitting.length} of ${steps.length} steps fit)`,
    ...open.map((each) => `  ${each.part} ${each.text} is ${each.status}: ${grounds(each, operator, false)}`),
  ];
}

export async function learn(
  start: string | undefined,
  files: readonly string[],
  {
    trace = [],
    report,
    json,
  }: { readonly trace?: readonly string[]; readonly report?: string; readonly json?: boolean },
): Promise<void> {
  if (files.length + trace.length === 0)
    throw new InputError(
      "there is nothing to learn from: give a problem and its trajectory, --trace FILE or --log FILE",
    );
  if (start === undefined) throw new InputError("learning from a trace needs a model first");
  if (report) throw new InputError("--report goes with --log");
  const runs = [...runsIn(files), ...trace.map((file) => ({ trace: file }))];
  const domain = await loadDomainWith(isDomainName(start) ? start : { model: start }, {});
  const { knowledge, damage } = readRuns(domain.model, runs);
  await goOver(knowledge, domain);
  const assessment = assessIn(knowledge, { events: eventNamesIn(domain.told) });
  const operators = knowledge.model.operators.map((each) =>
    reportOnOperator(each, knowledge, judgeBySteps(each, knowledge)),
  );
  const model = knowledge.modelText();
  if (assessment.failures.length > 0) process.exitCode = EXIT_STATUS.no;
  if (json)
    return console.log(JSON.stringify({ format: "midca-learn", version: 1, ...assessment, model, operators }, null, 2));
  const lines = [
    assessment.advice,
    ...(files.length > 0 ? describeDamage(damage) : []),
    ...operators.flatMap((each) => tellLearned(each, knowledge)),
    ...assessment.unexplained.map((each) => `unexplained: ${tellResidual(each)}`),
    ...assessment.excused.map((each) => `excused: ${tellResidual(each)}`),
  ];
  for (const line of lines) console.error(printable(line));
  process.stdout.write(model);
}
