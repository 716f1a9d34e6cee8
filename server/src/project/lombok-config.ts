import { posix } from "node:path";
import { memoBy, sameJson } from "../base/memo";
import { fileIn } from "./builds/build";
import type { SourceFile, Workspace } from "./workspace";

type LombokConfig = Readonly<Record<string, string | undefined>>;

const configAt = memoBy(
  (workspace: Workspace, start): LombokConfig => {
    const texts: string[] = [];
    for (let folder = start; ; folder = posix.dirname(folder)) {
      const text = fileIn(workspace, folder, "lombok.config")?.text ?? "";
      texts.unshift(text);
      if (
        /^[ \t\uFEFF]*config\.stopBubbling\s*=\s*true/im.test(text) ||
        folder === posix.dirname(folder)
      )
        break;
    }
    const config: Record<string, string> = {};
    for (const [, key = "", adds, value = ""] of texts
      .join("\n")
      .matchAll(/^[ \t\uFEFF]*(lombok\.[\w.]+)\s*(\+?)=(.*)/gim)) {
      const name = key.toLowerCase();
      config[name] = adds
        ? `${config[name] ?? ""} ${value.trim()}`.trim()
        : value.trim().toLowerCase();
    }
    return config;
  },
  { same: sameJson },
);

/**
 * The `lombok.config` keys that apply to a file, in lower case. The nearest file wins; a list's
 * items are joined by blanks.
 */
export function lombokConfigOf({ workspace, folder }: SourceFile): LombokConfig {
  return configAt(workspace, folder);
}
