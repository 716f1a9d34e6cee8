import java.nio.file.*;
import java.util.*;
import org.apache.spark.deploy.SparkSubmitArguments;
import scala.collection.JavaConverters;

/**
 * Parses each line of a file as the arguments of spark-submit. It prints "refused" and the
 * stack trace with form feeds between its lines, or the application, the value of --files and the
 * value of spark.task.cpus, with tabs between them.
 */
public class SparkLauncherOracle {
  public static void main(String[] args) throws Exception {
    List<String> results = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      try {
        var words = JavaConverters.asScalaBuffer(Arrays.asList(line.split(" "))).toList();
        var parsed = new SparkSubmitArguments(words, scala.collection.immutable.Map$.MODULE$.empty());
        var cpus = parsed.sparkProperties().get("spark.task.cpus");
        results.add(
            String.join(
                "\t", name(parsed.primaryResource()), name(parsed.files()), cpus.isEmpty() ? "" : cpus.get()));
      } catch (Exception refusal) {
        results.add("refused\t" + org.apache.spark.util.Utils.exceptionString(refusal).replaceAll("\\R", "\f"));
      }
    }
    Files.write(Path.of(args[1]), results);
  }

  private static String name(String path) {
    return path == null ? "" : path.substring(path.lastIndexOf('/') + 1);
  }
}
