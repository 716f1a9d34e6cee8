import { cacheSizeText } from "../caches";
import {
  type ComparedRun,
  type ComparedStage,
  type CompareReport,
  type Metric,
  METRICS,
  type Metrics,
} from "../report";
import { formatChange, formatValue } from "../units";
import { keyed, pair } from "./charts";
import { type HtmlContent, html, type Html } from "./html";
import {
  answer,
  type Column,
  factsOf,
  heading,
  list,
  type PageOptions,
  section,
  stageName,
  table,
} from "./parts";

const TONES: Record<CompareReport["verdict"]["outcome"], Parameters<typeof answer>[0]> = {
  helped: "good",
  hurt: "bad",
  mixed: "warn",
  "not-comparable": "warn",
  "no-difference": "plain",
  "not-tested": "plain",
};

const ALL = Object.keys(METRICS) as Metric[];
const CHARTED: readonly Metric[] = ["duration", "shuffleWrite", "shuffleRead"];

const FIGURES: readonly Column[] = [
  { label: "Metric" },
  { label: keyed("a", "A"), caption: "A", kind: "number" },
  { label: keyed("b", "B"), caption: "B", kind: "number" },
  { label: "Change", kind: "number" },
  { label: "To scale, by row", caption: "", kind: "chart" },
];

export function comparePage(report: CompareReport, options: PageOptions): Html {
  const { a, b, verdict, notComparable, notes } = report;
  const reasons = notComparable.filter((reason) => !verdict.sentences.includes(reason));
  return html`${heading("Two runs compared", options)}
    ${answer(a.failure || b.failure ? "bad" : TONES[verdict.outcome], verdict.sentences, list(reasons))}
    <div class="cards">${runCard("a", a)}${runCard("b", b)}</div>
    ${section("In total", figures("Totals", a.totals, b.totals))}
    ${section("Caches", caches(report))} ${section("By stage", stages(report, options))}
    ${section("Settings that differ", settings(report))} ${section("Notes", list(notes))}`;
}

function runCard(side: "a" | "b", run: ComparedRun): Html {
  return html`<div class="card">
    <p class="lead">${keyed(side, `${side.toUpperCase()}: ${run.name}`)}</p>
    ${factsOf(run)}
    <p><code>${run.serializer}</code></p>
  </div>`;
}

function shown(metrics: Metrics | undefined, metric: Metric): string {
  return metrics ? formatValue(metrics[metric], METRICS[metric].unit) : "not run";
}

function figures(name: string, a: Metrics | undefined, b: Metrics | undefined): Html {
  const row = (metric: Metric): HtmlContent[] => [
    METRICS[metric].label,
    shown(a, metric),
    shown(b, metric),
    a && b && formatChange(a[metric], b[metric]),
    pair(a?.[metric] ?? 0, b?.[metric] ?? 0),
  ];
  return table(name, FIGURES, ALL.map(row));
}

function caches({ a, b }: CompareReport): HtmlContent {
  const rows = Object.entries({ a, b }).flatMap(([side, run]) =>
    (run.caches ?? []).map((cache) => [
      keyed(side, `${side.toUpperCase()}: RDD ${cache.rddId} ${cache.name}`),
      cache.storageLevel,
      cacheSizeText(cache),
    ]),
  );
  const columns: Column[] = [
    { label: "Cache" },
    { label: "Level" },
    { label: "Size", kind: "number" },
  ];
  return rows.length > 0 && table("Caches", columns, rows);
}

function idsOf({ a, b }: ComparedStage): string {
  if (a && a.stageId === b?.stageId && a.attempts + b.attempts === 2) return `Stage ${a.stageId}`;
  const sides = Object.entries({ A: a, B: b }).flatMap(([side, run]) =>
    run ? `${run.stageId} of ${side}${run.attempts > 1 ? ` (${run.attempts} attempts)` : ""}` : [],
  );
  return `Stage ${sides.join(", ")}`;
}

/** The bars of a column share a scale, so the stage that costs most stands out. */
function stages({ stages }: CompareReport, options: PageOptions): Html {
  if (stages.length === 0) return html`<p>Neither run has run a stage.</p>`;
  const scales = CHARTED.map((metric) =>
    stages.reduce(
      (most, { a, b }) => Math.max(most, a?.metrics[metric] ?? 0, b?.metrics[metric] ?? 0),
      0,
    ),
  );
  const rows = stages.map((stage, index) => {
    const [a, b] = [stage.a?.metrics, stage.b?.metrics];
    const charts = CHARTED.map(
      (metric, i) =>
        html`${pair(a?.[metric] ?? 0, b?.[metric] ?? 0, scales[i])}<span class="figure"
            >${shown(a, metric)} →</span
          >
          <span class="figure">${shown(b, metric)}</span>`,
    );
    return [html`${stageName(stage, index, options)}<small>${idsOf(stage)}</small>`, ...charts];
  });
  const columns = CHARTED.map((metric): Column => ({
    label: `${METRICS[metric].label}, A → B`,
    kind: "chart",
  }));
  const details = stages.map(
    (stage) =>
      html`<details>
        <summary>${stage.name} <span class="quiet">· ${idsOf(stage)}</span></summary>
        ${figures(idsOf(stage), stage.a?.metrics, stage.b?.metrics)}
      </details>`,
  );
  return html`${table("Stages", [{ label: "Stage" }, ...columns], rows)}
    <h3>All figures of a stage</h3>
    ${details}`;
}

function settings({ settings }: CompareReport): Html {
  if (settings.length === 0) return html`<p>None.</p>`;
  const code = (text: string | undefined): Html =>
    text === undefined ? html`<span class="quiet">not set</span>` : html`<code>${text}</code>`;
  return table(
    "Settings that differ",
    [
      { label: "Setting" },
      { label: keyed("a", "A"), caption: "A" },
      { label: keyed("b", "B"), caption: "B" },
    ],
    settings.map(({ key, a, b }) => [key, a, b].map(code)),
  );
}
