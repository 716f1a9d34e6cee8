import { memo } from "../../base/memo";
import { hasSites, requirementsIn } from "../../engines/spark/kryo/requirements";
import { kryoSetupFor } from "../../engines/spark/kryo/setup";
import { inFocus } from "../../project/outline";
import type { SourceFile } from "../../project/workspace";
import { sparkFiles } from "../../semantic/apis/spark";
import type { Report, Rule } from "../rule";
import { EXAMPLE, exampleJob } from "./shared/example-job";

const reportsIn = memo((file: SourceFile): Report[] => {
  if (!hasSites(file)) return [];
  const setup = kryoSetupFor(file);
  if (setup.serializer !== "kryo" || !setup.registrationRequired) return [];
  const { gaps } = requirementsIn(file);
  const byPlace = new Map(gaps.toReversed().map((gap) => [`${gap.at.file} ${gap.at.start}`, gap]));
  return [...byPlace.values()].map(({ at, reason }) => ({
    at,
    message: `Kryo may need more classes registered here: ${reason}`,
  }));
});

function job(type: string): string {
  const work = `lines.map(id => (Loader.load(id)${type})).repartition(8).saveAsTextFile(args(1))`;
  return exampleJob(
    `import com.acme.Loader\n\n${EXAMPLE.order}`,
    [EXAMPLE.registered, EXAMPLE.required],
    work,
  );
}

export const incompleteRegistrations: Rule = {
  id: "spark/incomplete-registrations",
  severity: "hint",
  docs: {
    summary:
      "A job requires registration, and what an operation serializes cannot be told in full.",
    why: "The list of classes to register may lack some for this line. Write the type out, or register what it holds by hand.",
    example: { file: "Job.scala", spark: "3.5", bad: job(""), good: job(": Order") },
    limits:
      "`kryolens registrations` lists these places for every job, whether it requires registration or not.",
  },
  isLikelyIn: hasSites,
  check: (workspace) => inFocus(workspace, sparkFiles).flatMap(reportsIn),
};
