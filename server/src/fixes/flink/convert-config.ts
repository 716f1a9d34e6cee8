import { posix } from "node:path";
import { asConfigYaml } from "../../options/flink/conversion";
import { catalogFor } from "../../options/schemas";
import type { SourceFile } from "../../project/workspace";
import type { Fix } from "../fix";

/** Turns a flink-conf.yaml into the config.yaml beside it, unless there is one. */
export function convertConfig(file: SourceFile): Fix | undefined {
  const renameTo = posix.join(posix.dirname(file.path), "config.yaml");
  const text = file.workspace.file(renameTo)
    ? undefined
    : asConfigYaml(file.text, catalogFor(file, "flink"));
  if (text === undefined) return undefined;
  const start = file.text.startsWith("\uFEFF") ? 1 : 0;
  return {
    title:
      "Convert to config.yaml (unsafe: scripts and images that name flink-conf.yaml must follow)",
    safe: false,
    edits: () => [{ file: file.path, start, end: file.text.length, text, renameTo }],
  };
}
