// Settings anywhere in YAML, JSON and Terraform: charts, patches, workflows and cloud jobs.
import { memo } from "../../../base/memo";
import { contains, locate } from "../../../base/text";
import { Fragment } from "../../../documents/fragment";
import { formatOf } from "../../../documents/kinds";
import { mayHoldSettings, SETTINGS_MENTION } from "../../../documents/mentions";
import { mask } from "../../../documents/templates";
import type { SourceFile } from "../../../project/workspace";
import type { DataNode } from "../../../syntax/data";
import { readHcl } from "../../../syntax/hcl";
import { readJson } from "../../../syntax/json";
import { readYaml } from "../../../syntax/yaml-data";
import { NOTHING, type Reading, type Source } from "../../setting";
import { joined, whole } from "../files/building";
import { tableContextInSql } from "../tables/completion";
import { contextInReading, contextInText } from "./completion";
import { DataWalk } from "./walk";

/** An application's own configuration, whose keys mean what its code makes of them. */
const OWN_CONFIGURATION = /\/(?:application|bootstrap)(?:-[\w-]+)?\.ya?ml$/;

function isCandidate({ path, text }: SourceFile): boolean {
  return mayHoldSettings(text) && !(OWN_CONFIGURATION.test(path) && path.includes("/resources/"));
}

function rootsOf(file: SourceFile, text: string): (DataNode | undefined)[] {
  const quoting = { escape: (each: string) => each };
  const source = new Fragment([
    { kind: "plain", text, ...locate(file.path, whole(file)), quoting },
  ]);
  const format = formatOf(file.path);
  if (format === "yaml") return readYaml(source);
  return [format === "hcl" ? readHcl(source) : readJson(source)];
}

const walkOf = memo((file: SourceFile): DataWalk => {
  // Terraform's reader knows that language's own interpolations.
  const isTerraform = formatOf(file.path) === "hcl";
  const masked = isTerraform ? { text: file.text, generated: false } : mask(file.text);
  const walk = new DataWalk({ file, masked });
  for (const root of rootsOf(file, masked.text)) if (root) walk.visit(root, "", 0);
  return walk;
});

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
  const isNew = (reading: Reading): boolean =>
    !keyStartsIn(reading).some((start) => taken.has(start)) &&
    !reading.groups.some(({ span }) => starts.has(span.start));
  const starts = new Set(found.groups.map(({ span }) => span.start));
  return joined(walkOf(file).readings.filter(isNew));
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
        ? walkOf(file).scripts.find(({ span }) => contains(span, offset))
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
