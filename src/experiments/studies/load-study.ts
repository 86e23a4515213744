import { existsSync } from "node:fs";
import { join } from "node:path";
import { loadDomainWith, moduleIn } from "../../node/load-domain.js";
import { loadDomainFile } from "../../node/load-pddl.js";
import type { Experiment } from "../config.js";
import { noteCommand, noteInput } from "../inputs.js";
import type { Study } from "../study.js";
import { importStudy } from "../study.js";
import { episodesStudy } from "./episodes.js";
import { livesStudy } from "./lives.js";
import { repairStudy } from "./repair.js";

export async function loadStudy(experiment: Experiment): Promise<Study> {
  const { study, domain: folder } = experiment;
  noteInput(folder ? (moduleIn(folder) ?? folder) : study);
  if (experiment.command) noteCommand(experiment.command, experiment.worldCommand ? "." : (folder as string));
  if (!folder) return importStudy(study);
  const domain = await loadDomainWith(folder, experiment);
  if (study === "episodes") return episodesStudy(domain, experiment);
  if (study === "lives") return livesStudy(domain, experiment);
  return repairStudy(
    domain,
    existsSync(join(folder, "world.pddl")) ? loadDomainFile(join(folder, "world.pddl")) : domain.model,
    experiment,
  );
}
