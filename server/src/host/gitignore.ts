import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { foldersFrom } from "../project/paths";

/** The .gitignore files that bear on a folder, nearest first. Each `folder` ends with a slash. */
export type IgnoreRules = readonly { readonly folder: string; readonly patterns: Ignore }[];

export function withRulesOf(folder: string, inherited: IgnoreRules): IgnoreRules {
  try {
    const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(
      readFileSync(posix.join(folder, ".gitignore"), "utf8"),
    );
    return [{ folder: posix.join(folder, "/"), patterns }, ...inherited];
  } catch {
    return inherited; // Git goes on without a .gitignore that it cannot read, too.
  }
}

/** The path of a folder ends with a slash. */
export function isIgnored(rules: IgnoreRules, path: string): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * What the repository around a folder ignores in it. A folder that is asked for is read even if it
 * is ignored itself.
 */
export function rulesAbove(folder: string): IgnoreRules {
  const folders = [...foldersFrom(folder)];
  const top = folders.findIndex((each) => existsSync(posix.join(each, ".git")));
  const rules = folders
    .slice(1, top + 1)
    .reduceRight<IgnoreRules>((inherited, each) => withRulesOf(each, inherited), []);
  return isIgnored(rules, `${folder}/`) ? [] : rules;
}
