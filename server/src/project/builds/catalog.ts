// Gradle's version catalogs.
import { parse, TomlError } from "smol-toml";
import * as z from "zod";
import { withoutBom } from "../../base/lines";
import { memo, once } from "../../base/memo";
import type { SourceFile } from "../workspace";
import type { Dependency, Stated } from "./build";

/**
 * The keys are the accessors that a script uses, such as `libs.flink.core` or
 * `libs.versions.flink`.
 */
export interface VersionCatalog {
  readonly versions: ReadonlyMap<string, Stated>;
  readonly libraries: ReadonlyMap<string, readonly Dependency[]>;
}

const catalogSchema = once(() => {
  const text = z.string().optional();
  const version = z.union([
    z.string(),
    z.object({ ref: text, strictly: text, require: text, prefer: text }),
  ]);
  const library = z.union([
    z.string(),
    z.object({ module: text, group: text, name: text, version: version.optional() }),
  ]);
  return z.object({
    versions: z.record(z.string(), version).catch({}),
    libraries: z.record(z.string(), library).catch({}),
    bundles: z.record(z.string(), z.array(z.string())).catch({}),
  });
});

type WrittenVersion = z.output<ReturnType<typeof catalogSchema>>["versions"][string];

/** A file that is not TOML says nothing: its own tools will complain. */
export function tomlOf(file: SourceFile): unknown {
  try {
    return parse(withoutBom(file.text));
  } catch (error) {
    if (error instanceof TomlError) return {};
    throw error;
  }
}

export const catalogOf = memo((file: SourceFile): VersionCatalog => {
  const toml = catalogSchema().parse(tomlOf(file));
  const name = file.path.replace(/^.*\/|\.versions\.toml$/g, "");
  const accessor = (alias: string): string => `${name}.${alias.replace(/[-_]/g, ".")}`;
  const stated = (written: WrittenVersion | undefined): Stated | undefined => {
    const target =
      typeof written === "object" && written.ref ? toml.versions[written.ref] : written;
    const value =
      typeof target === "object" ? (target.prefer ?? target.strictly ?? target.require) : target;
    return value ? { value, file: file.path } : undefined;
  };

  const versions = new Map<string, Stated>();
  for (const [alias, written] of Object.entries(toml.versions)) {
    const found = stated(written);
    if (found) versions.set(accessor(`versions.${alias}`), found);
  }
  const libraries = new Map<string, Dependency[]>();
  for (const [alias, written] of Object.entries(toml.libraries)) {
    const table = typeof written === "string" ? { module: written } : written;
    const [group = table.group ?? "", artifact = table.name ?? "", inline] =
      table.module?.split(":") ?? [];
    libraries.set(accessor(alias), [{ group, artifact, version: stated(table.version ?? inline) }]);
  }
  for (const [alias, members] of Object.entries(toml.bundles)) {
    libraries.set(
      accessor(`bundles.${alias}`),
      members.flatMap((member) => libraries.get(accessor(member)) ?? []),
    );
  }
  return { versions, libraries };
});
