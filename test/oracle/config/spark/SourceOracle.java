import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.nio.file.*;
import java.util.*;
import org.apache.spark.sql.*;

/** Runs Spark's readers and writers with given options, and tells what comes out or what is thrown. */
public class SourceOracle {
  record Probe(String format, String use, Map<String, String> options, String mode, String sql) {}

  static final String DATABASE = "jdbc:derby:memory:probes;create=true";
  static SparkSession spark;
  static Dataset<Row> rows;
  static int outputs;

  public static void main(String[] args) throws Exception {
    spark = SparkSession.builder().master("local[1]").config("spark.ui.enabled", "false")
        .config("spark.sql.datetime.java8API.enabled", "true")
        .config("spark.sql.shuffle.partitions", "1").config("spark.sql.codegen.wholeStage", "false").getOrCreate();
    spark.sparkContext().setLogLevel("OFF");
    rows = spark.sql("SELECT 1 AS id, 'a \"b\", é' AS name, CAST(NULL AS STRING) AS gap, DATE'2020-01-02' AS day, "
        + "TIMESTAMP'2020-01-02 03:04:05' AS at");
    ObjectMapper json = new ObjectMapper();
    List<String> answers = new ArrayList<>();
    for (Probe probe : json.readValue(new File(args[1]), Probe[].class)) {
      try {
        answers.add(run(probe));
      } catch (Throwable thrown) {
        answers.add("thrown: " + org.apache.spark.util.Utils.exceptionString(thrown));
      }
    }
    json.writeValue(new File(args[0]), answers);
    Runtime.getRuntime().halt(0);
  }

  static String run(Probe probe) throws Exception {
    if (probe.sql != null) {
      SparkSession session = spark.newSession();
      session.sql(probe.sql).collectAsList();
      return String.valueOf(session.sessionState().newHadoopConf().get("fs.probe"));
    }
    String format = probe.format;
    // Loading a Kafka source checks its options, and connects to nothing.
    if (format.equals("kafka")) {
      Map<String, String> options = new HashMap<>(Map.of("kafka.bootstrap.servers", "", "subscribe", "t"));
      options.putAll(probe.options);
      return (probe.use.equals("read") ? spark.read().format(format).options(options).load()
          : spark.readStream().format(format).options(options).load()).schema().simpleString();
    }
    if (probe.use.equals("write")) {
      String name = "out" + outputs++;
      var writer = writer(format, name).options(probe.options);
      (probe.mode == null ? writer : writer.mode(probe.mode)).save();
      return format.matches("csv|json|xml|text") ? textIn(name) : "written";
    }
    if (probe.use.equals("writeStream")) {
      String name = "out" + outputs++;
      spark.readStream().format("rate").load().writeStream().format(format).outputMode(probe.mode)
          .option("checkpointLocation", name + "-checkpoint").start(name).stop();
      return "started";
    }
    String name = "in_" + format;
    if (!new File(name).exists()) writer(format, name).mode("ignore").save();
    Map<String, String> options = placeOf(format, name);
    options.putAll(probe.options);
    Dataset<Row> read = spark.read().format(format).options(options).load();
    return read.schema().simpleString() + read.collectAsList();
  }

  static Map<String, String> placeOf(String format, String name) {
    if (format.equals("jdbc")) return new HashMap<>(Map.of("url", DATABASE, "dbtable", name));
    return new HashMap<>(format.equals("xml") ? Map.of("path", name, "rowTag", "row") : Map.of("path", name));
  }

  static DataFrameWriter<Row> writer(String format, String name) {
    Dataset<Row> data = format.equals("text") ? rows.select("name") : format.equals("jdbc") ? rows.select("id") : rows;
    return data.write().format(format).options(placeOf(format, name));
  }

  static String textIn(String folder) throws Exception {
    StringBuilder text = new StringBuilder();
    for (File file : new File(folder).listFiles((parent, name) -> name.startsWith("part-")))
      text.append(file.getName().replaceAll("^[^.]*", "")).append(new String(Files.readAllBytes(file.toPath()), "ISO-8859-1"));
    return text.toString();
  }
}
