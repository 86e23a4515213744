import { uniqueBy } from "../../support/collections.js";
import { type Diagnostic, InputError, LimitError, type Source } from "../../support/errors.js";
import { ACTION_KEYWORDS, flatText, partsIn } from "../outline.js";
import { type DomainFile, readDomain } from "../read-domain.js";
import { momentIn } from "../read-durative.js";
import { CONTINUOUS } from "../read-expression.js";
import { headOf, isList, type List, type Sexpr, wordOf } from "../sexpr.js";
import { endOf, removal, replacement, type Splice } from "../splice.js";
import { CorrectedText } from "./corrected-text.js";
import { balance, looksLikeDomain, unfence } from "./frame.js";
import { correctLookAlikes, correctPunctuation, correctTiming, declareWhatIsUsed, type Undeclared } from "./typos.js";

/** The strict reader gives up after 50 errors, so this allows for about a thousand. */
const MAX_ROUNDS = 20;
/** The most characters of a dropped part that a note quotes. */
const QUOTE_WIDTH = 70;
const NOTHING: Undeclared = { types: [], predicates: [], functions: [], parameters: new Map() };

/** All that can be understood of a draft, as a domain that passes `check`. */
export interface DraftFile extends DomainFile {
  /** Each part that was dropped or corrected, at its place in the author's file. */
  readonly corrections: readonly Diagnostic[];
  /** @internal The text as its author wrote it. `source` has the corrections in it. */
  readonly written: Source;
  /** @internal What reading had to declare. */
  readonly undeclared: Undeclared;
}

/** A model's text before any correction. */
export function writtenSource(file: DomainFile | DraftFile): Source {
  return "written" in file ? file.written : file.source;
}

export function undeclaredIn(file: DomainFile | DraftFile): Undeclared {
  return "undeclared" in file ? file.undeclared : NOTHING;
}

function holding(nodes: readonly Sexpr[], at: number): Sexpr | undefined {
  return nodes.find((node) => node.at <= at && at < endOf(node));
}

/** The least that can go for an error to go with it: a literal, a declaration, a field or a section. */
function culpritAt(definition: List, at: number): { nodes: Sexpr[]; leaves?: string } | undefined {
  const section = holding(definition.items.slice(2), at);
  // A limit that the author has set must not go for a typo in it.
  if (!section || headOf(section) === ":constraints") return undefined;
  const isAction = ACTION_KEYWORDS.includes(headOf(section) ?? "");
  const items = isList(section) && headOf(section) !== ":derived" ? section.items : [];
  const item = holding(items.slice(isAction ? 2 : 1), at);
  if (!item) return { nodes: [section] };
  const [before, after] = [items[items.indexOf(item) - 1], items[items.indexOf(item) + 1]];
  if (!isAction) return { nodes: wordOf(before) === "-" ? [before, item] : [item] };
  if (wordOf(item)?.startsWith(":"))
    return { nodes: after && !wordOf(after)?.startsWith(":") ? [item, after] : [item] };
  if (wordOf(before) === ":parameters") {
    const inner = isList(item) ? holding(item.items, at) : undefined;
    return inner ? { nodes: [inner] } : { nodes: [item], leaves: "()" };
  }
  const outer = holding(partsIn(item), at) ?? item;
  const inner = momentIn(outer) && headOf((outer as List).items[2]) === "and" ? partsIn((outer as List).items[2]) : [];
  const part = holding(inner, at) ?? outer;
  return { nodes: [part], leaves: part === item && wordOf(before)?.startsWith(":") ? "(and)" : undefined };
}

function dropFaults(corrected: CorrectedText, error: InputError): void {
  const { text, definition } = corrected;
  const lines = [0, ...[...text.matchAll(/\r\n|\r|\n/g)].map(({ 0: end, index }) => index + end.length)];
  const faults = error.diagnostics.map(({ line, column, message }) => {
    const culprit = culpritAt(definition, lines[line - 1] + column - 1);
    // Without its continuous effect, an action would be another one.
    if (!culprit || message === CONTINUOUS) throw error;
    return { ...culprit, message: message.replace(/ \(stopping after.*/, "") };
  });
  const splices = uniqueBy(faults, ({ nodes }) => nodes[0]).map(({ nodes, leaves, message }): Splice => {
    const shown = nodes.map(flatText).join(" ");
    const quoted = shown.length > QUOTE_WIDTH ? `${shown.slice(0, QUOTE_WIDTH - " ...".length)} ...` : shown;
    corrected.note(nodes[0].at, `dropped ${quoted}: ${message}`);
    return leaves ? replacement(nodes[0], leaves) : removal(text, nodes[0].at, endOf(nodes[nodes.length - 1]));
  });
  corrected.correct(splices);
}

function strictly(source: Source): DomainFile | InputError {
  try {
    return readDomain(source);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/**
 * Reads a domain leniently, also from inside Markdown. It corrects plain typos, and drops the least that it must.
 * @throws InputError if the text has no domain and no action at all.
 */
export function parseDraft(text: string, file: string = "draft.pddl"): DraftFile {
  let read = strictly({ file, text });
  if (!(read instanceof InputError)) return { ...read, written: read.source, corrections: [], undeclared: NOTHING };
  if (!looksLikeDomain(text)) throw read;
  const corrected = new CorrectedText({ file, text });
  unfence(corrected);
  correctLookAlikes(corrected);
  balance(corrected);
  correctPunctuation(corrected);
  correctTiming(corrected);
  const undeclared = declareWhatIsUsed(corrected);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    read = strictly(corrected.source);
    if (!(read instanceof InputError))
      return {
        ...read,
        written: { file, text },
        undeclared,
        corrections: corrected.notes.sort((a, b) => a.line - b.line || a.column - b.column),
      };
    dropFaults(corrected, read);
  }
  throw new LimitError(`${file}: the draft has too many faults; the limit is about 1,000`);
}
