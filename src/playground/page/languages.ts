import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const CONNECTIVE =
  /^(and|or|not|imply|forall|exists|when|either|probabilistic|increase|decrease|assign|scale-(up|down))$/;

/** Colours words by their form alone, so that a text which does not parse looks the same. */
const PDDL = StreamLanguage.define<{ depth: number; last: string }>({
  startState: () => ({ depth: 0, last: "" }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^;.*/)) return "comment";
    stream.match(/^([()]|[^\s();]+)/);
    const [word, last] = [stream.current().toLowerCase(), state.last];
    state.last = word;
    if (word === "(" || word === ")") {
      state.depth = Math.max(0, state.depth + (word === "(" ? 1 : -1));
      return "bracket";
    }
    if (word.startsWith(":") || word === "define") return "keyword";
    if (word.startsWith("?")) return "variableName";
    if (/^-?\.?\d/.test(word)) return "number";
    if (last === ":action" || last === ":durative-action") return "heading";
    if (last === "-") return "typeName";
    return last === "(" && CONNECTIVE.test(word) ? "operator" : "name";
  },
  indent: ({ depth }, _, { unit }) => depth * unit,
  languageData: { commentTokens: { line: ";" } },
});

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.propertyName], color: "var(--purple)" },
  { tag: tags.operator, color: "var(--orange)" },
  { tag: tags.variableName, color: "var(--blue)", whiteSpace: "pre" },
  // A line would otherwise wrap after a "?" or a "-".
  { tag: tags.name, whiteSpace: "pre" },
  { tag: [tags.typeName, tags.number, tags.string], color: "var(--green)" },
  { tag: tags.heading, fontWeight: "700" },
  { tag: tags.bracket, color: "var(--faint)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);

export function languageOf(path: string): Extension {
  return [/\.ya?ml$/i.test(path) ? yaml() : PDDL, syntaxHighlighting(COLOURS)];
}
