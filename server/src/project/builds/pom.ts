import { memo, sameJson } from "../../base/memo";
import { type Branch, parseXmlLeniently, select, textAt } from "../../syntax/xml";
import type { SourceFile } from "../workspace";
import type { Dependency } from "./build";
import { type MavenOptions, mavenOptionsFor } from "./maven-options";

export interface Coordinates {
  readonly group: string | undefined;
  readonly artifact: string | undefined;
  readonly version: string | undefined;
}

export type PomDependency = Coordinates &
  Pick<Dependency, "classifier" | "scope" | "optional" | "exclusions">;

/**
 * One POM as written, with the profiles that are active when Maven is given only the project's own
 * options merged in.
 */
export interface Pom extends Coordinates {
  readonly parent: (Coordinates & { readonly relativePath: string }) | undefined;
  readonly properties: readonly (readonly [name: string, value: string])[];
  readonly dependencies: readonly PomDependency[];
  readonly managed: readonly PomDependency[];
  /** The modules of all profiles count. */
  readonly modules: readonly string[];
}

function content(element: Branch): string {
  return element.text.trim();
}

function coordinates(element: Branch | undefined): Coordinates {
  const from = element ? [element] : [];
  return {
    group: textAt(from, "groupId"),
    artifact: textAt(from, "artifactId"),
    version: textAt(from, "version"),
  };
}

function dependency(element: Branch): PomDependency {
  const excluded = select([element], "exclusions", "exclusion").map(coordinates);
  return {
    ...coordinates(element),
    classifier:
      textAt([element], "type") === "test-jar" ? "tests" : textAt([element], "classifier"),
    scope: textAt([element], "scope"),
    optional: textAt([element], "optional") === "true",
    exclusions: excluded.map(({ group = "*", artifact = "*" }) => `${group}:${artifact}`),
  };
}

/** Whether a profile's only condition is one on a property, and the options meet it. */
function isActivatedByProperty(profile: Branch, { properties }: MavenOptions): boolean {
  const conditions = select([profile], "activation", "*").filter(
    ({ name }) => name !== "activeByDefault",
  );
  if (conditions.length !== 1 || conditions[0]?.name !== "property") return false;
  const [name = "", value] = [textAt(conditions, "name"), textAt(conditions, "value")];
  const given = properties.findLast(([each]) => each === name.replace(/^!/, ""))?.[1].value;
  const isMet = value ? given === value.replace(/^!/, "") : Boolean(given);
  const isNegated = (value === undefined || value === "" ? name : value).startsWith("!");
  return isMet !== isNegated;
}

/**
 * A profile that is active by default gives way to any other active one, such as one that asks for
 * a property to be unset.
 */
function activeProfiles(all: readonly Branch[], options: MavenOptions): Branch[] {
  const isListed = (profile: Branch, prefix = ""): boolean =>
    options.profiles.includes(prefix + (textAt([profile], "id") ?? ""));
  const profiles = all.filter((profile) => !isListed(profile, "!"));
  const active = profiles.filter(
    (profile) => isListed(profile) || isActivatedByProperty(profile, options),
  );
  return active.length > 0
    ? active
    : profiles.filter((profile) => textAt([profile], "activation", "activeByDefault") === "true");
}

/** A half-typed POM keeps its versions. */
export const pomOf = memo(
  (file: SourceFile): Pom => {
    const project = [parseXmlLeniently(file.text) ?? []].flat();
    const profiles = select(project, "profiles", "profile");
    const sections = [...project, ...activeProfiles(profiles, mavenOptionsFor(file))];
    const parent = select(project, "parent");
    return {
      ...coordinates(project[0]),
      parent: parent[0] && {
        ...coordinates(parent[0]),
        relativePath: textAt(parent, "relativePath") ?? "..",
      },
      properties: select(sections, "properties", "*").map((property) => [
        property.name,
        content(property),
      ]),
      dependencies: select(sections, "dependencies", "dependency").map(dependency),
      managed: select(sections, "dependencyManagement", "dependencies", "dependency").map(
        dependency,
      ),
      modules: select([...project, ...profiles], "modules", "module").map(content),
    };
  },
  { same: sameJson },
);
