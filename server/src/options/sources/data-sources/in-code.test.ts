import { describe, expect, test } from "vitest";
import { check, fileOf, workspaceOf } from "../../../../../test/support/tester";
import { completionsAt } from "../../../features/completion";
import { settingHover } from "../../../features/hovers/config";
import { KEYS_RULES } from "../../../rules/config/keys";

const OPTIONS = { spark: "3.5", rules: KEYS_RULES };

describe("the options of readers and writers", () => {
  test("are checked in Python, whatever the type before the chain", () => {
    const result = check(
      `
      //- job.py
      from pyspark.sql import SparkSession
      def run(spark, df, wide):
          spark.read.option("headers", True).option("HEADER", True).csv("in")
          #                  ^^^^^^^ warning: Spark's csv reader has no key "headers" and ignores it; did you mean header?
          spark.read.options(multi_line=True).json("in")
          #                  ^^^^^^^^^^ warning: did you mean multiLine?
          spark.read.load("in", format="csv", separator=";")
          #                                   ^^^^^^^^^ warning: did you mean sep?
          given = {"infer_schema": "true"}
          #         ^^^^^^^^^^^^ warning: did you mean inferSchema?
          spark.read.format("CSV").options(**given).load("in")
          writer = df.write.format("parquet")
          if wide:
              writer = writer.option("compression", "snapy")
              #                                      ^^^^^ error: snappy
          writer.save("out", mode="overwite")
          #                        ^^^^^^^^ error: it takes overwrite
          df.write.csv("out", "apend")
          #                    ^^^^^ error: it takes overwrite
          spark.read.options(**dict(headers=True)).csv("in")
          #                         ^^^^^^^ warning: header
          df.writeStream.format("delta").option("checkpoint_location", "c").start()
          #                                      ^^^^^^^^^^^^^^^^^^^ warning: checkpointLocation
          df.writeStream.format("json").outputMode("complete").start("out")
          #                                         ^^^^^^^^ error: it takes append
      `,
      OPTIONS,
    );
    expect(result.fix("Change to multiLine")["job.py"]).toContain("options(multiLine=True)");
  });

  test("are checked in Scala", () => {
    const result = check(
      `
      //- Job.scala
      import org.apache.spark.sql.{DataFrame, SparkSession}
      class Job(spark: SparkSession) {
        val files = spark.readStream.option("maxFilePerTrigger", 1)
        //                                   ^^^^^^^^^^^^^^^^^ warning: maxFilesPerTrigger
        def lines = files.text("in")
        def run(df: DataFrame): Unit = {
          spark.read.options(Map("mode" -> "FAIL_FAST")).csv("in")
          //                                ^^^^^^^^^ warning: falls back to PERMISSIVE
          spark.readStream.format("kafka").option("bootstrap.servers", "b").load()
          //                                       ^^^^^^^^^^^^^^^^^ warning: kafka.bootstrap.servers
          spark.read.options(Map("headers" -> "true", "header" -> "?") ++ sys.env).csv("in")
          //                      ^^^^^^^ warning: header
          df.write.option("dateFormat", "YYYY-MM-dd").json("out")
          //                             ^^^^^^^^^^ error: the year is yyyy
          df.write.option("extension", "tsv").csv("out")
          //               ^^^^^^^^^ warning: is read only from 4.0
          spark.sql("CREATE TABLE t USING csv OPTIONS (delimeter ';')")
          //                                           ^^^^^^^^^ warning: delimiter
        }
      }`,
      OPTIONS,
    );
    expect(result.fix("Change to FAILFAST")["Job.scala"]).toContain('"mode" -> "FAILFAST"');
  });

  test("are followed out of a helper, also in a script that is named like a test", () => {
    check(
      `
      //- Job.scala
      import org.apache.spark.sql.SparkSession
      class Job(spark: SparkSession) {
        private def reader = spark.read.option("headers", true)
        //                                      ^^^^^^^ warning: header
        def plots = reader.csv("in")
      }
      //- test_run.py
      import pyspark
      def reader():
          return spark.read.option("headers", True)
          #                         ^^^^^^^ warning: header
      if __name__ == "__main__":
          reader().csv("in")
      //- test_reader.py
      import pyspark
      def test_typo():
          spark.read.option("headers", True).csv("in")
      if __name__ == "__main__":
          test_typo()`,
      OPTIONS,
    );
  });

  test("are checked in Java", () => {
    check(
      `
      //- Job.java
      import java.util.Properties;
      import org.apache.spark.sql.*;
      class Job {
        void run(SparkSession spark, DataFrameReader given) {
          given.option("header", "yes").csv("in");
          //                      ^^^ error: true or false
          Properties properties = new Properties();
          properties.put("fetch_size", "100");
          //              ^^^^^^^^^^ warning: fetchsize
          properties.put("ApplicationName", "job");
          spark.read().jdbc("url", "t", properties).write().mode("apend").save();
          //                                                      ^^^^^ error: append
        }
      }`,
      OPTIONS,
    );
  });

  test("are checked in a SQL script", () => {
    const result = check(
      `
      //- load.sql
      -- CREATE TABLE t USING csv OPTIONS (headers true);
      CREATE TABLE a (id INT) USING csv OPTIONS (owner 'me', 'headers' = 'true');
      --                                                      ^^^^^^^ warning: did you mean header?
      CREATE TEMP VIEW b USING json OPTIONS (path "in", multiLine "yes");
      --                                                           ^^^ error: true or false
      CREATE TABLE c USING iceberg OPTIONS (headers 'true');`,
      OPTIONS,
    );
    expect(result.fix("Change to header")["load.sql"]).toContain("'header' = 'true'");
  });

  test("are left alone where something else may read them", () => {
    check(
      `
      //- job.py
      from pyspark.sql import SparkSession
      def run(spark, df, form, kind):
          form.option("headers", "yes").csv("in")
          spark.read.option("fs.s3a.endpoint", "e").option("badRecordsPath", "b").csv("in")
          spark.read.format("excel").option("headers", "yes").load("in")
          spark.read.format(kind).option("headers", "yes").load("in")
          spark.read.option("header", True).parquet("in")
          spark.read.option("versionAsOf", 3).load("in")
          spark.read.option("header", "yes").option("HEADER", True).csv("in")
          spark.readStream.format("kafka").option("kafka.group.protocol", "consumer").load()
          df.write.format("csv").option("owner", "me").saveAsTable("t")
          df.write.option("compression", "org.example.Codec").csv("out")
          spark.conf.set("spark.sql.legacy.timeParserPolicy", "LEGACY")
          df.write.option("dateFormat", "YYYY").csv("out")
      //- platform.py
      from pyspark.dbutils import DBUtils
      dbutils.fs.ls("in")
      spark.read.option("newOnThePlatform", 1).option("compression", "zstd").csv("in")
      `,
      OPTIONS,
    );
  });

  test.each([
    ["job.py", 'import pyspark\nspark.read.option("|", 1).csv("in")\n', "inferSchema"],
    ["job.py", 'import pyspark\nspark.read.format("json").option("mode", "|', "FAILFAST"],
    ["job.py", 'import pyspark\ndf.write.mode("|")\n', "overwrite"],
    [
      "Job.scala",
      'import org.apache.spark.sql.Dataset\nobject Job { df.writeStream.option("che|\n}',
      "checkpointLocation",
    ],
    ["job.py", 'import pyspark\nspark.sql("SET spark.sql.|")\n', "spark.sql.ansi.enabled"],
    ["load.sql", "CREATE TABLE t USING csv OPTIONS (path 'in', hea|", "header"],
  ])("are completed in %s at %j", (path, text, label) => {
    const file = fileOf(workspaceOf(`//- ${path}\n${text.replace("|", "")}`, OPTIONS), path);
    const labels = completionsAt(file, text.indexOf("|"))?.items.map((item) => item.label);
    expect(labels).toContain(label);
  });

  test("have a hover", () => {
    const text = 'import pyspark\nspark.read.option("SEP", ";").csv("in")\n';
    const file = fileOf(workspaceOf(`//- job.py\n${text}`, OPTIONS), "job.py");
    const markdown = settingHover(file, text.indexOf("SEP"))?.markdown;
    expect(markdown).toContain("between two fields");
    expect(markdown).toContain("Other name: `delimiter`");
  });
});

