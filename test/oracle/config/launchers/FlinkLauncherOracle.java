import java.lang.reflect.InvocationTargetException;
import java.nio.file.*;
import java.util.*;
import org.apache.flink.client.cli.*;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.ExceptionUtils;

/**
 * Parses each line of a file as the arguments of `flink run`. It prints "refused" and the stack
 * trace with form feeds between its lines, or the jar, the savepoint and the value of
 * parallelism.default, with tabs between them.
 */
public class FlinkLauncherOracle {
  public static void main(String[] args) throws Exception {
    var empty = new Configuration();
    var frontend = new CliFrontend(empty, List.of(new GenericCLI(empty, "."), new DefaultCLI()));
    var buildProgram = CliFrontend.class.getDeclaredMethod("buildProgram", ProgramOptions.class);
    buildProgram.setAccessible(true);
    List<String> results = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      try {
        var parsed =
            frontend.getCommandLine(CliFrontendParser.getRunCommandOptions(), line.split(" "), true);
        var options = ProgramOptions.create(parsed);
        // This throws as `flink run` does where another word is taken for the jar.
        if (!options.getJarFilePath().equals("app.jar")) buildProgram.invoke(frontend, options);
        results.add(
            String.join(
                "\t",
                options.getJarFilePath(),
                parsed.getOptionValue("s", ""),
                parsed.getOptionProperties("D").getProperty("parallelism.default", "")));
      } catch (Exception refusal) {
        Throwable thrown = refusal instanceof InvocationTargetException ? refusal.getCause() : refusal;
        results.add("refused\t" + ExceptionUtils.stringifyException(thrown).replaceAll("\\R", "\f"));
      }
    }
    Files.write(Path.of(args[1]), results);
  }
}
