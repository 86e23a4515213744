import { readdirSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT, read } from "./helpers.js";

const [MAIN, BROWSER] = ["dist/index.d.ts", "dist/browser.d.ts"].map((file) => join(ROOT, file));
const program = ts.createProgram([MAIN, BROWSER], {
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2023,
  strict: true,
});
const checker = program.getTypeChecker();

const resolved = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const exportsOf = (entry) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));

test.each([
  ["midca-ts", MAIN],
  ["midca-ts/browser", BROWSER],
])("%s documents each export, and the manual shows each function and class", (_, entry) => {
  const isDocumented = (symbol) =>
    [symbol, resolved(symbol)].some((each) => each.getDocumentationComment(checker).length > 0);
  const undocumented = exportsOf(entry).filter((symbol) => !isDocumented(symbol));
  expect(undocumented.map(({ name }) => name)).toEqual([]);
  const pages = [
    "README.md",
    ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
  ];
  const code = pages.flatMap((page) => read(ROOT, page).match(/```[jt]s\n.*?```|`[^`\n]+`/gs) ?? []).join(" ");
  const unshown = exportsOf(entry).filter(
    (symbol) => resolved(symbol).flags & ts.SymbolFlags.Value && !new RegExp(`\\b${symbol.name}\\b`).test(code),
  );
  expect(unshown.map(({ name }) => name)).toEqual([]);
});
