import type { TrialParameters } from "../../agent/domain.js";
import { type Examination, examine } from "../../node/doctor/examine.js";
import { WorldFindings } from "../../node/doctor/findings.js";
import type { Patient } from "../../node/doctor/visit.js";
import { isDomainName, loadDomainWith, type WorldOverride } from "../../node/load-domain.js";
import { loadOpenProblem } from "../../node/load-pddl.js";
import { ProcessWorld } from "../../node/process-world.js";
import { readSource } from "../../node/read-file.js";
import { parseDraft } from "../../pddl/draft/read-draft.js";
import { sum } from "../../support/collections.js";
import { InputError, printable } from "../../support/errors.js";
import { EXIT_STATUS } from "../../support/exit-status.js";
import { plural } from "../../support/prose.js";
import { refuseUnknownParameters } from "../parameters.js";
import { paint } from "../terminal.js";

interface DoctorFlags extends WorldOverride {
  readonly model?: string;
  readonly set?: TrialParameters;
}

type Referral = Omit<Patient, "findings"> & Pick<Examination, "problems">;

async function referralOf(names: readonly string[], flags: DoctorFlags): Promise<Referral> {
  const { worldCommand, worldTimeout: timeout } = flags;
  const model = flags.model ? parseDraft(readSource(flags.model).text, flags.model).domain : undefined;
  if (worldCommand && !isDomainName(names[0]))
    return { world: new ProcessWorld(worldCommand, { timeout }), model, problems: names.map(loadOpenProblem) };
  if (names.length === 0 || /\.pddl$/i.test(names[0]))
    throw new InputError("there is no world to test: name a domain, or add --world-command CMD to a problem");
  const domain = await loadDomainWith(names[0], { ...flags, isDraft: true });
  const world = domain.isOutside && domain.createWorld();
  if (!(world instanceof ProcessWorld))
    throw new InputError(`${names[0]} has no outside world to test: its domain.yaml names no command under "world"`);
  refuseUnknownParameters(domain.name, domain.parameters, flags.set);
  return { world, model: model ?? domain.model.domain, problems: domain.problems(names.slice(1)) };
}

export async function doctorWorld(names: readonly string[], flags: DoctorFlags): Promise<void> {
  const { world, model, problems } = await referralOf(names, flags);
  if (problems.length === 0) throw new InputError("there is no problem to reset the world with: name a PDDL problem");
  const findings = new WorldFindings();
  const visits = await examine(
    { world, model, findings },
    { problems, parameters: flags.set, timeout: flags.worldTimeout },
  );
  const faults = findings.of("fault");
  for (const { severity, what, mend } of [...faults, ...findings.of("advice")])
    console.log(
      `${paint(severity === "fault" ? "red" : "yellow", severity)}: ${printable(what)}\n  ${printable(mend)}\n`,
    );
  const steps = visits.flatMap(({ moves }) => moves.filter(Boolean));
  const accepted = sum(visits.map((visit) => visit.accepted));
  const extent = `${plural(visits.length, "episode")}, with ${accepted} of ${plural(steps.length, "step")} accepted`;
  console.log(`${faults.length > 0 ? plural(faults.length, "fault") : "No fault"} found in ${extent}.`);
  if (faults.length > 0) process.exitCode = EXIT_STATUS.external;
}
