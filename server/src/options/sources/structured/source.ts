// Settings anywhere in YAML, JSON and Terraform: charts, patches, workflows and cloud jobs.
import { memo } from "../../../base/memo";
import { contains, locate } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import { type Format, formatOf } from "../../../documents/kinds";
import { mayHoldSettings, SETTINGS_MENTION } from "../../../documents/mentions";
import { mask } from "../../../documents/templates";
import type { SourceFile } from "../../../project/workspace";
import type { DataNode } from "../../../syntax/data";
import { readHcl } from "../../../syntax/hcl";
import { readJson } from "../../../syntax/json";
import { readYaml, readYamlAboveFault } from "../../../syntax/yaml-data";
import { NOTHING, type Reading, type Source } from "../../setting";
import { joined, whole } from "../files/building";
import { deploymentTreeOf } from "../files/deployments";
import { tableContextInSql } from "../tables/completion";
import { contextInReading, contextInText } from "./completion";
import { DataWalk } from "./walk";

/** An application's own configuration, whose keys mean what its code makes of them. */
const OWN_CONFIGURATION = /\/(?:application|bootstrap)(?:-[\w-]+)?\.ya?ml$/;

function isCandidate({ path, text }: SourceFile): boolean {
  return mayHoldSettings(text) && !(OWN_CONFIGURATION.test(path) && path.includes("/resources/"));
}

/** Returns undefined for a text that does not parse. */
function rootsOf(
  file: SourceFile,
  source: Fragment,
  format: Format | undefined,
): DataNode[] | undefined {
  if (format === "yaml") return readYaml(source, deploymentTreeOf(file));
  const root = format === "hcl" ? readHcl(source) : readJson(source);
  return root && [root];
}

/**
 * Reads the maps above a syntax error. What follows may override them, as a template's branch may,
 * and a command or a script may go on below.
 */
function readAboveFault(file: SourceFile, source: Fragment): Reading[] {
  const walk = new DataWalk({ file, masked: { text: source.text, generated: true } });
  for (const root of readYamlAboveFault(source)) walk.visit(root, "", 0);
  return walk.readings.map(({ groups }) => ({
    groups: groups.filter(({ medium }) => medium === "manifest"),
    problems: [],
  }));
}

/** The files that have been parsed at some time. No other file needs a second look. */
const parsedFiles = new WeakSet<SourceFile>();

const dataOf = memo((file: SourceFile) => {
  parsedFiles.add(file);
  const format = formatOf(file.path);
  // Terraform's reader knows that language's own interpolations.
  const masked = format === "hcl" ? { text: file.text, generated: false } : mask(file.text);
  const quoting = { escape: (each: string) => each };
  const place = locate(file.path, whole(file));
  const source = new Fragment([{ kind: "plain", text: masked.text, ...place, quoting }]);
  const roots = rootsOf(file, source, format);
  const walk = new DataWalk({ file, masked });
  for (const root of roots ?? []) walk.visit(root, "", 0);
  const readings = !roots && format === "yaml" ? readAboveFault(file, source) : walk.readings;
  const isTemplate = masked.text !== file.text;
  return { readings, scripts: walk.scripts, isBroken: !roots && !isTemplate };
});

/** Tells whether a syntax error keeps a file's settings from being read. Ask after reading it. */
export function hidesSettings(file: SourceFile): boolean {
  return parsedFiles.has(file) && isCandidate(file) && dataOf(file).isBroken;
}

function keyStartsIn({ groups }: Reading): number[] {
  return groups.flatMap(({ settings }) => settings.map(({ keySpan }) => keySpan.start));
}

const MENTIONS = new RegExp(SETTINGS_MENTION.source, "g");

/** Tells whether a file mentions more than the settings that have been read from it. */
function mentionsMore({ text, workspace }: SourceFile, taken: ReadonlySet<number>): boolean {
  if (taken.size === 0 || workspace.toolkit.withoutShortcuts) return true;
  return [...text.matchAll(MENTIONS)].some(({ index }) => !taken.has(index));
}

/** Returns the settings that another reader of the file has not found. */
function readRest(file: SourceFile, found: Reading): Reading {
  const taken = new Set(keyStartsIn(found));
  const isWholeFile = found.groups.some(
    ({ span }) => span.start === 0 && span.end === file.text.length,
  );
  if (isWholeFile || !isCandidate(file) || !mentionsMore(file, taken)) return NOTHING;
  const starts = new Set(found.groups.map(({ span }) => span.start));
  const isNew = (reading: Reading): boolean =>
    !keyStartsIn(reading).some((start) => taken.has(start)) &&
    !reading.groups.some(({ span }) => starts.has(span.start));
  return joined(dataOf(file).readings.filter(isNew));
}

/** `first` reads the files and the resources that have a format of their own. */
export function structuredSource(first?: Source): Source {
  return {
    read(file) {
      const found = first?.read(file) ?? NOTHING;
      const rest = readRest(file, found);
      return rest === NOTHING ? found : joined([found, rest]);
    },
    completionContextAt(file, offset) {
      const own = first?.completionContextAt(file, offset);
      if (own || !/spark|flink|manager\.|execution\.|'connector'/i.test(file.text)) return own;
      const script = isCandidate(file)
        ? dataOf(file).scripts.find(({ span }) => contains(span, offset))
        : undefined;
      const inTable = script && tableContextInSql(file, script, offset);
      const found = first?.read(file) ?? NOTHING;
      const isOthers = found.groups.some(({ span }) => contains(span, offset));
      return (
        inTable ??
        contextInReading(file, readRest(file, found), offset) ??
        (script || isOthers ? undefined : contextInText(file, offset))
      );
    },
  };
}
