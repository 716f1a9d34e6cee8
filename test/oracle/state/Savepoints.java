import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.*;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.*;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import probe.Probe;

/**
 * Saves the jobs in `before` and restores them with the classes in `after`. The argument is a file with one pass a line:
 * `save|restore BACKEND FOLDER JOB...`. Each restore adds a line to `outcomes`.
 */
public class Savepoints {
    private static final int AT_ONCE = 6;

    public static void main(String[] args) throws Exception {
        try {
            for (String line : Files.readAllLines(Path.of(args[0]))) pass(List.of(line.split(" ")));
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    static void pass(List<String> words) throws Exception {
        Probe.restoring = words.get(0).equals("restore");
        Probe.read.clear();
        Probe.written.clear();
        Configuration config = Configuration.fromMap(Map.of("state.backend.type", words.get(1), "rest.bind-port", "0",
                "rest.bind-address", "localhost", "slotmanager.requirement-check.delay", "0 ms",
                "taskmanager.memory.managed.size", "512m", "classloader.check-leaked-classloader", "false"));
        var shape = new MiniClusterConfiguration.Builder().setConfiguration(config).setNumSlotsPerTaskManager(AT_ONCE * 2);
        ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
        try (MiniCluster cluster = new MiniCluster(shape.build())) {
            cluster.start();
            List<Future<String>> runs = new ArrayList<>();
            for (String job : words.subList(3, words.size())) {
                Path folder = Path.of(words.get(2), job).toAbsolutePath();
                runs.add(pool.submit(() -> Probe.restoring ? restore(cluster, job, folder) : save(cluster, job, folder)));
            }
            for (int i = 0; i < runs.size(); i++) {
                String line = String.join("\t", words.get(1), words.get(2), words.get(i + 3), runs.get(i).get()) + "\n";
                if (Probe.restoring) Files.writeString(Path.of("outcomes"), line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        }
    }

    static JobGraph graph(String classes, String job) throws Exception {
        List<URL> urls = new ArrayList<>(List.of(Path.of(classes).toUri().toURL()));
        Path jars = Path.of(classes, job, "jars");
        if (Files.exists(jars)) for (String jar : Files.readAllLines(jars)) urls.add(Path.of(jar).toUri().toURL());
        ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), Probe.class.getClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        Configuration config = Configuration.fromMap(Map.of("parallelism.default", "1", "execution.buffer-timeout.interval", "0 ms"));
        if (!Files.exists(Path.of("derives-max-parallelism", job))) config.setString("pipeline.max-parallelism", "1");
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(config, loader);
        DataStream<Long> one = env.fromSequence(0, 1L << 40).uid("source").filter(new Probe.Once()).uid("once");
        loader.loadClass(job + ".Job").getMethod("build", StreamExecutionEnvironment.class, DataStream.class).invoke(null, env, one);
        JobGraph graph = env.getStreamGraph().getJobGraph();
        graph.setClasspaths(urls);
        return graph;
    }

    static String save(MiniCluster cluster, String job, Path folder) throws Exception {
        JobGraph graph = graph("before", job);
        Throwable failure = run(cluster, graph, job, Probe.written);
        if (failure != null) throw new IllegalStateException(job + " does not run", failure);
        Files.createDirectories(folder);
        Files.write(folder.resolve("values"), Probe.written.get(job));
        for (int attempt = 0; ; attempt++) {
            try {
                String path = cluster.triggerSavepoint(graph.getJobID(), folder.toUri().toString(), true, SavepointFormatType.CANONICAL).get();
                return Files.writeString(folder.resolve("path"), path).toString();
            } catch (ExecutionException notYetRunning) {
                if (attempt > 500) throw new IllegalStateException(job + " takes no savepoint", notYetRunning);
                Thread.sleep(20);
            }
        }
    }

    static String restore(MiniCluster cluster, String job, Path folder) throws Exception {
        JobGraph graph = graph("after", job);
        graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(Files.readString(folder.resolve("path")), false));
        Throwable failure = run(cluster, graph, job, Probe.read);
        if (failure != null) {
            byte[] log = ExceptionUtils.stringifyException(failure).getBytes(StandardCharsets.UTF_8);
            while (failure.getCause() != null) failure = failure.getCause();
            return "fails\t" + failure.toString().replaceAll("\\s+", " ") + "\t" + Base64.getEncoder().encodeToString(log);
        }
        cluster.cancelJob(graph.getJobID());
        List<String> saved = Files.readAllLines(folder.resolve("values"));
        return (Probe.read.get(job).containsAll(saved) ? "whole" : "loses") + "\tsaved " + saved + ", read " + Probe.read.get(job);
    }

    /** Returns null once the job is among `done`, or what it failed with. */
    static Throwable run(MiniCluster cluster, JobGraph graph, String job, Map<String, ?> done) throws Exception {
        try {
            cluster.submitJob(graph).get();
        } catch (ExecutionException refusal) {
            return refusal;
        }
        CompletableFuture<JobResult> result = cluster.requestJobResult(graph.getJobID());
        for (long waited = 0; !done.containsKey(job); waited += 5) {
            if (result.isDone()) return result.get().getSerializedThrowable().orElseThrow();
            if (waited > 120_000) throw new TimeoutException(job + " neither fails nor gets its record");
            Thread.sleep(5);
        }
        return null;
    }
}
