import { memo } from "../../base/memo";
import { makeSerializable } from "../../fixes/spark/make-serializable";
import { contentsOf, type Obstacle, obstacleIn } from "../../semantic/serialization/serializable";
import { shortName } from "../../semantic/symbols/symbols";
import type { SerializationSite } from "../../engines/spark/kryo/required-registration";
import { hasSites, javaSitesIn } from "../../engines/spark/kryo/requirements";
import { kryoSetupFor } from "../../engines/spark/kryo/setup";
import { useKryo } from "../../fixes/spark/use-kryo";
import type { SourceFile } from "../../project/workspace";
import { NOT_SERIALIZABLE } from "../failure-messages";
import type { Rule } from "../rule";
import { EXAMPLE, exampleJob } from "./shared/example-job";
import { type JobReport, oncePerJob } from "./shared/once-per-job";
import { relatedTo } from "./shared/wording";

function obstaclesOf({ file, type, value }: SerializationSite): Obstacle[] {
  return contentsOf(type).flatMap(
    (each) => obstacleIn(file.workspace, each, each === type ? value : undefined) ?? [],
  );
}

function reportOf(
  serialization: SerializationSite,
  { type: { name, symbol }, path }: Obstacle,
): JobReport {
  const [first] = path;
  const way = first
    ? ` (in ${[shortName(first.owner.name), ...path.map((field) => field.name)].join(".")})`
    : "";
  const isChosen = serialization.serializer === "configured";
  const cause = isChosen ? "the job uses Java serialization" : "it always uses Java serialization";
  return {
    subject: name,
    at: serialization.at,
    message: `${serialization.operation} serializes ${name}${way}, which is not Serializable, and ${cause}`,
    related: relatedTo({ symbol }),
    fixes: () => [
      ...(symbol ? makeSerializable(serialization.file.workspace, symbol) : []),
      ...(isChosen ? useKryo(kryoSetupFor(serialization.file)) : []),
    ],
  };
}

export const notSerializableIn = memo((file: SourceFile): JobReport[] =>
  javaSitesIn(file).flatMap(({ serialization }) =>
    obstaclesOf(serialization).map((obstacle) => reportOf(serialization, obstacle)),
  ),
);

function job(parent: string): string {
  return exampleJob(
    `class Order(val id: String)${parent}`,
    [],
    EXAMPLE.shuffle.replace("Order", "new Order"),
  );
}

export const notSerializable: Rule = {
  id: "spark/not-serializable",
  severity: "error",
  failures: [NOT_SERIALIZABLE, /had a not serializable result: ([\w.$]+)/],
  docs: {
    summary: "An operation sends a class through Java serialization that is not `Serializable`.",
    why: "The task fails with a `NotSerializableException`. Narrow steps and `cache` serialize nothing, so the job runs up to its first shuffle or result. `saveAsObjectFile` and the zero of `aggregate` use Java serialization even under Kryo.",
    example: { file: "Job.scala", spark: "3.5", bad: job(""), good: job(" extends Serializable") },
    fixes:
      "A safe fix makes the class `Serializable`, along with the parents whose fields would be lost and the classes of its fields. It is unsafe where a `transient` field would arrive empty or another subclass would be written differently, and there is none where a parent comes from a library. An unsafe fix switches to Kryo, which does not ask for `Serializable`.",
    limits:
      "It is silent where anything in the project may choose Kryo for the job, and where the class at run time may be serializable. It cannot see the cluster's own defaults.",
  },
  isLikelyIn: hasSites,
  check: (workspace) => oncePerJob(workspace, notSerializableIn),
};
