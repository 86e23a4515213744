import { chmodSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { FIREFOX, launchFirefox } from "../../scripts/firefox.mjs";
import { mergeText } from "../../src/playground/page/merge.js";
import { folderWith, midca, needs, ROOT, read } from "../helpers.js";
import { sample } from "../viewer/pages.js";
import { useEveryControl } from "./crawler.js";
import { asUploads, BLOCKS, BROKEN, sharedPlayground } from "./driver.js";

const { open } = sharedPlayground();
const TOWERS = read(ROOT, "domains/blocksworld/problems/towers-1.pddl");

async function typeAt({ page }, key, text) {
  await page.focus(".cm-content");
  await page.keyboard.press(key);
  await page.keyboard.type(text);
}

test("a merge has what each side inserted, and lacks what each deleted", () => {
  const edits = fc.array(fc.constantFrom("keep", "keep", "delete", "insert"), { minLength: 30, maxLength: 30 });
  const gaps = fc.array(fc.constantFrom(" ", "\n", ") ("), { minLength: 30, maxLength: 30 });
  fc.assert(
    fc.property(edits, edits, gaps, (ours, theirs, gaps) => {
      const version = (edits, side) =>
        edits
          .map(
            (edit, i) =>
              (edit === "delete" ? "" : `w${i}x`) + gaps[i] + (edit === "insert" ? `${side}${i}${side} ` : ""),
          )
          .join("");
      const merged = mergeText(version(Array(30).fill("keep")), version(ours, "a"), version(theirs, "b"));
      for (const i of ours.keys()) {
        expect(merged.includes(`a${i}a`)).toBe(ours[i] === "insert");
        expect(merged.includes(`b${i}b`)).toBe(theirs[i] === "insert");
        if (![ours[i], theirs[i]].includes("delete")) expect(merged).toContain(`w${i}x`);
      }
    }),
    { seed: 1 },
  );
  expect(mergeText("(and (p) (q) (r))", "(and (q) (r))", "(and (p) (q) (s) (r))")).toBe("(and (q) (s) (r))");
});

test("two tabs' edits are merged: in two files, in one file at once, and when one overwrites the other", async (context) => {
  const [first, second] = [await open(context), await open(context)];
  await typeAt(first, "Control+Home", ";one\n");
  await second.tab("Problems");
  await typeAt(second, "Control+Home", ";two\n");
  await first.page.reload();
  await expect.poll(first.shown).toBe(`;one\n${BLOCKS}`);
  await first.tab("Problems");
  await expect.poll(first.shown).toBe(`;two\n${TOWERS}`);

  await Promise.all([typeAt(first, "Control+Home", ";abcdefgh\n"), typeAt(second, "Control+End", ";12345678")]);
  const both = `;abcdefgh\n;two\n${TOWERS};12345678`;
  for (const each of [first, second]) await expect.poll(each.shown).toBe(both);

  // A tab that had not yet heard of the other's edit would write such a record.
  const stale = await second.page.evaluate(() => Object.entries(localStorage)[0]);
  await typeAt(first, "Control+Home", ";late\n");
  await expect.poll(second.shown).toContain(";late");
  await second.page.evaluate(([key, json]) => localStorage.setItem(key, json.replace(";two", ";too")), stale);
  const all = `;late\n${both.replace(";two", ";too")}`;
  await expect.poll(first.shown).toBe(all);
  await second.page.reload();
  await second.tab("Problems");
  await expect.poll(second.shown).toBe(all);

  await typeAt(second, "Control+End", "9");
  await expect.poll(first.shown).toBe(`${all}9`);
  await first.page.keyboard.press("Control+z");
  expect(await first.shown()).toMatch(/^(?!;late\n;abc).*;123456789$/s);
});

test("no control discards edited text without a question, or a way back that survives a reload", async (context) => {
  const folder = folderWith({ "agent.pddl": BLOCKS, "problems/a.pddl": TOWERS, "problems/b.pddl": TOWERS });
  midca(["playground", folder, "--out", join(folder, "page.html")]);
  const { page, questions, press, type, shown } = await open(context, join(folder, "page.html"));
  // A question that is answered with no must leave the text too, so every text has to be there at the end.
  questions.answer = false;
  page.on("filechooser", () => {});
  const XP = read(ROOT, "meta-xps/poor-action-model.yaml");
  const starts = {
    "agent.pddl": `${BROKEN};`,
    "world.pddl": `${BLOCKS};`,
    "problems/a.pddl": `${TOWERS};`,
    "meta-xps/poor-action-model.yaml": `${XP}#`,
    "domain.yaml": "version: 1\n#",
  };
  await type(BROKEN);
  const key = await page.evaluate(() => localStorage.key(0));
  await press("Revert");
  const inEditors = () => page.evaluate((key) => JSON.parse(localStorage[key]).changes, key);
  const replaced = [];
  let edits = null;
  /** Notes what a control took from the editors, and edits those files anew, as from another tab. */
  const editAfter = async (control) => {
    const now = await inEditors();
    if (isDeepStrictEqual(now, edits)) return;
    for (const [path, text] of Object.entries(edits ?? {})) if (now[path] !== text) replaced.push({ control, text });
    edits = Object.fromEntries(Object.entries(starts).map(([path, text]) => [path, `${text} ${replaced.length}`]));
    await page.evaluate(
      ([key, changes]) => {
        localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), changes });
        dispatchEvent(new StorageEvent("storage"));
      },
      [key, edits],
    );
  };
  const uploads = [
    { "agent.pddl": BROKEN, "world.pddl": BLOCKS, "domain.yaml": "version: 1", "poor-action-model.yaml": XP },
    { "a.pddl": TOWERS },
    { "d.pddl": BLOCKS, "a.pddl": TOWERS },
  ];
  const { used, unreached } = await useEveryControl(page, uploads.map(asUploads), editAfter);
  expect(unreached).toEqual([]);
  for (const deep of ["Use the repaired model", "Fork and compare", "Earlier versions: Delete"])
    expect(used.join()).toContain(deep);

  await page.reload();
  await expect.poll(shown).toBe(edits["agent.pddl"]);
  await press("File");
  await press("Earlier versions…");
  const kept = await page.locator(".versions pre").allTextContents();
  expect(replaced.filter(({ text }) => !kept.includes(text)).map(({ control }) => control)).toEqual([]);
  expect(replaced.length).toBeGreaterThan(10);
});

