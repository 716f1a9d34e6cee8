import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.lang.reflect.*;
import java.sql.*;
import java.util.*;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.tree.*;

/**
 * Lists the options of Spark's data sources. The keys come from the code of the classes that read
 * them. The types, values and defaults come from building those classes with sample values.
 */
public class SourceOptions {
  /** The classes of each set of options, by simple name. The first one parses the values. */
  static final Map<String, List<String>> SETS = new TreeMap<>(Map.ofEntries(
      Map.entry("csv", List.of("CSVOptions")),
      Map.entry("json", List.of("JSONOptions")),
      Map.entry("xml", List.of("XmlOptions")),
      Map.entry("text", List.of("TextOptions")),
      Map.entry("parquet", List.of("ParquetOptions")),
      Map.entry("orc", List.of("OrcOptions")),
      Map.entry("avro", List.of("AvroOptions")),
      Map.entry("jdbc", List.of("JDBCOptions")),
      Map.entry("kafka", List.of("KafkaSourceProvider")),
      Map.entry("fileStream", List.of("FileStreamOptions")),
      Map.entry("fileRead", List.of("FileSourceOptions", "FileIndexOptions", "PartitioningAwareFileIndex",
          "PathGlobFilter", "ModifiedBeforeFilter", "ModifiedAfterFilter")),
      Map.entry("fileWrite", List.of("FileFormatWriter", "DataSourceUtils"))));

  static final String KEY = "[a-z][A-Za-z0-9]+(\\.[a-z]+)?";
  static final String LOOKUP = "newOption|get|getOrElse|contains|get(Bool|Int|Char)|withBooleanParameter";
  /** The probe sets the first three itself. The others are converted, or differ by direction. */
  static final String NO_PLAIN_DEFAULT = "url|dbtable|rowTag|maxFileAge|emptyValue|lineSep|timestamp(NTZ)?Format";
  static final String JUNK = "no such value";
  static final List<String> WORDS = List.of(("none uncompressed snappy gzip bzip2 deflate lz4 lz4_raw lz4raw lzo brotli zlib "
      + "zstd zstandard xz PERMISSIVE DROPMALFORMED FAILFAST STOP_AT_CLOSING_QUOTE BACK_TO_DELIMITER STOP_AT_DELIMITER "
      + "SKIP_VALUE RAISE_ERROR NONE READ_UNCOMMITTED READ_COMMITTED REPEATABLE_READ SERIALIZABLE archive delete off "
      + "STATIC DYNAMIC").split(" "));

  public static void main(String[] args) throws Exception {
    DriverManager.registerDriver(new AnyDriver());
    Map<String, ClassNode> classes = new TreeMap<>();
    Entries.eachClass((name, bytes) -> {
      String simple = name.replaceAll(".*\\.|\\$$", "");
      if (!name.startsWith("org.apache.spark.sql.") || SETS.values().stream().noneMatch(set -> set.contains(simple))) return;
      ClassNode node = new ClassNode();
      new ClassReader(bytes.getBytes(java.nio.charset.StandardCharsets.ISO_8859_1)).accept(node, ClassReader.SKIP_DEBUG);
      classes.put(name, node);
    });
    Map<String, Object> sets = new TreeMap<>();
    for (var set : SETS.entrySet()) {
      Map<String, Map<String, Object>> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      Class<?> parser = null;
      for (var each : classes.entrySet()) {
        if (!set.getValue().contains(each.getKey().replaceAll(".*\\.|\\$$", ""))) continue;
        addKeys(each.getValue(), options);
        if (each.getKey().endsWith("Options$")) addDeclaredKeys(Class.forName(each.getKey()), options);
        if (each.getKey().endsWith("Options") && each.getKey().endsWith("." + set.getValue().get(0)))
          parser = Class.forName(each.getKey());
      }
      if (parser != null) for (var option : options.entrySet()) new Prober(parser, option.getKey()).describe(option.getValue());
      if (!options.isEmpty()) sets.put(set.getKey(), options);
    }
    Set<String> client = new TreeSet<>();
    for (String name : List.of("consumer.ConsumerConfig", "producer.ProducerConfig"))
      for (Object key : (Set<?>) Class.forName("org.apache.kafka.clients." + name).getMethod("configNames").invoke(null))
        client.add((String) key);
    new ObjectMapper().writeValue(new File(args[0]), Map.of("sets", sets, "kafkaClient", client));
    System.exit(0);
  }

  /** A key is a string that the code looks up, declares with `newOption`, or keeps as a constant. */
  static void addKeys(ClassNode owner, Map<String, Map<String, Object>> options) {
    for (MethodNode method : owner.methods) {
      List<String> strings = new ArrayList<>();
      for (AbstractInsnNode step : method.instructions) {
        if (step instanceof LdcInsnNode load && load.cst instanceof String text) strings.add(text);
        boolean stores = step instanceof FieldInsnNode field && (step.getOpcode() == Opcodes.PUTSTATIC || step.getOpcode() == Opcodes.PUTFIELD);
        boolean calls = step instanceof MethodInsnNode call && !call.name.contains("$default$");
        if (!stores && !calls) continue;
        String name = stores ? ((FieldInsnNode) step).name : ((MethodInsnNode) step).name;
        boolean isConstant = stores && owner.name.endsWith("$") && !name.matches("(?i).*(default|_value).*");
        // Kafka's provider lists the three ways to name topics in a set.
        boolean isListed = owner.name.endsWith("KafkaSourceProvider$") && strings.contains("subscribe");
        List<String> keys = strings.stream().filter(text -> text.matches(KEY)).toList();
        if (isConstant || isListed || (calls && name.matches(LOOKUP)))
          for (String key : keys) options.computeIfAbsent(key, absent -> new TreeMap<>());
        strings.clear();
      }
    }
  }

