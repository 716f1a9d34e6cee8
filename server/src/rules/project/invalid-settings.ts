import { memo } from "../../base/memo";
import { findNodeAtLocation } from "jsonc-parser";
import { locate } from "../../base/text";
import {
  isSettingsFile,
  settingsDocument,
  type SettingsProblem,
  spanOfNode,
} from "../../project/settings";
import type { SourceFile, Workspace } from "../../project/workspace";
import type { Rule } from "../rule";
import { noSuchRule } from "./unknown-rule";

/** Returns all the problems of a `kryolens.json`. */
export function settingsProblems(
  file: SourceFile,
  rules: readonly Rule[],
): readonly SettingsProblem[] {
  const { problems, root } = settingsDocument(file);
  if (problems.length > 0 || !root) return problems;
  const keys =
    findNodeAtLocation(root, ["rules"])?.children?.flatMap(
      (property) => property.children?.[0] ?? [],
    ) ?? [];
  return keys
    .filter((key) => !rules.some(({ id }) => id === key.value))
    .map((key) => ({ ...spanOfNode(key), message: noSuchRule(String(key.value), rules) }));
}

const settingsFiles = memo((workspace: Workspace) => workspace.files().filter(isSettingsFile));

export const invalidSettings: Rule = {
  id: "project/invalid-settings",
  severity: "error",
  docs: {
    summary:
      "`kryolens.json` is not valid JSON, or holds a key, value or rule id that kryolens does not know.",
    why: "A setting that cannot be read has no effect. The editor goes on with the valid ones; the CLI stops with exit status 2.",
    example: { file: "kryolens.json", bad: '{ "flink": 1.20 }\n', good: '{ "flink": "1.20" }\n' },
  },
  *check(workspace: Workspace, rules: readonly Rule[] = []) {
    for (const file of settingsFiles(workspace)) {
      for (const problem of settingsProblems(file, rules))
        yield { at: locate(file.path, problem), message: problem.message };
    }
  },
};
