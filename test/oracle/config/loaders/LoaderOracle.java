import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;

/** Loads each file of a list with its engine's loader, and writes a line of JSON for it: the settings, or the stack trace if it fails. */
public class LoaderOracle {
  public static void main(String[] args) throws Exception {
    try (PrintWriter out = new PrintWriter(args[1], "UTF-8")) {
      for (String file : Files.readAllLines(Path.of(args[0]))) {
        try {
          StringJoiner json = new StringJoiner(",", "{", "}");
          load(Path.of(file)).forEach((key, value) -> json.add(quote(key) + ":" + quote(value)));
          out.println(json);
        } catch (InvocationTargetException e) {
          if (e.getCause() instanceof LinkageError) throw e;
          StringWriter trace = new StringWriter();
          e.getCause().printStackTrace(new PrintWriter(trace));
          out.println(quote(trace));
        }
      }
    }
  }

  /** By reflection, as each engine has a class path of its own. */
  static Map<?, ?> load(Path file) throws Exception {
    if (file.toString().endsWith(".yaml")) {
      Class<?> global = Class.forName("org.apache.flink.configuration.GlobalConfiguration");
      Object configuration = global.getMethod("loadConfiguration", String.class).invoke(null, file.getParent().toString());
      return (Map<?, ?>) configuration.getClass().getMethod("toMap").invoke(configuration);
    }
    if (file.toString().endsWith(".conf")) {
      Class<?> utils = Class.forName("org.apache.spark.util.Utils");
      Object properties = utils.getMethod("getPropertiesFromFile", String.class).invoke(null, file.toString());
      Class<?> converters = Class.forName("scala.collection.JavaConverters");
      return (Map<?, ?>) converters.getMethod("mapAsJavaMap", Class.forName("scala.collection.Map")).invoke(null, properties);
    }
    Class<?> type = Class.forName("org.apache.hadoop.conf.Configuration");
    Object configuration = type.getConstructor(boolean.class).newInstance(false);
    type.getMethod("addResource", URL.class).invoke(configuration, file.toUri().toURL());
    type.getMethod("size").invoke(configuration);
    Map<Object, Object> settings = new HashMap<>();
    for (Object entry : (Iterable<?>) configuration) settings.put(((Map.Entry<?, ?>) entry).getKey(), ((Map.Entry<?, ?>) entry).getValue());
    return settings;
  }

  static String quote(Object text) {
    StringBuilder escaped = new StringBuilder("\"");
    text.toString().chars().forEach(unit -> escaped.append(String.format("\\u%04x", unit)));
    return escaped + "\"";
  }
}
