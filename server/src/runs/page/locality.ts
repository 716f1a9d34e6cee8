import {
  type Flag,
  LEVELS,
  type LocalityReport,
  type LocalityStage,
  type Recommendation,
  type Thresholds,
} from "../report";
import { formatCount, formatDuration, formatShare } from "../units";
import { bar, keyed } from "./charts";
import { type HtmlContent, html, type Html } from "./html";
import {
  answer,
  button,
  type Column,
  factsOf,
  heading,
  list,
  type PageOptions,
  section,
  stageName,
  table,
} from "./parts";

const READS = { input: "reads input", shuffle: "reads a shuffle", nothing: "reads no data" };

export function localityPage(report: LocalityReport, options: PageOptions): Html {
  const { run, stages, summary, recommendation, thresholds, notes } = report;
  const names = stages.map(
    (stage, index) => html`${stageName(stage, index, options)}<small>${aboutStage(stage)}</small>`,
  );
  const flagged = stages.flatMap(({ flags }, i) =>
    flags.length > 0
      ? html`<div class="card answer warn">
          ${names[i]}${list(flags.map(({ message }) => message))}
        </div>`
      : [],
  );
  return html`${heading(`Locality of ${run.name}`, options)} ${factsOf(run)}
  ${answer(toneOf(report), summary)} ${recommendation && advice(recommendation, options)}
  ${section("Flagged stages", flagged.length > 0 && flagged)}
  ${section("Where tasks ran", stages.length > 0 && levels(stages, names))}
  ${section("Where time went", stages.length > 0 && times(stages, names, thresholds))}
  ${section("Notes", list([...notes, ...limits(thresholds)]))}`;
}

/** Only a run that has finished, and has tasks to judge, can be green. */
function toneOf({ run, failure, stages }: LocalityReport): Parameters<typeof answer>[0] {
  if (failure) return "bad";
  if (stages.some(({ flags }) => flags.length > 0)) return "warn";
  return run.finished && stages.some(({ tasks }) => tasks > 0) ? "good" : "plain";
}

function aboutStage({ stageId, reads, tasks, attempts }: LocalityStage): string {
  const tries = attempts > 1 ? ` · ${attempts} attempts` : "";
  return `Stage ${stageId} · ${READS[reads]} · ${formatCount(tasks)} ${tasks === 1 ? "task" : "tasks"}${tries}`;
}

function advice({ key, value, change, message }: Recommendation, { webview }: PageOptions): Html {
  return html`<section class="card">
    <p class="lead">Recommended: <code>${key} ${value}</code></p>
    <p>${message}</p>
    ${webview && change && html`<p>${button("apply", "Apply to the config file…")}</p>`}
  </section>`;
}

/** Colour alone does not mark a figure. */
function marked(figure: string, { flags }: LocalityStage, kind: Flag["kind"]): HtmlContent {
  const flag = flags.find((each) => each.kind === kind);
  return flag
    ? html`<strong class="flag" title="${flag.message}"
        ><span role="img" aria-label="flagged">▲</span> ${figure}</strong
      >`
    : figure;
}

function stacked({ shares, levels }: LocalityStage): Html {
  return bar(
    LEVELS.map((series) => ({
      series,
      share: shares[series],
      title: `${series}: ${levels[series]}`,
    })),
  );
}

function levels(stages: readonly LocalityStage[], names: readonly Html[]): Html {
  const columns = LEVELS.map((level): Column => ({
    label: keyed(level, level),
    caption: level,
    kind: "number",
  }));
  const rows = stages.map((stage, i) => [
    names[i],
    html`<div class="${stage.reads !== "input" && "faded"}">${stacked(stage)}</div>`,
    ...LEVELS.map((level) => {
      const share = formatShare(stage.shares[level]);
      if (stage.levels[level] === 0) return html`<span class="quiet">${share}</span>`;
      return level === "ANY" ? marked(share, stage, "any-locality") : share;
    }),
  ]);
  const legend = LEVELS.map((level) => html`${keyed(level, level)} `);
  return html`<p class="legend quiet">${legend}</p>
    ${table("Locality levels", [{ label: "Stage" }, { label: "Share of tasks", kind: "chart" }, ...columns], rows)}
    <p class="quiet">A faded bar is that of a stage whose locality is not judged.</p>`;
}

function times(
  stages: readonly LocalityStage[],
  names: readonly Html[],
  thresholds: Thresholds,
): Html {
  const longestTask = stages.reduce((most, stage) => Math.max(most, stage.medianTaskTime), 1);
  const longestDelay = stages.reduce(
    (most, stage) => Math.max(most, stage.schedulerDelay),
    1.5 * thresholds.maxSchedulerDelay || 1,
  );
  const one = (share: number, limit?: number): Html => bar([{ series: "a", share }], limit);
  const rows = stages.map((stage, i) => [
    names[i],
    [one(stage.medianTaskTime / longestTask), formatDuration(stage.medianTaskTime)],
    [
      one(stage.fetchWaitShare, thresholds.maxFetchWait),
      marked(
        `${formatShare(stage.fetchWaitShare)} (${formatDuration(stage.fetchWait)})`,
        stage,
        "fetch-wait",
      ),
    ],
    [
      one(stage.schedulerDelay / longestDelay, thresholds.maxSchedulerDelay / longestDelay),
      marked(formatDuration(stage.schedulerDelay), stage, "scheduler-delay"),
    ],
  ]);
  const columns = ["Median task time", "Fetch wait, of run time", "Median scheduler delay"].map(
    (label): Column => ({
      label,
      kind: "chart",
    }),
  );
  return html`${table("Times", [{ label: "Stage" }, ...columns], rows)}
    <p class="quiet">An upright line marks the threshold.</p>`;
}

function limits({ minLocal, maxAny, maxFetchWait, maxSchedulerDelay }: Thresholds): string[] {
  return [
    `An input stage is flagged with under ${formatShare(minLocal)} of its tasks node-local or better, or over ${formatShare(maxAny)} at ANY.`,
    `Any stage is flagged with fetch wait over ${formatShare(maxFetchWait)} of run time, or scheduler delay over ${formatDuration(maxSchedulerDelay)}.`,
  ];
}
