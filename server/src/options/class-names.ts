// The project's classes, as values name them.
import { distance } from "fastest-levenshtein";
import { type Location, locate, type Span } from "../base/text";
import { parsed } from "../semantic/classpath/classes";
import { isTestSource } from "../project/modules";
import { declaredNames, declarersIn } from "../project/outline";
import type { SourceFile, Workspace } from "../project/workspace";
import type { Setting, SettingValue } from "./setting";

export interface ClassName {
  readonly text: string;
  readonly packageName: string;
  /** From the top-level class inward, without the numbers of anonymous classes. */
  readonly path: readonly string[];
  /** Absent where the value does not spell it, as when it is a constant. */
  readonly span?: Span;
}

const WORD = /[\p{L}\p{N}_$.]+/gu;
const QUALIFIED = /^((?:[\p{Ll}_][\p{L}\p{N}_]*\.)+)(\p{Lu}.*)$/u;
/** Libraries have classes here too, whatever the project adds to the package. */
const SHARED_PACKAGE = /^(?:org\.apache\.(?:flink|spark|hadoop)|javax?|scala)(?:\.|$)/;
const MAX_MATCHES = 3;

function textsOf(value: SettingValue | undefined): string[] {
  if (value === undefined || typeof value === "string") return [value ?? ""];
  return Object.entries<SettingValue>(value).flatMap(([key, inner]) => [key, ...textsOf(inner)]);
}

/** The words of a value that look like qualified class names. */
export function classNamesIn({ group, value, valueSpan }: Setting): ClassName[] {
  const written = Array.from(group.file.text.slice(valueSpan.start, valueSpan.end).matchAll(WORD));
  const places = new Map(written.map((match) => [match[0], valueSpan.start + match.index]));
  return [...new Set(textsOf(value).flatMap((text) => text.match(WORD) ?? []))].flatMap((text) => {
    const [, prefix, rest] = QUALIFIED.exec(text) ?? [];
    if (prefix === undefined || rest === undefined) return [];
    const start = places.get(text);
    const path = rest.split(/[$.]/).filter((part) => /^\D/.test(part));
    const span = start === undefined ? undefined : { start, end: start + text.length };
    return [{ text, packageName: prefix.slice(0, -1), path, span }];
  });
}

export function declarersOfClass(
  workspace: Workspace,
  { packageName, path }: ClassName,
): SourceFile[] {
  const orObject = (name = ""): string[] => [name, `${name}$`];
  const files = new Set(
    orObject(path[0]).flatMap((name) => declarersIn(workspace, packageName).get(name) ?? []),
  );
  return [...files].filter((file) =>
    path.every((name) => orObject(name).some((each) => declaredNames(file).includes(each))),
  );
}

export function declarationsOf(workspace: Workspace, name: ClassName): Location[] {
  const binary = `${name.packageName}.${name.path.join("$")}`;
  return declarersOfClass(workspace, name).flatMap((file) => {
    const symbol = parsed(file).classes.find((each) => each.name.replace(/\$$/, "") === binary);
    return symbol?.source ? [locate(file.path, symbol.source.declaration.nameSpan)] : [];
  });
}

/** Tells whether all classes of a package can be expected among the project's sources. */
export function isOwnPackage(workspace: Workspace, packageName: string): boolean {
  if (SHARED_PACKAGE.test(packageName)) return false;
  return [...declarersIn(workspace, packageName).values()].some((files) =>
    files.some((file) => !isTestSource(file)),
  );
}

/** The binary names of the package's classes that look like `name`, likeliest first. */
export function nearClasses(workspace: Workspace, { packageName, path }: ClassName): string[] {
  const wanted = (path.at(-1) ?? "").toLowerCase();
  return [...declarersIn(workspace, packageName)]
    .map(([name, files]) => ({
      name,
      files: files.filter((file) => !isTestSource(file)),
      far: distance(name.toLowerCase(), wanted),
    }))
    .filter(({ far }) => far <= Math.max(1, wanted.length / 3))
    .sort((a, b) => a.far - b.far || (a.name < b.name ? -1 : 1))
    .slice(0, MAX_MATCHES)
    .flatMap(({ name, files }) =>
      files.flatMap((file) => parsed(file).classes.filter(({ simpleName }) => simpleName === name)),
    )
    .map(({ name }) => name.replace(/\$$/, ""))
    .filter((name, i, all) => all.indexOf(name) === i)
    .slice(0, MAX_MATCHES);
}
