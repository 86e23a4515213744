import puppeteer from "puppeteer-core";
import { onPath } from "./browser.mjs";

export const FIREFOX = onPath("firefox-esr", "firefox");

/** Playwright drives only its own build of Firefox. Puppeteer drives any, over WebDriver BiDi. */
export function launchFirefox() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: FIREFOX,
    // A user's Firefox gives each file a storage of its own. Puppeteer would turn that off.
    extraPrefsFirefox: { "security.fileuri.strict_origin_policy": true },
  });
}
