import { readSource } from "../support/files.js";
import { type DomainFile, parseDomain } from "./read-domain.js";
import { type ProblemFile, parseProblem } from "./read-problem.js";
import type { Domain } from "./syntax.js";

export function loadDomainFile(file: string): DomainFile {
  return parseDomain(readSource(file).text, file);
}

export function loadProblemFile(file: string, domain: Domain): ProblemFile {
  return parseProblem(readSource(file).text, domain, file);
}
