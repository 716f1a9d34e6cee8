// Flink's answer for every type that reaches it.
import picomatch from "picomatch";
import { memo, once, sameItems } from "../../../base/memo";
import { locate } from "../../../base/text";
import { atLeast, type Version } from "../../../base/version";
import { dependsOnFlink, flinkDependents, flinkFiles } from "../../../semantic/apis/flink";
import { ancestryOf, isSubtype } from "../../../semantic/symbols/hierarchy";
import { type ClassSymbol, is, sourceName } from "../../../semantic/symbols/symbols";
import { classType, partsOf, symbolOf, type Type } from "../../../semantic/symbols/types";
import { parsed, subclassesOf } from "../../../semantic/classpath/classes";
import { engineVersion } from "../../../project/engines";
import { isTestSource } from "../../../project/modules";
import { filesNaming, isScala } from "../../../project/identifiers";
import { codeFiles, inFocus, qualifiedNamesIn } from "../../../project/outline";
import { isSettingsFile, settingsOf } from "../../../project/settings";
import { filesWhereText } from "../../../project/assumption";
import type { SourceFile, Workspace } from "../../../project/workspace";
import { derive } from "./derivation";
import { extract } from "./extractor";
import type { TypeInfo, Verdict } from "./type-info";
import { FUNCTION } from "../names";
import { serializedFields } from "./pojo";
import { usesPassedTo } from "./passed";
import { reachOf } from "./reach";
import { scalaApiFor } from "./scala-api";
import { setupFor } from "../setup";
import type { TypeUse } from "./use";
import { emissionsIn } from "./emissions";
import { describedIn } from "./described";
import { markedFiles, markedLinesIn } from "../../../project/type-markers";

export interface Judged {
  readonly use: TypeUse;
  /** The file whose Flink version and set-up apply. */
  readonly file: SourceFile;
  readonly flink: Version;
  readonly verdict: Verdict;
}

/** Returns what Flink makes of a type in the job that `file` belongs to. */
export function verdictFor(
  file: SourceFile,
  type: Type,
  { hierarchy, fromInput, isArgument, derived }: Partial<TypeUse> = {},
): Verdict {
  const withFactory = setupFor(file, "withFactory");
  const options = {
    flink: versionFor(file, derived),
    hasFactory: (name: string) => withFactory.includes(name),
  };
  return derived
    ? derive(type, options)
    : extract(type, { hierarchy, fromInput, isArgument, ...options });
}

/** Flink's Scala API ends with 1.20, so a job that uses it runs on nothing later. */
function versionFor(file: SourceFile, derived = false): Version {
  const { version } = engineVersion(file, "flink");
  return derived && atLeast(version, "2.0") ? "1.20" : version;
}

export function judge(file: SourceFile, use: TypeUse): Judged {
  return {
    use,
    file,
    flink: versionFor(file, use.derived),
    verdict: verdictFor(file, use.type, use),
  };
}

export const judgedIn = memo((file: SourceFile) =>
  reachOf(file).uses.map((use) => judge(file, use)),
);

const judgedAtCallers = memo((helpers: SourceFile) =>
  usesPassedTo(helpers).map(({ file, use }) => judge(file, use)),
);

/** Returns the classes of a file that the user has asked to have checked. */
const optedIn = memo(
  (file: SourceFile): Judged[] => {
    const { allTypes } = file.workspace.overrides.get();
    const globs = (settingsOf(file).flinkTypes ?? []).map((glob) =>
      picomatch(sourceName(glob).replaceAll(".", "/")),
    );
    const matches = (name: string): boolean =>
      globs.some((glob) => glob(sourceName(name).replaceAll(".", "/")));
    const markers = markedLinesIn(file);
    if (
      !allTypes &&
      markers.length === 0 &&
      (globs.length === 0 || !qualifiedNamesIn(file).some(matches))
    )
      return [];
    const { classes } = parsed(file);
    const nameAt = (symbol: ClassSymbol): number => symbol.source?.declaration.nameSpan.start ?? -1;
    const marked = markers.map((line) => classes.find((symbol) => nameAt(symbol) >= line));
    return classes.flatMap((symbol) => {
      const swept =
        holdsData(symbol) && (matches(symbol.name) || (allTypes && !isTestSource(file)));
      if (!symbol.source || !(swept || marked.includes(symbol))) return [];
      const api = isScala(file) ? scalaApiFor(file) : undefined;
      if (api === "library") return [];
      const at = locate(file.path, symbol.source.declaration.nameSpan);
      const use: TypeUse = {
        type: classType(symbol),
        at,
        role: "a class that is opted in",
        evidence: "implied",
        derived: api === "macro",
        fromInput: new Set(symbol.typeParams),
      };
      return judge(file, use);
    });
  },
  { same: sameItems },
);

