// What both reports are built from.
import type { Run, Stage } from "../report";
import { formatDuration } from "../units";
import { type HtmlContent, html, type Html } from "./html";

export interface PageOptions {
  /**
   * In a VS Code webview the page takes the editor's theme, and its buttons post a `PageMessage`.
   */
  readonly webview?: boolean;
  /**
   * Where a stage's source line links to, outside a webview. Without it, the line is only named.
   */
  readonly sourceUrl?: (source: NonNullable<Stage["source"]>) => string;
}

export interface PageMessage {
  readonly action: "open" | "apply" | "save-html" | "save-json";
  /** The action `open` gives an index into the report's stages. */
  readonly stage?: string;
}

export function button(action: PageMessage["action"], label: string): Html {
  return html`<button type="button" data-action="${action}">${label}</button>`;
}

export function heading(title: string, { webview }: PageOptions): Html {
  const tools =
    webview &&
    html`<div>${button("save-html", "Save as HTML")} ${button("save-json", "Save as JSON")}</div>`;
  return html`<header>
    <h1>${title}</h1>
    ${tools}
  </header>`;
}

export function answer(
  tone: "good" | "bad" | "warn" | "plain",
  [first, ...rest]: readonly string[],
  more?: HtmlContent,
): Html {
  return html`<section class="card answer ${tone}">
    <p class="lead">${first}</p>
    ${rest.map((sentence) => html`<p>${sentence}</p>`)}${more}
  </section>`;
}

export function list(sentences: readonly string[]): HtmlContent {
  return (
    sentences.length > 0 &&
    html`<ul>
      ${sentences.map((sentence) => html`<li>${sentence}</li>`)}
    </ul>`
  );
}

export function section(title: string, content: HtmlContent): HtmlContent {
  return (
    content !== false &&
    html`<section>
      <h2>${title}</h2>
      ${content}
    </section>`
  );
}

export function factsOf(run: Run): Html {
  const started = run.started.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC");
  const length = `${formatDuration(run.duration)}${run.finished ? "" : " so far, unfinished"}`;
  return html`<p class="quiet">
    <code>${run.id}</code><br />Spark ${run.sparkVersion} · ${run.user} · ${started} · ${length}
  </p>`;
}

const MOST_NARROW_COLUMNS = 5;

export interface Column {
  readonly label: HtmlContent;
  /** What names a cell where the table has no head. By default it is the label, if that is text. */
  readonly caption?: string;
  readonly kind?: "number" | "chart";
}

function captionOf(column: Column | undefined): string {
  return column?.caption ?? (typeof column?.label === "string" ? column.label : "");
}

/** Each row's first cell is its header. In a narrow panel, a row's cells wrap below that. */
export function table(
  name: string,
  columns: readonly Column[],
  rows: readonly (readonly HtmlContent[])[],
): Html {
  const cell = (content: HtmlContent, i: number): Html =>
    i === 0
      ? html`<th scope="row">${content}</th>`
      : html`<td class="${columns[i]?.kind}" data-caption="${captionOf(columns[i])}">
          ${content}
        </td>`;
  return html`<div
    class="${columns.length > MOST_NARROW_COLUMNS ? "table wide" : "table"}"
    role="region"
    aria-label="${name}"
  >
    <table>
      <thead>
        <tr>
          ${columns.map(({ label, kind }) => html`<th scope="col" class="${kind}">${label}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map(cell)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** `index` is the stage's place in the report. */
export function stageName(
  { name, source }: Stage,
  index: number,
  { webview, sourceUrl }: PageOptions,
): Html {
  if (!source) return html`${name}`;
  const place = `${source.path}:${source.line}`;
  if (webview)
    return html`<button
      type="button"
      class="link"
      title="${place}"
      data-action="open"
      data-stage="${index}"
    >
      ${name}
    </button>`;
  if (sourceUrl) return html`<a href="${sourceUrl(source)}" title="${place}">${name}</a>`;
  return html`${name}<small>${place}</small>`;
}
