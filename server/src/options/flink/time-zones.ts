// The session's time zone. Flink takes a name only if `java.util.TimeZone` and `java.time.ZoneId`
// both know it, and agree on it.
import type { Toolkit } from "../../project/workspace";
import type { Refusal } from "../catalog";
import { sparkData } from "../spark/data";

export const TIME_ZONE = "table.local-time-zone";

const GMT_OFFSET = /^GMT[+-](?:\d|(?:0\d|1[0-8])(?::?[0-5]\d(?::[0-5]\d)?)?)$/;
const OTHER_OFFSET = /^(?:UTC|GMT|UT)? ?([+-])(\d\d?)(?::?([0-5]\d))?$/i;
/** All other names of three letters are abbreviations, which `ZoneId` refuses. */
const SHORT_REGIONS = new Set(["CET", "EET", "GMT", "MET", "PRC", "ROK", "UCT", "UTC", "WET"]);

function regionsOf(toolkit: Toolkit): string[] {
  // Spark's catalog holds the JDK's list. The cluster's JDK may be newer, as this runtime may be.
  const all = [...sparkData(toolkit).zones, ...Intl.supportedValuesOf("timeZone")];
  return all.filter((name) => name.length !== 3 || SHORT_REGIONS.has(name));
}

export function zoneRefusal(toolkit: Toolkit, text: string): Refusal | undefined {
  if (text === "default" || GMT_OFFSET.test(text)) return undefined;
  const regions = regionsOf(toolkit);
  if (regions.includes(text)) return undefined;
  const [, sign, hours = "", minutes = "00"] = OTHER_OFFSET.exec(text) ?? [];
  const guesses = sign
    ? [`GMT${sign}${hours.padStart(2, "0")}:${minutes}`].filter((each) => GMT_OFFSET.test(each))
    : regions.filter((name) => name.toLowerCase() === text.toLowerCase().replaceAll(" ", "_"));
  return {
    when: "start",
    reason: "Flink expects a region such as Europe/Berlin, UTC, or an offset such as GMT+08:00",
    corrections: guesses.slice(0, 1),
  };
}
