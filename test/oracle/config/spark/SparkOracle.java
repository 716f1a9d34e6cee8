import com.fasterxml.jackson.databind.*;
import java.io.File;
import java.lang.reflect.*;
import java.util.*;
import org.apache.spark.*;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;

/** Asks Spark about values, about whole sets of settings at start-up, and about changes to a running session. */
public class SparkOracle {
  public static void main(String[] args) throws Exception {
    ObjectMapper json = new ObjectMapper();
    JsonNode input = json.readTree(new File(args[1]));
    var entries = Entries.load();
    List<Boolean> accepted = new ArrayList<>();
    // The stack traces by the index of the value, one for each site of a throw.
    Map<Integer, String> logs = new HashMap<>();
    Set<Object> sites = new HashSet<>();
    for (JsonNode pair : input.get("values")) {
      try {
        entries.get(pair.get(0).asText()).valueConverter().apply(pair.get(1).asText());
        accepted.add(true);
      } catch (Exception | AssertionError e) {
        if (sites.add(List.of(e.getStackTrace()))) logs.put(accepted.size(), Utils.exceptionString(e));
        accepted.add(false);
      }
    }
    List<String> failures = new ArrayList<>();
    for (JsonNode settings : input.get("starts")) failures.add(start(settings));
    json.writeValue(new File(args[0]),
        Map.of("keys", entries.keySet(), "accepted", accepted, "logs", logs, "failures", failures, "fixed", fixedKeys(entries.keySet())));
    System.exit(0);
  }

  private static SparkConf local() {
    return new SparkConf(false).setMaster("local[1]").setAppName("oracle")
        .set("spark.ui.enabled", "false")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.dynamicAllocation.testing", "true");
  }

  /** The stack trace of what the context throws, or nothing. */
  private static String start(JsonNode settings) {
    SparkConf conf = local();
    settings.fields().forEachRemaining(each -> conf.set(each.getKey(), each.getValue().asText()));
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      context.broadcast("text");
      if (Utils.isDynamicAllocationEnabled(conf)) allocationManager(context.sc());
      return "";
    } catch (Throwable e) {
      return Utils.exceptionString(e instanceof InvocationTargetException ? e.getCause() : e);
    }
  }

  /** A context on a cluster builds this at start-up, and a local one does not. Its parameters vary with the version. */
  private static void allocationManager(SparkContext context) throws Exception {
    Object[] arguments = {
      null, context.listenerBus(), context.conf(), scala.Option.empty(), new org.apache.spark.util.SystemClock(),
      context.resourceProfileManager(), false
    };
    Constructor<?> constructor = ExecutorAllocationManager.class.getConstructors()[0];
    constructor.newInstance(Arrays.copyOf(arguments, constructor.getParameterCount()));
  }

  /** Returns the stack trace for each key that a session refuses to change. */
  private static Map<String, String> fixedKeys(Set<String> keys) {
    SparkSession session = SparkSession.builder().config(local()).getOrCreate();
    Map<String, String> fixed = new HashMap<>();
    for (String key : keys) {
      try {
        session.conf().set(key, "1");
      } catch (Exception e) {
        if (String.valueOf(e.getMessage()).contains("Cannot modify the value")) fixed.put(key, Utils.exceptionString(e));
      }
    }
    session.stop();
    return fixed;
  }
}