function holdsData(symbol: ClassSymbol): boolean {
  return (
    symbol.kind !== "enum" &&
    !symbol.source?.declaration.isObject &&
    serializedFields(symbol).length > 0 &&
    !isSubtype(classType(symbol), FUNCTION)
  );
}

const withGlobs = filesWhereText(
  (file) => isSettingsFile(file) && (settingsOf(file).flinkTypes ?? []).length > 0,
);

const allOptedIn = memo(
  (workspace: Workspace) => {
    const sweeps = (workspace.overrides.get().allTypes ?? false) || withGlobs(workspace).length > 0;
    return (sweeps ? codeFiles : markedFiles)(workspace).flatMap(optedIn);
  },
  { same: sameItems },
);

/** Returns the POJO classes in a tree. */
export function pojosIn(info: TypeInfo): ClassSymbol[] {
  const own = info.kind === "pojo" ? symbolOf(info.type) : undefined;
  return [...(own ? [own] : []), ...info.parts.flatMap((part) => pojosIn(part.info))];
}

/**
 * Returns Flink's verdict on every use that counts. A type that is only declared does not count
 * where the project describes it to Flink itself.
 */
export const reachedTypes = memo((workspace: Workspace): readonly Judged[] => {
  const files = inFocus(workspace, flinkFiles);
  // This types much code, and a project without a declared use of its own classes never asks.
  const described = once(() => new Set(inFocus(workspace, flinkDependents).flatMap(describedIn)));
  const mayBeDescribed = ({ name, simpleName }: ClassSymbol): boolean =>
    described().has(name) ||
    (workspace.focus.get() !== undefined &&
      filesNaming(workspace, simpleName).some(
        (file) => dependsOnFlink(file) && !files.includes(file),
      ));
  const isDescribed = (type: Type): boolean =>
    partsOf(type).some((part) => {
      const symbol = symbolOf(part);
      return (
        symbol?.source &&
        [...ancestryOf(symbol).types.values()].some(
          (parent) => parent.symbol?.source && mayBeDescribed(parent.symbol),
        )
      );
    });
  const counts = ({ use: { evidence, isDefault, type } }: Judged): boolean => {
    if (isDefault) return !(type.kind === "class" && described().has(type.name));
    return evidence !== "declared" || !isDescribed(type);
  };
  const direct = [...files.flatMap(judgedIn), ...files.flatMap(judgedAtCallers)].filter(counts);
  // The POJO serializer extracts the class of each subclass that it meets.
  const pojos = new Set(
    direct.flatMap(({ verdict }) => (verdict.kind === "error" ? [] : pojosIn(verdict))),
  );
  const pojoSubclasses = [...pojos].flatMap((pojo) =>
    pojo.source && !is(pojo, "final") ? subclassesOf(workspace, pojo) : [],
  );
  const names = [...new Set(pojoSubclasses.map(({ simpleName }) => simpleName))];
  const makers = names.flatMap((name) =>
    filesNaming(workspace, name)
      .filter((file) => files.includes(file))
      .map((file) => ({ file, name })),
  );
  const subclasses = makers.flatMap(({ file, name }) =>
    emissionsIn(file, name).flatMap(({ symbol, at }) => {
      const base = ancestryOf(symbol)
        .classes.slice(1)
        .find((each) => pojos.has(each));
      if (!base || mayBeDescribed(symbol)) return [];
      return judge(file, {
        type: classType(symbol),
        at,
        role: `an instance of ${base.simpleName}`,
        evidence: "implied",
      });
    }),
  );
  return [...direct, ...subclasses, ...allOptedIn(workspace)];
});
