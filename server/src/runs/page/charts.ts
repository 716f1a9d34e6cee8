// Bars are SVG, because the page's policy allows no `style` attribute. Each stands beside its
// figure, so none is announced.
import { type HtmlContent, html, type Html } from "./html";

export interface Segment {
  /** The class that colours it. */
  readonly series: string;
  /** The share of the whole width, from 0 to 1. */
  readonly share: number;
  readonly title?: string;
}

function percent(share: number): string {
  return `${(Math.min(Math.max(share, 0), 1) * 100).toFixed(2)}%`;
}

/** Segments end to end, and an upright line at `limit`. */
export function bar(segments: readonly Segment[], limit?: number): Html {
  let start = 0;
  const rectangles = segments
    .filter(({ share }) => share > 0)
    .map(({ series, share, title }) => {
      const x = percent(start);
      start += share;
      return html`<rect class="${series}" x="${x}" width="${percent(share)}" height="100%"
        ><title>${title}</title></rect
      >`;
    });
  const line =
    limit !== undefined &&
    html`<line x1="${percent(limit)}" x2="${percent(limit)}" y1="-25%" y2="125%" />`;
  return html`<svg class="bar" aria-hidden="true">${rectangles}${line}</svg>`;
}

/** A bar for each run, on a scale that ends at `most`. */
export function pair(a: number, b: number, most = Math.max(a, b)): Html {
  const one = (series: string, value: number): Html =>
    bar([{ series, share: most > 0 ? value / most : 0 }]);
  return html`<div class="pair">${one("a", a)}${one("b", b)}</div>`;
}

export function keyed(series: string, label: HtmlContent): Html {
  return html`<span class="keyed"><span class="key ${series}"></span>${label}</span>`;
}
