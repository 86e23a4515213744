import { CST, type Document, isMap, isNode, isScalar, Lexer, parseDocument } from "yaml";
import type * as z from "zod";
import { type Diagnostic, diagnose, didYouMean, InputError, messageOf, type Source } from "./errors.js";
import { lookAlikesIn } from "./look-alikes.js";
import { STRAY_BYTE, strayByteError } from "./stray-bytes.js";

/** Comments and quoted text. */
const VERBATIM = /(?:^|\s)#.*|"[^"\n]*"|'[^'\n]*'/;
const MAX_ISSUES_SHOWN = 20;

export const MAX_YAML_MEGABYTES = 1;

export type Path = readonly PropertyKey[];

/** With `plain`, what the text says, it is parsed only to place an error. */
export interface YamlSource extends Source {
  readonly plain?: unknown;
}

/** An error that already points into a YAML file, and so is not placed again. */
class PlacedError extends InputError {
  override name = "InputError";
}

/** Only the lexer can tell a comment from a "#" within a value. */
function refuseStrayBytes(source: Source): void {
  if (!source.text.includes(STRAY_BYTE)) return;
  const markers: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];
  let [offset, previous] = [0, ""];
  for (const token of new Lexer().lex(source.text)) {
    const isComment = token.startsWith("#") && previous !== CST.SCALAR;
    if (!isComment && token.includes(STRAY_BYTE)) throw strayByteError(source, offset + token.indexOf(STRAY_BYTE));
    if (!markers.includes(token)) offset += token.length;
    previous = token;
  }
}

/** A YAML file that fits its schema, and that can still point at its own lines. */
export class YamlFile<T> {
  readonly data: T;
  readonly #source: Source;
  #parsed: Document | undefined;

  constructor({ file, text, plain }: YamlSource, schema: z.ZodType<T>) {
    this.#source = { file, text: text.replace(/\r(?!\n)/g, "\n") };
    refuseStrayBytes(this.#source);
    const result = schema.safeParse(plain ?? this.#plain(), { reportInput: true });
    if (!result.success)
      throw new InputError(
        this.#blame(result.error.issues.slice(0, MAX_ISSUES_SHOWN).flatMap((issue) => this.#explain(issue, schema))),
      );
    this.data = result.data;
  }

  get #document(): Document {
    this.#parsed ??= parseDocument(this.#source.text, { prettyErrors: false, logLevel: "error" });
    return this.#parsed;
  }

  #plain(): unknown {
    const [first] = this.#document.errors;
    if (first) throw new InputError(this.#blame([diagnose(this.#source, first.pos[0], first.message)]));
    try {
      return this.#document.toJS() ?? {};
    } catch (error) {
      return this.fail([], messageOf(error));
    }
  }

  /** A look-alike where YAML needs a plain space or dash is the cause of whatever else seems wrong. In prose it is harmless. */
  #blame(errors: Diagnostic[]): Diagnostic[] {
    const { text } = this.#source;
    for (const { at, plain, message } of lookAlikesIn(text, VERBATIM)) {
      const isInProse =
        plain !== "" &&
        /[\p{L}\p{N}][.,]? ?$/u.test(text.slice(Math.max(0, at - 3), at)) &&
        /^ ?[\p{L}\p{N}]/u.test(text.slice(at + 1, at + 3));
      if (!isInProse) return [diagnose(this.#source, at, message), ...errors];
    }
    return errors;
  }

  #explain(issue: z.core.$ZodIssue, schema: z.ZodType<T>): Diagnostic[] {
    if (issue.code === "unrecognized_keys") {
      const known = issue.path.length === 0 && "shape" in schema ? Object.keys(schema.shape as object) : [];
      return issue.keys.map((key) =>
        this.#diagnose([...issue.path, key], `unknown setting "${key}"${didYouMean(key, known)}`, true),
      );
    }
    const name = issue.path.join(".");
    const given = this.#document.getIn(issue.path, true);
    const wantsNoText = issue.code !== "invalid_type" || ["number", "int", "boolean"].includes(issue.expected);
    const isQuoted =
      wantsNoText &&
      issue.code !== "invalid_format" &&
      isScalar(given) &&
      given.type?.startsWith("QUOTE") &&
      /^(-?[\d.]+|true|false)$/.test(String(given.value));
    if (isQuoted)
      return [this.#diagnose(issue.path, `${name}: the quotes make this text; write ${given.value} without them`)];
    const missing = issue.path.length > 0 && !this.#document.hasIn(issue.path);
    return [
      this.#diagnose(issue.path, missing ? `"${name}" is missing` : `${name ? `${name}: ` : ""}${issue.message}`),
    ];
  }

  #diagnose(path: Path, message: string, atKey: boolean = false): Diagnostic {
    for (let length = path.length; length > 0; length--) {
      const parent = this.#document.getIn(path.slice(0, length - 1), true);
      const pair = isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(path[length - 1]))
        : undefined;
      const node = pair ? (atKey ? pair.key : pair.value) : this.#document.getIn(path.slice(0, length), true);
      if (isNode(node) && node.range) return diagnose(this.#source, node.range[0], message);
    }
    return diagnose(this.#source, 0, message);
  }

  fail(path: Path, message: string): never {
    throw new PlacedError(this.#blame([this.#diagnose(path, message)]));
  }

  mustBeOneOf(path: Path, name: string, what: string, known: readonly string[]): void {
    if (!known.includes(name))
      this.fail(
        path,
        `"${name}" is not a known ${what}${didYouMean(name, known) || `; there are: ${known.join(", ") || "none"}`}`,
      );
  }

  /** Interprets a value of the file, and places any error in it at that value. */
  within<R>(path: Path, read: () => R): R {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof PlacedError) throw error;
      return this.fail(path, error.diagnostics[0]?.message ?? error.message);
    }
  }
}
