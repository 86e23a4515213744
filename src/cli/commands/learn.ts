import { goOver } from "../../agent/repair/recount.js";
import { fitOf, tellFit } from "../../cognition/model-fit.js";
import { predicts } from "../../learning/evidence/errors.js";
import type { Damage } from "../../learning/recordings/restore.js";
import { type RunFiles, readRuns } from "../../node/learn.js";
import { isDomainName, loadDomainWith } from "../../node/load-domain.js";
import { readSource } from "../../node/read-file.js";
import { isDefinition } from "../../pddl/read-trajectory.js";
import { toDigits } from "../../support/digits.js";
import { InputError, printable } from "../../support/errors.js";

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

export async function learn(
  model: string,
  files: readonly string[],
  { trace = [] }: { readonly trace?: readonly string[] },
): Promise<void> {
  if (files.length + trace.length === 0)
    throw new InputError("there is nothing to learn from: give a problem and its trajectory, or --trace FILE");
  const runs = [...runsIn(files), ...trace.map((file) => ({ trace: file }))];
  const domain = await loadDomainWith(isDomainName(model) ? model : { model }, {});
  const { knowledge, damage } = readRuns(domain.model, runs);
  await goOver(knowledge, domain);
  for (const line of files.length > 0 ? describeDamage(damage) : []) console.error(line);
  for (const { name } of knowledge.model.operators) {
    const repair = knowledge.repairs.find(({ operator }) => operator === name);
    const steps = knowledge.evidence.of(name).length;
    const misfit = knowledge.evidence
      .of(name)
      .filter((each) => !predicts(knowledge.model, each, knowledge.noise)).length;
    const verdict =
      steps === 0
        ? "never seen, so left as it is"
        : `${repair ? repair.change : "unchanged"} (${steps - misfit} of ${steps} steps fit)`;
    console.error(`${name}: ${verdict}`);
  }
  for (const line of tellFit(fitOf(knowledge))) console.error(printable(line));
  process.stdout.write(knowledge.modelText());
}
