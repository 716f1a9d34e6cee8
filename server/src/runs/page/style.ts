/**
 * The colours of a page that stands alone. The series stay apart under the common kinds of colour
 * blindness.
 */
export const OWN_THEME = `
:root {
  color-scheme: light dark;
  --font: 14px/1.5 system-ui, sans-serif;
  --mono: ui-monospace, monospace;
  --back: light-dark(#ffffff, #16181d);
  --text: light-dark(#1c2128, #e3e6eb);
  --quiet: light-dark(#59636e, #9ba4b0);
  --link: light-dark(#0b5cc4, #6cb2ff);
  --good: light-dark(#1a7f4b, #56c288);
  --warn: light-dark(#915f00, #e6b450);
  --bad: light-dark(#c4302b, #f47067);
  --blue: light-dark(#2b6fd0, #4c94f0);
  --orange: light-dark(#e08a1e, #f0a849);
}`;

export const EDITOR_THEME = `
:root {
  --font: var(--vscode-font-size)/1.5 var(--vscode-font-family);
  --mono: var(--vscode-editor-font-family);
  --back: var(--vscode-editor-background);
  --text: var(--vscode-editor-foreground);
  --quiet: var(--vscode-descriptionForeground);
  --link: var(--vscode-textLink-foreground);
  --good: var(--vscode-charts-green);
  --warn: var(--vscode-editorWarning-foreground);
  --bad: var(--vscode-charts-red);
  --blue: var(--vscode-charts-blue);
  --orange: var(--vscode-charts-yellow);
}
button { font: inherit; cursor: pointer; padding: 4px 12px; border-radius: 3px;
  color: var(--vscode-button-foreground); background: var(--vscode-button-background);
  border: 1px solid var(--vscode-button-border, transparent); }
button:hover { background: var(--vscode-button-hoverBackground); }
header button { color: var(--vscode-button-secondaryForeground); background: var(--vscode-button-secondaryBackground);
  border-color: var(--rule); }
header button:hover { background: var(--vscode-button-secondaryHoverBackground); }
button.link { padding: 0; border: 0; background: none; color: var(--link); text-align: left; text-decoration: underline; }`;

/** Below `width`, each row of these tables is a block, and each cell is named by its caption. */
function stacked(table: string, width: string): string {
  return `
@media (max-width: ${width}) {
  ${table} thead { display: none; }
  ${table} table, ${table} tbody { display: block; }
  ${table} tr { display: flex; flex-wrap: wrap; gap: 0.15em 1em; padding: 0.5em 0; border-bottom: 1px solid var(--rule); }
  ${table} tbody :is(th, td) { flex: 1 1 100%; width: auto; min-width: 0; padding: 0; border: 0; text-align: left; white-space: normal; }
  ${table} tbody th { font-weight: 600; }
  ${table} tbody td.number { flex: 0 1 7em; }
  ${table} tbody .number + td.chart { padding-left: 0; }
  ${table} td::before { content: attr(data-caption) / ""; display: block; font-size: 0.8em; color: var(--quiet); }
  ${table} td:empty::before { content: none; }
  .legend:has(+ ${table}) { display: block; }
}`;
}

export const LAYOUT = `
:root {
  --rule: var(--vscode-contrastBorder, color-mix(in srgb, var(--text) 16%, transparent));
  --tint: color-mix(in srgb, var(--text) 4%, transparent);
}
body { margin: 0; padding: 0; font: var(--font); color: var(--text); background: var(--back); overflow-wrap: anywhere; }
main { max-width: 76em; margin: auto; padding: 1.5em 1.5em 3em; }
header { display: flex; flex-wrap: wrap; gap: 0.5em 1em; align-items: center; justify-content: space-between; }
h1 { margin: 0; font-size: 1.7em; font-weight: 600; }
h2 { margin: 1.8em 0 0.4em; font-size: 1.25em; font-weight: 600; }
h3 { margin: 1.4em 0 0.3em; font-size: 1em; }
p, ul { margin: 0.35em 0; }
ul { padding-left: 1.3em; }
a { color: var(--link); }
:focus-visible { outline: 2px solid var(--vscode-focusBorder, var(--link)); outline-offset: 1px; }
code { padding: 0; font: 0.93em var(--mono); color: inherit; background: none; white-space: pre-wrap; }
small { display: block; font-size: 0.88em; }
small, .quiet, thead { color: var(--quiet); font-weight: 400; }
.lead { font-size: 1.15em; font-weight: 600; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20em, 100%), 1fr)); gap: 0 1em; }
.card { margin-top: 1em; padding: 0.7em 1.1em; border: 1px solid var(--rule); border-radius: 6px; background: var(--tint); }
.answer { border-left: 4px solid var(--tone, var(--quiet)); background: color-mix(in srgb, var(--tone, var(--quiet)) 8%, transparent); }
.good { --tone: var(--good); }
.warn { --tone: var(--warn); }
.bad { --tone: var(--bad); }
.flag { color: var(--warn); }
.figure { white-space: nowrap; }
.legend { display: none; font-size: 0.88em; }
.legend .keyed { margin-right: 0.6em; white-space: nowrap; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.4em 0.7em; border-bottom: 1px solid var(--rule); text-align: left; font-weight: 400; }
thead th { font-size: 0.88em; white-space: nowrap; }
tbody th { min-width: 10em; }
tbody tr:hover { background: var(--tint); }
td { min-width: 3em; }
.number { text-align: right; white-space: nowrap; }
.chart { width: 23%; min-width: 7em; }
thead .chart { white-space: normal; }
.number + .chart { width: 42%; padding-left: 2em; }
summary { padding: 0.25em 0; cursor: pointer; }
details[open] { margin-bottom: 1em; }
.bar { display: block; width: 100%; height: 12px; margin: 3px 0; overflow: visible; background: var(--tint); }
.pair .bar { height: 7px; margin: 2px 0; }
.faded { opacity: 0.35; }
.bar rect { fill: var(--series); }
.bar line { stroke: var(--text); stroke-width: 1.5; }
.key { display: inline-block; width: 0.75em; height: 0.75em; margin-right: 0.4em; border-radius: 2px; background: var(--series); }
.bar, .key { forced-color-adjust: none; print-color-adjust: exact; }
.a, .PROCESS_LOCAL { --series: var(--blue); }
.b, .RACK_LOCAL { --series: var(--orange); }
.NODE_LOCAL { --series: color-mix(in srgb, var(--blue) 50%, white); }
.NO_PREF { --series: color-mix(in srgb, var(--text) 40%, var(--back)); }
.ANY { --series: var(--bad); }
@media (max-width: 620px) { main { padding: 1em 0.8em 2em; } h1 { font-size: 1.4em; } }${stacked(".table", "620px")}${stacked(".wide", "980px")}`;
