import { useLayoutEffect } from "preact/hooks";

/**
 * When the element with the focus is removed or hidden, a browser gives the focus to the page's body, and the keyboard
 * must start from the top. This gives it to the nearest region around that element, which is marked `data-region`.
 */
export function useFocusKeeper(): void {
  useLayoutEffect(() => {
    let path: HTMLElement[] = [];
    addEventListener("focusin", (event) => {
      path = event.composedPath().filter((each) => each instanceof HTMLElement);
    });
    new MutationObserver(() => {
      if (path.length === 0 || path[0].checkVisibility()) return;
      const regions = [...path, ...document.querySelectorAll<HTMLElement>(".screen, .desk")];
      regions.find((each) => "region" in each.dataset && each.checkVisibility())?.focus({ preventScroll: true });
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "class", "open"] });
  }, []);
}