test("replaced text comes back by Undo or after a reload, and with no room for a copy there is a question", async (context) => {
  const { page, questions, press, sees, type, shown, upload, tab } = await open(context);
  await type(BROKEN);
  await press("Revert");
  await sees(".notice", /“Revert” replaced your edits to agent\.pddl/);
  await press("Undo");
  await expect.poll(shown).toBe(BROKEN);

  await tab("Problems");
  for (const [content, reason] of [
    ["", /^p\.pddl is empty/],
    ["; to do", /^p\.pddl is neither a PDDL domain or problem/],
  ]) {
    await upload({ "p.pddl": content });
    await sees("[role=alert]", reason);
  }
  await upload({ "p.pddl": Buffer.from("\uFEFF(:init (clear é))", "utf16le") });
  await expect.poll(shown).toBe("(:init (clear é))");
  await sees(".remarks", /problems\/p\.pddl:1/);
  await tab("Believed");
  await expect.poll(shown).toBe(BROKEN);

  await press("File");
  await press("Undo all edits to blocksworld");
  await expect.poll(shown).toBe(BLOCKS);
  await page.reload();
  await press("File");
  await press("Earlier versions…");
  await press("Restore");
  await expect.poll(shown).toBe(BROKEN);
  await sees(".remarks", /problems\/p\.pddl:1/);

  await type(`${BROKEN};${"x".repeat(99)}`);
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2)
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {}
  });
  questions.answer = false;
  await press("Revert");
  expect(questions.asked.at(-1)).toMatch(/will replace your edits to agent\.pddl, and no copy can be kept/);
  await typeAt({ page }, "Control+End", "yz");
  await sees("[role=alert]", /will not survive a reload/);
  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.keyboard.type("!");
  await page.reload();
  await expect.poll(shown).toBe(`${BROKEN};${"x".repeat(99)}yz!`);
});

test("stored edits of versions 1 and 2 open, also if the domain has changed since, and newer ones are left alone", async (context) => {
  const { page, texts, press, choose, sees, type } = await open(context);
  await choose("Domain", "your-own");
  await type("; anything");
  const key = await page.evaluate(() => localStorage.key(0));
  const store = async (key, value) => {
    await page.evaluate(
      ([key, value]) => {
        localStorage.clear();
        localStorage.setItem(key, value);
      },
      [key, value],
    );
    await page.reload();
  };
  const isWhole = async () => {
    await sees(".welcome", /Kept from an earlier day/);
    expect(await texts("[aria-label=Problem] option")).toEqual(["all in turn", "1-morning"]);
  };
  await store(key, read(sample("playground-2.json")));
  await isWhole();
  await store(key, read(sample("playground-1.json")));
  await type("; anything");
  await press("Revert");
  await page.reload();
  await isWhole();
  await store("midca-playground:your-own:1", read(sample("playground-1.json")));
  await sees(".notice", /edits to domain\.yaml, problems\/2-evening\.pddl from another version of your-own/);
  await press("Use them");
  await isWhole();

  await store(key, '{"version":3}');
  await type("; anything");
  await sees("[role=alert]", /will not survive a reload.*version 3/);
  expect(await page.evaluate(() => Object.values(localStorage))).toEqual(['{"version":3}']);
});

test("in Firefox, edits survive the next midca playground and reach a second tab", async (context) => {
  needs(context, FIREFOX, "Firefox");
  const [home, other] = [folderWith({ browser: "#!/bin/sh\n" }), folderWith()];
  chmodSync(join(home, "browser"), 0o755);
  const playground = (user, ...args) => {
    const env = { HOME: user, XDG_CACHE_HOME: "", BROWSER: join(home, "browser") };
    return midca(["playground", ...args], { env }).stdout.trim();
  };
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const visit = async (file) => {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file).href);
    return page;
  };
  const sees = (page, pattern) =>
    expect.poll(() => page.$eval(".cm-content", (each) => each.textContent), { timeout: 30_000 }).toMatch(pattern);
  const file = playground(home);
  const first = await visit(file);
  await first.type(".cm-content", ";one");
  await sees(first, /^;one/);

  const second = await visit(playground(home, "mortar"));
  await second.select("[aria-label=Domain]", "blocksworld");
  await sees(second, /^;one/);
  await second.type(".cm-content", ";two");
  await first.bringToFront();
  await sees(first, /^;two;one/);
  await first.reload();
  await sees(first, /^;two;one/);

  writeFileSync(join(other, "agent.pddl"), BLOCKS);
  expect(playground(home, other)).not.toBe(file);
  expect(playground(other).startsWith(other)).toBe(true);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});
