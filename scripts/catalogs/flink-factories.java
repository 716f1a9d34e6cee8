import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.time.Duration;
import java.util.*;
import java.util.jar.*;
import java.util.stream.*;

/**
 * Arguments: a file with one class path on each line, whose first jar is the one to describe.
 * Prints, for each line, the table factories of that jar and their options as one line of JSON.
 * Each line has a class loader of its own, so Flink is used through reflection only.
 */
class FlinkFactories {
  static final String FACTORIES = "org.apache.flink.table.factories.";
  static final String FILE_FACTORIES = "org.apache.flink.connector.file.table.factories.";
  static final Map<String, String> ROLES = new TreeMap<>(Map.of(
      FACTORIES + "DynamicTableSourceFactory", "source",
      FACTORIES + "DynamicTableSinkFactory", "sink",
      FACTORIES + "DeserializationFormatFactory", "decoder",
      FACTORIES + "SerializationFormatFactory", "encoder",
      FILE_FACTORIES + "BulkReaderFormatFactory", "file-reader",
      FILE_FACTORIES + "BulkWriterFormatFactory", "file-writer"));

  public static void main(String[] args) throws Exception {
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      String[] jars = line.split(File.pathSeparator);
      URL[] urls = new URL[jars.length];
      for (int i = 0; i < jars.length; i++) urls[i] = new File(jars[i]).toURI().toURL();
      try (URLClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
        List<Object> factories = new ArrayList<>();
        for (String name : factoriesIn(jars[0])) {
          Class<?> type = loader.loadClass(name);
          List<String> roles = new ArrayList<>();
          for (var role : ROLES.entrySet()) {
            if (loader.loadClass(role.getKey()).isAssignableFrom(type)) roles.add(role.getValue());
          }
          if (!roles.isEmpty()) factories.add(describe(type.getConstructor().newInstance(), roles));
        }
        System.out.println(json(factories));
      }
    }
  }

  static List<String> factoriesIn(String jar) throws IOException {
    try (JarFile file = new JarFile(jar)) {
      JarEntry entry = file.getJarEntry("META-INF/services/" + FACTORIES + "Factory");
      if (entry == null) return List.of();
      return new String(file.getInputStream(entry).readAllBytes()).lines().map(String::trim)
          .filter(it -> !it.isEmpty() && !it.startsWith("#")).distinct().toList();
    }
  }

  static Object describe(Object factory, List<String> roles) throws Exception {
    Map<String, Object> options = new TreeMap<>();
    for (String list : List.of("optionalOptions", "requiredOptions")) {
      for (Object option : (Set<?>) call(factory, list)) {
        options.put((String) call(option, "key"), describeOption(option, list.startsWith("required")));
      }
    }
    return new TreeMap<>(Map.of("name", call(factory, "factoryIdentifier"), "roles", roles, "options", options));
  }

  static Object describeOption(Object option, boolean isRequired) throws Exception {
    Class<?> type = (Class<?>) hidden(option, "clazz");
    Map<String, Object> row = new TreeMap<>();
    row.put("kind", type.isEnum() ? "enum" : switch (type.getSimpleName()) {
      case "Integer" -> "int";
      case "MemorySize" -> "size";
      default -> type.getSimpleName().toLowerCase(Locale.ROOT);
    });
    if ((Boolean) hidden(option, "isList")) row.put("list", true);
    if (type.isEnum()) row.put("values", Arrays.stream(type.getEnumConstants()).map(Object::toString).toList());
    Object fallback = call(option, "defaultValue");
    if (fallback != null) row.put("default", text(fallback, option.getClass().getClassLoader()));
    else if (isRequired) row.put("required", true);
    List<Object> otherKeys = new ArrayList<>();
    for (Object key : (Iterable<?>) call(option, "fallbackKeys")) otherKeys.add(call(key, "getKey"));
    if (!otherKeys.isEmpty()) row.put("otherKeys", otherKeys);
    return row;
  }

  static Object call(Object target, String method) throws Exception {
    Method found = target.getClass().getMethod(method);
    found.setAccessible(true);
    return found.invoke(target);
  }

  static Object hidden(Object option, String name) throws Exception {
    Field field = option.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(option);
  }

  static String text(Object value, ClassLoader loader) throws Exception {
    if (value instanceof List<?> list) return list.stream().map(Object::toString).collect(Collectors.joining(";"));
    if (!(value instanceof Duration)) return value.toString();
    Method format = loader.loadClass("org.apache.flink.util.TimeUtils").getMethod("formatWithHighestUnit", Duration.class);
    return (String) format.invoke(null, value);
  }

  static String json(Object value) {
    if (value instanceof List<?> list) return list.stream().map(FlinkFactories::json).collect(Collectors.joining(",", "[", "]"));
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream().map(it -> json(it.getKey()) + ":" + json(it.getValue())).collect(Collectors.joining(",", "{", "}"));
    }
    if (!(value instanceof String text)) return value.toString();
    return text.chars().mapToObj(it -> it < 32 || it == '"' || it == '\\' ? String.format("\\u%04x", it) : Character.toString(it))
        .collect(Collectors.joining("", "\"", "\""));
  }
}
