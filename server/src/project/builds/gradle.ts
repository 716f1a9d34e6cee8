import { posix } from "node:path";
import { memo } from "../../base/memo";
import { foldersFrom, GRADLE_SETTINGS_FILES, isWithin } from "../paths";
import { BUILD_LOGIC_SOURCE } from "../../documents/kinds";
import type { SourceFile, Workspace } from "../workspace";
import {
  type Dependency,
  expand,
  fileIn,
  filesMatching,
  folderAt,
  type Module,
  namedVersions,
  type Stated,
  type Variables,
} from "./build";
import { type VersionCatalog, catalogOf } from "./catalog";
import {
  afterBracket,
  type Code,
  codeOf,
  constantsOf,
  lookUpIn,
  templateOf,
  TERM,
  valueOf,
} from "./script";

const STRING = String.raw`["']([^"'\r\n]+)["']`;

function projectPath(written: string): string {
  return written.startsWith(":") ? written : `:${written}`;
}

/**
 * The folder of each project that a settings file includes, by its path, such as `:jobs:orders`. A
 * renamed one has both paths.
 */
export const gradleProjects = memo((settings: SourceFile): ReadonlyMap<string, string> => {
  const root = posix.dirname(settings.path);
  const { text } = codeOf(settings);
  const projects = new Map<string, string>();
  for (const [list] of text.matchAll(
    new RegExp(String.raw`\binclude\b[\s(]*(?:${STRING}[\s,]*)+`, "g"),
  )) {
    for (const [, name = ""] of list.matchAll(new RegExp(STRING, "g")))
      projects.set(projectPath(name), folderAt(root, name.replaceAll(":", "/")));
  }
  for (const [, name = "", folder = ""] of text.matchAll(
    new RegExp(String.raw`project\(${STRING}\)\.projectDir\s*=[^"'\r\n]*${STRING}`, "g"),
  )) {
    projects.set(projectPath(name), folderAt(root, folder.replace(/^\$\{?\w+Dir\}?/, "")));
  }
  for (const [, path = "", name = ""] of text.matchAll(
    new RegExp(String.raw`project\(${STRING}\)\.name\s*=\s*${STRING}`, "g"),
  )) {
    const folder = projects.get(projectPath(path));
    if (folder !== undefined)
      projects.set(
        projectPath(path).replace(/[^:]*$/, () => name),
        folder,
      );
  }
  return projects;
});

/** The settings file that Gradle finds from a folder. */
export function gradleSettingsAbove(workspace: Workspace, folder: string): SourceFile | undefined {
  return [...foldersFrom(folder)]
    .map((each) => fileIn(workspace, each, ...GRADLE_SETTINGS_FILES))
    .find(Boolean);
}

/** A script without its `project(":other") { ... }` blocks. */
function withoutOtherProjects(code: Code, ownPaths: readonly string[]): Code {
  const { file } = code;
  let { text } = code;
  const blocks = [...text.matchAll(new RegExp(String.raw`^[ \t]*project\(${STRING}\)\s*\{`, "gm"))];
  // A path may be put together from the script's constants. What stays unknown must be spelled as
  // in the settings file.
  const constants = constantsOf(blocks.some(([, name]) => name?.includes("$")) ? [code] : []);
  const versionOnly = (name: string): Stated | undefined =>
    [constants.get(name)].find((each) => /^\d/.test(each?.value ?? ""));
  const isOwn = (name: string): boolean =>
    ownPaths.includes(projectPath(expand({ value: name, file }, versionOnly).value));
  for (const block of blocks.filter(([, name = ""]) => !isOwn(name)).reverse()) {
    text =
      text.slice(0, block.index) +
      text.slice(afterBracket(text, block.index + block[0].length - 1));
  }
  return { text, file };
}

