import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;

/**
 * Has each class build a job in its method {@code build}: {@code ShippingOracle NAMES_FILE ANSWERS_FILE}.
 * A job whose class name starts with "Run" also runs, on one local cluster on loopback. No other job
 * is started, so their connectors connect to nothing.
 *
 * <p>Writes one JSON string per job: its printed failure, or an empty one.
 */
public final class ShippingOracle {

    public static void main(String[] args) throws Exception {
        List<String> answers = new ArrayList<>();
        try (MiniCluster cluster = new MiniCluster(loopback())) {
            cluster.start();
            for (String name : Files.readAllLines(Path.of(args[0]))) answers.add(Json.quote(failureOf(name, cluster)));
        }
        Files.write(Path.of(args[1]), answers);
        System.exit(0);
    }

    private static MiniClusterConfiguration loopback() {
        Configuration settings = new Configuration();
        for (String key : List.of("rest.bind-address", "rest.address", "jobmanager.bind-host", "taskmanager.bind-host")) {
            settings.setString(key, "127.0.0.1");
        }
        settings.setString("rest.bind-port", "0");
        return new MiniClusterConfiguration.Builder().setConfiguration(settings).setNumSlotsPerTaskManager(4).build();
    }

    private static String failureOf(String name, MiniCluster cluster) {
        try {
            StreamExecutionEnvironment env = new StreamExecutionEnvironment();
            env.setParallelism(2);
            Class<?> probe = Class.forName(name);
            probe.getMethod("build", StreamExecutionEnvironment.class).invoke(probe.getConstructor().newInstance(), env);
            JobGraph graph = env.getStreamGraph().getJobGraph();
            if (name.startsWith("Run")) cluster.executeJobBlocking(graph);
            return "";
        } catch (Exception e) {
            return ExceptionUtils.stringifyException(e);
        }
    }
}
