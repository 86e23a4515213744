import { escapeHtml } from "../../support/html.js";
import { POINT_SCRIPT } from "./point-script.js";

const STYLE = `
:root { color-scheme: light dark; --ink: #1c2330; --paper: white; --faint: #526070; --line: #dfe3e8; --panel: #f3f5f8; --link: #0b5cad; }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e8ee; --paper: #15181e; --faint: #a2adbb; --line: #333a45; --panel: #20252e; --link: #7db8f5; } }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 68rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { line-height: 1.2; margin-bottom: .6rem; } h2 { margin: 2.4rem 0 .4rem; } h3 { margin: 1.6rem 0 .3rem; font-size: 1.05rem; } a { color: var(--link); }
p, figcaption, dl, ul { max-width: 48rem; } .note, figcaption, small { color: var(--faint); } .note, figcaption { font-size: .92rem; }
.findings, .warning { background: var(--panel); padding: .8rem 1rem; border-left: 4px solid var(--link); } .warning { border-color: #D55E00; }
figure { margin: 0 0 2rem; } .panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 320px), 1fr)); gap: .3rem 1rem; } .panels svg { width: 100%; max-width: 480px; height: auto; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: .3rem 0; font-size: .92rem; } .legend svg { margin-right: .3rem; vertical-align: middle; } .role-mark [aria-label] { cursor: pointer; }
.role-mark > [aria-label]:is(:hover, :focus) { fill-opacity: 1; } .role-mark > :focus { outline: 2px solid var(--ink); outline-offset: 1px; } .panels svg { overflow: visible; }
.table { overflow-x: auto; } table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .9rem; }
th, td { text-align: left; padding: .25rem 1rem .25rem 0; border-bottom: 1px solid var(--line); vertical-align: top; } th { border-color: var(--ink); vertical-align: bottom; line-height: 1.25; }
.number { text-align: right; } td { white-space: nowrap; } td small { display: block; line-height: 1.25; }
dl { margin: 0; } dt { font-weight: 600; margin-top: .4rem; } dt small { font-weight: normal; } dd { margin-left: 1rem; }
pre { background: var(--panel); padding: .8rem; overflow-x: auto; font-size: .85rem; border-radius: 6px; } pre.point, pre.command { white-space: pre-wrap; } pre:empty { display: none; }
pre.point { position: sticky; bottom: 0; box-sizing: border-box; max-height: 30vh; border: 1px solid var(--line); } html { scroll-padding-bottom: 32vh; }
code { white-space: nowrap; } summary { cursor: pointer; }`;

export function pageOf(title: string, body: string): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title><style>${STYLE}</style></head>
<body>
${body}
<script type="module">${POINT_SCRIPT}</script>
</body></html>
`;
}
