import { memo } from "../../base/memo";
import { shipsOnlyLiteralRows } from "../../engines/spark/literal-rows";
import type { KryoSetup } from "../../engines/spark/kryo/kryo-setup";
import {
  hasSites,
  maySurelyRequireOwnClass,
  requirementsUnder,
} from "../../engines/spark/kryo/requirements";
import { registrationFixes } from "../../fixes/spark/register";
import { kryoSetupFor, speaksOfKryo } from "../../engines/spark/kryo/setup";
import { useKryo } from "../../fixes/spark/use-kryo";
import type { SourceFile } from "../../project/workspace";
import type { Rule } from "../rule";
import { notSerializableIn } from "./not-serializable";
import { EXAMPLE, exampleJob } from "./shared/example-job";
import { type JobReport, oncePerJob } from "./shared/once-per-job";
import { describeRequirement } from "./shared/wording";

/**
 * A job that names a serializer has chosen, and one with settings for Kryo is left to
 * `config/kryo-not-enabled`.
 */
function isOnDefaultSerializer({ serializer, groups }: KryoSetup): boolean {
  return serializer === "java" && !groups().some(speaksOfKryo);
}

const reportsIn = memo((file: SourceFile): JobReport[] => {
  const isOfInterest = (setup: KryoSetup): boolean =>
    isOnDefaultSerializer(setup) && maySurelyRequireOwnClass(file);
  const requirements = requirementsUnder("java", file, isOfInterest).filter(
    ({ serialization }) => serialization.serializer === "configured",
  );
  const requirement = requirements.find(
    ({ sure, symbol, className, serialization }) =>
      sure && symbol?.source && !className.startsWith("[") && !shipsOnlyLiteralRows(serialization),
  );
  if (!requirement || requirements.some(({ unsupported }) => unsupported)) return [];
  const setup = kryoSetupFor(file);
  if (notSerializableIn(file).length > 0) return [];
  return [
    {
      subject: "",
      at: requirement.serialization.at,
      message: `${describeRequirement(requirement)} with Java serialization: Kryo, with the classes registered, is usually smaller`,
      fixes: () => [...registrationFixes(file, requirement), ...useKryo(setup)],
    },
  ];
});

export const javaSerialization: Rule = {
  id: "spark/java-serialization",
  severity: "info",
  docs: {
    summary: "A job shuffles, collects or broadcasts its own classes with Java serialization.",
    why: "That is Spark's default, and it writes more bytes than Kryo does for registered classes. Without registration, Kryo repeats each class's name, and may write more.",
    example: {
      file: "Job.scala",
      spark: "3.5",
      bad: exampleJob(EXAMPLE.order, [], EXAMPLE.shuffle),
      good: exampleJob(EXAMPLE.order, [EXAMPLE.registered, EXAMPLE.required], EXAMPLE.shuffle),
    },
    fixes: "Unsafe fixes switch Kryo on, with or without a registrator for the job's classes.",
    limits:
      "It is reported once for each job, and not where the job names its serializer, ships only a few rows that its source lists, or serializes a class that Kryo cannot handle. It cannot see the cluster's own defaults.",
  },
  isLikelyIn: hasSites,
  check: (workspace) => oncePerJob(workspace, reportsIn),
};
