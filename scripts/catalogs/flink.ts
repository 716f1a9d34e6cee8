// Writes data/config/flink.json from the jars of every supported minor.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { entry, sameJson } from "../../server/src/base/memo";
import type { Era, FlinkOption } from "../../server/src/options/flink/data";
import { FLINK_RELEASES, type FlinkMinor } from "../support/releases";
import { type Dump, dump } from "./flink-dump";
import { flinkJars, operatorJars } from "./flink-jars";
import { keyOf, optionsOf } from "./flink-merge";

const MINORS = Object.keys(FLINK_RELEASES) as FlinkMinor[];

type Versions = Map<FlinkMinor, FlinkOption>;

/** The operator is released apart from Flink, and a later release may take more values. */
function operatorOptions(found: Dump): [string, FlinkOption][] {
  return [...optionsOf(found)]
    .filter(([key]) => /^(?:kubernetes\.operator|job\.autoscaler)\./.test(key))
    .map(([key, option]) => [key, option.kind === "enum" ? { ...option, lenient: true } : option]);
}

function erasOf(versions: Versions): Era[] {
  const becomesDuration = [...versions.values()].some(({ kind }) => kind === "duration");
  const eras: { from: string; to: string; option: FlinkOption }[] = [];
  for (const [minor, found] of versions) {
    const option: FlinkOption =
      becomesDuration && ["int", "long"].includes(found.kind) && !found.list
        ? { ...found, millis: true }
        : found;
    const last = eras.at(-1);
    if (last && last.to === MINORS[MINORS.indexOf(minor) - 1] && sameJson(last.option, option))
      last.to = minor;
    else eras.push({ from: minor, to: minor, option });
  }
  return eras.map(({ from, to, option }) => ({ from, to, ...option }));
}

function addConstants(
  constants: Map<string, Record<string, Record<string, string>>>,
  minor: FlinkMinor,
  found: Dump,
): void {
  for (const field of found.options) {
    if (keyOf(field) !== field.key || field.key.includes("<")) continue;
    const history = (entry(
      constants,
      field.owner.replace(/^.*[.$]/, ""),
      (): Record<string, Record<string, string>> => ({}),
    )[field.field] ??= {});
    if (Object.values(history).at(-1) !== field.key) history[minor] ??= field.key;
  }
}

/**
 * Before a key became an option, Flink 1 may have read it by its name alone, as 1.18 reads
 * `local.number-taskmanager`.
 */
function withPlainReads(
  key: string,
  versions: Versions,
  strings: ReadonlyMap<FlinkMinor, ReadonlySet<string>>,
): Versions {
  const first = MINORS.findIndex((minor) => versions.has(minor));
  const earlier = MINORS.slice(0, first).filter((minor) => strings.get(minor)?.has(key));
  return new Map([
    ...earlier.map((minor): [FlinkMinor, FlinkOption] => [
      minor,
      { kind: "string", internal: true },
    ]),
    ...versions,
  ]);
}

/** One line for each entry, so that a change shows in a diff. */
function table(entries: Iterable<[string, unknown]>): string {
  const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
  return `{\n${sorted.map(([name, value]) => `${JSON.stringify(name)}:${JSON.stringify(value)}`).join(",\n")}\n}`;
}

async function main(): Promise<void> {
  const operator = operatorOptions(dump(await operatorJars()));
  const keys = new Map<string, Versions>();
  const constants = new Map<string, Record<string, Record<string, string>>>();
  const strings = new Map<FlinkMinor, ReadonlySet<string>>();
  for (const minor of MINORS) {
    const found = dump(await flinkJars(minor));
    if (minor.startsWith("1.")) strings.set(minor, new Set(found.strings));
    for (const [key, option] of [...optionsOf(found), ...operator])
      entry(keys, key, (): Versions => new Map()).set(minor, option);
    addConstants(constants, minor, found);
    console.log(`Flink ${minor}: ${found.options.length} fields`);
  }
  const eras = [...keys].map(([key, versions]): [string, Era[]] => [
    key,
    erasOf(withPlainReads(key, versions, strings)),
  ]);
  writeFileSync(
    join(__dirname, "../../data/config/flink.json"),
    `{"keys":${table(eras)},"constants":${table(constants)}}\n`,
  );
}

void main();
