import java.io.File;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.configuration.*;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.apache.flink.runtime.heartbeat.HeartbeatServices;
import org.apache.flink.runtime.jobmanager.JobManagerProcessUtils;
import org.apache.flink.runtime.state.*;
import org.apache.flink.runtime.util.ConfigurationParserUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.*;
import org.apache.flink.streaming.api.environment.CheckpointConfig;
import org.apache.flink.util.ExceptionUtils;

/** Arguments: QUESTIONS ANSWERS. Each question is a config file, which Flink's own loader reads. */
class FlinkJudge {
  /** For each question, the stack traces by the key that was read, or by "" for the whole file. */
  static final LinkedList<Map<String, String>> logs = new LinkedList<>();
  static final Set<Object> sites = new HashSet<>();

  public static void main(String[] args) throws Exception {
    ObjectMapper json = new ObjectMapper();
    JsonNode input = json.readTree(new File(args[0]));
    List<ConfigOption<?>> options = new ArrayList<>();
    for (JsonNode constant : input.get("options")) {
      Field field = Class.forName(constant.get("owner").asText()).getDeclaredField(constant.get("field").asText());
      field.setAccessible(true);
      options.add((ConfigOption<?>) field.get(null));
    }
    Path folder = Files.createDirectory(Path.of("conf"));
    List<Object> answers = new ArrayList<>();
    for (JsonNode question : input.get("questions")) {
      Path file = Files.writeString(folder.resolve(question.get("file").asText()), question.get("text").asText());
      Configuration conf = GlobalConfiguration.loadConfiguration(folder.toString());
      logs.add(new HashMap<>());
      answers.add(switch (question.get("ask").asText()) {
        case "refused" -> options.stream().filter(it -> attempt(it.key(), () -> conf.getOptional(it)) == null).map(ConfigOption::key).toList();
        case "taskmanager" -> attempt("", () -> taskManager(conf));
        case "jobmanager" -> attempt("", () -> jobManager(conf));
        default -> attempt("", () -> start(conf)) != null;
      });
      Files.delete(file);
    }
    json.writeValue(new File(args[1]), Map.of("answers", answers, "logs", logs));
    System.exit(0);
  }

  /** Null where Flink throws. Only the first refusal at each site of a throw is logged. */
  static Object attempt(String key, java.util.concurrent.Callable<Object> work) {
    try {
      return work.call();
    } catch (Exception refusal) {
      Throwable root = refusal;
      while (root.getCause() != null) root = root.getCause();
      if (sites.add(List.of(root.getStackTrace()))) logs.getLast().put(key, ExceptionUtils.stringifyException(refusal));
      return null;
    }
  }

  static String bytes(MemorySize... sizes) {
    return String.join(" ", Arrays.stream(sizes).map(it -> String.valueOf(it.getBytes())).toList());
  }

  static String taskManager(Configuration conf) {
    var spec = TaskExecutorProcessUtils.processSpecFromConfig(conf);
    return bytes(
        spec.getTaskHeapSize(), spec.getFlinkMemory().getFrameworkHeap(), spec.getFlinkMemory().getFrameworkOffHeap(), spec.getTaskOffHeapSize(),
        spec.getManagedMemorySize(), spec.getNetworkMemSize(), spec.getJvmMetaspaceSize(), spec.getJvmOverheadSize());
  }

  static String jobManager(Configuration conf) throws Exception {
    Method calculate = JobManagerProcessUtils.class.getDeclaredMethod("processSpecFromConfig", Configuration.class);
    calculate.setAccessible(true);
    var spec = (org.apache.flink.runtime.jobmanager.JobManagerProcessSpec) calculate.invoke(null, conf);
    return bytes(spec.getJvmHeapMemorySize(), spec.getJvmDirectMemorySize(), spec.getJvmMetaspaceSize(), spec.getJvmOverheadSize());
  }

  /** The steps of a cluster's and a job's start that check settings. */
  static Object start(Configuration conf) throws Exception {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    TaskExecutorProcessUtils.processSpecFromConfig(conf);
    HeartbeatServices.fromConfiguration(conf);
    ConfigurationParserUtils.getSlot(conf);
    ConfigurationParserUtils.getPageSize(conf);
    org.apache.flink.util.FlinkUserCodeClassLoaders.ResolveOrder.fromString(conf.get(CoreOptions.CLASSLOADER_RESOLVE_ORDER));
    new ExecutionConfig().configure(conf, loader);
    CheckpointConfig checkpoints = new CheckpointConfig();
    checkpoints.configure(conf);
    for (Method getter : CheckpointConfig.class.getMethods()) {
      if (getter.getName().equals("getCheckpointIntervalDuringBacklog")) getter.invoke(checkpoints);
    }
    StateBackendLoader.loadStateBackendFromConfig(conf, loader, null);
    CheckpointStorageLoader.fromConfig(conf, loader, null);
    callWith(conf, "FailoverStrategyFactoryLoader");
    if (callWith(conf, "RestartBackoffTimeStrategyFactoryLoader") instanceof Optional<?> chosen && chosen.isPresent()) {
      Method create = chosen.get().getClass().getMethod("create");
      create.setAccessible(true);
      create.invoke(chosen.get());
    }
    return true;
  }

  /** Calls a loader's method that takes only a configuration. Its name and its package change between versions. */
  static Object callWith(Configuration conf, String loader) throws Exception {
    String failover = "org.apache.flink.runtime.executiongraph.failover.";
    Class<?> type;
    try {
      type = Class.forName(failover + loader);
    } catch (ClassNotFoundException older) {
      type = Class.forName(failover + "flip1." + loader);
    }
    Method method = Arrays.stream(type.getDeclaredMethods())
        .filter(it -> !it.isSynthetic() && Arrays.equals(it.getParameterTypes(), new Class<?>[] {Configuration.class}))
        .findAny().orElseThrow();
    method.setAccessible(true);
    return method.invoke(null, conf);
  }
}
