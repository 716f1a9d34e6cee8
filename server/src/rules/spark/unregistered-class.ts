import { memo } from "../../base/memo";
import { registrationFixes } from "../../fixes/spark/register";
import { restsOnAssumedScala } from "../../engines/spark/kryo/builtins";
import type { RequiredRegistration } from "../../engines/spark/kryo/required-registration";
import { requirementsUnder, serializerOf } from "../../engines/spark/kryo/requirements";
import { kryoSetupFor } from "../../engines/spark/kryo/setup";
import { atKey } from "../../options/setting";
import type { SourceFile } from "../../project/workspace";
import type { Rule } from "../rule";
import { EXAMPLE, exampleJob } from "./shared/example-job";
import { type JobReport, oncePerJob } from "./shared/once-per-job";
import { describeRequirement, relatedTo } from "./shared/wording";
import { isLeftToRegistrator } from "./unused-registrator";

function reportOf(file: SourceFile, requirement: RequiredRegistration): JobReport {
  const { registrationRequired, settings } = kryoSetupFor(file);
  const outcome = registrationRequired
    ? "the job fails, since registration is required"
    : registrationRequired === false
      ? "Kryo writes its name with the data"
      : "the job fails wherever registration is required";
  return {
    subject: requirement.className,
    at: requirement.serialization.at,
    severity: registrationRequired ? "error" : "info",
    message: `${describeRequirement(requirement)}, which is not registered: ${outcome}`,
    related: [
      ...relatedTo(requirement),
      ...settings.map((each) => ({
        at: atKey(each),
        message: "The job registers its classes here.",
      })),
    ],
    fixes: () => registrationFixes(file, requirement),
  };
}

const reportsIn = memo((file: SourceFile): JobReport[] => {
  const requirements = requirementsUnder("kryo", file, (setup) => setup.completeForProject).filter(
    ({ sure, serialization }) => sure && serializerOf(serialization) === "kryo",
  );
  if (requirements.length === 0) return [];
  const setup = kryoSetupFor(file);
  const registered = new Set(setup.registered);
  return requirements
    .filter(({ symbol }) => setup.complete || symbol?.source)
    .filter(
      ({ unsupported, className, symbol }) =>
        !unsupported || setup.hasSerializer(className, symbol),
    )
    .filter(
      (requirement) => !registered.has(requirement.className) && !isLeftToRegistrator(requirement),
    )
    .filter(({ className }) => !restsOnAssumedScala(file, className))
    .map((requirement) => reportOf(file, requirement));
});

export const unregisteredClass: Rule = {
  id: "spark/unregistered-class",
  severity: "error",
  docs: {
    summary: "An operation sends a class through Kryo that the job does not register.",
    why: 'With `spark.kryo.registrationRequired`, the job fails with "Class is not registered", one class for each run. Without it, Kryo writes the name of the class into the data, and the finding is only advice. The classes of fields count, and so do the arrays that Scala\'s `collect` and `sortByKey` build.',
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: exampleJob(EXAMPLE.order, [EXAMPLE.kryo, EXAMPLE.required], EXAMPLE.shuffle),
      good: exampleJob(EXAMPLE.order, [EXAMPLE.registered, EXAMPLE.required], EXAMPLE.shuffle),
    },
    fixes:
      "Each fix registers all that the job lacks: in its registrator, in `registerKryoClasses`, in `spark.kryo.classesToRegister`, or in a new registrator. It edits [nothing that another job uses](../../spark.md#which-files-a-fix-edits).",
    limits:
      "A class is reported once for each job. It is silent where a registrator or a list cannot be read to its end, and where a file serves several jobs and one of them registers the class or does not use Kryo. It cannot see the cluster's own defaults.",
  },
  check: (workspace) => oncePerJob(workspace, reportsIn),
};