test("Apache Spark keeps the quotes in the value of a SET, and a platform may not", () => {
  check(
    `
    //- build.sbt
    libraryDependencies += "org.apache.spark" %% "spark-sql" % "3.5.5"
    //- load.sql
    SET spark.sql.shuffle.partitions = '8';
    --                                 ^^^ error: the quotes are part of the value
    //- notebook.sql
    SET spark.databricks.io.cache.enabled = true;
    SET spark.sql.shuffle.partitions = '8';
    //- job.py
    import pyspark
    spark.sql("SET spark.sql.ansi.enabled='true'")
    #                                     ^^^^^^ error: the quotes are part of the value
    `,
    OPTIONS,
  );
});

test("the options of writeTo count where it names a format", () => {
  check(
    `
    //- job.py
    import pyspark
    def run(df):
        df.writeTo("a").using("csv").option("headers", True).option("owner", "b").create()
        #                                    ^^^^^^^ warning: did you mean header?
        df.writeTo("a").option("headers", True).append()
        df.write.format("delta").option("txnAppId", "a").option("replace_where", "b").save("c")
        #                                                        ^^^^^^^^^^^^^ warning: replaceWhere
    //- Job.scala
    import org.apache.spark.sql.DataFrame
    object Job {
      def run(df: DataFrame): Unit =
        df.writeTo("a").option("compression", "snapy").using("parquet").createOrReplace()
        //                                     ^^^^^ error: snappy
    }`,
    OPTIONS,
  );
});
