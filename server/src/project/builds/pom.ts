import { DomUtils, parseDocument } from "htmlparser2";
import { memo, sameJson } from "../../base/memo";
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
  /** Of every profile. */
  readonly modules: readonly string[];
}

type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];

function select(from: readonly Element[], ...path: string[]): Element[] {
  const step = (found: Element[], name: string): Element[] =>
    found.flatMap(({ children }) =>
      children.filter(DomUtils.isTag).filter((child) => name === "*" || child.name === name),
    );
  return path.reduce(step, [...from]);
}

function content(element: Element): string {
  return DomUtils.textContent(element).trim();
}

function textAt(from: readonly Element[], ...path: string[]): string | undefined {
  return select(from, ...path).map(content)[0];
}

function coordinates(element: Element | undefined): Coordinates {
  const from = element ? [element] : [];
  return {
    group: textAt(from, "groupId"),
    artifact: textAt(from, "artifactId"),
    version: textAt(from, "version"),
  };
}

function dependency(element: Element): PomDependency {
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
function isActivatedByProperty(profile: Element, { properties }: MavenOptions): boolean {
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
function activeProfiles(all: readonly Element[], options: MavenOptions): Element[] {
  const isListed = (profile: Element, prefix = ""): boolean =>
    options.profiles.includes(prefix + (textAt([profile], "id") ?? ""));
  const profiles = all.filter((profile) => !isListed(profile, "!"));
  const active = profiles.filter(
    (profile) => isListed(profile) || isActivatedByProperty(profile, options),
  );
  return active.length > 0
    ? active
    : profiles.filter((profile) => textAt([profile], "activation", "activeByDefault") === "true");
}

/** The parser is a forgiving one, so that a half-typed POM keeps its versions. */
export const pomOf = memo(
  (file: SourceFile): Pom => {
    const project = parseDocument(file.text, { xmlMode: true })
      .children.filter(DomUtils.isTag)
      .slice(0, 1);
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
