/** What `data-theme` may be on a page's root element. Without it, the page follows the system. */
export const THEMES = ["light", "dark"] as const;

export type Theme = (typeof THEMES)[number];
