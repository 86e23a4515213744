import { basename, join, resolve } from "node:path";
import { findDomainFolder, isBuiltIn } from "../../node/load-domain.js";
import { installFolder } from "../../node/outside/locate.js";
import { playgroundPage } from "../../playground/build-page.js";
import { openPage, savePage } from "../show-page.js";

/**
 * Firefox keeps a page's storage under its path, so the path must be the same each time. A user's folder has a page of its
 * own, or the next command would take that domain from a tab that is still open.
 */
function lastingPath(domain: string | undefined): string {
  const folder = domain && resolve(findDomainFolder(domain));
  const name = folder && !isBuiltIn(folder) ? `playground-${basename(folder)}` : "playground";
  return join(installFolder({ name: "playground" }), `${name}.html`);
}

export async function playground(domain: string | undefined, { out }: { readonly out?: string }): Promise<void> {
  const page = await playgroundPage(domain);
  if (out) savePage(page, out);
  else openPage(page, lastingPath(domain));
}
