// The fixture jobs. Each folder of fixtures/jobs is a package with a main class `Job`, and has one
// fault or none.
import { type OracleVersion, type Sources, sourcesIn } from "./flink";

/** The jobs are written for the API that 1.19 introduced. */
function portedTo118(text: string) {
  return text
    .replaceAll(".fromData(", ".fromElements(")
    .replaceAll("api.common.functions.OpenContext", "configuration.Configuration")
    .replaceAll("OpenContext", "Configuration");
}

/** The sources of each job, by its main class. */
export function jobsFor(version: OracleVersion) {
  const jobs = new Map<string, Sources>();
  for (const [path, text] of Object.entries(sourcesIn("fixtures/jobs"))) {
    const main = `${path.split("/")[0]}.Job`;
    jobs.set(main, { ...jobs.get(main), [path]: version === "1.18" ? portedTo118(text) : text });
  }
  return jobs;
}
