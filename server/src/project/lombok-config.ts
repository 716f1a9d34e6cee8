import { posix } from "node:path";
import { memo, sameJson } from "../base/memo";
import type { SourceFile } from "./workspace";

/**
 * The `lombok.config` keys that apply to a file, in lower case. The nearest file wins; a list's
 * items are joined by blanks.
 */
export const lombokConfigOf = memo(
  (file: SourceFile): Readonly<Record<string, string | undefined>> => {
    const texts: string[] = [];
    for (let folder = posix.dirname(file.path); ; folder = posix.dirname(folder)) {
      const text = file.workspace.file(posix.join(folder, "lombok.config"))?.text ?? "";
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
