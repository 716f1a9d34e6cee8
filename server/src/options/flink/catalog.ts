import { entry } from "../../base/memo";
import type { Version } from "../../base/version";
import type { Toolkit } from "../../project/workspace";
import type { Absence, Catalog, KeyFacts, Refusal } from "../catalog";
import { type Setting, textOf } from "../setting";
import { type FlinkData, flinkData, type OptionKind } from "./data";
import { absenceOf, deprecationOf, sinceOf } from "./history";
import { isAddOn, isOperatorKey, namesClass, owns } from "./namespaces";
import { flinkOptions, type OptionMatch, type Options } from "./options";
import { limitsOf, startRefusal } from "./startup-checks";
import { TIME_ZONE, zoneRefusal } from "./time-zones";
import { parseDuration, parseSize, showDuration, showSize } from "./units";
import { dialectOf, readRefusal } from "./values";

const TYPE_NAMES: Partial<Record<OptionKind, string>> = {
  int: "integer",
  long: "integer",
  float: "number",
  double: "number",
  enum: "choice",
};
const BARE_UNITS: Partial<Record<OptionKind, string>> = { size: "bytes", duration: "ms" };

const PAGES: readonly (readonly [RegExp, string])[] = [
  [/^(?:table|sql-client)\./, "dev/table/config"],
  [/^sql-gateway\./, "dev/table/sql-gateway/overview"],
  [/^python\./, "dev/python/python_config"],
  [/^(?:s3a?|fs\.s3a|presto\.s3)\./, "deployment/filesystems/s3"],
  [/^(?:fs\.)?gs\./, "deployment/filesystems/gcs"],
  [/^metrics\.reporter\./, "deployment/metric_reporters"],
];

class FlinkCatalog implements Catalog {
  readonly schema = "flink";
  readonly title: string;
  readonly owns = owns;
  readonly isAddOn = isAddOn;
  private all: readonly KeyFacts[] | undefined;

  constructor(
    private readonly data: FlinkData,
    private readonly options: Options,
    private readonly toolkit: Toolkit,
  ) {
    this.title = `Flink ${options.version}`;
  }

  keys(): readonly KeyFacts[] {
    return (this.all ??= [...this.options.byKey].map(([key, option]) =>
      this.facts({ key, option }),
    ));
  }

  find(key: string): KeyFacts | undefined {
    const match = this.options.match(key);
    return match && this.facts(match);
  }

  otherNames(key: string): readonly string[] {
    return this.options.byKey.get(key)?.otherKeys ?? [];
  }

  absence(key: string): Absence | undefined {
    return absenceOf(this.data, this.options, key);
  }

  refusal({ key, value, group, implied }: Setting): Refusal | undefined {
    const match = this.options.match(key);
    if (!match || value === undefined) return undefined;
    // An enum's constant is not parsed, and its name may differ from its spelling in a file.
    if (implied && group.medium === "code" && match.option.kind === "enum") return undefined;
    if (match.key === TIME_ZONE && typeof value === "string")
      return zoneRefusal(this.toolkit, value);
    const dialect = dialectOf(this.options.version, group.medium);
    return readRefusal(match.option, value, dialect) ?? startRefusal(match, value, dialect);
  }

  plain(setting: Setting): string | undefined {
    const [option, text] = [this.options.match(setting.key)?.option, textOf(setting)];
    if (!option || text === undefined) return undefined;
    const isTime = option.kind === "duration" || (option.millis && /^\d+$/.test(text));
    const amount = isTime
      ? parseDuration(text, this.options.version)
      : option.kind === "size"
        ? parseSize(text)
        : undefined;
    return amount === undefined ? undefined : (isTime ? showDuration : showSize)(amount);
  }

  link(key: string): string {
    const anchor = key
      .replace(/[^\w-]+/g, "-")
      .replace(/-$/, "")
      .toLowerCase();
    if (isOperatorKey(key)) {
      return `https://nightlies.apache.org/flink/flink-kubernetes-operator-docs-stable/docs/operations/configuration/#${anchor}`;
    }
    const page = PAGES.find(([pattern]) => pattern.test(key))?.[1] ?? "deployment/config";
    return `https://nightlies.apache.org/flink/flink-docs-release-${this.options.version}/docs/${page}/#${anchor}`;
  }

  private facts(match: OptionMatch): KeyFacts {
    const { key, option } = match;
    const type = TYPE_NAMES[option.kind] ?? option.kind;
    const { choices, bounds } = limitsOf(match, this.options.version);
    const fallback = option.otherKeys?.find((other) => {
      const { readAs, deprecated } = this.options.byKey.get(other) ?? {};
      return !readAs && !deprecated;
    });
    return {
      key,
      type: option.list ? `list of ${type}s` : type,
      default: option.default,
      fallback,
      values: option.kind === "boolean" ? ["true", "false"] : (option.values ?? choices),
      bounds,
      unit: option.millis ? "ms" : BARE_UNITS[option.kind],
      since: sinceOf(this.data, key),
      deprecated: deprecationOf(this.data, this.options, key),
      namesClass: namesClass(key) || undefined,
      internal: option.internal,
    };
  }
}

const catalogs = new WeakMap<Options, Catalog>();

export function flinkCatalog(toolkit: Toolkit, version: Version): Catalog {
  const options = flinkOptions(toolkit, version);
  return entry(catalogs, options, () => new FlinkCatalog(flinkData(toolkit), options, toolkit));
}
