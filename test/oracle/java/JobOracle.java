import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.functions.InvalidTypesException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;

/**
 * Runs main classes with generic types disabled, on one local cluster on loopback: {@code JobOracle NAMES_FILE ANSWERS_FILE}.
 * The jobs really run, because state gets its serializer only on the cluster.
 *
 * <p>Writes one JSON line per job, with the keys main, outcome, detail and trace. The outcome is "ok", "kryo-refused",
 * "extraction-failed", "not-serializable", or "broken" for a job that fails in another way or never executes.
 */
public final class JobOracle extends StreamExecutionEnvironment {

    private static MiniCluster cluster;
    private static boolean executed;

    private JobOracle(Configuration own) {
        super(strict(own));
    }

    private static Configuration strict(Configuration own) {
        Configuration settings = new Configuration(own);
        settings.setString("parallelism.default", "1");
        settings.setString("pipeline.generic-types", "false");
        return settings;
    }

    @Override
    public JobExecutionResult execute(StreamGraph graph) throws Exception {
        executed = true;
        return cluster.executeJobBlocking(graph.getJobGraph());
    }

    public static void main(String[] args) throws Exception {
        List<String> answers = new ArrayList<>();
        try (MiniCluster local = new MiniCluster(loopback())) {
            cluster = local;
            cluster.start();
            initializeContextEnvironment(JobOracle::new);
            for (String name : Files.readAllLines(Path.of(args[0]))) answers.add(run(name));
        }
        Files.write(Path.of(args[1]), answers);
        System.exit(0); // A job may have left threads behind.
    }

    private static MiniClusterConfiguration loopback() {
        Configuration settings = new Configuration();
        for (String key : List.of("rest.bind-address", "rest.address", "jobmanager.bind-host", "taskmanager.bind-host")) {
            settings.setString(key, "127.0.0.1");
        }
        settings.setString("rest.bind-port", "0");
        return new MiniClusterConfiguration.Builder().setConfiguration(settings).setNumSlotsPerTaskManager(4).build();
    }

    private static String run(String name) throws ReflectiveOperationException {
        Method main = Class.forName(name).getMethod("main", String[].class);
        executed = false;
        try {
            main.invoke(null, (Object) new String[0]);
            return executed ? line(name, "ok", "", "") : line(name, "broken", "The job never calls execute.", "");
        } catch (InvocationTargetException e) {
            Throwable root = e;
            while (root.getCause() != null) root = root.getCause();
            String trace = ExceptionUtils.stringifyException(e.getCause());
            return line(name, outcome(trace), root.toString(), trace);
        }
    }

    /** Goes by the printed trace, since failures on the cluster come back wrapped and serialized. */
    private static String outcome(String trace) {
        if (trace.contains("Generic types have been disabled")) return "kryo-refused";
        if (trace.contains("java.io.NotSerializableException")) return "not-serializable";
        if (trace.contains(InvalidTypesException.class.getName()) || trace.contains(".TypeExtractor.")) return "extraction-failed";
        return "broken";
    }

    private static String line(String name, String outcome, String detail, String trace) {
        return "{\"main\": " + Json.quote(name) + ", \"outcome\": " + Json.quote(outcome) + ", \"detail\": " + Json.quote(detail)
                + ", \"trace\": " + Json.quote(trace) + "}";
    }
}
