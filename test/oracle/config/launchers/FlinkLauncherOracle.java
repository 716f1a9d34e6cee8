import java.nio.file.*;
import java.util.*;
import org.apache.flink.client.cli.*;
import org.apache.flink.configuration.Configuration;

/**
 * Parses each line of a file as the arguments of `flink run`. It prints "refused", or the jar, the
 * savepoint and the value of parallelism.default, with tabs between them.
 */
public class FlinkLauncherOracle {
  public static void main(String[] args) throws Exception {
    var empty = new Configuration();
    var frontend = new CliFrontend(empty, List.of(new GenericCLI(empty, "."), new DefaultCLI()));
    List<String> results = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      try {
        var parsed =
            frontend.getCommandLine(CliFrontendParser.getRunCommandOptions(), line.split(" "), true);
        results.add(
            String.join(
                "\t",
                ProgramOptions.create(parsed).getJarFilePath(),
                parsed.getOptionValue("s", ""),
                parsed.getOptionProperties("D").getProperty("parallelism.default", "")));
      } catch (Exception refusal) {
        results.add("refused");
      }
    }
    Files.write(Path.of(args[1]), results);
  }
}
