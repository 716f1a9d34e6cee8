// Flink's options in one version, by key and by the constant that holds them.
import { entry } from "../../base/memo";
import { atLeast, type Version } from "../../base/version";
import type { Toolkit } from "../../project/workspace";
import { flinkData, type FlinkOption, own } from "./data";
import { UNDECLARED } from "./namespaces";

/**
 * The key of a constant such as "PipelineOptions.GENERIC_TYPES". Keys get renamed: without a
 * version, it is the newest.
 */
export function flinkOptionKey(
  toolkit: Toolkit,
  constant: string,
  version?: Version,
): string | undefined {
  const [owner = "", field = ""] = constant.split(".");
  const history = Object.entries(own(own(flinkData(toolkit).constants, owner), field) ?? {});
  return (history.findLast(([from]) => !version || atLeast(version, from)) ?? history[0])?.[1];
}

export interface OptionMatch {
  /** As the catalog lists it: for a member of a family, the pattern. */
  readonly key: string;
  readonly option: FlinkOption;
}

function patternOf(key: string): RegExp {
  const literal = key.replace(/[.$]/g, "\\$&");
  return new RegExp(`^${literal.replace(/<\w+>$/, ".+").replace(/<\w+>/g, "[^.]+")}$`);
}

const isOpenEnded = (key: string): number => Number(key.endsWith(">"));

export class Options {
  readonly byKey = new Map(UNDECLARED);
  private readonly families: (OptionMatch & { readonly pattern: RegExp })[];

  constructor(
    toolkit: Toolkit,
    readonly version: Version,
  ) {
    for (const [key, eras] of Object.entries(flinkData(toolkit).keys)) {
      const era = eras.find(({ from, to }) => atLeast(version, from) && atLeast(to, version));
      if (era) this.byKey.set(key, era);
    }
    this.families = [...this.byKey]
      .filter(([key]) => key.includes("<"))
      .sort(([a], [b]) => isOpenEnded(a) - isOpenEnded(b))
      .map(([key, option]) => ({ key, option, pattern: patternOf(key) }));
  }

  match(key: string): OptionMatch | undefined {
    const option = this.byKey.get(key);
    return option
      ? { key, option }
      : (this.families.find(({ pattern }) => pattern.test(key)) ?? this.mapEntry(key));
  }

  private mapEntry(key: string): OptionMatch | undefined {
    for (
      let dot = key.indexOf(".");
      dot > 0 && dot < key.length - 1;
      dot = key.indexOf(".", dot + 1)
    ) {
      const map = this.byKey.get(key.slice(0, dot));
      if (map?.kind === "map" && !map.list)
        return { key: `${key.slice(0, dot)}.<key>`, option: { kind: "string" } };
    }
    return undefined;
  }
}

const tables = new WeakMap<Toolkit, Map<Version, Options>>();

export function flinkOptions(toolkit: Toolkit, version: Version): Options {
  const byVersion = entry(tables, toolkit, () => new Map<Version, Options>());
  return entry(byVersion, version, () => new Options(toolkit, version));
}
