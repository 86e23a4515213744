// Finds a domain in whatever surrounds it, and makes its parentheses balance. Sections and an action's fields have
// fixed depths, so each ends at the latest where the next begins.

import { maxBy } from "../../support/collections.js";
import { ACTION_KEYWORDS } from "../outline.js";
import { insertion, removal, type Splice } from "../splice.js";
import type { CorrectedText } from "./corrected-text.js";

/** The tokens of `(define (domain NAME)`, and the place of the name among them. */
const HEADER = { length: 6, name: 4 };

interface Token {
  readonly at: number;
  readonly end: number;
  readonly text: string;
}

const FENCED = /^[ \t]*(`{3,}|~{3,}).*(?:\r\n?|\n)([\s\S]*?)(?:^[ \t]*\1.*$|(?![\s\S]))/dgm;
const DOMAIN = /\(\s*define\s*\(\s*domain\b/i;
const ACTION = /\(\s*:(durative-)?action\s/gi;
const FIELD = /^:(param|precond|effect|duration$|cond)/;

export function looksLikeDomain(text: string): boolean {
  const code = text.replace(/;.*/g, "");
  return DOMAIN.test(code) || code.search(ACTION) >= 0;
}

/** Keeps the fence with the fullest definition, the latest of equals, and any fences of loose actions. */
export function unfence(corrected: CorrectedText): void {
  const { text } = corrected;
  const fences = [...text.matchAll(FENCED)].filter(([, , body]) => looksLikeDomain(body));
  if (fences.length === 0) return;
  const whole = fences.filter(([, , body]) => DOMAIN.test(body));
  const best = maxBy(whole.toReversed(), ([, , body]) => body.match(ACTION)?.length ?? 0);
  const cuts: Splice[] = [];
  let from = 0;
  for (const fence of fences) {
    if (whole.includes(fence) && fence !== best) {
      corrected.note(fence.index, "dropped another definition of the domain");
      continue;
    }
    const [start, end] = fence.indices?.[2] ?? [0, 0];
    cuts.push({ from, to: start, text: "" });
    from = end;
  }
  corrected.correct([...cuts, { from, to: text.length, text: "" }]);
}

function tokensOf(text: string): Token[] {
  return [...text.matchAll(/;[^\r\n]*|[()]|[^\s\u200B\p{Cc}();]+/gu)]
    .filter(([word]) => word[0] !== ";")
    .map(({ 0: word, index }) => ({ at: index, end: index + word.length, text: word.toLowerCase() }));
}

/** The depth after each token. */
function depthsOf(tokens: readonly Token[]): number[] {
  let depth = 0;
  return tokens.map(({ text }) => {
    depth += Number(text === "(") - Number(text === ")");
    return depth;
  });
}

/** Cuts a list of tokens before each one that starts something. */
function splitAt(tokens: readonly Token[], starts: (token: Token, i: number) => boolean): Token[][] {
  const runs: Token[][] = [[]];
  tokens.forEach((token, i) => {
    if (starts(token, i)) runs.push([]);
    runs[runs.length - 1].push(token);
  });
  return runs;
}

class Balancer {
  readonly splices: Splice[] = [];

  constructor(private readonly corrected: CorrectedText) {}

  /** Returns the tokens after the section's end. */
  section(tokens: readonly Token[]): readonly Token[] {
    const depths = depthsOf(tokens);
    const close = depths.indexOf(0);
    const isAction = ACTION_KEYWORDS.includes(tokens[1].text);
    const isSound = !isAction || tokens.every(({ text }, i) => !FIELD.test(text) || (depths[i] === 1 && i < close));
    // A part that is closed too soon leaves its last lists outside the action.
    if (close >= 0 && isSound && !(isAction && tokens[close + 1]?.text === "(")) return tokens.slice(close + 1);
    const name = isAction ? `the action "${tokens[2]?.text}"` : `"${tokens[1].text}"`;
    this.corrected.note(tokens[0].at, `balanced the parentheses of ${name}`);
    const last = tokens.findLastIndex(({ text }) => text === ")");
    const own = last > 1 && isAction ? tokens.slice(0, last + 1) : tokens;
    const fields = isAction ? splitAt(own.slice(1), ({ text }) => FIELD.test(text)) : [own.slice(1)];
    for (const field of fields) this.#close(field);
    this.splices.push(insertion(own[own.length - 1].end, ")"));
    return tokens.slice(own.length);
  }

  #close(tokens: readonly Token[]): void {
    let depth = 0;
    for (const { at, end, text } of tokens) {
      if (text === ")" && depth === 0) this.splices.push({ from: at, to: end, text: "" });
      else depth += Number(text === "(") - Number(text === ")");
    }
    this.splices.push(insertion(tokens[tokens.length - 1].end, ")".repeat(depth)));
  }

  drop(tokens: readonly Token[]): void {
    if (tokens.length === 0) return;
    const { corrected } = this;
    const isStray = tokens.every(({ text }) => text === ")");
    corrected.note(tokens[0].at, isStray ? 'dropped a ")" that closes nothing' : "dropped text that is in no section");
    this.splices.push(removal(corrected.text, tokens[0].at, tokens[tokens.length - 1].end));
  }
}

/** Leaves one `(define (domain ...) ...)` with nothing but sections in it. */
export function balance(corrected: CorrectedText): void {
  const all = tokensOf(corrected.text);
  const defines = all.flatMap(({ text }, i) => (text === "define" && all[i - 1]?.text === "(" ? i - 1 : []));
  const start = defines.find((i) => all[i + 3]?.text === "domain");
  const first = start ?? all.findIndex(({ text }) => ACTION_KEYWORDS.includes(text));
  const stop = defines.find((i) => i > first) ?? all.length;
  const tokens = all.slice(start ?? 0, stop);
  const opensSection = ({ text }: Token, i: number): boolean =>
    text === "(" && tokens[i + 1]?.text[0] === ":" && !FIELD.test(tokens[i + 1].text);
  const [head, ...sections] = splitAt(tokens, opensSection);
  const balancer = new Balancer(corrected);
  balancer.drop(all.slice(0, start ?? 0));
  balancer.drop(all.slice(stop));
  let rest: readonly Token[] = head;
  if (start !== undefined && /^\( define \( domain [^\s()]+ \)/.test(head.map(({ text }) => text).join(" ")))
    rest = head.slice(HEADER.length);
  else {
    const at = (sections[0] ?? head)[0]?.at ?? 0;
    corrected.note(at, 'added "(define (domain NAME)"');
    balancer.splices.push(
      insertion(
        at,
        `(define (domain ${(start !== undefined && /^\w[\w-]*$/.exec(head[HEADER.name]?.text ?? "")?.[0]) || "draft"})\n`,
      ),
    );
  }
  for (const section of sections) {
    balancer.drop(rest);
    rest = balancer.section(section);
  }
  const close = depthsOf(rest).indexOf(-1);
  balancer.drop(close < 0 ? rest : rest.slice(0, close));
  balancer.drop(close < 0 ? [] : rest.slice(close + 1));
  if (close < 0) {
    const { at } = tokens[0];
    if (start !== undefined && !corrected.notes.at(-1)?.message.startsWith("balanced"))
      corrected.note(at, "closed the definition");
    balancer.splices.push(insertion(corrected.text.length, `${corrected.text.endsWith("\n") ? "" : "\n"})\n`));
  }
  corrected.correct(balancer.splices);
}
