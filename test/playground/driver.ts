import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { folderWith, midca, ROOT, read } from "../helpers.js";
import { sharedPages } from "../viewer/pages.js";

export const BLOCKS = read(ROOT, "domains/blocksworld/agent.pddl");
export const BROKEN = BLOCKS.replace("(on ?x ?y) (clear ?x) (hand-empty) (not", "(on ?x ?y) (hand-empty) (not");

export function asUploads(files) {
  return Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) }));
}

/** One built playground for a file of tests. Each `open` is a new tab of the same browser. */
export function sharedPlayground() {
  const { folder, visit } = sharedPages();

  function builtPage() {
    const file = join(folder, "playground.html");
    if (!existsSync(file)) expect(midca(["playground", "--out", file]).status).toBe(0);
    return file;
  }

  async function open(context, file = builtPage(), options = {}) {
    const { page, text, texts, inSight } = await visit(context, file, { width: 1440, ...options });
    onTestFinished(() => page.evaluate(() => localStorage.clear()));
    const questions = { asked: [], answer: true };
    page.on("dialog", (dialog) => {
      questions.asked.push(dialog.message());
      return questions.answer ? dialog.accept() : dialog.dismiss();
    });
    const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
    const choose = (label, value) => page.selectOption(`select[aria-label="${label}"]`, value);
    await choose("Speed", "full");
    return {
      page,
      text,
      texts,
      inSight,
      questions,
      press,
      choose,
      sees: (selector, pattern) => expect.poll(() => text(selector), { timeout: 30_000 }).toMatch(pattern),
      tab: (title) => page.click(`[role=tab]:has-text('${title}')`),
      type: (content) => page.fill(".cm-content", content),
      /** The editor draws only the lines that are near, so this is for short files. */
      shown: async () => (await page.locator(".cm-line").allTextContents()).join("\n"),
      upload: (files) => page.setInputFiles("[type=file]", asUploads(files)),
      async save(item) {
        await press("File");
        const [download] = await Promise.all([page.waitForEvent("download"), press(item)]);
        const file = join(folderWith(), download.suggestedFilename());
        await download.saveAs(file);
        return file;
      },
    };
  }

  return { folder, builtPage, open };
}
