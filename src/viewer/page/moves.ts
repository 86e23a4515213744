import { useLayoutEffect } from "preact/hooks";
import type { ViewedRun } from "./run.js";

/** A way through a run, with its key and its button. */
export interface ViewerMove {
  readonly key: string;
  readonly name: string;
  readonly glyph: string;
  /** Whether it may go far, so that Back should undo it. */
  readonly isJump?: boolean;
  readonly to: (run: ViewedRun, id: number) => number;
}

export const MOVES: readonly ViewerMove[] = [
  { key: "Home", name: "First step", glyph: "|‹", isJump: true, to: () => 0 },
  { key: "Shift+ArrowLeft", name: "Previous cycle", glyph: "‹‹", to: (run, id) => run.cycleFrom(id, -1) },
  { key: "ArrowLeft", name: "Previous step", glyph: "‹", to: (_, id) => id - 1 },
  { key: "ArrowRight", name: "Next step", glyph: "›", to: (_, id) => id + 1 },
  { key: "Shift+ArrowRight", name: "Next cycle", glyph: "››", to: (run, id) => run.cycleFrom(id, 1) },
  { key: "End", name: "Last step", glyph: "›|", isJump: true, to: (run) => run.events.length },
  { key: "p", name: "Previous anomaly", glyph: "‹ !", isJump: true, to: (run, id) => run.anomalyFrom(id, -1) },
  { key: "n", name: "Next anomaly", glyph: "! ›", isJump: true, to: (run, id) => run.anomalyFrom(id, 1) },
];

// The viewer's own menus need only Up and Down, which are no moves.
const OWNS_KEYS =
  "textarea, select:not(.viewer select), dialog, [role=tab], [contenteditable], input:not([type=checkbox], [type=range])";

/** Listens to the whole page's keys, but for those that are typed into something. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const { target, key, shiftKey } = event;
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target instanceof Element && target.closest(OWNS_KEYS)) return;
      // Some keyboards need Shift for "/".
      const action = actions[shiftKey && key.length > 1 ? `Shift+${key}` : key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
