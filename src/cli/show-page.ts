import { join } from "node:path";
import open from "open";
import { claimOutputs } from "../node/outputs.js";
import { scratchFolder } from "../node/scratch.js";
import { OWNER_ONLY, writeAtomically } from "../node/write-file.js";

function write(page: string, file: string, mode?: number): void {
  writeAtomically(file, page, mode);
  console.log(file);
}

/** Writes a page that is for this user alone, and opens it in their browser. */
export function openPage(page: string, file: string): void {
  write(page, file, OWNER_ONLY);
  const { BROWSER: name } = process.env;
  open(file, name ? { app: { name } } : {}).catch(() =>
    console.error("Could not start a browser. Open that file yourself, or set BROWSER."),
  );
}

/** Writes the page that `--out` asks for. */
export function savePage(page: string, out: string): void {
  claimOutputs([{ flag: "--out", file: out, holds: "a report" }]);
  write(page, out);
}

/** Writes a page to `out`, or else opens it in the user's browser under this name. */
export function showPage(page: string, name: string, out: string | undefined): void {
  if (out) savePage(page, out);
  // The browser reads the page after this process has ended, so it stays in the temporary folder.
  else openPage(page, join(scratchFolder("midca-view-"), name));
}
