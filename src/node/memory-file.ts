import type { Knowledge } from "../cognition/knowledge.js";
import { packKnowledge } from "../cognition/pack-knowledge.js";
import type { StoredKnowledge } from "../cognition/stored-knowledge.js";
import { ANY_STORED_KNOWLEDGE } from "../cognition/stored-knowledge-1.js";
import { unpackKnowledge } from "../cognition/unpack-knowledge.js";
import type { DomainFile } from "../pddl/read-domain.js";
import { type JsonFormat, readJsonFile, writeJsonFile } from "./json-file.js";

const FORMAT: JsonFormat<StoredKnowledge> = {
  format: "midca-memory",
  version: 2,
  oldest: 1,
  noun: "memory",
  schema: ANY_STORED_KNOWLEDGE,
  maxMegabytes: 400,
};

/** Writes an agent's repairs, evidence and stored plans to a versioned JSON file, atomically. */
export function saveKnowledge(knowledge: Knowledge, file: string): void {
  writeJsonFile(file, FORMAT, packKnowledge(knowledge));
}

/**
 * Reads what `saveKnowledge` wrote. If `given` has been edited since, the repairs are derived again from the evidence.
 * @throws InputError if the file is damaged, newer than this release, or about other actions and predicates.
 */
export function loadKnowledge(file: string, given: DomainFile): Knowledge {
  return unpackKnowledge(readJsonFile(file, FORMAT), given, file);
}
