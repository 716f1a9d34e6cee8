// Time zones, as Spark hands them to java.time.ZoneId.
const OFFSET = /^(?:UTC|GMT|UT)?[+-](?:(\d)|(\d\d)(?:(:?)([0-5]\d)(?:\3([0-5]\d))?)?)$/;

export function isZone(text: string, regions: ReadonlySet<string>): boolean {
  if (regions.has(text) || text === "Z" || text === "UT") return true;
  const padded = text.replace(/([+-])(\d):/, "$10$2:").replace(/([+-]\d\d):(\d)$/, "$1:0$2");
  const offset = OFFSET.exec(padded);
  if (!offset) return isNewerRegion(text);
  const [, hour, hours, , minutes = 0, seconds = 0] = offset;
  return Number(hour ?? hours) * 3600 + Number(minutes) * 60 + Number(seconds) <= 18 * 3600;
}

/** The cluster's JDK may know a region that the catalog's did not. */
function isNewerRegion(text: string): boolean {
  return Intl.supportedValuesOf("timeZone").includes(text);
}
