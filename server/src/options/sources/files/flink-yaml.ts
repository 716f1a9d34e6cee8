// Flink's config.yaml: YAML 1.2, with nested maps flattened into dotted keys.
import { isMap, isScalar, type Scalar } from "yaml";
import { type Span, spanAt, trimmed } from "../../../base/text";
import type { SourceFile } from "../../../project/workspace";
import type { Problem } from "../../problem";
import { catalogFor } from "../../schemas";
import type { Reading } from "../../setting";
import { addLine, type SettingDraft, makeGroup, replace, tooDeep, unreadable } from "./building";
import { strayTab, structuralFaults, undecodable } from "./flink-yaml-faults";
import { hasHole, type Masked } from "../../../documents/templates";
import { MAX_YAML_DEPTH, parseYaml, sourceOf, spanOf, type Yaml } from "../../../syntax/yaml";
import {
  addToMap,
  type YamlDialect,
  draftOf,
  leavesOf,
  MAX_STEPS,
  scalarText,
  type YamlStep,
} from "./yaml-settings";

/** Prints a number as `Double.toString` does, but with YAML's words for what is not finite. */
function javaDouble(value: number): string {
  if (!Number.isFinite(value))
    return String(value).replace("Infinity", ".inf").replace("NaN", ".nan");
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const [digits = "", exponent] = (
    Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7 ? String(value) : value.toExponential()
  ).split("e");
  return (digits.includes(".") ? digits : `${digits}.0`) + (exponent ? `E${Number(exponent)}` : "");
}

function spell({ value, source = "" }: Scalar): string {
  if (typeof value === "boolean") return String(value);
  if (typeof value !== "number") return source;
  return /^(?:[-+]?\d+|0o[0-7]+|0x[\da-fA-F]+)$/.test(source)
    ? String(BigInt(source))
    : javaDouble(value);
}

const DIALECT: YamlDialect = { spell, stringsOnly: false };

export function readFlinkYaml(file: SourceFile, masked: Masked, region: Span): Reading {
  const shell = { file, schema: "flink", medium: "config.yaml", span: region } as const;
  const garbled = undecodable(file.text, region);
  if (garbled) return unreadable(shell, [garbled]);
  const yaml = parseYaml(masked, region);
  if (yaml.tooDeep) return unreadable(shell, [tooDeep(region)]);
  const tab =
    masked.generated || (yaml.broken && !yaml.fault)
      ? undefined
      : strayTab(file, masked.text, region);
  if (tab) return unreadable(shell, [tab]);
  if (yaml.broken) {
    const { fault } = yaml;
    return unreadable(
      shell,
      fault ? [{ kind: "syntax", cause: "invalid", loader: "Flink", ...fault }] : [],
    );
  }
  const problems = structuralFaults(masked.text, yaml, masked.generated);
  const root = yaml.documents[0]?.contents;
  const leaves = isMap(root) ? leavesOf(yaml, root) : [];
  if (!leaves)
    return unreadable(shell, [
      problems[0] ?? {
        kind: "past-limit",
        span: spanAt(region.start),
        cause: "expansion",
        keys: MAX_STEPS,
        levels: MAX_YAML_DEPTH,
      },
    ]);
  const refused = new Set(problems.map(({ span }) => span.start));
  const drafts: SettingDraft[] = [];
  let open = masked.generated || problems.length > 0;
  for (const step of leaves) {
    const draft = { ...draftOf(file, yaml, DIALECT, step), conditional: masked.generated };
    const lost = hasHole(step.key) ? [] : lostSetting(file, yaml, step, draft);
    if (lost || isUnder(step, refused)) {
      open = true;
      problems.push(...(masked.generated ? [] : (lost ?? [])));
    } else {
      drafts.push(draft);
      problems.push(...respelled(file, step, draft));
    }
  }
  const add = (key: string, value: string) =>
    isMap(root)
      ? addToMap(file, DIALECT, root, key, value)
      : region.start === 0
        ? addLine(file, trimmed(file.text, region).end, `${key}: ${scalarText(value, DIALECT)}`)
        : undefined;
  const distinct = [...new Map(problems.map((problem) => [problem.span.start, problem])).values()];
  return { groups: [makeGroup({ ...shell, open, add }, drafts)], problems: distinct };
}

function stepsTo(step: YamlStep | undefined): YamlStep[] {
  return step ? [...stepsTo(step.parent), step] : [];
}

function isUnder(step: YamlStep, refused: ReadonlySet<number>): boolean {
  return stepsTo(step).some(
    ({ pair }) => refused.has(spanOf(pair.key).start) || refused.has(spanOf(pair.key).start + 1),
  );
}

/** Returns undefined if the engine gets the key that is meant. */
function lostSetting(
  file: SourceFile,
  yaml: Yaml,
  step: YamlStep,
  draft: SettingDraft,
): Problem[] | undefined {
  const merge = stepsTo(step).find(({ pair }) => sourceOf(pair.key) === "<<");
  if (merge) return [{ kind: "misread", span: spanOf(merge.pair.key), cause: "merge-key" }];
  const value = yaml.resolve(step.pair.value);
  if (value === null || (isScalar(value) && value.value === null)) {
    // A key that lacks its value may be meant to have one. A section whose lines are all commented
    // out can only go.
    const below = /^.*[\r\n]+[ \t]*#[ \t]*([\w.-]+):/.exec(file.text.slice(draft.keySpan.end))?.[1];
    const isKnown = (key: string): boolean =>
      catalogFor(file, "flink")
        .keys()
        .some((each) => `${each.key}.`.startsWith(`${key}.`));
    const safe =
      below !== undefined &&
      !catalogFor(file, "flink").find(step.key) &&
      isKnown(`${step.key}.${below}`);
    const repair = { safe, change: () => draft.remove() };
    return [{ kind: "syntax", span: draft.keySpan, cause: "no-value", key: step.key, repair }];
  }
  if (!isScalar(value) || value.type !== "PLAIN") return undefined;
  const { start } = spanOf(value);
  const [, name, separator = ""] = /^([\w.-]+)(:| ?= ?)\S/.exec(value.source ?? "") ?? [];
  const catalog = catalogFor(file, "flink");
  const isOnNextLine = /[\r\n]/.test(file.text.slice(draft.keySpan.end, start));
  if (!name || !isOnNextLine || catalog.find(step.key) || !catalog.find(`${step.key}.${name}`))
    return undefined;
  return [
    {
      kind: "dropped-line",
      span: spanOf(value),
      cause: "taken-for-value",
      parent: step.key,
      name,
      repair: {
        keys: [`${step.key}.${name}`],
        change: () => replace(file, spanAt(start + name.length, separator.length), ": "),
      },
    },
  ];
}

function respelled(
  file: SourceFile,
  { pair }: YamlStep,
  { key, value, valueSpan }: SettingDraft,
): Problem[] {
  const written =
    isScalar(pair.value) && typeof pair.value.value === "number" ? pair.value.source : undefined;
  if (written === undefined || typeof value !== "string" || written === value) return [];
  if (!/^(?:string|text)$/i.test(catalogFor(file, "flink").find(key)?.type ?? "")) return [];
  return [
    {
      kind: "misread",
      span: valueSpan,
      cause: "number",
      key,
      written,
      value,
      repair: { change: () => replace(file, valueSpan, `"${written}"`) },
    },
  ];
}