/** The blocks in which a script configures the projects below it. */
function sharedBlocks({ text, file }: Code): Code[] {
  const openings = text.matchAll(
    /^[ \t]*(?:subprojects|allprojects|(?:configure|project)\(.*\))\s*\{/gm,
  );
  return [...openings].map(({ 0: opening, index }) => ({
    text: text.slice(index, afterBracket(text, index + opening.length - 1)),
    file,
  }));
}

/** The scripts that `apply from` names, and the convention plugins that a script applies. */
function appliedScripts(workspace: Workspace, root: string, { text, file }: Code): Code[] {
  const named = [
    ...text.matchAll(new RegExp(String.raw`\bapply[\s(]*from\s*[:=][^"'\r\n]*${STRING}`, "g")),
  ].flatMap(([, path = ""]) => {
    const relative = path.replace(/^\$[^/]*\//, "");
    return (
      fileIn(workspace, posix.dirname(file), relative) ?? fileIn(workspace, root, relative) ?? []
    );
  });
  const plugins = filesMatching(
    workspace,
    /\/src\/main\/(?:groovy|kotlin)\/.*\.gradle(?:\.kts)?$/,
  ).filter(({ path }) => {
    return isWithin(root, path) && text.includes(path.replace(/^.*\/|\.gradle(?:\.kts)?$/g, ""));
  });
  return [...named, ...plugins].map(codeOf);
}

/** The classes that every script of a build can use, such as a `Versions` object in `buildSrc`. */
function buildLogic(workspace: Workspace, root: string): Code[] {
  const sources = filesMatching(workspace, BUILD_LOGIC_SOURCE);
  return sources.filter(({ path }) => path.replace(BUILD_LOGIC_SOURCE, "") === root).map(codeOf);
}

function propertiesIn(workspace: Workspace, folder: string): [string, Stated][] {
  const file = fileIn(workspace, folder, "gradle.properties");
  if (!file) return [];
  const lines = file.text.matchAll(/^[ \t\uFEFF]*([\w.-]+)[ \t]*[=: ][ \t]*(\S+)/gm);
  return [...lines].map(([, name = "", value = ""]) => [name, { value, file: file.path }]);
}

const NOTATION =
  /["']([\w.-]+):((?:[\w.-]|\$(?!\{)|\$\{[^}\r\n]*\})+)(?::((?:\$\{[^}\r\n]*\}|[^"':@\s])*))?[^"'\r\n]*["'](?:\s*\+\s*([\w.]+))?/g;
const NAMED_NOTATION = new RegExp(
  String.raw`\bgroup\s*[:=]\s*(${TERM})\s*,\s*name\s*[:=]\s*(${TERM})(?:\s*,\s*version\s*[:=]\s*(${TERM}))?`,
  "g",
);

/** No more characters of the block after a dependency are read. */
const MAX_BLOCK = 4000;

/**
 * The configurations whose jars are not simply compiled against and passed on, with the Maven scope
 * that is like them.
 */
const SCOPES = [
  [/^test|Test[A-Z]|^classpath$|nnotationProcessor$|^kapt$/, "test"],
  [/^compileOnly$|^provided/, "provided"],
] as const;

/**
 * What the statement around a match says of a dependency: its configuration, and the `exclude`s in
 * its block.
 */
function usageOf(
  text: string,
  { 0: written, index }: RegExpExecArray,
): Pick<Dependency, "scope" | "exclusions"> {
  const configuration = /(\w+)["']?[\s(]*(?:(?:enforcedP|p)latform\(\s*)?$/.exec(
    text.slice(Math.max(index - 80, 0), index),
  );
  const scope = SCOPES.find(([pattern]) => pattern.test(configuration?.[1] ?? ""))?.[1];
  const after = text.slice(index + written.length, index + written.length + MAX_BLOCK);
  const opening = /^[ \t)]*\{/.exec(after)?.[0];
  const block = opening ? after.slice(0, afterBracket(after, opening.length - 1)) : "";
  const exclusions = [...block.matchAll(/\bexclude\b[^;\r\n]*/g)].flatMap(([call]) => {
    const [group, module] = ["group", "module"].map(
      (key) => new RegExp(String.raw`${key}\s*[:=]\s*${STRING}`).exec(call)?.[1],
    );
    return (group ?? module) ? `${group ?? "*"}:${module ?? "*"}` : [];
  });
  return {
    scope,
    exclusions: /\b(?:isT|t)ransitive\s*=?\s*false/.test(block) ? ["*:*"] : exclusions,
  };
}

function dependenciesIn(
  code: Code,
  constants: Variables,
  catalogs: readonly VersionCatalog[],
): Dependency[] {
  const read = (template: string): Stated => valueOf(template, code, constants);
  const dependency = (
    match: RegExpExecArray,
    group: string,
    artifact: string,
    version: string,
  ): Dependency => {
    const coordinates = {
      group: read(group).value,
      artifact: read(artifact).value,
      version: version ? read(version) : undefined,
    };
    return { ...coordinates, ...usageOf(code.text, match) };
  };
  return [
    ...[...code.text.matchAll(NOTATION)].map((match) => {
      const [whole, group = "", artifact = "", version = "", added] = match;
      const classifier = /^(?:[^:]*:){3}([\w-]+)["'@]/.exec(whole)?.[1];
      return {
        ...dependency(match, group, artifact, added ? version + templateOf(added) : version),
        classifier,
      };
    }),
    ...[...code.text.matchAll(NAMED_NOTATION)].map((match) => {
      const [, group = "", artifact = "", version] = match;
      return dependency(
        match,
        templateOf(group),
        templateOf(artifact),
        version ? templateOf(version) : "",
      );
    }),
    ...[...code.text.matchAll(/\b\w+(?:\.\w+)+/g)].flatMap((match) =>
      catalogs
        .flatMap(({ libraries }) => libraries.get(match[0]) ?? [])
        .map((each) => ({ ...each, ...usageOf(code.text, match) })),
    ),
  ];
}

function neededProjects(text: string, projects: ReadonlyMap<string, string>): string[] {
  const byPath = [
    ...text.matchAll(new RegExp(String.raw`\bproject\(\s*(?:path\s*[:=]\s*)?${STRING}`, "g")),
  ].map(([, path = ""]) => projectPath(path));
  const plain = (name: string): string => name.replace(/[-_.:]/g, "").toLowerCase();
  const accessors = [...text.matchAll(/\bprojects\.([\w.]+)/g)].map(([, name = ""]) => plain(name));
  return [...projects].flatMap(([path, folder]) =>
    byPath.includes(path) || accessors.includes(plain(path)) ? [folder] : [],
  );
}

export function gradleModule(workspace: Workspace, folder: string): Module {
  const settings = gradleSettingsAbove(workspace, folder);
  const root = settings ? posix.dirname(settings.path) : folder;
  const projects = settings ? gradleProjects(settings) : new Map<string, string>();
  const ownPaths = [...projects].flatMap(([path, each]) => (each === folder ? [path] : []));
  const folders = [...foldersFrom(folder)].filter((each) => isWithin(root, each));
  const scripts = folders.flatMap(
    (each) => fileIn(workspace, each, "build.gradle", "build.gradle.kts") ?? [],
  );
  const visible = scripts.map((script) => withoutOtherProjects(codeOf(script), ownPaths));
  const withApplied = (code: Code): Code[] => [
    code,
    ...appliedScripts(workspace, root, code).map((applied) =>
      withoutOtherProjects(applied, ownPaths),
    ),
  ];
  const applying = visible
    .flatMap((code) => (posix.dirname(code.file) === folder ? [code] : sharedBlocks(code)))
    .flatMap(withApplied);

  const catalogFiles = filesMatching(workspace, /\/gradle\/[^/]+\.versions\.toml$/);
  const catalogs = catalogFiles
    .filter(({ path }) => posix.dirname(posix.dirname(path)) === root)
    .map(catalogOf);
  const given = [
    ...catalogs.flatMap(({ versions }) => [...versions]),
    ...folders.toReversed().flatMap((each) => propertiesIn(workspace, each)),
  ];
  const logic = buildLogic(workspace, root);
  const shared = [...logic, ...(settings ? [codeOf(settings)] : [])];
  const constants = constantsOf(
    [...shared, ...visible.flatMap(withApplied).reverse()],
    new Map(given),
  );
  return {
    tool: "gradle",
    dependencies: applying.flatMap((code) => dependenciesIn(code, constants, catalogs)),
    managed: [
      ...catalogs.flatMap(({ libraries }) => [...libraries.values()].flat()),
      ...logic.flatMap((code) => dependenciesIn(code, constants, [])),
    ],
    needs: applying
      .flatMap(({ text }) => neededProjects(text, projects))
      .filter((each) => each !== folder),
    named: namedVersions(constants, lookUpIn(constants)),
    scala: (constants.get("scalaBinaryVersion") ?? constants.get("scalaVersion"))?.value,
  };
}
