import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { copyOf, folderWith, GARDEN, MIDCA, midca, needsProgram, ROOT, read } from "./helpers.js";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

// A block under "<!-- tested -->" is run. In JavaScript, a comment after console.log is what it must print.
const examples = PAGES.flatMap((page) =>
  [
    ...read(ROOT, page).matchAll(
      /<!-- tested(?: with (\S+))?(?: in (\S+))?(?: as (\S+))? -->\n```(\w+)\n([\s\S]*?)```/g,
    ),
  ].map(([, program, domain, file, language, code]) => ({ page, program, domain, file, language, code })),
);

function project() {
  const cwd = folderWith();
  for (const name of ["domains", "examples"]) cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  for (const [target, link] of [
    [ROOT, "node_modules/midca-ts"],
    [MIDCA, "bin/midca"],
  ]) {
    mkdirSync(dirname(join(cwd, link)), { recursive: true });
    symlinkSync(target, join(cwd, link));
  }
  return {
    cwd,
    encoding: "utf8",
    env: { ...process.env, PATH: join(cwd, "bin") + delimiter + process.env.PATH, MIDCA_FAST_DOWNWARD: "none" },
  };
}

test.for(examples)("the $language example in $page works", ({ program, domain, file, language, code }, context) => {
  if (program) needsProgram(context, program);
  let result = {};
  if (file) {
    const cwd = copyOf(domain ? join(ROOT, "domains", domain) : GARDEN);
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), code);
    result = midca(
      file === "experiment.yaml" ? ["experiment", file, "--out", "out"] : ["run", ".", "--meta-planner", "embedded"],
      { cwd },
    );
  } else if (language === "sh") result = spawnSync("sh", ["-ec", code], project());
  else {
    const options = project();
    if (code.includes("garden.jsonl")) midca(["run", "plant-protection", "--trace", "garden.jsonl"], options);
    result = spawnSync(process.execPath, ["--input-type=module", "-e", code], options);
    expect(result.stdout.trim().split("\n"), result.stderr).toEqual(
      [...code.matchAll(/console\.log.* \/\/ (.*)/g)].map((match) => match[1]),
    );
  }
  expect(result.status, result.stderr).toBe(0);
});

test.each(PAGES)("each mark in %s stands right above its block, or the block would go untested", (page) => {
  expect(read(ROOT, page).match(/^<!-- (tested|tutorial).*\n(?!```)/gm)).toBeNull();
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const links = [...read(ROOT, page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map((match) => match[1]);
  expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
});

test.each(PAGES)("the links of %s name headings that exist", (page) => {
  const anchorsOf = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...read(ROOT, page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)];
  const broken = links.filter(
    ([, file, anchor]) => !anchorsOf(file ? join(ROOT, dirname(page), file) : join(ROOT, page)).includes(anchor),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the tutorial can be followed from start to end", () => {
  const options = project();
  const blocks = [
    ...read(ROOT, "docs/tutorial.md").matchAll(/<!-- tutorial( prints)?(?: as (\S+))? -->\n```\w+\n([\s\S]*?)```/g),
  ];
  expect(blocks).toHaveLength(read(ROOT, "docs/tutorial.md").split("```").length >> 1);
  let output = "";
  for (const [, prints, file, code] of blocks) {
    if (file) {
      mkdirSync(dirname(join(options.cwd, file)), { recursive: true });
      writeFileSync(join(options.cwd, file), code);
    } else if (prints) for (const line of code.trim().split("\n")) expect(output).toContain(line);
    else {
      const { status, stdout, stderr } = spawnSync("sh", ["-ec", code], options);
      expect(status, stderr).toBe(0);
      output = stdout;
    }
  }
});

test.each([
  ["the demo", ["run", "plant-protection", "--meta-planner", "embedded"], "stdout"],
  ["that repair", ["repair", join(ROOT, "examples/hidden-state")], "stderr"],
])("the README's excerpt is what %s prints", (name, args, stream) => {
  const excerpt = read(ROOT, "README.md").split(`<!-- ${name} prints -->\n\`\`\`text\n`)[1].split("```")[0];
  const flat = (text) => text.replace(/\s+/g, " ").trim();
  let rest = flat(midca(args)[stream]);
  for (const piece of excerpt.split(/\n|\.\.\.\)?/).map(flat)) {
    expect(rest).toContain(piece);
    rest = rest.slice(rest.indexOf(piece) + piece.length);
  }
});
