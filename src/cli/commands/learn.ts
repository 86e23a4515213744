import { predicts } from "../../learning/repair/repair.js";
import type { RecordedRun } from "../../node/learn.js";
import { learn as learnFrom } from "../../node/learn.js";
import { loadDomainFile } from "../../node/load-pddl.js";
import { InputError } from "../../support/errors.js";

export function learn(
  model: string,
  files: readonly string[],
  { trace = [] }: { readonly trace?: readonly string[] },
): void {
  if (files.length % 2 === 1)
    throw new InputError(`${files.at(-1)} has no partner: give each trajectory after its problem`);
  if (files.length + trace.length === 0)
    throw new InputError("there is nothing to learn from: give a problem and its trajectory, or --trace FILE");
  const pairs = files.flatMap((problem, i): RecordedRun[] =>
    i % 2 === 0 ? [{ problem, trajectory: files[i + 1] }] : [],
  );
  const knowledge = learnFrom(loadDomainFile(model), [...pairs, ...trace.map((file) => ({ trace: file }))]);
  for (const { name } of knowledge.model.operators) {
    const repair = knowledge.repairs.find(({ operator }) => operator === name);
    const steps = knowledge.evidence.of(name).length;
    const misfit = knowledge.evidence.of(name).filter((each) => !predicts(knowledge.model, each)).length;
    const verdict =
      steps === 0
        ? "never seen, so left as it is"
        : `${repair ? repair.change : "unchanged"} (${steps - misfit} of ${steps} steps fit)`;
    console.error(`${name}: ${verdict}`);
  }
  process.stdout.write(knowledge.modelText());
}
