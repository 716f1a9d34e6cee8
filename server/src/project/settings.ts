import { posix } from "node:path";
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import picomatch from "picomatch";
import type * as z from "zod";
import { memo, memoBy, sameJson } from "../base/memo";
import type { Span } from "../base/text";
import { foldersFrom, isGenerated, SETTINGS_FILE } from "./paths";
import { type Settings, settingsSchema } from "./settings-schema";
import type { SourceFile, Workspace } from "./workspace";
import { writtenPath } from "../documents/notebooks/notebook";

export type { Settings };

export interface SettingsProblem extends Span {
  readonly message: string;
}

export interface SettingsDocument {
  /** The valid settings. A bad key or item does not take the others with it. */
  readonly settings: Settings;
  readonly problems: readonly SettingsProblem[];
  readonly root: Node | undefined;
}

/** Far more than the schema allows, and far less than overflows the parser's stack. */
const MAX_BRACKETS = 1000;

export const settingsDocument = memo((file: SourceFile): SettingsDocument => {
  const text = file.text.replace(/^\uFEFF/, " ");
  if (text.replace(/[^[{]/g, "").length > MAX_BRACKETS) {
    return {
      settings: {},
      root: undefined,
      problems: [{ start: 0, end: 1, message: `it opens more than ${MAX_BRACKETS} brackets` }],
    };
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowEmptyContent: true, disallowComments: true });
  const value: unknown = root ? getNodeValue(root) : {};
  const issues = settingsSchema().safeParse(value).error?.issues ?? [];
  const problems = errors[0]
    ? [syntaxProblem(errors[0], text)]
    : issues.flatMap((issue) => (root ? schemaProblems(root, issue) : []));
  for (const path of issues.flatMap(pathsOf).reverse()) remove(value, path);
  return { settings: settingsSchema().safeParse(value).data ?? {}, problems, root };
});

function syntaxProblem({ error, offset, length }: ParseError, text: string): SettingsProblem {
  const what = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  // The parser counts one character too many where the text ends with `/*`.
  const end = Math.min(offset + length, text.length);
  return { start: offset, end, message: `not valid JSON: ${what}` };
}

type JsonPath = (string | number)[];

function pathsOf(issue: z.core.$ZodIssue): JsonPath[] {
  return issue.code === "unrecognized_keys"
    ? issue.keys.map((key) => [key])
    : [issue.path as JsonPath];
}

function schemaProblems(root: Node, issue: z.core.$ZodIssue): SettingsProblem[] {
  const known = Object.keys(settingsSchema().shape).filter((key) => key !== "$schema");
  return pathsOf(issue).map((path) => {
    const node = findNodeAtLocation(root, path) ?? root;
    const name = JSON.stringify(path.findLast((step) => typeof step === "string") ?? SETTINGS_FILE);
    return issue.code === "unrecognized_keys"
      ? {
          ...spanOfNode(node.parent?.children?.[0] ?? node),
          message: `unknown key ${name}: the keys are ${known.join(", ")}`,
        }
      : { ...spanOfNode(node), message: `${name}: ${issue.message}` };
  });
}

export function spanOfNode({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}

function remove(value: unknown, [step, ...rest]: JsonPath): void {
  if (step === undefined || typeof value !== "object" || value === null) return;
  if (rest.length > 0) remove(Reflect.get(value, step), rest);
  else if (Array.isArray(value)) value.splice(Number(step), 1);
  else Reflect.deleteProperty(value, step);
}

export function isSettingsFile(file: SourceFile): boolean {
  return file.path.endsWith(`/${SETTINGS_FILE}`);
}

const settingsFileAt: (workspace: Workspace, folder: string) => SourceFile | undefined = memoBy(
  (workspace: Workspace, folder: string) => {
    const [, parent] = foldersFrom(folder);
    const own = workspace.file(posix.join(folder, SETTINGS_FILE));
    return own ?? (parent === undefined ? undefined : settingsFileAt(workspace, parent));
  },
);

/** The nearest `kryolens.json` above a file. */
export function settingsFileOf({ workspace, folder }: SourceFile): SourceFile | undefined {
  return settingsFileAt(workspace, folder);
}

const NO_SETTINGS: Settings = {};

const settingsIn = memo((file: SourceFile) => settingsDocument(file).settings, { same: sameJson });

/** The settings of the nearest `kryolens.json` above a file. */
export function settingsOf(file: SourceFile): Settings {
  const found = settingsFileOf(file);
  return found ? settingsIn(found) : NO_SETTINGS;
}

const excluder = memo((settingsFile: SourceFile) => {
  const globs = (settingsDocument(settingsFile).settings.exclude ?? []).map((glob) =>
    glob.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, ""),
  );
  const withContents = globs.filter(Boolean).flatMap((glob) => [glob, `${glob}/**`]);
  return picomatch(withContents, { dot: true, nonegate: true });
});

/** Whether a file draws no findings. It still resolves names. */
export const isExcluded = memo((file: SourceFile): boolean => {
  if (isGenerated(file.path)) return true;
  const found = settingsFileOf(file);
  return (
    found !== undefined &&
    found !== file &&
    excluder(found)(posix.relative(posix.dirname(found.path), writtenPath(file.path)))
  );
});
