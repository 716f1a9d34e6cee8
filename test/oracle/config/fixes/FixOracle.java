import com.fasterxml.jackson.databind.*;
import java.io.File;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import org.apache.commons.cli.*;
import org.apache.flink.client.cli.*;
import org.apache.flink.configuration.*;
import org.apache.spark.internal.config.*;
import scala.collection.JavaConverters;

/**
 * Says what the engines make of each file of a list: the values as their parsers give them, with "refused" for one that they
 * refuse, or null if the file does not load. Java and Scala come compiled, and scripts as what they hand over.
 */
public class FixOracle {
  static final ObjectMapper JSON = new ObjectMapper();

  public static void main(String[] args) throws Exception {
    package$.MODULE$.EXECUTOR_MEMORY();
    Network$.MODULE$.NETWORK_TIMEOUT();
    Kryo$.MODULE$.KRYO_SERIALIZER_BUFFER_SIZE();
    org.apache.spark.sql.internal.SQLConf.SHUFFLE_PARTITIONS();
    List<Object> answers = new ArrayList<>();
    for (JsonNode item : JSON.readTree(new File("questions.json"))) {
      try {
        answers.add(judge(Path.of(item.get("path").asText()), item.get("output")));
      } catch (Exception e) {
        answers.add(null);
      }
    }
    JSON.writeValue(new File("answers.json"), answers);
    System.exit(0);
  }

  static Object judge(Path file, JsonNode output) throws Exception {
    return switch (file.getFileName().toString()) {
      case "spark-defaults.conf" ->
          spark(JavaConverters.mapAsJavaMap(org.apache.spark.util.Utils.getPropertiesFromFile(file.toString())));
      case "spark.sh" -> sparkSubmit(JSON.convertValue(output, String[].class));
      case "spark.sql" -> sparkSql(Files.readString(file));
      case "Job.java", "Job.scala" -> program(file.getParent().getFileName() + ".Job");
      case "job.py" -> {
        List<Object> runs = new ArrayList<>();
        for (Map<String, String> run : JSON.convertValue(output, Map[].class)) runs.add(spark(run));
        yield runs;
      }
      case "core-site.xml" -> hadoop(file);
      case "flink.sh" -> flinkRun(JSON.convertValue(output, String[].class));
      case "flink.sql" -> flinkSql(Files.readString(file));
      case "deployment.yaml" -> manifest(file);
      default -> flink(GlobalConfiguration.loadConfiguration(file.getParent().toString()));
    };
  }

  static String parsed(java.util.concurrent.Callable<Object> parse) {
    try {
      return String.valueOf(parse.call());
    } catch (Exception e) {
      return "refused";
    }
  }

  static Object spark(Map<String, String> settings) {
    Map<String, String> values = new TreeMap<>(settings);
    values.replaceAll((key, text) -> {
      ConfigEntry<?> entry = ConfigEntry.findEntry(key);
      return entry == null ? text : parsed(() -> entry.valueConverter().apply(text));
    });
    return values;
  }

  static Object sparkSubmit(String[] words) {
    var arguments = new org.apache.spark.deploy.SparkSubmitArguments(
        JavaConverters.asScalaBuffer(List.of(words)), scala.collection.immutable.Map$.MODULE$.empty());
    return spark(JavaConverters.mapAsJavaMap(arguments.sparkProperties()));
  }

  static Object sparkSql(String script) {
    Map<String, String> settings = new HashMap<>();
    // The shell cuts a script at its semicolons before it parses a statement.
    for (String statement : script.replaceAll("--.*", "").trim().split(";")) {
      Object plan = new org.apache.spark.sql.execution.SparkSqlParser().parsePlan(statement);
      if (plan instanceof org.apache.spark.sql.execution.command.SetCommand set) settings.put(set.kv().get()._1(), set.kv().get()._2().get());
    }
    return spark(settings);
  }

  /** A program without `run` needs a session, and is only compiled. */
  static Object program(String name) throws Exception {
    Class<?> job = new URLClassLoader(new URL[] {new File("classes").toURI().toURL()}).loadClass(name);
    List<Object> runs = new ArrayList<>();
    for (Method run : job.getDeclaredMethods()) {
      run.setAccessible(true);
      for (int n = 0; n < 3 && run.getName().equals("run"); n++) {
        Map<String, String> settings = new HashMap<>();
        for (var pair : (scala.Tuple2<String, String>[]) run.invoke(null, n)) settings.put(pair._1(), pair._2());
        runs.add(spark(settings));
      }
    }
    return runs;
  }

  static Object hadoop(Path file) throws Exception {
    var conf = new org.apache.hadoop.conf.Configuration(false);
    conf.addResource(file.toUri().toURL());
    Map<String, String> values = new TreeMap<>();
    for (var entry : conf) values.put(entry.getKey(), entry.getValue());
    values.computeIfPresent("dfs.blocksize", (key, text) -> parsed(() -> conf.getLongBytes(key, 0)));
    return values;
  }

  static Object flink(Configuration conf) throws Exception {
    Map<String, String> values = new TreeMap<>();
    Class<?>[] owners = {
      CheckpointingOptions.class, CoreOptions.class, PipelineOptions.class, RestOptions.class, TaskManagerOptions.class
    };
    for (Class<?> owner : owners) {
      for (Field field : owner.getFields()) {
        if (!(field.get(null) instanceof ConfigOption<?> option) || !conf.contains(option)) continue;
        values.put(option.key(), parsed(() -> conf.get(option)));
      }
    }
    values.put("restarts", parsed(() -> org.apache.flink.api.common.restartstrategy.RestartStrategies.fromConfiguration(conf)));
    return values;
  }

  static Object flinkRun(String[] words) throws Exception {
    GenericCLI cli = new GenericCLI(new Configuration(), ".");
    Options options = CliFrontendParser.getRunCommandOptions();
    cli.addGeneralOptions(options);
    CommandLine line = CliFrontendParser.parse(options, Arrays.copyOfRange(words, 1, words.length), true);
    if (!line.getArgList().equals(List.of("job.jar"))) throw new IllegalArgumentException("the jar is lost");
    return flink(cli.toConfiguration(line));
  }

  static Object flinkSql(String script) throws Exception {
    var config = org.apache.calcite.sql.parser.SqlParser.config()
        .withParserFactory(org.apache.flink.sql.parser.impl.FlinkSqlParserImpl.FACTORY);
    Configuration conf = new Configuration();
    for (Object statement : org.apache.calcite.sql.parser.SqlParser.create(script, config).parseStmtList()) {
      if (statement instanceof org.apache.flink.sql.parser.ddl.SqlSet set) conf.setString(set.getKeyString(), set.getValueString());
    }
    return flink(conf);
  }

  static Object manifest(Path file) throws Exception {
    Object spec = YamlParserUtils.loadYamlFile(file.toFile()).get("spec");
    Map<String, String> settings = new HashMap<>();
    flatten("", ((Map<?, ?>) spec).get("flinkConfiguration"), settings);
    return flink(Configuration.fromMap(settings));
  }

  static void flatten(String key, Object value, Map<String, String> settings) {
    if (value instanceof Map<?, ?> map) map.forEach((name, inner) -> flatten(key + "." + name, inner, settings));
    else settings.put(key.substring(1), value.toString());
  }
}
