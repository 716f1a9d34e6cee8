import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;

/**
 * Runs main classes on one local cluster on loopback: {@code OutputOracle NAMES_FILE ANSWERS_FILE}.
 *
 * <p>Writes one JSON line per job. Its output is the lines that the job printed, joined by spaces, or "fails: " and the root
 * cause. Its trace is that of the failure.
 */
public final class OutputOracle extends StreamExecutionEnvironment {

    private static MiniCluster cluster;

    private OutputOracle(Configuration own) {
        super(own);
        setParallelism(1);
    }

    @Override
    public JobExecutionResult execute(StreamGraph graph) throws Exception {
        return cluster.executeJobBlocking(graph.getJobGraph());
    }

    public static void main(String[] args) throws Exception {
        Configuration settings = new Configuration();
        for (String key : List.of("rest.bind-address", "rest.address", "jobmanager.bind-host", "taskmanager.bind-host")) {
            settings.setString(key, "127.0.0.1");
        }
        settings.setString("rest.bind-port", "0");
        List<String> answers = new ArrayList<>();
        try (MiniCluster local = new MiniCluster(new MiniClusterConfiguration.Builder().setConfiguration(settings).build())) {
            cluster = local;
            cluster.start();
            initializeContextEnvironment(OutputOracle::new);
            for (String name : Files.readAllLines(Path.of(args[0]))) answers.add(run(name));
        }
        Files.write(Path.of(args[1]), answers);
        System.exit(0); // A job may have left threads behind.
    }

    private static String run(String name) throws ReflectiveOperationException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true));
        try {
            Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            return line(String.join(" ", printed.toString().lines().toList()), "");
        } catch (InvocationTargetException e) {
            Throwable root = e;
            while (root.getCause() != null) root = root.getCause();
            return line("fails: " + root, ExceptionUtils.stringifyException(e.getCause()));
        }
    }

    private static String line(String output, String trace) {
        return "{\"output\": " + Json.quote(output) + ", \"trace\": " + Json.quote(trace) + "}";
    }
}
