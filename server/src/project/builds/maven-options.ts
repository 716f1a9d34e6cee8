// The options that a project gives to every run of Maven, in `.mvn/maven.config`.
import { memo, sameJson } from "../../base/memo";
import { foldersAbove } from "../paths";
import type { SourceFile } from "../workspace";
import { fileIn, type Stated } from "./build";

export interface MavenOptions {
  /** They win over the properties of every POM. */
  readonly properties: readonly (readonly [name: string, value: Stated])[];
  /** The ids of the profiles that are switched on. One that is switched off starts with `!`. */
  readonly profiles: readonly string[];
}

const optionsIn = memo(
  (config: SourceFile): MavenOptions => {
    const text = config.text.replace(/^\s*#.*/gm, "").replace(/["']/g, "");
    const defined = [...text.matchAll(/(?<!\S)(?:-D\s*|--define[\s=]+)([^\s=]+)(?:=(\S*))?/g)];
    const lists = [...text.matchAll(/(?<!\S)(?:-P\s*|--activate-profiles[\s=]+)(\S+)/g)];
    return {
      properties: defined.map(([, name = "", value = "true"]) => [
        name,
        { value, file: config.path },
      ]),
      profiles: lists
        .flatMap(([, list = ""]) => list.split(","))
        .map((id) => id.replace(/^[+?]/, "").replace(/^-/, "!")),
    };
  },
  { same: sameJson },
);

/** Maven takes the nearest such file above the POM. */
export function mavenOptionsFor(pom: SourceFile): MavenOptions {
  const config = [...foldersAbove(pom.path)]
    .map((folder) => fileIn(pom.workspace, folder, ".mvn/maven.config"))
    .find(Boolean);
  return config ? optionsIn(config) : { properties: [], profiles: [] };
}
