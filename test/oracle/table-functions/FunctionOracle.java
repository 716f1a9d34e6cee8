import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Reads lines of a class name and a query. It registers the class as `f` and explains the query.
 * Without a query, it turns a stream of the class into a table.
 */
public class FunctionOracle {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        StreamTableEnvironment tables = StreamTableEnvironment.create(env);
        tables.executeSql("CREATE TABLE t (s STRING, n INT NOT NULL) WITH ('connector' = 'datagen')");
        try (PrintWriter out = new PrintWriter(args[1])) {
            for (String line : Files.readAllLines(Path.of(args[0]))) {
                String[] parts = line.split("\t");
                try {
                    Class<?> probe = Class.forName(parts[0]);
                    String type = parts.length > 1 ? call(tables, probe, parts[1]) : columns(env, tables, probe);
                    out.println("{\"type\":" + quoted(type) + "}");
                } catch (Exception | AssertionError | StackOverflowError thrown) {
                    Throwable cause = thrown;
                    while (cause.getCause() != null) cause = cause.getCause();
                    out.println("{\"failure\":" + quoted(cause.toString()) + ",\"trace\":" + traceOf(thrown) + "}");
                }
            }
        }
        System.exit(0);
    }

    static String call(StreamTableEnvironment tables, Class<?> function, String query) {
        tables.dropTemporarySystemFunction("f");
        tables.createTemporarySystemFunction("f", function.asSubclass(UserDefinedFunction.class));
        tables.explainSql(query);
        return shape(tables.sqlQuery(query).getResolvedSchema().getColumnDataTypes().get(0).getLogicalType());
    }

    static <T> String columns(StreamExecutionEnvironment env, StreamTableEnvironment tables, Class<T> record) {
        var stream = env.fromSequence(0, 1).map(n -> (T) null).returns(TypeInformation.of(record));
        return shape(tables.fromDataStream(stream).getResolvedSchema().toPhysicalRowDataType().getLogicalType());
    }

    /** Prints a type without precisions and nullability, and a structured type as a row. */
    static String shape(LogicalType type) {
        List<String> parts = new ArrayList<>();
        for (LogicalType child : type.getChildren()) parts.add(shape(child));
        if (LogicalTypeChecks.isCompositeType(type)) {
            List<String> names = LogicalTypeChecks.getFieldNames(type);
            for (int i = 0; i < parts.size(); i++) parts.set(i, names.get(i) + " " + parts.get(i));
            return "ROW<" + String.join(", ", parts) + ">";
        }
        String name = type.asSummaryString().replaceAll("[ (<].*", "");
        return parts.isEmpty() ? name : name + "<" + String.join(", ", parts) + ">";
    }

    /** The stack trace, as a JSON array of lines. */
    static String traceOf(Throwable thrown) {
        java.io.StringWriter trace = new java.io.StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return trace.toString().lines().map(FunctionOracle::quoted).toList().toString();
    }

    static String quoted(String text) {
        return '"' + text.substring(0, Math.min(text.length(), 2000)).replaceAll("[\\p{Cntrl}\"\\\\]", " ") + '"';
    }
}
