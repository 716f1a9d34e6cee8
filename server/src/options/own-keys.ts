// The keys that are the project's own, and so need no engine to know them.
import { entry, memo, sameJson } from "../base/memo";
import { settingsOf } from "../project/settings";
import type { SourceFile, Workspace } from "../project/workspace";
import { type Setting, textOf } from "./setting";

const CODE = /\.(?:java|scala|py)$/;
const TERM = String.raw`(?:"[\w.-]+"|'[\w.-]+'|[A-Za-z_][\w.]{0,200})`;
const SUM = String.raw`(${TERM}(?:\s*\+\s*${TERM}){0,5})`;
const READ = new RegExp(
  String.raw`\b(?:get\w*|contains\w*|key|ConfigBuilder|build\w*Conf|with\w+Keys)\(\s*${SUM}\s*[,)]`,
  "g",
);
const CONSTANT = new RegExp(
  String.raw`\b(\w+)[ \t]*(?::[ \t]*\w+[ \t]*)?=\s*(?=["']|[A-Z]\w*\s*\+)${SUM}`,
  "g",
);
const MAX_DEPTH = 3;
const MAX_SPELLINGS = 50;

/** By pattern, so that no file is parsed for it. */
const mentionsIn = memo(
  ({ text }: SourceFile) => ({
    reads: [...new Set(Array.from(text.matchAll(READ), ([, sum = ""]) => sum))],
    constants: Array.from(text.matchAll(CONSTANT), ([, name = "", sum = ""]) => ({ name, sum })),
  }),
  { same: sameJson },
);

/** The texts that a sum of literals and constants may spell. Constants go by their simple names. */
function spellings(
  sum: string,
  constants: ReadonlyMap<string, readonly string[]>,
  depth = 0,
): string[] {
  const ofTerm = (term: string): string[] => {
    if (/^["']/.test(term)) return [term.slice(1, -1)];
    const sums =
      depth < MAX_DEPTH ? (constants.get(term.slice(term.lastIndexOf(".") + 1)) ?? []) : [];
    return sums
      .slice(0, MAX_SPELLINGS >> (2 * depth))
      .flatMap((each) => spellings(each, constants, depth + 1));
  };
  return sum
    .split("+")
    .map((term) => ofTerm(term.trim()))
    .reduce((heads, tails) =>
      heads.flatMap((head) => tails.map((tail) => head + tail)).slice(0, MAX_SPELLINGS),
    );
}

const keysReadByCode = memo((workspace: Workspace): ReadonlySet<string> => {
  const mentions = workspace
    .files()
    .flatMap((file) => (CODE.test(file.path) ? [mentionsIn(file)] : []));
  const constants = new Map<string, string[]>();
  for (const { name, sum } of mentions.flatMap((each) => each.constants))
    entry(constants, name, () => []).push(sum);
  return new Set(
    [...new Set(mentions.flatMap(({ reads }) => reads))].flatMap((sum) =>
      spellings(sum, constants),
    ),
  );
});

/**
 * Whether `kryolens.json` gives the key to the project. `bare` is the key without its Hadoop
 * prefix.
 */
export function hasOwnPrefix({ group, key }: Setting, bare: string): boolean {
  return (settingsOf(group.file).configPrefixes ?? []).some(
    (prefix) => key.startsWith(prefix) || bare.startsWith(prefix),
  );
}

/** Whether the project's code reads or declares the key, or another value refers to it. */
export function isReadByProject({ group, key }: Setting, bare: string): boolean {
  const read = keysReadByCode(group.file.workspace);
  return [key, bare].some(
    (name) =>
      read.has(name) || group.settings.some((other) => textOf(other)?.includes(`\${${name}}`)),
  );
}
