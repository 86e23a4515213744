import type { JSX } from "preact";
import { THEMES, type Theme } from "../themes.js";

const KEY = "midca-theme";

/** The theme that the user chose. Until they do, the system's holds. */
export function chosenTheme(): Theme | undefined {
  return THEMES.find((each) => each === document.documentElement.dataset.theme);
}

/** Applies the theme that was last chosen. */
export function restoreTheme(): void {
  const theme = localStorage.getItem(KEY);
  if (theme) document.documentElement.dataset.theme = theme;
}

function toggleTheme(): void {
  const shown = chosenTheme() ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const theme = shown === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  localStorage.setItem(KEY, theme);
}

export function ThemeButton(): JSX.Element {
  return (
    <button type="button" onClick={toggleTheme}>
      Theme
    </button>
  );
}
