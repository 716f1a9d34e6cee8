import { memo } from "../../base/memo";
import type { KryoSetup } from "../../engines/spark/kryo/kryo-setup";
import { hasSites, requirementsUnder, serializerOf } from "../../engines/spark/kryo/requirements";
import { kryoSetupFor } from "../../engines/spark/kryo/setup";
import type { SourceFile } from "../../project/workspace";
import type { Rule } from "../rule";
import { type JobReport, oncePerJob } from "./shared/once-per-job";
import { describeRequirement, relatedTo } from "./shared/wording";

const FAULTS = {
  record:
    "Kryo cannot handle a Java record, registered or not: make it a class, or register it with a serializer",
  "immutable-collection":
    "Kryo cannot read an immutable collection back, registered or not: copy it into a mutable one, or register it with a serializer",
  "jdk-internals":
    "Kryo cannot write the internals of the JDK that it holds, which Java 17 closes: make it in the task, or keep it in a transient field",
};

/** The search for a job's classes is costly, and is not made past a list that cannot be read. */
const isReadable = ({ unread }: KryoSetup): boolean => !unread.includes(undefined);

const reportsIn = memo((file: SourceFile): JobReport[] =>
  requirementsUnder("kryo", file, isReadable).flatMap((requirement) => {
    const { unsupported, sure, serialization, className, symbol } = requirement;
    if (!unsupported || !sure || serializerOf(serialization) !== "kryo") return [];
    const setup = kryoSetupFor(file);
    if (setup.mayHaveUnreadSerializer(requirement) || setup.hasSerializer(className, symbol))
      return [];
    return {
      subject: className,
      at: serialization.at,
      message: `${describeRequirement(requirement)}, and ${FAULTS[unsupported]}`,
      related: relatedTo(requirement),
    };
  }),
);

export const kryoCannotSerialize: Rule = {
  id: "spark/kryo-cannot-serialize",
  severity: "error",
  failures: [
    { pattern: /can't get field offset on a record class/, subject: "record" },
    { pattern: /KryoException: java\.lang\.UnsupportedOperationException/, subject: "immutable" },
    {
      pattern: /Unable to create serializer "[\w.]+" for class: (?:java|jdk|sun)\./,
      subject: "JDK",
    },
    { pattern: /InaccessibleObjectException/, subject: "JDK", needsFrame: true },
    { pattern: /UnsupportedOperationException\s*$/, subject: "immutable" },
  ],
  docs: {
    summary: "An operation sends a class through Kryo that its default serializers cannot handle.",
    why: "A Java record fails with \"can't get field offset on a record class\". The values of `List.of`, `Set.of` and `Map.of`, and Guava's immutable collections, fail with an `UnsupportedOperationException` when they are read back. Hadoop's `Configuration`, a `Thread` and the loggers of Log4j and the JDK lead Kryo into classes that Java 17 closes to it. Registration alone helps none of them: change the class, or give it a serializer in a registrator, such as Kryo's `JavaSerializer` if it is `Serializable`. Spark's `SerializableConfiguration` can carry a `Configuration`.",
    example: {
      file: "Job.java",
      spark: "3.5",
      bad: job("record Order(String id) {}"),
      good: job(
        "static class Order {\n        final String id;\n\n        Order(String id) {\n            this.id = id;\n        }\n    }",
      ),
    },
    limits:
      "It is silent where a list of registrations cannot be read, where a single registration that cannot be read may give the class a serializer, or where a registrator sets a default serializer for all classes.",
  },
  isLikelyIn: hasSites,
  check: (workspace) => oncePerJob(workspace, reportsIn),
};

function job(order: string): string {
  return `import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

public class Job {
    ${order}

    public static void main(String[] args) {
        SparkConf conf = new SparkConf().registerKryoClasses(new Class<?>[] {Order.class});
        new JavaSparkContext(conf).textFile(args[0]).map(Order::new).repartition(8).saveAsTextFile(args[1]);
    }
}
`;
}
