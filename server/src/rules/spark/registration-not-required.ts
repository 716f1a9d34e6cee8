import { fixBy } from "../../fixes/fix";
import { isFullyListed, jobOf } from "../../fixes/spark/job";
import { setForJobs } from "../../fixes/spark/job-settings";
import { filesOfJob } from "../../jobs/spark";
import { requirementsIn } from "../../engines/spark/kryo/requirements";
import { kryoSetupFor, REQUIRED_KEY } from "../../engines/spark/kryo/setup";
import { atKey } from "../../options/setting";
import { parsed } from "../../semantic/classpath/classes";
import type { SourceFile } from "../../project/workspace";
import type { Rule } from "../rule";
import { isUnset, kryoChoices, mainsOfChoice } from "./shared/kryo-choices";
import { EXAMPLE, exampleJob } from "./shared/example-job";

/**
 * These parts of Spark send classes of their own through Kryo, which the job's source does not
 * show.
 */
const SERIALIZES_OWN_CLASSES = /^org\.apache\.spark\.(?:ml|mllib|graphx|sql|streaming)\b/;

/** Whether a job is seen to register all that it serializes. */
function wouldStillRun(main: SourceFile): boolean {
  const { setup } = jobOf(main);
  const files = filesOfJob(main);
  const usesMoreThanRdds = files.some((file) =>
    parsed(file).facts.imports.some(({ path }) => SERIALIZES_OWN_CLASSES.test(path.join("."))),
  );
  const isRegistered = files.every((file) =>
    requirementsIn(file).requirements.every(({ className }) =>
      setup.registered.includes(className),
    ),
  );
  return isRegistered && isFullyListed(main) && !usesMoreThanRdds;
}

export const registrationNotRequired: Rule = {
  id: "spark/registration-not-required",
  severity: "info",
  docs: {
    summary: "A job sends its classes through Kryo, and does not require that they are registered.",
    why: "Kryo then accepts any class, and writes its name into the data. A class that is added later costs space, and nothing reports it.",
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: exampleJob(EXAMPLE.order, [EXAMPLE.registered], EXAMPLE.shuffle),
      good: exampleJob(EXAMPLE.order, [EXAMPLE.registered, EXAMPLE.required], EXAMPLE.shuffle),
    },
    fixes: `An unsafe fix sets \`${REQUIRED_KEY}\`. It is offered once the job registers every class that it serializes, and not where it uses Spark SQL, streaming, MLlib or GraphX, which serialize classes of their own.`,
    limits: "Setting the key to `false` silences it.",
  },
  *check(workspace) {
    for (const choice of kryoChoices(workspace)) {
      const { setting, launches, files } = choice;
      const isLax =
        launches.length > 0 &&
        launches.every(({ main }) => kryoSetupFor(main).registrationRequired === false);
      if (
        !isLax ||
        !isUnset(choice, REQUIRED_KEY) ||
        files.every((file) => requirementsIn(file).requirements.length === 0)
      )
        continue;
      const mains = mainsOfChoice(choice);
      yield {
        at: atKey(setting),
        message: `${REQUIRED_KEY} is not set, so an unregistered class goes unnoticed, and Kryo writes its name with the data`,
        fixes: () =>
          fixBy(
            "Require registration (an unregistered class then fails)",
            false,
            mains.every(wouldStillRun) ? setForJobs(mains, REQUIRED_KEY, "true") : undefined,
          ),
      };
    }
  },
};
