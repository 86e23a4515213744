const CONTROLS = "button, select, input, textarea, summary, a[href], [role=button], [role=menuitem], [tabindex='0']";

/** Names each control that can be used now, and marks it with its name. Runs in the page. */
function markControls(selector) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const tab = document.querySelector("[role=tab][aria-selected=true]")?.textContent;
  const names = [...scope.querySelectorAll(selector)]
    .filter((each) => (each.checkVisibility() || each.matches("[type=file], [popover] *")) && !each.disabled)
    .map((each) => {
      const region = each.closest("dialog, section[aria-label], [popover], .viewer");
      const place = region?.ariaLabel ?? (region?.id || region?.className) ?? "page";
      // A run has thousands of facts and steps to click on. One of each kind stands for the rest.
      const isOneOfMany = each.matches(".viewer :not(.toolbar, .tabs) > :not(.action), .token, .remarks *, summary");
      const label = isOneOfMany
        ? `${each.localName}.${each.classList[0] ?? ""}`
        : each.ariaLabel || (each.title === "Ctrl-Enter" ? "Run" : each.textContent || each.type);
      const isOfFile = place === "Editors" && each.role !== "tab";
      each.dataset.control = `${place}${isOfFile ? ` (${tab})` : ""}: ${label.replace(/ (\S+\.(pddl|yaml)$|\(.*)/, "")}`;
      return each.dataset.control;
    });
  return [...new Set(names)];
}

/** Uses a control as a user would. A menu goes through its first options and back. False if it has gone meanwhile. Runs in the page. */
async function useControl(name) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const control = [...scope.querySelectorAll("[data-control]")].find(
    (each) => each.dataset.control === name && (each.checkVisibility() || each.matches("[popover] *")),
  );
  if (!control) return false;
  const set = async (value) => {
    control.value = value;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
  };
  const { value } = control;
  if (control.matches("select"))
    for (const each of [...[...control.options].slice(0, 2), { value }]) await set(each.value);
  else if (control.matches("textarea, input:not([type=checkbox], [type=radio])"))
    for (const each of ["2", value]) await set(each);
  else control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  return true;
}

/** Waits until the page has been at rest for two frames. Runs in the page. */
async function settle() {
  for (let calm = 0; calm < 2; calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1)
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/**
 * Uses every control of a page, also those that only others bring out, and gives their names.
 * @param uploads The sets of files to give to a file input.
 * @param afterEach Is called after each use.
 */
export async function useEveryControl(page, uploads, afterEach) {
  /** For each control, those that have brought it out. */
  const openers = new Map();
  let shown = [];
  const act = async (name, work) => {
    const result = await work();
    await page.evaluate(settle);
    await afterEach(name);
    const before = shown;
    shown = await page.evaluate(markControls, CONTROLS);
    for (const each of shown.filter((each) => !before.includes(each)).reverse())
      openers.set(each, new Set([...(openers.get(each) ?? []), name]));
    return result;
  };
  const use = async (name) => {
    if (!name.endsWith(": file")) return act(name, () => page.evaluate(useControl, name));
    for (const files of uploads) await act(name, () => page.setInputFiles("[type=file]", files));
    return true;
  };
  const reach = async (name, tried = new Set()) => {
    for (const opener of openers.get(name)) {
      if (shown.includes(name) || tried.has(opener)) continue;
      if (!openers.has(opener)) await act("reload", () => page.reload());
      else if (await reach(opener, tried.add(opener))) await use(opener);
    }
    return shown.includes(name);
  };
  await act("reload", () => {});
  const [used, unreached] = [[], []];
  for (;;) {
    const left = [...openers.keys()].filter((name) => !used.includes(name) && !unreached.includes(name));
    if (left.length === 0) return { used, unreached };
    // The last to appear are the likeliest to vanish.
    const name = left.findLast((each) => shown.includes(each)) ?? left.at(-1);
    if (!shown.includes(name) && (await page.locator("dialog[open]").count()))
      await act("reload", () => page.keyboard.press("Escape"));
    if (!(await reach(name))) unreached.push(name);
    else if (await use(name)) used.push(name);
  }
}
