import { posix } from "node:path";
import { memo } from "../../base/memo";
import type { SourceFile } from "../workspace";
import {
  type Dependency,
  fileIn,
  filesMatching,
  folderAt,
  type Module,
  namedVersions,
  type Variables,
} from "./build";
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

interface Project {
  readonly name: string;
  readonly folder: string;
  /** The whole definition, with its chain of calls. */
  readonly text: string;
}

function endOfChain(text: string, from: number): number {
  const link = /\s*\.\s*\w+|[ \t]*\w+|[ \t]*[({]/y;
  for (let end = from; ;) {
    link.lastIndex = end;
    const found = link.exec(text)?.[0];
    if (!found) return end;
    end = /[({]$/.test(found) ? afterBracket(text, link.lastIndex - 1) : link.lastIndex;
  }
}

export const sbtProjects = memo((build: SourceFile): Project[] => {
  const { text: all } = codeOf(build);
  return [
    ...all.matchAll(/\bval\s+`?([\w-]+)`?(?:\s*:\s*Project)?\s*=\s*(?=\(?\s*[pP]roject\b)/g),
  ].map(({ 0: head, 1: name = "", index }) => {
    const text = all.slice(index, endOfChain(all, index + head.length));
    const base = /(?:\bin[\s(]*|Project\([^)]*)file\("([^"]*)"\)/.exec(text)?.[1];
    return { name, folder: folderAt(posix.dirname(build.path), base ?? name), text };
  });
});

const DEPENDENCY = new RegExp(
  String.raw`(?<![\w.])(${TERM})\s*%{1,3}\s*(${TERM})\s*%\s*(${TERM})`,
  "g",
);

/** What may follow a dependency's version, such as `% Test` or `).exclude("a", "b")`. */
const MODIFIERS = new RegExp(
  String.raw`^(?:[\s).]*(?:%\s*${TERM}|exclude\s*\([^)]*\)|intransitive|notTransitive))*`,
);
const MAX_MODIFIERS = 4000;

/** All projects of a build share most of its code. */
const dependencyMatchesIn = memo(({ text }: Code) => [...text.matchAll(DEPENDENCY)]);

function dependenciesIn(code: Code, constants: Variables): Dependency[] {
  const read = (term: string): ReturnType<typeof valueOf> =>
    valueOf(templateOf(term), code, constants);
  return dependencyMatchesIn(code).map(
    ({ 0: whole, 1: group = "", 2: artifact = "", 3: version = "", index }) => {
      const modifiers =
        MODIFIERS.exec(
          code.text.slice(index + whole.length, index + whole.length + MAX_MODIFIERS),
        )?.[0] ?? "";
      const excluded = [...modifiers.matchAll(/\bexclude\s*\(\s*"([^"]*)"\s*,\s*"([^"]*)"/g)].map(
        (match) => match.slice(1).join(":"),
      );
      return {
        group: read(group).value,
        artifact: read(artifact).value,
        version: read(version),
        isCrossBuilt: whole.includes("%%"),
        scope: /%\s*"?(test|provided)\b/i.exec(modifiers)?.[1]?.toLowerCase(),
        exclusions: /\b(?:intransitive|notTransitive)\b/.test(modifiers) ? ["*:*"] : excluded,
      };
    },
  );
}

const sharedCodeOf = memo((build: SourceFile): Code => ({
  text: sbtProjects(build).reduce((rest, { text }) => rest.replace(text, ""), codeOf(build).text),
  file: build.path,
}));

/**
 * What is written outside any project's definition counts for all of them, since most builds share
 * lists by name.
 */
export function sbtModule(build: SourceFile, folder: string): Module {
  const root = posix.dirname(build.path);
  const projects = sbtProjects(build);
  const own = projects.find((project) => project.folder === folder)?.text ?? "";
  const ownBuild = folder === root ? undefined : fileIn(build.workspace, folder, "build.sbt");
  const helpers = filesMatching(build.workspace, /\/project\/[^/]+\.scala$|\.sbt$/).filter(
    ({ path }) => {
      return (
        path !== build.path &&
        posix.dirname(path) === (path.endsWith(".sbt") ? root : posix.join(root, "project"))
      );
    },
  );
  const pieces: Code[] = [
    ...(ownBuild ? [codeOf(ownBuild)] : []),
    { text: own, file: build.path },
    sharedCodeOf(build),
    ...helpers.map(codeOf),
  ];
  const constants = constantsOf(pieces.toReversed());
  const needed = [...own.matchAll(/\bdependsOn\s*\(([^)]*)/g)].flatMap(
    ([, list = ""]) => list.replace(/"[^"]*"/g, "").match(/[\w-]+/g) ?? [],
  );
  const firstMatch = (pattern: RegExp): string | undefined => {
    const terms = pieces.flatMap((code) =>
      (pattern.exec(code.text)?.slice(1) ?? []).map((term) =>
        valueOf(templateOf(term), code, constants),
      ),
    );
    return terms[0]?.value;
  };
  return {
    tool: "sbt",
    dependencies: pieces.flatMap((code) => dependenciesIn(code, constants)),
    managed: [],
    needs: projects.filter(({ name }) => needed.includes(name)).map((project) => project.folder),
    named: namedVersions(constants, lookUpIn(constants)),
    scala: firstMatch(new RegExp(String.raw`\bscalaVersion(?:\s+in\s+\w+)?\s*:=\s*(${TERM})`)),
  };
}
