import {
  COMPOSE,
  NEW,
  OLD,
  SPARK,
  testLeftAlone,
  testReported,
} from "../../../../../test/support/loading-rules";
import { misread } from "./misread";

testReported(misread, [
  [SPARK, "spark.local.dir C:\\temp\n", "C:\\temp", '"C:\\temp"', "spark.local.dir C:\\\\temp\n"],
  [SPARK, "spark.jars a,\\ \n b\n", "\\", "a blank follows", "spark.jars a,\\\n b\n"],
  [SPARK, "\uFEFFspark.master yarn\n", "spark.master", "byte order mark", "spark.master yarn\n"],
  [SPARK, 'spark.yarn.queue "a"\n', '"a"', "quotes", "spark.yarn.queue a\n"],
  [OLD, "s3.secret-key: a#b\n", "a", 'at the "#"'],
  [OLD, "\uFEFFrest.port: 1\n", "rest.port", "BOM", "rest.port: 1\n"],
  [OLD, '"rest.port": 1\n', '"rest.port"', "quotes", "rest.port: 1\n"],
  [OLD, "pipeline.name: 'a'\n", "'a'", "quotes", "pipeline.name: a\n"],
  [NEW, "pipeline.name: 1.10\n", "1.10", '"1.1"', 'pipeline.name: "1.10"\n'],
  [NEW, "a: &a {b: 1, c: 2}\nrest:\n  <<: *a\n  port: 1\n", "<<", "merge"],
  ["compose.yaml", `${COMPOSE}env.java.opts.all: -Da -Db\n`, "-Da -Db", "run together"],
]);

testLeftAlone([
  [
    SPARK,
    "\uFEFF# note\nspark.app.name Job #1\nspark.a \\t\nspark.b 'a # b'\nspark.c D:\\\\a\nspark.d a,\\\n  b\n",
  ],
]);
