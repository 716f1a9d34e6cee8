// Good and bad values for an entry.
import type { ConfigEntry } from "../../../../server/src/options/spark/data";
import { Random } from "../../shapes/random";

const words = (text: string) => text.split("|");

const WHOLE = words(
  "0|1|-1|+7|007| 8 |100|4096|65536|2147483647|2147483648|-2147483649|9223372036854775808|1.0|1e3|1,000|1_000|0x10|10L|4g",
);

const FORMS: Record<ConfigEntry["type"], string[]> = {
  boolean: words('true|false|TRUE|False| true |yes|on|1|0|t|"true"|true;'),
  int: WHOLE,
  long: WHOLE,
  double: words("0|1|0.5|.5|1.|-0.1|1.5|40|1e-2|1E3|0.4f|0.4D| 0.3 |30%|0,5|1e|Infinity|NaN|nan|."),
  size: words(
    "0|1|-1|-1m|--1m|+1m|512|64k|64KB|4m|4Mb|2g|2047m|1t|1p|8192p|100b|4Gi|4GiB|4Ki|1.5g|4 g| 4m |g|1e|1,024m|4 gigabytes",
  ),
  time: words(
    "0|1|-1|-2min|+1s|30|500us|100ms|10s|10S|5m|5min|2h|7d|10ns|10sec|5mins|1w|1.5s|10 s| 10s |PT10S|s|9999999999999999d",
  ),
  regex: words("secret|(?i)a.*b|*.secret|(open|close)|[a-z|[(]|\\(|a{2}"),
  zone: words(
    "UTC|utc|Z|UT|GMT|PST|EST|Europe/Paris|europe/paris|Europe/Pariss|+1|+01|+1:00|-08:0|+0530|+530|+05:30:15|+18:00|+18:01|GMT+8|UTC-03:30|UTC+|+01:60| UTC",
  ),
  string: [],
};

const SUFFIXES = { size: words("|b|k|m|g|kb|MB|Gi| m"), time: words("|us|ms|s|min|h|d|sec| s") };

function aroundBounds({ type, ranges = [] }: ConfigEntry) {
  const ends = ranges.flat().filter((end) => end !== null);
  if (type === "double")
    return ends.flatMap((end) => [end, String(Number(end) - 1e-6), String(Number(end) + 1e-6)]);
  return ends.flatMap((end) => [-1n, 0n, 1n].map((step) => String(BigInt(end) + step)));
}

function drawn(random: Random, { type }: ConfigEntry) {
  const digits = Array.from({ length: random.pick([1, 2, 3, 4, 6, 9, 12]) }, () =>
    random.pick([..."0123456789"]),
  ).join("");
  const number = random.mostly("", 0.15, ["-"]) + digits;
  if (type === "size" || type === "time") return [number + random.pick(SUFFIXES[type])];
  if (type === "double") return [`${number}e-${random.pick([0, 2, 4, 9])}`];
  return type === "int" || type === "long" ? [number] : [];
}

export function valuesFor(key: string, entry: ConfigEntry) {
  const random = new Random(key);
  const choices = (entry.values ?? []).flatMap((value) => [
    value,
    value.toLowerCase(),
    value.toUpperCase(),
    ` ${value}`,
    `${value}x`,
  ]);
  const numbers = Array.from({ length: 8 }, () => drawn(random, entry)).flat();
  const all = [
    "",
    "some text",
    ...FORMS[entry.type],
    ...choices,
    ...aroundBounds(entry),
    ...numbers,
  ];
  const lists = entry.list
    ? Array.from({ length: 6 }, () => `${random.pick(all)}, ${random.pick(all)},`)
    : [];
  const otherwise =
    entry.default === undefined || entry.default.includes("${") ? [] : [entry.default];
  return [...new Set([...all, ...lists, ...otherwise])];
}
