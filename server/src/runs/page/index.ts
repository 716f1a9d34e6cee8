import { createHash } from "node:crypto";
import type { RunReport } from "../report";
import { comparePage } from "./compare";
import { html } from "./html";
import { localityPage } from "./locality";
import type { PageOptions } from "./parts";
import { EDITOR_THEME, LAYOUT, OWN_THEME } from "./style";

export type { PageMessage, PageOptions } from "./parts";

const WEBVIEW_SCRIPT = `
const editor = acquireVsCodeApi();
addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) editor.postMessage({ ...button.dataset });
});`;

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

export function titleOf(report: RunReport): string {
  return report.kind === "compare"
    ? `${report.a.name} and ${report.b.name}`
    : `Locality of ${report.run.name}`;
}

/** A whole document. Its policy lets it load nothing, and run only the webview's own script. */
export function reportPage(report: RunReport, options: PageOptions = {}): string {
  const style = LAYOUT + (options.webview ? EDITOR_THEME : OWN_THEME);
  const scripts = options.webview ? hashOf(WEBVIEW_SCRIPT) : "'none'";
  const body =
    report.kind === "compare" ? comparePage(report, options) : localityPage(report, options);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hashOf(style)}; script-src ${scripts}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${html`<title>${titleOf(report)}</title>`.markup}
<style>${style}</style>
</head>
<body>
<main>${body.markup}</main>${options.webview ? `<script>${WEBVIEW_SCRIPT}</script>` : ""}
</body>
</html>
`;
}

/**
 * The URL by which VS Code, or the editor that has this scheme, opens a line. `path` is absolute,
 * with forward slashes.
 */
export function editorUrl(path: string, line: number, scheme = "vscode"): string {
  return `${scheme}://file/${path.replace(/^\//, "").split("/").map(encodeURIComponent).join("/")}:${line}`;
}
