import type { DomainTexts } from "../../agent/build-domain.js";
import { decodeText } from "../../support/decode.js";
import { MAX_FILE_MEGABYTES, tooLarge } from "../../support/folder.js";
import type { RunData } from "../../viewer/data.js";
import { BELIEVED, META_XPS, type PlaygroundData, PROBLEMS, SETTINGS, stemOf, TRUE } from "../project.js";

export function download(name: string, parts: readonly string[]): void {
  const href = URL.createObjectURL(new Blob([...parts]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function linesOf({ events }: RunData): string[] {
  return events.map((event) => `${JSON.stringify(event)}\n`);
}

/** The page as it came, with other projects in it. */
export function pageWith(pristine: HTMLElement, data: PlaygroundData): string[] {
  (pristine.querySelector("#playground") as Element).textContent = JSON.stringify(data).replaceAll("<", "\\u003c");
  return ["<!doctype html>\n", pristine.outerHTML];
}

export function isTrace({ name }: File): boolean {
  return /\.jsonl$/i.test(name);
}

/** What some PDDL is, by its heading or else by a section that only one kind has. A draft need not parse. */
function kindOf(text: string): "domain" | "problem" | undefined {
  const code = text.replace(/;.*/g, "").toLowerCase();
  const [, heading] = code.match(/\(\s*define\s*\(\s*(domain|problem)\b/) ?? [];
  if (heading === "domain" || (!heading && /:(action|predicates)\b/.test(code))) return "domain";
  return heading || /:(init|goal)\b/.test(code) ? "problem" : undefined;
}

function isNamedModel({ name }: File): boolean {
  return /^(agent|world|true)\b/i.test(name);
}

/** Where a file may go, best first. */
function pathsFor(file: File, text: string, model: string): string[] {
  const { name } = file;
  if (!text.trim()) throw new Error(`${name} is empty, so nothing was opened`);
  if (/^domain\.ya?ml$/i.test(name)) return [SETTINGS];
  if (/\.ya?ml$/i.test(name) || name === "meta-domain.pddl") return [META_XPS + name];
  const kind = kindOf(text);
  if (!kind) throw new Error(`${name} is neither a PDDL domain or problem, YAML nor a .jsonl trace`);
  if (kind === "problem") return [`${PROBLEMS}${stemOf(name)}.pddl`];
  return isNamedModel(file) ? [/^a/i.test(name) ? BELIEVED : TRUE] : [model, BELIEVED, TRUE];
}

/** The texts of some files, by where they belong. A model that is not named as one or the other goes to `model`. */
export async function textsOf(files: readonly File[], model: string): Promise<DomainTexts> {
  const texts: Record<string, string> = {};
  for (const file of [...files.filter(isNamedModel), ...files.filter((each) => !isNamedModel(each))]) {
    if (file.size > MAX_FILE_MEGABYTES * 2 ** 20) throw tooLarge(file.name, MAX_FILE_MEGABYTES);
    const text = decodeText(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, "\n");
    const wanted = pathsFor(file, text, model);
    const free = wanted.find((path) => !(path in texts));
    if (!free) throw new Error(`${file.name} is one file too many: another of them already goes to ${wanted[0]}`);
    texts[free] = text;
  }
  return texts;
}

/** A model with problems is a domain of its own. With only one model, belief and truth begin the same. */
export function asWholeDomain(texts: DomainTexts): DomainTexts | undefined {
  const model = texts[BELIEVED] ?? texts[TRUE];
  if (model === undefined || !Object.keys(texts).some((path) => path.startsWith(PROBLEMS))) return undefined;
  return { [BELIEVED]: model, [TRUE]: model, [SETTINGS]: "version: 1\n", ...texts };
}
