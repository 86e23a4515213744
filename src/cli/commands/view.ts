import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeAtomically } from "../../node/files.js";
import { pageFor } from "../../viewer/build-page.js";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

export const OPENER: string = process.env.BROWSER || (OPENERS[process.platform] ?? "xdg-open");

export async function view(
  files: readonly string[],
  { out, domain }: { readonly out?: string; readonly domain?: string },
): Promise<void> {
  const page = await pageFor(files, domain);
  // The browser reads the page after this process has ended, so it stays in the temporary folder.
  const file = out ?? join(mkdtempSync(join(tmpdir(), "midca-view-")), "trace.html");
  writeAtomically(file, page);
  console.log(file);
  if (out) return;
  spawn(OPENER, [file], { stdio: "ignore", detached: true })
    .on("error", () => console.error("No browser could be started; open that file in one."))
    .unref();
}
