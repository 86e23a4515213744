import { escapeHtml as text } from "../support/html.js";
import type { Theme } from "./themes.js";

const STYLE = `
:root { color-scheme: light dark; --faint: light-dark(#59636e, #a0a8b3); --line: light-dark(#d8dee4, #3a4048);
  --added: light-dark(#e3f6e6, #15351f); --removed: light-dark(#fde9e7, #42201f); --open: light-dark(#8a5a00, #e6b450); }
:root[data-theme="light"] { color-scheme: light; } :root[data-theme="dark"] { color-scheme: dark; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin-top: 2rem; } h3 { margin: 1.5rem 0 0; font: 600 1rem ui-monospace, monospace; }
h3 + p { margin: 0 0 .4rem; } .faint { color: var(--faint); } .untested, .ambiguous { color: var(--open); font-weight: 600; }
.advice { font-weight: 600; padding: .6rem .8rem; border-radius: 4px; } .unsure { background: light-dark(#fff4d6, #3d3012); }
code, pre { font: 13px/1.5 ui-monospace, monospace; } td, h3, p { overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; table-layout: fixed; }
th, td { text-align: left; vertical-align: top; padding: .2rem .5rem; border-bottom: 1px solid var(--line); }
th { font-weight: 600; color: var(--faint); } .added { background: var(--added); } .removed { background: var(--removed); }
pre { border: 1px solid var(--line); padding: .5rem 0; overflow-x: auto; tab-size: 4; }
@media (width < 640px) { table, tbody, tr { display: block; } th { display: none; } td { display: inline-block; border: 0; }
  tr { border-bottom: 1px solid var(--line); } }
svg { max-width: 100%; height: auto; font: 12px ui-monospace, monospace; } svg text, marker path { fill: currentColor; } svg text { text-anchor: middle; }
svg rect { fill: Canvas; stroke: currentColor; } .edge { fill: none; stroke: var(--faint); } .label { paint-order: stroke; stroke: Canvas; stroke-width: 5; }
svg .faint { fill: var(--faint); }
pre span { display: block; padding: 0 .5rem; min-width: fit-content; }`;

export function table(columns: Readonly<Record<string, string>>, rows: readonly string[]): string {
  const heads = Object.entries(columns).map(([title, width]) => `<th style="width: ${width}">${title}</th>`);
  return `<table><tr>${heads.join("")}</tr>\n${rows.join("\n")}</table>`;
}

export function section(title: string, items: readonly unknown[], body: string): string {
  return items.length > 0 ? `<h2>${title}</h2>\n${body}` : "";
}

export function rowsOf(rows: readonly (readonly unknown[])[]): string[] {
  return rows.map((cells) => `<tr>${cells.map((cell) => `<td>${text(cell)}</td>`).join("")}</tr>`);
}

/** A report as one page that needs nothing else, and runs nothing. */
export function reportPage(title: string, body: string, theme?: Theme): string {
  return `<!doctype html>
<html lang="en"${theme ? ` data-theme="${theme}"` : ""}><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${text(title)}</title><style>${STYLE}</style></head>
<body><h1>${text(title)}</h1>
${body}
</body></html>
`;
}
