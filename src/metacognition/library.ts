import { BUILT_IN_CAUSES } from "../learning/proposers/all.js";
import type { Proposer } from "../learning/proposers/users.js";
import { InputError } from "../support/errors.js";
import type { Folder } from "../support/folder.js";
import type { EventData } from "../trace/events.js";
import type { ExpectationDefinition, OpportunityDefinition, WordDefinitions } from "../trace/records.js";
import { checkExplanation, inheriting, ownCausesIn } from "./explanations.js";
import type { Glossary } from "./introspection/read-condition.js";
import { Vocabulary } from "./introspection/vocabulary.js";
import type { MetaAction } from "./meta-action.js";
import { type MetaDomain, metaDomainOf } from "./meta-domain.js";
import {
  type MetaXpDefinition,
  type PatternDefinitions,
  type Patterns,
  patternsIn,
  patternsOf,
  ranked,
  readMetaXp,
  readTriggers,
  wordsIn,
} from "./patterns.js";
import { type RemedialMetaXp, readRemedy } from "./remedy.js";

/** What a domain's code may add to the meta level. Each part replaces what has the same name. */
export interface MetaAdditions {
  readonly words?: WordDefinitions;
  readonly expectations?: readonly ExpectationDefinition[];
  readonly opportunities?: readonly OpportunityDefinition[];
  readonly metaXps?: readonly MetaXpDefinition[];
  /** The text of a PDDL domain, whose types, predicates and operators join the meta level's own. It can use those, and any word. */
  readonly metaDomain?: string;
  /** New kinds of explanation, for Meta-XPs to name. */
  readonly proposers?: readonly Proposer[];
  /** One for each new meta-level operator. */
  readonly metaActions?: readonly MetaAction[];
}

/** What the meta level knows: its words, expectations and Meta-XPs, and its own planning domain. */
export interface MetaLibrary extends Patterns<RemedialMetaXp>, MetaDomain {
  readonly proposers: readonly Proposer[];
}

const META_DOMAIN = "meta-xps/meta-domain.pddl";

/** Reads the built-in folder, then a domain's, then what code adds. Later entries replace those of the same name. */
export function loadLibrary(
  folders: readonly Folder[],
  added: MetaAdditions,
  mentalActions: readonly string[],
  signatures: Glossary["signatures"],
): MetaLibrary {
  const files = [...folders.map(patternsIn), patternsOf(added)];
  const expectations = files.flatMap((each) => each.expectations);
  const vocabulary = new Vocabulary(
    wordsIn(expectations),
    signatures,
    ownCausesIn(files.flatMap((each) => each.metaXps)),
  );
  const { proposers = [] } = added;
  const taken = proposers.find(({ name }) => BUILT_IN_CAUSES.has(name));
  if (taken) throw new InputError(`the proposer "${taken.name}" has the name of a built-in one`);
  const triggers = readTriggers(expectations, vocabulary, mentalActions);
  const meta = metaDomainOf(
    [
      ...folders.filter((each) => each.has(META_DOMAIN)).map((each) => each.read(META_DOMAIN)),
      ...(added.metaDomain === undefined ? [] : [{ file: "metaDomain", text: added.metaDomain }]),
    ],
    vocabulary,
    added.metaActions,
  );
  const metaXps = files
    .flatMap((each) => each.metaXps)
    .map((file) => {
      checkExplanation(file, proposers);
      const metaXp = readMetaXp(file, vocabulary, triggers);
      return { ...metaXp, remedy: readRemedy(file, metaXp, { vocabulary, triggers }, meta, mentalActions) };
    });
  return {
    vocabulary,
    triggers,
    metaXps: ranked(metaXps.map((each, i) => inheriting(each, metaXps.slice(0, i)))),
    proposers,
    ...meta,
  };
}

/** The library as a trace's header has it. */
export function definitionsOf({
  vocabulary,
  triggers,
  metaXps,
}: Patterns): Required<Pick<EventData["header"], keyof PatternDefinitions>> {
  const all = [...triggers.values()];
  return {
    expectations: all.flatMap((each) => (each.kind === "expectation" ? each.data : [])),
    metaXps: [...metaXps.values()].map(({ data }) => data),
    opportunities: all.flatMap((each) => (each.kind === "opportunity" ? each.data : [])),
    words: vocabulary.definitions,
  };
}
