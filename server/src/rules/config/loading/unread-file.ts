import { posix } from "node:path";
import { locate } from "../../../base/text";
import { atLeast } from "../../../base/version";
import { checkedConfigFiles, readingOf } from "../../../options/groups";
import { convertConfig } from "../../../fixes/flink/convert-config";
import { engineVersion } from "../../../project/engines";
import { linesOf } from "../../../project/lines";
import type { SourceFile } from "../../../project/workspace";
import type { Report, Rule } from "../../rule";

const OLD = "flink-conf.yaml";
const NEW = "config.yaml";

export const unreadFile: Rule = {
  id: "config/unread-file",
  severity: "warning",
  docs: {
    summary: "This version of Flink does not read this file.",
    why: "Up to 1.18, Flink reads only `flink-conf.yaml`, and from 2.0 only `config.yaml`. Flink 1.19 and 1.20 read either, and ignore `config.yaml` where both are in one folder.",
    fixes:
      "On Flink 2, `flink-conf.yaml` is [converted](../../flink-2.md#the-config-file) to `config.yaml`, with its comments and the same settings. That is unsafe, as scripts may name the old file.",
    limits:
      "It is silent where the project names no version of Flink, and for a file that a ConfigMap holds.",
  },
  check: (workspace) => checkedConfigFiles(workspace).flatMap(reportsFor),
};

function reportsFor(file: SourceFile): Report[] {
  const name = posix.basename(file.path);
  const group = readingOf(file).groups.find(({ medium }) => medium === name);
  if (!group) return [];
  const { version, source } = engineVersion(file, "flink");
  const message = source === "default" ? undefined : reason(file, name, version);
  const fixes = () => [name === OLD ? (convertConfig(file) ?? []) : []].flat();
  return message
    ? [
        {
          at: locate(file.path, group.settings[0]?.keySpan ?? linesOf(file).span(0)),
          message,
          fixes,
        },
      ]
    : [];
}

function reason(file: SourceFile, name: string, version: string): string | undefined {
  const ignored = `Flink ${version} does not read ${name}`;
  if (atLeast(version, "2.0"))
    return name === OLD
      ? `${ignored}: move these settings to ${NEW}, which is standard YAML`
      : undefined;
  if (name === OLD) return undefined;
  if (!atLeast(version, "1.19")) return `${ignored}: before 1.19, settings belong in ${OLD}`;
  return (
    file.workspace.file(posix.join(posix.dirname(file.path), OLD)) &&
    `${ignored} while a ${OLD} is in the same folder`
  );
}