  /** From Spark 3.4 on, most companions list their options, and the other name of each. */
  static void addDeclaredKeys(Class<?> companion, Map<String, Map<String, Object>> options) throws Exception {
    if (Arrays.stream(companion.getMethods()).noneMatch(method -> method.getName().equals("getAllOptions"))) return;
    Object module = companion.getField("MODULE$").get(null);
    for (Object key : Entries.items(companion.getMethod("getAllOptions").invoke(module))) {
      var option = options.computeIfAbsent((String) key, absent -> new TreeMap<>());
      var other = (scala.Option<?>) companion.getMethod("getAlternativeOption", String.class).invoke(module, key);
      if (other.isDefined()) option.put("alias", other.get());
    }
  }

  /** Finds out what one class makes of the values of one key. */
  record Prober(Class<?> parser, String key) {
    void describe(Map<String, Object> option) throws Exception {
      Map<String, String> unset = stateWith(null);
      String type = type();
      option.put("type", type);
      if (type.equals("boolean")) {
        List<String> same = List.of("true", "false").stream().filter(value -> unset.equals(stateWith(value))).toList();
        if (same.size() == 1) option.put("default", same.get(0));
        return;
      }
      if (type.matches("int|long") && !accepts("-1")) option.put("min", accepts("0") ? 0 : 1);
      if (type.equals("choice")) {
        List<String> values = words();
        option.put("values", values);
        String word = values.get(0);
        if (accepts(word.toLowerCase()) && accepts(word.toUpperCase())) option.put("anyCase", true);
        if (accepts("org.apache.hadoop.io.compress.GzipCodec")) option.put("takesClass", true);
      }
      Map<String, String> set = stateWith("7");
      if (set == null || key.matches(NO_PLAIN_DEFAULT)) return;
      for (String getter : unset.keySet()) {
        boolean follows = "7".equals(set.get(getter)) && !unset.get(getter).matches("7|UTC|null|\0");
        if (follows) option.put("default", unset.get(getter));
      }
    }

    String type() {
      if (accepts(JUNK)) return "string";
      if (accepts("true") && accepts("false")) return accepts("7") || accepts("xy") ? "string" : "boolean";
      if (accepts("x")) return accepts("xy") ? "string" : "character";
      if (accepts("1") && !accepts("1d") && !accepts("1k")) return accepts("3000000000") ? "long" : accepts("7") ? "int" : "string";
      if (accepts("0.5")) return "double";
      return words().isEmpty() || accepts("xy") ? "string" : "choice";
    }

    List<String> words() {
      Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      return WORDS.stream().filter(word -> accepts(word) && seen.add(word)).toList();
    }

    boolean accepts(String value) {
      return stateWith(value) != null;
    }

    /** Returns the simple properties of the built object, or null if it refuses the value. */
    Map<String, String> stateWith(String value) {
      try {
        Object built = build(value);
        Map<String, String> state = new TreeMap<>();
        for (Method getter : parser.getDeclaredMethods()) {
          boolean isSimple = getter.getReturnType().isPrimitive() || getter.getReturnType() == String.class;
          int modifiers = getter.getModifiers();
          if (isSimple && getter.getParameterCount() == 0 && Modifier.isPublic(modifiers) && !Modifier.isStatic(modifiers)
              && !getter.getName().matches(".*\\$.*|hashCode|toString"))
            state.put(getter.getName(), String.valueOf(getter.invoke(built)));
        }
        // Avro checks its codec only as it writes, against the list that the setting has too.
        if (value != null && key.equals("compression") && parser.getSimpleName().equals("AvroOptions"))
          new SQLConf().setConfString("spark.sql.avro.compression.codec", value.toLowerCase());
        return state;
      } catch (Exception | LinkageError refused) {
        if (value == null) throw new IllegalStateException(parser.getName(), refused);
        return null;
      }
    }

    Object build(String value) throws Exception {
      Map<String, String> given = new HashMap<>(Map.of("url", "jdbc:any", "dbtable", "t", "rowTag", "row", "sourceArchiveDir", "old"));
      if (value != null) given.put(key, value);
      Object map = scala.collection.immutable.Map$.MODULE$.empty();
      for (var pair : given.entrySet())
        map = map.getClass().getMethod("updated", Object.class, Object.class).invoke(map, pair.getKey(), pair.getValue());
      Constructor<?> constructor = Arrays.stream(parser.getConstructors())
          .filter(each -> each.getParameterCount() > 0 && each.getParameterTypes()[0] == scala.collection.immutable.Map.class)
          .findFirst().orElseThrow();
      Map<Class<?>, Object> byType = Map.of(scala.collection.immutable.Map.class, map, boolean.class, false, String.class, "UTC",
          SQLConf.class, SQLConf.get(), org.apache.hadoop.conf.Configuration.class, new org.apache.hadoop.conf.Configuration(false));
      return constructor.newInstance(Arrays.stream(constructor.getParameterTypes()).map(byType::get).toArray());
    }
  }

  /** The JDBC options ask for the driver of their URL, and never connect. */
  public static class AnyDriver implements Driver {
    public Connection connect(String url, Properties info) { return null; }
    public boolean acceptsURL(String url) { return true; }
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) { return new DriverPropertyInfo[0]; }
    public int getMajorVersion() { return 1; }
    public int getMinorVersion() { return 0; }
    public boolean jdbcCompliant() { return false; }
    public java.util.logging.Logger getParentLogger() { return null; }
  }
}
